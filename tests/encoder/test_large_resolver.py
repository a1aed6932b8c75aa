"""A large resolver ships as a low-rank change to an encoder that is loaded by name."""

import pytest


def test_the_loaded_resolver_answers_as_the_trained_one(root, encoder, tmp_path, monkeypatch):
    import torch
    from safetensors.torch import save_file

    from spacy_pronoun.ml.resolver import large
    from spacy_pronoun.ml.resolver.pieces import cut_into_pieces
    from spacy_pronoun.ml.resolver.pointer import Pointer

    monkeypatch.syspath_prepend(root / "scripts")
    monkeypatch.setattr(large, "quickest_precision", lambda device: torch.float32)
    import train_resolver

    torch.manual_seed(0)
    network = train_resolver.load_encoder(encoder, layers=2)
    trained = Pointer(network, train_resolver.make_head(network)).eval()
    factors = train_resolver.add_low_rank_changes(network, fixed_layers=1, rank=2)
    save_file(trained.head.state_dict(), tmp_path / large.HEAD_FILE)
    text, pronouns = "Voici la clé, mais elle est cassée.", [19]

    def load():
        save_file(
            {name: own.detach() for name, own in factors.items()}, tmp_path / large.CHANGE_FILE
        )
        return large.LargeNetwork(tmp_path, str(encoder), "cpu")

    _, unchanged = load()(text, pronouns)
    for factor in factors.values():
        torch.nn.init.normal_(factor, std=0.3)
    loaded = load()
    _, changed = loaded(text, pronouns)

    pieces, _, places = cut_into_pieces(loaded.tokenizer, text, pronouns)
    expected = trained(torch.from_numpy(pieces), torch.from_numpy(places)).detach().numpy()
    assert changed == pytest.approx(expected, abs=1e-4)
    assert unchanged != pytest.approx(expected, abs=1e-2)
