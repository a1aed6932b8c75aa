"""An embedding of hashed features that updates only the rows that a batch touched."""

from collections.abc import Callable
from typing import Any

import numpy as np
import srsly
from thinc.api import Model, Optimizer, Shim, get_current_ops, get_ops, to_numpy
from thinc.types import Floats2d, Ints2d

_INDEX_MASK = (1 << 20) - 1
"""A key's low bits are its place in an index, so that finding its row is one array look-up."""


def SparseEmbed(nO: int, *, min_count: int, scale: float) -> Model[Ints2d, Floats2d]:
    """Sum the vectors of each row's feature keys.

    nO: The size of a vector.
    min_count: How often `initialize` must see a key to give it a vector of its own. All other
        keys, and those that dropout hits, share the vector in row 0.
    scale: The vectors start uniform between this and its negative.
    RETURNS: The layer.

    >>> keys = np.array([[7, 8], [7, 9]], np.uint32)
    >>> first, second = SparseEmbed(4, min_count=2, scale=0.1).initialize(X=keys).predict(keys)
    >>> bool((first == second).all())
    True
    """
    return Model(
        "sparse_embed",
        forward,
        init=init,
        dims={"nO": nO},
        attrs={"min_count": min_count, "scale": scale, "dropout_rate": 0.0},
        shims=[SparseTable(get_current_ops())],
    )


def forward(model: Model, keys: Ints2d, is_train: bool) -> tuple[Floats2d, Callable]:
    ops, table = model.ops, _table(model)
    rows = table.rows(ops.asarray(keys))
    if is_train and model.attrs["dropout_rate"]:
        rows *= ops.xp.random.random(rows.shape) >= model.attrs["dropout_rate"]

    def backprop(d_vectors: Floats2d) -> None:
        table.pending.append((rows, d_vectors))

    if rows.shape[1] == 1:
        return table.vectors.take(rows[:, 0], axis=0), backprop
    return ops.gather_add(table.vectors, rows), backprop


def init(model: Model, X: Ints2d | None = None, Y: Any = None) -> None:
    keys, counts = np.unique(to_numpy(X), return_counts=True)
    by_frequency = np.argsort(-counts, kind="stable")
    keys, counts = keys[by_frequency], counts[by_frequency]
    keys = keys[counts >= model.attrs["min_count"]]
    # Of the few keys that share a place in the index, the most frequent keeps it.
    _, first_in_place = np.unique(keys & _INDEX_MASK, return_index=True)
    keys = keys[np.sort(first_in_place)]
    shape = len(keys) + 1, model.get_dim("nO")
    vectors = np.random.uniform(-1, 1, shape).astype(np.float32) * model.attrs["scale"]
    _table(model).fill(np.insert(keys, 0, 0), vectors)


def _table(model: Model) -> "SparseTable":
    (table,) = model.shims
    assert isinstance(table, SparseTable)
    return table


class SparseTable(Shim):
    """Holds the vectors and updates them.

    Thinc gives an ordinary parameter a gradient of its full size. A shim is handed the optimizer
    instead, and so can update just the rows that were used. Under SGD a row takes a plain step.
    Under Adam its step is scaled by one running second moment for the whole row. Rows get no L2
    penalty and no averaging.

    ops: The backend of the model that the table belongs to.
    """

    keys: Any = None
    vectors: Any = None

    def __init__(self, ops: Any) -> None:
        super().__init__(None)
        self.ops = ops

    def fill(self, keys: Any, vectors: Any) -> None:
        """Take a key and a vector for each row, as NumPy arrays. The key of row 0 is not used."""
        ops = self.ops
        self.keys = ops.asarray(np.array(keys, np.uint32))
        self.vectors = ops.asarray(np.array(vectors, np.float32))
        self.pending: list[tuple[Any, Any]] = []
        self._index = ops.alloc1i(_INDEX_MASK + 1)
        self._index[self.keys[1:] & _INDEX_MASK] = ops.xp.arange(1, len(keys))
        self._moments = ops.alloc1f(len(keys))
        self._steps = ops.alloc1f(len(keys))

    def rows(self, keys: Any) -> Any:
        """Return the row of each key, which is 0 for an unknown one."""
        rows = self._index.take(keys & _INDEX_MASK)
        is_known = self.keys.take(rows) == keys
        rows *= is_known
        return rows

    def finish_update(self, optimizer: Optimizer) -> None:
        for rows, gradient in self.pending:
            if optimizer.b2:
                self._adaptive_step(rows, gradient, optimizer)
            else:
                gradient *= -optimizer.learn_rate
                self._add_to_rows(self.vectors, rows, gradient)
        self.pending.clear()

    def _adaptive_step(self, rows: Any, gradient: Any, optimizer: Optimizer) -> None:
        ops, xp = self.ops, self.ops.xp
        # Number the rows that were used, which is quicker than sorting them, and sum for each.
        numbers = ops.alloc1i(len(self.keys))
        numbers[rows] = 1
        used = xp.flatnonzero(numbers)
        numbers[used] = xp.arange(len(used))
        summed = ops.alloc2f(len(used), gradient.shape[1])
        self._add_to_rows(summed, numbers.take(rows), gradient)

        decay = optimizer.b2
        moments = decay * self._moments[used] + (1 - decay) * (summed * summed).mean(axis=1)
        self._moments[used] = moments
        self._steps[used] += 1
        unbiased = moments / (1 - decay ** self._steps[used])
        rates = optimizer.learn_rate / (xp.sqrt(unbiased) + optimizer.eps)
        self.vectors[used] -= summed * rates[:, None]

    def _add_to_rows(self, table: Any, rows: Any, values: Any) -> None:
        """Add each of `values` to its several rows. Thinc's fast kernel takes one row for each."""
        for column in self.ops.as_contig(rows.T):
            self.ops.scatter_add(table, column, values)

    def to_device(self, device_type: str, device_id: int) -> None:
        self.ops = get_ops("cupy" if device_type == "gpu" else "numpy")
        if self.keys is not None:
            self.fill(to_numpy(self.keys), to_numpy(self.vectors))

    def to_bytes(self) -> bytes:
        arrays = [] if self.keys is None else [to_numpy(self.keys), to_numpy(self.vectors)]
        return srsly.msgpack_dumps(arrays)

    def from_bytes(self, data: bytes) -> "SparseTable":
        if arrays := srsly.msgpack_loads(data):
            self.fill(*arrays)
        return self
