import os
import subprocess
import sys

import pytest

HELPER = "from spacy_pronoun.util.jit import inner\n@inner\ndef step(x):\n    return x + {}\n"
MAIN = (
    "from helper import step\nfrom spacy_pronoun.util.jit import kernel\n"
    "@kernel\ndef twice(x):\n    return step(step(x))\n"
)


@pytest.fixture
def run(tmp_path):
    """Run a kernel from a folder that cannot hold a cache. Even root cannot write into a file."""
    (tmp_path / "__pycache__").touch()
    (tmp_path / "main.py").write_text(MAIN)

    def run(step, user_cache):
        (tmp_path / "helper.py").write_text(HELPER.format(step))
        home = {"XDG_CACHE_HOME": str(tmp_path / user_cache), "NUMBA_CACHE_DIR": ""}
        result = subprocess.run(
            [sys.executable, "-c", "import main; print(main.twice(0))"],
            cwd=tmp_path,
            env=os.environ | home,
            capture_output=True,
            text=True,
            check=True,
        )
        return int(result.stdout), "Compiling" in result.stderr

    return run


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache by XDG_CACHE_HOME")
def test_a_compile_is_announced_and_cached_until_the_source_changes(run):
    assert run(1, "cache") == (2, True)
    assert run(1, "cache") == (2, False)
    assert run(5, "cache") == (10, True)


def test_a_kernel_runs_with_nowhere_to_cache(run):
    assert run(1, "main.py/cache") == (2, True)
