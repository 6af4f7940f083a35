"""The values in a table's column: numbers, texts and missing ones."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from typing import TypeAlias

Cell: TypeAlias = str | int | float | None

#: The labels that say yes or no, in lower case.
TRUTH_WORDS = {
    **dict.fromkeys(("yes", "y", "true", "t", "1", "1.0", "+", "+1", "pos", "positive"), True),
    **dict.fromkeys(("no", "n", "false", "f", "0", "0.0", "-", "-1", "neg", "negative"), False),
}

_MISSING = frozenset({"", "?", "-", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"})
#: A leading zero marks a code, such as 007, which stays text.
_WHOLE = r"[-+]?+(?:0|[1-9][0-9]{0,99}+)"
_FRACTION = r"[-+]?+(?:(?:0|[1-9][0-9]*+)(?:{0}[0-9]*+)?+|{0}[0-9]++)(?:[eE][-+]?[0-9]{{1,3}})?+"
_GROUPED = r"[-+]?[1-9][0-9]{{0,2}}(?:{1}[0-9]{{3}})+(?:{0}[0-9]+)?"
_SPACES = "[ '\u00a0\u202f’]"
_POINT = _FRACTION.format(r"\.")
#: For each decimal mark, the numbers that are written with it.
_NOTATIONS = {
    ".": re.compile("|".join([_POINT, _GROUPED.format(r"\.", ","), _GROUPED.format(r"\.", _SPACES)])),
    ",": re.compile(
        "|".join([_FRACTION.format(","), _GROUPED.format(",", r"\."), _GROUPED.format(",", _SPACES)])
    ),
}
#: 1.250 and 1,250 are whole numbers to some people and fractions to others.
_TWO_WAYS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_CODE = re.compile(r"0[0-9]+|[0-9]+\+")
_ALL_WHOLE = re.compile(rf"(?:{_WHOLE}\0)*+")
_ALL_PLAIN = re.compile(rf"(?:{_POINT}\0)*+")


class BadCell(ValueError):
    def __init__(self, cell: str, cause: str, fix: str) -> None:
        super().__init__(cause)
        self.cell, self.cause, self.fix = cell, cause, fix


def is_missing(text: str) -> bool:
    return text in _MISSING


def text_key(text: str) -> str:
    """What two spellings of one value share. A single letter is a code, so its case counts."""
    key = " ".join(unicodedata.normalize("NFKC", text).replace("\0", "").split()).rstrip(".")
    return key.casefold() if len(key) > 1 else key


def typed(cells: Sequence[str]) -> list[Cell]:
    """The values of one column."""
    if numbers := _plain_numbers(cells[:1]) and _plain_numbers(cells):
        return numbers
    distinct = list(dict.fromkeys(cells))
    return list(map(dict(zip(distinct, _values(distinct, cells), strict=True)).__getitem__, cells))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that stand before a fraction in these cells, where there is no other way to read them."""
    marked = (cell.strip() for cell in cells if "." in cell or "," in cell)
    readings = ([mark for mark, number in _NOTATIONS.items() if number.fullmatch(text)] for text in marked)
    return {marks[0] for marks in readings if len(marks) == 1}


def two_way_cell(cells: Iterable[str]) -> str | None:
    """A cell such as 1.250, if no cell of the column shows what its mark means."""
    marked = [cell for cell in cells if "." in cell or "," in cell]
    is_open = marked and all(_TWO_WAYS.fullmatch(cell.strip()) for cell in marked)
    return marked[0] if is_open else None


def _plain_numbers(cells: Sequence[str]) -> list[Cell] | None:
    """The usual case, settled for the whole column at once."""
    joined = "\0".join([*cells, ""])
    if joined.count("\0") != len(cells):
        return None
    if _ALL_WHOLE.fullmatch(joined):
        return list(map(int, cells))
    if _ALL_PLAIN.fullmatch(joined) and all(map(math.isfinite, numbers := list(map(float, cells)))):
        return [*numbers]
    return None


def _values(cells: list[str], column: Sequence[str]) -> list[Cell]:
    texts = {
        cell: text for cell in cells if (text := unicodedata.normalize("NFC", cell.strip())) not in _MISSING
    }
    plain = _plain_numbers(list(texts.values())) or _numbers_in_other_notations(texts)
    if not plain:
        _refuse_stray_text(texts, column)
    values: dict[str, Cell] = dict(zip(texts, plain or texts.values(), strict=True))
    return list(map(values.get, cells))


def _numbers_in_other_notations(texts: dict[str, str]) -> list[Cell] | None:
    """Numbers with decimal commas or grouped digits. No mark is guessed."""
    signed = [text.replace("−", "-") for text in texts.values()]
    marks = [mark for mark, number in _NOTATIONS.items() if all(map(number.fullmatch, signed))]
    readings = [[_plain(text, mark) for text in signed] for mark in marks]
    if not readings:
        return None
    for cell, one, other in zip(texts, readings[0], readings[-1], strict=True):
        if one != other:
            raise BadCell(cell, f"{cell.strip()} may be {one} or {other}", f"Write it as {one} or {other}.")
    return _plain_numbers(readings[0])


def _plain(text: str, decimal_mark: str) -> str:
    return re.sub(rf"[^-+0-9eE{decimal_mark}]", "", text).replace(",", ".")


def _refuse_stray_text(texts: dict[str, str], column: Sequence[str]) -> None:
    """A slip, a unit or a total in a column of measurements must not turn them all into names."""
    numbers = max((_matching(texts, number) for number in _NOTATIONS.values()), key=len)
    strays = [cell for cell in texts if cell not in numbers]
    if not strays or all(_CODE.fullmatch(texts[cell]) for cell in strays):
        return
    is_lone = len(strays) == 1 and len(numbers) > 2 and column.count(strays[0]) == 1
    if is_lone or len(numbers) > 4 * len(strays):
        fix = "Correct it, leave the cell empty if the value is missing, or remove the row if it is a note."
        raise BadCell(strays[0], f"{texts[strays[0]]} is not a number like the others", fix)


def _matching(texts: dict[str, str], pattern: re.Pattern[str]) -> Collection[str]:
    return {cell for cell, text in texts.items() if pattern.fullmatch(text)}
