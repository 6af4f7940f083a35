"""How far each round of search may go."""

from dataclasses import dataclass

from hypolog.search.rules.engine import Report

_MOST_ROWS = 1_000_000
_LEAST_OVERRUN = 50


@dataclass
class Schedule:
    """Iterative deepening, in the size of rules and of their tables of bindings."""

    max_size: int = 3
    max_rows: int = 2000
    _last_clauses: int = 0

    @property
    def overrun(self) -> int:
        """For a round that is expected to find nothing; see prolog/hypolog/round.pl."""
        return _LEAST_OVERRUN + self._last_clauses

    def advance(self, report: Report, proving: bool) -> bool:
        """Widen the limits that held the round back; False if they cannot be widened.

        A round is `proving` if it had a program to beat and found nothing better.
        """
        before = (self.max_size, self.max_rows)
        growth = report.clauses / max(1, self._last_clauses)
        self._last_clauses = report.clauses
        # Once the space has stopped growing, small steps would only repeat each other.
        if "size" in report.limits:
            self.max_size += 1 if growth > 2 or not proving else 5
        if "rows" in report.limits:
            wider = self.max_rows * (8 if proving else 2) if "size" in report.limits else _MOST_ROWS
            self.max_rows = min(_MOST_ROWS, wider)
        return (self.max_size, self.max_rows) != before
