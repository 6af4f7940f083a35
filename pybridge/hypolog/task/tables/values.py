"""From a column's cells to its values.

As far as it can, a cell has the same value whatever else is in its column: 12 and 12.0 are the whole number
12 everywhere, so a rule that was learned from one table means the same in the next.
"""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from hypolog.errors import InputError
from hypolog.task.schema import Storage, Value
from hypolog.task.tables.names import is_code_name
from hypolog.task.tables.sheets import Sheet, Stored
from hypolog.text.cells import BadCell, Cell, is_missing, text_key, two_way_cell, typed
from hypolog.text.table import Table

#: A column with no more kinds of cell than this may mix numbers and words, as in 2, 3, 4, more.
_FEW = 12
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}|-?(?:0|[1-9][0-9]{0,8})\.[0-9]{0,5}[1-9]")
_WHOLE_FRACTION = re.compile(r"-?(?:0|[1-9][0-9]{0,17})\.0+")
_SHORT_WORDS = frozenset(("no", "ok", "ja", "si", "on"))
_TRUTHS = {"true": "1", "false": "0"}
_GROUP_MARKS = " '\u00a0\u202f’"


@dataclass(frozen=True)
class Reading:
    """A column, with the value of each kind of cell."""

    cells: Sequence[Stored]
    meaning: Mapping[Stored, Cell]

    @cached_property
    def values(self) -> list[Cell]:
        return list(map(self.meaning.__getitem__, self.cells))

    @cached_property
    def distinct(self) -> list[Value]:
        return [value for value in dict.fromkeys(self.meaning.values()) if value is not None]

    @cached_property
    def present(self) -> int:
        """How many cells have a value."""
        has_gaps = None in self.meaning.values()
        return len(self.cells) - (self.values.count(None) if has_gaps else 0)

    @cached_property
    def numeric(self) -> bool:
        return bool(self.distinct) and str not in set(map(type, self.distinct))

    def storage(self, is_key: bool = False) -> Storage:
        """A key is compared as it is stored, if it can be, so that indexes serve."""
        types = set(map(type, self.meaning))
        storage = Storage(self.numeric, str in types, bool(types & {int, float}))
        texts = {cell: value for cell, value in self.meaning.items() if isinstance(cell, str)}
        rewrites = tuple((c, v) for c, v in texts.items() if v is None or c != str(v))
        if self.distinct and _TRUTHS.keys() >= set(
            self.distinct
        ):  # pandas stores them in a database as 1 and 0
            rewrites += tuple((digit, word) for word, digit in _TRUTHS.items())
            storage = storage._replace(holds_numbers=True)
        if not self.numeric or (is_key and texts and not rewrites and not storage.holds_numbers):
            return storage._replace(numeric=False, rewrites=rewrites)
        numbers = {cell: value for cell, value in texts.items() if value is not None}
        mark = _decimal_mark(numbers)
        used = set("".join(numbers))
        groups = "".join(other for other in f".,{_GROUP_MARKS}" if other in used and other != mark)
        odd = tuple((c, v) for c, v in texts.items() if v is None or "−" in c)
        return storage._replace(rewrites=odd, group_marks=groups, decimal_mark=mark)


def read_column(sheet: Sheet, column: str, numeric: bool | None = None) -> Reading:
    """As numbers or as texts; by default as numbers if the column has nothing else."""
    cells = sheet.cells(column)
    distinct = dict.fromkeys(cells)
    if set(map(type, distinct)) <= {int, float, type(None)}:
        return Reading(cells, _stored_numbers(sheet, column, distinct))
    if numeric is not False and (numbers := _written_numbers(sheet, column, distinct, bool(numeric))):
        return Reading(cells, numbers)
    signs = {"-"} if "+" in distinct else set()
    meaning = {cell: cell_value(cell) for cell in distinct}
    if sheet.text:  # a database has NULL to say that a value is missing
        meaning |= {
            c: None for c, v in meaning.items() if isinstance(v, str) and is_missing(v) and v not in signs
        }
    return Reading(cells, meaning)


def read_key(sheet: Sheet, column: str) -> Reading:
    """A column that names rows. Only an empty cell is missing, and 12.0 is how pandas writes 12."""
    cells = sheet.cells(column)
    meaning = {cell: cell if type(cell) is int else cell_value(cell) for cell in dict.fromkeys(cells)}
    fractions = (c for c, v in meaning.items() if isinstance(v, str) and _WHOLE_FRACTION.fullmatch(v))
    return Reading(cells, meaning | {cell: int(str(cell).partition(".")[0]) for cell in fractions})


