"""How far each round of search may go."""

from dataclasses import dataclass, replace

from hypolog.search.rules.engine import Report, Round

_MOST_ROWS = 1_000_000
_LEAST_OVERRUN, _LEAST_ROWS_IN_PROOF = 50, 50_000


@dataclass
class Schedule:
    """Iterative deepening, in the size of rules and of their tables of bindings."""

    max_size: int = 3
    max_rows: int = 2000
    _last_clauses: int = 0

    def for_proof(self, settings: Round) -> Round:
        """A round that is expected to find nothing had better be the last, so it gets more room."""
        overrun = _LEAST_OVERRUN + self._last_clauses
        return replace(settings, max_rows=max(self.max_rows, _LEAST_ROWS_IN_PROOF), overrun=overrun)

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
            wider = self.max_rows * 2 if "size" in report.limits else _MOST_ROWS
            self.max_rows = min(_MOST_ROWS, wider)
        return (self.max_size, self.max_rows) != before
