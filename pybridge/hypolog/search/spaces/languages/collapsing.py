"""Compares conjunctions of literals by collapse, in Prolog (see generality.pl)."""

from collections.abc import Sequence
from typing import TypeAlias

from hypolog.search.bitsets import bitset
from hypolog.search.spaces.order import H
from hypolog.search.spaces.tabled_order import TabledOrder
from hypolog.search.spaces.workshop import Workshop
from hypolog.task.template import Literal
from hypolog.text.formulas import Atom, Compare
from hypolog.text.terms import Struct, Term, Var, substitute

Terms: TypeAlias = tuple[Term, ...]


def literal_term(literal: Literal, head: Atom) -> Term:
    """The head's variables become constants, so that no collapse moves them."""
    atom = literal.atom
    fixed = {each: Struct("$head", (at,)) for at, each in enumerate(head.args) if isinstance(each, Var)}
    arguments = tuple([substitute(argument, fixed) for argument in atom.args])
    name = atom.operator if isinstance(atom, Compare) else atom.name
    if isinstance(atom, Compare) and (name, literal.positive) in (("!=", True), ("=", False)):
        return Struct("\\=", arguments)
    return Struct(f"{'+' if literal.positive else '-'}{name}", arguments or ("none",))


def numbers(workshop: Workshop, module: str, goal: str, conjunctions: Sequence[Terms]) -> list[int]:
    """The positions of the conjunctions that a Prolog goal chooses."""
    with workshop.prolog() as prolog:
        chosen: list[int] = prolog.call(module, Struct(goal, (tuple(conjunctions),)))
    return chosen


def collapse_order(
    workshop: Workshop, hypotheses: Sequence[H], conjunctions: Sequence[Terms]
) -> TabledOrder[H]:
    """The hypotheses in the order of their existential conjunctions."""
    with workshop.prolog() as prolog:
        rows = prolog.call("generality", Struct("generalisations", (tuple(conjunctions),)))
    return TabledOrder(hypotheses, list(map(bitset, rows)))
