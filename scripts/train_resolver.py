"""Train the resolver on the labelled antecedents, and save its torch weights.

    python scripts/train_resolver.py DATA DEBIAN training/resolver.pt

With --rank the encoder's weights stay as they are, and a low-rank change to them is learnt
(Hu et al. 2022). That is small enough to ship for a large encoder.
A twentieth of the documents is held out, and the accuracy on those is printed after each epoch.
"""

import random
import time
from collections import defaultdict
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import torch
import typer
from antecedent_labels import NO_NOUN, OUTSIDE, read_passages
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from spacy_pronoun.ml.encoder.pretrained import quickest_precision
from spacy_pronoun.ml.resolver.large import DOWN, UP
from spacy_pronoun.ml.resolver.pointer import IMPOSSIBLE, PointerHead, read_pieces

PIECES_IN_BATCH = 800
HELD_OUT_SHARE = 20
HEAD_RATE = 2e-3
HALF_PRECISION = quickest_precision("cpu") == torch.bfloat16
"""Where the processor has bfloat16, it trains three times as fast."""


class Batch(NamedTuple):
    pieces: torch.Tensor
    present: torch.Tensor
    pronouns: torch.Tensor
    answers: torch.Tensor
    """For each pronoun, the pieces that count as its antecedent."""


def encode(passage, tokenizer):
    """Return a passage's pieces, and each pronoun's piece with those of its antecedent."""
    encoding = tokenizer(passage.text)
    words = {}
    for piece, word in enumerate(encoding.word_ids()):
        if word is not None:
            span = encoding.word_to_chars(word)
            words[piece] = passage.text[span.start : span.end].strip().lower()
    special = {NO_NOUN: [0], OUTSIDE: [len(encoding.input_ids) - 1]}
    labels = []
    for pronoun, noun in passage.labels:
        place = encoding.char_to_token(pronoun)
        if noun in special:
            answers = special[noun]
        elif (head := encoding.char_to_token(noun)) is None:
            continue
        elif len(words[head]) == 1 or words[head] in ("and", "or"):
            answers = [head]
        else:
            # An earlier mention of the same noun is as good an answer.
            last = max(place, head + 3)
            answers = [i for i, word in words.items() if word == words[head] and i <= last]
        labels.append((place, answers))
    return encoding.input_ids, labels


def make_batches(examples, padding):
    """Group examples of about the same length."""
    examples = sorted(examples, key=lambda example: len(example[0]) + 3 * random.random())
    groups = [[]]
    for example in examples:
        if groups[-1] and len(example[0]) * (len(groups[-1]) + 1) > PIECES_IN_BATCH:
            groups.append([])
        groups[-1].append(example)
    return [pad(group, padding) for group in groups]


def pad(group, padding):
    pieces = pad_sequence([torch.tensor(ids) for ids, _ in group], True, padding)
    labels = [(row, *label) for row, (_, own) in enumerate(group) for label in own]
    answers = torch.zeros(len(labels), pieces.shape[1], dtype=torch.bool)
    for i, (_, _, right) in enumerate(labels):
        answers[i, right] = True
    pronouns = torch.tensor([label[:2] for label in labels])
    return Batch(pieces, pieces != padding, pronouns, answers)


def load_encoder(name, layers):
    return AutoModel.from_pretrained(
        name,
        num_hidden_layers=layers,
        add_pooling_layer=False,
        attn_implementation="eager",
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )


def make_head(encoder, dropout=0.0):
    config = encoder.config
    n_heads = config.num_hidden_layers * config.num_attention_heads
    return PointerHead(config.hidden_size, n_heads, dropout)


def add_low_rank_changes(encoder, fixed_layers, rank):
    """Add a trainable change to each linear layer's output. Return the factors, by their names."""
    factors = {}
    learning = set(encoder.encoder.layer[fixed_layers:].modules())
    for name, layer in encoder.named_modules():
        if layer not in learning or not isinstance(layer, torch.nn.Linear):
            continue
        down = torch.randn(rank, layer.in_features) / layer.in_features**0.5
        up = torch.zeros(layer.out_features, rank)
        factors[name + DOWN], factors[name + UP] = down.requires_grad_(), up.requires_grad_()

        def change(_, inputs, output, down=down, up=up):
            return output + inputs[0] @ down.T @ up.T

        layer.register_forward_hook(change)
    return factors


