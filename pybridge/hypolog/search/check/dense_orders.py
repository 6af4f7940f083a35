"""Definitions that speak only of the order of numbers, in a world that may have unmentioned ones.

Take the order in which runs of one, two and three adjacent points are spread densely, with
endlessly many objects beside it that are no numbers. Any finite set of numbers can be placed in it,
each at whichever kind of point we like, and what is true of a point depends only on its kind. So
if a definition holds at one kind and fails at another, it can fit any examples.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from hypolog.search.check.goals import (
    EQUAL,
    LESS,
    Bindings,
    Block,
    Goal,
    Junction,
    Literal,
    Predicate,
    subgoals,
)

_RUN_LENGTHS = (1, 2, 3)
_MAX_VARIABLES = 4


class _Point(NamedTuple):
    run: Fraction
    place: int
    length: int


def varies_in_dense_order(predicate: Predicate) -> bool:
    blocks = {part.search for part, _, _ in subgoals(predicate.goal) if isinstance(part, Block)}
    if sum(len(block.variables) for block in blocks) > _MAX_VARIABLES:
        return False
    kinds = [_Point(Fraction(0), place, length) for length in _RUN_LENGTHS for place in range(length)]
    return len({_holds(predicate.goal, predicate.at([point])) for point in kinds}) == 2


def _holds(goal: Goal, bindings: Bindings) -> bool:
    if isinstance(goal, Literal):
        left, right = (bindings[arg] for arg in goal.args)
        if goal.name == EQUAL:
            return bool(left == right) == goal.positive
        are_numbers = isinstance(left, _Point) and isinstance(right, _Point)
        return (are_numbers and (left < right if goal.name == LESS else left <= right)) == goal.positive
    if isinstance(goal, Junction):
        return (all if goal.needs_all else any)(_holds(part, bindings) for part in goal.parts)
    assert isinstance(goal, Block)
    return _exists(goal, 0, bindings) == goal.positive


def _exists(block: Block, bound: int, bindings: Bindings) -> bool:
    if bound == len(block.variables):
        return all(_holds(part, bindings) for part in block.parts)
    variable = block.variables[bound]
    return any(_exists(block, bound + 1, bindings | {variable: value}) for value in _candidates(bindings))


def _candidates(bindings: Bindings) -> Iterator[object]:
    """One object for each way to stand to those that are bound."""
    runs = {value.run: value.length for value in bindings.values() if isinstance(value, _Point)}
    ends = [min(runs) - 1, *sorted(runs), max(runs) + 1]
    new_runs = [((low + high) / 2, length) for low, high in pairwise(ends) for length in _RUN_LENGTHS]
    for run, length in [*runs.items(), *new_runs]:
        yield from (_Point(run, place, length) for place in range(length))
    yield from (value for value in bindings.values() if not isinstance(value, _Point))
    yield object()
