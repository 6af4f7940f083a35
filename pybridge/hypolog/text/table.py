"""Tables of delimited text (CSV, TSV), as people and spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, islice

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place, did_you_mean
from hypolog.text.cells import BadCell, Cell, decimal_marks, typed
from hypolog.text.source import Source

SUFFIXES = (".csv", ".tsv")
MAX_COLUMNS = 1000

_DELIMITERS = ",\t;|"
_DELIMITER_LINE = re.compile(r'"?sep=(.)"?[ \t]*\n')
_ROWS_SAMPLED = 200
_TOTAL = re.compile(r"(?i)(grand )?totals?:?|sum:?")
_FIGURE = re.compile(r"[-+0-9.,'% ]*")


@dataclass(frozen=True)
class Table:
    source: Source
    header: tuple[str, ...]
    header_line: int
    #: The cells of each column, as written.
    columns: tuple[Sequence[str], ...]
    #: The line on which each row starts.
    lines: Sequence[int]
    delimiter: str = ","

    @cached_property
    def decimal_mark(self) -> str | None:
        """The one that the first rows show, if they agree."""
        marks = decimal_marks(cell for column in self.columns for cell in column[:_ROWS_SAMPLED])
        return marks.pop() if len(marks) == 1 else None

    def part(self, rows: slice) -> "Table":
        return replace(self, columns=tuple(column[rows] for column in self.columns), lines=self.lines[rows])

    def find(self, name: str) -> int:
        """The position of the column with this name, whatever its case and punctuation."""
        keys = list(map(name_key, self.header))
        if name_key(name) not in keys:
            fix = did_you_mean(name, self.header) or f"The columns are {', '.join(self.header)}."
            raise InputError(f"there is no column {name}", self.source.place(self.header_line), fix)
        return keys.index(name_key(name))

    def values(self, column: int) -> list[Cell]:
        """The column as numbers if it has nothing else, or as texts. None is a missing value."""
        try:
            return typed(self.columns[column])
        except BadCell as error:
            place = self.place(self.columns[column].index(error.cell))
            raise InputError(f"in column {self.header[column]}, {error.cause}", place, error.fix) from None

    def offsets(self) -> list[int]:
        """Where each row starts in the source."""
        lengths = [0, 0, *accumulate(map(len, self.source.text.split("\n")))]
        return [lengths[line] + line - 1 for line in self.lines]

    def place(self, row: int) -> Place:
        return self.source.place(self.lines[row])


def name_key(name: str) -> str:
    """What names of one column share: `Air temp`, `air_temp` and `AirTemp` give the same."""
    return re.sub(r"[\s_.-]+", "", name).casefold()


def parse_table(source: Source, deadline: Deadline | None = None) -> Table:
    """The table in `source`. Its header may follow titles; empty rows and columns are passed over."""
    rows = _rows(source, delimiter := _delimiter(source))
    sample = list(islice(rows, _ROWS_SAMPLED))
    if not sample:
        raise InputError("the table is empty", Place(source.name), "Give it a header and a row per example.")
    start = _header_position([row for _, row in sample])
    header_line, header = sample[start]
    if len(header) > MAX_COLUMNS:
        raise InputError(f"more columns than the limit of {MAX_COLUMNS}", source.place(header_line))
    lines: list[int] = []
    body = []
    for part in (sample[start + 1 :], rows):
        for line, row in part:
            if deadline and not len(lines) & 4095:
                deadline.check()
            if row != header:  # tables that were joined repeat it
                lines.append(line)
                body.append(row if len(row) == len(header) else _fitted(row, header, source, line))
    columns = list(zip(*body, strict=True)) or [()] * len(header)
    named = _named(header, columns, source.place(header_line))
    return Table(source, tuple(named), header_line, tuple(named.values()), lines, delimiter)


def without_total(table: Table, label: int | None) -> Table:
    """A last row that has the word Total, and otherwise only figures, sums up the others."""
    last = [column[-1].strip() for column in table.columns if column]
    words = [at for at, cell in enumerate(last) if not _FIGURE.fullmatch(cell)]
    if len(words) != 1 or words == [label] or not _TOTAL.fullmatch(word := last[words[0]]):
        return table
    if word in map(str.strip, table.columns[words[0]][:-1]):
        return table
    if label is not None and last[label]:
        fix = "Remove it, or move it up if it is an example."
        raise InputError(f"this row starts with {word}, so it may be a sum", table.place(-1), fix)
    return table.part(slice(-1))


def _rows(source: Source, delimiter: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with its first line."""
    reader = csv.reader(io.StringIO(source.text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    if _DELIMITER_LINE.match(source.text):
        next(reader)
    line = reader.line_num + 1
    try:
        for row in reader:
            if row and (row[0].strip() or any(map(str.strip, row))):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        fix = 'Close each quoted cell, and write a quote inside it as "".'
        raise InputError(f"cannot read this row: {error}", source.place(line), fix) from None


def _delimiter(source: Source) -> str:
    """The one that Excel's `sep=` line names, or that gives most rows the same number of cells."""
    if declared := _DELIMITER_LINE.match(source.text):
        return declared[1]
    start = Source(source.name, source.text[: csv.field_size_limit()])

    def regularity(delimiter: str) -> tuple[int, int]:
        widths = Counter(len(row) for _, row in islice(_rows(start, delimiter, False), _ROWS_SAMPLED))
        return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))

    return max(_DELIMITERS, key=regularity)


def _header_position(rows: list[list[str]]) -> int:
    """Titles fill few of the columns; the header is the first row that fills most of them."""
    filled = [sum(1 for cell in row if cell.strip()) for row in rows]
    usual = sorted(filled)[len(filled) // 2]
    return next(at for at, count in enumerate(filled) if count >= min(usual, max(2, usual - 1)))


def _fitted(row: list[str], header: list[str], source: Source, line: int) -> list[str]:
    """A row of another length than the header, if only empty cells make the difference."""
    common = min(len(row), len(header))
    if any(map(str.strip, row[common:] + header[common:])):
        fix = "Give each row a cell per column, quote cells that hold the separator, and remove notes."
        raise InputError(f"this row has {len(row)} cells, the header {len(header)}", source.place(line), fix)
    return row[:common] + [""] * (len(header) - common)


def _named(header: list[str], columns: Sequence[Sequence[str]], place: Place) -> dict[str, Sequence[str]]:
    named: dict[str, Sequence[str]] = {}
    keys = set()
    for position, (cell, column) in enumerate(zip(header, columns, strict=True), 1):
        name = " ".join(cell.split())
        if not name and (not any(map(str.strip, column)) or _numbers_rows(column)):
            continue
        if not name:
            raise InputError(f"column {position} has no name", place, "Name it in the header, or remove it.")
        if name_key(name) in keys:
            fix = "The table must start with a header that gives each column a name of its own."
            raise InputError(f"two columns are named {name}", place, fix)
        keys.add(name_key(name))
        named[name] = column
    return named


def _numbers_rows(column: Sequence[str]) -> bool:
    """Whether it is the index that pandas and R write in front of a table."""
    return all(map(str.isdecimal, column)) and len(set(column)) == len(column)