def respelled(reading: Reading, known: Collection[Value] = ()) -> tuple[Reading, list[tuple[str, str]]]:
    """One spelling for Red and RED: a `known` one, or the commonest. Also tells what was changed to what."""
    groups = defaultdict(list)
    for text in dict.fromkeys([*known, *reading.distinct]):
        if isinstance(text, str):
            groups[_spelling_key(text)].append(text)
    rivals = [texts for texts in groups.values() if len(texts) > 1]
    if not rivals or _case_matters(text for texts in rivals for text in texts):
        return reading, []
    counts = Counter(reading.values)
    changes: dict[Cell, str] = {}
    for texts in rivals:
        usual = min(texts, key=lambda text: (text not in known, -counts[text], text.swapcase()))
        changes |= {text: usual for text in texts if text != usual and text not in known}
    meaning = {cell: changes.get(value, value) for cell, value in reading.meaning.items()}
    return Reading(reading.cells, meaning), [(str(old), new) for old, new in changes.items()]


def _spelling_key(text: str) -> str:
    """In a short code, such as Aa, case counts."""
    folded = text_key(text.replace("’", "'"))
    return folded if len(folded) > 2 or folded in _SHORT_WORDS else text


def _case_matters(texts: Iterable[str]) -> bool:
    """AaBb beside AABB is no slip."""
    return any(text not in (text.lower(), text.upper(), text.title(), text.capitalize()) for text in texts)


def cell_value(cell: Stored) -> Cell:
    """Its value in a column that has texts too."""
    if isinstance(cell, str):
        text = unicodedata.normalize("NFC", cell.strip())
        if _PLAIN_NUMBER.fullmatch(text) and str(number := float(text) if "." in text else int(text)) == text:
            return number
        return text.lower() if text.lower() in _TRUTHS else text or None
    return cell.hex() if isinstance(cell, bytes) else _number(cell)


def _number(number: float | None) -> Cell:
    if not isinstance(number, float):
        return number
    return (
        int(number) if number.is_integer() and abs(number) < 2**53 else None if math.isnan(number) else number
    )


def _stored_numbers(sheet: Sheet, column: str, distinct: dict[Stored, None]) -> dict[Stored, Cell]:
    for infinite in (math.inf, -math.inf):
        if infinite in distinct:
            place = sheet.place(sheet.cells(column).index(infinite))
            raise InputError(f"column {column} has an infinite number", place, "Make it a missing value.")
    return dict(zip(distinct, map(_number, cast("Iterable[float | None]", distinct)), strict=True))


def _written_numbers(
    sheet: Sheet, column: str, distinct: dict[Stored, None], required: bool
) -> dict[Stored, Cell] | None:
    """None for a column of texts."""
    cells = sheet.cells(column)
    written = {cell: _text(cell) for cell in distinct}
    texts = list(map(written.__getitem__, cells))
    try:
        values = _typed(texts, sheet.text)
        if required and (word := _first_word(values)):
            raise BadCell(
                texts[values.index(word)], f"{word} is not a number", "The rules need numbers here."
            )
    except BadCell as error:
        is_word = len(distinct) <= _FEW and texts.count(error.cell) > 1 and any(map(str.isalpha, error.cell))
        if not required and (is_word or is_code_name(column)):
            return None
        place = sheet.place(texts.index(error.cell) if error.cell in texts else None)
        raise InputError(f"in column {column}, {error.cause}", place, error.fix) from None
    if str in set(map(type, values)) or ("+" in distinct and "-" in distinct):
        return None
    meaning = cast("dict[Stored, float | None]", dict(zip(cells, values, strict=True)))
    return {cell: _number(number) for cell, number in meaning.items()}


def _first_word(values: list[Cell]) -> str | None:
    """In a column of texts, the first that would be no number by itself either."""
    texts = [value for value in dict.fromkeys(values) if isinstance(value, str)]
    return next((text for text in texts if isinstance(cell_value(text), str)), texts[0] if texts else None)


def _typed(cells: Sequence[str], table: Table | None) -> list[Cell]:
    """1.250 is read by the decimal mark of a file's other columns. Beside semicolons, it needs one."""
    if not table or (cell := two_way_cell(distinct := dict.fromkeys(cells))) is None:
        return typed(cells)
    if mark := table.decimal_mark:
        grouped = (old for old in distinct if two_way_cell([old]))
        plain = {old: old.replace(mark, ".") if mark in old else re.sub("[.,]", "", old) for old in grouped}
        return typed([plain.get(old, old) for old in cells])
    values = typed(cells)
    if table.delimiter == ";" and "." in cell and str not in set(map(type, values)):
        text, fix = cell.strip(), "Remove the points between thousands, or save the table with commas."
        raise BadCell(cell, f"{text} may be {text.replace('.', '')} or {float(text):g}", fix)
    return values


def _text(cell: Stored) -> str:
    return "" if cell is None else f"x{cell.hex()}" if isinstance(cell, bytes) else str(cell)


def _decimal_mark(numbers: Mapping[str, Value]) -> str:
    """The one with which `typed` read these cells."""
    for cell, value in numbers.items():
        if "," in cell or "." in cell:
            with_point = re.sub(r"[^-+0-9eE.]", "", cell.replace("−", "-"))
            if with_point.count(".") > 1 or float(with_point) != value:
                return ","
    return "."
