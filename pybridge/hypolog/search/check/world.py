"""The evidence of a document, arranged for evaluation."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any, Self

from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline
from hypolog.search.check.goals import Bindings, Build, Predicate, Variable
from hypolog.search.check.program import Program
from hypolog.search.check.rules import (
    compares_numbers,
    completion,
    is_logical,
    is_range_restricted,
    makes_values,
    rules_below,
)
from hypolog.search.check.tables import Coverage, Table
from hypolog.search.check.values import Row, Value, applied, computed, is_named, unknown
from hypolog.task.dependencies import relation_of
from hypolog.task.document import Document
from hypolog.task.model import Relation
from hypolog.text.formulas import ANONYMOUS, Formula, arguments, atoms, free_variables
from hypolog.text.printer import expression_text
from hypolog.text.syntax import Definition
from hypolog.text.terms import Struct, Term, Var, subterms, variables

_STEPS_PER_LOOK = 2000
_LIMITED_CONFLICTS = 30_000


class OutOfSteps(Exception):
    """A question that is allowed a fixed amount of work has used it."""


class Known:
    """What the evidence says of one relation."""

    def __init__(self, document: Document, relation: Relation, is_open: bool) -> None:
        self._document, self.relation = document, relation
        self.stated = Table(document.stated.get(relation, ()))
        self.denied = Table(document.denied.get(relation, ()))
        self.coverage = Coverage(document.complete.get(relation, ()))
        #: Facts that are not stated are unknown.
        self.is_open = is_open
        #: A target: the hypothesis under test may define it.
        self.is_defined = relation in document.targets
        self.has_rules = relation in document.dependencies.rules
        self.is_built_in = not is_open and relation not in document.relations
        #: Its truth is fixed by the evidence, whatever its rules are.
        self.is_closed = not is_open and relation not in document.dependencies.open
        #: It holds of its stated facts, and of nothing else.
        self.is_table = not (is_open or self.has_rules or self.is_built_in)
        rules = rules_below(document, relation) if self.has_rules else []
        self.is_logical = all(is_logical(document, rule) for rule in rules)
        #: It is evaluated by its `definition`. Other rules are run by Prolog.
        self.unfolds = self.has_rules and self.is_logical and relation not in document.dependencies.recursive
        self.can_list = self.is_logical and all(map(is_range_restricted, rules))
        #: Its last argument may be a value that the file does not mention.
        self.makes_values = any(makes_values(document, rule) for rule in rules)
        #: It may hold of a number that is not mentioned.
        self.computes = self.is_built_in or not self.is_logical or any(map(compares_numbers, rules))

    @cached_property
    def definition(self) -> Predicate:
        return completion(self._document, self.relation)


class World:
    """Use it as a context manager: it starts a Prolog worker if it needs one.

    In a world of `pure_logic` every relation is open, whether the document has it or not.
    """

    def __init__(
        self, document: Document, deadline: Deadline | None = None, *, pure_logic: bool = False
    ) -> None:
        self.document, self.deadline, self.pure_logic = document, deadline or Deadline(), pure_logic
        #: There may be objects that the file does not mention.
        self.is_open = pure_logic or bool(document.open)
        self.step_limit = math.inf
        self.steps = 0
        self._next_look = 0
        self._known: dict[tuple[str, int], Known] = {}
        self._prolog: Prolog | None = None
        self._values = {(v.term.name, v.term.args): computed(v.value) for v in document.values if v.positive}
        #: For the evaluators that are shared between hypotheses.
        self.evaluators: dict[Row, Any] = {}
        #: Definitions stay compiled, so that a second test of one finds the searches of the first.
        self.predicates: dict[Definition, Predicate] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._prolog:
            self._prolog.close()

    def prolog(self) -> Prolog:
        self._prolog = self._prolog or Prolog(self.deadline)
        return self._prolog

    def tick(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps >= self._next_look:
            self.deadline.check()
            if self.steps > self.step_limit:
                raise OutOfSteps
            self._next_look = self.steps + _STEPS_PER_LOOK

    @contextmanager
    def limited(self, steps: float) -> Iterator[None]:
        """End the block quietly after a fixed amount of work, the same on every machine."""
        self.step_limit, self._next_look = self.steps + steps, self.steps + _STEPS_PER_LOOK
        try:
            with suppress(OutOfSteps):
                yield
        finally:
            self.step_limit = math.inf

    @property
    def effort(self) -> int | None:
        """The conflicts that one call of a solver may take, while the work is limited."""
        return _LIMITED_CONFLICTS if self.step_limit < math.inf else None

    def known(self, name: str, arity: int) -> Known:
        if (name, arity) not in self._known:
            relation, document = Relation(name, arity), self.document
            is_open = self.pure_logic or relation in document.open or relation in document.targets
            self._known[name, arity] = Known(document, relation, is_open)
        return self._known[name, arity]

    @cached_property
    def program(self) -> Program:
        derived = (self.known(*relation) for relation in self.document.dependencies.rules)
        return Program(self.document, [known.relation for known in derived if not known.unfolds], self.prolog)

    def value(self, term: Any, bindings: Bindings) -> Value:
        if type(term) is Variable:
            return bindings[term]
        if type(term) is not Build:
            return term
        name, args = term.name, tuple([self.value(arg, bindings) for arg in term.args])
        if (name, len(args)) not in self.document.functions:
            return applied(name, args)
        return self._values[name, args] if (name, args) in self._values else unknown(name, args)

    @cached_property
    def objects(self) -> dict[Value, None]:
        """All that the evidence and the rules mention."""
        document = self.document
        found: dict[Value, None] = {}
        for relation, at in document.relations.items():
            known = self.known(*relation)
            named = dict.fromkeys(
                value for table in (known.stated, known.denied) for row in table.rows for value in row
            )
            found.update(named)
            for part in subterms(tuple(value for value in named if isinstance(value, Struct | tuple))):
                if isinstance(part, Struct) and relation_of(part) in document.functions:
                    raise at.error(
                        f"{expression_text(part)} stands in a fact of {relation}, which must name objects"
                    )
            found.update(dict.fromkeys(self._ground_parts(v for v in named if isinstance(v, Struct | tuple))))
            self.deadline.check()
        formulas = [part for rule in document.rules for part in (rule.head, rule.body)]
        formulas += [pattern for patterns in document.complete.values() for pattern in patterns]
        found.update(dict.fromkeys(value for formula in formulas for value in self.mentioned(formula)))
        terms = [term for given in document.values for term in (*given.term.args, computed(given.value))]
        return found | dict.fromkeys(self._ground_parts(terms))

    def mentioned(self, formula: Formula) -> Iterator[Value]:
        return map(computed, self._ground_parts(term for term, _ in arguments(formula)))

    def computed_for(self, formula: Formula) -> Iterator[Value]:
        """What rules compute from the objects mentioned, where a bound variable stands for their result."""
        for atom in atoms(formula):
            known, result = self.known(*relation_of(atom)), atom.args[-1] if atom.args else None
            if not (known.makes_values and known.is_closed and isinstance(result, Var)):
                continue
            if result == ANONYMOUS or result not in free_variables(formula):
                yield from self.program.results(known.relation, list(filter(is_named, self.objects)))

    def _ground_parts(self, terms: Iterable[Term]) -> Iterator[Term]:
        functions = self.document.functions
        for part in (part for term in terms for part in subterms(term)):
            inner = subterms(part) if functions else ()
            if not any(variables(part)) and not any(
                isinstance(t, Struct) and relation_of(t) in functions for t in inner
            ):
                yield part
