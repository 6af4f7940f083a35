"""Works out a schema from the tables themselves."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import cast

from hypolog.deadline import Deadline
from hypolog.task.schema import Column, Kind, Layout, Link, Reference, Schema, Value
from hypolog.task.tables.contents import Contents
from hypolog.task.tables.keys import KeyFinder
from hypolog.task.tables.names import (
    distinct_names,
    is_code_name,
    is_key_name,
    relation_names,
    singular,
    words,
)
from hypolog.task.tables.sheets import Sheet
from hypolog.task.tables.targets import make_target
from hypolog.task.tables.values import Reading
from hypolog.text.english import listed

#: Whole numbers of no more kinds than this may be codes as well as amounts.
_MOST_GRADES = 10
#: Values that each stand for this many rows, and are no more than this many, name groups and not rows.
_LEAST_GROUP, _MOST_GROUPS = 10, 50
_NEARLY_UNIQUE = 0.8
_MEASURES = frozenset(("age", "year", "month", "day", "week", "hour", "count", "size", "x", "y"))


class Survey:
    def __init__(self, contents: Contents, table: str, column: str, deadline: Deadline) -> None:
        self._contents, self._target, self._deadline = contents, (table, column), deadline
        self._finder = KeyFinder(contents.keys, self._target, deadline)
        self._references = self._finder.references
        self._sheets = self._linked_sheets()
        is_alone = len(self._sheets) == 1
        self._words = distinct_names({s.name: "row" if is_alone else singular(s.name) for s in self._sheets})
        self._keys = {sheet.name: self._finder.key(sheet) for sheet in self._sheets}
        self._names = relation_names(dict(self._wanted_names()))

    def schema(self, positive: Value | None) -> Schema:
        table, column = self._target
        sheet, labels = self._contents.sheets[table], self._contents.labels(table, column)
        target = make_target(sheet, column, self._names[table, column], labels, positive)
        schema = Schema(tuple(map(self._layout, self._sheets)), target)
        self._contents.remarks += [*self._finder.remarks, *self._remarks(schema)]
        return schema

    def _remarks(self, schema: Schema) -> Iterator[str]:
        if unlinked := [name for name in self._contents.sheets if name not in self._words]:
            yield f"no key links {listed(unlinked)} to {self._target[0]}, so no rule looks there."
        columns = ((table, column) for table in schema.tables for column in table.columns)
        if named := [self._contents.title(t.name, c.name) for t, c in columns if c.kind == "identifier"]:
            yield f"no rule uses the values of {listed(named)}: they name rows rather than describe them."

    def _linked_sheets(self) -> list[Sheet]:
        pairs = [{table, r.table} for table, references in self._references.items() for r in references]
        linked = {self._target[0]}
        while more := {table for pair in pairs if pair & linked for table in pair} - linked:
            linked |= more
        return [sheet for name, sheet in self._contents.sheets.items() if name in linked]

    def _referrers(self, sheet: Sheet) -> list[tuple[Sheet, Reference]]:
        return [(s, r) for s in self._sheets for r in self._references[s.name] if r.table == sheet.name]

    def _plain_columns(self, sheet: Sheet) -> list[str]:
        """A key of one column is in the row's name. A part of a longer one may say something of the row."""
        key = self._keys[sheet.name]
        spent = {column for reference in self._references[sheet.name] for column in reference.columns}
        spent.update(key if len(key) == 1 else ())
        plain = (c for c in sheet.header if c not in spent and (sheet.name, c) != self._target)
        return [column for column in plain if sheet.text or bytes not in set(map(type, sheet.cells(column)))]

    def _only_links(self, sheet: Sheet) -> bool:
        """Whether each row says nothing but that two other rows belong together."""
        if sheet.name == self._target[0] or len(self._references[sheet.name]) != 2:
            return False
        return not self._referrers(sheet) and not self._plain_columns(sheet)

    def _wanted_names(self) -> Iterator[tuple[tuple[str, str | Reference | None], tuple[str, str]]]:
        prefixes = self._words if len(self._sheets) > 1 else {self._target[0]: ""}
        yield self._target, (prefixes[self._target[0]], self._target[1])
        for sheet in self._sheets:
            word = prefixes[sheet.name]
            if self._only_links(sheet):
                yield (sheet.name, None), ("", sheet.name)
                continue
            yield from (((sheet.name, column), (word, column)) for column in self._plain_columns(sheet))
            for reference in self._references[sheet.name]:
                name = reference.columns[0] if len(reference.columns) == 1 else self._words[reference.table]
                yield (sheet.name, reference), (word, name)

    def _layout(self, sheet: Sheet) -> Layout:
        name, references = sheet.name, self._references[sheet.name]
        if self._only_links(sheet):
            ends = sorted(references, key=lambda reference: sheet.header.index(reference.columns[0]))
            return Layout(name, self._words[name], (), (), (Link(self._names[name, None], tuple(ends)),))
        columns = tuple(self._column(sheet, column) for column in self._plain_columns(sheet))
        links = tuple(Link(self._names[name, reference], (reference,)) for reference in references)
        return Layout(name, self._words[name], self._keys[name], columns, links)

    def _column(self, sheet: Sheet, name: str) -> Column:
        self._deadline.check()
        reading = self._contents.column(sheet.name, name)
        kind = _kind(name, reading)
        if kind == "identifier" and self._is_lookup(sheet) and not reading.numeric and not is_code_name(name):
            kind = "category"
        spellings: tuple[str, ...] = ()
        if kind == "category" and not reading.numeric:
            reading = self._contents.respell(sheet.name, name)
            spellings = tuple(value for value in reading.distinct if isinstance(value, str))
        return Column(name, self._names[sheet.name, name], kind, reading.numeric, spellings)

    def _is_lookup(self, sheet: Sheet) -> bool:
        """A short list, such as of departments, that the rows of a table nearer the target choose from."""
        if len(sheet) > _MOST_GROUPS or sheet.name == self._target[0]:
            return False
        examples = len(self._contents.sheets[self._target[0]])
        return any(
            min(len(other), examples) >= _LEAST_GROUP * len(sheet) for other, _ in self._referrers(sheet)
        )


def _kind(name: str, reading: Reading) -> Kind:
    kinds = len(reading.distinct)
    if kinds <= 2:
        return "category"
    if is_key_name(name):
        is_group = kinds <= _MOST_GROUPS and _LEAST_GROUP * kinds <= reading.present
        return "category" if is_group or (kinds <= 5 and 2 * kinds <= reading.present) else "identifier"
    if is_code_name(name):
        return "category" if 2 * kinds <= reading.present else "identifier"
    if not reading.numeric:
        return "identifier" if kinds > _NEARLY_UNIQUE * reading.present else "category"
    if float in set(map(type, reading.distinct)):
        return "quantity"
    if kinds == reading.present and _MEASURES.isdisjoint(words(name)):
        return "identifier" if _are_serial(cast("list[int]", reading.distinct)) else "quantity"
    return "grade" if kinds <= _MOST_GRADES and 2 * kinds <= reading.present else "quantity"


def _are_serial(numbers: Sequence[int]) -> bool:
    """They count the rows, or lie so close that measurements would have given some number twice."""
    counts_up = len(numbers) > 4 and all(later == earlier + 1 for earlier, later in pairwise(numbers))
    return counts_up or len(numbers) ** 2 > 20 * (max(numbers) - min(numbers) + 1)
