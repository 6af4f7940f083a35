"""`hypolog learn` beside Popper, whole process, one core, on a folder of Popper tasks.

    python benchmarks/learn.py TASKS --peer 'python /path/to/popper.py' [--only NAME ...]

Both sides' last programs are scored here by ordinary proof, whatever they report.
"""

import argparse
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from timing import HYPOLOG, Run, measure, use_one_core

SCORER = Path(__file__).with_name("score.pl")
#: Popper checks its timeout only between programs.
OVERRUN_SECONDS = 20


def score(task: Path, program: str) -> str:
    """Errors and size."""
    with tempfile.NamedTemporaryFile("w", suffix=".pl", encoding="utf-8") as file:
        file.write(program)
        file.flush()
        command = ["swipl", "-q", "-f", "none", SCORER, "--", task / "bk.pl", task / "exs.pl", file.name]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def last_popper_program(output: str) -> str:
    blocks = [
        re.findall(r"^(?:[\d.]+s )?(\w+\(.*:-.*\.)$", block, re.M) for block in re.split(r"\*{5,}", output)
    ]
    return "\n".join(next((block for block in reversed(blocks) if block), []))


def compare(task: Path, peer: list[str] | None, timeout: float, optimal: bool) -> list[str]:
    limit = ["--timeout", f"{timeout:g}"]
    ours = measure([*HYPOLOG, "learn", str(task), *limit, *["--optimal"] * optimal])
    proved = "yes" if "Proved optimal" in ours.output else "no"
    row = [task.name, f"{ours.seconds:.2f}", score(task, ours.output), proved, memory(ours)]
    if peer:
        theirs = measure([*peer, str(task), *limit], timeout + OVERRUN_SECONDS, with_stderr=True)
        ended = "yes" if theirs.status == 0 and "TIMEOUT" not in theirs.output else "no"
        row += [f"{theirs.seconds:.1f}", score(task, last_popper_program(theirs.output)), ended]
        row.append(f"{theirs.seconds / ours.seconds:.1f}")
    return row


def memory(run: Run) -> str:
    return f"{run.peak_mb:.0f}" if run.peak_mb else "-"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tasks", type=Path, help="a folder of task folders")
    parser.add_argument("--peer", type=shlex.split, help="the command that runs Popper")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="just these tasks")
    parser.add_argument("--timeout", type=float, default=60)
    parser.add_argument("--optimal", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    use_one_core()
    header = ["Task", "Seconds", "Errors, size", "Proved", "MB"]
    header += ["Popper's seconds", "Errors, size", "Finished", "Ratio"] if options.peer else []
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for name in options.only or sorted(bias.parent.name for bias in options.tasks.glob("*/bias.pl")):
        row = compare(options.tasks / name, options.peer, options.timeout, options.optimal)
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
