"""Count and list on "GPU 0" under numba's simulator, with NumPy standing in for CuPy."""

import json
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import numpy as np

sys.modules["cupy"] = SimpleNamespace(
    asarray=np.array,
    asnumpy=np.array,
    empty=np.empty,
    zeros=np.zeros,
    cuda=SimpleNamespace(Device=nullcontext, runtime=SimpleNamespace(getDeviceCount=lambda: 1)),
)

if __name__ == "__main__":
    import warnings

    from spacy_pronoun import analogy
    from spacy_pronoun.analogy import gpu

    warnings.filterwarnings("ignore", "overflow")  # hashes are meant to wrap around
    gpu.PAIRS, gpu._BLOCK, gpu._LANES, gpu._CHECKERS = 16, 8, 2, 5
    assert gpu._grid(1)[0] >= 128, "numba would warn of low occupancy"
    gpu._LEAST_BLOCKS = 2  # The simulator starts a Python thread for each of a block's.
    cases = json.loads(sys.argv[1])
    print(json.dumps([(analogy.count(s, gpu_id=0), [*analogy.list(s, gpu_id=0)]) for s in cases]))
