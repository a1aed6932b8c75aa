"""Searches a range of residues on a GPU, with CuPy's arrays and kernels that numba-cuda compiles.

Three kernels run for each residue. The first flags the keys that several pairs of strings may
share. The second chains the pairs that have a flagged key. The third checks each chain against the
definition. Their steps are in `collisions`, which the CPU uses too.
"""

from importlib import import_module
from typing import Any

import numpy as np

from ..util.errors import InputError
from .collisions import (
    PATTERNS,
    check_chain,
    flag,
    has_anagrams,
    key_of,
    partners,
    pattern,
    place,
    table_size,
)
from .index import Index

try:
    import cupy

    cuda = import_module("numba.cuda")  # its type stubs do not match its use in kernels
except ImportError as error:
    raise InputError(
        f"a GPU needs CuPy and numba-cuda ({error}): pip install 'spacy-pronoun[cuda13]', "
        "or [cuda12] for CUDA 12"
    ) from None

PAIRS = 1 << 23
"""Pairs in a residue. Their filter then takes at most 32 MB, within an H100's level-2 cache."""

_BLOCK = 128
"""Threads in a block."""
_LEAST_BLOCKS = 128
"""numba warns the user of low occupancy when a launch has fewer blocks than this."""
_LANES = 16
"""Threads that share the partners of one class."""
_CHECKERS = 1 << 16
_SCRATCH_BYTES = 1 << 30
"""The most threads that check chains, and the most memory that they may use between them."""


class Searcher:
    """Call it with a range of residues, to get the number of their analogies and a row for each.

    index: The strings.
    listing: Whether to give the rows. If not, there are none.
    gpu_id: The GPU's number. One that cannot be used raises an InputError.
    """

    def __init__(self, index: Index, listing: bool, gpu_id: int) -> None:
        try:
            devices = cupy.cuda.runtime.getDeviceCount()
        except RuntimeError as error:
            raise InputError(f"no GPU can be used: {error}") from None
        if gpu_id >= devices:
            raise InputError(f"there is no GPU {gpu_id}: this machine has {devices}")
        if not cuda.is_available():
            raise InputError("numba-cuda cannot use the GPU; `python -m numba -s` says why")
        self.listing, self.gpu_id = listing, gpu_id
        pairs, symbols = index.pairs, index.symbols
        carries = 2 * index.longest + 1
        bytes_per_checker = (4 + 8) * symbols + carries
        checkers = max(1, min(_CHECKERS, pairs, _SCRATCH_BYTES // bytes_per_checker))
        with cupy.cuda.Device(gpu_id):
            self.index = Index(*map(cupy.asarray, index))
            self.patterns = cupy.asarray(PATTERNS)
            self.seen = cupy.empty(table_size(pairs // 5), np.uint64)
            self.twice = cupy.empty(table_size(pairs // 8), np.uint32)
            self.heads = cupy.empty(table_size(pairs // 16), np.int32)
            self.chains = cupy.empty((pairs // 8 + 1, 3), np.int32)
            self.scratch = (
                cupy.zeros((checkers, symbols), np.int32),
                cupy.zeros((checkers, symbols), np.uint64),
                cupy.zeros((checkers, carries), np.uint8),
            )

    def __call__(self, residues: range) -> tuple[int, np.ndarray]:
        total, found = 0, [np.empty((0, 4), np.int32)]
        with cupy.cuda.Device(self.gpu_id), cuda.gpus[self.gpu_id]:
            for residue in residues:
                chains = self._collisions(residue)
                if not len(chains):
                    continue
                # With all offsets at 0 there is no room to write, so the first pass only counts.
                offsets = cupy.zeros(len(chains) + 1, np.int64)
                counts = self._check(chains, offsets, cupy.empty((1, 4), np.int32))
                number = int(counts.sum())
                total += number
                if self.listing and number:
                    offsets[1:] = counts.cumsum()
                    out = cupy.empty((number, 4), np.int32)
                    self._check(chains, offsets, out)
                    found.append(cupy.asnumpy(out))
        return total, np.concatenate(found)

    def _collisions(self, residue: int) -> Any:
        """Return a row for each flagged pair: its two classes, and the row before in its chain."""
        _, _, members, sums, buckets = self.index
        if not len(sums):
            return self.chains[:0]
        grid = _grid(len(sums) * _LANES)
        self.seen.fill(0)
        self.twice.fill(0)
        _flag_repeats[grid](residue, members, sums, buckets, self.patterns, self.seen, self.twice)
        while True:
            self.heads.fill(-1)
            counter = cupy.zeros(1, np.int32)
            _chain[grid](residue, sums, buckets, self.twice, self.chains, self.heads, counter)
            entries = int(counter[0])
            if entries <= len(self.chains):
                return self.chains[:entries]
            # The chains did not fit, so try again with more room.
            self.chains = cupy.empty((2 * entries, 3), np.int32)

    def _check(self, chains: Any, offsets: Any, out: Any) -> Any:
        counts = cupy.empty(len(chains), np.int64)
        grid = _grid(min(len(chains), len(self.scratch[0])))
        _check[grid](chains, *self.index[:4], *self.scratch, offsets, out, counts)
        return counts


def _grid(threads: int) -> tuple[int, int]:
    """Return the blocks and the threads in each. Every kernel lets its surplus threads idle."""
    return max(-(-threads // _BLOCK), _LEAST_BLOCKS), _BLOCK


@cuda.jit
def _flag_repeats(
    residue: int, members: Any, sums: Any, buckets: Any, patterns: Any, seen: Any, twice: Any
) -> None:
    thread = cuda.grid(1)
    i = thread // _LANES
    if i < len(sums):
        start, stop = partners(i, residue, sums, buckets)
        anagrams = has_anagrams(i, members)
        for j in range(start + thread % _LANES, stop, _LANES):
            key = key_of(i, j, sums)
            bits = pattern(key, patterns)
            old = cuda.atomic.or_(seen, np.int64(place(key, seen)), bits)
            if old & bits == bits or (anagrams and has_anagrams(j, members)):
                cuda.atomic.or_(twice, np.int64(place(key, twice)), np.uint32(flag(key)))


@cuda.jit
def _chain(
    residue: int, sums: Any, buckets: Any, twice: Any, chains: Any, heads: Any, counter: Any
) -> None:
    thread = cuda.grid(1)
    i = thread // _LANES
    if i < len(sums):
        start, stop = partners(i, residue, sums, buckets)
        for j in range(start + thread % _LANES, stop, _LANES):
            key = key_of(i, j, sums)
            if twice[place(key, twice)] & flag(key):
                entry = cuda.atomic.add(counter, 0, 1)
                if entry < len(chains):
                    chains[entry, 0], chains[entry, 1] = i, j
                    chains[entry, 2] = cuda.atomic.exch(heads, np.int64(place(key, heads)), entry)


@cuda.jit
def _check(
    chains: Any,
    codes: Any,
    starts: Any,
    members: Any,
    sums: Any,
    stock: Any,
    masks: Any,
    carries: Any,
    offsets: Any,
    out: Any,
    counts: Any,
) -> None:
    """Each thread has a row of the scratch arrays; each entry writes between its two offsets."""
    thread = cuda.grid(1)
    if thread < len(stock):
        for entry in range(thread, len(chains), len(stock)):
            counts[entry] = check_chain(
                entry,
                chains,
                codes,
                starts,
                members,
                sums,
                stock[thread],
                masks[thread],
                carries[thread],
                out[offsets[entry] : offsets[entry + 1]],
            )
