"""Whether equalities and comparisons of unknown values can hold together. Numbers are dense."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, pairwise
from typing import NamedTuple

from hypolog.search.check.goals import EQUAL, LESS
from hypolog.search.check.values import Stranger, Value, is_named

_MAX_RUNS = 50

#: Counts work, and raises when time or steps run out.
Tick = Callable[[int], None]


class Claim(NamedTuple):
    name: str
    left: Value
    right: Value
    positive: bool


def conflicts(claims: Mapping[int, Claim], tick: Tick) -> Iterator[list[int]]:
    """Small sets of the claims that cannot all hold."""
    for group in _groups(claims):
        if not _Order([claims[key] for key in group], tick).is_consistent():
            yield _smaller(group, claims, tick)


def _smaller(group: list[int], claims: Mapping[int, Claim], tick: Tick) -> list[int]:
    """Drop what the conflict does not need: large runs of claims first, and single ones if few are left."""
    run = len(group)
    while (run := run // 2) and len(group) <= run * _MAX_RUNS:
        for start in reversed(range(0, len(group), run)):
            fewer = group[:start] + group[start + run :]
            if not _Order([claims[key] for key in fewer], tick).is_consistent():
                group = fewer
    return group


def merges_strangers(claims: Mapping[int, Claim], tick: Tick) -> bool:
    """Whether they make a stranger equal to something else."""
    orders = (_Order([claims[key] for key in group], tick) for group in _groups(claims))
    return any(
        left != right and order.are_equal(left, right)
        for order in orders
        for left in order.terms
        if isinstance(left, Stranger)
        for right in order.terms
    )


def _groups(claims: Mapping[int, Claim]) -> Iterator[list[int]]:
    """Claims that share no unknown value are independent."""
    users = defaultdict(list)
    for key, claim in claims.items():
        for side in (claim.left, claim.right):
            if not is_named(side):
                users[side].append(key)
    while users:
        group: dict[int, None] = {}
        waiting = users.popitem()[1]
        while waiting:
            group[key := waiting.pop()] = None
            waiting += users.pop(claims[key].left, []) + users.pop(claims[key].right, [])
        yield list(group)


class _Order:
    """A graph with an arc from a to b where a =< b, or a = b."""

    def __init__(self, claims: list[Claim], tick: Tick) -> None:
        self._tick = tick
        self.terms = list(dict.fromkeys(side for claim in claims for side in (claim.left, claim.right)))
        self._arcs: dict[Value, list[Value]] = defaultdict(list)
        self._reached: dict[Value, set[Value]] = {}
        named = [term for term in self.terms if is_named(term)]
        numbers = sorted(term for term in named if isinstance(term, int | float))
        self._distinct = [(c.left, c.right) for c in claims if c.name == EQUAL and not c.positive]
        self._distinct += combinations(named, 2)
        for claim in claims:
            if claim.name == EQUAL and claim.positive:
                self._add(claim.left, claim.right)
                self._add(claim.right, claim.left)
        compared = [side for c in claims if c.name != EQUAL and c.positive for side in (c.left, c.right)]
        self._numeric = {term for start in [*numbers, *compared] for term in self._above(start)}
        self._reached = {}
        for low, high in pairwise(numbers):
            self._add(low, high)
        for name, left, right, positive in claims:
            # A denied comparison says nothing of a value that need not be a number.
            if name != EQUAL and left in self._numeric and right in self._numeric:
                self._add(*((left, right) if positive else (right, left)))
                self._distinct += [(left, right)] if (name == LESS) == positive else []

    def _add(self, low: Value, high: Value) -> None:
        self._arcs[low].append(high)

    def _above(self, start: Value) -> set[Value]:
        if start not in self._reached:
            reached, waiting = {start}, [start]
            while waiting:
                new = set(self._arcs[waiting.pop()]) - reached
                reached |= new
                waiting += new
            self._reached[start] = reached
            self._tick(len(reached) // 8)
        return self._reached[start]

    def are_equal(self, left: Value, right: Value) -> bool:
        return right in self._above(left) and left in self._above(right)

    def is_consistent(self) -> bool:
        if any(is_named(term) and not isinstance(term, int | float) for term in self._numeric):
            return False
        return not any(self.are_equal(left, right) for left, right in self._distinct)
