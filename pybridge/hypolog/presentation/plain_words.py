"""A definition in English, as nested lists. A relation is put into words only where its name shows how."""

import re
from collections.abc import Collection
from typing import NamedTuple

from hypolog.text.formulas import TRUE, Atom, Compare, Connective, Formula, Not, Quantified, subformulas
from hypolog.text.printer import expression_text, formula_text
from hypolog.text.syntax import Definition
from hypolog.text.terms import Term, Var

_COMPARISONS = {
    "=": ("is", "is not"),
    "!=": ("is not", "is"),
    "=:=": ("equals", "does not equal"),
    "=\\=": ("does not equal", "equals"),
    ">=": ("is at least", "is not at least"),
    "=<": ("is at most", "is not at most"),
    "<": ("is less than", "is not less than"),
    ">": ("is more than", "is not more than"),
}
_PREPOSITIONS = frozenset(
    ("of", "on", "in", "to", "by", "at", "above", "below", "under", "before", "after", "than")
)
_VERB = re.compile("[a-z]+[^isu]s")
_SCOPED = re.compile("for (?:every|some|which) ")


class Phrase(NamedTuple):
    text: str
    #: What follows its colon.
    parts: tuple["Phrase", ...] = ()


def plain_words(condition: Definition) -> Phrase:
    """The body of `condition` is read as sufficient for its head."""
    compared = {
        side
        for part in subformulas(condition.body)
        if isinstance(part, Compare) and part.operator not in ("=", "!=")
        for side in part.args
    }
    wording, body = _Wording(compared), condition.body
    head = wording.literal(condition.head, True)
    if body == TRUE:
        return Phrase(f"{head}, always")
    if isinstance(body, Quantified) and body.quantifier == "exists":
        return Phrase(f"{head} if, for some {_names(body)}", wording.conjuncts(body.body))
    return Phrase(f"{head} if", wording.conjuncts(body))


def _names(formula: Quantified) -> str:
    return " and ".join(variable.name for variable in formula.variables)


def _clause(start: str, parts: tuple[Phrase, ...], between: str = " and ") -> Phrase:
    """On one line if no part has a scope of its own, which the line would blur."""
    if any(part.parts or _SCOPED.search(part.text) for part in parts):
        return Phrase(start.removesuffix(","), parts)
    return Phrase(f"{start} {between.join(part.text for part in parts)}")


class _Wording:
    def __init__(self, numbers: Collection[Term]) -> None:
        self._numbers = numbers

    def conjuncts(self, formula: Formula) -> tuple[Phrase, ...]:
        is_conjunction = isinstance(formula, Connective) and formula.operator == "&"
        parts = formula.parts if isinstance(formula, Connective) and is_conjunction else (formula,)
        return tuple(map(self._phrase, parts))

    def _phrase(self, formula: Formula) -> Phrase:
        match formula:
            case Atom() | Compare():
                return Phrase(self.literal(formula, True))
            case Not(Atom() | Compare() as denied):
                return Phrase(self.literal(denied, False))
            case Not(Quantified("exists", _, body) as inner):
                return _clause(f"there is no {_names(inner)} for which", self.conjuncts(body))
            case Not(body):
                return Phrase("not all of these hold", self.conjuncts(body))
            case Quantified("forall", _, Connective("->", (given, then))):
                parts = _clause("if", self.conjuncts(given)), _clause("then", self.conjuncts(then))
                return _clause(f"for every {_names(formula)},", parts, ", ")
            case Quantified("exists", _, body):
                return _clause(f"for some {_names(formula)},", self.conjuncts(body))
            case Connective("|", choices):
                return Phrase("at least one of these holds", tuple(map(self._phrase, choices)))
            case Connective("&"):
                return Phrase("all of these hold", self.conjuncts(formula))
        return Phrase(formula_text(formula))

    def literal(self, formula: Atom | Compare, holds: bool) -> str:
        texts = [expression_text(argument) for argument in formula.args]
        if isinstance(formula, Compare):
            return f"{texts[0]} {_COMPARISONS[formula.operator][not holds]} {texts[1]}"
        words, verb = formula.name.split("_"), "is" if holds else "is not"
        if words[0] == "has" and len(words) > 1 and len(texts) in (1, 2):
            return " ".join([texts[0], "has" if holds else "does not have", *words[1:], *texts[1:]])
        name = " ".join(words[words[0] == "is" :])
        if len(name) > 1 and name.replace(" ", "").isalpha():
            if len(texts) == 1:
                return f"{texts[0]} {verb} {name}"
            if len(texts) == 2 and words[-1] in _PREPOSITIONS:
                return f"{texts[0]} {verb} {name} {texts[1]}"
            # Between two things, as in parent(A, B), the name does not tell which is which.
            if len(texts) == 2 and self._is_value(formula.args[1]) and not name.endswith("s"):
                return f"the {name} of {texts[0]} {verb} {texts[1]}"
            if len(texts) == 2 and not self._is_value(formula.args[1]) and _VERB.fullmatch(name):
                return f"{'' if holds else 'it is false that '}{texts[0]} {name} {texts[1]}"
        return f"{formula_text(formula)} is {'true' if holds else 'false'}"

    def _is_value(self, term: Term) -> bool:
        return not isinstance(term, Var) or term in self._numbers
