"""A pattern matched against a stream of lines."""

from collections.abc import Iterator

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.result.patterns import UNDECIDED, Outcome, Tally
from hypolog.search.patterns.matcher import Matcher
from hypolog.text.lines import Lines
from hypolog.text.pattern import Pattern

_EARLY_LINES = 20


class Scan:
    """Yields runs of lines, each with the number of its first line and its outcomes, and keeps a `tally`."""

    def __init__(self, pattern: Pattern, lines: Lines, deadline: Deadline) -> None:
        self._matcher, self._lines, self._deadline = Matcher(pattern), lines, deadline
        self.tally = Tally()

    def __iter__(self) -> Iterator[tuple[int, list[str], list[Outcome]]]:
        try:
            for block in self._lines.blocks(self._deadline):
                first_line = self._lines.count - len(block) + 1
                outcomes = self._matcher.match_easy(block, self._deadline)
                try:
                    self._matcher.match_hard(block, outcomes, self._deadline)
                except KeyboardInterrupt:
                    yield first_line, block, outcomes  # what is known is not lost
                    raise
                self._count(first_line, outcomes)
                if first_line == 1 and not self.tally.matched:
                    self._look_for_padding(block)
                yield first_line, block, outcomes
        except OutOfTime:
            self.tally = self.tally._replace(unread=True)

    def _count(self, first_line: int, outcomes: list[Outcome]) -> None:
        failed, late = outcomes.count(None), self._deadline.passed
        undecided = (
            [n for n, outcome in enumerate(outcomes, first_line) if outcome is UNDECIDED] if late else []
        )
        matched = len(outcomes) - failed - len(undecided)
        self.tally = self.tally._replace(
            matched=self.tally.matched + matched,
            failed=self.tally.failed + failed,
            undecided=(*self.tally.undecided, *undecided),
        )

    def _look_for_padding(self, block: list[str]) -> None:
        padded = {
            number: line.strip()
            for number, line in enumerate(block[:_EARLY_LINES], 1)
            if line != line.strip()
        }
        outcomes = self._matcher.match_easy(list(padded.values()), self._deadline)
        numbers = (
            number for number, outcome in zip(padded, outcomes, strict=True) if isinstance(outcome, tuple)
        )
        self.tally = self.tally._replace(padded=next(numbers, 0))
