"""Tasks in Popper's format that nothing was tuned to, for benchmarks/learn.py.

    python benchmarks/unseen.py planted OUT [--seed 1] [--only NAME ...]
    python benchmarks/unseen.py scaling OUT [--seed 1] [--only NAME ...]
    python benchmarks/unseen.py disguised OUT --tasks FOLDER [--seed 1] [--only NAME ...]

A planted task also holds its program (planted.pl), new data to score on (fresh/), and what is asked of it
(target.json). A disguised task is one of FOLDER, with its relations renamed and its statements shuffled.
"""

import argparse
import itertools
import json
import random
import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from structures import (
    Atom,
    Family,
    Kind,
    Rule,
    atom_text,
    first_proof,
    indexed,
    labelled_world,
    random_program,
    random_rule,
)


def numbers(stop: int) -> list[str]:
    return [str(number) for number in range(stop)]


TRAINS = Kind(
    "express",
    "train",
    {"train": (1, 1), "wagon": (3, 5), "box": (3, 6)},
    [
        Family("pulls", "train wagon", (1,)),
        Family("carries", "wagon box", (1,)),
        *(Family(names, "wagon") for names in ("narrow wide", "flat tank hopper", "steel wooden")),
        *(Family(names, "wagon") for names in ("axles2 axles3 axles4", "braked unbraked")),
        *(Family(names, "box") for names in ("coal grain ore timber", "light heavy", "sealed loose")),
    ],
)
WIDE_TRAINS = Kind(
    "express",
    "train",
    TRAINS.objects,
    [
        *TRAINS.families[:2],
        *(Family(" ".join(f"{name}{n}" for n in range(5)), "wagon") for name in ("make", "paint", "yard")),
        *(Family(" ".join(f"{name}{n}" for n in range(5)), "box") for name in ("cargo", "port")),
    ],
)
SCENES = Kind(
    "koan",
    "scene",
    {"scene": (1, 1), "block": (3, 6)},
    [
        Family("shows", "scene block", (1,)),
        Family("touches", "block block", (0, 1), 0.2),
        *(Family(names, "block") for names in ("amber teal violet", "erect tilted prone inverted")),
        *(Family(name, "block level") for name in ("column", "row", "bulk")),
    ],
    {"level": numbers(9)},
    {
        name: ("level", [(level,) for level in numbers(9)[3 * n : 3 * n + 3]])
        for n, name in enumerate(("low", "middle", "high"))
    },
)
GAME_VALUES = {
    "lamp": [f"lamp{n}" for n in range(8)],
    "player": ["north", "south"],
    "move": ["push", "pull", "wait", "swap", "pass"],
    "count": numbers(8),
}
GAME = Kind(
    "next_lit",
    "state lamp",
    {"state": (1, 1)},
    [
        Family("lit", "state lamp", (0, 1), 0.35),
        Family("plays", "state player move", (0, 1)),
        Family("points", "state player count", (0, 1)),
        Family("turn", "state player"),
        Family("step", "state count"),
    ],
    GAME_VALUES,
    {f"is_{value}": (type_, [(value,)]) for type_, values in GAME_VALUES.items() for value in values}
    | {
        name: (f"{type_} {type_}", list(zip(GAME_VALUES[type_], GAME_VALUES[type_][1:], strict=False)))
        for name, type_ in (("beside", "lamp"), ("after", "count"))
    },
)
#: One graph holds all examples. Each node has two edges of each relation, on average.
EDGES = ("road", "rail", "ferry")
GRAPH = Kind(
    "hub",
    "node",
    {},
    [
        *(Family(name, "node node", (0, 1)) for name in EDGES),
        *(Family(names, "node") for names in ("port farm mine fort", "old new")),
    ],
)


class World(NamedTuple):
    background: str
    examples: str


class Planted(NamedTuple):
    program: str
    size: int
    bias: str
    training: World
    fresh: World


