"""Goals as clauses for a SAT solver, with their quantifiers left to be expanded on demand.

Each goal gets a Boolean that implies it. Whatever is added, every structure that agrees with the
evidence and satisfies the goals gives a solution, so an unsatisfiable grounding is a refutation.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count
from typing import Any, NamedTuple

from hypolog.search.check.contradictions import contradicts_itself
from hypolog.search.check.evaluation import Evaluator
from hypolog.search.check.goals import EQUAL, Bindings, Block, Goal, Junction, Literal, Predicate
from hypolog.search.check.literals import COMPARISONS
from hypolog.search.check.theory import Claim
from hypolog.search.check.values import Row, Stranger, Unknown, Value, computed
from hypolog.search.check.world import Known

TRUE, FALSE = 1, -1
_MAX_CASES = 1000


class Context(NamedTuple):
    """`owner` is the search whose strangers a split of it may use. `nested` goals follow from a universal."""

    owner: int = 0
    nested: bool = False


class Gate(NamedTuple):
    needs_all: bool
    inputs: list[int]


@dataclass(eq=False)
class Quantifier:
    block: Block
    bindings: Bindings
    context: Context
    #: The instances of a universal so far.
    instances: dict[Row, int] = field(default_factory=dict)


class Fact(NamedTuple):
    known: Known
    row: Row


class Doubt(NamedTuple):
    """An atom that the grounding does not see into. It may have a definition, to unfold once more."""

    name: str
    row: Row
    definition: Predicate | None
    is_target: bool = False


class Grounding:
    """`nodes` says what each Boolean stands for. `definitions` define targets that stand in a body."""

    def __init__(self, evaluator: Evaluator, solver: Any, definitions: Mapping[str, Predicate]) -> None:
        self.evaluator, self.world, self.add = evaluator, evaluator.world, solver.add_clause
        self.nodes: dict[int, Gate | Quantifier | Fact | Doubt | Claim | Stranger] = {}
        self._definitions = definitions
        self._booleans: dict[Any, int] = {}
        self._numbers = count(TRUE + 1)
        self._contradicts_itself = cache(partial(contradicts_itself, self.world))
        self.add([TRUE])

    def new(self) -> int:
        self.world.tick(5)
        return next(self._numbers)

    def leaf(self, node: Fact | Doubt | Claim | Stranger) -> int:
        key = (type(node), node)
        if key not in self._booleans:
            self._booleans[key] = self.new()
            self.nodes[self._booleans[key]] = node
        return self._booleans[key]

    def gate(self, needs_all: bool, inputs: Iterable[int]) -> int:
        neutral = TRUE if needs_all else FALSE
        kept: dict[int, None] = {}
        for boolean in inputs:
            if boolean == -neutral:
                return boolean
            kept[boolean] = None
        kept.pop(neutral, None)
        if len(kept) < 2:
            return next(iter(kept), neutral)
        return self.define(self.new(), needs_all, list(kept))

    def define(self, boolean: int, needs_all: bool, inputs: list[int]) -> int:
        self.nodes[boolean] = Gate(needs_all, inputs)
        for clause in [[-boolean, one] for one in inputs] if needs_all else [[-boolean, *inputs]]:
            self.add(clause)
        return boolean

    def encode(self, goal: Goal, bindings: Bindings, context: Context) -> int:
        if isinstance(goal, Literal):
            return self._literal(goal, self.evaluator.arguments(goal, bindings), context)
        key = (goal, context, *[bindings[variable] for variable in goal.free])
        if key not in self._booleans:
            if isinstance(goal, Junction):
                parts = (self.encode(part, bindings, context) for part in goal.parts)
                self._booleans[key] = self.gate(goal.needs_all, parts)
            else:
                assert isinstance(goal, Block)
                self._booleans[key] = self._quantifier(goal, bindings, context)
        return self._booleans[key]

    def _quantifier(self, goal: Block, bindings: Bindings, context: Context) -> int:
        if (truth := self.evaluator.truth(goal, bindings)) is not None:
            return TRUE if truth else FALSE
        if self._contradicts_itself(goal.search):
            return FALSE if goal.positive else TRUE
        boolean = self.new()
        own = {variable: bindings[variable] for variable in goal.free}
        self.nodes[boolean] = Quantifier(goal, own, context)
        # A search and its negation exclude each other, which no number of instances may show.
        if (key := (Block, goal.search, *own.values())) not in self._booleans:
            self._booleans[key] = self.new()
        self.add([-boolean, self._booleans[key] if goal.positive else -self._booleans[key]])
        return boolean

    def _literal(self, literal: Literal, row: Row, context: Context) -> int:
        sign = 1 if literal.positive else -1
        if (truth := self.evaluator.atom_truth(literal, row)) is not None:
            return sign * (TRUE if truth else FALSE)
        if literal.name in COMPARISONS:
            return sign * self.claim(literal.name, *row)
        known = self.world.known(literal.name, len(row))
        if literal.stated or not (known.has_rules or known.is_built_in):
            return self._fact(known, row, literal.positive)
        if known.unfolds and not known.is_closed:
            return self.unfold(known.definition, row, literal.positive, context.nested)
        definition = (
            known.definition if known.has_rules and known.is_logical and not known.is_closed else None
        )
        return sign * self.leaf(Doubt(literal.name, row, definition))

    def unfold(self, definition: Predicate, row: Row, positive: bool, nested: bool) -> int:
        goal = definition.goal if positive else definition.goal.negated
        return self.encode(goal, definition.at(row), Context(nested=nested))

    def _fact(self, known: Known, row: Row, positive: bool) -> int:
        sign, name = 1 if positive else -1, known.relation.name
        if not known.is_open and len(known.stated.rows) <= _MAX_CASES:
            cases = (zip(row, stated, strict=True) for stated in known.stated.rows)
            return self.gate(
                not positive, [self.gate(positive, [sign * self._equal(*p) for p in c]) for c in cases]
            )
        if known.is_open and not known.is_defined and all(map(self.evaluator.evidence.is_object, row)):
            return sign * self.leaf(Fact(known, row))
        return sign * self.leaf(Doubt(f"stated {name}", row, self._definitions.get(name), known.is_defined))

    def _equal(self, left: Value, right: Value) -> int:
        truth = self.evaluator.evidence.compare(EQUAL, left, right)
        return self.claim(EQUAL, left, right) if truth is None else TRUE if truth else FALSE

    def claim(self, name: str, left: Value, right: Value) -> int:
        if name != EQUAL:
            left, right = computed(left), computed(right)
        elif (Claim, Claim(name, right, left, True)) in self._booleans:
            left, right = right, left
        return self.leaf(Claim(name, left, right, True))

    def is_plain(self, value: Value) -> bool:
        """Nothing but the claims about it constrains its value."""
        if not isinstance(value, Unknown):
            return True
        name, args = value.term
        return (name, len(args)) in self.world.document.functions and not any(
            isinstance(a, Unknown) for a in args
        )
