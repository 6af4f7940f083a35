"""One job beside several, and beside a Dask cluster on this machine: whole process, by the clock.

Usage: scaling.py [--jobs N] [--no-cluster] [--scale FACTOR] [--task TASK] [WORK]...

It makes its own inputs, and needs as many idle cores as jobs. WORK is pairs, log, lines, folds or learn.
"""

import argparse
import contextlib
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from timing import HYPOLOG, measure

_MESSAGES = (
    "accepted connection from 10.{a}.{b}.{c}:{n}",
    "user u{n} opened /srv/data/{a}/part-{b}.csv",
    "request {n:x} took {c} ms",
    "cache shard {a} evicted {n} entries, {b}% full",
    "job_{n}_{a} failed with status {b}; retrying in {c} s",
)


def pairs(folder: Path, rng: random.Random, scale: float) -> list[str]:
    """Three-colourings of random graphs, near the threshold."""
    triangle = ", ".join(f"e({a}, {b})" for a in "rgb" for b in "rgb" if a != b)
    with (folder / "pairs.pl").open("w") as file:
        for number in range(int(2500 * scale)):
            edges = ", ".join("e(V{}, V{})".format(*rng.sample(range(120), 2)) for _ in range(276))
            file.write(f"pair(g{number}, (p :- {edges}), (p :- {triangle})).\n")
    return ["collapse", "--pairs", file.name]


def log(folder: Path, rng: random.Random, scale: float) -> list[str]:
    path = folder / "server.log"
    if not path.exists():
        block = "".join(f"{_line(rng)}\n" for _ in range(100_000))
        path.write_text(block * max(1, round(20 * scale)))
    return ["pattern", "mine", str(path)]


def lines(folder: Path, rng: random.Random, scale: float) -> list[str]:
    return [*log(folder, rng, scale), "--json"]


def _line(rng: random.Random) -> str:
    a, b, c, n = rng.randrange(24), rng.randrange(60), rng.randrange(60), rng.randrange(65536)
    level, message = rng.choice(("INFO", "WARN")), rng.choice(_MESSAGES).format(a=a, b=b, c=c, n=n)
    return f"2024-03-{1 + n % 28:02} {a:02}:{b:02}:{c:02} {level} {message}"


def folds(task: str | None, folder: Path, rng: random.Random, scale: float) -> list[str]:
    return ["evaluate", task or graph_task(folder, rng, scale / 2), "--folds", "4"]


def learn(task: str | None, folder: Path, rng: random.Random, scale: float) -> list[str]:
    return ["learn", task or graph_task(folder, rng, scale * 2), "--optimal"]


def graph_task(folder: Path, rng: random.Random, scale: float) -> str:
    """A planted rule over a random graph."""
    nodes = range(int(1500 * scale))
    links = {name: [rng.sample(nodes, 2) for _ in nodes] for name in ("e", "f", "g")}
    colours = {name: {n for n in nodes if rng.random() < 0.3} for name in ("red", "big", "old", "wet")}
    red, big, old, wet = colours.values()

    def holds(node: int) -> bool:
        first = any(k in big for m in links["e"][node] if m in red for k in links["f"][m])
        return first or any(m in wet and m in big and m in old for m in links["g"][node])

    facts = [f"{name}(n{a}, n{b})." for name, rows in links.items() for a in nodes for b in rows[a]]
    facts += [f"{name}(n{n})." for name, members in colours.items() for n in sorted(members)]
    examples = [f"{'pos' if holds(n) else 'neg'}(t(n{n}))." for n in nodes]
    bias = [f"body_pred({name}, {2 if name in links else 1})." for name in (*links, *colours)]
    bias += [
        f"direction({name}, {'(in, out)' if name in links else '(in,)'})." for name in (*links, *colours)
    ]
    bias += ["head_pred(t, 1).", "max_vars(4).", "max_body(4)."]
    for name, statements in (("bk.pl", facts), ("exs.pl", examples), ("bias.pl", bias)):
        (folder / name).write_text("\n".join(statements))
    return str(folder)


@contextlib.contextmanager
def cluster(folder: Path, workers: int) -> Iterator[str]:
    """Its processes are up before the clock starts, as a real cluster's are."""
    from distributed import Client

    def start(role: str, *options: str) -> None:
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *options, "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", str(file)]
        process = stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
        stack.callback(process.kill)

    file = folder / "scheduler.json"
    with contextlib.ExitStack() as stack:
        start("scheduler", "--port", "0")
        start("worker", "--nthreads", str(workers), "--no-nanny", "--memory-limit", "0")
        while not file.exists():
            time.sleep(0.1)
        with Client(scheduler_file=str(file)) as client:
            client.wait_for_workers(1, timeout=60)
        yield json.loads(file.read_text())["address"]


def compare(name: str, arguments: Sequence[str], ways: dict[str, list[str]]) -> None:
    alone = measure([*HYPOLOG, *arguments], limit=60)
    print(f"{name}: one job {alone.seconds:.1f} s, exit status {alone.status}", flush=True)
    for way, options in ways.items():
        run = measure([*HYPOLOG, *arguments, *options], limit=60)
        same = (run.status, run.output) == (alone.status, alone.output)
        verdict = "the same output" if same else f"DIFFERENT OUTPUT, exit status {run.status}"
        print(f"  {way}: {run.seconds:.1f} s, {alone.seconds / run.seconds:.2f}x, {verdict}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", nargs="*", default=["pairs", "log", "lines", "folds", "learn"])
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--no-cluster", action="store_true")
    parser.add_argument("--scale", type=float, default=1, help="of the inputs")
    parser.add_argument("--task", help="for folds and learn, in place of a planted rule")
    given = parser.parse_args()
    makers = {
        "pairs": pairs,
        "log": log,
        "lines": lines,
        "folds": partial(folds, given.task),
        "learn": partial(learn, given.task),
    }
    with tempfile.TemporaryDirectory() as name, contextlib.ExitStack() as stack:
        ways = {f"{given.jobs} jobs": ["--jobs", str(given.jobs)]}
        if not given.no_cluster:
            ways["Dask"] = ["--scheduler", stack.enter_context(cluster(Path(name), given.jobs))]
        for work in given.work:
            compare(work, makers[work](Path(name), random.Random(1), given.scale), ways)


if __name__ == "__main__":
    main()