def world(facts: list[Atom], labels: dict[Atom, bool]) -> World:
    lines = sorted(f"{atom_text(fact)}.\n" for fact in facts)
    return World("".join(lines), examples_text({atom_text(atom): label for atom, label in labels.items()}))


def examples_text(labels: dict[str, bool]) -> str:
    return "".join(sorted(f"{'pos' if label else 'neg'}({atom}).\n" for atom, label in labels.items()))


def declared(target: str, types: dict[str, list[str]]) -> str:
    return "".join(
        f"{'head' if name == target else 'body'}_pred({name},{len(row)}).\ntype({name},({','.join(row)},)).\n"
        for name, row in types.items()
    )


def with_rules(kind: Kind, program: list[Rule], training: World, fresh: World) -> Planted:
    """Popper's default bounds, unless the program needs more."""
    bias = f"max_vars({max(6, *(len(rule.types) for rule in program))}).\n"
    bias += f"max_body({max(10, *(len(rule.body) for rule in program))}).\n"
    bias += declared(kind.target, {kind.target: kind.head.split()} | kind.types)
    if (whole := kind.head.split()[0]) in kind.objects:
        bias += f":- clause(C), #count{{V : var_type(C,V,{whole})}} != 1.\n"
    size = sum(1 + len(rule.body) for rule in program)
    return Planted("".join(f"{rule}\n" for rule in program), size, bias, training, fresh)


def in_structures(kind: Kind, lengths: list[int], count: int, rng: random.Random) -> Planted:
    program = random_program(kind, lengths, 6 if max(lengths) <= 10 else 8, rng)
    fresh = world(*labelled_world(kind, program, 1000, "n", rng))
    return with_rules(kind, program, world(*labelled_world(kind, program, count, "s", rng)), fresh)


def random_graph(nodes: list[str], rng: random.Random) -> list[Atom]:
    edges = {(name, *rng.sample(nodes, 2)) for name in EDGES for _ in range(2 * len(nodes))}
    groups = [family.names.split() for family in GRAPH.families[len(EDGES) :]]
    return [*sorted(edges), *((rng.choice(names), node) for node in nodes for names in groups)]


def in_graph(lengths: list[int], nodes: int, count: int, rng: random.Random) -> Planted:
    trial_nodes = [f"v{n}" for n in range(1000)]
    trial = indexed(random_graph(trial_nodes, rng))

    def covered(rule: Rule) -> int:
        return sum(first_proof([rule], (GRAPH.target, node), trial) is not None for node in trial_nodes)

    def is_telling(rule: Rule) -> bool:
        """It is neither rare nor common, and chance gives near misses for each of its tests."""
        tests = [literal for literal in rule.body if len(literal) == 2]
        wider = (rule._replace(body=[one for one in rule.body if one != test]) for test in tests)
        return 60 <= (hits := covered(rule)) <= 300 and all(covered(one) > hits + 30 for one in wider)

    def labelled(nodes: int, count: int) -> World:
        names = [f"v{n}" for n in range(nodes)]
        index = indexed(facts := random_graph(names, rng))
        atoms = [(GRAPH.target, node) for node in rng.sample(names, count)]
        return world(facts, {atom: first_proof(program, atom, index) is not None for atom in atoms})

    program: list[Rule] = []
    while len(program) < len(lengths):
        if is_telling(rule := random_rule(GRAPH, lengths[len(program)], 4, rng)):
            program.append(rule)
    fresh = labelled(2000, 2000)
    return with_rules(GRAPH, program, labelled(nodes, count), fresh)


