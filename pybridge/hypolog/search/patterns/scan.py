"""A pattern matched against a stream of lines."""

from collections.abc import Iterator

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.result.patterns import UNDECIDED, Outcome, Tally
from hypolog.search.patterns.matcher import Matcher
from hypolog.text.lines import Lines
from hypolog.text.pattern import Pattern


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
                yield first_line, block, outcomes
        except OutOfTime:
            self.tally = self.tally._replace(unread=True)

    def _count(self, first_line: int, outcomes: list[Outcome]) -> None:
        failed, late = outcomes.count(None), self._deadline.passed
        undecided = (
            [n for n, outcome in enumerate(outcomes, first_line) if outcome is UNDECIDED] if late else []
        )
        matched = len(outcomes) - failed - len(undecided)
        self.tally = Tally(
            self.tally.matched + matched, self.tally.failed + failed, (*self.tally.undecided, *undecided)
        )
