"""Pattern matching beside Python's `re`, and the speed of the pattern learners.

python benchmarks/patterns.py [--python PYTHON] [--logs FOLDER]
"""

import argparse
import random
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from hypolog.presentation.table import table_text
from hypolog.search.patterns.generation import sufficient_members
from hypolog.search.patterns.matcher import Matcher
from hypolog.text.pattern_syntax import parse_pattern
from timing import HYPOLOG, measure, use_one_core

RE_FILTER = """
import re, sys
match = re.compile(sys.argv[1]).fullmatch
sys.stdout.writelines(line for line in open(sys.argv[2], encoding="utf-8") if match(line[:-1]))
"""
RE_PATIENCE = 2
WORDS = ["al", "bob", "carol", "dave", "eve", "frank", "grace", "heidi", "ivan", "judy", "mallory", "olivia"]


def ordinary_cases(number: int, logs: Path | None) -> Iterator[tuple[str, str, list[str]]]:
    """In the generated cases about half of the lines match."""
    chance = random.Random(0)

    def lines(template: str) -> list[str]:
        def line() -> str:
            a, b, c = chance.choices(WORDS, k=3)
            return template.format(a=a, b=b, c=c, n=chance.randrange(10**6), same=chance.choice([a, c]))

        return [line() for _ in range(number)]

    yield "short, regular", "{user}@{host}.org", [*lines("{a}@{b}.org")[::2], *lines("{a}@{b}.com")[::2]]
    yield "short, repeated", "<{tag}>{body}</{tag}>", lines("<{a}>{b} {n}</{same}>")
    entry = (
        "2026-05-16 00:00:{n} INFO [req-{n}] user {a} opened /srv/{b}/{c}/{n}.txt for owner {same} in {n} ms"
    )
    start = "{date} {time} INFO [{request}] user {user} opened {path} for owner "
    yield "log, regular", start + "{owner} in {ms} ms", lines(entry)
    yield "log, repeated", start + "{user} in {ms} ms", lines(entry)
    yield (
        "log, two repeated",
        "{t} [req-{r}] user {u} opened {d}/{r}.txt for owner {u} in {ms} ms",
        lines(entry),
    )
    if logs:
        real = [line for path in sorted(logs.glob("*.log")) for line in path.read_text("utf-8").splitlines()]
        real *= -(-number // len(real))
        yield "real logs, regular", "{date} {time} INFO {source}: {message}", real[: number // 2]
        yield "real logs, repeated", "{a} {node} {b} {node} {rest}", real[: number // 10]


def hard_cases() -> Iterator[tuple[str, str, str]]:
    names = [f"{{x{n}}}" for n in range(20)]
    chance = random.Random(0)
    row, shuffled = "".join(names), "".join(chance.sample(names, 20))
    yield "distinct, then a constant", row + "b", "a" * 100
    yield "squares, odd length", "".join(name * 2 for name in names), "a" * 151
    yield "the row twice", row * 2, "a" * 50 + "b" + "a" * 70 + "b" + "a" * 30
    yield "the row and its mirror", row + "".join(reversed(names)), "a" * 60 + "b" + "a" * 10 + "b" + "a" * 80
    yield "the row and a shuffle", f"{row}c{shuffled}", "a" * 60 + "c" + "a" * 62
    values = {name[1:-1]: "".join(chance.choices("ab", k=chance.randint(2, 5))) for name in names}
    yield "a member of row and shuffle", row + shuffled, (row + shuffled).format(**values)


def best_time(work: Callable[[], object]) -> float:
    def once() -> float:
        began = time.process_time()
        work()
        return time.process_time() - began

    return min(once() for _ in range(3))


def best_run(*command: object) -> tuple[float, str]:
    runs = [measure([str(word) for word in command]) for _ in range(3)]
    return min(run.seconds for run in runs), runs[0].output


def written(path: Path, lines: list[str]) -> Path:
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def ordinary_row(name: str, text: str, lines: list[str], python: str, scratch: Path) -> list[object]:
    """`re` is timed with lazy and with greedy groups, and credited with the better."""
    pattern, path = parse_pattern(text), written(scratch, lines)
    matcher = Matcher(pattern)

    def by_re(expression: str) -> float:
        match = re.compile(expression).fullmatch
        return best_time(lambda: [found and found.groups() for found in map(match, lines)])

    theirs, expression = min((by_re(e), e) for e in (pattern.regex(), pattern.regex().replace(".+?", ".+")))
    together = best_time(lambda: matcher.match_all(lines))
    singly = best_time(lambda: [matcher.values(line) for line in lines])
    their_command, expected = best_run(python, "-c", RE_FILTER, expression, path)
    our_command, output = best_run(*HYPOLOG, "pattern", "match", text, path)
    assert output == expected, f"{name}: the outputs differ"
    ratios = [together / theirs, singly / theirs, our_command / their_command]
    return [name, len(lines), f"{theirs:.3f}", f"{their_command:.3f}", *(f"{ratio:.2f}" for ratio in ratios)]


def hard_row(name: str, text: str, line: str, python: str, scratch: Path) -> list[object]:
    path = written(scratch, [line])
    theirs = measure([python, "-c", RE_FILTER, parse_pattern(text).regex(), str(path)], RE_PATIENCE)
    seconds, output = best_run(*HYPOLOG, "pattern", "match", text, path)
    their_time = f"{theirs.seconds:.2f}" if theirs.status == 0 else f"> {RE_PATIENCE}"
    return [name, "yes" if output else "no", their_time, f"{seconds:.2f}"]


def learning_rows(scratch: Path) -> Iterator[list[object]]:
    chance = random.Random(0)
    numbers = [chance.randrange(10 ** chance.randint(1, 8)) for _ in range(1_000_000)]
    varied = [f"GET /items/{n}?user={WORDS[n % 12]}&again={n} HTTP/1.1" for n in numbers]
    even = [f"order-{n:08}-eu-west/{n:08}.json" for n in numbers]
    long = parse_pattern(
        "".join(chance.choices(["a", "b"] * 100 + [f"{{x{n}}}" for n in range(200)], k=1000))
    )
    for name, method, lines in [
        ("a million lines", "lange-wiehagen", varied),
        ("a million lines of one length", "lange-wiehagen", even),
        ("a pattern of 1,000 symbols", "lange-wiehagen", sufficient_members(long, "ab")),
        ("100,000 lines", "consistent", varied[:100_000]),
        ("100,000 lines", "extended-regular", varied[:100_000]),
    ]:
        seconds, output = best_run(*HYPOLOG, "pattern", "learn", written(scratch, lines), "--method", method)
        yield [name, method, output.strip()[:50], f"{seconds:.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--python", default=sys.executable, help="the interpreter that runs `re` as a command"
    )
    parser.add_argument("--logs", type=Path, help="a folder of .log files to match as well")
    parser.add_argument("--lines", type=int, default=200_000)
    options = parser.parse_args()
    use_one_core()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "lines.txt")
        print("Ordinary lines: seconds for re, then hypolog's time over re's (best of three)")
        rows = [
            ordinary_row(*case, options.python, scratch)
            for case in ordinary_cases(options.lines, options.logs)
        ]
        print(table_text(["case", "lines", "re", "re command", "match_all", "values", "command"], rows, [0]))
        print("\nTwenty variables: seconds for the whole process")
        rows = [hard_row(*case, options.python, scratch) for case in hard_cases()]
        print(table_text(["case", "member", "re", "hypolog"], rows, [0]))
        print("\nLearning: seconds for the whole process")
        print(table_text(["input", "method", "pattern", "seconds"], learning_rows(scratch), [0, 1, 2]))


if __name__ == "__main__":
    main()
