"""The parts found so far (prolog/hypolog/parts.pl), and the rules that are made of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hypolog.search.rules.engine import LITERAL, Target, atoms_cost
from hypolog.search.rules.noise.covers import Array, Covers, Meter
from hypolog.search.rules.noise.engine import Body, Found, PartEngine
from hypolog.task.model import Atom, Bias, Rule


class Part(NamedTuple):
    cover: int
    cost: int
    #: How many it has beyond those of the head.
    variables: int
    missing: int
    #: Its body, or the number by which Prolog knows it.
    source: Body | int
    negated: bool = False


class Recipe(NamedTuple):
    """A rule: a choice of constants for the head, and the places of its parts in the library."""

    head: int
    parts: tuple[int, ...]
    cover: int
    cost: int
    variables: int
    missing: int

    @property
    def size(self) -> int:
        return self.cost // LITERAL


class Library:
    def __init__(
        self, target: Target, bias: Bias, positives: Sequence[int], negatives: Sequence[int], meter: Meter
    ) -> None:
        self.engine, self._meter = PartEngine(target, positives, negatives), meter
        self._head = Atom(target.relation.name, tuple(range(target.relation.arity)))
        self.max_size, self.max_variables = bias.max_body + 1, bias.max_variables
        self.positives = (1 << len(positives)) - 1
        self.negatives = ((1 << len(negatives)) - 1) << len(positives)
        self.parts: list[Part] = []
        self.covers = Covers(len(positives), len(negatives), meter)
        #: A row each for the costs, the numbers of variables and the missing variables of the parts.
        self.traits: Array = np.zeros((3, 0), np.int64)
        self._cheapest: dict[tuple[int, int, int], int] = {}
        self._required = sum(1 << v for v in bias.required_variables if v in self._head.variables)
        self._choices = self.engine.head_choices()
        self.heads = [self._bare(index, cover) for index, cover in enumerate(self.measure(self._choices))]

    def take(self, found: Iterable[Found]) -> None:
        parts, head_cost, everything = [], atoms_cost([self._head]), self.positives | self.negatives
        for number, cost, variables, missing, may_negate, cover in found:
            part = Part(cover, cost - head_cost, variables - len(self._head.variables), missing, number)
            parts.append(part)
            if may_negate:
                parts.append(part._replace(cover=everything ^ cover, cost=part.cost + 2, negated=True))
        self._add(parts)

    def vary(self, model: Part, bodies: Sequence[Body]) -> None:
        """Add parts that are like `model`, with these bodies."""
        flip = self.positives | self.negatives if model.negated else 0
        extra = model.cost - atoms_cost(self.body(model))
        self._add(
            model._replace(cover=cover ^ flip, cost=atoms_cost(body) + extra, source=body)
            for body, cover in zip(bodies, self.measure(bodies), strict=True)
        )

    def measure(self, bodies: Sequence[Body]) -> list[int]:
        covers, work = self.engine.measure(bodies) if bodies else ([], 0)
        self._meter.work += work
        return covers

    def body(self, part: Part) -> Body:
        return self.engine.body(part.source) if isinstance(part.source, int) else part.source

    def joined(self, recipe: Recipe, index: int) -> Recipe:
        part = self.parts[index]
        return Recipe(
            recipe.head,
            (*recipe.parts, index),
            recipe.cover & part.cover,
            recipe.cost + part.cost,
            recipe.variables + part.variables,
            recipe.missing & part.missing,
        )

    def without(self, recipe: Recipe, left_out: int) -> Recipe:
        rest = self.heads[recipe.head]
        for index in recipe.parts:
            rest = rest if index == left_out else self.joined(rest, index)
        return rest

    def rule(self, head: int, parts: Iterable[Part]) -> Rule:
        atoms, arity, shift = list(self._choices[head]), len(self._head.variables), 0
        for part in sorted(parts, key=lambda part: (part.negated, part.variables > 0)):
            if part.negated:
                atoms.append(self.engine.negation(self.body(part)))
                continue
            for atom in self.body(part):
                atoms.append(atom._replace(variables=tuple(v + shift * (v >= arity) for v in atom.variables)))
            shift += part.variables
        return Rule(self._head, tuple(atoms))

    def _bare(self, index: int, cover: int) -> Recipe:
        atoms = (self._head, *self._choices[index])
        constants = sum(1 << atom.variables[0] for atom in self._choices[index])
        return Recipe(
            index, (), cover, atoms_cost(atoms), len(self._head.variables), self._required & ~constants
        )

    def _add(self, parts: Iterable[Part]) -> None:
        new = []
        for part in parts:
            key = part.cover, part.missing, part.variables
            if part.cover & self.positives and part.cost < self._cheapest.get(key, part.cost + 1):
                self._cheapest[key] = part.cost
                new.append(part)
        if new:
            self.parts += new
            self.covers.extend([part.cover for part in new])
            self.traits = np.hstack([self.traits, np.array([part[1:4] for part in new]).T])
