"""Concepts planted in generated .hyp tasks, learned with no bias and scored on fresh data.

    python benchmarks/planted.py [--only KIND ...] [--seeds 2] [--noise 0 0.1] [--keep FOLDER]

A task is a set of wholes, each with a few parts. The seed picks the names, the order of arguments, the
number of idle relations and the concept's own relations and constants. Fresh labels are never flipped,
and they are scored by plain SWI-Prolog.
"""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from timing import HYPOLOG, measure, use_one_core

SCORER = Path(__file__).with_name("score.pl")

#: The target, the link from a whole to its parts, a link between parts, and the parts' properties.
THEMES = [
    ("safe", "holds", "touches", "glass sealed heavy fragile wrapped labelled"),
    ("eastbound", "has_car", "coupled", "long roofed double loaded rusty braked"),
    ("approved", "contains", "bundled", "imported taxed urgent returned insured discounted"),
    ("healthy", "grows", "shades", "tall flowering watered thorny pruned native"),
    ("p0", "r1", "r2", "u1 u2 u3 u4 u5 u6"),
]
CATEGORIES = {
    "colour": "red green blue black white",
    "shape": "round square flat oval",
    "origin": "north south east west",
    "grade": "a b c",
    "material": "wood steel cloth stone clay paper",
}
#: The least and greatest value, and the number of decimals.
QUANTITIES = {
    "weight": (1, 100, 0),
    "price": (0, 50, 1),
    "age": (18, 80, 0),
    "tilt": (-20, 20, 0),
    "ratio": (0, 1, 2),
}

#: A property is a bool, a category a str and a quantity a number. A whole has its "parts" too.
Thing = dict


@dataclass(frozen=True)
class Schema:
    target: str
    link: str
    neighbour: str
    part_first: bool
    most_parts: int
    properties: list[str]
    #: The first of each belongs to the whole, and the others to its parts.
    categories: list[str]
    quantities: list[str]

    def linked(self, whole: str, part: str) -> str:
        return f"{self.link}({part}, {whole})" if self.part_first else f"{self.link}({whole}, {part})"


class Concept(NamedTuple):
    #: The right side of a definition of X, in the .hyp language.
    text: str
    holds: Callable[[Thing], bool]


class Planted(NamedTuple):
    concept: str
    training: str
    #: The fresh data as a .hyp file, and as Prolog's background and examples.
    fresh: str
    background: str
    examples: str


def random_schema(rng: random.Random) -> Schema:
    target, link, neighbour, properties = rng.choice(THEMES)
    return Schema(
        target,
        link,
        neighbour,
        part_first=rng.random() < 0.5,
        most_parts=rng.randint(4, 6),
        properties=rng.sample(properties.split(), rng.randint(4, 6)),
        categories=rng.sample(sorted(CATEGORIES), rng.randint(2, 4)),
        quantities=rng.sample(sorted(QUANTITIES), rng.randint(2, 3)),
    )


def quantity_at(name: str, share: float) -> float:
    least, greatest, decimals = QUANTITIES[name]
    return round(least + share * (greatest - least), decimals or None)


def random_whole(schema: Schema, rng: random.Random) -> Thing:
    def attributes(categories: list[str], quantities: list[str]) -> Thing:
        chosen = {name: rng.choice(CATEGORIES[name].split()) for name in categories}
        return chosen | {name: quantity_at(name, rng.random()) for name in quantities}

    parts = [
        {name: rng.random() < 0.5 for name in schema.properties}
        | attributes(schema.categories[1:], schema.quantities[1:])
        for _ in range(rng.randint(1, schema.most_parts))
    ]
    return attributes(schema.categories[:1], schema.quantities[:1]) | {"parts": parts}


