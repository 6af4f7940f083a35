"""Before/after pairs for editing by example, and the file that holds them."""

import re
from typing import NamedTuple

from hypolog.errors import InputError, Place
from hypolog.text.source import Source

_HEADERS = {("before", "after"), ("input", "output"), ("old", "new"), ("from", "to")}
_SPREADSHEET_QUOTED = re.compile(r'"[^"]*(?:""[^"]*)+"')
_FIX = "Write a line as it is, then one tab, then the line as it should be."


class Pair(NamedTuple):
    before: str
    after: str
    place: Place | None = None


def parse_pairs(source: Source) -> list[Pair]:
    """A header such as `before`, `after` and blank lines are passed over. Spaces belong to the texts."""
    lines = enumerate(source.text.split("\n"), 1)
    pairs = [_pair(Place(source.name, number, 1, line)) for number, line in lines if line.strip()]
    if pairs and tuple(cell.strip().lower() for cell in pairs[0][:2]) in _HEADERS:
        del pairs[0]
    if not pairs:
        raise InputError("there are no examples", Place(source.name), _FIX)
    return pairs


def _pair(place: Place) -> Pair:
    before, *rest = place.text.split("\t")
    if not rest:
        raise InputError("this line has no tab", place._replace(column=len(before) + 1), _FIX)
    if any(map(str.strip, rest[1:])):
        column = len(before) + len(rest[0]) + 2
        raise InputError("this line has a third column", place._replace(column=column), _FIX)
    if not before:
        raise InputError("the first column is empty", place, _FIX)
    return Pair(_unquoted(before), _unquoted(rest[0]), place)


def _unquoted(cell: str) -> str:
    """A spreadsheet puts quotes around a cell that has some, and doubles those."""
    return cell[1:-1].replace('""', '"') if _SPREADSHEET_QUOTED.fullmatch(cell) else cell
