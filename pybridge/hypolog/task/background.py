"""A document's facts and rules as a program for plain SWI-Prolog.

A goal of the program succeeds only if the evidence makes it certain. So a negation over an open
relation asks whether its goal is even possible, through a relation named 'possibly NAME'.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from hypolog.task.builtins import INLINED, PROTECTED
from hypolog.task.dependencies import relation_of
from hypolog.task.document import Document, Rows
from hypolog.task.model import Relation
from hypolog.task.rule_forms import generators_first, without_functions
from hypolog.text.formulas import (
    ANONYMOUS,
    TRUE,
    Atom,
    Collect,
    Compare,
    Connective,
    Formula,
    IfThenElse,
    Not,
    free_variables,
    subformulas,
)
from hypolog.text.prolog_text import clause_text, operand_text
from hypolog.text.syntax import BackgroundRule
from hypolog.text.terms import Struct, Term, Var, struct, substitute, term_text, variables


def value_relation(function: Relation) -> Relation:
    """The relation that holds a function's stated values."""
    return Relation(function.name, function.arity + 1)


def background_relations(document: Document) -> list[Relation]:
    own = [relation for relation in document.relations if relation not in document.targets]
    return own + [value_relation(function) for function in document.functions]


def background_text(
    document: Document,
    relations: Iterable[Relation] | None = None,
    guard: str = "",
    with_doubts: bool = False,
) -> str:
    """The program for `relations`, which must include all that they depend on; by default for all.

    A `guard`, such as "module:name", is a predicate through which each built-in is called.
    `with_doubts`, each open relation has its 'possibly NAME', which learned rules may negate.
    """
    wanted = background_relations(document) if relations is None else list(relations)
    writer = _Writer(document, guard)
    if with_doubts:
        writer.doubted += [r for r in wanted if r in document.dependencies.open and r in document.relations]
    return "".join(writer.program(wanted))


def fact_lines(name: str, rows: Rows, before: str = "", after: str = "") -> str:
    if "" in rows.places:
        return f"{before}{operand_text(name)}{after}.\n"
    start, end = f"{before}{term_text(name)}(", f"){after}.\n"
    return f"{start}{(end + start).join(rows.places)}{end}" if rows else ""


