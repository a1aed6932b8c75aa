"""Forward-backward for one direction of the alignment HMM (Vogel, Ney and Tillmann 1996).

Each observed word comes from a word of the other side, or from nothing, which keeps the position.
A move is a short jump with a probability of its own, or a far one that lands anywhere, so a pair
of sentences costs time in proportion to the product of their lengths.
"""

import numpy as np

from ..util.jit import inner, kernel
from .counts import FAR, REACH, Floats

# Column 0 is the position before the sentence. Rows are padded with zeros to whole SIMD vectors.
LANES = 16
NULL = np.float32(0.05)
"""How well nothing explains a word, where chance is 1."""


@inner
def padded(length: int) -> int:
    return (length // LANES + 1) * LANES


@kernel(fastmath=True, error_model="numpy")
def infer(emit: Floats, length: int, jumps: Floats, jump_counts: Floats) -> None:
    """Overwrite `emit[j, 1 + i]`, how well word i explains word j, with the link's posterior.

    length: The number of words i.
    jumps: The probability of each jump from -REACH to REACH, then that of a far one.
    jump_counts: Gains the expected number of each, unless it is empty.
    """
    steps, width = emit.shape
    far = jumps[FAR] / np.float32(length)
    # Before step j: the chance of standing at each position, with a margin for short jumps.
    standing = np.zeros((steps + 1, width + 2 * REACH), np.float32)
    moved = np.empty((steps, width), np.float32)
    scales = np.empty(steps, np.float32)
    standing[0, REACH] = 1
    backwards = np.empty(FAR, np.float32)
    for jump in range(FAR):
        backwards[jump] = jumps[FAR - 1 - jump]
    for j in range(steps):
        _spread(standing[j], backwards, far, moved[j])
        total = NULL
        for i in range(width):
            total += moved[j, i] * emit[j, i]
        scale = scales[j] = np.float32(1) / total
        for i in range(width):
            here = moved[j, i] * emit[j, i] + standing[j, REACH + i] * NULL
            standing[j + 1, REACH + i] = here * scale

    # The last move goes to the position after the sentence.
    rest = np.empty(width, np.float32)
    total = np.float32(0)
    for i in range(width):
        jump = length + 1 - i
        rest[i] = far + jumps[REACH + jump] if 0 < jump <= REACH else far
        total += rest[i] * standing[steps, REACH + i]
    for i in range(width):
        rest[i] /= total
    landing = np.zeros(width + 2 * REACH, np.float32)
    ahead = np.empty(width, np.float32)
    for j in range(steps - 1, -1, -1):
        scale = scales[j]
        total = np.float32(0)
        for i in range(width):
            landed = emit[j, i] * rest[i] * scale
            landing[REACH + i] = landed
            total += landed
            emit[j, i] = landed * moved[j, i]
        if len(jump_counts):
            jump_counts[FAR] += far * total
            for jump in range(FAR):
                taken = np.float32(0)
                for i in range(width):
                    taken += standing[j, REACH + i] * landing[i + jump]
                jump_counts[jump] += taken * jumps[jump]
        _spread(landing, jumps, far * total, ahead)
        stay = NULL * scale
        for i in range(width):
            rest[i] = ahead[i] + rest[i] * stay


@inner
def _spread(values: Floats, taps: Floats, floor: float, out: Floats) -> None:
    for i in range(len(out)):
        total = floor
        for tap in range(FAR):
            total += values[i + tap] * taps[tap]
        out[i] = total
