"""What the memory shows about each word: whether it carries meaning, and what goes with it.

Word links alone cannot tell whether a draft is faithful. An aligner happily links an auxiliary
verb to half of a negation, so a draft may have a link for every word and still say the opposite.
So each word also gets *cues*: the words of the other language that come with it far more often
than by chance. Each occurrence of the word is stored with its link and with the cues that its entry
had. It speaks for a new use of the word only if that link and all of those cues are there again.
Nothing here knows a language, or which words are negations.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...alignment.counts import Floats, Keys
from ...alignment.text import Ints
from ...util.jit import kernel
from .corpus import EDGE, HIGH, LOW, Corpus
from .tokens import needs_translation
from .vocabulary import Side, norms

Flags = NDArray[np.bool_]

CUES = 12
"""The most cues of one word. Each has a bit in a pattern."""
SAMPLE = 300
"""How many of a word's entries are read to find them."""
LEAST_RECALL = 0.04
"""A cue is in at least this share of the word's entries."""
LEAST_PRECISION = 0.08
"""The word is in at least this share of its cue's entries."""
LEAST_LIFT = 2.0
"""And the two meet this many times more often than by chance."""
CLOSE, INSEPARABLE = 0.5, 0.9
"""Dice coefficients at which a single meeting makes a cue, and at which no lift is needed."""
LEAST_OWN_PRECISION = 0.12
"""A cue is *telling* if the word is in this share of its entries that have no better cue. An
auxiliary verb is a cue of a negation, but tells nothing once the real negation is set aside."""
SMALL_MEMORY = 200
"""With fewer entries than this, two meetings are often chance and the links are guesses. A cue must
then be close, or be in all of the word's entries, even if that is one."""

COMMON_SHARE, COMMON_COUNT = 0.002, 8
"""A common word makes up this share of the running words, and occurs at least this often."""
LEAST_EXPLAINED = 0.8
"""A common word carries meaning if it has a link or a cue in this share of its occurrences."""
LEAST_CUED = 0.6
"""If it has a telling cue in this share, then where it has none a neighbour has absorbed it."""
NEARBY = -2, -1, 1, 2
"""Where the words stand whose translation may have absorbed another word's meaning."""

VERY_RARE = 2
"""One link is trusted if the partner occurs no more often than this."""
NO_PARTNER = EDGE
"""In place of a linked word: the row rests on its cues alone."""
NO_CUE = -1
LEAST_SUPPORT = 0.06
"""A word is accounted for if this share of its occurrences, or of its partner's, speak for it."""


class Glosses(NamedTuple):
    """The words of one language. Rows `starts[word] : starts[word + 1]` are a word's uses."""

    meaningful: Flags
    cues: Ints
    starts: Ints
    partners: Ints
    """Each row's word of the other language, in rising order."""
    patterns: Ints
    """Each row's cues, as bits."""
    weights: Floats


class Glossary(NamedTuple):
    source: Glosses
    target: Glosses
    forms: Ints
    """The number under which each target word is listed: that of its first spelling."""


class _Text(NamedTuple):
    """One side of the corpus."""

    words: Ints
    links: Ints
    """Each running word's lowest and highest link. A negative one is none."""
    counts: Keys
    is_word: Flags
    """For each distinct token, whether it is a word and not a mark or a number."""
    edges: Keys
    entries: Keys
    """The entry of each running word."""

    @classmethod
    def of(cls, words: Ints, rows: Ints, spellings: list[str]) -> "_Text":
        counts = np.bincount(words, minlength=len(spellings))
        is_word = np.array([needs_translation(word) for word in spellings])
        is_edge = words == EDGE
        entries = np.cumsum(is_edge) - 1
        return cls(words, rows[:, [LOW, HIGH]], counts, is_word, np.flatnonzero(is_edge), entries)

    @property
    def is_common(self) -> Flags:
        return self.counts >= max(COMMON_COUNT, COMMON_SHARE * len(self.words))

    def entries_by_word(self) -> tuple[Keys, Keys]:
        """Return the entries of every word, end to end, and where each word's entries start."""
        packed = np.unique(self.words[:-1].astype(np.int64) << 32 | self.entries[:-1])
        return packed & 0xFFFFFFFF, np.searchsorted(packed >> 32, np.arange(len(self.counts) + 1))


