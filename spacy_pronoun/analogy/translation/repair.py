"""Near matches: as they are, and with the parts that differ from the input translated anew."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from ...alignment.text import Ints
from .candidates import Candidates, Evidence, Path, Place, Words
from .corpus import WORD, project
from .phrase_table import PhraseTable

MATCHES = 4
TRANSLATIONS = 2
LEAST_SIMILARITY = 0.4
"""The share of words that an entry must have in common with the input to be repaired, or to compete
as it stands with the other methods."""
MOST_GAPS = 6
VARIANTS = 6
_WIDENINGS = (0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2)


class Patch(NamedTuple):
    """Target rows of an entry, and the pieces that take their place."""

    first: int
    after: int
    start: int
    """The span of the input that the pieces translate."""
    end: int
    path: Path
    text: Words


def by_near_match(pieces: PhraseTable, near: Ints, found: Candidates) -> None:
    query = pieces.query
    memory = query.lookup.memory
    bank, (source, target, *_) = memory.sentences, memory.corpus
    words, text = query.words.tolist(), " ".join(query.keys)
    last_resort = not found
    matches = []
    for number in near.tolist():
        start, end = bank.places[bank.starts[number], :2].tolist()
        theirs = source[start:end, WORD].tolist()
        by_word = Indel.normalized_similarity(theirs, words)
        by_letter = Indel.normalized_similarity(bank.sources[number], text)
        matches.append(((by_word + by_letter) / 2, by_word, number, theirs))
    matches.sort(key=lambda match: -match[0])
    for rank, (similarity, by_word, number, theirs) in enumerate(matches[:MATCHES]):
        gaps = _gaps(theirs, words)
        lacking = [i for i in query.translatable if words[i] not in theirs]
        for row in bank.translations(number)[:TRANSLATIONS]:
            place = bank.places[row].tolist()
            old = tuple(target[place[2] : place[3], WORD].tolist())
            if rank < 3 and (by_word >= LEAST_SIMILARITY or last_resort):
                found.found(old, "fuzzy", Evidence([place], (), lacking)).best(
                    "fuzzy similarity", similarity
                )
            if by_word < LEAST_SIMILARITY or not 0 < len(gaps) <= MOST_GAPS:
                continue
            for cost, patches in _repairs(pieces, place, gaps):
                new, done = (), place[2]
                for patch in patches:
                    new += old[done - place[2] : patch.first - place[2]] + patch.text
                    done = patch.after
                new += old[done - place[2] :]
                path = [piece for patch in patches for piece in patch.path]
                if new and (evidence := pieces.evidence([place], path)):
                    candidate = found.found(new, "repair", evidence)
                    candidate.best("similarity", similarity)
                    candidate.best("cheap repair", similarity / (1 + cost))
                    candidate.add("repairs", similarity**2 / (1 + cost))


def _gaps(theirs: list[int], words: list[int]) -> list[list[int]]:
    """Return the spans that differ: the entry's start and end, then the input's."""
    gaps: list[list[int]] = []
    for tag, *spans in Levenshtein.opcodes(theirs, words).as_list():
        if tag != "equal":
            if gaps and gaps[-1][1] == spans[0] and gaps[-1][3] == spans[2]:
                gaps[-1][1::2] = spans[1::2]
            else:
                gaps.append(spans)
    return gaps


def _repairs(
    pieces: PhraseTable, place: Place, gaps: list[list[int]]
) -> list[tuple[float, list[Patch]]]:
    """Return the cheapest sets of patches, each in the target's order."""
    repairs: list[tuple[float, list[Patch]]] = [(0, [])]
    bounds = pairwise([0, *(edge for gap in gaps for edge in gap[2:]), len(pieces.query.keys)])
    room = [end - start for start, end in bounds][::2]
    for gap, (left, right) in zip(gaps, pairwise(room), strict=True):
        options = sorted(_patches(pieces, place, gap, left, right))[: 2 * VARIANTS]
        sums = sorted(
            (cost + more, i, j)
            for i, (cost, _) in enumerate(repairs)
            for j, (more, _) in enumerate(options)
        )
        combined = (
            (cost, sorted([*repairs[i][1], options[j][1]]))
            for cost, i, j in sums
            if all(_apart(other, options[j][1]) for other in repairs[i][1])
        )
        if not (repairs := list(islice(combined, VARIANTS))):
            break
    return repairs


def _apart(earlier: Patch, later: Patch) -> bool:
    return earlier.end <= later.start and (
        earlier.after <= later.first or later.after <= earlier.first
    )


def _patches(
    pieces: PhraseTable, place: Place, gap: list[int], room_left: int, room_right: int
) -> Iterator[tuple[float, Patch]]:
    """Yield ways to mend a gap. A neighbouring word may have to agree, or show the place."""
    source, target, *_ = pieces.query.lookup.memory.corpus
    tried = 0
    for left, right in _WIDENINGS:
        if left > room_left or right > room_right or tried == 3:
            continue
        start, end = gap[2] - left, gap[3] + right
        first, after = project(source, target, place[0] + gap[0] - left, place[0] + gap[1] + right)
        if after > 0:
            for behind, path, text in pieces.best(start, end):
                yield behind + 0.2 * tried, Patch(first, after, start, end, path, text)
            tried += 1
