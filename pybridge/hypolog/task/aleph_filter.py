"""The parts of an Aleph bias that concern a whole rule: layers, recall, length and repeated relations."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from hypolog.task.model import Atom, Mode, Relation, Rule


class Use(NamedTuple):
    """A modeb. `relation` is that of its literals, and `declared` the one that determinations name."""

    relation: Relation
    modes: tuple[Mode, ...]
    recall: float
    declared: Relation | None

    def fits(self, literal: Atom) -> bool:
        return literal.relation == self.relation and all(
            (variable < 0) == (mode == "constant")
            for variable, mode in zip(literal.variables, self.modes, strict=True)
        )


class HeadShape(NamedTuple):
    """A modeh. An argument that is a term needs an equation: (position, its relation, modes of its parts)."""

    relation: Relation
    modes: tuple[Mode, ...]
    equations: tuple[tuple[int, Relation, tuple[Mode, ...]], ...]


@dataclass(frozen=True)
class AlephFilter:
    shapes: tuple[HeadShape, ...]
    #: Each target, with what its determinations allow.
    uses: tuple[tuple[Relation, tuple[Use, ...]], ...]
    max_body: int
    max_layers: float
    max_occurrences: float

    def allows(self, rules: Sequence[Rule]) -> bool:
        return all(
            any(self._fits(rule, shape) for shape in self.shapes if shape.relation == rule.head.relation)
            for rule in rules
        )

    def _fits(self, rule: Rule, shape: HeadShape) -> bool:
        body, head = list(rule.body), list(zip(rule.head.variables, shape.modes, strict=True))
        for position, relation, modes in shape.equations:
            whole = rule.head.variables[position]
            equation = next((a for a in body if a.relation == relation and a.variables[0] == whole), None)
            if equation is None:
                return False
            body.remove(equation)
            head += zip(equation.variables[1:], modes, strict=True)
        if len(body) > self.max_body:
            return False
        allowed = dict(self.uses)[shape.relation]
        options = [[(literal, use) for use in allowed if use.fits(literal)] for literal in body]
        given = [variable for variable, mode in head if mode == "in"]
        layers = _layers(given, [option for choices in options for option in choices])
        options = [[option for option in choices if self._in_reach(*option, layers)] for choices in options]
        return (
            all(variable in layers for variable, mode in head if mode == "out")
            and all(options)
            and self._few_enough(shape.relation, [choices[0][1] for choices in options])
            and _within_recall(options)
        )

    def _in_reach(self, literal: Atom, use: Use, layers: dict[int, int]) -> bool:
        return _layer(literal, use, layers) < self.max_layers + 1

    def _few_enough(self, target: Relation, uses: list[Use]) -> bool:
        counts = Counter([target, *(use.declared for use in uses if use.declared)])
        return max(counts.values()) <= self.max_occurrences


def _layers(given: Iterable[int], options: list[tuple[Atom, Use]]) -> dict[int, int]:
    """For each variable that the body can reach, the fewest literals that lead to it from the head."""
    layers = dict.fromkeys(given, 0)
    while reached := {
        variable: int(layer)
        for literal, use in options
        if (layer := _layer(literal, use, layers)) < math.inf
        for variable in _variables(literal, use, "out")
        if layer < layers.get(variable, math.inf)
    }:
        layers |= reached
    return layers


def _variables(literal: Atom, use: Use, wanted: Mode) -> tuple[int, ...]:
    return tuple(v for v, mode in zip(literal.variables, use.modes, strict=True) if mode == wanted)


def _layer(literal: Atom, use: Use, layers: dict[int, int]) -> float:
    return 1 + max((layers.get(variable, math.inf) for variable in _variables(literal, use, "in")), default=0)


def _within_recall(options: list[list[tuple[Atom, Use]]]) -> bool:
    """A mode gives at most `recall` literals for the same inputs."""
    bounded = [
        {(use, _variables(literal, use, "in")) for literal, use in choices}
        for choices in options
        if all(use.recall < math.inf for _, use in choices)
    ]
    return any(
        all(count <= use.recall for (use, _), count in Counter(choice).items())
        for choice in product(*bounded)
    )