class _Reading(NamedTuple):
    """One side of the corpus, with what its cues show."""

    text: _Text
    cues: Ints
    patterns: Ints
    """The cues that each running word's entry has."""
    is_cued: Flags
    """Whether one of those is telling."""
    meaningful: Flags


def learn_glossary(corpus: Corpus, source: Side, target: Side) -> Glossary:
    """Learn the glossary of a linked corpus, whose two sides are `source` and `target`."""
    first: dict[str, int] = {}
    forms = np.array([first.setdefault(n, i) for i, n in enumerate(norms(target.words))], np.int32)
    texts = (
        _Text.of(source.running, corpus.source, source.words),
        _Text.of(forms[target.running], corpus.target, target.words),
    )
    entries = [text.entries_by_word() for text in texts]
    left = _read(texts[0], texts[1], entries[0], entries[1])
    right = _read(texts[1], texts[0], entries[1], entries[0])
    absorbed = _absorbed(left, right), _absorbed(right, left)
    return Glossary(_glosses(left, right, *absorbed), _glosses(right, left, *absorbed[::-1]), forms)


def _read(
    text: _Text, other: _Text, entries: tuple[Keys, Keys], other_entries: tuple[Keys, Keys]
) -> _Reading:
    other_counts = np.diff(other_entries[1])
    cues = _find_cues(*entries, other.words, other.edges, other_counts, other.is_word)
    patterns = _find_patterns(
        text.words, text.edges, cues, other.words, other.edges, len(other.counts)
    )
    is_cued = patterns & _telling_cues(text, patterns, other_counts[cues])[text.words] > 0
    explained = is_cued | (text.links[:, 0] >= 0)
    times_explained = np.bincount(text.words, explained, len(text.counts))
    is_filler = text.is_common & (times_explained < LEAST_EXPLAINED * text.counts)
    return _Reading(text, cues, patterns, is_cued, text.is_word & ~is_filler)


def _telling_cues(text: _Text, patterns: Ints, cue_counts: Keys) -> Keys:
    """Return each word's telling cues as bits. `cue_counts` has the entries of each of its cues."""
    size, bits = len(text.counts), 1 << np.arange(CUES)
    packed, counts = np.unique(text.words.astype(np.int64) << CUES | patterns, return_counts=True)
    words, patterns = np.divmod(packed, 1 << CUES)
    meetings = np.column_stack(
        [np.bincount(words, counts * (patterns & b > 0), size) for b in bits]
    )
    telling = np.zeros(size, np.int64)
    better = np.zeros(size, np.int64)
    every_word = np.arange(size)
    for place in np.argsort(-meetings / np.maximum(cue_counts, 1), axis=1, kind="stable").T:
        bit = bits[place]
        is_alone = (patterns & bit[words] > 0) & (patterns & better[words] == 0)
        alone = np.bincount(words, counts * is_alone, size)
        chances = cue_counts[every_word, place] - meetings[every_word, place] + alone
        is_telling = (alone > 0) & (alone >= LEAST_OWN_PRECISION * chances)
        # A cue that never comes without a better one tells as much as it does with it.
        is_telling |= (alone == 0) & (chances <= 0)
        telling |= bit * is_telling
        better |= bit
    return telling