#: What may be said of a list's items, which are the numbers below 30.
TRAITS = {
    "prime": {2, 3, 5, 7, 11, 13, 17, 19, 23, 29},
    "triple": set(range(0, 30, 3)),
    "teen": set(range(10, 20)),
    "big": set(range(21, 30)),
    "square": {0, 1, 4, 9, 16, 25},
}
#: A program with the traits {p} and {q}, and whether it holds of a list.
LIST_CONCEPTS: dict[str, tuple[str, Callable[[list[int], set[int], set[int]], bool]]] = {
    "pair": (
        "f(A) :- first(A,B), {p}(B), rest(A,C), first(C,D), {q}(D).\nf(A) :- rest(A,B), f(B).\n",
        lambda items, p, q: any(a in p and b in q for a, b in itertools.pairwise(items)),
    ),
    "until": (
        "f(A) :- first(A,B), {q}(B).\nf(A) :- first(A,B), {p}(B), rest(A,C), f(C).\n",
        lambda items, p, q: next((item in q for item in items if item in q or item not in p), False),
    ),
    "last": (
        "f(A) :- first(A,B), {p}(B), rest(A,C), nil(C).\nf(A) :- rest(A,B), f(B).\n",
        lambda items, p, _: items[-1] in p,
    ),
}


def in_lists(concept: str, rng: random.Random) -> Planted:
    (text, holds), (p, q) = LIST_CONCEPTS[concept], rng.sample(sorted(TRAITS), 2)
    background = "first([H|_],H).\nrest([_|T],T).\nnil([]).\n"
    background += "".join(f"{name}({item}).\n" for name, items in TRAITS.items() for item in sorted(items))

    def labelled(count: int) -> World:
        found: dict[bool, dict[str, bool]] = {True: {}, False: {}}
        while min(map(len, found.values())) < count // 2:
            items = rng.choices([*range(30), *sorted(TRAITS[p]) * 4], k=rng.randint(1, 12))
            if len(found[label := holds(items, TRAITS[p], TRAITS[q])]) < count // 2:
                found[label][f"f({items})"] = label
        return World(background, examples_text(found[True] | found[False]))

    types = {"f": ["list"], "first": ["list", "item"], "rest": ["list", "list"], "nil": ["list"]}
    types |= {name: ["item"] for name in TRAITS}
    bias = f"max_vars(5).\nmax_body(5).\nenable_recursion.\n{declared('f', types)}"
    bias += "".join(f"direction({name},(in,{'out' * (len(row) - 1)})).\n" for name, row in types.items())
    return Planted(text.format(p=p, q=q), text.count("("), bias, labelled(60), labelled(1000))


class Recipe(NamedTuple):
    make: Callable[[random.Random], Planted]
    #: "peer": judged beside Popper. "recovery": within a minute. "growth": against the task `base`.
    aim: str = "peer"
    base: str | None = None


PLANTED = {
    "trains-one-rule": Recipe(partial(in_structures, TRAINS, [6], 400)),
    "trains-three-rules": Recipe(partial(in_structures, TRAINS, [4, 5, 6], 1000)),
    "scenes-one-rule": Recipe(partial(in_structures, SCENES, [6], 200)),
    "scenes-two-rules": Recipe(partial(in_structures, SCENES, [6, 6], 400)),
    "game-three-rules": Recipe(partial(in_structures, GAME, [3, 4, 5], 300)),
    "game-six-rules": Recipe(partial(in_structures, GAME, [3, 4, 4, 5, 5, 6], 600)),
    "graph-one-rule": Recipe(partial(in_graph, [5], 1000, 500)),
    "graph-two-rules": Recipe(partial(in_graph, [4, 5], 1500, 1000)),
    **{f"lists-{concept}": Recipe(partial(in_lists, concept)) for concept in LIST_CONCEPTS},
    "trains-15-literals": Recipe(partial(in_structures, TRAINS, [15], 1000), "recovery"),
    "scenes-15-literals": Recipe(partial(in_structures, SCENES, [15], 1000), "recovery"),
    "trains-20-clauses": Recipe(partial(in_structures, WIDE_TRAINS, [4, 5] * 10, 3000), "recovery"),
    "game-20-clauses": Recipe(partial(in_structures, GAME, [4, 5] * 10, 2000), "recovery"),
}
SCALING = {
    "trains-1x": Recipe(partial(in_structures, TRAINS, [4, 5], 1000), "recovery"),
    "trains-x10": Recipe(partial(in_structures, TRAINS, [4, 5], 10_000), "growth", "trains-1x"),
    "trains-two-million": Recipe(partial(in_structures, TRAINS, [4, 5], 48_000), "recovery"),
    "graph-1x": Recipe(partial(in_graph, [4], 10_000, 1000), "recovery"),
    "graph-examples-x10": Recipe(partial(in_graph, [4], 10_000, 10_000), "growth", "graph-1x"),
    "graph-facts-x10": Recipe(partial(in_graph, [4], 100_000, 1000), "growth", "graph-1x"),
    "graph-two-million": Recipe(partial(in_graph, [4], 251_000, 1000), "recovery"),
}


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def planted_files(recipe: Recipe, rng: random.Random) -> dict[str, str]:
    task = recipe.make(rng)
    files = {"bias.pl": task.bias, "planted.pl": task.program}
    files["target.json"] = json.dumps({"aim": recipe.aim, "base": recipe.base, "size": task.size})
    for prefix, (background, examples) in (("", task.training), ("fresh/", task.fresh)):
        files |= {f"{prefix}bk.pl": background, f"{prefix}exs.pl": examples}
    return files


