"""A strict stand-in for CuPy, so that Thinc's real `CupyOps` can run without a GPU.

It computes in NumPy. It raises an error where host and device arrays mix, even in the few places
where CuPy would copy in silence, and it counts the times that the host would wait for the device.
It proves nothing about speed, and it runs none of CuPy's or Thinc's CUDA code.
"""

import sys
from types import SimpleNamespace

import numpy as np

from .arrays import Device, ndarray, on_device, syncs, waiting  # noqa: F401

__version__ = "14.0.0"

for name in (
    "arange ascontiguousarray copyto dot empty exp full hstack log maximum minimum ones sqrt "
    "square subtract tanh where zeros zeros_like"
).split():
    globals()[name] = on_device(getattr(np, name))
flatnonzero = waiting("flatnonzero", np.flatnonzero)
from_dlpack = None


def array(data, dtype=None):
    if isinstance(data, ndarray):
        return on_device(np.array)(data, dtype)
    return ndarray(np.array(data, dtype))


def asarray(data, dtype=None):
    return on_device(np.asarray)(data, dtype) if isinstance(data, ndarray) else array(data, dtype)


def save(file, data):
    np.save(file, data.get() if isinstance(data, ndarray) else data)


def load(file):
    return array(np.load(file))


def get_array_module(data):
    return sys.modules[__name__] if isinstance(data, ndarray) else np


def _submodule(name, **members):
    module = sys.modules[f"cupy.{name}"] = SimpleNamespace(**members)
    return module


# A GPU draws other random numbers than the CPU does from the same seed.
_generator = np.random.RandomState()
random = _submodule(
    "random",
    seed=lambda seed: _generator.seed(seed + 1),
    **{name: on_device(getattr(_generator, name)) for name in ("normal", "random", "uniform")},
)
cublas = _submodule("cublas", nrm2=on_device(np.linalg.norm))
cuda = _submodule(
    "cuda",
    Device=Device,
    device=_submodule("cuda.device", Device=Device),
    runtime=SimpleNamespace(
        getDeviceCount=lambda: Device.COUNT,
        getDeviceProperties=lambda _: {"name": b"a stand-in"},
        CUDARuntimeError=RuntimeError,
    ),
)


# Thinc's own CUDA kernels, of which the package uses three.


def _adam(gradient, rate, one_minus_beta1, one_minus_beta2, eps, weights, mean, variance):
    mean += one_minus_beta1 * (gradient - mean)
    variance += one_minus_beta2 * (gradient * gradient - variance)
    weights -= rate * mean / (np.sqrt(variance) + eps)


def _within_range(values, lowest, end):
    return ((values >= lowest) & (values < end)).all()


def _gather_add(_blocks, _threads, arguments):
    out, table, indices, *_ = arguments
    assert table.flags.c_contiguous and indices.flags.c_contiguous, "it reads raw memory"
    out += table[indices].sum(axis=1)


_KERNELS = {"adam": _adam, "within_range": _within_range, "gather_add<float>": _gather_add}


def _kernel(name):
    return on_device(lambda *arguments: _KERNELS[name](*arguments))


def ElementwiseKernel(*arguments):
    return _kernel(name=arguments[-1])


ReductionKernel = ElementwiseKernel


def RawModule(**_):
    return SimpleNamespace(get_function=_kernel)
