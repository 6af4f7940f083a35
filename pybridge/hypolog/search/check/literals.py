"""What the evidence says of one literal: true, false, or None for unknown."""

import math
from collections.abc import Iterable, Sequence
from copy import copy

from hypolog.search.check.goals import AT_MOST, EQUAL, LESS
from hypolog.search.check.tables import Positions
from hypolog.search.check.values import VAGUE, WILD, Row, Stranger, Unknown, Value, computed, is_named
from hypolog.search.check.world import Known, World

COMPARISONS = (EQUAL, LESS, AT_MOST)
_MAX_TERM_DEPTH = 4


class Evidence:
    """The stated facts of a world, over its objects and those that a hypothesis adds.

    With `loose_equality` a stranger may be equal to anything, and so a term such as f(stranger) is
    one more object.
    """

    def __init__(self, world: World, extra: Iterable[Value] = (), loose_equality: bool = False) -> None:
        self.world, self.loose_equality = world, loose_equality
        self.mentioned = (world.objects | dict.fromkeys(extra)) or ({} if world.is_open else {"object": None})
        self._objects = list(self.mentioned)
        self._with_wild = [WILD, *self._objects] if world.is_open else self._objects

    def with_only(self, strangers: Sequence[Stranger] = ()) -> "Evidence":
        """The same facts, where there are no other objects than the mentioned and these."""
        closed = copy(self)
        closed._with_wild = closed._objects = [*self._objects, *strangers]
        return closed

    def objects(self, lenient: bool) -> list[Value]:
        return self._with_wild if lenient else self._objects

    def is_object(self, value: Value) -> bool:
        if isinstance(value, Unknown):
            return self.loose_equality and value.depth <= _MAX_TERM_DEPTH and value is not VAGUE
        return value in self.mentioned or isinstance(value, Stranger)

    def compare(self, name: str, left: Value, right: Value) -> bool | None:
        if name == EQUAL:
            return self._equal(left, right)
        left, right = computed(left), computed(right)
        if any(is_named(side) and not isinstance(side, int | float) for side in (left, right)):
            return False
        if not (is_named(left) and is_named(right)):
            return None
        return bool(left < right if name == LESS else left <= right)

    def _equal(self, left: Value, right: Value) -> bool | None:
        if left == right:
            return None if left is WILD or left is VAGUE else True
        if is_named(left) and is_named(right):
            return False
        if self.loose_equality or not (self.is_object(left) and self.is_object(right)):
            return None
        return False if is_named(left) or is_named(right) or WILD not in (left, right) else None

    def fact(self, known: Known, row: Row) -> bool | None:
        if row in known.stated.rows:
            return True
        if any(type(value) is Unknown for value in row):
            return None
        if not known.is_open or row in known.denied.rows or known.coverage.covers(row):
            return False
        return None

    def facts(
        self, known: Known, positive: bool, lenient: bool, at: Positions, key: Row
    ) -> Sequence[Row] | None:
        """The rows with `key` at those positions that make the literal hold, if they can be listed."""
        if positive and (not lenient or not known.is_open or known.coverage.covers_all(at, key)):
            return known.stated.matching(at, key)
        if not positive and not lenient and known.is_open and known.coverage.is_empty:
            return known.denied.matching(at, key)
        return None

    def fan_out(self, known: Known, positive: bool, lenient: bool, at: Positions) -> float:
        """How many rows `facts` is likely to give."""
        if positive and (not lenient or not known.is_open or known.coverage.may_cover(at)):
            return known.stated.fan_out(at)
        if not positive and not lenient and known.is_open and known.coverage.is_empty:
            return known.denied.fan_out(at)
        return math.inf
