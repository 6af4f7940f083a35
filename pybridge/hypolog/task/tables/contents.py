"""The values in a set of tables. Each column is read once, when it is first needed."""

from collections.abc import Sequence

from hypolog.task.schema import Value
from hypolog.task.tables.keys import Keys
from hypolog.task.tables.sheets import Sheet
from hypolog.task.tables.targets import read_labels
from hypolog.task.tables.values import Reading, read_column, respelled
from hypolog.text.english import listed


class Contents:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.keys = Keys(sheets)
        self.sheets = self.keys.sheets
        self.remarks: list[str] = []
        self._readings: dict[tuple[str, str], Reading] = {}

    def title(self, table: str, column: str) -> str:
        return f"{table}.{column}" if len(self.sheets) > 1 else column

    def column(self, table: str, column: str, numeric: bool | None = None) -> Reading:
        if (table, column) not in self._readings:
            self._readings[table, column] = read_column(self.sheets[table], column, numeric)
        return self._readings[table, column]

    def labels(self, table: str, column: str, classes: Sequence[Value] = ()) -> Reading:
        if (table, column) not in self._readings:
            self._readings[table, column] = read_labels(self.sheets[table], column, classes)
            self.respell(table, column, classes)
        return self._readings[table, column]

    def respell(self, table: str, column: str, known: Sequence[Value] = ()) -> Reading:
        reading, changes = respelled(self._readings[table, column], frozenset(known))
        if changes:
            shown = listed([f"{old!r} as {new!r}" for old, new in changes], 3)
            self.remarks.append(f"in column {self.title(table, column)}, reading {shown}.")
        self._readings[table, column] = reading
        return reading
