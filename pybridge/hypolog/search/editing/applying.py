"""Applies a rewrite to lines, and watches for one on which a rival disagrees."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from operator import itemgetter

from hypolog.deadline import Deadline
from hypolog.result.editing import Copy, Doubt, Rewrite
from hypolog.result.patterns import UNDECIDED, Values
from hypolog.search.patterns.matcher import Matcher
from hypolog.text.pattern import Pattern


class Editor:
    """Edits block after block, and keeps count."""

    def __init__(self, rewrite: Rewrite, rivals: Sequence[Rewrite] = ()) -> None:
        self._rewrite, self._rivals = rewrite, rivals
        self.lines = self.unmatched = 0
        self.doubt: Doubt | None = None

    def edit(self, lines: Sequence[str], deadline: Deadline) -> list[str | None]:
        """None for a line that does not match."""
        matched = {_side(self._rewrite): values_in(*_side(self._rewrite), lines, deadline)}
        results = _rendered(self._rewrite, matched[_side(self._rewrite)])
        doubts = []
        for rival in () if self.doubt else self._rivals:
            if _side(rival) not in matched:
                matched[_side(rival)] = values_in(*_side(rival), lines, deadline)
            doubts += self._first_doubt(lines, results, rival, _rendered(rival, matched[_side(rival)]))
        self.doubt = self.doubt or min(doubts, key=lambda doubt: doubt.line, default=None)
        self.lines += len(lines)
        self.unmatched += results.count(None)
        return results

    def _first_doubt(
        self, lines: Sequence[str], results: list[str | None], rival: Rewrite, others: list[str | None]
    ) -> list[Doubt]:
        if results != others:
            pairs = zip(lines, passed_through(lines, results), passed_through(lines, others), strict=True)
            for number, (line, chosen, other) in enumerate(pairs, self.lines + 1):
                if chosen != other:
                    return [Doubt(number, line, chosen, rival, other)]
        return []


def passed_through(lines: Sequence[str], results: Sequence[str | None]) -> list[str]:
    return [line if result is None else result for line, result in zip(lines, results, strict=True)]


def values_in(
    pattern: Pattern, from_right: bool, lines: Sequence[str], deadline: Deadline
) -> list[Values | None]:
    """In the order of `pattern.variables`."""
    matcher = _matcher(pattern, from_right)
    outcomes = matcher.match_all([line[::-1] for line in lines] if from_right else lines, deadline)
    if deadline.passed and UNDECIDED in outcomes:
        deadline.check()
    rows = [outcome if isinstance(outcome, tuple) else None for outcome in outcomes]
    if not from_right:
        return rows
    order = list(map(matcher.pattern.variables.index, pattern.variables))
    return [row and tuple([row[at][::-1] for at in order]) for row in rows]


@lru_cache(maxsize=64)
def _matcher(pattern: Pattern, from_right: bool) -> Matcher:
    mirrored = tuple(part[::-1] if isinstance(part, str) else part for part in reversed(pattern.parts))
    return Matcher(Pattern(mirrored) if from_right else pattern)


def _side(rewrite: Rewrite) -> tuple[Pattern, bool]:
    return rewrite.pattern, rewrite.from_right


def _rendered(rewrite: Rewrite, rows: list[Values | None]) -> list[str | None]:
    index = rewrite.pattern.variables.index
    for name, length in rewrite.lengths:
        at = index(name)
        rows = [row if row and len(row[at]) == length else None for row in rows]
    for at in map(index, rewrite.numbers):
        rows = [row if row and row[at].isdecimal() else None for row in rows]
    matching = [row for row in rows if row is not None]

    def column(part: Copy) -> Sequence[str]:
        values = map(itemgetter(index(part.name)), matching)
        return list(map(part.of, values) if part.is_slice or part.style else values)

    columns = [repeat(part) if isinstance(part, str) else column(part) for part in ("", *rewrite.replacement)]
    texts = map("".join, zip(*columns, strict=False))
    return [None if row is None else next(texts) for row in rows]
