"""Near matches: as they are, and with the parts that differ from the input translated anew."""

from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from .candidates import Candidates, Evidence, Path, Place, Words
from .corpus import project
from .phrase_table import PhraseTable
from .query import Query
from .tokens import QUOTES

MATCHES = 4
"""How many near matches are repaired."""
UNCHANGED_MATCHES = 3
"""How many of them compete as they are."""
TRANSLATIONS = 2
"""How many translations of each are used."""
LEAST_SIMILARITY = 0.4
"""The share of words that an entry must have in common with the input to be repaired, or to compete
as it stands with the other methods."""
MOST_GAPS = 6
VARIANTS = 6
"""How many repairs of one translation become candidates."""
WIDENINGS = (0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2)
"""How many words to the left and right of a gap may be translated anew with it, in turn."""
MOST_WIDENINGS, WIDENING_COST = 3, 0.2
"""How many of those are used for one gap, and what each costs more than the last."""


class Match(NamedTuple):
    similarity: float
    """The mean of the shares of words and of letters that it has in common with the input."""
    by_word: float
    number: int
    words: list[int]


class Gap(NamedTuple):
    """Where an entry's source and the input differ: a span of the one, and of the other."""

    old_start: int
    old_end: int
    start: int
    end: int


class Patch(NamedTuple):
    """Target rows of an entry, and the pieces that take their place."""

    first: int
    after: int
    start: int
    """The span of the input that the pieces translate."""
    end: int
    path: Path
    text: Words


def by_near_match(pieces: PhraseTable, found: Candidates) -> None:
    """Add the translations of the input's near matches, and repairs of them."""
    query = pieces.query
    bank, running = query.lookup.memory.sentences, query.lookup.target.running
    words = query.words.tolist()
    last_resort = not found
    for rank, match in enumerate(_best_matches(pieces)):
        is_near = match.by_word >= LEAST_SIMILARITY
        gaps = _gaps(match.words, words) if is_near else []
        lacking = [i for i in query.translatable if words[i] not in match.words]
        for row in bank.translations(match.number)[:TRANSLATIONS]:
            *_, first, after = place = bank.places[row].tolist()
            old = tuple(running[first:after].tolist())
            if rank < UNCHANGED_MATCHES and (is_near or last_resort):
                candidate = found.found(old, "fuzzy", Evidence([place], (), lacking))
                candidate.best("fuzzy similarity", match.similarity)
            if not 0 < len(gaps) <= MOST_GAPS:
                continue
            _note_names(query, match, gaps, old)
            for cost, patches in _repairs(pieces, place, gaps):
                new = _patched(old, first, patches)
                path = [piece for patch in patches for piece in patch.path]
                if new and (evidence := pieces.evidence([place], path)):
                    candidate = found.found(new, "repair", evidence)
                    candidate.best("similarity", match.similarity)
                    candidate.best("cheap repair", match.similarity / (1 + cost))
                    candidate.add("repairs", match.similarity**2 / (1 + cost))


def _best_matches(pieces: PhraseTable) -> list[Match]:
    query, near = pieces.query, pieces.neighbours.numbers
    bank, running = query.lookup.memory.sentences, query.lookup.source.running
    words, text = query.words.tolist(), " ".join(query.keys)
    spans = bank.places[bank.starts[near], :2].tolist()
    matches = []
    for number, (start, end) in zip(near.tolist(), spans, strict=True):
        theirs = running[start:end].tolist()
        by_word = Indel.normalized_similarity(theirs, words)
        by_letter = Indel.normalized_similarity(bank.sources[number], text)
        matches.append(Match((by_word + by_letter) / 2, by_word, number, theirs))
    return sorted(matches, key=lambda match: -match.similarity)[:MATCHES]


def _gaps(theirs: list[int], words: list[int]) -> list[Gap]:
    gaps: list[Gap] = []
    for tag, *spans in Levenshtein.opcodes(theirs, words).as_list():
        if tag != "equal":
            gap = Gap(*spans)
            if gaps and (gaps[-1].old_end, gaps[-1].end) == (gap.old_start, gap.start):
                gaps[-1] = gaps[-1]._replace(old_end=gap.old_end, end=gap.end)
            else:
                gaps.append(gap)
    return gaps


