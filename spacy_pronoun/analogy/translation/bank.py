"""Distinct source strings with their translations, indexed to find near matches and analogies."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...alignment.counts import Floats, Keys
from ...alignment.hashing import build_table, slot
from ...alignment.text import Ints
from ...util.jit import inner, kernel
from ..definition import holds
from ..symbols import MAX_SYMBOLS, Alphabet, hashes

POSTINGS = 12_000
"""How many of a stem's strings are read, the shortest first."""
_HASHED_AT_ONCE = 10_000


class Effort(NamedTuple):
    """How far the search for analogies A : B :: C : x goes."""

    near: int
    """How many near matches are tried as B."""
    partners: int
    """How many strings are tried as A or C, for each."""
    triples: int
    ways: int
    """How many translations of each term are tried."""
    equations: int


class Index(NamedTuple):
    stems: Ints
    """Each string's distinct stems, end to end."""
    stem_starts: Ints
    postings: Ints
    """Each stem's strings, end to end."""
    posting_starts: Ints
    rarity: Floats
    """Each stem's inverse document frequency."""
    weights: Floats
    """Each string's sum of those."""
    hashes: Keys
    """Each string's sum over its characters."""


@dataclass
class Bank:
    sources: list[str]
    """Source keys joined by spaces, the shortest first."""
    starts: Ints
    """Each source's first translation."""
    targets: list[str]
    """The translations of each source, the commonest first."""
    counts: Ints
    places: Ints
    """An example of each translation: its source rows, then its target rows, in the corpus."""
    index: Index

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {source: number for number, source in enumerate(self.sources)}

    def translations(self, number: int) -> range:
        return range(*self.starts[number : number + 2].tolist())

    def shares(self, number: int) -> Iterator[tuple[int, float]]:
        """Yield the row of each translation of a source, and its share of them."""
        rows = self.translations(number)
        counts = self.counts[rows.start : rows.stop]
        return zip(rows, (counts / counts.sum()).tolist(), strict=True)

    def near(self, stems: Ints, n: int) -> Ints:
        """Return the strings that share the most rare stems with these, the nearest first."""
        return self.scored_near(stems, n)[0]

    def scored_near(self, stems: Ints, n: int) -> tuple[Ints, Floats]:
        """Return the near strings, and how much of its stems' weight each shares, from 0 to 1."""
        numbers, scores = _overlaps(self.index, stems)
        if len(numbers) > n:
            best = np.flatnonzero(scores >= np.partition(scores, -n)[-n])
            numbers, scores = numbers[best], scores[best]
        order = np.argsort(-scores, kind="stable")[:n]
        return numbers[order], 2 * scores[order]

    def triples(self, text: str, stems: Ints, near: Ints, effort: Effort) -> list[tuple[int, ...]]:
        """Return analogies A : B :: C : text on characters, in which B is near."""
        if len(text) > MAX_SYMBOLS:
            return []
        key, limits = _hash([text])[0], (effort.partners, 2 * effort.triples)
        found = _collide(self.index, *self._table, key, stems, near, *limits)
        sources = self.sources
        triples: dict[tuple[int, ...], tuple[int, ...]] = {}
        for a, b, c in found.tolist():
            terms = sources[a], sources[b], sources[c]
            if text not in terms and max(map(len, terms)) <= MAX_SYMBOLS and holds(*terms, text):
                triples.setdefault((a, min(b, c), max(b, c)), (a, b, c))
                if len(triples) == effort.triples:
                    break
        return list(triples.values())

    @cached_property
    def _table(self) -> tuple[Keys, Ints, Ints]:
        """Return a hash table of the first string with each hash, and each one's next anagram."""
        order = np.argsort(self.index.hashes, kind="stable").astype(np.int32)
        keys = self.index.hashes[order]
        same = keys[1:] == keys[:-1]
        anagrams = np.full(len(order), -1, np.int32)
        anagrams[order[:-1][same]] = order[1:][same]
        first = np.append(True, ~same)[: len(keys)]
        return *build_table(keys[first], order[first]), anagrams


