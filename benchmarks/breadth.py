"""Every command but `learn` and `pattern mine`, with its Python and Prolog counterparts, small and large.

    python benchmarks/breadth.py [--seed N] [--only GLOB ...] [--cpu] [--keep FOLDER]

The inputs are made from the seed. Times are of whole processes on one core; a short run is the best of three.
"""

import argparse
import itertools
import shlex
import sys
import tempfile
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path
from random import Random
from typing import NamedTuple

from collapse import clause, large_problems
from timing import HYPOLOG, Run, measure, use_one_core
from version_spaces import table, template

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
TOY_SECONDS = 0.5
#: What "interactive" is taken to mean.
INTERACTIVE_SECONDS = 2
PATIENCE_SECONDS = 20


class Case(NamedTuple):
    name: str
    interface: str
    command: list[str]
    target: float | None


def command(name: str, target: float | None, *words: object) -> Case:
    return Case(name, "command", [*HYPOLOG, *map(str, words)], target)


def python(name: str, target: float | None, code: str) -> Case:
    code = f"import hypolog as h; from pathlib import Path; {code}"
    return Case(name, "Python", [sys.executable, "-c", code], target)


def prolog(name: str, target: float | None, goal: str, *files: Path) -> Case:
    options = ["-q", "-f", "none", "-p", f"library={ROOT / 'prolog'}", "-g", "use_module(library(hypolog))"]
    goal = f"catch(({goal}), Error, (print_message(error, Error), halt(2)))"
    return Case(name, "Prolog", ["swipl", *options, "-g", goal, "-t", "halt", *map(str, files)], target)


def piped(name: str, target: float | None, typed: Path, *words: object) -> Case:
    line = f"exec {shlex.join([*HYPOLOG, *map(str, words)])} < {shlex.quote(str(typed))}"
    return Case(name, "command", ["sh", "-c", line], target)


def path(file: Path) -> str:
    return f"Path({str(file)!r})"


class Inputs(NamedTuple):
    folder: Path
    rng: Random

    def file(self, name: str, lines: Iterable[str]) -> Path:
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return self.folder / name


def start(inputs: Inputs) -> Iterator[Case]:
    yield command("--help", 0.15, "--help")
    yield python("import", 0.15, "")
    yield prolog("use_module", 0.15, "true")
    for name in ("trains.hyp", "arch.hyp", "kinship.hyp", "ancestor.hyp", "popper/robot"):
        yield command(f"learn {name}", TOY_SECONDS, "learn", EXAMPLES / name)


def crates(count: int, rng: Random) -> Iterator[str]:
    """About ten facts a crate. It is safe if all its glass is wrapped."""
    for crate in range(count):
        parts = [(f"i{crate}_{n}", rng.random() < 0.3, rng.random() < 0.7) for n in range(4)]
        yield f"{'not ' * any(glass and not wrapped for _, glass, wrapped in parts)}safe(c{crate})."
        for part, glass, wrapped in parts:
            yield f"holds(c{crate}, {part})."
            yield from [f"glass({part})."] * glass + [f"wrapped({part})."] * wrapped
        yield f"touches({', '.join(part for part, _, _ in rng.sample(parts, 2))})."


def check(inputs: Inputs) -> Iterator[Case]:
    def file(name: str, count: int, *more: str) -> Path:
        hypotheses = [
            "hypothesis all: safe(X) <-> forall P: holds(X, P) & glass(P) -> wrapped(P).",
            "hypothesis some: safe(X) <-> exists P, Q: holds(X, P) & touches(P, Q) & wrapped(Q).",
        ]
        return inputs.file(name, ["target safe/1.", *hypotheses, *more, *crates(count, inputs.rng)])

    small, large = file("small.hyp", 10), file("large.hyp", 10_000)
    rules = [f"r{n}(X, Y) :- holds(X, P), touches(P, Y), glass(Y)." for n in range(3000)]
    yield command("10 examples", TOY_SECONDS, "check", small)
    yield python("10 examples", TOY_SECONDS, f"h.check({path(small)})")
    yield command("the desk", INTERACTIVE_SECONDS, "check", EXAMPLES / "definitions" / "desk.hyp")
    yield command("100,000 facts", INTERACTIVE_SECONDS, "check", large)
    yield python("100,000 facts", INTERACTIVE_SECONDS, f"h.check({path(large)})")
    yield command(
        "100,000 facts, open", None, "check", file("open.hyp", 10_000, "open wrapped/1, touches/2.")
    )
    yield command("1,000,000 facts", None, "check", file("huge.hyp", 100_000))
    yield command("3,000 rules", None, "check", file("rules.hyp", 10, *rules))


