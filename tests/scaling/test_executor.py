import itertools
import os
import signal
import socket
import subprocess
import sys

import pytest
import scaling_work as work

from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfTime, WorkerFailed
from hypolog.search.executor import Resident, open_executor


@pytest.fixture(params=["in process", "local", "cluster"])
def executor(request, started, eventually):
    address = request.getfixturevalue("cluster").address if request.param == "cluster" else None
    with open_executor(2 if request.param == "local" else None, address) as opened:
        yield opened
    eventually(lambda: not started(), 10)


def test_results_come_in_order_and_items_are_read_as_needed(executor):
    numbers = itertools.count()
    results = executor.map(work.after, ((0.3 * (n == 0), n) for n in numbers))
    assert list(itertools.islice(results, 12)) == list(range(12))
    results.close()
    assert next(numbers) <= 12 + 10
    assert sorted(executor.completed(work.after, [(0.1, 5), (0, 6)])) == [(0, 5), (1, 6)]
    assert list(executor.map(work.after, [])) == []


def test_the_earliest_error_is_raised_after_the_results_before_it(executor):
    results = executor.map(work.after, [(0, 1), (0.4, "first"), (0, "second"), (600, 2)])
    assert next(results) == 1
    with pytest.raises(InputError, match="first"):
        next(results)


def test_a_state_is_kept_and_rebuilt_when_it_dies(executor, tmp_path):
    engine = Resident(work.Engine, 7)
    before = {use for _ in range(3) for use in executor.map(work.use_engine, range(4), resident=engine)}
    assert {base for base, _ in before} == {7}
    assert len(before) <= executor.jobs
    [rebuilt] = executor.map(work.use_engine, [tmp_path / "died"], resident=engine)
    assert rebuilt[0] == 7
    assert rebuilt not in before


def test_running_calls_answer_at_the_deadline_and_no_more_start(executor):
    list(executor.map(work.after, [(0.1, 0)] * 2))
    results = []
    with pytest.raises(OutOfTime):
        results.extend(executor.map(work.until_the_deadline, range(9), Deadline(0.3)))
    assert results == list(range(executor.jobs))


def test_a_call_that_ignores_the_deadline_is_ended(spread, started, eventually, tmp_path):
    with open_executor(**spread) as executor:
        with pytest.raises(OutOfTime):
            list(executor.map(work.hang, [tmp_path] * 2, Deadline(0.3)))
        eventually(lambda: not started(), 10)


def test_the_call_of_a_process_that_dies_is_repeated_but_not_for_ever(spread, tmp_path):
    with open_executor(**spread) as executor:
        assert list(executor.map(work.die, [tmp_path / "died"])) == ["survived"]
        with pytest.raises(WorkerFailed, match="3 workers in a row"):
            list(executor.map(work.die, [None]))


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_a_script_and_the_script_runs_once(spread, blow, started, eventually, tmp_path):
    (marks := tmp_path / "marks").mkdir()
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "script.py").write_text(
        "import scaling_work\nfrom hypolog.search.executor import open_executor\n"
        "open('runs', 'a').write('run')\n"
        f"with open_executor(**{spread}) as executor:\n"
        f"    list(executor.map(scaling_work.hang, [{str(marks)!r}] * 2))\n"
    )
    environment = {**os.environ, "TMPDIR": str(scratch)}
    command = [sys.executable, "script.py"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL) as script:
        try:
            eventually(lambda: len(list(marks.iterdir())) == 2)
            assert len(started()) == 4
        finally:
            script.send_signal(blow)
    eventually(lambda: not started(), 10)
    assert (tmp_path / "runs").read_text() == "run"
    assert not list(scratch.iterdir())


def test_bad_requests(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("hypolog.search.executor.cluster._CONNECT_SECONDS", 0.3)
    with pytest.raises(InputError, match="from 1 to"):
        open_executor(0)
    with pytest.raises(InputError, match="empty"):
        open_executor(scheduler="")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="cannot reach a scheduler"):
            open_executor(scheduler=f"127.0.0.1:{deaf.getsockname()[1]}")


def test_workers_must_have_the_same_release(cluster, monkeypatch):
    monkeypatch.setattr("hypolog.search.executor.cluster._release", lambda: "0.0")
    with pytest.raises(InputError, match=r"Install hypolog 0\.0"):
        open_executor(scheduler=cluster.address)
