"""Tables with their cells as they are stored, whatever they came in."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeAlias

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place, did_you_mean
from hypolog.task.schema import Reference
from hypolog.text.english import listed
from hypolog.text.source import read_source
from hypolog.text.table import MAX_COLUMNS, Table, name_key, parse_table, without_total

MAX_CELLS = 20_000_000
MAX_TABLES = 500

Stored: TypeAlias = str | int | float | bytes | None


@dataclass(frozen=True)
class Sheet:
    name: str
    #: What messages call it.
    origin: str
    header: tuple[str, ...]
    columns: tuple[Sequence[Stored], ...] = field(repr=False)
    #: The file's text, if it was delimited text.
    text: Table | None = field(default=None, repr=False)
    #: What a database declares.
    key: tuple[str, ...] = ()
    references: tuple[Reference, ...] = ()
    collated: bool = False

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    def cells(self, column: str) -> Sequence[Stored]:
        return self.columns[self.header.index(column)]

    def find(self, name: str) -> str | None:
        return matching(name, self.header)

    def require(self, name: str) -> str:
        if (found := self.find(name)) is None:
            fix = did_you_mean(name, self.header) or f"The columns are {listed(self.header)}."
            raise InputError(f"there is no column {name}", self.place(), fix)
        return found

    def place(self, row: int | None = None) -> Place:
        """Of a row, or of the header."""
        if self.text:
            return self.text.source.place(self.text.header_line) if row is None else self.text.place(row)
        return Place(self.origin if row is None else f"{self.origin}, row {row + 1}")

    def with_empty_column(self, name: str) -> "Sheet":
        return replace(self, header=(*self.header, name), columns=(*self.columns, [None] * len(self)))

    def tidied(self, target: str | None) -> "Sheet":
        """Without a first row of dashes where units would stand, and a last row of totals."""
        if not self.text:
            return self
        first = {column[0].strip() for column in self.text.columns if column}
        text = self.text.part(slice(1, None)) if first == {"", "-"} else self.text
        text = without_total(text, text.header.index(target) if target and target in text.header else None)
        added = tuple([None] * len(text.lines) for _ in self.header[len(text.header) :])
        return replace(self, columns=text.columns + added, text=text)


def matching(name: str, names: Sequence[str]) -> str | None:
    """The one of `names` that is `name`, or failing that, differs only in case and punctuation."""
    return name if name in names else next((n for n in names if name_key(n) == name_key(name)), None)


def check_size(tables: int, columns: int, cells: int, origin: str) -> None:
    """`columns` are those of one table, `cells` those of all."""
    limits = (tables, MAX_TABLES, "tables"), (columns, MAX_COLUMNS, "columns"), (cells, MAX_CELLS, "cells")
    for count, limit, noun in limits:
        if count > limit:
            raise InputError(f"more {noun} than the limit of {limit:,}", Place(origin), "Learn from a part.")


def file_sheets(files: Sequence[Path], deadline: Deadline) -> list[Sheet]:
    sheets: list[Sheet] = []
    cells = 0
    for file in files:
        if twin := matching(file.stem, [sheet.name for sheet in sheets]):
            raise InputError(f"another file holds a table named {twin}", Place(str(file)), "Rename one.")
        text = parse_table(read_source(file), deadline)
        cells += len(text.header) * len(text.lines)
        check_size(len(files), len(text.header), cells, str(file))
        sheets.append(Sheet(file.stem, str(file), text.header, text.columns, text))
    return sheets
