"""A query over one table for each relation that has facts: the atoms that a program proves."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from hypolog.search.sql.conditions import Cell, Scope, Unbound, Writer
from hypolog.search.sql.query import Query
from hypolog.search.sql.selects import FALSE
from hypolog.search.sql.unfolding import Branch, Unfolder
from hypolog.task.dependencies import relation_of
from hypolog.task.model import Relation
from hypolog.text.formulas import TRUE, Atom
from hypolog.text.syntax import BackgroundRule
from hypolog.text.terms import Var, variables

_NULL = Cell("NULL", "any")


class FactTables:
    """Relation p/2 is the table p, with the columns arg1 and arg2."""

    def __init__(self, background: Sequence[BackgroundRule], empty: Collection[Relation]) -> None:
        #: The background's clauses that are not rows.
        self.rules: list[BackgroundRule] = []
        self._facts: dict[Relation, list[Atom]] = defaultdict(list, {r: [] for r in empty if r.arity})
        for rule in background:
            if rule.body == TRUE and rule.head.args and not any(variables(rule.head.args)):
                self._facts[relation_of(rule.head)].append(rule.head)
            else:
                self.rules.append(rule)
        self._types: dict[Relation, list[set[type]]] = {}
        #: The tables that have been needed so far.
        self.tables: dict[str, list[str]] = {}

    @property
    def has_floats(self) -> bool:
        return any(float in map(type, fact.args) for facts in self._facts.values() for fact in facts)

    def is_stored(self, atom: Atom) -> bool:
        return relation_of(atom) in self._facts

    def look_up(self, atom: Atom, scope: Scope, writer: Writer) -> None:
        relation = relation_of(atom)
        rivals = [other for other in self._facts if other.name.lower() == relation.name.lower()]
        name = relation.name if len(rivals) == 1 else f"{relation.name}_{relation.arity}"
        if any(other.arity == relation.arity and other != relation for other in rivals):
            raise atom.at.error(f"another relation differs from {relation} only in case, which SQL ignores")
        alias = self.alias(name, relation.arity, scope, writer)
        for column, term, types in zip(
            self.tables[name], atom.args, self._column_types(relation), strict=True
        ):
            is_number = bool(types) and str not in types
            cell = Cell(
                f"{alias}.{column}", "number" if is_number else "any", False, int in types, float in types
            )
            writer.bind(term, cell, scope)

    def alias(self, name: str, arity: int, scope: Scope, writer: Writer) -> str:
        self.tables[name] = [f"arg{position + 1}" for position in range(arity)]
        return writer.alias(name, scope)

    def _column_types(self, relation: Relation) -> list[set[type]]:
        if relation not in self._types:
            facts = self._facts[relation]
            for fact in facts:
                if not all(isinstance(argument, str | int | float) for argument in fact.args):
                    raise fact.at.error("SQL has no lists, strings or compound terms")
            self._types[relation] = [{type(f.args[at]) for f in facts} for at in range(relation.arity)]
        return self._types[relation]


def atoms_query(store: FactTables, rules: Sequence[BackgroundRule], target: Relation) -> Query:
    """If the rules only test some argument, they are put to each row of a table of cases."""
    unfolder = Unfolder([*store.rules, *rules], store.is_stored)
    arguments = [unfolder.given() for _ in range(target.arity)]
    at = next((rule.at for rule in rules if relation_of(rule.head) == target), TRUE.at)
    answers = unfolder.answers(Atom(target.name, tuple(arguments), at=at), arguments)
    branches = [branch for _, branch in answers]
    try:
        writer = Writer(store, arguments)
        selects = [_select(writer.scope(branch, {}), arguments) for branch in branches]
    except Unbound:
        selects = [_cases(store, target, arguments, branches)]
    nothing = Scope(conditions=[FALSE])
    return Query("\nUNION\n".join(selects or [_select(nothing, arguments)]), store.tables)


def _cases(store: FactTables, target: Relation, arguments: list[Var], branches: Sequence[Branch]) -> str:
    writer, scope = Writer(store, arguments), Scope()
    alias = store.alias(f"{target.name}_cases", target.arity, scope, writer)
    for position, argument in enumerate(arguments, 1):
        scope.values[argument] = Cell(f"{alias}.arg{position}", "any", floats=store.has_floats)
    scope.conditions.append("\nOR ".join(writer.condition(branch, scope.values) for branch in branches))
    return _select(scope, arguments)


def _select(scope: Scope, arguments: Sequence[Var]) -> str:
    columns = []
    for position, argument in enumerate(arguments, 1):
        cell = scope.values.get(argument, _NULL if FALSE in scope.conditions else None)
        if not isinstance(cell, Cell):
            raise Unbound
        columns.append(f"{cell.sql} AS arg{position}")
    lines = [f"SELECT DISTINCT {', '.join(columns) or '1 AS holds'}"]
    lines += [f"FROM {', '.join(scope.tables.values())}"] if scope.tables else []
    lines += ["WHERE " + "\n  AND ".join(scope.where())] if scope.where() else []
    return "\n".join(lines)
