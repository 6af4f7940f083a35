"""Definitions with slots: the template of C(n), and the vocabulary of bounded conjunctions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from hypolog.text.formulas import (
    SLOT,
    Atom,
    Compare,
    Connective,
    Formula,
    Not,
    Quantified,
    arguments,
    parts_of,
    subformulas,
)
from hypolog.text.printer import definition_text
from hypolog.text.syntax import Definition
from hypolog.text.terms import Struct, Term, Var, variables

MAX_SLOTS = 100

#: No name or string is printed with this character in it.
_MARK = Var("\0")


class Literal(NamedTuple):
    atom: Atom | Compare
    positive: bool

    @property
    def slots(self) -> int:
        return slot_count(self.atom)

    def filled(self, values: Iterator[Term]) -> "Literal":
        atom = filled(self.atom, values)
        assert isinstance(atom, Atom | Compare)
        return Literal(atom, self.positive)


def slot_count(formula: Formula) -> int:
    return sum(variable == SLOT for term, _ in arguments(formula) for variable in variables(term))


def conjuncts(formula: Formula, positive: bool = True) -> list[Literal] | None:
    """The formula (or if not `positive`, its negation) as a conjunction of literals, if it is one."""
    match formula:
        case Atom() | Compare():
            return [Literal(formula, positive)]
        case Not(body):
            return conjuncts(body, not positive)
        case Connective("->", (condition, consequence)) if not positive:
            parts = [conjuncts(condition, True), conjuncts(consequence, False)]
        case Connective(operator, members) if operator == ("&" if positive else "|"):
            parts = [conjuncts(member, positive) for member in members]
        case _:
            return None
    return None if None in parts else [literal for part in parts for literal in part or ()]


def _alternatives(formula: Formula, positive: bool) -> list[list[Literal]] | None:
    """Likewise, as a disjunction of such conjunctions."""
    is_split = isinstance(formula, Connective) and formula.operator == ("|" if positive else "&")
    parts = [conjuncts(part, positive) for part in (parts_of(formula) if is_split else (formula,))]
    return None if None in parts else [part for part in parts if part]


def filled(formula: Formula, values: Iterator[Term], bound: tuple[Var, ...] = ()) -> Formula:
    """With the next of `values` in each slot, from left to right, and `bound` for a quantifier's #."""
    match formula:
        case Atom(_, args):
            return replace(formula, args=tuple([_filled(arg, values) for arg in args]))
        case Compare(_, left, right):
            return replace(formula, left=_filled(left, values), right=_filled(right, values))
        case Not(body):
            return replace(formula, body=filled(body, values, bound))
        case Quantified(_, old, body):
            new = tuple(each for variable in old for each in (bound if variable == SLOT else (variable,)))
            return replace(formula, variables=new, body=filled(body, values, bound))
        case Connective(_, parts):
            return replace(formula, parts=tuple([filled(part, values, bound) for part in parts]))
    return formula


def _filled(term: Term, values: Iterator[Term]) -> Term:
    if isinstance(term, tuple):
        return tuple([_filled(part, values) for part in term])
    if isinstance(term, Struct):
        return Struct(term.name, tuple([_filled(part, values) for part in term.args]))
    return next(values) if term == SLOT else term


class Template:
    """A filling gives each slot the number of its variable, from 0, in order of first use."""

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.head = definition.head
        self.size = slot_count(definition.body)
        binder = _binder(definition)
        if not 1 <= self.size <= MAX_SLOTS:
            raise definition.at.error(f"a template has from 1 to {MAX_SLOTS} slots, not {self.size}")
        self.is_universal = binder.quantifier == "forall"
        is_plain = binder is definition.body and binder.variables == (SLOT,)
        #: An instance (of a universal template, a counter-instance) makes the literals of one of these true.
        self.alternatives = _alternatives(binder.body, not self.is_universal) if is_plain else None
        #: Those of the only alternative.
        self.literals = self.alternatives[0] if self.alternatives and len(self.alternatives) == 1 else None
        self._variables = _new_variables(definition, self.size)
        self._names = [variable.name for variable in self._variables]
        self._pieces = cache(self._make_pieces)

    def filled(self, filling: Sequence[int]) -> Definition:
        return self._with(map(self._variables.__getitem__, filling), max(filling) + 1)

    def filled_literals(self, filling: Sequence[int]) -> list[Literal]:
        values = map(self._variables.__getitem__, filling)
        return [literal.filled(values) for literal in self.literals or ()]

    def text(self, repeats: Sequence[tuple[int, int]]) -> str:
        """The text of a filling, from the pairs that `PartitionLattice.repeats` gives."""
        variable_count = self.size - len(repeats)
        names = self._names[:variable_count]
        for slot, earlier in reversed(repeats):
            names.insert(slot, names[earlier])
        pieces = self._pieces(variable_count).copy()
        pieces[1::2] = names
        return "".join(pieces)

    def _with(self, values: Iterator[Term], variable_count: int) -> Definition:
        return replace(
            self.definition, body=filled(self.definition.body, values, self._variables[:variable_count])
        )

    def _make_pieces(self, variable_count: int) -> list[str]:
        """The text, with a piece for each slot in the odd places."""
        text = definition_text(self._with(iter([_MARK] * self.size), variable_count))
        return re.split(f"({_MARK.name})", text)


def _binder(definition: Definition) -> Quantified:
    """The quantifier of the slots. In front, it makes a template weaker or stronger as slots merge."""
    binders = [f for f in subformulas(definition.body) if isinstance(f, Quantified) and SLOT in f.variables]
    front = definition.body
    while isinstance(front, Quantified) and SLOT not in front.variables:
        front = front.body
    if len(binders) != 1 or front is not binders[0]:
        fix = "Write it as t(Y) <-> forall #: p(Y, #, #), or with exists."
        raise definition.body.at.error("a template starts with the one quantifier of its slots", fix)
    return binders[0]


def _new_variables(definition: Definition, number: int) -> tuple[Var, ...]:
    parts = subformulas(definition.body)
    taken = {
        *definition.head.args,
        *(v for part in parts if isinstance(part, Quantified) for v in part.variables),
    }
    return tuple(islice((new for index in count(1) if (new := Var(f"X{index}")) not in taken), number))
