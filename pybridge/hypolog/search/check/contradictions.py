"""Searches that contradict themselves, which trying object after object would take long to show."""

from collections.abc import Iterator

from hypolog.search.check.goals import Bindings, Block, Goal, Junction, Literal, Variable
from hypolog.search.check.values import Row
from hypolog.search.check.world import World

_MOST_UNFOLDINGS = 3


def contradicts_itself(world: World, search: Block) -> bool:
    """Its parts and the rules force some atom to be both true and false, whatever the variables stand for."""
    forced = {entry for part in search.parts for entry in _forced(world, part, {}, _MOST_UNFOLDINGS)}
    return any((atom, not truth) in forced for atom, truth in forced)


def _forced(
    world: World, goal: Goal, arguments: Bindings, unfoldings: int
) -> Iterator[tuple[tuple[str, bool, Row], bool]]:
    if isinstance(goal, Junction) and goal.needs_all:
        for part in goal.parts:
            yield from _forced(world, part, arguments, unfoldings)
    elif isinstance(goal, Literal) and all(type(arg) is Variable for arg in goal.args):
        row = tuple([arguments.get(arg, arg) for arg in goal.args])
        yield (goal.name, goal.stated, row), goal.positive
        if unfoldings and not goal.stated and (known := world.known(goal.name, len(row))).unfolds:
            defined = known.definition.goal if goal.positive else known.definition.goal.negated
            yield from _forced(world, defined, known.definition.at(row), unfoldings - 1)
