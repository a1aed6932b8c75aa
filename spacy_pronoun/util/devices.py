"""Choosing between CPU and GPU."""

from .errors import InputError


def use_gpu(gpu_id: int) -> None:
    """Run the pipelines that are loaded from now on on this GPU. -1 leaves them on the CPU."""
    if gpu_id < 0:
        return
    from thinc.api import require_gpu

    try:
        require_gpu(gpu_id)
    except (ValueError, RuntimeError) as error:
        raise InputError(
            f"cannot use GPU {gpu_id}: {error}. It needs a GPU and this package's cuda12 or "
            "cuda13 extra"
        ) from error