def build_index(sources: list[str], stems: Iterable[Sequence[int]], stem_count: int) -> Index:
    distinct = [tuple(dict.fromkeys(row)) for row in stems]
    flat = np.fromiter(chain.from_iterable(distinct), np.int32)
    lengths = [len(row) for row in distinct]
    owners = np.repeat(np.arange(len(sources), dtype=np.int32), lengths)
    frequency = np.bincount(flat, minlength=stem_count + 1)
    rarity = np.log((len(sources) + 2) / (frequency + 1)).astype(np.float32)
    batches = range(0, len(sources) + 1, _HASHED_AT_ONCE)
    return Index(
        flat,
        np.cumsum([0, *lengths], dtype=np.int32),
        owners[np.argsort(flat, kind="stable")],
        np.append(0, np.cumsum(frequency)).astype(np.int32),
        rarity,
        np.bincount(owners, rarity[flat], len(sources)).astype(np.float32),
        np.concatenate([_hash(sources[i : i + _HASHED_AT_ONCE]) for i in batches]),
    )


def _hash(strings: list[str]) -> Keys:
    return hashes(Alphabet().encode([text[:MAX_SYMBOLS] for text in strings])).view(np.int64)


@kernel
def _postings(index: Index, stem: int) -> Ints:
    return index.postings[index.posting_starts[stem] : index.posting_starts[stem + 1]]


@kernel
def _overlaps(index: Index, stems: Ints) -> tuple[Ints, Floats]:
    shared = np.zeros(len(index.weights), np.float32)
    numbers = np.empty(min(len(shared), POSTINGS * len(stems)) + 1, np.int32)
    found, total = 0, 0.0
    for stem in stems:
        total += index.rarity[stem]
        for number in _postings(index, stem)[:POSTINGS]:
            numbers[found] = number
            found += shared[number] == 0
            shared[number] += index.rarity[stem]
    scores = np.empty(found, np.float32)
    for i in range(found):
        scores[i] = shared[numbers[i]] / (total + index.weights[numbers[i]])
    return numbers[:found], scores


@inner
def _rarest_absent(index: Index, stems: Ints, others: Ints) -> tuple[int, float]:
    rarest, rarity = -1, 0.0
    for stem in stems:
        absent = index.rarity[stem] > rarity
        for other in others:
            absent &= other != stem
        if absent:
            rarest, rarity = stem, index.rarity[stem]
    return rarest, rarity


@kernel
def _collide(
    index: Index,
    table: Keys,
    firsts: Ints,
    anagrams: Ints,
    key: int,
    stems: Ints,
    near: Ints,
    tries: int,
    most: int,
) -> Ints:
    """Return rows of A, B and C for which h(A) + key = h(B) + h(C).

    C holds every stem that the input has and B lacks, and A every stem that B has in excess. So
    the shorter of two posting lists gives one of the two, and its hash gives the other.
    """
    out = np.empty((most, 3), np.int32)
    found = 0
    for b in near:
        own = index.stems[index.stem_starts[b] : index.stem_starts[b + 1]]
        lacking, lacking_rarity = _rarest_absent(index, stems, own)
        excess, excess_rarity = _rarest_absent(index, own, stems)
        from_a = excess_rarity > lacking_rarity
        partners = _postings(index, excess if from_a else max(lacking, 0))
        inflected = lacking < 0 and excess < 0  # only endings differ: any pair may show how
        step = key - index.hashes[b] if from_a else index.hashes[b] - key
        limit = min(most, found + most // 8 + 1)
        for i in range(min(tries, len(index.hashes) if inflected else len(partners))):
            one = i if inflected else partners[i]
            place = slot(table, index.hashes[one] + step)
            other = firsts[place] if table[place] != -1 else -1
            while other >= 0 and found < limit:
                out[found, 0], out[found, 2] = (one, other) if from_a else (other, one)
                out[found, 1] = b
                found += 1
                other = anagrams[other]
            if found == limit:
                break
    return out[:found]
