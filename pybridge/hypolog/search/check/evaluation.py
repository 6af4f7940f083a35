"""Evaluates goals in Kleene's three-valued logic, by joins.

A goal holds `lenient`ly if it may be true, and otherwise only if it is certain. A negated block
asks the other question of its search. Both answers are sound for every structure that agrees with
the evidence; they differ only where something is unknown.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from hypolog.search.check.goals import EQUAL, Bindings, Block, Build, Goal, Junction, Literal, Variable, block
from hypolog.search.check.hard_blocks import NO_TABLES, solve_by_collapse
from hypolog.search.check.literals import COMPARISONS, Evidence
from hypolog.search.check.plans import Step, plan
from hypolog.search.check.tables import Positions
from hypolog.search.check.values import WILD, Row, Stranger, Unknown, is_named
from hypolog.search.check.world import Known

_RECURSIVE_FAN_OUT = 8
_LEAST_PATIENCE = 20_000


class TooHard(Exception):
    """A join has used up its steps."""


class Evaluator:
    """`closed` evaluates the rules of closed relations, which no open fact or stranger can change."""

    def __init__(self, evidence: Evidence, closed: "Evaluator | None" = None) -> None:
        self.evidence, self.world, self.closed = evidence, evidence.world, closed or self
        self._plans: dict[tuple[Block, bool], list[Step]] = {}
        self._blocks: dict[tuple[Goal, tuple[Variable, ...]], Block] = {}
        self._patience: dict[Block, int] = {}
        self._doubts: dict[Block, bool] = {}
        self._memo: dict[tuple[Any, ...], Any] = {}

    def truth(self, goal: Goal, bindings: Bindings) -> bool | None:
        if self.holds(goal, bindings, False):
            return True
        return None if self.holds(goal, bindings, True) else False

    def holds(self, goal: Goal, bindings: Bindings, lenient: bool) -> bool:
        if isinstance(goal, Literal):
            truth = self.atom_truth(goal, self.arguments(goal, bindings))
            return lenient if truth is None else truth == goal.positive
        if isinstance(goal, Block):
            return (self.first(goal.search, bindings, lenient == goal.positive) is not None) == goal.positive
        assert isinstance(goal, Junction)
        self.world.tick()
        for part in goal.parts:
            if self.holds(part, bindings, lenient) != goal.needs_all:
                return not goal.needs_all
        return goal.needs_all

    def arguments(self, literal: Literal, bindings: Bindings) -> Row:
        if literal.is_flat:
            return tuple([bindings[arg] if type(arg) is Variable else arg for arg in literal.args])
        return tuple([self.world.value(arg, bindings) for arg in literal.args])

    def atom_truth(self, literal: Literal, row: Row) -> bool | None:
        if literal.name in COMPARISONS:
            return self.evidence.compare(literal.name, *row)
        known = self.world.known(literal.name, len(row))
        if literal.stated or not (known.has_rules or known.is_built_in):
            return self.evidence.fact(known, row)
        if (known, row) not in self._memo:
            self._memo[known, row] = False if row in known.denied.rows else self.derived_truth(known, row)
        truth: bool | None = self._memo[known, row]
        return truth

    def derived_truth(self, known: Known, row: Row) -> bool | None:
        if known.is_closed and not known.computes and any(type(value) is Stranger for value in row):
            return False
        if known.unfolds and (not known.is_closed or all(map(is_named, row))):
            evaluator = self.closed if known.is_closed else self
            return evaluator.truth(known.definition.goal, known.definition.at(row))
        proved = self.world.program.proves(known.relation, row) if all(map(is_named, row)) else None
        return proved if known.is_closed or proved else None

    def first(self, search: Block, bindings: Bindings, lenient: bool) -> Bindings | None:
        """A solution, if there is one. A join that thrashes goes to the collapse engine."""
        given = [bindings[variable] for variable in search.free]
        lenient = lenient and (self._admits_doubt(search) or not all(map(is_named, given)))
        key = (search, lenient, *given)
        if key not in self._memo:
            try:
                found: Any = next(self.solutions(search, bindings, lenient, self.patience(search)), None)
            except TooHard:
                found = solve_by_collapse(self, search, bindings, lenient)
            self._memo[key] = (
                next(self.solutions(search, bindings, lenient), None) if found is NO_TABLES else found
            )
        solution: Bindings | None = self._memo[key]
        return solution

    def _admits_doubt(self, search: Block) -> bool:
        """Otherwise what may be true is certain, and one search answers both questions."""
        if search not in self._doubts:
            self._doubts[search] = self.world.is_open or not all(map(self._is_tabled, search.parts))
        return self._doubts[search]

    def _is_tabled(self, goal: Goal) -> bool:
        if not (isinstance(goal, Literal) and goal.is_flat):
            return False
        return goal.name in COMPARISONS or self.world.known(goal.name, len(goal.args)).is_table

    def patience(self, search: Block) -> float:
        """Steps that cost about as much as handing the block's tables over."""
        if len(search.variables) < 3:
            return math.inf
        if search not in self._patience:
            names = {(part.name, len(part.args)) for part in search.parts if isinstance(part, Literal)}
            tables = (self.world.known(*name) for name in names if name[0] not in COMPARISONS)
            rows = sum(len(known.stated.rows) + len(known.denied.rows) for known in tables)
            self._patience[search] = _LEAST_PATIENCE + rows // 4
        return self._patience[search]

    def plan(self, search: Block, lenient: bool) -> list[Step]:
        if (search, lenient) not in self._plans:
            self._plans[search, lenient] = plan(search, lambda goal, new: self.estimate(goal, new, lenient))
        return self._plans[search, lenient]

    def solutions(
        self, search: Block, outer: Bindings, lenient: bool, steps: float = math.inf
    ) -> Iterator[Bindings]:
        """Bindings of the block's variables, and of its free ones."""
        bindings = {variable: outer[variable] for variable in search.free}
        order, holds, tick = self.plan(search, lenient), self.holds, self.world.tick
        choices: list[Iterator[Row]] = [iter([()])]
        while choices:
            _, new, tests = order[len(choices) - 1]
            for values in choices[-1]:
                tick()
                if (steps := steps - 1) < 0:
                    raise TooHard
                bindings.update(zip(new, values, strict=True))
                for test in tests:
                    if not holds(test, bindings, lenient):
                        break
                else:
                    if len(choices) == len(order):
                        yield bindings.copy()
                        continue
                    choices.append(iter(self.choices(order[len(choices)], bindings, lenient)))
                    break
            else:
                choices.pop()

    def choices(self, step: Step, bindings: Bindings, lenient: bool) -> Iterable[Row]:
        listed = self.listed(step.goal, step.new, bindings, lenient) if step.goal else None
        if listed is not None:
            return listed
        objects = self.evidence.objects(lenient)
        rows = zip(objects) if len(step.new) == 1 else product(objects, repeat=len(step.new))
        return self.satisfying(step.goal, step.new, rows, bindings, lenient) if step.goal else rows

    def satisfying(
        self, goal: Goal, new: tuple[Variable, ...], rows: Iterable[Row], outer: Bindings, lenient: bool
    ) -> Iterator[Row]:
        bindings = {variable: outer[variable] for variable in goal.free if variable not in new}
        for row in rows:
            self.world.tick()
            bindings.update(zip(new, row, strict=True))
            if self.holds(goal, bindings, lenient):
                yield row

    def listed(
        self, goal: Goal, new: tuple[Variable, ...], bindings: Bindings, lenient: bool
    ) -> list[Row] | None:
        """The values of `new` for which the goal holds, if they can be had without trying every object."""
        if isinstance(goal, Junction) and not goal.needs_all:
            return self._union(goal.parts, new, bindings, lenient)
        if not isinstance(goal, Literal) or (shape := self._shape(goal, new)) is None:
            return None
        at, places, repeats = shape
        key = tuple([self.world.value(goal.args[index], bindings) for index in at])
        if any(type(value) is Unknown for value in key):
            return None
        if goal.name == EQUAL:
            is_loose = self.evidence.loose_equality or key[0] is WILD
            return [key] if self.evidence.is_object(key[0]) and not is_loose else None
        rows = self._rows(self.world.known(goal.name, len(goal.args)), goal, lenient, at, key)
        if rows is None:
            return None
        if repeats:
            rows = [
                row for row in rows if all(row[i] == row[j] or WILD in (row[i], row[j]) for i, j in repeats)
            ]
        return [tuple([row[index] for index in places]) for row in rows]

    def _shape(self, literal: Literal, new: tuple[Variable, ...]) -> Any:
        """Which arguments are known, where each new variable stands, and which places must be equal."""
        if (literal, new) not in self._memo:
            self._memo[literal, new] = _shape(literal, new)
        return self._memo[literal, new]

    def _rows(
        self, known: Known, literal: Literal, lenient: bool, at: Positions, key: Row
    ) -> Iterable[Row] | None:
        if literal.stated or not (known.has_rules or known.is_built_in):
            return self.evidence.facts(known, literal.positive, lenient, at, key)
        if not self._lists_rules(known, literal):
            return None
        if known.is_closed and not all(map(is_named, key)):
            return None if known.computes else ()
        if not known.unfolds:
            return self.world.program.answers(known.relation, at, key)
        evaluator, lenient = (self.closed, False) if known.is_closed else (self, lenient)
        if (known, lenient, at, key) not in evaluator._memo:
            head = known.definition.head
            given = {head[index]: value for index, value in zip(at, key, strict=True)}
            new = tuple(variable for variable in head if variable not in given)
            values_found = evaluator._union(_cases(known.definition.goal), new, given, lenient)
            found = (given | dict(zip(new, row, strict=True)) for row in values_found)
            rows = (tuple([values[variable] for variable in head]) for values in found)
            evaluator._memo[known, lenient, at, key] = [row for row in rows if row not in known.denied.rows]
        listed: list[Row] = evaluator._memo[known, lenient, at, key]
        return listed

    def _lists_rules(self, known: Known, literal: Literal) -> bool:
        if not literal.positive or known.is_built_in:
            return False
        # Of a stranger, a relation that compares numbers is unknown.
        is_whole = not (known.computes and known.is_closed and self.world.is_open) or known.can_list
        return is_whole if known.unfolds else known.is_closed and known.can_list

    def _union(
        self, goals: Iterable[Goal], new: tuple[Variable, ...], bindings: Bindings, lenient: bool
    ) -> list[Row]:
        found = (
            solution
            for goal in goals
            for solution in self.solutions(self._block(goal, new), bindings, lenient)
        )
        return list(dict.fromkeys(tuple([solution[variable] for variable in new]) for solution in found))

    def _block(self, goal: Goal, new: tuple[Variable, ...]) -> Block:
        if (goal, new) not in self._blocks:
            self._blocks[goal, new] = block(new, goal)
        return self._blocks[goal, new]

    def estimate(self, goal: Goal, new: tuple[Variable, ...], lenient: bool) -> float:
        if isinstance(goal, Junction) and not goal.needs_all:
            return sum(self._case_estimate(part, new, lenient) for part in goal.parts)
        if not isinstance(goal, Literal) or (shape := self._shape(goal, new)) is None:
            return math.inf
        if goal.name == EQUAL:
            return 1
        known = self.world.known(goal.name, len(goal.args))
        if goal.stated or not (known.has_rules or known.is_built_in):
            return self.evidence.fan_out(known, goal.positive, lenient, shape[0])
        if not self._lists_rules(known, goal):
            return math.inf
        if not known.unfolds:
            return _RECURSIVE_FAN_OUT if shape[0] else len(self.evidence.mentioned) * len(new)
        evaluator, lenient = (self.closed, False) if known.is_closed else (self, lenient)
        head, definition = known.definition
        unbound = tuple(variable for index, variable in enumerate(head) if index not in shape[0])
        return sum(evaluator._case_estimate(case, unbound, lenient) for case in _cases(definition))

    def _case_estimate(self, goal: Goal, new: tuple[Variable, ...], lenient: bool) -> float:
        if not isinstance(goal, Literal | Junction) and not (isinstance(goal, Block) and goal.positive):
            return math.inf
        if isinstance(goal, Literal):
            return self.estimate(goal, new, lenient) if set(new) <= set(goal.free) else math.inf
        steps = self.plan(self._block(goal, new), lenient)[1:]
        return math.prod(max(1, self.estimate(s.goal, s.new, lenient)) if s.goal else math.inf for s in steps)


def _cases(goal: Goal) -> tuple[Goal, ...]:
    return goal.parts if isinstance(goal, Junction) and not goal.needs_all else (goal,)


def _shape(
    literal: Literal, new: tuple[Variable, ...]
) -> tuple[Positions, Positions, list[tuple[int, int]]] | None:
    args = literal.args
    if any(isinstance(arg, Build) and not set(new).isdisjoint(Literal("", (arg,)).free) for arg in args):
        return None
    at = tuple(index for index, arg in enumerate(args) if not any(arg is variable for variable in new))
    if literal.name in COMPARISONS and not (literal.name == EQUAL and literal.positive and at):
        return None
    first = {arg: index for index, arg in reversed(list(enumerate(args))) if index not in at}
    repeats = [
        (first[arg], index) for index, arg in enumerate(args) if index not in at and first[arg] != index
    ]
    return at, tuple(first[variable] for variable in new), repeats