def collapse(inputs: Inputs) -> Iterator[Case]:
    general, specific = "p(X) :- q(X, Y), r(Y)", "p(a) :- q(a, b), q(a, c), r(c)"
    yield command("three literals", TOY_SECONDS, "collapse", general, specific)
    yield python("three literals", TOY_SECONDS, f"h.collapse({general!r}, {specific!r})")
    yield prolog("three literals", TOY_SECONDS, f"collapses(({general}), ({specific}), _)")
    yield command("--lgg", TOY_SECONDS, "collapse", "--lgg", general, specific)
    clique = [("e", *pair) for pair in itertools.combinations(range(7), 2)]
    edges = [("e", *inputs.rng.sample(range(1000), 2)) for _ in range(50_000)]
    cliques = ("a 7-clique", clique, edges + [(name, b, a) for name, a, b in edges])
    for number, (name, *sides) in enumerate([*large_problems(inputs.rng), cliques]):
        name, text = f"100,000 facts, {name}", f"pair(p, {clause(sides[0], 'X')}, {clause(sides[1], 'c')})."
        file = inputs.file(f"pair{number}.pl", [text])
        yield command(name, INTERACTIVE_SECONDS, "collapse", "--pairs", file)
        if number == 1:
            yield python(name, INTERACTIVE_SECONDS, f"h.collapse_pairs({path(file)})")
        if number < 4:
            goal = f"open('{file}', read, In), read(In, pair(_, G, S)), ignore(collapses(G, S, _))"
            yield prolog(name, INTERACTIVE_SECONDS, goal)


def space(inputs: Inputs) -> Iterator[Case]:
    small = EXAMPLES / "spaces" / "sport.csv"
    yield command("four rows", TOY_SECONDS, "space", small)
    yield python("four rows", TOY_SECONDS, f"h.space({path(small)})")
    for name, file in [
        ("C(13)", inputs.file("c13.hyp", [template(13, 6, inputs.rng)])),
        ("C(30)", inputs.file("c30.hyp", [template(30, 100, inputs.rng)])),
        ("100,000 rows", inputs.file("rows.csv", [table(8, 4, inputs.rng)])),
    ]:
        yield command(name, 2, "space", file)
        yield python(name, 2, f"h.space({path(file)})")
    arch = EXAMPLES / "spaces" / "arch.hyp"
    yield command("conjunctions", INTERACTIVE_SECONDS, "space", arch)
    declared = (
        "space conjunctions safe(X) <-> exists A, B: holds(X, #) & glass(#) & wrapped(#) & touches(#, #)."
    )
    facts = list(crates(12, inputs.rng))
    opened = inputs.file("opened.hyp", [declared, "open holds/2, glass/1, wrapped/1, touches/2.", *facts])
    yield command("conjunctions, all open", INTERACTIVE_SECONDS, "space", opened)
    stated = [line for line in arch.read_text(encoding="utf-8").splitlines() if not line.startswith("open")]
    opened = inputs.file("open_arch.hyp", [*stated, "open part_of/2, on/2, beside/2."])
    yield command("conjunctions of seven, all open", INTERACTIVE_SECONDS, "space", opened)
    family = inputs.file("family.pl", ["pos(t(a)). neg(t(b)). p(a, c). p(b, d). q(c). r(c). r(d)."])
    yield prolog("single clauses", TOY_SECONDS, "version_space(_, _)", family)


