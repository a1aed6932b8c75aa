import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora."""
    if "SPACY_PRONOUN_DATA" not in os.environ:
        pytest.skip("SPACY_PRONOUN_DATA is not set")
    return Path(os.environ["SPACY_PRONOUN_DATA"])


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command in this process; return its `code`, `out` and `err`."""
    from spacy_pronoun.cli.main import main

    def run(*args):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["spacy-pronoun", *map(str, args)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code or 0, out=out, err=err)

    return run


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """A real Dask scheduler and two worker processes on loopback. A killed worker is restarted."""
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path_factory.mktemp("dask")),
    ) as cluster:
        yield cluster
