"""Rewrites a rule so that running it from left to right gives its logical meaning."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

from hypolog.task.dependencies import relation_of
from hypolog.task.document import Document
from hypolog.text.formulas import (
    ANONYMOUS,
    Atom,
    Collect,
    Compare,
    Connective,
    Formula,
    IfThenElse,
    Not,
    Quantified,
    conjunction,
    free_variables,
)
from hypolog.text.syntax import BackgroundRule
from hypolog.text.terms import Struct, Term, Var


def map_parts(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    match formula:
        case Connective():
            return replace(formula, parts=tuple(map(change, formula.parts)))
        case IfThenElse((condition, then, otherwise)):
            return replace(formula, parts=(change(condition), change(then), change(otherwise)))
        case Not() | Quantified() | Collect():
            return replace(formula, body=change(formula.body))
    return formula


def without_functions(document: Document, rule: BackgroundRule) -> BackgroundRule:
    """Each use of a function becomes a call of its relation, which has the value as one more argument."""
    if not document.functions:
        return rule
    taken = {*free_variables(rule.head), *free_variables(rule.body)}
    fresh = (variable for n in count(1) if (variable := Var(f"Value{n}")) not in taken)

    def flatten(goal: Formula) -> Formula:
        calls: list[Formula] = []
        if isinstance(goal, Atom):
            goal = replace(goal, args=_named(document, goal.args, fresh, calls))
        elif isinstance(goal, Compare):
            left, right = _named(document, goal.args, fresh, calls)
            goal = replace(goal, left=left, right=right)
        return conjunction(*calls, map_parts(goal, flatten))

    calls: list[Formula] = []
    head = replace(rule.head, args=_named(document, rule.head.args, fresh, calls))
    return replace(rule, head=head, body=conjunction(flatten(rule.body), *calls))


def _named(
    document: Document, terms: tuple[Term, ...], fresh: Iterator[Var], calls: list[Formula]
) -> tuple[Term, ...]:
    def name(term: Term) -> Term:
        if isinstance(term, tuple):
            return tuple(map(name, term))
        if not isinstance(term, Struct):
            return term
        args = tuple(map(name, term.args))
        if relation_of(term) not in document.functions:
            return Struct(term.name, args)
        calls.append(Atom(term.name, (*args, value := next(fresh))))
        return value

    return tuple(map(name, terms))


def generators_first(document: Document, goal: Formula, bound: frozenset[Var] = frozenset()) -> Formula:
    """In `X != Y, parent(P, X), parent(P, Y)` the test must wait for the goals that bind its variables."""
    if not (isinstance(goal, Connective) and goal.operator == "&"):
        return map_parts(goal, lambda part: generators_first(document, part, bound))
    waiting, ordered = list(goal.parts), []
    while waiting:
        part = waiting.pop(_next_to_run(document, waiting, bound))
        ordered.append(generators_first(document, part, bound))
        if not _is_test(part):
            bound = bound.union(free_variables(part))
    return replace(goal, parts=tuple(ordered))


def _is_test(goal: Formula) -> bool:
    return isinstance(goal, Not) or (isinstance(goal, Compare) and goal.operator not in ("=", "is"))


def _next_to_run(document: Document, goals: list[Formula], bound: frozenset[Var]) -> int:
    unbound = set(free_variables(goals[0])) - bound - {ANONYMOUS} if _is_test(goals[0]) else set()
    for index, goal in enumerate(goals if unbound else ()):
        if _is_test(goal):
            continue
        # A test may guard a computation or a recursion, so those stay behind it.
        if not isinstance(goal, Atom) or relation_of(goal) not in document.relations:
            break
        if not document.dependencies.is_computed(relation_of(goal)) and unbound.intersection(
            free_variables(goal)
        ):
            return index
    return 0
