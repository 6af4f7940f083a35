"""Sessions on the bundled programs: unattended, with a simulated person, and with Shapiro's plain operator.

python benchmarks/inference_sessions.py [--seeds N]
"""

import argparse
import json
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

from hypolog.presentation.table import table_text
from hypolog.search.sessions.session import Session
from timing import HYPOLOG, measure, use_one_core

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from sessions.models import EXAMPLES, MODELS, mistakes, teach


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def unattended(name, *options):
    before = children_cpu()
    files = [str(EXAMPLES / f"{name}.hyp"), "--oracle", str(EXAMPLES / f"{name}.pl")]
    run = measure([*HYPOLOG, "session", *files, "--json", "--quiet", *options])
    return json.loads(run.output), f"{run.seconds:.2f}", f"{children_cpu() - before:.2f}"


def oracle_row(name, folder):
    result, seconds, cpu = unattended(name)
    counts = [result[key] for key in ("questions", "counter_examples", "tests")]
    return [
        name,
        seconds,
        cpu,
        *counts,
        len(result["clauses"]),
        mistakes(MODELS[name], result["program"], folder),
    ]


def person_row(name, seed, folder):
    waits = []

    def timed(call):
        start = time.perf_counter()
        turn = call()
        waits.append(time.perf_counter() - start)
        return turn

    with Session(EXAMPLES / f"{name}.hyp") as session:
        teach(session, MODELS[name], seed, timed)
        theory = session.theory()
    figures = (sum(waits), statistics.median(waits), statistics.quantiles(waits, n=10)[-1], max(waits))
    wrong = mistakes(MODELS[name], theory.program, folder)
    return [name, seed, theory.stated, theory.questions, *(f"{figure:.3f}" for figure in figures), wrong]


def operator_row(name, operator):
    result, seconds, _ = unattended(name, "--operator", operator, "--count-visits", "--timeout", "20")
    return [
        name,
        operator,
        seconds,
        result["visits"],
        result["repeats"],
        "yes" if result["settled"] and result["fits"] else "no",
    ]


def show(title, header, rows):
    print(
        f"{title}\n{table_text(header, [[str(cell) for cell in row] for row in rows], left=(0,))}\n",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2, help="how many simulated people teach each program")
    seeds = range(parser.parse_args().seeds)
    use_one_core()
    with tempfile.TemporaryDirectory() as folder:
        show(
            "From nothing, with a Prolog file as oracle (whole process)",
            [
                "program",
                "seconds",
                "CPU",
                "questions",
                "counter-examples",
                "tests",
                "clauses",
                "wrong of 1,000",
            ],
            [oracle_row(name, folder) for name in MODELS],
        )
        show(
            "From nothing, with a simulated person (waits between prompts, in seconds)",
            ["program", "seed", "facts", "questions", "total", "median", "90th", "longest", "wrong of 1,000"],
            [person_row(name, seed, folder) for name in MODELS for seed in seeds],
        )
    show(
        "Clauses visited by each refinement operator",
        ["program", "operator", "seconds", "visits", "repeats", "learned"],
        [operator_row(name, o) for name in ("member", "append", "plus") for o in ("canonical", "shapiro")],
    )


if __name__ == "__main__":
    main()
