"""Decides whether some goals can hold together, by growing a grounding until it has a model or none.

A solution of the grounding is read as a structure. A universal that fails in it gains the failing
instances. An existential first gets one guess at its witnesses, and all the others only when that
guess is blamed. For goals without an existential under a universal this ends, and is complete.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from hypolog.search.check import theory
from hypolog.search.check.evaluation import Evaluator, TooHard
from hypolog.search.check.goals import (
    EQUAL,
    Bindings,
    Block,
    Goal,
    Junction,
    Literal,
    Predicate,
    Variable,
    junction,
    some,
    subgoals,
)
from hypolog.search.check.grounding import Context, Doubt, Fact, Gate, Grounding, Quantifier
from hypolog.search.check.literals import COMPARISONS
from hypolog.search.check.models import Model
from hypolog.search.check.theory import Claim
from hypolog.search.check.values import WILD, Row, Stranger, Unknown, Value, computed, has_arithmetic, unknown
from hypolog.search.check.world import Known, OutOfSteps, World
from hypolog.search.sat import new_solver, satisfiable

_MAX_STRANGER_DEPTH = 3
_MAX_FIXED_STRANGERS = 4
_NESTED_EXPANSIONS = 100
_STEPS_BEYOND = 100_000
_MAX_MINIMISED = 60


class Demand(NamedTuple):
    goal: Goal
    bindings: Bindings


class Outcome(NamedTuple):
    #: The positions of some demands that cannot hold together, or None.
    conflict: list[int] | None
    #: Without a conflict: whether a structure that satisfies all the demands was found.
    has_model: bool = False
    #: With one: the instances of universals that it needs.
    instances: Sequence[Demand] = ()


@dataclass
class _Relevant:
    """The part of a solution that makes the demands true."""

    facts: dict[tuple[Known, Row], bool] = field(default_factory=dict)
    claims: dict[int, Claim] = field(default_factory=dict)
    strangers: list[Stranger] = field(default_factory=list)
    universals: dict[int, Quantifier] = field(default_factory=dict)
    unexpanded: list[int] = field(default_factory=list)

    def terms_in_facts(self) -> dict[Unknown, None]:
        return dict.fromkeys(value for _, row in self.facts for value in row if isinstance(value, Unknown))

    def terms_in_claims(self) -> dict[Unknown, None]:
        sides = (side for claim in self.claims.values() for side in (claim.left, claim.right))
        return dict.fromkeys(side for side in sides if isinstance(side, Unknown))


def refute_demands(
    evaluator: Evaluator, demands: Sequence[Demand], definitions: Mapping[str, Predicate] | None = None
) -> Outcome:
    with new_solver() as solver:
        return _Refuter(evaluator, solver, demands, definitions or {}).run()


def has_small_model(
    evaluator: Evaluator, demands: Sequence[Demand], definitions: Mapping[str, Predicate]
) -> bool:
    """Whether a few strangers are enough, where the plain search would call for more without end."""
    for count in range(not evaluator.evidence.mentioned, _MAX_FIXED_STRANGERS + 1):
        strangers = [Stranger() for _ in range(count)]
        fixed = Evaluator(evaluator.evidence.with_only(strangers), evaluator.closed)
        with new_solver() as solver:
            refuter = _Refuter(fixed, solver, demands, definitions)
            refuter.given += map(refuter.grounding.leaf, strangers)
            refuter.last_step = evaluator.world.steps + _STEPS_BEYOND
            if (outcome := refuter.run()).conflict is None:
                return outcome.has_model
    return False


class _Refuter:
    def __init__(
        self,
        evaluator: Evaluator,
        solver: Any,
        demands: Sequence[Demand],
        definitions: Mapping[str, Predicate],
    ) -> None:
        self.evaluator, self.world, self.solver = evaluator, evaluator.world, solver
        self.grounding = grounding = Grounding(evaluator, solver, definitions)
        self.full, self.equates = _survey(self.world, {demand.goal for demand in demands})
        self.roots = [
            grounding.define(grounding.new(), True, [grounding.encode(*d, Context())]) for d in demands
        ]
        self.given = [
            -grounding.claim(EQUAL, unknown(value.term.name, value.term.args), computed(value.value))
            for value in self.world.document.values
            if not value.positive
        ]
        #: The Booleans that stand for "some other witness", which are assumed false until they are blamed.
        self.untried: dict[int, Quantifier] = {}
        #: For those that wait for new strangers: how many there were when they were last tried.
        self.offered: dict[int, int] = {}
        self.instances: dict[int, Demand] = {}
        self.strangers: dict[tuple[int, Variable], Stranger] = {}
        self.consequences: dict[int, int] = {}
        self.splits: dict[tuple[Block, Variable], Goal] = {}
        self.allowance = _NESTED_EXPANSIONS + 5 * len(demands)
        self.last_step = math.inf
        self.is_exact = True
        self.admits_strangers = WILD in evaluator.evidence.objects(True)

    def run(self) -> Outcome:
        for boolean in self.given:
            self.grounding.add([boolean])
        while self.world.steps < self.last_step:
            if not self._solve([*self.roots, *self.instances, *(-other for other in self.untried)]):
                core = self._core()
                others = [-boolean for boolean in core if -boolean in self.untried]
                if not (blamed := [one for one in others if self.offered.get(one) != len(self.strangers)]):
                    for other in others:  # there is no stranger left to try
                        self.grounding.add([-other])
                    return self._conflict(core)
                for other in blamed:
                    self._widen(other, self.untried.pop(other))
            elif not self._refine(relevant := self._relevant()):
                return Outcome(None, self._is_model(relevant))
        return Outcome(None)

    def _solve(self, assumptions: list[int]) -> bool:
        self.world.tick(1 + len(assumptions) // 10)
        conflicts = self.world.effort or math.inf
        if (answer := satisfiable(self.solver, self.world.deadline, assumptions, conflicts)) is None:
            raise OutOfSteps
        return answer

    def _core(self) -> list[int]:
        return self.solver.get_core() or []

    def _conflict(self, core: list[int]) -> Outcome:
        roots, needed = set(self.roots), list(self.instances)
        kept = self._minimal([boolean for boolean in core if boolean in roots], needed)
        self._solve(kept + needed)
        used = self._minimal([boolean for boolean in self._core() if boolean in self.instances], kept)
        positions = [index for index, root in enumerate(self.roots) if root in kept]
        return Outcome(positions, instances=[self.instances[boolean] for boolean in sorted(used)])

    def _minimal(self, core: list[int], beside: list[int]) -> list[int]:
        for boolean in sorted(core, reverse=True) if len(core) <= _MAX_MINIMISED else ():
            fewer = [other for other in core if other != boolean]
            if not self._solve(fewer + beside):
                core = fewer
        return core

    def _relevant(self) -> _Relevant:
        true = set(self.solver.get_model())
        relevant, seen = _Relevant(), set()
        waiting = [*self.given, *reversed(self.roots)]
        while waiting:
            if (boolean := waiting.pop()) not in seen:
                seen.add(boolean)
                waiting += self._visit(boolean, true, relevant)
        self.world.tick(len(seen) // 4)
        return relevant

    def _visit(self, boolean: int, true: set[int], relevant: _Relevant) -> list[int]:
        match self.grounding.nodes.get(abs(boolean)):
            case Gate(needs_all, inputs):
                return inputs if needs_all else [next(one for one in inputs if one in true)]
            case Fact(known, row):
                relevant.facts[known, row] = boolean > 0
                self.is_exact = self.is_exact and not any(map(has_arithmetic, row))
            case Claim() as claim:
                relevant.claims[boolean] = claim._replace(positive=boolean > 0)
            case Stranger() as stranger if boolean > 0:
                relevant.strangers.append(stranger)
            case Quantifier() as universal if not universal.block.positive:
                relevant.universals[boolean] = universal
                return list(universal.instances.values())
            case Quantifier():
                relevant.unexpanded.append(boolean)
            case Doubt() as doubt:
                # Among fixed objects, a target's atoms are just unknown facts, bound by their definition.
                self.is_exact = self.is_exact and doubt.is_target and self._is_fixed(doubt.row)
                if boolean in self.consequences:
                    return [self.consequences[boolean]]
                relevant.unexpanded += [boolean] if doubt.definition else []
        return []

    def _refine(self, relevant: _Relevant) -> bool:
        """Add what the solution gets wrong or leaves unsaid. False if there is nothing."""
        clashes = list(theory.conflicts(relevant.claims, self.world.tick))
        for clash in clashes:
            self.grounding.add([-boolean for boolean in clash])
        if sum(self._expand(boolean) for boolean in relevant.unexpanded) or clashes:
            return True
        if not relevant.strangers and not self.evaluator.evidence.mentioned:
            return self._add_first_object()
        evidence = self.evaluator.evidence
        terms = filter(evidence.is_object, relevant.terms_in_facts() | relevant.terms_in_claims())
        structure = Model(evidence, [*relevant.strangers, *terms], relevant.facts, self.full)
        model = Evaluator(structure, self.evaluator.closed)
        return sum(self._instantiate(*entry, model) for entry in relevant.universals.items()) > 0

    def _add_first_object(self) -> bool:
        self.given.append(
            boolean := self.grounding.leaf(self.strangers.setdefault((0, Variable("")), Stranger()))
        )
        self.grounding.add([boolean])
        return True

    def _is_model(self, relevant: _Relevant) -> bool:
        in_facts = relevant.terms_in_facts()
        are_free = all(self.grounding.is_plain(t) and t not in in_facts for t in relevant.terms_in_claims())
        is_whole = self.is_exact and not relevant.unexpanded and are_free
        return is_whole and not theory.merges_strangers(relevant.claims, self.world.tick)

    def _expand(self, boolean: int) -> bool:
        node = self.grounding.nodes[abs(boolean)]
        if isinstance(node, Doubt):
            assert node.definition
            if not self._may_go_on(node.row):
                return False
            self.consequences[boolean] = self.grounding.unfold(node.definition, node.row, boolean > 0, True)
            self.grounding.add([-boolean, self.consequences[boolean]])
            return True
        assert isinstance(node, Quantifier)
        if (
            node.context.nested
            and self.admits_strangers
            and not self._may_go_on(tuple(node.bindings.values()))
        ):
            return False
        self._guess(boolean, node)
        return True

    def _is_fixed(self, row: Row) -> bool:
        return not self.admits_strangers and all(map(self.evaluator.evidence.is_object, row))

    def _may_go_on(self, row: Row) -> bool:
        """Strangers can call for strangers without end, so their number and the work on them are limited."""
        if self._is_fixed(row):
            return True
        self.allowance -= 1
        self.last_step = min(self.last_step, self.world.steps + _STEPS_BEYOND + 1000 * len(self.roots))
        return self.allowance >= 0 and _depth(row) < _MAX_STRANGER_DEPTH

    def _guess(self, boolean: int, node: Quantifier) -> None:
        block, grounding = node.block, self.grounding
        # Where equality is loose, a new stranger can stand for any witness.
        is_general = self.evaluator.evidence.loose_equality
        found = {} if is_general else self.evaluator.first(block, node.bindings, True)
        assert found is not None
        depth = _depth(tuple(node.bindings.values())) + 1
        fresh = {
            variable: Stranger(depth) for variable in block.variables if found.get(variable, WILD) is WILD
        }
        bindings, context = node.bindings | found | fresh, Context(nested=node.context.nested)
        parts = [grounding.encode(part, bindings, context) for part in block.parts]
        options = [grounding.gate(True, [*map(grounding.leaf, fresh.values()), *parts])]
        if not is_general:
            options.append(grounding.new())
            self.untried[options[-1]] = node
        grounding.define(boolean, False, options)

    def _widen(self, other: int, node: Quantifier) -> None:
        """Try every value for one variable."""
        grounding, evaluator = self.grounding, self.evaluator
        step = evaluator.plan(node.block, True)[1]
        variable, context = step.new[0], node.context._replace(owner=node.context.owner or other)
        values = dict.fromkeys(row[0] for row in evaluator.choices(step, node.bindings, True))
        options = []
        if values.pop(WILD, False) is None:
            depth = _depth(tuple(node.bindings.values())) + 1
            own = self.strangers.setdefault((context.owner, variable), Stranger(depth))
            # Without equality between variables, a copy of a stranger does as well as the stranger.
            values = dict.fromkeys([own, *values, *(self.strangers.values() if self.equates else ())])
            if self.equates and context.nested:  # its witness may be a stranger that is yet to come
                options.append(later := grounding.new())
                self.untried[later] = Quantifier(node.block, node.bindings, context)
                self.offered[later] = len(self.strangers)
        rest = self._split(node.block, variable)
        for value in values:
            exists = [grounding.leaf(value)] if isinstance(value, Stranger) else []
            options.append(
                grounding.gate(
                    True, [*exists, grounding.encode(rest, node.bindings | {variable: value}, context)]
                )
            )
        grounding.define(other, False, options)

    def _split(self, block: Block, variable: Variable) -> Goal:
        if (block, variable) not in self.splits:
            others = [other for other in block.variables if other is not variable]
            self.splits[block, variable] = some(others, junction(True, block.parts))
        return self.splits[block, variable]

    def _instantiate(self, boolean: int, node: Quantifier, model: Evaluator) -> bool:
        grounding, search = self.grounding, node.block.search
        found = _counter_instances(model, node)
        for row in found:
            bindings = node.bindings | dict(zip(search.variables, row, strict=True))
            absent = [-grounding.leaf(value) for value in row if isinstance(value, Stranger)]
            parts = (grounding.encode(part.negated, bindings, Context(nested=True)) for part in search.parts)
            node.instances[row] = grounding.gate(False, [*absent, *parts])
            self.instances[switch := grounding.new()] = Demand(Junction(True, search.parts).negated, bindings)
            grounding.add([-switch, -boolean, node.instances[row]])
        return bool(found)


def _counter_instances(model: Evaluator, node: Quantifier) -> list[Row]:
    """New ones, and more each time, so that a universal with many needs few rounds."""
    search = node.block.search

    def new_rows(solutions: Iterator[Bindings]) -> Iterator[Row]:
        rows = (tuple([solution[variable] for variable in search.variables]) for solution in solutions)
        return (row for row in rows if row not in node.instances)

    found: dict[Row, None] = {}
    try:
        solutions = model.solutions(search, node.bindings, True, model.patience(search))
        for row in islice(new_rows(solutions), 1 + len(node.instances)):
            found[row] = None
    except TooHard:
        if not found and (one := model.first(search, node.bindings, True)):
            return list(new_rows(iter([one]))) or list(
                islice(new_rows(model.solutions(search, node.bindings, True)), 1)
            )
    return list(found)


def _depth(row: Sequence[Value]) -> int:
    return max((value.depth for value in row if isinstance(value, Stranger)), default=0)


def _survey(world: World, goals: set[Goal]) -> tuple[set[Known], bool]:
    """The relations that universals only ask to be true, and whether some goal equates two variables."""
    signs: dict[Known, set[bool]] = {}
    equates = False
    waiting, seen = [(goal, False) for goal in goals], set()
    while waiting:
        if (entry := waiting.pop()) in seen:
            continue
        seen.add(entry)
        for part, sign, is_under in subgoals(entry[0]):
            if not isinstance(part, Literal):
                continue
            if part.name in COMPARISONS:
                equates = equates or (part.name == EQUAL and len(part.free) > 1)
                continue
            known, is_true = world.known(part.name, len(part.args)), sign == part.positive
            if known.has_rules and known.is_logical and not part.stated:
                defined = known.definition.goal
                waiting.append((defined if is_true else defined.negated, is_under or entry[1]))
            elif is_under or entry[1]:
                signs.setdefault(known, set()).add(is_true)
    return {known for known, wanted in signs.items() if wanted == {True}}, equates
