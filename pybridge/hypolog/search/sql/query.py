"""A query, and the check that SQLite takes it."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from hypolog.errors import InputError
from hypolog.text.sql import quoted_name


class Query(NamedTuple):
    text: str
    #: The columns of each table that it may read.
    tables: Mapping[str, Sequence[str]]

    def check(self) -> None:
        """SQLite limits the tables of a join, the parts of a union, and nesting."""
        try:
            with closing(sqlite3.connect(":memory:")) as database:
                for name, columns in self.tables.items():
                    database.execute(table_definition(name, columns))
                database.execute(self.text)
        except (sqlite3.Error, ValueError) as error:
            raise InputError(f"SQLite cannot run this program: {error}") from None


def table_definition(name: str, columns: Sequence[str]) -> str:
    return f"CREATE TABLE {quoted_name(name)} ({', '.join(map(quoted_name, columns))})"
