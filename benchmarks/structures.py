"""Rules planted in random relational structures, with near misses that make each literal needed.

A literal or a fact is a tuple: its relation, then its arguments. In a rule, the first argument of each
literal is bound by the head or by an earlier literal.
"""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

Atom = tuple[str, ...]
Binding = dict[str, str]
Index = dict[tuple[str, str], list[Atom]]


class Family(NamedTuple):
    """Relations that exclude each other: the arguments at `key` are a slot for at most one fact."""

    names: str
    types: str
    key: tuple[int, ...] = (0,)
    density: float = 1


@dataclass(frozen=True)
class Kind:
    target: str
    head: str
    #: The least and most objects of each type that a structure has to itself.
    objects: dict[str, tuple[int, int]]
    families: list[Family]
    #: The values that all structures share, and the types and facts of the relations on them.
    values: dict[str, list[str]] = field(default_factory=dict)
    fixed: dict[str, tuple[str, list[Atom]]] = field(default_factory=dict)

    @cached_property
    def family(self) -> dict[str, Family]:
        return {name: family for family in self.families for name in family.names.split()}

    @cached_property
    def types(self) -> dict[str, list[str]]:
        fixed = {name: types.split() for name, (types, _) in self.fixed.items()}
        return {name: family.types.split() for name, family in self.family.items()} | fixed

    @cached_property
    def fixed_facts(self) -> list[Atom]:
        return [(name, *row) for name, (_, rows) in self.fixed.items() for row in rows]

    def slot(self, atom: Atom) -> tuple:
        family = self.family.get(atom[0])
        return (family, *(atom[1 + place] for place in family.key)) if family else atom

    def is_ownership(self, relation: str) -> bool:
        """It links the whole to all its parts, so it fails of none."""
        family = self.family.get(relation)
        return bool(family) and family.key == (1,) and family.types.split()[0] == self.head.split()[0]


class Rule(NamedTuple):
    head: Atom
    body: list[Atom]
    types: dict[str, str]

    def __str__(self) -> str:
        return f"{atom_text(self.head)} :- {', '.join(map(atom_text, self.body))}."


def atom_text(atom: Atom) -> str:
    return f"{atom[0]}({','.join(atom[1:])})"


def ground(literal: Atom, binding: Binding) -> Atom:
    return (literal[0], *(binding[variable] for variable in literal[1:]))


def indexed(facts: Iterable[Atom]) -> Index:
    index = defaultdict(list)
    for fact in facts:
        index[fact[:2]].append(fact)
    return index


def proofs(body: list[Atom], binding: Binding, index: Index) -> Iterator[Binding]:
    if not body:
        yield binding
        return
    for fact in index.get((body[0][0], binding[body[0][1]]), ()):
        wider = dict(binding)
        if all(wider.setdefault(v, value) == value for v, value in zip(body[0][2:], fact[2:], strict=True)):
            yield from proofs(body[1:], wider, index)


def first_proof(rules: Iterable[Rule], example: Atom, index: Index) -> list[Atom] | None:
    """The facts that it uses."""
    for rule in rules:
        for binding in proofs(rule.body, dict(zip(rule.head[1:], example[1:], strict=True)), index):
            return [ground(literal, binding) for literal in rule.body]
    return None


def random_rule(kind: Kind, length: int, most_variables: int, rng: random.Random) -> Rule:
    """No variable stands alone, or twice in a literal."""
    while True:
        types = dict(zip("AB", kind.head.split(), strict=False))
        rule = Rule((kind.target, *types), [], types)
        for _ in range(30 * length):
            if len(rule.body) < length:
                _try_to_extend(kind, rule, most_variables, rng)
        uses = Counter(variable for literal in (rule.head, *rule.body) for variable in literal[1:])
        if len(rule.body) == length and min(uses.values()) > 1:
            return rule._replace(body=_tests_first(rule))


