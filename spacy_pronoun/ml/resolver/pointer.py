"""The resolver's network, in torch.

A pretrained encoder already pays attention from a pronoun to its antecedent, in a few of its
heads. So the pointer scores each piece of the text by the attention that passes between it and
the pronoun, by the states of the two, and by their distance.

The default resolver is this network exported to ONNX, so it runs without torch.
"""

from typing import Any

import torch
from torch import Tensor, nn

WIDTH = 96
STATE_LAYERS = 4
"""A piece's state is the mean of this many of the encoder's last layers."""
DISTANCES = 16
"""Distances in each direction fall into this many groups, which widen as they grow."""
LEAST_ATTENTION = 1e-4
IMPOSSIBLE = -1e4


def read_pieces(encoder: Any, pieces: Tensor, present: Tensor | None, pronouns: Tensor) -> Any:
    """Run an encoder over some windows, and gather what the head needs for each pronoun.

    pieces: A row of piece ids for each window.
    present: Which of those are not padding, or None if there is no padding.
    pronouns: For each pronoun, its window and its first piece.
    RETURNS: The state of each piece, and for each pronoun its attention to and from each piece.
    """
    output = encoder(
        pieces, attention_mask=present, output_attentions=True, output_hidden_states=True
    )
    states = torch.stack(output.hidden_states[-STATE_LAYERS:]).mean(dim=0)
    windows, places = pronouns[:, 0], pronouns[:, 1]
    paid = [layer[windows, :, places] for layer in output.attentions]
    received = [layer.transpose(2, 3)[windows, :, places] for layer in output.attentions]
    attention = torch.cat(paid + received, dim=1).transpose(1, 2)
    return states.float(), attention.float()


class PointerHead(nn.Module):
    """Scores every piece of a window as the antecedent of a pronoun in it.

    The window's first piece stands for "no noun at all", and its last for "a noun outside the
    window". Both are the encoder's own special pieces.
    """

    def __init__(self, state_width: int, n_heads: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.from_pronoun = nn.Linear(state_width, 2 * WIDTH)
        self.from_piece = nn.Linear(state_width, 2 * WIDTH)
        self.from_attention = nn.Linear(2 * n_heads, WIDTH)
        self.from_distance = nn.Embedding(2 * DISTANCES + 1, WIDTH)
        self.score_hidden = nn.Linear(WIDTH, 1)
        self.score_attention = nn.Linear(2 * n_heads, 1)
        nn.init.zeros_(self.from_distance.weight)
        nn.init.zeros_(self.score_attention.weight)

    def forward(self, states: Tensor, attention: Tensor, pronouns: Tensor) -> Tensor:
        windows, places = pronouns[:, 0], pronouns[:, 1]
        states = self.dropout(states)
        own, own_factor = self.from_pronoun(states[windows, places])[:, None].chunk(2, dim=2)
        other, other_factor = self.from_piece(states)[windows].chunk(2, dim=2)
        # This brings the logarithms roughly between -1 and 1.
        attention = (attention + LEAST_ATTENTION).log() / 4 + 1.25
        offsets = torch.arange(states.shape[1], device=states.device)[None] - places[:, None]
        spread = (2.25 * offsets.abs().float().add(1).log2()).long().clamp(max=DISTANCES)
        distances = self.from_distance(DISTANCES + offsets.sign() * spread)
        hidden = own + other + own_factor * other_factor + distances
        hidden = nn.functional.gelu(hidden + self.from_attention(attention))
        return (self.score_hidden(hidden) + self.score_attention(attention))[..., 0]


class Pointer(nn.Module):
    """An encoder with its head, for one window at a time."""

    def __init__(self, encoder: Any, head: PointerHead) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = head

    def forward(self, pieces: Tensor, places: Tensor) -> Tensor:
        """Return a row of log-probabilities over the pieces, for the pronoun at each place."""
        pronouns = torch.stack([torch.zeros_like(places), places], dim=1)
        states, attention = read_pieces(self.encoder, pieces[None], None, pronouns)
        return self.head(states, attention, pronouns).log_softmax(dim=1)