class Planter:
    """Conditions on one thing, and ways to join them. No property is used twice."""

    def __init__(self, schema: Schema, rng: random.Random) -> None:
        self.schema, self.rng = schema, rng
        self.unused = rng.sample(schema.properties, len(schema.properties))

    def property(self) -> Concept:
        name = self.unused.pop()
        return Concept(f"{name}(P)", lambda part: part[name])

    def constant(self, of: str = "P") -> Concept:
        name = self.schema.categories[of == "P"]
        value = self.rng.choice(CATEGORIES[name].split())
        return Concept(f"{name}({of}, {value})", lambda thing: thing[name] == value)

    def threshold(self, of: str = "P", share: float = 0.4) -> Concept:
        """It holds of about `share` of the things."""
        name, share = self.schema.quantities[of == "P"], share + self.rng.uniform(-0.1, 0.1)
        if self.rng.random() < 0.5:
            most = quantity_at(name, share)
            return Concept(f"(exists V: {name}({of}, V) & V =< {most})", lambda thing: thing[name] <= most)
        least = quantity_at(name, 1 - share)
        return Concept(f"(exists V: {name}({of}, V) & V >= {least})", lambda thing: thing[name] >= least)

    def interval(self) -> Concept:
        name, start = self.schema.quantities[0], self.rng.uniform(0.15, 0.4)
        least, most = quantity_at(name, start), quantity_at(name, start + self.rng.uniform(0.3, 0.45))
        text = f"(exists V: {name}(X, V) & V >= {least} & V =< {most})"
        return Concept(text, lambda whole: least <= whole[name] <= most)

    def some(self, *conditions: Concept) -> Concept:
        part = both(*conditions)
        text = f"(exists P: {self.schema.linked('X', 'P')} & {part.text})"
        return Concept(text, lambda whole: any(map(part.holds, whole["parts"])))

    def every(self, given: Concept, then: Concept) -> Concept:
        text = f"(forall P: {self.schema.linked('X', 'P')} & {given.text} -> {then.text})"
        return Concept(text, lambda whole: all(map(then.holds, filter(given.holds, whole["parts"]))))

    def two(self, part: Concept) -> Concept:
        first, second = (f"{self.schema.linked('X', v)} & {part.text.replace('(P', f'({v}')}" for v in "PQ")
        text = f"(exists P, Q: {first} & {second} & P != Q)"
        return Concept(text, lambda whole: sum(map(part.holds, whole["parts"])) >= 2)


def both(*parts: Concept) -> Concept:
    return Concept(" & ".join(p.text for p in parts), lambda thing: all(p.holds(thing) for p in parts))


def either(*parts: Concept) -> Concept:
    return Concept(" | ".join(p.text for p in parts), lambda thing: any(p.holds(thing) for p in parts))


def negated(part: Concept) -> Concept:
    return Concept(f"not {part.text}", lambda thing: not part.holds(thing))


KINDS: dict[str, Callable[[Planter], Concept]] = {
    "universal": lambda p: p.every(p.property(), p.property()),
    "negation": lambda p: p.some(p.property(), negated(p.property())),
    "constant": lambda p: p.some(p.constant(), p.property()),
    "threshold": lambda p: p.some(p.property(), p.threshold()),
    "interval": lambda p: p.interval(),
    "inequality": lambda p: p.two(p.property()),
    "universal-constant": lambda p: p.every(p.constant(), p.property()),
    "universal-threshold": lambda p: p.every(p.property(), p.threshold(share=0.6)),
    "conjunction": lambda p: both(p.every(p.property(), p.property()), p.threshold("X", share=0.7)),
    "disjunction": lambda p: either(p.constant("X"), p.some(p.threshold(), negated(p.property()))),
    "all-four": lambda p: both(
        p.every(p.property(), p.property()),
        p.some(p.constant(), negated(p.property())),
        p.threshold("X", share=0.7),
    ),
}


