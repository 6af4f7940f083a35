"""Template mining beside Drain3: accuracy, and the speed of the whole process with JSON output.

python benchmarks/mining.py [--peer PYTHON_WITH_DRAIN3] [--logs FOLDER] [--lines N] [--memory]

FOLDER holds NAME.log (raw lines) and NAME.csv (columns `message` and `template`, with <*> for a variable).
"""

import argparse
import csv
import json
import os
import random
import re
import resource
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import mean

from hypolog.presentation.table import table_text
from hypolog.search.mining.miner import parse_log
from made_logs import SYSTEMS, Line, made_log
from timing import HYPOLOG, measure, use_one_core

PEER_SCRIPT = str(Path(__file__).with_name("mining_drain.py"))
MINE = (*HYPOLOG, "pattern", "mine")
Logs = dict[str, list[Line]]


def labelled_logs(folder: Path) -> Logs:
    logs = {}
    for path in sorted(folder.glob("*.csv")):
        raw = path.with_suffix(".log").read_text("utf-8").splitlines()
        with path.open(encoding="utf-8", newline="") as file:
            rows = zip(raw, csv.DictReader(file), strict=True)
            logs[path.stem] = [Line(line, row["message"], row["template"]) for line, row in rows]
    return logs


def groups(labels: Sequence[Hashable]) -> set[tuple[int, ...]]:
    members = defaultdict(list)
    for position, label in enumerate(labels):
        members[label].append(position)
    return set(map(tuple, members.values()))


def grouping_accuracy(found: Sequence[Hashable], truth: Sequence[str]) -> float:
    """The share of lines whose group holds exactly the lines of their true template."""
    return sum(map(len, groups(found) & groups(truth))) / len(truth)


def template_accuracy(found: Sequence[str], truth: Sequence[str], by_words: bool) -> float:
    """The share of true templates that are found with their exact lines and text.

    Runs of variables count as one. With `by_words`, a word that holds a variable counts as one too.
    """

    def plain(template: str) -> str:
        text = re.sub(r"\S*<\*>\S*", "<*>", template) if by_words else template
        return re.sub(r"<\*>(?: ?<\*>)+", "<*>", " ".join(text.split()))

    right = groups(found) & groups(truth)
    return sum(plain(found[group[0]]) == plain(truth[group[0]]) for group in right) / len(set(truth))


def our_templates(lines: list[str]) -> list[str]:
    parsed = list(parse_log(lines))
    assert [line.text for line in parsed] == lines
    return [line.template.pattern.fill(dict.fromkeys(line.template.fields, "<*>")) for line in parsed]


def peer_templates(peer: str, lines: list[str], folder: Path) -> list[str]:
    output = measure([peer, PEER_SCRIPT, written(lines, folder), "--final"]).output
    return [json.loads(line)["template"] for line in output.splitlines()]


def written(lines: list[str], folder: Path) -> str:
    path = folder / "input.log"
    path.write_text("\n".join([*lines, ""]), "utf-8")
    return str(path)


def accuracy_table(logs: Logs, peer: str | None, folder: Path) -> str:
    def scores(log: list[Line]) -> Iterator[float]:
        truth = [re.sub(r"\{[a-z]+\}", "<*>", line.template) for line in log]
        for mined in [our_templates] + [lambda lines: peer_templates(peer, lines, folder)] * bool(peer):
            messages = mined([line.message for line in log])
            yield grouping_accuracy(messages, truth)
            yield grouping_accuracy(mined([line.raw for line in log]), truth)
            yield from (template_accuracy(messages, truth, by_words) for by_words in (False, True))

    rows = {name: list(scores(log)) for name, log in logs.items()}
    rows["mean"] = list(map(mean, zip(*rows.values(), strict=True)))
    columns = ["grouping", "raw", "templates", "by words"]
    header = ["log", *columns, *(f"Drain3 {column}" for column in columns if peer)]
    return table_text(header, ([name, *(f"{x:.3f}" for x in row)] for name, row in rows.items()), {0})


def varied(lines: list[str], number: int) -> Iterator[str]:
    """The lines over and over, each time with its digits exchanged in another way."""
    chance, digits = random.Random(0), "0123456789"
    tables = [str.maketrans(digits, "".join(chance.sample(digits, 10))) for _ in range(997)]
    return map(str.translate, islice(cycle(lines), number), cycle(tables))


def timed(command: Sequence[str]) -> tuple[float, float]:
    """Seconds on the clock, and of the processor."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    run = measure(command)
    assert run.status == 0, command
    return run.seconds, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def speed_table(inputs: dict[str, list[str]], number: int, peer: str | None, folder: Path) -> str:
    rows = []
    for name, lines in inputs.items():
        path = written(list(varied(lines, number)), folder)
        ours = timed([*MINE, path, "--json"])
        rows.append([name, *(f"{seconds:.2f}" for seconds in ours)])
        if peer:
            theirs = timed([peer, PEER_SCRIPT, path])
            rows[-1] += [f"{s:.2f}" for s in theirs] + [
                f"{t / o:.1f}x" for t, o in zip(theirs, ours, strict=True)
            ]
    peers = ["Drain3 s", "Drain3 CPU s", "ratio", "CPU ratio"] * bool(peer)
    return table_text([f"{number:,} lines", "s", "CPU s", *peers], rows, {0})


def piped_peak(lines: list[str], number: int) -> str:
    """Through standard input, with JSON output that is counted."""
    text = "\n".join([*varied(lines, 100_000), ""]).encode()
    counter = subprocess.Popen(["wc", "-l"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    miner = subprocess.Popen([*MINE, "--json"], stdin=subprocess.PIPE, stdout=counter.stdin)
    for _ in range(number // 100_000):
        miner.stdin.write(text)
    miner.stdin.close()
    usage = os.wait4(miner.pid, 0)[2]
    printed = int(counter.communicate()[0])
    return f"{printed:,} lines piped: {usage.ru_maxrss / 1024:.0f} MB at the peak, {sum(usage[:2]):.1f} CPU s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer", help="a Python that has drain3")
    parser.add_argument("--logs", type=Path, help="labelled logs")
    parser.add_argument("--lines", type=int, default=400_000, help="for the speed; 0 leaves it out")
    parser.add_argument("--memory", action="store_true", help="only pipe ten million lines")
    options = parser.parse_args()
    use_one_core()
    made = {name: list(made_log(name, 2000, seed=7)) for name in SYSTEMS}
    if options.memory:
        print(piped_peak([line.raw for line in made_log("long tail", 50_000)], 10_000_000))
        return
    real = labelled_logs(options.logs) if options.logs else {}
    inputs = {"invented, batch, messages": [line.message for line in made["batch"]]}
    if real:
        # Few templates are the peer's best case.
        fewest = sorted(real, key=lambda name: len({line.template for line in real[name]}))
        for name, form in zip(fewest, ("message", "raw"), strict=False):
            inputs[f"{name}, {form}"] = [getattr(line, form) for line in real[name]]
        inputs["all labelled, messages"] = [line.message for log in real.values() for line in log]
    with tempfile.TemporaryDirectory() as folder:
        for logs in filter(None, (real, made)):
            print(accuracy_table(logs, options.peer, Path(folder)), end="\n\n", flush=True)
        if options.lines:
            print(speed_table(inputs, options.lines, options.peer, Path(folder)))


if __name__ == "__main__":
    main()