def _absorbed(own: _Reading, other: _Reading) -> Ints:
    """Find the common words that were translated within a neighbour, as in "not valid": "invalid".

    Returns pairs of rows: such a word's, and that of a neighbour's translation.
    """
    text = own.text
    lowest = text.links[:, 0]
    partners_links = other.text.links[lowest]
    has_own_word = (
        (lowest >= 0)
        & other.meaningful[other.text.words[lowest]]
        & (partners_links[:, 0] == partners_links[:, 1])
    )
    has_cues = np.bincount(text.words, own.is_cued, len(text.counts))
    is_watched = own.meaningful & text.is_common & (has_cues >= LEAST_CUED * text.counts)
    rows = np.flatnonzero(is_watched[text.words] & ~own.is_cued & ~has_own_word)
    pairs = []
    for offset in NEARBY:
        neighbours = np.clip(rows + offset, 0, len(lowest) - 1)
        links = lowest[neighbours]
        kept = (links >= 0) & (text.entries[neighbours] == text.entries[rows])
        kept &= other.meaningful[other.text.words[links]]
        pairs.append(np.column_stack([rows[kept], links[kept]]))
    return np.concatenate(pairs)


def _glosses(own: _Reading, other: _Reading, absorbed: Ints, others_absorbed: Ints) -> Glosses:
    """Gather every word's uses.

    A word that has absorbed one of the other side counts only as a translation of that word too.
    """
    text = own.text
    is_plain = text.words != EDGE
    is_plain[others_absorbed[:, 1]] = False
    low, high = text.links.T
    by_cues = np.flatnonzero(is_plain & own.is_cued)
    by_low = np.flatnonzero(is_plain & (low >= 0))
    by_high = np.flatnonzero(is_plain & (high > low))
    guessed = np.concatenate([absorbed, others_absorbed[:, ::-1]])
    rows = np.concatenate([by_cues, by_low, by_high, guessed[:, 0]])
    linked = other.text.words[np.concatenate([low[by_low], high[by_high], guessed[:, 1]])]
    partners = np.concatenate([np.full(len(by_cues), NO_PARTNER), linked])

    # Of a common word's uses without a telling cue, a single one may well be a wrong link.
    is_unsure = text.is_common[text.words[rows]] & ~own.is_cued[rows]
    is_unsure &= other.text.counts[partners] > VERY_RARE
    # The same goes for a filler word as the translation of one that carries meaning.
    is_filler = own.meaningful[text.words[rows]] & ~other.meaningful[partners]
    is_unsure |= is_filler & (partners != NO_PARTNER)
    is_unsure[len(rows) - len(guessed) :] = True

    shape = len(text.counts), len(other.text.counts), 1 << CUES
    packed = np.ravel_multi_index((text.words[rows], partners, own.patterns[rows]), shape)
    distinct, firsts, counts = np.unique(packed, return_index=True, return_counts=True)
    words, partners, patterns = np.unravel_index(distinct, shape)
    totals = text.counts[words]
    # For a rare partner it is enough that this word is its usual translation.
    totals = np.where(is_filler[firsts], totals, np.minimum(totals, other.text.counts[partners]))
    weights = (counts - is_unsure[firsts]) / totals
    kept = weights > 0
    starts = np.searchsorted(words[kept], np.arange(len(text.counts) + 1))
    return Glosses(
        own.meaningful,
        own.cues,
        starts.astype(np.int32),
        partners[kept].astype(np.int32),
        patterns[kept].astype(np.int32),
        weights[kept].astype(np.float32),
    )


