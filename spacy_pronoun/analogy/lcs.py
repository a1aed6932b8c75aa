"""The definition of an analogy, for kernels: symbol counts and bit-parallel distances."""

import numpy as np

from ..util.jit import inner

ONE = np.uint64(1)
ZERO = np.uint64(0)


@inner
def swaps_ends(a: np.ndarray, b: np.ndarray, c: np.ndarray, d: np.ndarray) -> bool:
    """Is this xs : xt :: ys : yt? Most analogies are, and that form always meets the definition."""
    x = common_prefix(a, b, min(len(a), len(b)))
    s, t = len(a) - x, len(b) - x
    y = len(c) - s
    return (
        y >= 0
        and y + t == len(d)
        and common_prefix(a[x:], c[y:], s) == s
        and common_prefix(b[x:], d[y:], t) == t
        and common_prefix(c, d, y) == y
    )


@inner
def common_prefix(x: np.ndarray, y: np.ndarray, most: int) -> int:
    """How many symbols, up to `most`, the two strings share at their start."""
    for i in range(most):
        if x[i] != y[i]:
            return i
    return most


@inner
def common_suffix(x: np.ndarray, y: np.ndarray, most: int) -> int:
    """How many symbols, up to `most`, the two strings share at their end."""
    for i in range(most):
        if x[len(x) - 1 - i] != y[len(y) - 1 - i]:
            return i
    return most


@inner
def same_symbols(
    a: np.ndarray, b: np.ndarray, c: np.ndarray, d: np.ndarray, stock: np.ndarray
) -> bool:
    """Do A and D have the symbols of B and C? `stock` has a zero for each code, and is left so."""
    if len(a) + len(d) != len(b) + len(c):
        return False
    _take(a, stock, 1)
    _take(d, stock, 1)
    if _take(b, stock, -1) | _take(c, stock, -1) >= 0:
        return True
    _take(b, stock, 1)
    _take(c, stock, 1)
    _take(a, stock, -1)
    _take(d, stock, -1)
    return False


@inner
def _take(term: np.ndarray, stock: np.ndarray, times: int) -> int:
    """Add the term's symbols to the stock. The result is negative if a count is."""
    signs = 0
    for i in range(len(term)):
        left = stock[term[i]] + times
        stock[term[i]] = left
        signs |= left
    return signs


@inner
def distances(
    x: np.ndarray, y: np.ndarray, z: np.ndarray, masks: np.ndarray, carries: np.ndarray
) -> tuple[int, int]:
    """The insertions and deletions from x to y, and from x to z.

    `masks` has a zero for each code, and is left so; `carries` is as long as y and z together.
    """
    to_y, to_z = len(x) + len(y), len(x) + len(z)
    for start in range(0, len(x), 64):
        block = x[start : start + 64]
        for i in range(len(block)):
            masks[block[i]] |= ONE << np.uint64(i)
        to_y -= 2 * _common(y, masks, carries, start, len(x))
        to_z -= 2 * _common(z, masks, carries[len(y) :], start, len(x))
        for i in range(len(block)):
            masks[block[i]] = ZERO
    return to_y, to_z


@inner
def _common(y: np.ndarray, masks: np.ndarray, carries: np.ndarray, start: int, size: int) -> int:
    """What one block of 64 symbols adds to the length of the longest common subsequence."""
    row = ~ZERO
    for j in range(len(y)):
        matches = row & masks[y[j]]
        added = row + matches
        if size > 64:
            carry = np.uint64(carries[j]) if start else ZERO
            carries[j] = (added < row) | (added + carry < added)
            added += carry
        row = added | (row - matches)
    return popcount(~row)


@inner
def popcount(bits: np.uint64) -> np.int64:
    """LLVM knows this idiom, and emits the one instruction where there is one."""
    bits = bits - ((bits >> ONE) & np.uint64(0x5555555555555555))
    pairs = np.uint64(0x3333333333333333)
    bits = (bits & pairs) + ((bits >> np.uint64(2)) & pairs)
    bits = (bits + (bits >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64((bits * np.uint64(0x0101010101010101)) >> np.uint64(56))
