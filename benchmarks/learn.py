"""`hypolog learn` beside Popper, whole process, one core, on a folder of Popper tasks.

    python benchmarks/learn.py TASKS --peer 'python /path/to/popper.py' [--plot docs/learning.svg]

Both sides' last programs are scored here by ordinary proof, whatever they report. The targets:

- Where Popper finishes: its cost or better, proved, in a tenth of its time or 1 s.
- Where it does not: its cost or better in 6 s, and a proof in time on half of such tasks.
- A large program or data set planted by unseen.py: recovered in a minute, at the default effort.
- Ten times the data: at most twelve times the time and memory.
- Always under 1 GB.
"""

import argparse
import json
import re
import shlex
import statistics
import subprocess
import tempfile
from dataclasses import asdict, dataclass
from fnmatch import fnmatch
from pathlib import Path

from timing import HYPOLOG, Run, measure, use_one_core

SCORER = Path(__file__).with_name("score.pl")
#: Popper checks its timeout only between programs.
OVERRUN_SECONDS = 20
EARLY_SECONDS = 6
MOST_MB = 1024
MOST_GROWTH = 12
#: A program that is this accurate on fresh data, and no larger than the planted one, has recovered it.
RECOVERED = 0.99


@dataclass(frozen=True)
class Figures:
    seconds: float
    errors: int
    size: int
    #: For Popper: it ended by itself.
    proved: bool
    peak_mb: float
    #: Accuracy on fresh data, if a concept was planted.
    fresh: float | None = None

    def cost(self, noisy: bool) -> tuple[int, ...]:
        return (self.errors + self.size,) if noisy else (self.errors, self.size)

    def cells(self, noisy: bool) -> list[str]:
        cost = f"{self.errors} + {self.size} = {self.errors + self.size}" if noisy else None
        memory = f"{self.peak_mb:.0f}" if self.peak_mb else "-"
        return [f"{self.seconds:.2f}", cost or f"{self.errors}, {self.size}", yes(self.proved), memory]


@dataclass(frozen=True)
class Row:
    name: str
    noisy: bool
    ours: Figures
    theirs: Figures | None
    target: str
    misses: list[str]


def yes(truth: bool) -> str:
    return "yes" if truth else "no"


def score(task: Path, program: str) -> tuple[int, int]:
    """Errors and size."""
    with tempfile.NamedTemporaryFile("w", suffix=".pl", encoding="utf-8") as file:
        file.write(program)
        file.flush()
        command = ["swipl", "-q", "-f", "none", SCORER, "--", task / "bk.pl", task / "exs.pl", file.name]
        errors, size = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split(",")
    return int(errors), int(size)


