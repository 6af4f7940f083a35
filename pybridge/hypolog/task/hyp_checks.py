"""Refuses rules that are not pure, and evidence that contradicts itself."""

from hypolog.errors import did_you_mean
from hypolog.task.builtins import IMPURE_ARITHMETIC, PURE
from hypolog.task.dependencies import relation_of
from hypolog.task.document import Document
from hypolog.task.model import Relation
from hypolog.text.facts import arguments_of
from hypolog.text.formulas import Atom, Collect, Compare, Formula, IfThenElse, Not, subformulas
from hypolog.text.printer import expression_text, formula_text
from hypolog.text.syntax import BackgroundRule, FunctionValue
from hypolog.text.terms import Struct, Term, subterms, term_text

ARITHMETIC_COMPARISONS = frozenset(("<", ">", "=<", ">=", "=:=", "=\\=", "is"))
_AGGREGATES = ("sum", "max", "min", "bag", "set")


def check_rules(document: Document) -> None:
    for rule in document.rules:
        if relation_of(rule.head) in document.targets:
            fix = "An example has no variables; a definition starts with 'hypothesis NAME:'."
            raise rule.at.error(f"{relation_of(rule.head)} is a target, so it cannot have a rule", fix)
        for goal in subformulas(rule.body):
            _check_goal(document, rule, goal)


def _check_goal(document: Document, rule: BackgroundRule, goal: Formula) -> None:
    match goal:
        case Atom():
            _check_call(document, goal)
        case Compare(operator) if operator in ARITHMETIC_COMPARISONS:
            _check_arithmetic(goal, goal.args)
        case Not(body):
            _check_stratified(document, rule, body)
        case IfThenElse((body, _, _)) | Collect(body=body):
            _check_stratified(document, rule, body)
            if document.dependencies.is_open(body):
                cause = "this needs every answer of a goal that depends on an open relation or a function"
                raise goal.at.error(cause, "Write one rule for the condition, and one for its negation.")
    if isinstance(goal, Collect) and goal.name == "aggregate_all" and goal.template != "count":
        if not isinstance(goal.template, Struct) or goal.template.name not in _AGGREGATES:
            raise goal.at.error("aggregate_all/3 takes count, sum(X), max(X), min(X), bag(X) or set(X)")
        _check_arithmetic(goal, goal.template)


def _check_call(document: Document, atom: Atom) -> None:
    relation = relation_of(atom)
    if relation in document.targets:
        raise atom.at.error(f"a rule cannot call the target {relation}", "Examples are not background facts.")
    if Relation(atom.name, len(atom.args) - 1) in document.functions:
        raise atom.at.error(f"{atom.name} is a function in this file", f"Write {atom.name}(...) = Value.")
    if relation not in document.relations and relation not in PURE:
        fix = did_you_mean(atom.name, (known.name for known in document.relations))
        cause = f"{relation} is neither a relation of this file nor a pure built-in"
        raise atom.at.error(cause, fix or f"If it is a relation with no facts, write: complete {relation}.")


def _check_arithmetic(goal: Formula, expression: Term) -> None:
    for term in subterms(expression):
        name = term.name if isinstance(term, Struct) else term
        if isinstance(name, str) and name in IMPURE_ARITHMETIC:
            raise goal.at.error(f"{name} is not pure: its value changes from call to call")


def _check_stratified(document: Document, rule: BackgroundRule, negated: Formula) -> None:
    head, dependencies = relation_of(rule.head), document.dependencies
    if head in dependencies.recursive and head in dependencies.below(dependencies.used(negated)):
        raise negated.at.error(
            f"{head} depends on its own failure", "Recursion may not pass through a negation."
        )


def check_evidence(document: Document, mixed_labels: bool) -> None:
    for relation, denied in document.denied.items():
        if relation not in document.stated or (mixed_labels and relation in document.targets):
            continue
        stated = document.stated[relation].places
        for text, at in denied.places.items():
            if text in stated:
                earlier, later = sorted((at, stated[text]), key=lambda where: where.offset)
                atom = formula_text(Atom(relation.name, arguments_of(text)))
                cause = f"this contradicts {earlier.seen_from(later)}: {atom} is both stated and denied"
                raise later.error(cause, "Remove one of the two.")
    _check_values(document)


def _check_values(document: Document) -> None:
    given: dict[str, FunctionValue] = {}
    for statement in sorted(document.values, key=lambda statement: not statement.positive):
        term = expression_text(statement.term)
        for part in subterms((*statement.term.args, statement.value)):
            if isinstance(part, Struct) and relation_of(part) in document.functions:
                raise statement.at.error(f"{expression_text(part)} stands where an object must be named")
        first = given.setdefault(term, statement) if statement.positive else given.get(term)
        if first and (term_text(first.value) == term_text(statement.value)) != statement.positive:
            line = first.at.seen_from(statement.at)
            cause = f"this contradicts {line}: {term} = {expression_text(first.value)}"
            raise statement.at.error(cause, "Remove one of the two.")
