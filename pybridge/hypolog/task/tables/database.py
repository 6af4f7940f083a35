"""The tables of a SQLite database, with the keys that it declares."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place
from hypolog.task.schema import Reference
from hypolog.task.tables.sheets import Sheet, Stored, check_size, matching
from hypolog.text.sql import quoted_name

_BATCH = 20_000


def database_sheets(path: Path, deadline: Deadline) -> list[Sheet]:
    """Views and generated columns are left out: they may repeat the target, and they run the file's code."""
    place = Place(str(path))
    try:
        path.stat()
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            database.execute("BEGIN")  # all tables as they were at one moment
            sheets = list(_sheets(database, str(path), deadline))
            if not sheets:
                raise InputError("the database has no tables", place)
            return [
                replace(sheet, references=tuple(_references(database, sheet, sheets))) for sheet in sheets
            ]
    except OSError as error:
        raise InputError(f"cannot read this: {error.strerror}", place) from None
    except sqlite3.Error as error:
        raise InputError(f"cannot read this as a SQLite database: {error}", place) from None


def _sheets(database: sqlite3.Connection, file: str, deadline: Deadline) -> Iterator[Sheet]:
    definitions = _definitions(database)
    cells = 0
    for name, definition in definitions.items():
        described = database.execute("SELECT name, pk FROM pragma_table_info(?)", [name]).fetchall()
        header = tuple(column for column, _ in described)
        key = tuple(column for column, rank in sorted(described, key=lambda entry: entry[1]) if rank)
        cells += len(header) * database.execute(f"SELECT count(*) FROM {quoted_name(name)}").fetchone()[0]
        origin = f"{file}, table {name}"
        check_size(len(definitions), len(header), cells, origin)
        columns = _columns(database, name, header, deadline)
        yield Sheet(name, origin, header, columns, key=key, collated="collate" in definition.lower())


def _definitions(database: sqlite3.Connection) -> dict[str, str]:
    """Of the user's own tables. A virtual table has no page, and keeps its data in tables named after it."""
    query = "SELECT name, rootpage, sql FROM sqlite_master WHERE type = 'table' ORDER BY name"
    tables = database.execute(query).fetchall()
    internal = ("sqlite_", *(f"{name}_" for name, page, _ in tables if not page))
    return {name: definition for name, page, definition in tables if page and not name.startswith(internal)}


def _columns(
    database: sqlite3.Connection, table: str, header: tuple[str, ...], deadline: Deadline
) -> tuple[list[Stored], ...]:
    columns: tuple[list[Stored], ...] = tuple([] for _ in header)
    names = ", ".join(map(quoted_name, header))
    cursor = database.execute(f"SELECT {names} FROM {quoted_name(table)} NOT INDEXED")  # in stored order
    while rows := cursor.fetchmany(_BATCH):
        deadline.check()
        for column, cells in zip(columns, zip(*rows, strict=True), strict=True):
            column += cells
    return columns


def _references(database: sqlite3.Connection, sheet: Sheet, sheets: list[Sheet]) -> Iterator[Reference]:
    """SQLite accepts a foreign key to what does not exist. Its columns are then plain ones."""
    query = 'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq'
    pairs = defaultdict(list)
    for number, table, column, key in database.execute(query, [sheet.name]):
        pairs[number, table].append((column, key))
    by_name = {other.name: other for other in sheets}
    for (_, table), declared in pairs.items():
        if (name := matching(table, list(by_name))) is None:
            continue
        parent = by_name[name]
        columns = tuple(filter(None, (sheet.find(column) for column, _ in declared)))
        keys = (
            tuple(filter(None, (parent.find(key) for _, key in declared))) if declared[0][1] else parent.key
        )
        if len(columns) == len(keys) == len(declared):
            yield Reference(columns, name, keys)
