"""Version spaces: C(13) and C(30), the standard procedure, and tables of 100,000 rows.

python benchmarks/version_spaces.py [--seed N] [--objects N] [--minute SECONDS]
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.presentation.table import table_text
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.methods import Method, boundary
from hypolog.search.spaces.version_space import VersionSpace
from timing import HYPOLOG, measure, use_one_core

COUNTER_INSTANCES = 40
ROWS = 100_000


def template(n: int, objects: int, random: Random) -> str:
    """C(n) with random counter-instances. The fewer the objects, the larger S."""
    lines = [f"open p/{n + 1}.", f"space t(Y) <-> forall #: p(Y, {', '.join('#' * n)}).", "t(a)."]
    while len(lines) < 3 + COUNTER_INSTANCES:
        values = [f"o{random.randrange(objects)}" for _ in range(n)]
        if len(set(values)) > 1:  # all equal would refute every hypothesis
            lines.append(f"not p(a, {', '.join(values)}).")
    return "\n".join(lines)


def table(nominal: int, numeric: int, random: Random, noise: float = 0) -> str:
    """Rows labelled by a conjunction of two values and, if there are numbers, an interval."""
    lines = [",".join([*(f"a{at}" for at in range(nominal + numeric)), "label"])]
    for _ in range(ROWS):
        names = [f"v{random.randrange(4)}" for _ in range(nominal)]
        numbers = [round(random.uniform(0, 1000), 3) for _ in range(numeric)]
        positive = names[:2] == ["v0", "v1"] and (not numbers or 200 <= numbers[0] <= 700)
        label = "yes" if positive != (random.random() < noise) else "no"
        lines.append(",".join([*names, *map(str, numbers), label]))
    return "\n".join(lines)


def as_hyp(rows: str) -> str:
    header, *body = (line.rsplit(",", 1) for line in rows.splitlines())
    examples = (f"{'' if label == 'yes' else 'not '}t({values})." for values, label in body)
    return "\n".join([f"space attributes t({header[0].upper()}).", *examples])


def whole_processes(random: Random) -> None:
    inputs: dict[str, tuple[str, Callable[[], str]]] = {
        "C(13), 6 objects": ("hyp", lambda: template(13, 6, random)),
        "C(13), 2 objects": ("hyp", lambda: template(13, 2, random)),
        "C(30), 150 objects": ("hyp", lambda: template(30, 150, random)),
        "C(30), 30 objects": ("hyp", lambda: template(30, 30, random)),
        "rows, 10 names": ("csv", lambda: table(10, 0, random)),
        "rows, 10 names, as .hyp": ("hyp", lambda: as_hyp(table(10, 0, random))),
        "rows, 22 names": ("csv", lambda: table(22, 0, random)),
        "rows, 6 names, 4 numbers": ("csv", lambda: table(6, 4, random)),
        "rows, 2 names, 8 numbers": ("csv", lambda: table(2, 8, random)),
        "the same, 1% mislabelled": ("csv", lambda: table(2, 8, random, noise=0.01)),
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name, (suffix, make) in inputs.items():
            path = Path(folder, f"input.{suffix}")
            path.write_text(make(), encoding="utf-8")
            runs = [measure([*HYPOLOG, "space", str(path), "--json"]) for _ in range(3)]
            report = json.loads(runs[0].output)
            seconds = statistics.median(run.seconds for run in runs)
            sizes = (f"{len(report[side]):,}" for side in ("specific", "general"))
            rows.append([name, *sizes, report["complete"], f"{seconds:.2f}", f"{runs[0].peak_mb:.0f}"])
    print("Whole process, median of three runs")
    print(table_text(["input", "S", "G", "complete", "seconds", "MB"], rows, left=[0]))


class ProcessorDeadline(Deadline):
    """Counts processor time, so that a busy machine does not shorten the standard procedure's minute."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self._used = time.process_time()

    @property
    def elapsed(self) -> float:
        return time.process_time() - self._used


class Search(NamedTuple):
    definitions: list[str]
    generated: int
    #: From the parsed file to the members of S; and then to their text, which is alike for every method.
    seconds: float
    printing: float


def search(text: str, method: Method, limit: float) -> Search:
    space, meter = VersionSpace(text), Meter(ProcessorDeadline(limit))
    start = time.process_time()
    members = list(boundary(space.problem, "specific", method, meter))
    found = time.process_time()
    definitions = sorted(map(space.problem.definition, members))
    return Search(definitions, meter.generated, found - start, time.process_time() - found)


def against_standard(random: Random, objects: int, minute: float) -> None:
    """Raise n until the standard procedure no longer finishes."""
    rows = []
    for n in count(6):
        text = template(n, objects, random)
        try:
            slow = search(text, "standard", minute)
        except OutOfTime:
            break
        fast = sorted((search(text, "direct", minute) for _ in range(5)), key=lambda run: run.seconds)[2]
        assert fast.definitions == slow.definitions
        counts = (f"{number:,}" for number in (len(fast.definitions), slow.generated, fast.generated))
        ratios = slow.seconds / fast.seconds, slow.seconds / (fast.seconds + fast.printing)
        rows.append(
            [n, *counts, f"{slow.seconds:.2f}", f"{fast.seconds:.4f}", *(f"{r:,.0f}" for r in ratios)]
        )
    print(f"\nS of C(n), {objects} objects, processor time in process")
    print(f"The standard procedure did not finish n = {n} in {minute:g} s")
    header = ["n", "S", "standard met", "direct met", "standard s", "direct s", "ratio", "with printing"]
    print(table_text(header, rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minute", type=float, default=60, help="the time that the standard procedure has")
    parser.add_argument("--objects", type=int, default=6, help="how many the counter-instances draw from")
    options = parser.parse_args()
    use_one_core()
    whole_processes(Random(options.seed))
    against_standard(Random(options.seed), options.objects, options.minute)


if __name__ == "__main__":
    main()