def last_popper_program(output: str) -> str:
    blocks = [
        re.findall(r"^(?:[\d.]+s )?(\w+\(.*:-.*\.)$", block, re.M) for block in re.split(r"\*{5,}", output)
    ]
    return "\n".join(next((block for block in reversed(blocks) if block), []))


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        kept = options.peer_figures
        self.kept = json.loads(kept.read_text(encoding="utf-8")) if kept and kept.exists() else {}
        self.rows: dict[str, Row] = {}

    def add(self, name: str) -> Row:
        task = self.options.tasks / name
        noisy = any(fnmatch(name, pattern) for pattern in self.options.noisy)
        stated = task / "target.json"
        asked = json.loads(stated.read_text(encoding="utf-8")) if stated.exists() else {"aim": "peer"}
        ours = self.ours(task, noisy, self.options.timeout, self.options.optimal and asked["aim"] == "peer")
        theirs = self.theirs(task, noisy) if asked["aim"] == "peer" else None
        if theirs:
            target, checks = self.beside_peer(task, noisy, ours, theirs)
        elif asked["aim"] == "growth":
            target, checks = self.growth(ours, self.rows.get(asked["base"]) or self.add(asked["base"]))
        elif asked["aim"] == "recovery":
            target, checks = f"size {asked['size']} in 60 s", {"time": ours.seconds <= 60}
        else:
            target, checks = "", {}
        if "size" in asked:
            checks["recovery"] = ours.cost(False) <= (0, asked["size"]) and ours.fresh >= RECOVERED
        checks["memory"] = ours.peak_mb < MOST_MB
        misses = [check for check, passed in checks.items() if not passed]
        self.rows[name] = Row(name, noisy, ours, theirs, target, misses)
        print(row_text(self.rows[name]), flush=True)
        return self.rows[name]

    def beside_peer(self, task: Path, noisy: bool, ours: Figures, theirs: Figures) -> tuple[str, dict]:
        if theirs.proved:
            allowed = max(1, theirs.seconds / 10)
            checks = {"cost": ours.cost(noisy) <= theirs.cost(noisy), "proof": ours.proved}
            return f"proved in {allowed:.1f} s", checks | {"time": ours.seconds <= allowed}
        if ours.seconds > EARLY_SECONDS:
            # The rest of the time is for starting, and for checking the answer.
            ours = self.ours(task, noisy, EARLY_SECONDS - 0.5, self.options.optimal)
        checks = {f"cost ({ours.cells(noisy)[1]})": ours.cost(noisy) <= theirs.cost(noisy)}
        return f"its cost in {EARLY_SECONDS} s", checks | {"time": ours.seconds <= EARLY_SECONDS}

    def growth(self, ours: Figures, base: Row) -> tuple[str, dict]:
        time, memory = ours.seconds / base.ours.seconds, ours.peak_mb / max(base.ours.peak_mb, 1)
        target = f"{MOST_GROWTH}x {base.name}: {time:.1f}x time, {memory:.1f}x memory"
        return target, {"growth": max(time, memory) <= MOST_GROWTH}

    def ours(self, task: Path, noisy: bool, timeout: float, optimal: bool) -> Figures:
        flags = ["--json", "--timeout", f"{timeout:g}", *["--optimal"] * optimal, *["--noisy"] * noisy]
        run = measure([*HYPOLOG, "learn", str(task), *flags], timeout + OVERRUN_SECONDS)
        learned = json.loads(run.output or "{}")
        return self.figures(task, run, learned.get("program", ""), learned.get("optimal", False))

    def theirs(self, task: Path, noisy: bool) -> Figures | None:
        flags = ["--timeout", f"{self.options.timeout:g}", *["--noisy"] * noisy]
        key = " ".join([task.name, *flags])
        if key not in self.kept and self.options.peer:
            limit = self.options.timeout + OVERRUN_SECONDS
            run = measure([*self.options.peer, str(task), *flags], limit, with_stderr=True)
            ended = run.status == 0 and "TIMEOUT" not in run.output
            self.kept[key] = asdict(self.figures(task, run, last_popper_program(run.output), ended))
            if self.options.peer_figures:
                self.options.peer_figures.write_text(json.dumps(self.kept, indent=1), encoding="utf-8")
        return Figures(**self.kept[key]) if key in self.kept else None

    def figures(self, task: Path, run: Run, program: str, proved: bool) -> Figures:
        accuracy = None
        if (fresh := task / "fresh").exists():
            accuracy = 1 - score(fresh, program)[0] / (fresh / "exs.pl").read_bytes().count(b"\n")
        seconds = run.cpu_seconds if self.options.cpu else run.seconds
        return Figures(seconds, *score(task, program), proved, run.peak_mb, accuracy)


HEADER = [
    *("Task", "Seconds", "Errors, size", "Proved", "MB"),
    *("Popper's seconds", "Errors, size", "Finished", "MB", "Ratio", "Target", "Met"),
]


