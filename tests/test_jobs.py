import itertools
import operator
import os
import socket
import subprocess
import sys
import time
from functools import partial

import numpy as np
import pytest

from spacy_pronoun.util.errors import InputError
from spacy_pronoun.util.jobs import run_jobs


@pytest.fixture(params=["here", "threads", "processes", "scheduler"])
def where(request):
    if request.param == "scheduler":
        return {"scheduler": request.getfixturevalue("cluster").scheduler_address}
    return {} if request.param == "here" else {request.param: 2}


def test_results_come_in_order_and_jobs_are_read_lazily(where):
    jobs = itertools.count()
    results = run_jobs(partial(operator.mul, 3), jobs, **where)
    assert list(itertools.islice(results, 30)) == list(range(0, 90, 3))
    results.close()
    assert next(jobs) <= 30 + 8


def test_an_error_in_a_job_reaches_the_caller(where):
    with pytest.raises(ZeroDivisionError):
        list(run_jobs(partial(operator.truediv, 1), [1, 0, 2], **where))


def test_a_cluster_takes_jobs_and_arguments_as_they_are(cluster):
    jobs = [(len, "ab"), [1, (2,)], {"a": ()}]
    assert list(run_jobs(repr, jobs, scheduler=cluster.scheduler_address)) == list(map(repr, jobs))
    large = partial(operator.getitem, np.arange(2_000_000))
    assert list(run_jobs(large, [7, -1], scheduler=cluster.scheduler_address)) == [7, 1_999_999]


def test_a_killed_worker_loses_no_result(cluster):
    def job(number):
        time.sleep(0.02)
        return number, os.getpid()

    numbers = []
    for number, worker in run_jobs(job, range(40), scheduler=cluster.scheduler_address):
        numbers.append(number)
        if number == 5:
            assert worker != os.getpid()
            os.kill(worker, 9)
    assert numbers == list(range(40))


def test_an_unreachable_scheduler_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("spacy_pronoun.util.jobs.CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(InputError, match=f"cannot reach a Dask scheduler at '{address}'"):
            list(run_jobs(abs, [1], scheduler=address))


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"spacy-pronoun\[dask\]"):
        list(run_jobs(abs, [1], scheduler="unused"))


def test_no_threads_is_refused():
    with pytest.raises(InputError, match="threads must be at least 1, not 0"):
        run_jobs(abs, [1], threads=0)


def test_workers_end_when_their_parent_is_killed():
    program = (
        "import itertools, time; from spacy_pronoun.util.jobs import run_jobs\n"
        "for _ in run_jobs(time.sleep, itertools.repeat(0.01), processes=2): print(flush=True)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as parent:
        assert parent.stdout.readline()
        parent.kill()
        # The workers share the pipe, so it ends only when they all have.
        parent.communicate(timeout=30)
