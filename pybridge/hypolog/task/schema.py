"""How tables stand as relations. A saved program carries this, so that new tables are read alike."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from hypolog.errors import InputError
from hypolog.text.cells import Cell
from hypolog.text.source import Source
from hypolog.text.terms import term_text

Value: TypeAlias = str | int | float

#: What rules may do with a column: name a category, cut a quantity, both with a grade, neither with the last.
Kind: TypeAlias = Literal["category", "quantity", "grade", "identifier"]

_FORMAT = 1
_COMMENT = re.compile(r"^% Tables: (\{.*)$", re.M)


class Storage(NamedTuple):
    """How a column's cells differ from their values. A query over the user's table has to know."""

    numeric: bool = False
    holds_text: bool = False
    holds_numbers: bool = False
    #: The cells that do not spell their value, such as "n/a".
    rewrites: tuple[tuple[str, Cell], ...] = ()
    #: For numbers that are written as text: the marks between groups of digits, and before the fraction.
    group_marks: str = ""
    decimal_mark: str = "."


class Column(NamedTuple):
    """`relation(Row, Value)`."""

    name: str
    relation: str
    kind: Kind
    numeric: bool
    #: The texts of a category, as they are spelled in rules.
    spellings: tuple[str, ...] = ()


class Reference(NamedTuple):
    """A foreign key: `columns` name the row of `table` that has the same values in `keys`."""

    columns: tuple[str, ...]
    table: str
    keys: tuple[str, ...]


class Link(NamedTuple):
    """`relation(Row, OtherRow)`: from a row to the one it names, or between the two that a row names."""

    relation: str
    references: tuple[Reference, ...]


@dataclass(frozen=True)
class Layout:
    """One table."""

    name: str
    #: The type of its rows, and the start of their names.
    word: str
    #: The columns that tell its rows apart. Without any, rows go by their position.
    key: tuple[str, ...]
    columns: tuple[Column, ...]
    links: tuple[Link, ...]
    #: By column, for the tables that were last read. It is not saved.
    storage: Mapping[str, Storage] = field(default_factory=dict, compare=False, repr=False)
    #: The table compares text by a collation of its own.
    collated: bool = field(default=False, compare=False, repr=False)

    @property
    def relations(self) -> list[str]:
        return [column.relation for column in self.columns] + [link.relation for link in self.links]


class Target(NamedTuple):
    """`relation(Row, Class)`."""

    table: str
    column: str
    relation: str
    classes: tuple[Value, ...]
    #: The one class that gets rules, or None if each does.
    positive: Value | None
    #: The class of a row that no rule covers.
    fallback: Value | None


@dataclass(frozen=True)
class Schema:
    tables: tuple[Layout, ...]
    target: Target

    def table(self, name: str) -> Layout:
        return next(table for table in self.tables if table.name == name)

    @property
    def relations(self) -> set[str]:
        return {relation for table in self.tables for relation in table.relations}

    def comment(self, program: str) -> str:
        """One line of Prolog comment, with what it takes to apply `program` to new tables."""
        tables = [_used_part(table, program) for table in self.tables]
        needed = {r.table for table in tables for link in table.links for r in link.references}
        kept = [t for t in tables if t.relations or t.name in needed or t.name == self.target.table]
        saved = [[table.name, table.word, table.key, table.columns, table.links] for table in kept]
        content = {"format": _FORMAT, "target": self.target, "tables": saved}
        return f"% Tables: {json.dumps(content, separators=(',', ':'))}"


def saved_schema(program: Source) -> Schema | None:
    """The schema in the comment of a saved program, if it has one."""
    if not (found := _COMMENT.search(program.text)):
        return None
    place = program.place_at(found.start())
    try:
        content = json.loads(found[1])
        if content["format"] > _FORMAT:
            raise InputError("a later release saved this program", place, "Upgrade hypolog.")
        return _checked(Schema(tuple(map(_layout, content["tables"])), Target(*_frozen(content["target"]))))
    except (ValueError, LookupError, TypeError, RecursionError):
        fix = "Restore it, or remove it and give --target."
        raise InputError("the line that describes the tables is damaged", place, fix) from None


def _used_part(table: Layout, program: str) -> Layout:
    columns = tuple(
        column._replace(spellings=tuple(text for text in column.spellings if _stands_in(program, text)))
        for column in table.columns
        if _stands_in(program, column.relation, r"\(")
    )
    links = tuple(link for link in table.links if _stands_in(program, link.relation, r"\("))
    return replace(table, columns=columns, links=links)


def _stands_in(program: str, name: str, after: str = r"(?!\w)") -> bool:
    """Prolog leaves out the quotes around letters beyond ASCII."""
    forms = (form for form in (name, term_text(name)) if form in program)
    return any(re.search(rf"(?<!\w){re.escape(form)}{after}", program) for form in forms)


def _frozen(saved: Any) -> Any:
    return tuple(map(_frozen, saved)) if isinstance(saved, list) else saved


def _layout(saved: Any) -> Layout:
    name, word, key, columns, links = _frozen(saved)
    linked = tuple(Link(relation, tuple(Reference(*each) for each in ends)) for relation, ends in links)
    return Layout(name, word, key, tuple(Column(*column) for column in columns), linked)


def _checked(schema: Schema) -> Schema:
    target = schema.target
    references = [r for table in schema.tables for link in table.links for r in link.references]
    if not (
        all(isinstance(name, str) for name in _names(schema))
        and all(isinstance(c, str | int | float | None) for c in (*target.classes, *target[-2:]))
        and {target.table, *(r.table for r in references)} <= {table.name for table in schema.tables}
        and all(len(link.references) in (1, 2) for table in schema.tables for link in table.links)
        and all(len(r.columns) == len(r.keys) > 0 for r in references)
    ):
        raise ValueError("not a schema")
    return schema


def _names(schema: Schema) -> Iterator[object]:
    yield from schema.target[:3]
    for table in schema.tables:
        yield from (table.name, table.word, *table.key, *table.relations)
        yield from (name for column in table.columns for name in (column.name, *column.spellings))
        yield from (name for link in table.links for r in link.references for name in (*r.columns, *r.keys))
