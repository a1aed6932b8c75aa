from itertools import product

import pytest

from spacy_pronoun.alignment import Aligner


@pytest.fixture(scope="session")
def phrases():
    """Word pairs whose right links are 0-0 1-2 2-1."""
    words = product(
        [("the", "la"), ("a", "une"), ("my", "ma")],
        [("red", "rouge"), ("green", "verte"), ("empty", "vide"), ("heavy", "lourde")],
        [("door", "porte"), ("box", "boîte"), ("house", "maison"), ("car", "voiture")],
    )
    pairs = []
    for (the, la), (red, rouge), (door, porte) in words:
        pairs += [([the, red, door], [la, porte, rouge]), ([the, door], [la, porte])]
    return pairs


@pytest.fixture(scope="session")
def shipped():
    return Aligner.load("en-fr")
