"""The cheapest set of rules that covers the positives: weighted set cover."""

from collections.abc import Sequence
from typing import NamedTuple

from hypolog.deadline import Deadline
from hypolog.search.rules.engine import Candidate
from hypolog.search.rules.pool import covered_once, undominated, union

#: Enough of the solver for a good choice, where none need be proved yet.
QUICK_NODES = 50


class Selection(NamedTuple):
    rules: list[Candidate]
    #: No other set of these candidates covers more, or as much with a smaller size.
    proved: bool


def select(
    candidates: Sequence[Candidate],
    wanted: int,
    max_rules: int | None,
    deadline: Deadline,
    max_nodes: int | None,
) -> Selection:
    """Cover as many `wanted` examples as can be. The solver gives up its proof after `max_nodes` nodes.

    With 0 it is not asked.
    """
    forced, rest, left = _reduce(candidates, wanted & union(candidates))
    selection = Selection(forced, True)
    if left and max_nodes == 0:
        selection = Selection(forced + _greedy(rest, left), False)
    elif left:
        from hypolog.search.rules.programming import cheapest_cover

        chosen, proved = cheapest_cover(rest, left, _greedy(rest, left), deadline, max_nodes)
        selection = Selection(forced + chosen, proved)
    if max_rules is not None and len(selection.rules) > max_rules:
        from hypolog.search.rules.programming import widest_cover

        selection = Selection(*widest_cover(candidates, wanted, max_rules, deadline, max_nodes))
    return selection


def _reduce(candidates: Sequence[Candidate], left: int) -> tuple[list[Candidate], list[Candidate], int]:
    """The rules that some example cannot do without, the rules still in question, and the examples left."""
    forced: list[Candidate] = []
    while True:
        candidates = undominated(candidates, left)
        if candidates and candidates[0].cover & left == left:
            return [*forced, candidates[0]], [], 0
        lonely = covered_once(candidates) & left
        essential = [candidate for candidate in candidates if candidate.cover & lonely]
        if not essential:
            return forced, candidates, left
        forced += essential
        left &= ~union(essential)


def _greedy(candidates: Sequence[Candidate], wanted: int) -> list[Candidate]:
    chosen: list[Candidate] = []
    while left := wanted & ~union(chosen):
        chosen.append(min(candidates, key=lambda c: -(c.cover & left).bit_count() / c.cost))
    for candidate in chosen[::-1]:
        if not candidate.cover & wanted & covered_once(chosen):
            chosen.remove(candidate)
    return chosen
