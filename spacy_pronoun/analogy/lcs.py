"""The length of a longest common subsequence, 64 symbols at a time (Hyyrö 2004)."""

import numpy as np

from ..jit import inner

ONE = np.uint64(1)
ZERO = np.uint64(0)


@inner
def popcount(bits: np.uint64) -> int:
    """LLVM knows this idiom, and emits the one instruction where there is one."""
    bits = bits - ((bits >> ONE) & np.uint64(0x5555555555555555))
    pairs = np.uint64(0x3333333333333333)
    bits = (bits & pairs) + ((bits >> np.uint64(2)) & pairs)
    bits = (bits + (bits >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64((bits * np.uint64(0x0101010101010101)) >> np.uint64(56))


@inner
def common_length(x: np.ndarray, y: np.ndarray, masks: np.ndarray, carries: np.ndarray) -> int:
    """`masks` has a zero for each code, and is left so; `carries` is as long as `y`."""
    total = 0
    for start in range(0, len(x), 64):
        block = x[start : start + 64]
        for i in range(len(block)):
            masks[block[i]] |= ONE << np.uint64(i)
        row = ~ZERO
        for j in range(len(y)):
            matches = row & masks[y[j]]
            added = row + matches
            carried = added + (np.uint64(carries[j]) if start else ZERO)
            carries[j] = (added < row) | (carried < added)
            row = carried | (row - matches)
        total += popcount(~row)
        for i in range(len(block)):
            masks[block[i]] = ZERO
    return total
