"""The kinds of values. A variable has the first kind that all its values are of."""

import re
from collections.abc import Iterable, Sequence

from hypolog.search.mining.lexicon import DAYS, LEVELS, MONTHS

TEXT = "text"

_NUMBER = r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?"
_DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/](?:\d\d?|[A-Z][a-z]{2})[-/]\d\d(?:\d\d)?|[01]\d-[0-3]\d"
_HOST = r"\d{1,3}(?:\.\d{1,3}){3}|(?:[\w.+-]+@)?(?:[\w-]+\.)+(?:com|org|net|edu|gov|io|local|internal)"
_KINDS = {
    "integer": r"[-+]?\d+",
    "number": _NUMBER,
    "time": rf"(?:(?:{_DATE}|\d{{8}})[-T_: ])?\d\d?:\d\d?:\d\d?(?:[.,:]\d+)?(?:Z|[-+]\d\d:?\d\d)?",
    "date": _DATE,
    "month": "|".join(sorted(MONTHS)),
    "weekday": "|".join(sorted(DAYS)),
    "level": f"(?i:{'|'.join(sorted(LEVELS))})",
    "boolean": "(?i:true|false)",
    "address": rf"/?(?:{_HOST})(?::\d+)?|[\da-fA-F]{{0,4}}(?::[\da-fA-F]{{0,4}}){{2,15}}",
    "uuid": r"[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}",
    "hex": r"0[xX][\da-fA-F]+|\d+|(?=[a-fA-F]*\d|[a-fA-F]{6})[\da-fA-F]+",
    "url": r"[a-z][\w+.-]*://\S+",
    "path": r"(?:[A-Za-z]:)?[^\s/\\]*[/\\]\S*",
    "quantity": rf"{_NUMBER} ?(?:[A-Za-z]{{1,4}}|%)",
    "word": r"[^\W\d]+(?:[-'][^\W\d]+)*",
    "name": r"[\w.:@~$+-]+",
}
# Padding and empty values are of every kind.
_COLUMNS = {kind: re.compile(rf"(?: *+(?:{value})? *+\n)*+") for kind, value in _KINDS.items()}

ALL_KINDS = tuple(_KINDS)


def narrowed(kinds: Sequence[str], values: Iterable[str]) -> tuple[str, ...]:
    """Those of `kinds` that all the values are of."""
    if not kinds:
        return ()
    distinct = set(values)
    column = "\n".join([*distinct, ""])
    if column.count("\n") > len(distinct):
        return ()
    if column.replace("\n", "").isdecimal():
        return tuple(kind for kind in kinds if kind in ("integer", "number", "hex", "name"))
    return tuple(kind for kind in kinds if _COLUMNS[kind].fullmatch(column))


def best(kinds: Sequence[str]) -> str:
    """If nothing has been ruled out, there were only spaces."""
    return kinds[0] if 0 < len(kinds) < len(ALL_KINDS) else TEXT


def kind_of(values: Iterable[str]) -> str:
    column = "\n".join([*values, ""])
    if not column.strip():
        return TEXT
    return next((kind for kind, expression in _COLUMNS.items() if expression.fullmatch(column)), TEXT)
