"""Accuracy by five folds on Aleph's data sets, beside Aleph, whole process, one core.

    python benchmarks/accuracy.py DATA [--peer 'swipl -l /path/to/aleph.pl'] [--only NAME ...]

DATA has a folder for each set, with NAME.b, NAME.f and NAME.n, and one example to a line. Fold k tests the
examples whose position in their file is k modulo 5. The peer is a SWI-Prolog command that loads Aleph; it is
given read_all/1, induce/0 and write_rules/1 to run. It takes many minutes. Our seconds include the scoring.
"""

import argparse
import json
import shlex
import shutil
import statistics
import tempfile
from pathlib import Path
from typing import NamedTuple

from hypolog.search.prolog_clauses import read_rules
from hypolog.text.formulas import TRUE, Atom, Compare, subformulas
from hypolog.text.source import read_source
from timing import HYPOLOG, measure, use_one_core

SETS = ["mutagenesis", "carcinogenesis", "amine", "toxic"]
FOLDS = 5


class Figures(NamedTuple):
    """Means over the folds."""

    accuracy: float
    size: float
    seconds: float

    def cells(self) -> list[str]:
        return [f"{self.accuracy:.3f}", f"{self.size:.0f}", f"{self.seconds:.2f}"]


def means(rows: list[Figures]) -> Figures:
    return Figures(*map(statistics.mean, zip(*rows, strict=True)))


def evaluated(*arguments: object) -> tuple[dict, float]:
    run = measure([*HYPOLOG, "evaluate", *map(str, arguments), "--json"])
    if run.status:
        raise SystemExit(f"hypolog evaluate {shlex.join(map(str, arguments))} gave the status {run.status}")
    return json.loads(run.output), run.seconds


def ours(task: Path, flags: list[str]) -> tuple[Figures, float]:
    """With the majority-class baseline."""
    result, seconds = evaluated(task, "--folds", FOLDS, *flags)
    folds = [Figures(fold["accuracy"], fold["size"], seconds / FOLDS) for fold in result["folds"]]
    return means(folds), result["baseline"]


def write_fold(task: Path, index: int, folder: Path) -> None:
    shutil.copyfile(task, folder / "train.b")
    for suffix in (".f", ".n"):
        lines = task.with_suffix(suffix).read_text(encoding="utf-8").splitlines()
        examples = [line for line in lines if line.strip() and not line.startswith("%")]
        for name, is_tested in (("train", False), ("test", True)):
            part = (line for n, line in enumerate(examples) if (n % FOLDS == index) == is_tested)
            (folder / f"{name}{suffix}").write_text("".join(f"{line}\n" for line in part), encoding="utf-8")


def theirs(task: Path, index: int, peer: list[str]) -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_fold(task, index, folder)
        goal = f"read_all('{folder}/train'), induce, write_rules('{folder}/rules.pl')"
        seconds = measure([*peer, "-g", goal, "-t", "halt"], limit=3600).seconds
        result, _ = evaluated(
            folder / "train.b", "--program", folder / "rules.pl", "--test", folder / "test.f"
        )
        return Figures(result["accuracy"], size(folder / "rules.pl"), seconds)


def size(program: Path) -> int:
    rules = read_rules(read_source(program))
    parts = (part for rule in rules for part in subformulas(rule.body))
    return len(rules) + sum(isinstance(part, Atom | Compare) and part != TRUE for part in parts)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="a folder of data sets")
    parser.add_argument("--peer", type=shlex.split, help="the command that loads Aleph")
    parser.add_argument("--only", nargs="+", default=SETS, metavar="NAME", help="just these sets")
    parser.add_argument(
        "--flags", type=shlex.split, default=["--noisy"], help="for hypolog, as --flags='...'"
    )
    options = parser.parse_args()
    use_one_core()
    header = ["Set", "Baseline", "Accuracy", "Literals", "Seconds a fold"]
    header += ["Aleph's accuracy", "Literals", "Seconds a fold", "Ratio"] if options.peer else []
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")

    def show(name: str, baseline: float, own: Figures, other: Figures | None = None) -> None:
        compared = [*other.cells(), f"{other.seconds / own.seconds:.1f}"] if other else []
        print(f"| {' | '.join([name, f'{baseline:.3f}', *own.cells(), *compared])} |", flush=True)

    baselines, rows = [], []
    for name in options.only:
        task = options.data / name / f"{name}.b"
        own, baseline = ours(task, options.flags)
        peers = [means([theirs(task, index, options.peer) for index in range(FOLDS)])] if options.peer else []
        show(name, baseline, own, *peers)
        baselines.append(baseline)
        rows.append([own, *peers])
    show("Mean", statistics.mean(baselines), *(means(list(side)) for side in zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