@kernel
def _find_cues(
    entries: Keys, starts: Keys, other: Ints, edges: Keys, other_counts: Keys, is_word: Flags
) -> Ints:
    """Return each word's cues, given its entries and the running words of the other side."""
    size = len(edges) - 1
    cues = np.full((len(starts) - 1, CUES), NO_CUE, np.int32)
    meetings = np.zeros(len(other_counts), np.int32)
    last_entry = np.full(len(other_counts), -1, np.int64)
    met = np.empty(len(other_counts), np.int32)
    strengths = np.empty(CUES)
    for word in range(EDGE + 1, len(cues)):
        count = starts[word + 1] - starts[word]
        sampled, found = min(count, SAMPLE), 0
        for k in range(sampled):
            entry = entries[starts[word] + k * count // sampled]
            for row in range(edges[entry] + 1, edges[entry + 1]):
                cue = other[row]
                if meetings[cue] == 0:
                    met[found] = cue
                    found += 1
                elif last_entry[cue] == entry:
                    continue
                meetings[cue] += 1
                last_entry[cue] = entry
        strengths[:] = 0
        for k in range(found):
            cue = met[k]
            recall = meetings[cue] / sampled
            precision = recall * count / other_counts[cue]
            dice = 2 * recall * count / (count + other_counts[cue])
            is_frequent = recall >= LEAST_RECALL and precision >= LEAST_PRECISION
            is_repeated = meetings[cue] > 1 or dice >= CLOSE
            if size < SMALL_MEMORY:
                is_repeated = meetings[cue] == sampled or dice >= CLOSE
            is_no_chance = recall * size >= LEAST_LIFT * other_counts[cue] or dice >= INSEPARABLE
            meetings[cue] = 0
            if is_word[cue] and is_frequent and is_repeated and is_no_chance:
                weakest = 0
                for place in range(CUES):
                    if strengths[place] < strengths[weakest]:
                        weakest = place
                if dice > strengths[weakest]:
                    cues[word, weakest], strengths[weakest] = cue, dice
    return cues


@kernel
def _find_patterns(
    words: Ints, edges: Keys, cues: Ints, other: Ints, other_edges: Keys, other_size: int
) -> Ints:
    """Return, for each running word, a bit for each of its cues that its entry has."""
    patterns = np.zeros(len(words), np.int32)
    last_entry = np.full(other_size, -1, np.int64)
    for entry in range(len(edges) - 1):
        for row in range(other_edges[entry] + 1, other_edges[entry + 1]):
            last_entry[other[row]] = entry
        for row in range(edges[entry] + 1, edges[entry + 1]):
            for bit in range(CUES):
                cue = cues[words[row], bit]
                if cue != NO_CUE and last_entry[cue] == entry:
                    patterns[row] |= 1 << bit
    return patterns


@kernel
def support(
    glosses: Glosses, words: Ints, other: Ints, spans: Ints, other_size: int
) -> tuple[Floats, Ints]:
    """Weigh each word against each of several texts in the other language.

    words: Words of the glosses' language. One that the memory lacks has no support.
    other, spans: The texts' running words, and each text's span of them.
    other_size: How many distinct words the memory has in that language.
    RETURNS: Two arrays of words by texts. The first has the share of the word's uses that the text
        bears out, and the second how many of the text's words are its partners.
    """
    # Give the few words that the texts have a row each. Row 0 is for all the others.
    row_of = np.zeros(other_size, np.int32)
    times = np.zeros((len(other) + 2, len(spans)), np.int16)
    row_of[NO_PARTNER], rows = 1, 2
    for text in range(len(spans)):
        times[1, text] = 1
        for i in range(spans[text, 0], spans[text, 1]):
            if other[i] < other_size:
                if row_of[other[i]] == 0:
                    row_of[other[i]] = rows
                    rows += 1
                times[row_of[other[i]], text] += 1
    shares = np.zeros((len(words), len(spans)), np.float32)
    partners = np.zeros((len(words), len(spans)), np.int32)
    absent = np.empty(len(spans), np.int32)
    own_share = np.zeros(len(spans), np.float32)
    for w in range(len(words)):
        word = words[w]
        if word >= len(glosses.cues):
            continue
        absent[:] = 0
        for bit in range(CUES):
            if glosses.cues[word, bit] != NO_CUE:
                for text in range(len(spans)):
                    if times[row_of[glosses.cues[word, bit]], text] == 0:
                        absent[text] |= 1 << bit
        end = glosses.starts[word + 1]
        for use in range(glosses.starts[word], end):
            partner = glosses.partners[use]
            row = row_of[partner]
            if row == 0:
                continue
            for text in range(len(spans)):
                if times[row, text] and not glosses.patterns[use] & absent[text]:
                    own_share[text] += glosses.weights[use]
            if use + 1 == end or glosses.partners[use + 1] != partner:
                for text in range(len(spans)):
                    shares[w, text] = max(shares[w, text], min(own_share[text], 1))
                    if partner != NO_PARTNER and own_share[text] >= LEAST_SUPPORT / 2:
                        partners[w, text] += times[row, text]
                    own_share[text] = 0
    return shares, partners
