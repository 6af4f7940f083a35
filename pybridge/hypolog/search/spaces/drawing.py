"""Chooses the part of a space's order that a drawing shows."""

from collections.abc import Iterable
from itertools import chain, islice

from hypolog.errors import InputError
from hypolog.result.space import Lattice, Node, Standing
from hypolog.search.spaces.meter import Meter
from hypolog.search.spaces.order import H, Order
from hypolog.search.spaces.problem import Problem

MAX_NODES = 256

_MAX_BEYOND = 24


def drawable_part(problem: Problem[H]) -> Lattice:
    """The whole order; or else the members, with what lies just beyond S and G if that is little."""
    members = dict.fromkeys(islice(problem.members(), MAX_NODES + 1))
    if len(members) > MAX_NODES:
        raise InputError(f"the space has more than the {MAX_NODES} members that can be drawn")
    specific, general = (set(side(Meter(problem.deadline))) for side in (problem.specific, problem.general))
    order, is_whole = problem.order_around(list(members), MAX_NODES)
    shown = list(islice(order, MAX_NODES + 1))
    if len(shown) > MAX_NODES:
        beyond = chain(*map(order.below, specific), *map(order.above, general))
        shown, is_whole = [*members, *_if_few(beyond, MAX_NODES - len(members))], False
    if not shown:
        raise InputError(f"the space is empty, and more than {MAX_NODES} hypotheses cannot be drawn")
    shown.sort(key=problem.definition)
    positions = {hypothesis: position for position, hypothesis in enumerate(shown)}
    edges = tuple(
        (positions[lower], positions[upper]) for upper in shown for lower in _shown_below(order, upper, shown)
    )

    def node(hypothesis: H) -> Node:
        standing = _STANDINGS[hypothesis in specific, hypothesis in general]
        return Node(
            problem.label(hypothesis),
            problem.definition(hypothesis),
            standing if hypothesis in members else Standing.REFUTED,
        )

    return Lattice(tuple(map(node, shown)), edges, is_whole)


_STANDINGS = {
    (False, False): Standing.BETWEEN,
    (True, False): Standing.SPECIFIC,
    (False, True): Standing.GENERAL,
    (True, True): Standing.BOTH,
}


def _if_few(hypotheses: Iterable[H], room: int) -> list[H]:
    distinct: dict[H, None] = {}
    for hypothesis in hypotheses:
        distinct[hypothesis] = None
        if len(distinct) > min(room, _MAX_BEYOND):
            return []
    return list(distinct)


def _shown_below(order: Order[H], hypothesis: H, shown: list[H]) -> list[H]:
    """Those that are immediately below it, among those shown."""
    nearest: list[H] = []
    lower = (other for other in shown if other != hypothesis and order.at_most(other, hypothesis))
    for other in sorted(lower, key=order.level, reverse=True):
        if not any(order.at_most(other, between) for between in nearest):
            nearest.append(other)
    return nearest
