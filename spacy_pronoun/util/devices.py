"""Choosing between CPU and GPU, and finding out where a model is.

Thinc keeps its choice of backend in a context variable, and CUDA keeps the number of the GPU for
each thread. Another thread, or a later Dask task, inherits neither. So the choice is read only
when a model is built, and from then on the model's own weights say where it runs.
"""

from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from thinc.api import Model


def use_gpu(gpu_id: int) -> None:
    """Run the pipelines that this thread loads from now on on a GPU.

    gpu_id: The GPU's number. With -1, nothing changes. A GPU that cannot be used raises an
        InputError.

    >>> use_gpu(-1)
    """
    if gpu_id < 0:
        return
    from thinc.api import get_current_ops, require_gpu, set_current_ops

    before = get_current_ops()
    try:
        require_gpu(gpu_id)
    except (ValueError, RuntimeError) as error:
        set_current_ops(before)
        raise InputError(
            f"cannot use GPU {gpu_id}: {_cupy_failure() or error}. It needs a GPU and this "
            "package's cuda12 or cuda13 extra"
        ) from error


def device_of(model: "Model") -> str:
    """Tell where a model runs.

    model: A Thinc model.
    RETURNS: The device as torch names it: "cpu", "cuda:N" or, on a Mac, "mps".

    >>> from thinc.api import Linear
    >>> device_of(Linear())
    'cpu'
    """
    if model.ops.name == "cupy":
        return f"cuda:{_gpu_of(model).id}"
    return "mps" if model.ops.name == "mps" else "cpu"


def on_device_of(model: "Model") -> AbstractContextManager:
    """Make a model's GPU, if it has one, the GPU that this thread computes on.

    model: A Thinc model.
    RETURNS: A context manager.

    >>> from thinc.api import Linear
    >>> model = Linear(2, 3).initialize()
    >>> with on_device_of(model):
    ...     model.predict(model.ops.alloc2f(1, 3)).shape
    (1, 2)
    """
    return _gpu_of(model) if model.ops.name == "cupy" else nullcontext()


def require_torch_device(device: str) -> None:
    """Raise an InputError if the installed torch cannot use the GPU that CuPy is using.

    device: The result of `device_of`.

    >>> require_torch_device("cpu")
    """
    if not device.startswith("cuda"):
        return
    import torch

    if not torch.cuda.is_available():
        raise InputError(
            f"this model's encoder runs in torch, and torch {torch.__version__} cannot use the "
            "GPU. Install a build of torch for this machine's CUDA, or run on the CPU"
        )


def _gpu_of(model: "Model") -> Any:
    """Return a CuPy Device. `ops.device_id` is no guide: Thinc leaves it at 0 for every GPU."""
    for node in model.walk():
        for name in filter(node.has_param, node.param_names):
            weights: Any = node.get_param(name)
            return weights.device
    cupy: Any = model.ops.xp
    return cupy.cuda.Device()


def _cupy_failure() -> str | None:
    """Say why an installed CuPy does not load, for Thinc then reports that there is none."""
    try:
        if find_spec("cupy"):
            import_module("cupy.cublas")
    except ImportError as error:
        return f"CuPy is installed but does not load ({error.__cause__ or error})"
    return None
