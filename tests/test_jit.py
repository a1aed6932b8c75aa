import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")

HELPER = "from spacy_pronoun.util.jit import inner\n@inner\ndef step(x):\n    return x + {}\n"
MAIN = """
import numba
from constants import START
from helper import step
from spacy_pronoun.util.jit import kernel

@kernel
def twice():
    return step(step(START))

@numba.njit(cache=True)
def users_own():
    return 0
"""


@pytest.fixture
def run(tmp_path):
    """Run a kernel from a checkout. Return its result, and whether it had to be compiled."""

    def run(checkout, step=1, start=0, user_cache="cache"):
        folder = tmp_path / checkout
        folder.mkdir()
        (folder / "main.py").write_text(MAIN)
        (folder / "helper.py").write_text(HELPER.format(step))
        (folder / "constants.py").write_text(f"START = {start}")
        home = {"XDG_CACHE_HOME": str(tmp_path / user_cache), "NUMBA_CACHE_DIR": ""}
        program = "import main; print(main.twice(), main.users_own.stats.cache_path)"
        result = subprocess.run(
            [sys.executable, "-c", program],
            cwd=folder,
            env=os.environ | home,
            capture_output=True,
            text=True,
            check=True,
        )
        value, users_cache = result.stdout.strip().split(maxsplit=1)
        assert users_cache == str(folder / "__pycache__")
        # A file of numba's would outlive an uninstall, and shadow the next install.
        assert not list(folder.rglob("*.nb?"))
        return int(value), "Compiling" in result.stderr

    return run


def test_a_compile_is_announced_and_reused_until_a_source_changes(run):
    assert run("first") == (2, True)
    assert run("copy") == (2, False)
    assert run("other_helper", step=5) == (10, True)
    assert run("other_constant", start=1) == (3, True)


def test_a_kernel_runs_with_nowhere_to_cache(run):
    assert run("first", user_cache="first/main.py/cache") == (2, True)