def _try_to_extend(kind: Kind, rule: Rule, most_variables: int, rng: random.Random) -> None:
    families = [family.names.split() for family in kind.families]
    name = rng.choice(rng.choice(families + [list(kind.fixed)] * (len(families) // 2) * bool(kind.fixed)))
    types, arguments = dict(rule.types), []
    for place, type_ in enumerate(kind.types[name]):
        old = [variable for variable in types if types[variable] == type_ and variable not in arguments]
        is_link = name in kind.family and kind.family[name].key == (1,)
        if old and (place == 0 or (not is_link and rng.random() < 0.3)):
            arguments.append(rng.choice(old))
        elif place == 0 or list(types.values()).count(type_) >= kind.objects.get(type_, (9,))[0]:
            return
        else:
            arguments.append(chr(ord("A") + len(types)))
            types[arguments[-1]] = type_
    literal = (name, *arguments)
    if len(types) <= most_variables and kind.slot(literal) not in map(kind.slot, rule.body):
        rule.types.update(types)
        rule.body.append(literal)


def _tests_first(rule: Rule) -> list[Atom]:
    """Each literal comes as soon as its variables are bound."""
    atoms = [rule.head, *rule.body]
    bound_at = {v: next(n for n, atom in enumerate(atoms) if v in atom[1:]) for v in rule.types}
    return sorted(rule.body, key=lambda literal: max(bound_at[variable] for variable in literal[1:]))


class Structure:
    def __init__(self, kind: Kind, name: str, rng: random.Random) -> None:
        self.kind, self.rng = kind, rng
        self.domains = kind.values | {
            type_: [f"{name}_{type_[0]}{n}" for n in range(rng.randint(*counts))]
            for type_, counts in kind.objects.items()
        }
        self.slots: dict[tuple, Atom] = {}
        for family in kind.families:
            types = family.types.split()
            for key in itertools.product(*(self.domains[types[place]] for place in family.key)):
                self.redraw((family, *key))

    def redraw(self, slot: tuple) -> None:
        family, *key = slot
        self.slots.pop(slot, None)
        if self.rng.random() < family.density:
            given, types = dict(zip(family.key, key, strict=True)), family.types.split()
            row = [given.get(place) or self.rng.choice(self.domains[t]) for place, t in enumerate(types)]
            if len(row) != 2 or row[0] != row[1]:
                self.slots[slot] = (self.rng.choice(family.names.split()), *row)

    def index(self) -> Index:
        return indexed([*self.slots.values(), *self.kind.fixed_facts])

    def instances(self) -> list[Atom]:
        rows = itertools.product(*(self.domains[type_] for type_ in self.kind.head.split()))
        return [(self.kind.target, *row) for row in rows]

    def plant(self, rule: Rule, missing: Atom | None, program: list[Rule]) -> bool:
        """Make `rule` alone hold of an instance, or all but hold for want of the literal `missing`."""
        if (binding := self._binding(rule, missing)) is None:
            return False
        facts = [ground(one, binding) for one in rule.body if one != missing and one[0] in self.kind.family]
        kept = {self.kind.slot(fact): fact for fact in facts}
        self.slots |= kept
        unwanted = [other for other in program if missing or other is not rule]
        for _ in range(60):
            if (proof := first_proof(unwanted, ground(rule.head, binding), self.index())) is None:
                return len(kept) == len(facts)
            loose = [s for s in map(self.kind.slot, proof) if s in self.slots and s not in kept]
            if not loose:
                break
            self.redraw(self.rng.choice(loose))
        return False

    def _binding(self, rule: Rule, missing: Atom | None) -> Binding | None:
        """Variables are named in the order in which they get their values."""
        binding: Binding = {}
        for variable, type_ in rule.types.items():
            due = [one for one in rule.body if one[0] in self.kind.fixed and max(one[1:]) == variable]
            values = [
                value
                for value in self.domains[type_]
                if (type_ in self.kind.values or value not in binding.values())
                and all(
                    (ground(one, binding | {variable: value}) in self.kind.fixed_facts) == (one != missing)
                    for one in due
                )
            ]
            if not values:
                return None
            binding[variable] = self.rng.choice(values)
        return binding


def planted_structure(
    kind: Kind, name: str, program: list[Rule], case: tuple[Rule, Atom | None], rng: random.Random
) -> Structure | None:
    attempts = (Structure(kind, name, rng) for _ in range(12))
    return next((structure for structure in attempts if structure.plant(*case, program)), None)


def cases(kind: Kind, rule: Rule) -> list[tuple[Rule, Atom | None]]:
    """A near miss for each literal that can fail, and as many hits."""
    misses = [(rule, literal) for literal in rule.body if not kind.is_ownership(literal[0])]
    return [case for miss in misses for case in ((rule, None), miss)]


def random_program(kind: Kind, lengths: list[int], most_variables: int, rng: random.Random) -> list[Rule]:
    """Each rule and each literal is needed: all their cases can be planted."""
    program: list[Rule] = []
    while len(program) < len(lengths):
        rule = random_rule(kind, lengths[len(program)], most_variables, rng)
        wider = [*program, rule]
        due = [*cases(kind, rule)[1::2], *((one, None) for one in wider)]
        if all(planted_structure(kind, "s", wider, case, rng) for case in due):
            program = wider
    return program


def labelled_world(
    kind: Kind, program: list[Rule], count: int, prefix: str, rng: random.Random
) -> tuple[list[Atom], dict[Atom, bool]]:
    """The facts and labels of `count` structures. One in five is left as chance made it."""
    due = itertools.cycle([case for rule in program for case in cases(kind, rule)])
    facts, labels = list(kind.fixed_facts), {}
    for number in range(count):
        name = f"{prefix}{number}"
        planted = planted_structure(kind, name, program, next(due), rng) if number % 5 else None
        structure = planted or Structure(kind, name, rng)
        index = structure.index()
        facts += structure.slots.values()
        labels |= {atom: first_proof(program, atom, index) is not None for atom in structure.instances()}
    return facts, labels
