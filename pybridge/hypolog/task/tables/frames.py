"""DataFrames as tables. They bring their own methods, so pandas is never imported."""

from collections.abc import Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from hypolog.deadline import Deadline
from hypolog.errors import InputError, Place
from hypolog.task.tables.sheets import Sheet, Stored, check_size

#: The name of a DataFrame that comes by itself.
UNNAMED = "data"

_PLAIN = {str, int, float, bytes, type(None)}


def frame_sheets(source: Any, deadline: Deadline) -> list[Sheet]:
    if isinstance(source, Sheet):
        return [source]
    frames = source if isinstance(source, Mapping) else {UNNAMED: source}
    if not frames:
        raise InputError("there are no tables", None, "Give a DataFrame for each name.")
    sheets, cells = [], 0
    for name, frame in frames.items():
        deadline.check()
        if not hasattr(frame, "iloc") or not hasattr(frame, "columns"):
            fix = "Give a path, a pandas DataFrame, or a dict from names to DataFrames."
            raise InputError(f"this is a {type(frame).__name__}, not a table", Place(str(name)), fix)
        cells += frame.size
        check_size(len(frames), len(frame.columns), cells, str(name))
        sheets.append(_sheet(str(name), frame))
    return sheets


def _sheet(name: str, frame: Any) -> Sheet:
    """An index that has a name is a column too."""
    levels = [level for level in frame.index.names if level is not None and level not in frame.columns]
    named = [(level, frame.index.get_level_values(level)) for level in levels] + list(frame.items())
    header = tuple(" ".join(map(str, n)) if isinstance(n, tuple) else str(n) for n, _ in named)
    origin = f"table {name}"
    if twins := [column for column in header if header.count(column) > 1]:
        raise InputError(f"two columns are named {twins[0]}", Place(origin), "Rename one.")
    return Sheet(name, origin, header, tuple(series_cells(series) for _, series in named))


def stored_cells(cells: list[Any]) -> list[Stored]:
    return cells if set(map(type, cells)) <= _PLAIN else list(map(_stored, cells))


def series_cells(series: Any) -> list[Stored]:
    cells = zip(series.tolist(), series.isna().tolist(), strict=True)
    return stored_cells([None if is_gap else cell for cell, is_gap in cells])


def _stored(cell: Any) -> Stored:
    if type(cell) in _PLAIN:
        return cell  # type: ignore[no-any-return]
    if type(cell).__name__ == "bool":  # NumPy's is no subclass of Python's
        return "true" if cell else "false"
    if isinstance(cell, Integral):
        return int(cell)
    return float(cell) if isinstance(cell, Real | Decimal) else str(cell)
