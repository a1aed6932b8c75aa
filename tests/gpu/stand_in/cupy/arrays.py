"""An array that computes in NumPy, but keeps to the rules of an array on a GPU."""

import operator
import threading
from collections import Counter

import numpy as np

syncs = Counter()
"""How often the host would have waited for the GPU, by cause."""
thread = threading.local()


def current_device():
    return getattr(thread, "device", 0)


class Device:
    """One of two GPUs. As in CUDA, each thread starts on the first."""

    COUNT = 2

    def __init__(self, id=None):
        self.id = current_device() if id is None else id

    def use(self):
        if self.id >= self.COUNT:
            raise RuntimeError("cudaErrorInvalidDevice: invalid device ordinal")
        thread.device = self.id

    def __enter__(self):
        self._before = current_device()
        self.use()

    def __exit__(self, *_):
        thread.device = self._before


class ndarray:
    """It has only the methods that are listed here, and CuPy's arrays have all of them."""

    __array_ufunc__ = None

    def __init__(self, data):
        self._data = np.asarray(data)
        self._device = current_device()

    device = property(lambda self: Device(self._device))
    T = property(lambda self: self.transpose())

    def get(self):
        syncs["copy to the host"] += 1
        return self._data.copy()

    def __array__(self, *_, **__):
        raise TypeError("a device array was given to NumPy")

    def __len__(self):
        return len(self._data)

    def __iter__(self):
        return (self[i] for i in range(len(self)))

    def __getitem__(self, index):
        _count_masks(index)
        return on_device(operator.getitem)(self, index)

    def __setitem__(self, index, value):
        _count_masks(index)
        on_device(operator.setitem)(self, index, value)


def on_device(function):
    """Make a NumPy function take and give device arrays, and refuse host arrays."""

    def call(*args, **kwargs):
        result = function(*_unwrap(args), **{k: _unwrap(v) for k, v in kwargs.items()})
        return ndarray(result) if isinstance(result, np.ndarray | np.generic) else result

    return call


def waiting(cause, function):
    """Count each call of a function as a sync."""

    def call(*args):
        syncs[cause] += 1
        return on_device(function)(*args)

    return call


def _unwrap(value):
    if isinstance(value, np.ndarray):
        raise TypeError("a host array was given to CuPy")
    if isinstance(value, list | tuple):
        return type(value)(map(_unwrap, value))
    if not isinstance(value, ndarray):
        return value
    if value._device != current_device():
        raise ValueError(f"an array on GPU {value._device} was used on GPU {current_device()}")
    return value._data


def _count_masks(index):
    """The size of what a boolean mask selects must be read from the device."""
    for part in index if isinstance(index, tuple) else [index]:
        if isinstance(part, ndarray) and part.dtype == bool:
            syncs["boolean mask"] += 1


def _method(name):
    return on_device(lambda data, *args, **kwargs: getattr(data, name)(*args, **kwargs))


for name in "shape ndim size dtype flags".split():
    setattr(ndarray, name, property(operator.attrgetter(f"_data.{name}")))
for name in "astype copy fill max mean ravel reshape std sum take transpose".split():
    setattr(ndarray, name, _method(name))
for name in "neg eq ne lt le gt ge".split():
    setattr(ndarray, f"__{name}__", _method(f"__{name}__"))
for name in "add sub mul truediv pow matmul and".split():
    for variant in name, f"r{name}", f"i{name}":
        setattr(ndarray, f"__{variant}__", _method(f"__{variant}__"))
for kind in bool, float, int:
    setattr(ndarray, f"__{kind.__name__}__", waiting(f"{kind.__name__}()", kind))
