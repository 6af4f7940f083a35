"""A block as a collapse problem: each of its goals becomes the table of the values that satisfy it."""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, Protocol

from hypolog.search.check.goals import Bindings, Block, Goal, Literal, Variable
from hypolog.search.check.literals import Evidence
from hypolog.search.check.values import Row, Value
from hypolog.search.check.world import OutOfSteps, World

#: The answer when a table would be too large.
NO_TABLES = object()

_MAX_ROWS = 1_000_000
_FEW_VALUES = 200


class Lister(Protocol):
    """What is needed of the evaluator that calls this module."""

    evidence: Evidence
    world: World

    def estimate(self, goal: Goal, new: tuple[Variable, ...], lenient: bool) -> float: ...

    def listed(
        self, goal: Goal, new: tuple[Variable, ...], bindings: Bindings, lenient: bool
    ) -> list[Row] | None: ...

    def satisfying(
        self, goal: Goal, new: tuple[Variable, ...], rows: Iterable[Row], outer: Bindings, lenient: bool
    ) -> Iterator[Row]: ...


def solve_by_collapse(evaluator: Lister, search: Block, outer: Bindings, lenient: bool) -> Any:
    """Bindings, None if there are none, or NO_TABLES."""
    from hypolog.search.collapse.engine import match_tables

    problem = _Problem(evaluator, search, outer, lenient)
    if not problem.add_goals():
        return NO_TABLES
    if not all(problem.tables):
        return None
    numbers: dict[Value, int] = {}
    tables = [
        [tuple([numbers.setdefault(v, len(numbers)) for v in row]) for row in rows] for rows in problem.tables
    ]
    evaluator.world.tick(sum(map(len, tables)))
    exists, found = match_tables(evaluator.world.prolog(), problem.scopes, tables, evaluator.world.effort)
    if exists is None:
        raise OutOfSteps
    if not exists:
        return None
    values = list(numbers)
    return problem.bindings | {search.variables[index]: values[number] for index, number in found.items()}


class _Problem:
    def __init__(self, evaluator: Lister, search: Block, outer: Bindings, lenient: bool) -> None:
        self.evaluator, self.search, self.lenient = evaluator, search, lenient
        self.bindings = {variable: outer[variable] for variable in search.free}
        self.tables: list[list[Row]] = []
        self.scopes: list[tuple[int, list[int]]] = []
        self._numbers = {variable: index for index, variable in enumerate(search.variables)}
        self._domains: dict[Variable, list[Value]] = {}
        self._shared: dict[Any, int] = {}
        self._columns: dict[tuple[int, int], list[Value]] = {}

    def add_goals(self) -> bool:
        """Goals that can be listed come first: they narrow the values on which the others are tried."""
        goals = sorted(self.search.parts, key=lambda goal: len(self._new_in(goal)))
        return all(self._add_tried(goal) for goal in [goal for goal in goals if not self._add_listed(goal)])

    def _new_in(self, goal: Goal) -> tuple[Variable, ...]:
        return tuple(variable for variable in goal.free if variable in self._numbers)

    def _add_listed(self, goal: Goal) -> bool:
        evaluator, new = self.evaluator, self._new_in(goal)
        if not new or evaluator.estimate(goal, new, self.lenient) == math.inf:
            return False
        narrow = [v for v in new if len(new) > 1 and 0 < len(self._domains.get(v, ())) <= _FEW_VALUES]
        pivot = min(narrow, key=lambda variable: len(self._domains[variable]), default=None)
        key = (self._pattern(goal, new), pivot and (new.index(pivot), tuple(self._domains[pivot])))
        if key not in self._shared:
            rows = (
                self._around(goal, new, pivot)
                if pivot
                else evaluator.listed(goal, new, self.bindings, self.lenient)
            )
            if rows is None:
                return False
            self._shared[key] = len(self.tables)
            self.tables.append(rows)
        self._constrain(self._shared[key], new)
        return True

    def _around(self, goal: Goal, new: tuple[Variable, ...], pivot: Variable) -> list[Row] | None:
        place, others = new.index(pivot), tuple(variable for variable in new if variable is not pivot)
        rows = []
        for value in self._domains[pivot]:
            listed = self.evaluator.listed(goal, others, self.bindings | {pivot: value}, self.lenient)
            if listed is None:
                return None
            rows += [(*row[:place], value, *row[place:]) for row in listed]
        return rows

    def _add_tried(self, goal: Goal) -> bool:
        new = self._new_in(goal)
        if not new:  # it holds, or the join would have ended at once
            return True
        domains = [
            self._domains.get(variable, self.evaluator.evidence.objects(self.lenient)) for variable in new
        ]
        if math.prod(map(len, domains)) > _MAX_ROWS:
            return False
        key = (self._pattern(goal, new), *map(tuple, domains))
        if key not in self._shared:
            self._shared[key] = len(self.tables)
            self.tables.append(
                list(self.evaluator.satisfying(goal, new, product(*domains), self.bindings, self.lenient))
            )
        self._constrain(self._shared[key], new)
        return True

    def _pattern(self, goal: Goal, new: tuple[Variable, ...]) -> Any:
        """Literals that differ only in their variables have one table."""
        if not (isinstance(goal, Literal) and goal.is_flat):
            return goal
        slots = {variable: (Variable, index) for index, variable in enumerate(new)}
        return goal.name, goal.positive, goal.stated, *(slots.get(arg, arg) for arg in goal.args)

    def _constrain(self, table: int, new: tuple[Variable, ...]) -> None:
        self.scopes.append((table, [self._numbers[variable] for variable in new]))
        for index, variable in enumerate(new):
            if (table, index) not in self._columns:
                self._columns[table, index] = list(dict.fromkeys(row[index] for row in self.tables[table]))
            column = self._columns[table, index]
            self._domains[variable] = min(self._domains.get(variable, column), column, key=len)
