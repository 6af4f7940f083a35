"""Small random tasks, and their best programs by an enumeration of every clause."""

import os
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations, product

from popper_tasks import write_task

SEEDS = range(int(os.environ.get("HYPOLOG_SEEDS", "3")))


@dataclass
class World:
    """Literals are (name, variables), and the head has the variables 0 to arity - 1."""

    facts: dict
    arities: dict
    size: int
    arity: int
    max_variables: int
    max_body: int
    repeats: bool = False
    datalog: bool = True
    modes: dict | None = None

    def literals(self):
        variables = range(self.max_variables)
        for name, arity in self.arities.items():
            tuples = product(variables, repeat=arity) if self.repeats else permutations(variables, arity)
            yield from ((name, arguments) for arguments in tuples)

    def bodies(self):
        for length in range(1, self.max_body + 1):
            yield from filter(self.allows, combinations(self.literals(), length))

    def allows(self, body):
        head, used = set(range(self.arity)), {v for _, arguments in body for v in arguments}
        if self.datalog and not head <= used:
            return False
        if not used <= closure(head, body, lambda _, arguments, known: known & set(arguments)):
            return False
        if self.modes is None:
            return True
        given = self.inputs("t", sorted(head))
        safe = closure(given, body, lambda name, arguments, known: self.inputs(name, arguments) <= known)
        return used <= safe

    def inputs(self, name, arguments):
        return {variable for variable, mode in zip(arguments, self.modes[name], strict=True) if mode == "in"}

    def __post_init__(self):
        self.assignments = list(product(range(self.size), repeat=self.max_variables))
        self.rows = cache(self._rows)

    def _rows(self, literal):
        name, arguments = literal
        holds = (tuple(values[v] for v in arguments) in self.facts[name] for values in self.assignments)
        return sum(1 << row for row, true in enumerate(holds) if true)

    def covered(self, body):
        rows, width = -1, self.size ** (self.max_variables - self.arity)
        for literal in body:
            rows &= self.rows(literal)
        heads = product(range(self.size), repeat=self.arity)
        return frozenset(head for index, head in enumerate(heads) if rows >> index * width & (1 << width) - 1)


def closure(known, body, fires):
    known = set(known)
    for _ in body:
        known |= {v for name, arguments in body if fires(name, arguments, known) for v in arguments}
    return known


def least_size(world, positives, negatives, allowed=lambda body: True, max_clauses=99):
    rules = ((1 + len(body), world.covered(body)) for body in filter(allowed, world.bodies()))
    return least_fit(rules, positives, negatives, max_clauses)


def least_fit(rules, positives, negatives, max_clauses=99):
    """The least size of a set of `rules` that fits. They are pairs of a size and what is covered."""
    cheapest = {}
    for size, covered in rules:
        if not covered & negatives:
            cheapest[covered & positives] = min(size, cheapest.get(covered & positives, size))

    @cache
    def cost(left, clauses):
        if not left:
            return 0
        first = min(left)
        options = [s + cost(left - c, clauses - 1) for c, s in cheapest.items() if first in c and clauses]
        return min(options, default=float("inf"))

    return cost(positives, max_clauses)


def random_task(random, arities=None, **settings):
    arity = random.choice([1, 1, 2])
    size = random.randint(9, 13) if arity == 1 else random.randint(4, 6)
    arities = arities or {"a": 1, "b": 1, "p": 2, "q": 2}
    facts = {}
    for name, width in arities.items():
        density = 0.5 if width == 1 else random.choice([1.0, 1.5, 2.5]) / size ** (width - 1)
        facts[name] = {row for row in product(range(size), repeat=width) if random.random() < density}
    if random.random() < 0.5:  # a function, and one that never maps a thing to itself
        facts["q"] = {(x, random.choice([y for y in range(size) if y != x])) for x in range(size)}
        facts["p"] = {(x, y) for x, y in facts["p"] if x != y}
    max_variables, max_body = random.choice([(3, 4), (4, 3)] if arity == 2 else [(3, 4), (3, 3), (4, 3)])
    world = World(
        facts, arities, size, arity, max_variables, max_body - settings.get("repeats", False), **settings
    )
    everything = list(product(range(size), repeat=arity))
    useful = [c for c in map(world.covered, world.bodies()) if 0 < len(c) < len(everything) / 2]
    positives = frozenset().union(*random.sample(useful, min(len(useful), random.randint(1, 3))))
    positives = frozenset(random.sample(sorted(positives), min(len(positives), 10)) or everything[:1])
    others = [example for example in everything if example not in positives]
    return world, positives, frozenset(random.sample(others, (len(others) * 3 + 3) // 4))


def atom(name, values):
    return f"{name}({','.join(f'c{value}' for value in values)})"


def fact_text(world):
    return "\n".join(f"{atom(name, row)}." for name, rows in world.facts.items() for row in sorted(rows))


def popper_folder(path, world, positives, negatives, extra="", background=None):
    bias = [
        f"max_vars({world.max_variables}). max_body({world.max_body}). head_pred(t,{world.arity}).",
        extra,
    ]
    bias += [f"body_pred({name},{arity})." for name, arity in world.arities.items()]
    bias += [f"direction({name},({','.join(modes)},))." for name, modes in (world.modes or {}).items()]
    bias += [] if world.datalog else ["non_datalog."]
    examples = ([atom("t", example) for example in sorted(group)] for group in (positives, negatives))
    return write_task(path, background or fact_text(world), *examples, "\n".join(bias))


def hyp_file(path, world, positives, negatives, *settings):
    """With plain rules only."""
    lines = [f"target t/{world.arity}.", fact_text(world), *(f"set {setting}." for setting in settings)]
    lines += [f"set max_variables = {world.max_variables}, max_body = {world.max_body}, recursion = false."]
    lines += [f"set {extra} = false." for extra in ("constants", "inequality", "negation", "universals")]
    lines += [f"{atom('t', e)}." for e in positives] + [f"not {atom('t', e)}." for e in negatives]
    (path / "task.hyp").write_text("\n".join(lines))
    return path / "task.hyp"


def least_cost(rules, positives, negatives, max_clauses=99):
    """The least size + fp + fn of a set of `rules`, which are pairs of a size and what is covered."""
    sizes = {}
    for size, covered in rules:
        if len(covered & positives) > size:
            key = covered & (positives | negatives)
            sizes[key] = min(size, sizes.get(key, size))
    least, programs = len(positives), {frozenset(): 0}
    for _ in range(min(max_clauses, len(positives) // 2)):
        longer = {}
        for (covered, size), (more, added) in product(programs.items(), sizes.items()):
            if size + added + len((both := covered | more) & negatives) < least:
                longer[both] = min(size + added, longer.get(both, least))
                least = min(least, size + added + len(both & negatives) + len(positives - both))
        programs = longer
    return least
