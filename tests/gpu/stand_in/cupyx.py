import numpy as np
from cupy import on_device


@on_device
def scatter_add(table, indices, values):
    assert table.dtype == np.float32, "CUDA adds only some types atomically"
    np.add.at(table, indices, values)
