"""What is kept of all the lines with one skeleton. It does not depend on their order."""

import re
from collections.abc import Iterable, Sequence
from os.path import commonprefix
from typing import AnyStr, NamedTuple

_EDGE_SAMPLES = 4
_SAMPLES = 2 * _EDGE_SAMPLES
_HEAD = re.compile(rb"(?:[A-Za-z][A-Za-z_.-]*)?")
_REVERSED_TAIL = re.compile(rb"(?:[A-Za-z][A-Za-z_.]*)?")


class Hole(NamedTuple):
    """What all values in one place have in common."""

    head: bytes = b""
    tail: bytes = b""
    whole: bytes = b""
    """The value, if there is only one and it begins with a letter."""


OPEN = Hole()


class Agreement(NamedTuple):
    holes: tuple[Hole, ...]
    twins: tuple[int, ...]
    """For each hole, the first that has the same value in every line."""


class Sketch(NamedTuple):
    lines: int
    samples: tuple[bytes, ...]
    """The least and the greatest rows, in order."""
    agreed: Agreement | None
    """None as long as the samples are all the rows."""

    def agreement(self) -> Agreement:
        return self.agreed or _narrowed(_agreement_of(self.samples[0]), self.samples)


EMPTY = Sketch(0, (), None)


def with_rows(sketch: Sketch, rows: Sequence[bytes]) -> Sketch:
    lines = sketch.lines + len(rows)
    if lines <= _SAMPLES:
        return Sketch(lines, tuple(sorted([*sketch.samples, *rows])), None)
    agreed = _narrowed(sketch.agreement() if sketch.lines else _agreement_of(rows[0]), rows)
    if sketch.agreed:
        low, high = sketch.samples[_EDGE_SAMPLES - 1 : _EDGE_SAMPLES + 1]
        rows = [row for row in rows if not low <= row <= high]
    return Sketch(lines, _edges([*sketch.samples, *rows]), agreed)


def joined(first: Sketch, second: Sketch) -> Sketch:
    if second.agreed is None:
        return with_rows(first, second.samples)
    if first.agreed is None:
        return with_rows(second, first.samples) if first.lines else second
    holes = tuple(map(shared, first.agreed.holes, second.agreed.holes))
    pairs = list(zip(first.agreed.twins, second.agreed.twins, strict=True))
    agreed = Agreement(holes, tuple(map(pairs.index, pairs)))
    return Sketch(first.lines + second.lines, _edges([*first.samples, *second.samples]), agreed)


def hole_of(value: bytes) -> Hole:
    head, tail = _HEAD.match(value), _REVERSED_TAIL.match(value[::-1])
    assert head and tail
    return Hole(head[0], tail[0][::-1], value if head[0] else b"")


def shared(first: Hole, second: Hole) -> Hole:
    if first == second:
        return first
    return Hole(common_start([first.head, second.head]), common_end([first.tail, second.tail]))


def common_start(texts: Iterable[AnyStr]) -> AnyStr:
    listed = list(texts)
    return commonprefix(listed) or listed[0][:0]  # noqa: RUF071 (these are not paths)


def common_end(texts: Iterable[AnyStr]) -> AnyStr:
    return common_start(text[::-1] for text in texts)[::-1]


def _edges(rows: list[bytes]) -> tuple[bytes, ...]:
    rows.sort()
    return (*rows[:_EDGE_SAMPLES], *rows[-_EDGE_SAMPLES:])


def _agreement_of(row: bytes) -> Agreement:
    values = row.split()
    return Agreement(tuple(map(hole_of, values)), tuple(map(values.index, values)))


def _narrowed(agreed: Agreement, rows: Sequence[bytes]) -> Agreement:
    width = len(agreed.holes)
    if len(rows) == 1 and _agreement_of(rows[0]) == agreed:
        return agreed
    if agreed.holes.count(OPEN) == width == len(set(agreed.twins)):
        return agreed  # no line can teach anything more
    values = b"".join(rows).split()
    holes = [
        hole if hole == OPEN else _narrowed_hole(hole, values[at::width])
        for at, hole in enumerate(agreed.holes)
    ]
    twins = list(range(width))
    for at, first in enumerate(agreed.twins):
        if first != at:
            column = values[at::width]
            rivals = (k for k in range(first, at) if agreed.twins[k] == first and twins[k] == k)
            twins[at] = next((k for k in rivals if values[k::width] == column), at)
    return Agreement(tuple(holes), tuple(twins))


def _narrowed_hole(hole: Hole, values: list[bytes]) -> Hole:
    if hole.whole and values.count(hole.whole) == len(values):
        return hole
    head, tail, _ = hole
    text = b" ".join([b"", *values, b""]) if head or tail else b""
    while head and text.count(b" " + head) < len(values):
        head = head[:-1]
    while tail and text.count(tail + b" ") < len(values):
        tail = tail[1:]
    return Hole(head, tail)
