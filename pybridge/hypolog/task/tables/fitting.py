"""Lays the schema of earlier tables over new ones, whose names may differ in case and punctuation."""

from collections.abc import Sequence
from dataclasses import replace

from hypolog.errors import InputError, Place, did_you_mean
from hypolog.task.schema import Layout, Link, Reference, Schema
from hypolog.task.tables.contents import Contents
from hypolog.task.tables.sheets import Sheet, matching
from hypolog.text.english import listed


def fitted(schema: Schema, sheets: Sequence[Sheet], origin: str) -> tuple[Contents, Schema]:
    """The new tables' values, and `schema` with their names."""
    homes = {table.name: _sheet(table, schema, sheets, origin) for table in schema.tables}
    target = schema.target
    column = homes[target.table].find(target.column)
    homes = {name: sheet.tidied(column if name == target.table else None) for name, sheet in homes.items()}
    if column is None:
        homes[target.table] = homes[target.table].with_empty_column(column := target.column)
    contents = Contents(list(homes.values()))
    target = target._replace(table=homes[target.table].name, column=column)
    contents.labels(target.table, column, target.classes)
    return contents, Schema(tuple(_layout(table, homes, contents) for table in schema.tables), target)


def _sheet(table: Layout, schema: Schema, sheets: Sequence[Sheet], origin: str) -> Sheet:
    if len(sheets) == len(schema.tables) == 1:
        return sheets[0]
    names = [sheet.name for sheet in sheets]
    if (name := matching(table.name, names)) is None:
        fix = did_you_mean(table.name, names) or f"It needs {listed([t.name for t in schema.tables])}."
        raise InputError(f"the program uses a table {table.name}, which is not here", Place(origin), fix)
    return sheets[names.index(name)]


def _layout(table: Layout, homes: dict[str, Sheet], contents: Contents) -> Layout:
    sheet = homes[table.name]
    columns = tuple(column._replace(name=sheet.require(column.name)) for column in table.columns)
    for column in columns:
        contents.column(sheet.name, column.name, column.numeric)
        if column.spellings:
            contents.respell(sheet.name, column.name, column.spellings)
    key = tuple(filter(None, map(sheet.find, table.key)))
    if not key or len(key) < len(table.key) or not contents.keys.is_key(sheet.name, key):
        key = ()
    links = tuple(
        Link(link.relation, tuple(_reference(each, sheet, homes[each.table]) for each in link.references))
        for link in table.links
    )
    return replace(table, name=sheet.name, key=key, columns=columns, links=links)


def _reference(reference: Reference, child: Sheet, parent: Sheet) -> Reference:
    columns, keys = map(child.require, reference.columns), map(parent.require, reference.keys)
    return Reference(tuple(columns), parent.name, tuple(keys))