def session(inputs: Inputs) -> Iterator[Case]:
    for name, target in (("member", TOY_SECONDS), ("reverse", 5), ("isort", 5), ("grammar", 5)):
        task, oracle = (EXAMPLES / "sessions" / f"{name}.{ending}" for ending in ("hyp", "pl"))
        yield command(name, target, "session", task, "--oracle", oracle, "--json")
    lists = [inputs.rng.sample("abcdefgh", inputs.rng.randint(1, 6)) for _ in range(100)]
    facts = [(f"member({(x := inputs.rng.choice('abcdefgh'))}, [{','.join(xs)}])", x in xs) for xs in lists]
    opening = f"s = h.Session({str(EXAMPLES / 'sessions' / 'member.hyp')!r})"
    yield python("100 steps", 100 * 0.2, f"{opening}; [s.tell(*fact) for fact in {facts}]; s.close()")
    oracle = EXAMPLES / "sessions" / "append.pl"
    yield prolog("append", 5, f"infer_program([append/3], [oracle('{oracle}')], _)")


def debug(inputs: Inputs) -> Iterator[Case]:
    program, oracle = (EXAMPLES / "debugging" / name for name in ("sort.pl", "sort_right.pl"))
    for length, target in ((3, TOY_SECONDS), (300, None)):
        name, goal = f"a list of {length}", f"isort({inputs.rng.sample(range(1000), length)}, S)"
        yield command(name, target, "debug", program, goal, "--oracle", oracle)
        yield python(name, target, f"h.debug({path(program)}, {goal!r}, {path(oracle)})")
        yield prolog(name, target, f"diagnosis({goal}, _, [oracle('{oracle}')])", program)


def repl(inputs: Inputs) -> Iterator[Case]:
    typed = inputs.file("query.txt", ["aggregate_all(count, pos(_), Count)."])
    for count, target in ((10, TOY_SECONDS), (10_000, INTERACTIVE_SECONDS)):
        file = inputs.file(f"repl{count}.hyp", ["target safe/1.", *crates(count, inputs.rng)])
        yield piped(f"{10 * count:,} facts", target, typed, "repl", file)


def pattern(inputs: Inputs) -> Iterator[Case]:
    rng, text = inputs.rng, "ticket {id} by {name}, see {id}"
    numbers = (rng.randrange(10 ** rng.randint(1, 7)) for _ in range(1_000_000))
    lines = [f"ticket {n} by {rng.choice(['ann', 'bo', 'cy'])}, see {n}" for n in numbers]
    few, many = inputs.file("few.txt", lines[:20]), inputs.file("many.txt", lines)
    yield command("match 20 lines", TOY_SECONDS, "pattern", "match", text, few)
    yield command("match 1,000,000 lines", None, "pattern", "match", text, many)
    matcher = f"h.Matcher(h.parse_pattern({text!r}))"
    yield python("match 1,000,000 lines", None, f"{matcher}.match_all({path(many)}.read_text().splitlines())")
    squares = inputs.file("squares.txt", ["".join(rng.choices("abcdefgh ", k=1000)) for _ in range(2000)])
    yield command("match squares, 2,000 long lines", None, "pattern", "match", "{x}{y}{y}{z}", squares)
    for number in range(3):
        values = {f"x{n}": "".join(rng.choices("ab", k=rng.randint(1, 5))) for n in range(20)}
        dense = "".join(f"{{{name}}}" for name in rng.sample([*values] * 2, 40))
        member = inputs.file(f"dense{number}.txt", [dense.format(**values)])
        yield command(f"match 20 variables, {number + 1}", 1, "pattern", "match", dense, member)
    yield command("learn 20 lines", TOY_SECONDS, "pattern", "learn", few)
    yield python("learn 20 lines", TOY_SECONDS, f"h.learn_pattern({path(few)})")
    yield command("learn 1,000,000 lines", None, "pattern", "learn", many)
    yield command(
        "Lange-Wiehagen, 1,000,000 lines", 1, "pattern", "learn", many, "--method", "lange-wiehagen"
    )
    yield command("compare", TOY_SECONDS, "pattern", "compare", "{x}a{y}b{z}", "{x}ab{y}", "--alphabet", "ab")
    yield command("generate 100,000", None, "pattern", "generate", "a{x}{y}b{x}", "--count", 100_000)
    pairs = inputs.file(
        "pairs.tsv", [f"ticket {n} by {who}, see {n}\t{who}#{n}" for n, who in ((7, "di"), (81, "ed"))]
    )
    yield command("edit 20 lines", TOY_SECONDS, "pattern", "edit", pairs, few)
    yield command("edit 1,000,000 lines", None, "pattern", "edit", pairs, many)


