"""The searches of a task for its shortest description. They start when first asked for."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from hypolog.deadline import Deadline
from hypolog.result.rules import Progress
from hypolog.search.rules.engine import Engine, Target, Verdict
from hypolog.search.rules.noise.engine import repeated_positives
from hypolog.search.rules.noise.scores import Errors, Generality, Score, verdict_cost
from hypolog.task.model import Bias

if TYPE_CHECKING:
    from hypolog.search.rules.noise.compression import Compression

_MOST_UNLABELLED = 4000
_SLIPS, _POSITIVES_PER_SLIP = 2, 10


class Shortening:
    def __init__(
        self, engine: Engine, bias: Bias, deadline: Deadline, positives_only: bool, fitting: bool
    ) -> None:
        """With `fitting`, an exact fit is looked for on the way."""
        self._engine, self._bias, self._deadline, self._fitting = engine, bias, deadline, fitting
        self.scores = {target: _score(target, positives_only) for target in engine.targets}
        self.extras = engine.extras
        self._started: dict[Target, Compression] = {}

    def of(self, target: Target) -> "Compression":
        if target not in self._started:
            from hypolog.search.rules.noise.compression import Compression  # NumPy takes time to load

            settings = self._bias, self.scores[target], self._deadline, self._fitting
            self._started[target] = Compression(self._engine, target, *settings)
        return self._started[target]

    def best(self, target: Target, *rivals: Verdict) -> Verdict:
        own = self._started[target].best if target in self._started else target.given
        return min((*rivals, own), key=lambda verdict: verdict_cost(self.scores[target], verdict))

    def catch_up(self, target: Target, work: float) -> None:
        search = self.of(target)
        while search.work < work and search.is_due(optimal=False):
            search.step(optimal=False)

    def suspects_a_slip(self, target: Target) -> bool:
        """The shortest description so far is wrong on so few examples that their labels are in doubt."""
        best = self.best(target)
        return bool(best.clauses) and 0 < best.errors <= min(_SLIPS, target.positives // _POSITIVES_PER_SLIP)

    @property
    def is_proved(self) -> bool:
        return all(self.of(target).is_proved for target in self._wanted)

    @property
    def finished(self) -> bool:
        return all(self.of(target).finished for target in self._wanted)

    @property
    def put_off(self) -> list[str]:
        """The relations that were left out as too slow."""
        return sorted({name for search in self._started.values() for name in search.composer.put_off})

    def spend(self, optimal: bool, on_progress: Callable[[Progress], None] | None) -> None:
        searches = list(map(self.of, self._wanted))
        while due := [search for search in searches if search.is_due(optimal)]:
            search = min(due, key=lambda search: search.work)
            self._deadline.check()
            search.step(optimal)
            if on_progress:
                verdicts = list(map(self.best, self._engine.targets))
                errors, size = sum(v.errors for v in verdicts), sum(v.size for v in verdicts)
                on_progress(Progress(errors, size, "parts", search.composer.size))

    def check_last_finds(self) -> None:
        for compression in self._started.values():
            compression.composer.check_last_finds()

    @property
    def _wanted(self) -> list[Target]:
        return [target for target in self._engine.targets if target.given.missed]


def _score(target: Target, positives_only: bool) -> Score:
    if not positives_only or not target.positives:
        return Errors(target.positives)
    instances = target.stand_in_negatives(_MOST_UNLABELLED)
    repeats = repeated_positives(target)
    return Generality(target.positives - len(repeats), target.negatives, instances, repeats)