NAME = re.compile(r"\b[a-z]\w*")


def statements(file: Path) -> list[str]:
    text = re.sub(r"(?s)/\*.*?\*/|%\*.*?\*%|%[^\n]*|\A#[^\n]*", "", file.read_text(encoding="utf-8"))
    return [f"{part.strip()}.\n" for part in re.split(r"(?<!\.)\.(?=\s|\Z)", text) if part.strip()]


def shuffled(clauses: list[str], rng: random.Random) -> str:
    """Directives come first, and a relation that has more than ground facts keeps its order."""
    groups = defaultdict(list)
    for clause in clauses:
        groups[re.match(r"\w*", clause)[0]].append(clause)
    directives = groups.pop("", [])
    for group in groups.values():
        if not re.search(r":-|\b[A-Z_]", "".join(group)):
            rng.shuffle(group)
    return "".join(directives) + "".join(map("".join, rng.sample(list(groups.values()), len(groups))))


def disguised_files(task: Path, rng: random.Random) -> dict[str, str]:
    background, examples, bias = (statements(task / name) for name in ("bk.pl", "exs.pl", "bias.pl"))
    defined = {re.match(r"\w*", clause)[0] for clause in background}
    defined |= set(re.findall(r"head_pred\(\s*(\w+)", "".join(bias)))
    old = sorted(defined & set(NAME.findall("".join(bias))))
    new = dict(zip(old, (f"r{n}x" for n in rng.sample(range(10 * len(old)), len(old))), strict=True))

    def renamed(text: str, name: re.Pattern = NAME) -> str:
        return name.sub(lambda match: new.get(match[0], match[0]), text)

    return {
        "bk.pl": renamed(shuffled(background, rng)),
        "exs.pl": renamed(shuffled(examples, rng)),
        # A bias speaks of relations as constants; size(N), say, is a word of its own.
        "bias.pl": renamed("".join(rng.sample(bias, len(bias))), re.compile(r"\b[a-z]\w*\b(?!\()")),
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("series", choices=["planted", "scaling", "disguised"])
    parser.add_argument("out", type=Path, help="the folder to put the task folders in")
    parser.add_argument("--tasks", type=Path, help="the folder of tasks to disguise")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="just these tasks")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.series != "disguised":
        recipes = PLANTED if options.series == "planted" else SCALING
        makers = {name: partial(planted_files, recipe) for name, recipe in recipes.items()}
    elif options.tasks:
        tasks = sorted(bias.parent for bias in options.tasks.glob("*/bias.pl"))
        makers = {task.name: partial(disguised_files, task) for task in tasks}
    else:
        parser.error("disguised needs --tasks")
    for name in options.only or makers:
        # The tasks of a scaling series share their seed, and so their program.
        stem = name.partition("-")[0] if options.series == "scaling" else name
        write(options.out / name, makers[name](random.Random(f"{stem} {options.seed}")))
        print(options.out / name, flush=True)


if __name__ == "__main__":
    main()
