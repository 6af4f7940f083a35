"""The literals and bounds of a space of conjunctions, or of their universal duals.

A universal disjunction is false just where the conjunction of its negated literals has an instance,
so both kinds are held as existential conjunctions.
"""

from typing import TypeAlias

from hypolog.task.document import Document
from hypolog.task.model import MAX_VARIABLES
from hypolog.task.template import Literal, conjuncts
from hypolog.text.formulas import (
    SLOT,
    Compare,
    Connective,
    Formula,
    Not,
    Quantified,
    conjunction,
    disjunction,
    free_variables,
    quantify,
)
from hypolog.text.printer import formula_text
from hypolog.text.space_syntax import VocabularySpace
from hypolog.text.syntax import Definition
from hypolog.text.terms import Var

DEFAULT_MAX_BODY = 4
MAX_BODY = 30
#: Inequalities are told apart by trying every renaming of the variables.
MAX_UNEQUAL_VARIABLES = 6

#: Stands for `# != #` where the number of a literal of the vocabulary would.
UNEQUAL = -1

#: Each literal is its number in the vocabulary, and the number of the variable in each of its slots.
Body: TypeAlias = tuple[tuple[int, tuple[int, ...]], ...]

_INEQUALITY = Literal(Compare("!=", SLOT, SLOT), True)
_OPPOSITES = {"=": "!=", "!=": "="}


class Vocabulary:
    def __init__(self, declared: VocabularySpace, document: Document) -> None:
        self.head = declared.vocabulary.head
        self.is_universal = declared.kind == "disjunctions"
        self.variables, matrix = self._unquantified(declared.vocabulary.body)
        literals = self._literals(matrix)
        self.has_inequality = _INEQUALITY in literals
        self.literals = [literal for literal in literals if literal != _INEQUALITY]
        self.max_body = _max_body(document)
        most = MAX_UNEQUAL_VARIABLES if self.has_inequality else MAX_VARIABLES
        if len(self.variables) > most:
            raise declared.at.error(f"this has more than the limit of {most} quantified variables")

    def _unquantified(self, body: Formula) -> tuple[tuple[Var, ...], Formula]:
        if not isinstance(body, Quantified):
            return (), body
        word = "forall" if self.is_universal else "exists"
        variables = tuple(variable for variable in body.variables if variable != SLOT)
        if body.quantifier != word or not variables or not set(variables).isdisjoint(self.head.args):
            raise body.at.error("name the variables that may fill the slots", f"Start with {word} A, B:")
        if used := set(variables).intersection(free_variables(body.body)):
            fix = "Write # for it: any of the quantified variables may stand there."
            raise body.at.error(f"the vocabulary holds the variable {min(each.name for each in used)}", fix)
        return variables, body.body

    def _literals(self, matrix: Formula) -> list[Literal]:
        literals = conjuncts(matrix, not self.is_universal)
        if literals is None:
            joint = "|" if self.is_universal else "&"
            raise matrix.at.error(f"a vocabulary is a list of literals with {joint} between")
        literals = list(dict.fromkeys(map(_without_negated_equation, literals)))
        if (needless := Literal(Compare("=", SLOT, SLOT), True)) in literals:
            text = formula_text(_formula(needless, not self.is_universal))
            raise matrix.at.error(f"{text} adds nothing: one variable in both places says the same")
        return literals

    def literal(self, number: int, variables: tuple[int, ...]) -> Literal:
        literal = _INEQUALITY if number == UNEQUAL else self.literals[number]
        return literal.filled(map(self.variables.__getitem__, variables))

    def definition(self, literals: list[Literal], variable_count: int) -> Definition:
        bound = self.variables[:variable_count]
        if not self.is_universal:
            return Definition(self.head, quantify("exists", bound, conjunction(*map(_formula, literals))))
        conditions = [literal.atom for literal in literals if literal.positive]
        consequences = [literal.atom for literal in literals if not literal.positive]
        if conditions and consequences:
            matrix: Formula = Connective("->", (conjunction(*conditions), disjunction(*consequences)))
        else:
            matrix = disjunction(*(_formula(literal, False) for literal in literals))
        return Definition(self.head, quantify("forall", bound, matrix))


def _without_negated_equation(literal: Literal) -> Literal:
    atom = literal.atom
    if isinstance(atom, Compare) and not literal.positive and atom.operator in _OPPOSITES:
        return Literal(Compare(_OPPOSITES[atom.operator], atom.left, atom.right), True)
    return literal


def _formula(literal: Literal, asserted: bool = True) -> Formula:
    atom, positive = _without_negated_equation(Literal(literal.atom, literal.positive == asserted))
    return atom if positive else Not(atom)


def _max_body(document: Document) -> int:
    if (setting := document.settings.get("max_body")) is None:
        return DEFAULT_MAX_BODY
    if not isinstance(setting.value, int) or not 1 <= setting.value <= MAX_BODY:
        raise setting.at.error(f"max_body is a whole number from 1 to {MAX_BODY}")
    return setting.value
