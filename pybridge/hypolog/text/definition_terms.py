"""Definitions as Prolog terms, for the toplevel."""

from hypolog.text.formulas import Atom, Compare, Connective, Formula, Not, Quantified
from hypolog.text.syntax import Definition
from hypolog.text.terms import Term, struct

_CONNECTIVES = {"&": ",", "|": ";", "->": "->", "<->": "<->"}


def definition_term(definition: Definition) -> Term:
    """`Head :- Body` for an existential conjunction of literals, and otherwise `Head <-> Formula`."""
    head, body = definition.head, definition.body
    while (
        isinstance(body, Quantified)
        and body.quantifier == "exists"
        and not set(body.variables) & set(head.args)
    ):
        body = body.body
    if _is_conjunction(body):
        return struct(":-", head.term, _formula_term(body))
    return struct("<->", head.term, _formula_term(definition.body))


def _is_conjunction(formula: Formula) -> bool:
    if isinstance(formula, Connective):
        return formula.operator == "&" and all(map(_is_conjunction, formula.parts))
    return isinstance(formula.body if isinstance(formula, Not) else formula, Atom | Compare)


def _formula_term(formula: Formula) -> Term:
    match formula:
        case Compare(operator, left, right):
            return struct("\\=" if operator == "!=" else operator, left, right)
        case Not(body):
            return struct("\\+", _formula_term(body))
        case Quantified(quantifier, variables, body):
            return struct(quantifier, variables, _formula_term(body))
        case Connective(operator, parts):
            *front, term = map(_formula_term, parts)
            for part in reversed(front):
                term = struct(_CONNECTIVES[operator], part, term)
            return term
    assert isinstance(formula, Atom)
    return formula.term
