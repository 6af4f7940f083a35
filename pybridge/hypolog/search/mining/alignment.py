"""Lines up the forms of a group, and keeps as constant what all their lines share."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple, TypeAlias

from hypolog.search.mining.forms import Form, is_opaque
from hypolog.search.mining.grouping import Group
from hypolog.search.mining.masking import HOLE
from hypolog.search.mining.sketch import OPEN, Hole, common_end, common_start, shared

_SAMPLED_FORMS = 8
_ENOUGH_LINES = 10
_CLOSED_HEAD = re.compile(r"(?:.*[_.-])?")
_HEX_LETTERS = frozenset("abcdefABCDEF")


@dataclass(frozen=True)
class Blank:
    """A variable that has no name yet."""

    samples: Sequence[str]
    identity: Hashable = None
    """Blanks that share one have equal values in every line."""
    optional: bool = False
    has_words: bool = False


Piece: TypeAlias = str | Blank


class _Stretch(NamedTuple):
    """Tokens of one form that begin and end with punctuation."""

    form: Form
    start: int
    stop: int

    @property
    def items(self) -> int:
        return (self.stop - self.start) // 2


def pieces_of(group: Group) -> Iterator[Piece]:
    lines = group.lines
    bounds = [(form, [-1, *positions, len(form.tokens)]) for form, positions in group.members]
    for at in range(len(group.words) + 1):
        yield from _gap([_Stretch(form, ends[at] + 1, ends[at + 1]) for form, ends in bounds], lines)
        yield from group.words[at : at + 1]


def _gap(stretches: list[_Stretch], lines: int) -> list[Piece]:
    """Takes items off both ends while the punctuation agrees. Whatever is left is one variable."""
    forms = [stretch.form for stretch in stretches]
    fewest = min(stretch.items for stretch in stretches)
    starts, stops = [stretch.start for stretch in stretches], [stretch.stop for stretch in stretches]
    even = all(stretch.items == fewest for stretch in stretches)
    if not even and all(form.is_identifier for form in forms):
        return _middle(stretches)  # names of different lengths share punctuation by chance
    left: list[Piece] = []
    right: list[Piece] = []
    while fewest:
        marks, ends = _texts(forms, starts), _texts(forms, starts, 2)
        mark, start = min(marks, key=len), common_start(ends)
        padded = len(marks) > 1
        if padded and not (mark.endswith(" ") and len({text.rstrip(" ") for text in marks}) == 1):
            break
        if not (start.strip() or (start and fewest > 1) or (even and len(ends) == 1)):
            break
        left += [mark, *_column(forms, [at + 1 for at in starts], lines, padded)]
        starts, fewest = [at + 2 for at in starts], fewest - 1
    while fewest and len(marks := _texts(forms, stops, -1)) == 1:
        column = _column(forms, [at - 2 for at in stops], lines)
        end = common_end(_texts(forms, stops, -3))
        if not (end.strip() or (end and fewest > 1 and isinstance(column[0], str))):
            break
        right[:0] = [*column, *marks]
        stops, fewest = [at - 2 for at in stops], fewest - 1
    return [*left, *_middle(list(map(_Stretch, forms, starts, stops))), *right]


def _texts(forms: list[Form], positions: list[int], offset: int = 0) -> set[str]:
    return {form.tokens[at + offset] for form, at in zip(forms, positions, strict=True)}


def _middle(stretches: list[_Stretch]) -> list[Piece]:
    texts = {"".join(form.tokens[start:stop]) for form, start, stop in stretches}
    if len(texts) == 1 and not stretches[0].items:
        return list(texts)
    head = common_start(form.tokens[start] for form, start, _ in stretches)
    tail = common_end(
        {form.tokens[stop - 1][len(head) * (stop - start == 1) :] for form, start, stop in stretches}
    )
    samples = [
        text[len(head) : len(text) - len(tail)]
        for form, start, stop in stretches[:: len(stretches) // _SAMPLED_FORMS + 1]
        for text in form.samples(start, stop)
    ]
    return [head, Blank(samples, optional=head + tail in texts, has_words=_has_letters(texts)), tail]


def _column(forms: list[Form], positions: list[int], lines: int, padded: bool = False) -> list[Piece]:
    """One item of each form."""
    texts, cells = _texts(forms, positions), list(zip(forms, positions, strict=True))
    first = forms[0].tokens[positions[0]]
    if len(texts) == 1 and not (padded or is_opaque(first) or forms[0].is_date_word(positions[0])):
        return [first]
    samples = [
        text for form, at in cells[:: len(cells) // _SAMPLED_FORMS + 1] for text in form.samples(at, at + 1)
    ]
    identity = None if padded else tuple(_identity(form, at) for form, at in cells)
    blank = Blank(samples, identity, has_words=_has_letters(texts))
    if texts != {HOLE} or padded:
        return [blank]
    hole = reduce(shared, {form.agreement.holes[form.holes_before[at]] for form, at in cells})
    return [blank] if hole == OPEN else _inside(blank, hole, lines)


def _has_letters(texts: set[str]) -> bool:
    return any(text.lower() != text.upper() for text in texts)


def _identity(form: Form, at: int) -> Hashable:
    return form.tokens[at], form.agreement.twins[form.holes_before[at] : form.holes_before[at + 1]]


def _inside(blank: Blank, hole: Hole, lines: int) -> list[Piece]:
    """What is constant within a value: all of `ssh2`, the head of `blk_17`, the tail of `17.jpg`."""
    whole, head, tail = hole.whole.decode(), hole.head.decode(), hole.tail.decode()
    digits = sum(map(str.isdigit, whole))
    if (
        whole
        and digits <= (1 if lines < _ENOUGH_LINES else 2)
        and not re.search(r"[@\0]|[/\\].*[/\\]", whole)
    ):
        return [whole]
    head, tail = _telling_head(head, blank.samples), _telling_tail(tail, blank.samples)
    values = [text[len(head) : len(text) - len(tail)] for text in blank.samples]
    return [head, replace(blank, samples=values), tail]


def _telling_head(head: str, samples: Sequence[str]) -> str:
    """Letters that some values share by chance end in the middle of a word or a hexadecimal number."""
    if len(head) < 2 or _HEX_LETTERS.issuperset(head.rstrip("-")) or any("@" in text for text in samples):
        return ""
    if not all(any(map(str.isdigit, text)) for text in samples):
        return ""
    if len(set(samples)) > 1 and all(text[len(head)].isdigit() for text in samples):
        negative = head.endswith("_-")
        return head[:-1] if negative else head
    closed = _CLOSED_HEAD.match(head.removesuffix("-") if head.endswith("_-") else head)
    return closed[0] if closed and (len(set(samples)) > 1 or closed[0].endswith("_")) else ""


def _telling_tail(tail: str, samples: Sequence[str]) -> str:
    """A unit after a plain number, or the ending of a file's name."""
    numbers = [text[: len(text) - len(tail)].replace(".", "") for text in samples]
    if all(map(str.isdigit, numbers)) and not _HEX_LETTERS.issuperset(tail):
        return tail
    return ""