class _Writer:
    def __init__(self, document: Document, guard: str) -> None:
        self.guard = guard
        self.document, self.dependencies = document, document.dependencies
        self.functions = {value_relation(function) for function in document.functions}
        self.own = {*document.relations, *self.functions}
        self.doubted: list[Relation] = []

    def program(self, relations: list[Relation]) -> Iterator[str]:
        clauses = [self._clauses(relation) for relation in relations]
        clauses += [self._possible_clauses(relation) for relation in self.doubted]  # the list grows meanwhile
        if not all(text.isascii() for text in clauses):
            yield ":- encoding(utf8).\n"
        for relation in relations:
            if relation in PROTECTED:
                head = struct(relation.name, *[ANONYMOUS] * relation.arity)
                yield f":- redefine_system_predicate({term_text(head)}).\n"
        if any(_has_branches(rule.body) for rule in self.document.rules):
            yield ":- style_check(-singleton).\n"
        for relation in relations:
            # Tabling ends left recursion and cycles in the data.
            yield _declaration("table" if relation in self.dependencies.recursive else "dynamic", relation)
        for relation in sorted(self.dependencies.recursive.intersection(self.doubted)):
            yield _declaration("table", Relation(f"possibly {relation.name}", relation.arity))
        yield from (f"\n{text}" for text in clauses if text)

    def _rules(self, relation: Relation) -> Iterator[BackgroundRule]:
        for rule in self.dependencies.rules.get(relation, ()):
            yield without_functions(
                self.document, replace(rule, body=generators_first(self.document, rule.body))
            )

    def _clauses(self, relation: Relation) -> str:
        if relation in self.functions:
            given = (v for v in self.document.values if v.positive and v.term.name == relation.name)
            return "".join(
                dict.fromkeys(f"{term_text(struct(relation.name, *v.term.args, v.value))}.\n" for v in given)
            )
        facts = fact_lines(relation.name, self.document.stated.get(relation, Rows()))
        return facts + "".join(
            clause_text(rule.head.term, self._certain(rule.body)) for rule in self._rules(relation)
        )

    def _possible_clauses(self, relation: Relation) -> str:
        name, denied_name = f"possibly {relation.name}", f"not {relation.name}"
        args = tuple(Var(f"X{n + 1}") for n in range(relation.arity))
        head = struct(name, *args)
        text = clause_text(head, self._certain(Atom(relation.name, args)))
        text += "".join(
            clause_text(struct(name, *r.head.args), self._possible(r.body)) for r in self._rules(relation)
        )
        if relation in self.functions:
            has_value = self._certain(Atom(relation.name, (*args[:-1], ANONYMOUS)))
            return text + clause_text(head, _if_ground(args[:-1], struct("\\+", has_value)))
        denied = self.document.denied.get(relation, Rows())
        if relation in self.document.open:
            patterns = self.document.complete.get(relation, ())
            tests: list[Term] = [
                struct("\\+", _system("subsumes_term", _apart(p.args), args)) for p in patterns
            ]
            tests += [_if_ground(args, struct("\\+", struct(denied_name, *args)))] if denied else []
            text += clause_text(head, _chain(",", tests)) + fact_lines(denied_name, denied)
        return text

    def _is_open(self, goal: Formula) -> bool:
        used = self.dependencies.used(goal)
        return not (used.isdisjoint(self.dependencies.open) and used.isdisjoint(self.functions))

    def _certain(self, goal: Formula) -> Term:
        match goal:
            case Atom(name, args) if relation_of(goal) in self.own:
                return struct("call", name, *args) if relation_of(goal) in INLINED else goal.term
            case Atom():
                return self._guarded(goal.term)
            case Compare(operator, left, right):
                return self._guarded(struct("\\=" if operator == "!=" else operator, left, right))
            case Not(body):
                return struct("\\+", self._possible(body) if self._is_open(body) else self._certain(body))
            case Collect(name, template, body, result):
                return struct(name, template, self._certain(body), result)
        return _control(goal, self._certain)

    def _guarded(self, goal: Term) -> Term:
        module, _, name = self.guard.partition(":")
        return struct(":", module, struct(name, goal)) if self.guard else goal

    def _possible(self, goal: Formula) -> Term:
        """A goal that succeeds if `goal` may be true. It may leave variables free, for objects unknown."""
        if isinstance(goal, Connective):
            return _control(goal, self._possible)
        if isinstance(goal, Atom) and self._is_open(goal):
            if relation_of(goal) not in self.doubted:
                self.doubted.append(relation_of(goal))
            return struct(f"possibly {goal.name}", *goal.args)
        is_table = isinstance(goal, Atom) and relation_of(goal) in self.document.relations
        if isinstance(goal, Atom) and is_table and relation_of(goal) not in self.dependencies.rules:
            return self._certain(goal)
        if isinstance(goal, IfThenElse):
            return struct(";", self._possible(goal.parts[1]), self._possible(goal.parts[2]))
        needed = tuple(variable for variable in free_variables(goal) if variable != ANONYMOUS)
        if isinstance(goal, Not):
            return _if_ground(needed, struct("\\+", self._certain(goal.body)))
        return _if_ground(needed, self._certain(goal))


def _has_branches(body: Formula) -> bool:
    """Prolog warns of a variable that stands once in each branch."""
    return any(
        isinstance(goal, IfThenElse) or (isinstance(goal, Connective) and goal.operator == "|")
        for goal in subformulas(body)
    )


def _control(goal: Formula, convert: Callable[[Formula], Term]) -> Term:
    if isinstance(goal, IfThenElse):
        condition, then, otherwise = map(convert, goal.parts)
        return struct(";", struct("->", condition, then), otherwise)
    assert isinstance(goal, Connective)
    return _chain("," if goal.operator == "&" else ";", [convert(part) for part in goal.parts])


def _chain(operator: str, goals: list[Term]) -> Term:
    """One term holds all the operands, so that a long body is not a deep term."""
    return Struct(operator, tuple(goals)) if len(goals) > 1 else goals[0] if goals else TRUE.term


def _system(name: str, *args: Term) -> Term:
    return struct(":", "system", struct(name, *args))


def _if_ground(needed: tuple[Term, ...], goal: Term) -> Term:
    return struct(";", struct("->", _system("ground", needed), goal), "true") if needed else goal


def _apart(pattern: Term) -> Term:
    return substitute(pattern, {v: Var(f"P{v.name}") for v in variables(pattern) if v != ANONYMOUS})


def _declaration(keyword: str, relation: Relation) -> str:
    return f":- {keyword} {operand_text(relation.name)}/{relation.arity}.\n"