def _note_names(query: Query, match: Match, gaps: list[Gap], translation: Words) -> None:
    """Take an unknown word for a name if it stands where the match has a word that was copied.

    Both languages may simply share that word, so the new one must be quoted or an identifier.
    """
    lookup = query.lookup
    for gap in gaps:
        i = gap.start
        is_one_for_one = gap.old_end - gap.old_start == gap.end - i == 1
        if is_one_for_one and query.words[i] == query.unknown and i in query.translatable:
            old_word = lookup.source.words[match.words[gap.old_start]]
            around = query.keys[max(i - 1, 0) : i] + query.keys[i + 1 : i + 2]
            is_quoted = len(around) == 2 and set(around).issubset(QUOTES)
            was_copied = lookup.target_numbers.get(old_word) in translation
            if was_copied and (is_quoted or query.keys[i] in lookup.identifiers):
                query.names.add(i)


def _patched(old: Words, first_row: int, patches: list[Patch]) -> Words:
    """Apply patches to a translation whose first word is in this row of the corpus."""
    new: Words = ()
    done = 0
    for patch in patches:
        new += old[done : patch.first - first_row] + patch.text
        done = patch.after - first_row
    return new + old[done:]


def _repairs(pieces: PhraseTable, place: Place, gaps: list[Gap]) -> list[tuple[float, list[Patch]]]:
    """Return the cheapest sets of patches, each in the target's order."""
    repairs: list[tuple[float, list[Patch]]] = []
    for g, gap in enumerate(gaps):
        room_left = gap.start - (gaps[g - 1].end if g else 0)
        room_right = (gaps[g + 1].start if g + 1 < len(gaps) else len(pieces.query.keys)) - gap.end
        options = sorted(_patches(pieces, place, gap, room_left, room_right))
        if g == 0:
            repairs = [(cost, [patch]) for cost, patch in options[:VARIANTS]]
        else:
            repairs = _extended(repairs, options[:VARIANTS])
        if not repairs:
            break
    return repairs


def _extended(
    repairs: list[tuple[float, list[Patch]]], options: list[tuple[float, Patch]]
) -> list[tuple[float, list[Patch]]]:
    """Return the cheapest ways to add one of the options to one of the repairs."""
    sums = [
        (cost + more, i, j)
        for i, (cost, _) in enumerate(repairs)
        for j, (more, _) in enumerate(options)
    ]
    extended = []
    for cost, i, j in sorted(sums):
        patches, new = repairs[i][1], options[j][1]
        for old in patches:
            if old.end > new.start or (old.after > new.first and new.after > old.first):
                break
        else:
            extended.append((cost, sorted([*patches, new])))
            if len(extended) == VARIANTS:
                break
    return extended


def _patches(
    pieces: PhraseTable, place: Place, gap: Gap, room_left: int, room_right: int
) -> Iterator[tuple[float, Patch]]:
    """Yield ways to mend a gap. A neighbouring word may have to agree, or show the place."""
    source, target, *_ = pieces.query.lookup.memory.corpus
    source_start, source_end, target_start, target_end = place
    old_start, old_end = source_start + gap.old_start, source_start + gap.old_end
    tried = 0
    for left, right in WIDENINGS:
        if left > room_left or right > room_right:
            continue
        first, after = project(source, target, old_start - left, old_end + right)
        # What is added at one end of the source can be added at that end of the translation.
        if old_end + right == source_start:
            first = after = target_start
        elif old_start - left == source_end:
            first = after = target_end
        if after > 0:
            start, end = gap.start - left, gap.end + right
            for behind, path, text in pieces.best(start, end):
                yield behind + WIDENING_COST * tried, Patch(first, after, start, end, path, text)
            tried += 1
            if tried == MOST_WIDENINGS:
                return
