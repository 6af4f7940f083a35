import os
import random
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

HERE = str(Path(__file__).parent)
sys.path.insert(0, HERE)


@pytest.fixture(autouse=True)
def workers_find_the_calls(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", HERE)


def wait_until(condition, seconds=60):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)
    return value


def processes_with(variable, value):
    """Hypolog's workers, found by their environment, as an orphan is nobody's descendant."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if "-P" in process.cmdline() and process.environ().get(variable) == value:
                found.append(process)
    return found


@pytest.fixture
def eventually():
    return wait_until


@pytest.fixture
def started(monkeypatch, tmp_path, tmp_path_factory):
    """Lists the living workers of this test and of the cluster."""
    monkeypatch.setenv("SCALING_TEST", str(tmp_path))
    cluster = str(tmp_path_factory.getbasetemp())
    return lambda: processes_with("SCALING_TEST", str(tmp_path)) + processes_with("SCALING_TEST", cluster)


class Cluster:
    """A scheduler and workers on loopback, each a process of its own, in a folder with none of the inputs."""

    def __init__(self, folder, tag):
        self._folder, self.processes = folder, []
        self._environment = {**os.environ, "PYTHONPATH": HERE, "SCALING_TEST": tag}

    def start(self):
        file = self._folder / "scheduler.json"
        self._run("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        import distributed

        self.client = distributed.Client(scheduler_file=str(file), set_as_default=False)
        self.address = self.client.scheduler.address
        self.add_workers(2)

    def add_workers(self, count):
        for _ in range(count):
            self._run(
                "worker", self.address, "--nthreads", "1", "--no-nanny", "--local-directory", self._folder
            )
        wait_until(lambda: len(self.client.nthreads()) == 2)

    def _run(self, role, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *options, "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.processes.append(subprocess.Popen(command, cwd=self._folder, env=self._environment, **quiet))


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    pytest.importorskip("distributed")
    cluster = Cluster(tmp_path_factory.mktemp("cluster"), str(tmp_path_factory.getbasetemp()))
    try:
        cluster.start()
        yield cluster
        cluster.client.close()
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


@pytest.fixture(params=["local", "cluster"])
def spread(request):
    """The keywords for two jobs."""
    return (
        {"jobs": 2} if request.param == "local" else {"scheduler": request.getfixturevalue("cluster").address}
    )


@pytest.fixture
def colourings():
    def text(count, nodes):
        rng = random.Random(1)
        triangle = ", ".join(f"e({a}, {b})" for a in "rgb" for b in "rgb" if a != b)
        graphs = ([rng.sample(range(nodes), 2) for _ in range(int(2.2 * nodes))] for _ in range(count))
        bodies = (", ".join(f"e(V{a}, V{b})" for a, b in edges) for edges in graphs)
        return "".join(
            f"pair('g. {n}', (p :- {body}),\n (p :- {triangle})). % it's\n" for n, body in enumerate(bodies)
        )

    return text
