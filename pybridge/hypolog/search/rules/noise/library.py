"""The parts found so far (prolog/hypolog/parts.pl), and the rules that are made of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hypolog.search.bitsets import bitset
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
        self._places: dict[tuple[int, int, int], int] = {}
        self._required = sum(1 << v for v in bias.required_variables if v in self._head.variables)
        self._inequality = self.engine.inequality()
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

    def vary(self, model: Part, bodies: Sequence[Body]) -> list[int]:
        """Add parts with these bodies, negated if `model` is. Gives the places of those that can serve."""
        flip = self.positives | self.negatives if model.negated else 0
        extra, arity = model.cost - atoms_cost(self.body(model)), len(self._head.variables)
        parts = []
        for body, cover in zip(bodies, self.measure(bodies), strict=True):
            used = bitset(variable for atom in body for variable in atom.variables)
            counts = (used >> arity).bit_count(), self._required & ~used
            parts.append(Part(cover ^ flip, atoms_cost(body) + extra, *counts, body, model.negated))
        self._add(parts)
        return [self._places[key] for part in parts if (key := _key(part)) in self._places]

    def copied(self, rule: Recipe, source: "Library") -> Recipe | None:
        """A rule of another library of this target, unless a part of it covers no positive here."""
        copy = self.heads[rule.head]
        for part in (source.parts[index] for index in rule.parts):
            body = source.body(part)
            if not (places := self.vary(part._replace(source=body), [body])):
                return None
            copy = self.joined(copy, places[0])
        return copy

    def fused(self, first: Part, second: Part) -> Body:
        """One body for two that start alike, in which they share that start."""
        one, other = self.body(first), self.body(second)
        shared = next((i for i, pair in enumerate(zip(one, other)) if pair[0] != pair[1]), 0)  # noqa: B905
        known = 1 + max((v for atom in (self._head, *one[:shared]) for v in atom.variables), default=-1)
        shift = len(self._head.variables) + first.variables - known
        return one + _shifted(other[shared:], known, shift) if shared else ()

    def doubled(self, body: Body) -> list[Body]:
        """The body for two different things, if its first literal brings one and rules may say so."""
        first, last = len(self._head.variables), max(v for atom in body for v in (0, *atom.variables))
        if not self._inequality or max(body[0].variables, default=-1) != first:
            return []
        again = _shifted(body, first, last + 1 - first)
        return [(*body, again[0], self._inequality._replace(variables=(first, last + 1)), *again[1:])]

    def fits(self, recipe: Recipe) -> bool:
        return not recipe.missing and recipe.size <= self.max_size and recipe.variables <= self.max_variables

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

    def stumps(self, recipe: Recipe) -> list[Recipe]:
        """The rule without each of its parts, if it has several."""
        return [self.without(recipe, index) for index in recipe.parts if len(recipe.parts) > 1]

    def rule(self, head: int, parts: Iterable[Part]) -> Rule:
        atoms, arity, shift = list(self._choices[head]), len(self._head.variables), 0
        for part in sorted(parts, key=lambda part: (part.negated, part.variables > 0)):
            if part.negated:
                atoms.append(self.engine.negation(self.body(part)))
                continue
            atoms += _shifted(self.body(part), arity, shift)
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
            known = self._places.get(_key(part))
            if part.cover & self.positives and (known is None or part.cost < self.parts[known].cost):
                self._places[_key(part)] = len(self.parts)
                self.parts.append(part)
                new.append(part)
        if new:
            self.covers.extend([part.cover for part in new])
            self.traits = np.hstack([self.traits, np.array([part[1:4] for part in new]).T])


def _key(part: Part) -> tuple[int, int, int]:
    return part.cover, part.missing, part.variables


def _shifted(body: Body, first: int, shift: int) -> Body:
    """With the variables from `first` on renumbered."""
    return tuple(
        atom._replace(variables=tuple(v + shift * (v >= first) for v in atom.variables)) for atom in body
    )
