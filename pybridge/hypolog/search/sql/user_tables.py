"""A query over the tables that a program was learned from: each row with its class."""

from collections.abc import Sequence

from hypolog.errors import InputError
from hypolog.search.sql.conditions import Cell, Row, Scope, Writer, row_name_error
from hypolog.search.sql.query import Query
from hypolog.search.sql.selects import FALSE
from hypolog.search.sql.unfolding import Unfolder, is_free
from hypolog.task.schema import Column, Layout, Link, Reference, Schema, Storage
from hypolog.text.formulas import NOWHERE, At, Atom
from hypolog.text.sql import literal, quoted_name
from hypolog.text.syntax import BackgroundRule
from hypolog.text.terms import Term, Var

MAX_REWRITES = 2000

_ROW_NUMBER = "_rowid_"


class UserTables:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._parts: dict[str, tuple[Layout, Column | Link]] = {}
        for table in schema.tables:
            self._parts |= {column.relation: (table, column) for column in table.columns}
            self._parts |= {link.relation: (table, link) for link in table.links}

    def is_stored(self, atom: Atom) -> bool:
        return len(atom.args) == 2 and atom.name in self._parts

    def look_up(self, atom: Atom, scope: Scope, writer: Writer) -> None:
        (table, part), (first, second) = self._parts[atom.name], atom.args
        if isinstance(part, Column):
            if alias := self.alias(first, table, scope, writer, atom.at):
                writer.bind(second, _cell(table, part.name, alias), scope, nullable=True)
        elif len(part.references) == 1:
            if alias := self.alias(first, table, scope, writer, atom.at):
                self._join(table, alias, part.references[0], second, scope, writer, atom.at)
        else:
            alias = writer.alias(table.name, scope)
            for reference, term in zip(part.references, atom.args, strict=True):
                self._join(table, alias, reference, term, scope, writer, atom.at)

    def alias(self, term: Term, table: Layout, scope: Scope, writer: Writer, at: At) -> str | None:
        """Of the row `term` of `table`. If it is something else, the branch fails."""
        if not isinstance(term, Var):
            raise row_name_error(at)
        if term not in scope.values:
            alias = writer.alias(table.name, scope)
            identity = (f"{alias}.{quoted_name(column)}{_collation(table)}" for column in table.key)
            scope.values[term] = Row(table.name, alias, tuple(identity) or (f"{alias}.{_ROW_NUMBER}",))
        row = scope.values[term]
        if isinstance(row, Row) and row.table == table.name:
            return row.alias
        scope.conditions.append(FALSE)
        return None

    def _join(
        self,
        table: Layout,
        alias: str,
        reference: Reference,
        term: Term,
        scope: Scope,
        writer: Writer,
        at: At,
    ) -> None:
        parent = self._schema.table(reference.table)
        if other := self.alias(term, parent, scope, writer, at):
            for column, key in zip(reference.columns, reference.keys, strict=True):
                scope.equate(_cell(table, column, alias), _cell(parent, key, other))


def class_query(schema: Schema, rules: Sequence[BackgroundRule], fallback: "Term | None") -> Query:
    target, store = schema.target, UserTables(schema)
    table, unfolder = schema.table(target.table), Unfolder(rules, store.is_stored)
    row = unfolder.given()
    at = rules[0].at if rules else NOWHERE
    writer, outer = Writer(store, [row]), Scope()
    alias = store.alias(row, table, outer, writer, at)
    cases = []
    for (_, value), branch in unfolder.answers(Atom(target.relation, (row, Var("Class")), at=at)):
        scope = writer.scope(branch, outer.values)
        if FALSE not in scope.conditions:
            cases.append(f"    WHEN {scope.condition()} THEN {_class(value, scope, at)}\n")
    otherwise = literal(fallback if isinstance(fallback, str | int | float) else None)
    result = f"CASE\n{''.join(cases)}    ELSE {otherwise}\n  END" if cases else otherwise
    keys = [f"{alias}.{quoted_name(column)}" for column in table.key] or [f'{alias}.{_ROW_NUMBER} AS "row"']
    name = quoted_name(f"predicted_{target.column}")
    text = f"SELECT {', '.join(keys)},\n  {result} AS {name}\nFROM {', '.join(outer.tables.values())}"
    return Query(text, {t.name: tuple({*t.key, *t.storage}) or ("x",) for t in schema.tables})


def _class(value: Term, scope: Scope, at: At) -> str:
    if isinstance(value, str | int | float):
        return literal(value)
    cell = None if is_free(value) or not isinstance(value, Var) else scope.values[value]
    if scope.tables or not isinstance(cell, Cell):
        raise at.error("a rule leaves the class open", "In each head, name the class.")
    return cell.sql


def _collation(table: Layout) -> str:
    return " COLLATE BINARY" if table.collated else ""


def _cell(table: Layout, column: str, alias: str) -> Cell:
    """The column's value as hypolog reads it: NULL if it is missing, and a number if it spells one."""
    storage = table.storage[column]
    if len(storage.rewrites) > MAX_REWRITES:
        cause = f"column {column} has more than {MAX_REWRITES:,} cells with stray spaces or other spellings"
        raise InputError(cause, None, "Tidy it before exporting.")
    sql = f"{alias}.{quoted_name(column)}"
    if storage.numeric:
        return Cell(_number(sql, storage) if storage.holds_text else sql, "number", is_normal=True)
    sql = f"CAST({sql} AS TEXT)" if storage.holds_numbers else sql
    rewrites = [(cell, None if value is None else str(value)) for cell, value in storage.rewrites]
    return Cell(_rewritten(sql + _collation(table), rewrites), "text", is_normal=True)


def _number(sql: str, storage: Storage) -> str:
    digits = _rewritten(sql, [(cell, None) for cell, value in storage.rewrites if value is None])
    marks = dict.fromkeys(storage.group_marks, "") | {storage.decimal_mark: "."}
    marks |= {"−": "-"} if any(value is not None for _, value in storage.rewrites) else {}
    plain = digits
    for old, new in marks.items():
        plain = plain if old == new else f"replace({plain}, {literal(old)}, {literal(new)})"
    if "." in storage.group_marks:  # the table may have been loaded with real numbers
        plain = f"CASE typeof({sql}) WHEN 'text' THEN {plain} ELSE {sql} END"
    return f"CAST({plain} AS NUMERIC)"


def _rewritten(sql: str, rewrites: Sequence[tuple[str, str | None]]) -> str:
    if len(rewrites) == 1 and rewrites[0][1] is None:
        return f"nullif({sql}, {literal(rewrites[0][0])})"
    cases = "".join(f" WHEN {literal(cell)} THEN {literal(value)}" for cell, value in rewrites)
    return f"CASE {sql}{cases} ELSE {sql} END" if cases else sql
