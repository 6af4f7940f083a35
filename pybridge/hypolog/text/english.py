"""Counts, lists and quotations in a sentence."""

from collections.abc import Sequence

_QUOTED_WIDTH = 100


def counted(number: int, noun: str, separator: str = ",") -> str:
    """`separator` stands between the thousands."""
    return f"{number:{separator}} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[object], most: int = 30, total: int | None = None) -> str:
    """The first few, and how many more there are of `total`, which is by default all of `items`."""
    more = (len(items) if total is None else total) - most
    return ", ".join(map(str, items[:most])) + (f" and {more} more" if more > 0 else "")


def answer_text(answer: bool | None) -> str:
    return "unknown" if answer is None else "yes" if answer else "no"


def quoted(text: str) -> str:
    return repr(text) if len(text) <= _QUOTED_WIDTH else f"{text[:_QUOTED_WIDTH]!r}..."
