"""Collapse beside CaDiCaL, whole process on one core; then small and very large clauses.

Usage: collapse.py --generator PATH [--peer COMMAND]... [--count N] [--seed N]

The generator is run as `PATH FAMILY COUNT SEED` and prints pair/3 terms. A peer is run with the
file as its last argument, and prints a JSON line with `name` and `collapses` for each pair.
"""

import argparse
import json
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from timing import HYPOLOG, Run, measure, use_one_core

HERE = Path(__file__).resolve().parent
FAMILIES = ("transition", "colouring")
PEERS = {
    f"CaDiCaL, {encoding} encoding": [sys.executable, str(HERE / "collapse_cadical.py"), encoding]
    for encoding in ("direct", "support")
}

Fact = tuple[str, int, int]


def fastest(command: Sequence[str], repeats: int = 3) -> Run:
    return min((measure(command, limit=60) for _ in range(repeats)), key=lambda run: run.seconds)


def answers(run: Run) -> list[tuple[str, bool]]:
    return [(line["name"], line["collapses"]) for line in map(json.loads, run.output.splitlines())]


def compare(file: Path, peers: dict[str, list[str]]) -> None:
    ours = fastest([*HYPOLOG, "collapse", "--json", "--pairs", str(file)])
    verdicts = [verdict for _, verdict in answers(ours)]
    print(f"{file.stem}: {ours.seconds:.2f} s, {verdicts.count(True)} of {len(verdicts)} collapse")
    for name, command in peers.items():
        theirs = fastest([*command, str(file)])
        agreement = "the same answers" if answers(theirs) == answers(ours) else "DIFFERENT ANSWERS"
        print(f"  {name}: {theirs.seconds:.2f} s, {theirs.seconds / ours.seconds:.2f}x, {agreement}")


def large_problems(rng: random.Random) -> Iterator[tuple[str, list[Fact], list[Fact]]]:
    def facts(relations: int, constants: int) -> list[Fact]:
        return [(f"r{rng.randrange(relations)}", *rng.sample(range(constants), 2)) for _ in range(100_000)]

    yield "a chain, one relation", [("r0", n, n + 1) for n in range(1000)], facts(1, 20_000)
    yield (
        "a tree, three relations",
        [(f"r{rng.randrange(3)}", rng.randrange(n), n) for n in range(1, 1001)],
        facts(3, 10_000),
    )
    graph = [(f"r{rng.randrange(20)}", *rng.sample(range(300), 2)) for _ in range(1000)]
    yield "a random graph, absent", graph, facts(20, 5000)
    yield "a random graph, planted", graph, rng.sample(facts(20, 5000)[1000:] + graph, 100_000)


def clause(facts: list[Fact], prefix: str) -> str:
    return f"(h :- {', '.join(f'{name}({prefix}{a},{prefix}{b})' for name, a, b in facts)})"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--generator", required=True)
    parser.add_argument("--peer", action="append", help="instead of the two CaDiCaL encodings")
    parser.add_argument("--count", default="200")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    peers = {command: shlex.split(command) for command in options.peer} if options.peer else PEERS
    use_one_core()
    print(f"Seed {options.seed}; the fastest of three runs.")
    with tempfile.TemporaryDirectory() as folder:
        for family in FAMILIES:
            file = Path(folder, f"{family}.pl")
            generate = [sys.executable, options.generator, family, options.count, str(options.seed)]
            file.write_bytes(subprocess.run(generate, check=True, capture_output=True).stdout)
            compare(file, peers)
        print("1,000 literals against 100,000 facts:")
        for name, general, specific in large_problems(random.Random(options.seed)):
            file.write_text(f"pair(large, {clause(general, 'X')}, {clause(specific, 'c')}).\n")
            run = measure([*HYPOLOG, "collapse", "--json", "--timeout", "20", "--pairs", str(file)])
            print(f"  {name}: {run.seconds:.2f} s, collapses: {answers(run)[0][1]}")
    desk = fastest([*HYPOLOG, "check", str(HERE.parent / "examples" / "definitions" / "desk.hyp")])
    print(f"check of the desk, 37 bound variables: {desk.seconds:.2f} s", flush=True)
    subprocess.run(
        ["swipl", "-f", "none", "-g", "main", "-t", "halt", HERE / "collapse_small.pl"], check=True
    )


if __name__ == "__main__":
    main()
