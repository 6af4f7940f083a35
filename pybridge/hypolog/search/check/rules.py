"""The logical reading of background rules."""

from hypolog.search.check.goals import Goal, Literal, Predicate, Variable, compile_formula, junction
from hypolog.search.check.values import is_arithmetic
from hypolog.task.dependencies import relation_of
from hypolog.task.document import Document
from hypolog.task.hyp_checks import ARITHMETIC_COMPARISONS
from hypolog.task.model import Relation
from hypolog.task.rule_forms import map_parts
from hypolog.text.formulas import (
    ANONYMOUS,
    Atom,
    Compare,
    Connective,
    Formula,
    Not,
    conjunction,
    free_variables,
    parts_of,
    quantify,
    subformulas,
)
from hypolog.text.syntax import BackgroundRule
from hypolog.text.terms import Struct, Term, Var, subterms, variables


def rules_below(document: Document, relation: Relation) -> list[BackgroundRule]:
    rules = document.dependencies.rules
    return [rule for below in document.dependencies.below([relation]) for rule in rules.get(below, ())]


def is_logical(document: Document, rule: BackgroundRule) -> bool:
    """It computes no new terms, so its variables can range over the objects."""
    return all(_is_logical_goal(document, goal) for goal in (rule.head, *subformulas(rule.body)))


def _is_logical_goal(document: Document, goal: Formula) -> bool:
    match goal:
        case Compare(operator) if operator in ARITHMETIC_COMPARISONS:
            structs = (term for term in subterms(goal.args) if isinstance(term, Struct))
            return operator != "is" and all(
                is_arithmetic(*relation_of(term)) or relation_of(term) in document.functions
                for term in structs
            )
        case Atom() | Compare():
            is_own = isinstance(goal, Compare) or not goal.args or relation_of(goal) in document.relations
            return is_own and all(_is_object(document, term) for term in goal.args)
    return isinstance(goal, Connective | Not)


def _is_object(document: Document, term: Term) -> bool:
    if isinstance(term, Struct) and relation_of(term) in document.functions:
        return all(_is_object(document, arg) for arg in term.args)
    has_arithmetic = any(
        isinstance(part, Struct) and is_arithmetic(*relation_of(part)) for part in subterms(term)
    )
    return isinstance(term, Var) or not (has_arithmetic or any(variables(term)))


def makes_values(document: Document, rule: BackgroundRule) -> bool:
    """It evaluates arithmetic, aggregates or calls a built-in. Constructors alone do not count."""
    return not all(
        isinstance(goal, Connective | Not)
        or (isinstance(goal, Compare) and goal.operator != "is")
        or (isinstance(goal, Atom) and (not goal.args or relation_of(goal) in document.relations))
        for goal in subformulas(rule.body)
    )


def compares_numbers(rule: BackgroundRule) -> bool:
    return any(
        isinstance(g, Compare) and g.operator in ARITHMETIC_COMPARISONS for g in subformulas(rule.body)
    )


def is_range_restricted(rule: BackgroundRule) -> bool:
    """Its atoms bind all its variables, so Prolog can list its answers."""
    goals = (
        rule.body.parts if isinstance(rule.body, Connective) and rule.body.operator == "&" else (rule.body,)
    )
    bound = {variable for goal in goals if isinstance(goal, Atom) for variable in free_variables(goal)}
    needed = {*free_variables(rule.head), *_outside_negations(rule.body)}
    return needed <= bound and ANONYMOUS not in free_variables(rule.head)


def completion(document: Document, relation: Relation) -> Predicate:
    """The relation holds exactly if it is a fact, or one of its rules makes it hold."""
    head = tuple(Variable(f"X{index + 1}") for index in range(relation.arity))
    cases: list[Goal] = [_rule_goal(rule, head) for rule in document.dependencies.rules[relation]]
    if relation in document.stated or relation in document.open:
        cases.insert(0, Literal(relation.name, head, stated=True))
    return Predicate(head, junction(False, cases))


def _rule_goal(rule: BackgroundRule, head: tuple[Variable, ...]) -> Goal:
    scope: dict[Var, Variable] = {}
    equations = []
    for variable, arg in zip(head, rule.head.args, strict=True):
        if isinstance(arg, Var) and arg not in scope:
            scope[arg if arg != ANONYMOUS else Var(f"#{variable.name}")] = variable
        else:
            scope[place := Var(f"#{variable.name}")] = variable
            equations.append(Compare("=", place, arg))
    return compile_formula(_closed(conjunction(*equations, rule.body), {*scope, ANONYMOUS}), scope)


def _closed(goal: Formula, outer: set[Var]) -> Formula:
    """As in Prolog, a variable that stands only under a negation belongs to that negation."""
    own = tuple(dict.fromkeys(variable for variable in _outside_negations(goal) if variable not in outer))

    def close(part: Formula) -> Formula:
        return Not(_closed(part.body, outer.union(own))) if isinstance(part, Not) else map_parts(part, close)

    return quantify("exists", own, close(goal))


def _outside_negations(goal: Formula) -> list[Var]:
    if isinstance(goal, Atom | Compare):
        return list(variables(goal.args))
    return [] if isinstance(goal, Not) else [v for part in parts_of(goal) for v in _outside_negations(part)]
