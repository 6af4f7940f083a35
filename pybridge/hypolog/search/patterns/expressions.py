"""Regular expressions that match a pattern with a known bound on their backtracking.

The pattern is cut before the first occurrence of each variable. Where a variable that occurs once is followed
by another such, its shortest value is as good as any, and an atomic group commits to it. Only the other
variables are *open*: `re` may come back to them.
"""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, cached_property, partial
from itertools import repeat
from typing import NamedTuple

from hypolog.text.pattern import Part, Pattern, Variable

# Worst cases, in steps of `re`: for lines that are matched in batches, and for those looked at one by one.
_BATCHED_STEPS = 1_000_000
_SINGLE_STEPS = 10_000_000
# Trying a back-reference at each place is quadratic, though with a small factor.
_BACKREFERENCE_LENGTH = 10_000


class _Segment(NamedTuple):
    name: str
    followers: list[Part]
    """Constants and variables that are bound already."""

    @property
    def anchor(self) -> str:
        return self.followers[0] if self.followers and isinstance(self.followers[0], str) else ""


class Expressions:
    """For a pattern over characters. Group n holds the value of the n-th variable."""

    def __init__(self, pattern: Pattern) -> None:
        self._pattern = pattern
        self._head, self._segments = _cut(pattern)
        self._groups = {name: f"v{index}" for index, name in enumerate(pattern.variables)}
        counts = list(pattern.occurrences.values())
        self._open = {index for index in range(len(counts) - 1) if counts[index] + counts[index + 1] > 2}
        anchors = {self._segments[index].anchor for index in self._open}
        # `count` skips overlapping occurrences, each of which begins with the anchor's first letter.
        self._anchors = [(anchor, anchor.count(anchor[0]) if anchor else 1) for anchor in anchors]
        self._most_ends = cache(self._count_most_ends)
        self.linear_length = _SINGLE_STEPS // max(pattern.shortest, 1)
        if self.backtracks:
            self.linear_length = min(self.linear_length, _BACKREFERENCE_LENGTH)
        """The longest line for `hopeful` and `relaxed`."""
        self.safe_length = bisect_right(range(self.linear_length), _BATCHED_STEPS, key=self._steps) - 1
        """The longest line on which `exact` is sure to be quick."""

    @cached_property
    def backtracks(self) -> bool:
        return not self._pattern.is_regular

    @cached_property
    def exact(self) -> re.Pattern[str]:
        return self._compiled(self._open)

    @cached_property
    def hopeful(self) -> re.Pattern[str]:
        """Tries only the shortest value of each variable: a match is right, a failure says nothing."""
        return self._compiled(set())

    @cached_property
    def relaxed(self) -> re.Pattern[str]:
        """Takes all occurrences for different variables: a failure is right, a match says nothing."""
        if not self.backtracks:
            return self.exact
        parts = (p if isinstance(p, str) else Variable(str(i)) for i, p in enumerate(self._pattern.parts))
        return Expressions(Pattern(tuple(parts), self._pattern.erasing)).exact

    def is_safe(self, line: str) -> bool:
        """Whether `exact` is sure to be quick, given that a value can only end where its anchor begins."""
        ends = 0
        for anchor, overlaps in self._anchors:
            ends += line.count(anchor) * overlaps
        return ends <= self._most_ends(len(line))

    def all_safe(self, lines: Sequence[str], longest: int) -> bool:
        """As `is_safe` for each line, but quicker and more cautious."""
        ends = 0
        for anchor, overlaps in self._anchors:
            ends += max(map(str.count, lines, repeat(anchor)), default=0) * overlaps
        return ends <= self._most_ends(longest)

    def _count_most_ends(self, length: int) -> float:
        if self._steps(length) <= _SINGLE_STEPS:
            return math.inf
        return bisect_right(range(length), _SINGLE_STEPS, key=partial(self._steps, length)) - 1

    def _steps(self, length: int, ends: int | None = None) -> int:
        slack = max(length - self._pattern.shortest, 0)
        choices = math.comb(min(slack, slack if ends is None else ends) + len(self._open), len(self._open))
        return choices * length * (1 + slack // 256 if self.backtracks else 1)

    def _compiled(self, open_indexes: set[int]) -> re.Pattern[str]:
        pieces = [re.escape(self._head)]
        for index, segment in enumerate(self._segments):
            last = index + 1 == len(self._segments)
            value = self._value("" if last else segment.anchor, greedy=last)
            piece = f"(?P<{self._groups[segment.name]}>{value}){''.join(map(self._known, segment.followers))}"
            pieces.append(piece if last or index in open_indexes else f"(?>{piece})")
        return re.compile("".join(pieces), re.DOTALL)

    def _value(self, anchor: str, greedy: bool) -> str:
        first = "" if self._pattern.erasing else "."
        if greedy:
            return f"{first}.*"  # the last variable has only one possible length
        # Skipping to the anchor's first letter is several times faster than trying the anchor at each step.
        return f"{first}[^{re.escape(anchor[0])}]*+.*?" if anchor else f"{first}.*?"

    def _known(self, part: Part) -> str:
        return re.escape(part) if isinstance(part, str) else f"(?P={self._groups[part.name]})"


def _cut(pattern: Pattern) -> tuple[str, list[_Segment]]:
    head = ""
    segments: dict[str, _Segment] = {}
    for part in pattern.parts:
        if isinstance(part, Variable) and part.name not in segments:
            segments[part.name] = _Segment(part.name, [])
        elif segments:
            next(reversed(segments.values())).followers.append(part)
        else:
            head = str(part)
    return head, list(segments.values())
