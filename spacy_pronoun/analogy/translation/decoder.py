"""Put translated pieces in order: a beam search over the target's n-grams and the orientations
that each piece had in the memory (Koehn, Och and Marcu 2003; Tillmann 2004)."""

import numpy as np

from ...alignment.counts import Floats
from ...alignment.hashing import extend
from ...alignment.text import Ints
from ...util.jit import inner, kernel
from .corpus import APART, EDGE, MONOTONE, SWAP
from .ngrams import ORDER, UNKNOWN, Ngrams, advance

REACH = 6
"""How far past the first untranslated word a piece may start."""
FLUENCY = 0.5
"""The weight of the n-grams' log-probability."""
MARGIN = 7.0
"""How far behind the best a hypothesis may be."""

# A hypothesis: its first untranslated word, the bits of the translated words after that, its
# last piece, the hypothesis before that piece, and the hash of its text.
FIRST, DONE, PIECE, BACK, TEXT = range(5)
# A piece: its source span, and its span of target words.
START, END, FROM, TO = range(4)
# Its scores: without the n-grams, with them but out of context, and its orientations.
OWN, GUESS, BEFORE, AFTER = 0, 1, 2, 5


@kernel
def decode(
    pieces: Ints,
    scores: Floats,
    words: Ints,
    model: Ngrams,
    start: int,
    end: int,
    whole: bool,
    jump_cost: float,
    beam: int,
) -> tuple[Ints, Floats]:
    """Return the best translations of a source span, as rows of pieces padded with -1; and scores.

    pieces: Sorted by their start. Each word needs one of its own.
    whole: Whether the span is a sentence.
    """
    size = end - start
    firsts = np.full(end + 1, len(pieces), np.int64)
    ahead = np.full(end + 1, -1e9)  # a guess at what each word will cost
    for p in range(len(pieces) - 1, -1, -1):
        if start <= pieces[p, START] and pieces[p, END] <= end:
            firsts[pieces[p, START]] = p
            for i in range(pieces[p, START], pieces[p, END]):
                ahead[i] = max(ahead[i], scores[p, GUESS] / (pieces[p, END] - pieces[p, START]))
    # One stack for each number of translated words. Totals count what is beyond the guess.
    states = np.zeros(((size + 1) * beam, 5), np.int64)
    histories = np.full((len(states), ORDER - 1), EDGE if whole else UNKNOWN, np.int32)
    totals = np.full(len(states), -np.inf)
    bars = np.full(size + 1, -np.inf)
    history = np.empty(ORDER - 1, np.int32)
    states[0, FIRST], states[0, PIECE], totals[0] = start, -1, 0
    for old in range(size * beam):
        if totals[old] == -np.inf or totals[old] < bars[old // beam]:
            continue
        first, done, last = states[old, FIRST], states[old, DONE], states[old, PIECE]
        last_end = pieces[last, END] if last >= 0 else start
        for i in range(first, min(end, first + REACH)):
            turn = APART
            if i == last_end:
                turn = MONOTONE
            stop, guess = i, 0.0
            for p in range(firsts[i], len(pieces)):
                j = pieces[p, END]
                if pieces[p, START] != i:
                    break
                if j > end or (i > first and j - first > 2 * REACH):
                    continue
                bits = ((1 << min(j - i, 60)) - 1) << (i - first)
                if bits & done:
                    continue
                if j != stop:
                    stop, guess = j, 0.0
                    for k in range(i, j):
                        guess += ahead[k]
                way = SWAP if last >= 0 and j == pieces[last, START] else turn
                total = totals[old] - guess + scores[p, BEFORE + way]
                total -= jump_cost * abs(i - last_end)
                if last >= 0:
                    total += scores[last, AFTER + way]
                stack = old // beam + j - i
                if total + scores[p, GUESS] + 4 < bars[stack]:
                    continue
                total += scores[p, OWN]
                text = states[old, TEXT]
                for n in range(ORDER - 1):
                    history[n] = histories[old, n]
                for w in range(pieces[p, FROM], pieces[p, TO]):
                    total += advance(model, history, words[w])[0] * FLUENCY
                    text = extend(text, words[w])
                if stack == size:
                    total += scores[p, AFTER + (MONOTONE if j == end else APART)]
                    total += advance(model, history, EDGE)[0] * FLUENCY if whole else 0
                new_first, new_done = (
                    (j, done >> min(j - i, 60)) if i == first else (first, done | bits)
                )
                while new_done & 1:
                    new_first, new_done = new_first + 1, new_done >> 1
                # The way back to a skipped word will have to be paid for.
                total -= jump_cost * (max(j - new_first, 0) - max(last_end - first, 0))
                if total > bars[stack]:
                    new = _place(states, totals, stack * beam, beam, new_first, new_done, text)
                    if total > totals[new]:
                        totals[new] = total
                        states[new, FIRST], states[new, DONE] = new_first, new_done
                        states[new, PIECE], states[new, BACK], states[new, TEXT] = p, old, text
                        for n in range(ORDER - 1):
                            histories[new, n] = history[n]
                        worst = np.inf
                        for other in range(stack * beam, (stack + 1) * beam):
                            worst = min(worst, totals[other])
                        bars[stack] = max(bars[stack], worst, total - MARGIN)
    paths = np.full((beam, size), -1, np.int32)
    for b in range(beam):
        state, step = size * beam + b, size
        while totals[state] > -np.inf and states[state, PIECE] >= 0:
            step -= 1
            paths[b, step], state = states[state, PIECE], states[state, BACK]
    return paths, totals[size * beam :]


@inner
def _place(
    states: Ints, totals: Floats, offset: int, beam: int, first: int, done: int, text: int
) -> int:
    """Return the hypothesis that a new one competes with: its twin, or else the worst."""
    worst = offset
    for i in range(offset, offset + beam):
        if states[i, TEXT] == text and states[i, FIRST] == first and states[i, DONE] == done:
            return i
        if totals[i] < totals[worst]:
            worst = i
    return worst