def limit(inputs: Inputs) -> Iterator[Case]:
    text, seed = "a{x}{y}b{x}", inputs.rng.randrange(1000)
    yield command("pattern", TOY_SECONDS, "limit", "pattern", text, "--seed", seed)
    yield python("pattern", TOY_SECONDS, f"h.limit_pattern({text!r}, seed={seed})")
    yield command("pattern, 2,000 steps", None, "limit", "pattern", text, "--informant", "--steps", 2000)
    yield command("function", TOY_SECONDS, "limit", "function", "x * x + 2")
    yield command("adversary", TOY_SECONDS, "limit", "adversary")
    yield command("thesis", None, "limit", "thesis", "--max-size", 12, "--patience", 0.1)


def evaluate(inputs: Inputs) -> Iterator[Case]:
    rule = inputs.file("safe.pl", [r"safe(X) :- \+ (holds(X, P), glass(P), \+ wrapped(P))."])
    for count, target in ((10, TOY_SECONDS), (10_000, None)):
        file = inputs.file(f"scored{count}.hyp", ["target safe/1.", *crates(count, inputs.rng)])
        yield command(f"{10 * count:,} facts", target, "evaluate", file, "--program", rule)
        yield command(
            f"explain, {10 * count:,} facts", target, "explain", file, "--program", rule, "safe(c1)"
        )


def row(name: str, case: Case, by_cpu: bool) -> list[str]:
    def seconds_of(run: Run) -> float:
        return run.cpu_seconds if by_cpu else run.seconds

    runs = [measure(case.command, PATIENCE_SECONDS)]
    while len(runs) < 3 and runs[0].seconds < 0.7:
        runs.append(measure(case.command))
    seconds, status = min(map(seconds_of, runs)), runs[0].status
    if status not in (0, 1):  # 1 is the answer "no"
        gap = "stopped" if status < 0 else f"status {status}"
    else:
        gap = f"{seconds / case.target:.1f}x over" if case.target and seconds > case.target else ""
    memory = f"{runs[0].peak_mb:.0f}" if runs[0].peak_mb else "-"
    return [name, case.interface, f"{seconds:.2f}", memory, f"{case.target:g}" if case.target else "-", gap]


def main() -> None:
    groups = [start, check, collapse, space, session, debug, repl, pattern, limit, evaluate]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--only", nargs="+", default=["*"], metavar="GLOB", help="such as check or 'space: C*'"
    )
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the inputs here")
    options = parser.parse_args()
    globs = [glob if ":" in glob else f"{glob}:*" for glob in options.only]
    use_one_core()
    print("| Run | Interface | Seconds | MB | Target | Gap |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for group in groups:
            if any(fnmatch(group.__name__, glob.partition(":")[0]) for glob in globs):
                for case in group(Inputs(folder, Random(f"{group.__name__} {options.seed}"))):
                    name = f"{group.__name__}: {case.name}"
                    if any(fnmatch(name, glob) for glob in globs):
                        print(f"| {' | '.join(row(name, case, options.cpu))} |", flush=True)


if __name__ == "__main__":
    main()