def mean_weights(*versions):
    return {name: sum(own[name] for own in versions) / len(versions) for name in versions[0]}


def main(
    data: Path,
    debian: Path,
    output: Path,
    name: str = "sentence-transformers/all-MiniLM-L12-v2",
    layers: int = 10,
    fixed_layers: int = 4,
    rank: int = 0,
    epochs: int = 2,
    rate: float = 1.5e-4,
):
    random.seed(0)
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(name)
    encoder = load_encoder(name, layers).requires_grad_(False)
    head = make_head(encoder, dropout=0.1)
    if rank:
        learning = add_low_rank_changes(encoder, fixed_layers, rank)
    else:
        encoder.encoder.layer[fixed_layers:].requires_grad_(True)
        learning = {name: own for name, own in encoder.named_parameters() if own.requires_grad}
    if HALF_PRECISION:
        for module in encoder.modules():
            if isinstance(module, torch.nn.Linear) and not module.weight.requires_grad:
                module.bfloat16()
    groups = [
        {"params": head.parameters(), "lr": HEAD_RATE},
        {"params": learning.values(), "lr": rate},
    ]

    training, held_out = [], defaultdict(list)
    for passage in read_passages(data, debian):
        is_held_out = crc32(passage.document.encode()) % HELD_OUT_SHARE == 0
        if (example := encode(passage, tokenizer))[1]:
            kind = passage.corpus if passage.corpus in ("debian", "written") else "corpora"
            (held_out[kind] if is_held_out else training).append(example)
    batches = make_batches(training, tokenizer.pad_token_id)
    optimizer = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, 60, epochs * len(batches))
    parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]
    snapshots = []

    def predict(batch):
        with torch.autocast("cpu", torch.bfloat16, enabled=HALF_PRECISION):
            states, attention = read_pieces(encoder, *batch[:3])
        scores = head(states, attention, batch.pronouns)
        return scores.masked_fill(~batch.present[batch.pronouns[:, 0]], IMPOSSIBLE).log_softmax(1)

    def log_likelihood(batch):
        return predict(batch).masked_fill(~batch.answers, IMPOSSIBLE).logsumexp(1)

    labels_in_batch = sum(len(batch.pronouns) for batch in batches) / len(batches)
    for epoch in range(1, epochs + 1):
        head.train()
        random.shuffle(batches)
        for step, batch in enumerate(batches, 1):
            loss = -log_likelihood(batch).sum() / labels_in_batch
            loss.backward()
            torch.nn.utils.clip_grad_norm_(parameters, 2.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            if step % 100 == 0:
                print(f"step {step} of {len(batches)}, {time.process_time():.0f} s", flush=True)
        head.eval()
        for kind, examples in held_out.items():
            with torch.no_grad():
                own_batches = make_batches(examples, tokenizer.pad_token_id)
                scores = torch.cat([log_likelihood(batch) for batch in own_batches])
            share = (scores.exp() > 0.5).float().mean()
            print(
                f"epoch {epoch}, {kind}: of {len(scores)} held-out pronouns, the right answer has "
                f"most of the probability for {share:.1%}; loss {-scores.mean():.3f}",
                flush=True,
            )
        learnt = {name: weights.detach() for name, weights in learning.items()}
        snapshots.append(deepcopy((head.state_dict(), learnt)))
    # For a tuned encoder, the mean of the last two epochs does a little better than either.
    last = snapshots[-1:] if rank else snapshots[-2:]
    head_weights, encoder_weights = map(mean_weights, *last)
    weights = {"head": head_weights, "encoder": encoder_weights}
    torch.save({"name": name, "layers": layers, **weights}, output)


if __name__ == "__main__":
    typer.run(main)
