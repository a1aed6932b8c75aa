import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def test_the_gpu_path_over_a_stand_in_for_cupy(root):
    """Thinc looks for CuPy once, when it is imported, so these tests need a new process."""
    paths = HERE / "stand_in", root / "benchmarks", os.environ.get("PYTHONPATH")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", HERE / "on_stand_in.py"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(str(path) for path in paths if path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