def labelled_wholes(
    schema: Schema, concept: Concept, count: int, rng: random.Random
) -> list[tuple[Thing, bool]]:
    """Half are positive."""
    found: dict[bool, list[Thing]] = {True: [], False: []}
    while min(map(len, found.values())) < count // 2:
        whole = random_whole(schema, rng)
        found[concept.holds(whole)].append(whole)
    chosen = [(whole, label) for label, wholes in found.items() for whole in wholes[: count // 2]]
    return rng.sample(chosen, len(chosen))


def thing_facts(name: str, thing: Thing) -> Iterator[str]:
    for relation, value in thing.items():
        if value is True:
            yield f"{relation}({name})"
        elif value is not False and relation != "parts":
            yield f"{relation}({name}, {value})"


def facts_text(schema: Schema, wholes: dict[str, Thing], rng: random.Random) -> str:
    facts = []
    for name, whole in wholes.items():
        facts += thing_facts(name, whole)
        parts = {f"{name}_{number}": part for number, part in enumerate(whole["parts"])}
        for part_name, part in parts.items():
            facts += [schema.linked(name, part_name), *thing_facts(part_name, part)]
            if (other := rng.choice(list(parts))) != part_name:
                facts.append(f"{schema.neighbour}({part_name}, {other})")
    by_relation = defaultdict(list)
    for fact in facts:
        by_relation[fact.partition("(")[0]].append(f"{fact}.\n")
    return "".join(line for relation in sorted(by_relation) for line in by_relation[relation])


def planted(kind: str, seed: int, noise: float = 0, examples: int = 300, fresh: int = 2000) -> Planted:
    """Tasks that differ only in `noise` have the same concept and the same facts."""
    rng = random.Random(f"{kind} {seed}")
    schema = random_schema(rng)
    concept = KINDS[kind](Planter(schema, rng))

    def world(prefix: str, count: int) -> tuple[str, dict[str, bool]]:
        named = {f"{prefix}{n}": pair for n, pair in enumerate(labelled_wholes(schema, concept, count, rng))}
        facts = facts_text(schema, {name: whole for name, (whole, _) in named.items()}, rng)
        return facts, {f"{schema.target}({name})": label for name, (_, label) in named.items()}

    def hyp_text(facts: str, labels: dict[str, bool]) -> str:
        stated = "".join(f"{'' if label else 'not '}{atom}.\n" for atom, label in labels.items())
        return f"target {schema.target}/1.\n{stated}{facts}"

    (facts, labels), (fresh_facts, fresh_labels) = world("w", examples), world("n", fresh)
    for atom in rng.sample(list(labels), round(noise * len(labels))):
        labels[atom] = not labels[atom]
    return Planted(
        f"{schema.target}(X) <-> {concept.text}",
        hyp_text(facts, labels),
        hyp_text(fresh_facts, fresh_labels),
        fresh_facts,
        "".join(sorted(f"{'pos' if label else 'neg'}({atom}).\n" for atom, label in fresh_labels.items())),
    )


def write_task(task: Planted, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in zip(("concept.txt", "task.hyp", "fresh.hyp", "bk.pl", "exs.pl"), task, strict=True):
        (folder / name).write_text(text, encoding="utf-8")


def learn_and_score(folder: Path, flags: list[str]) -> tuple[float, int, float]:
    """The accuracy on the fresh data, the program's size, and the seconds that learning took."""
    run = measure([*HYPOLOG, "learn", str(folder / "task.hyp"), "--json", *flags])
    learned = json.loads(run.output or '{"program": "", "size": 0}')
    (folder / "learned.pl").write_text(learned["program"], encoding="utf-8")
    files = [folder / name for name in ("bk.pl", "exs.pl", "learned.pl")]
    command = ["swipl", "-q", "-f", "none", SCORER, "--", *files]
    errors = int(subprocess.check_output(command, text=True).partition(",")[0])
    return 1 - errors / files[1].read_text(encoding="utf-8").count("\n"), learned["size"], run.seconds


def report(options: argparse.Namespace, root: Path) -> None:
    header = ["Concept", "Flipped", "Mean accuracy", "Least", "Sizes", "Median seconds", "Most"]
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for noise in options.noise:
        flags = ["--timeout", f"{options.timeout:g}", *["--noisy"] * (noise > 0 and options.noisy)]
        for kind in options.only:
            results = []
            for seed in range(options.first_seed, options.first_seed + options.seeds):
                folder = root / f"{kind}-{seed}-{noise:g}"
                write_task(planted(kind, seed, noise, options.examples), folder)
                results.append(learn_and_score(folder, flags))
            accuracies, sizes, seconds = zip(*results, strict=True)
            row = [kind, f"{noise:.0%}", f"{statistics.mean(accuracies):.3f}", f"{min(accuracies):.3f}"]
            row += [" ".join(map(str, sizes)), f"{statistics.median(seconds):.2f}", f"{max(seconds):.2f}"]
            print(f"| {' | '.join(row)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", nargs="+", choices=KINDS, default=list(KINDS), metavar="KIND")
    parser.add_argument("--seeds", type=int, default=2, help="how many tasks of each kind")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--noise", nargs="+", type=float, default=[0, 0.1], help="shares of flipped labels")
    parser.add_argument(
        "--noisy", action=argparse.BooleanOptionalAction, default=True, help="tell learn of flipped labels"
    )
    parser.add_argument("--examples", type=int, default=300, help="to learn from")
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the tasks and programs here")
    options = parser.parse_args()
    use_one_core()
    with tempfile.TemporaryDirectory() as scratch:
        report(options, options.keep or Path(scratch))


if __name__ == "__main__":
    main()
