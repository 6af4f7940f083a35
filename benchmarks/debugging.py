"""How often `hypolog debug` names a planted bug and repairs it, and how many questions it asks.

python benchmarks/debugging.py [--mutants N]
"""

import argparse
import math
import random
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from hypolog.errors import OutOfResources
from hypolog.presentation.table import table_text
from hypolog.search.debugging import debug
from hypolog.text.source import Source
from timing import HYPOLOG, measure, use_one_core

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests" / "debugging"))

from mutants import PROGRAMS, mutants  # noqa: E402

COLUMNS = ("mutants", "faulty", "right predicate", "wrong clauses", "right line", "repaired")
CHAIN = """total(0, 0).
total(N, T) :- N > 0, M is N - 1, total(M, S), term(N, X), T is S + X.
term(N, X) :- ( N =:= {at} -> X = {value} ; X = N ).
"""


def judge(program: Path, count: int) -> tuple[Counter[str], list[float]]:
    counts, seconds = Counter(), []
    planted = mutants(program)
    for mutant in random.Random(f"benchmark {program.stem}").sample(planted, min(count, len(planted))):
        start = time.perf_counter()
        try:
            diagnosis = debug(mutant.source, mutant.goal, program, timeout=30)
        except OutOfResources:
            counts.update(["mutants", "faulty"])
        else:
            is_wrong = diagnosis.kind == "wrong"
            facts = (
                True,
                diagnosis.extent != "all",
                (diagnosis.predicate or "").startswith(f"{mutant.name}/"),
                is_wrong,
                is_wrong and diagnosis.line == mutant.line,
                diagnosis.repair and not diagnosis.repair.failing,
            )
            counts.update(column for column, holds in zip(COLUMNS, facts, strict=True) if holds)
        seconds.append(time.perf_counter() - start)
    return counts, seconds


def planted_bugs(count: int) -> str:
    results = {program.stem: judge(program, count) for program in PROGRAMS}
    results["all"] = (
        sum((counts for counts, _ in results.values()), Counter()),
        [each for _, seconds in results.values() for each in seconds],
    )
    rows = [
        (name, *(str(counts[c]) for c in COLUMNS), f"{statistics.median(seconds):.2f}", f"{max(seconds):.1f}")
        for name, (counts, seconds) in results.items()
    ]
    return table_text(("program", *COLUMNS, "median s", "worst s"), rows)


def questions() -> str:
    rows = []
    for length in (10, 100, 1000, 10_000, 100_000):
        at, start = length // 3, time.perf_counter()
        program, oracle = (
            Source(name, CHAIN.format(at=at, value=v)) for name, v in (("a.pl", 0), ("b.pl", at))
        )
        asked = debug(program, f"total({length}, T)", oracle, repair=False).questions
        nodes = 2 * length + 1
        rows.append(
            (f"{nodes:,}", f"{math.log2(nodes):.1f}", str(asked), f"{time.perf_counter() - start:.2f}")
        )
    return table_text(("proof nodes", "log2", "questions", "seconds"), rows)


def start_up() -> str:
    swipl = ("swipl", "-q", "-f", "none", "-p", f"library={ROOT / 'prolog'}", "-t", "halt")
    commands = {
        "swipl": swipl,
        "swipl with library(hypolog)": (*swipl, "-g", "use_module(library(hypolog))"),
        "hypolog repl": (*HYPOLOG, "repl"),
        "hypolog repl trains.hyp": (*HYPOLOG, "repl", str(ROOT / "examples" / "trains.hyp")),
    }
    rows = [(name, f"{min(measure(c).seconds for _ in range(3)):.3f}") for name, c in commands.items()]
    return table_text(("start and end", "seconds"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mutants", type=int, default=8, help="how many of each program")
    count = parser.parse_args().mutants
    use_one_core()
    for table in (start_up, questions, lambda: planted_bugs(count)):
        print(table(), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