def row_text(row: Row) -> str:
    ours, theirs = row.ours, row.theirs
    cells = [row.name, *ours.cells(row.noisy)]
    cells += [*theirs.cells(row.noisy), f"{theirs.seconds / ours.seconds:.1f}"] if theirs else ["-"] * 5
    target = [row.target] * bool(row.target) + ([] if ours.fresh is None else [f"fresh {ours.fresh:.3f}"])
    met = f"no: {', '.join(row.misses)}" if row.misses else "yes" if target else "-"
    return f"| {' | '.join([*cells, '; '.join(target) or '-', met])} |"


def summary(rows: list[Row]) -> str:
    judged = [row for row in rows if row.target]
    sentences = [f"Targets met: {sum(not row.misses for row in judged)} of {len(judged)}."]
    if ratios := [row.theirs.seconds / row.ours.seconds for row in rows if row.theirs and row.theirs.proved]:
        sentences.append(
            f"Median ratio on the {len(ratios)} that Popper finishes: {statistics.median(ratios):.1f}."
        )
    if proofs := [row.ours.proved for row in rows if row.theirs and not row.theirs.proved]:
        sentences.append(f"Proved, of the {len(proofs)} that it does not: {sum(proofs)}.")
    if ratios or proofs:
        lost = [row.name for row in rows if row.theirs and is_lost(row)]
        sentences.append(f"Popper is faster or better on: {', '.join(lost) or 'none'}.")
    return " ".join(sentences)


def is_lost(row: Row) -> bool:
    slower = row.theirs.proved and (row.theirs.seconds < row.ours.seconds or not row.ours.proved)
    return slower or row.theirs.cost(row.noisy) < row.ours.cost(row.noisy)


def plot(rows: list[Row], file: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator

    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "learn", "font.size": 9})
    rows = sorted(rows, key=lambda row: (row.theirs or row.ours).seconds)
    figure = Figure(figsize=(8, 1.3 + 0.2 * len(rows)), layout="constrained")
    axes = figure.subplots()
    sides = [("hypolog", "#0072b2", "o", [row.ours for row in rows])]
    sides.append(("Popper", "#d55e00", "s", [row.theirs for row in rows]))
    for name, colour, marker, side in sides:
        for proved, label, face in ((True, name, colour), (False, f"{name}, no proof", "white")):
            if points := [(one.seconds, y) for y, one in enumerate(side) if one and one.proved == proved]:
                style = {"marker": marker, "facecolors": face, "edgecolors": colour, "zorder": 2}
                axes.scatter(*zip(*points, strict=True), label=label, **style)
    axes.set(xscale="log", xlabel="Seconds, whole process, one core", ylim=(-1, len(rows)))
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    axes.set_yticks(range(len(rows)), [row.name for row in rows])
    axes.grid(color="#e4e4e4")
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    figure.savefig(file, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tasks", type=Path, help="a folder of task folders")
    parser.add_argument("--peer", type=shlex.split, help="the command that runs Popper")
    parser.add_argument(
        "--peer-figures", type=Path, metavar="JSON", help="reuse Popper's figures in this file; add new ones"
    )
    parser.add_argument("--only", nargs="+", default=["*"], metavar="GLOB", help="just these tasks")
    parser.add_argument(
        "--noisy", nargs="*", default=["noisy-*"], metavar="GLOB", help="tasks with wrong labels [noisy-*]"
    )
    parser.add_argument("--timeout", type=float, default=60)
    parser.add_argument("--optimal", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    parser.add_argument("--plot", type=Path, metavar="SVG", help="draw the times here")
    options = parser.parse_args()
    options.noisy = options.noisy or ["*"]
    use_one_core()
    bench = Bench(options)
    print(f"| {' | '.join(HEADER)} |\n|{'---|' * len(HEADER)}")
    for name in sorted(bias.parent.name for bias in options.tasks.glob("*/bias.pl")):
        if name not in bench.rows and any(fnmatch(name, pattern) for pattern in options.only):
            bench.add(name)
    print(f"\n{summary(list(bench.rows.values()))}")
    if options.plot:
        plot(list(bench.rows.values()), options.plot)


if __name__ == "__main__":
    main()
