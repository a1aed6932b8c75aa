"""An embedding of hashed features that updates only the rows that a batch touched."""

from collections.abc import Callable
from typing import Any

import numpy as np
import srsly
from thinc.api import Model, Ops, Optimizer, Shim, get_current_ops, get_ops, to_numpy
from thinc.backends import get_array_ops
from thinc.types import Floats2d, Ints2d

_INDEX_MASK = (1 << 20) - 1


def SparseEmbed(nO: int, *, min_count: int, scale: float) -> Model[Ints2d, Floats2d]:
    """Sum the vectors of each row's feature keys.

    The vocabulary is the keys that `initialize` sees `min_count` times. The rest, and those
    that dropout hits, share row 0. Vectors start uniform within `scale`.
    """
    return Model(
        "sparse_embed",
        forward,
        init=init,
        dims={"nO": nO},
        attrs={"min_count": min_count, "scale": scale, "dropout_rate": 0.0},
        shims=[SparseTable(None)],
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
    order = np.argsort(-counts, kind="stable")
    keys = keys[order[counts[order] >= model.attrs["min_count"]]]
    # Of the few keys that share a place in the index, the most frequent keeps it.
    keys = keys[np.sort(np.unique(keys & _INDEX_MASK, return_index=True)[1])]
    shape = len(keys) + 1, model.get_dim("nO")
    vectors = np.random.uniform(-1, 1, shape).astype(np.float32) * model.attrs["scale"]
    _table(model).fill(model.ops, np.insert(keys, 0, 0), vectors)


def _table(model: Model) -> "SparseTable":
    (table,) = model.shims
    assert isinstance(table, SparseTable)
    return table


class SparseTable(Shim):
    """The vectors. Being a shim, it is handed the optimizer in place of a dense gradient.

    Under SGD a row takes a plain step. Under Adam its step is scaled by one running second
    moment for the row. Rows get no L2 penalty and no averaging.
    """

    keys: Any = None
    vectors: Any = None

    def fill(self, ops: Any, keys: Any, vectors: Any) -> None:
        self.keys = ops.asarray(np.array(keys, np.uint32))
        self.vectors = ops.asarray(np.array(vectors, np.float32))
        self.pending: list[tuple[Any, Any]] = []
        self._index = ops.alloc1i(_INDEX_MASK + 1)
        self._index[self.keys[1:] & _INDEX_MASK] = ops.xp.arange(1, len(keys))
        self._moments = ops.alloc1f(len(keys))
        self._steps = ops.alloc1f(len(keys))

    def rows(self, keys: Any) -> Any:
        rows = self._index.take(keys & _INDEX_MASK)
        rows *= self.keys.take(rows) == keys
        return rows

    def finish_update(self, optimizer: Optimizer) -> None:
        ops = get_array_ops(self.vectors)
        for rows, gradient in self.pending:
            if optimizer.b2:
                self._adaptive_step(ops, rows, gradient, optimizer)
            else:
                gradient *= -optimizer.learn_rate
                _scatter(ops, self.vectors, rows, gradient)
        self.pending.clear()

    def _adaptive_step(self, ops: Any, rows: Any, gradient: Any, optimizer: Optimizer) -> None:
        places = ops.alloc1i(len(self.keys))
        places[rows] = 1
        touched = ops.xp.flatnonzero(places)
        places[touched] = ops.xp.arange(len(touched))
        summed = ops.alloc2f(len(touched), gradient.shape[1])
        _scatter(ops, summed, places.take(rows), gradient)
        decay = optimizer.b2
        moments = decay * self._moments[touched] + (1 - decay) * (summed * summed).mean(axis=1)
        self._moments[touched] = moments
        self._steps[touched] += 1
        size = ops.xp.sqrt(moments / (1 - decay ** self._steps[touched])) + optimizer.eps
        self.vectors[touched] -= summed * (optimizer.learn_rate / size)[:, None]

    def to_device(self, device_type: str, device_id: int) -> None:
        if self.keys is not None:
            ops = get_ops("cupy" if device_type == "gpu" else "numpy")
            self.fill(ops, to_numpy(self.keys), to_numpy(self.vectors))

    def to_bytes(self) -> bytes:
        arrays = [] if self.keys is None else [to_numpy(self.keys), to_numpy(self.vectors)]
        return srsly.msgpack_dumps(arrays)

    def from_bytes(self, data: bytes) -> "SparseTable":
        if arrays := srsly.msgpack_loads(data):
            self.fill(get_current_ops(), *arrays)
        return self


def _scatter(ops: Ops, table: Any, rows: Any, values: Any) -> None:
    for column in ops.as_contig(rows.T):
        ops.scatter_add(table, column, values)
