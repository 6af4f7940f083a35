"""The searches for one target's shortest description, and when they have had their usual effort."""

from hypolog.deadline import Deadline
from hypolog.search.rules.engine import Engine, Target, Verdict
from hypolog.search.rules.noise.composer import Composer
from hypolog.search.rules.noise.guesser import Guesser
from hypolog.search.rules.noise.scores import Score, verdict_cost
from hypolog.task.model import Bias

#: Work after the last improvement: a share of that before it, and more for each literal and each error.
_AGAIN, _PER_LITERAL, _PER_ERROR, _MOST_FOR_ERRORS = 0.6, 8_000, 4_000, 150_000
_MOST = 6_000_000
_EXPECTED_RECURSION, _POSSIBLE_RECURSION = 1_500_000, 60_000


class Compression:
    def __init__(
        self,
        engine: Engine,
        target: Target,
        bias: Bias,
        score: Score,
        deadline: Deadline,
        fitting: bool = False,
    ) -> None:
        self.target, self.score = target, score
        self.composer = Composer(target, bias, score, deadline, "universals" in engine.extras, fitting)
        may_link = (bias.invention or bias.recursion is not False) and target.positives > 0
        self._guesser = Guesser(engine, target, bias, score) if may_link else None
        self._expects_links = engine.expects_links(bias)

    @property
    def best(self) -> Verdict:
        verdicts = [self.composer.best, *([self._guesser.best] if self._guesser else [])]
        return min(verdicts, key=lambda verdict: verdict_cost(self.score, verdict))

    @property
    def work(self) -> int:
        return self.composer.work + (self._guesser.work if self._guesser else 0)

    @property
    def is_proved(self) -> bool:
        """No program within the bounds costs less. Recursion that was only tried is not within them."""
        is_plain = not self._expects_links and self.best is self.composer.best
        return is_plain and self.composer.finished and self.composer.exhaustive

    def is_due(self, optimal: bool, with_links: bool = True) -> bool:
        return bool(self._due(optimal, with_links))

    def step(self, optimal: bool, with_links: bool = True) -> None:
        min(self._due(optimal, with_links), key=lambda search: search.work).step()

    def _due(self, optimal: bool, with_links: bool) -> list[Composer | Guesser]:
        composer, guesser, best = self.composer, self._guesser, self.best
        due: list[Composer | Guesser] = []
        further = _PER_LITERAL * best.size + min(_PER_ERROR * best.errors, _MOST_FOR_ERRORS)
        enough = min(_MOST, (1 + _AGAIN) * composer.work_at_best + further)
        if not composer.finished and (optimal or composer.work < enough):
            due.append(composer)
        if guesser and with_links:
            if self._expects_links:
                enough = (
                    _EXPECTED_RECURSION if best is composer.best else 2 * guesser.work_at_best + 3 * further
                )
            else:
                enough = 2 * guesser.work_at_best + min(_POSSIBLE_RECURSION, further)
            if (optimal and self._expects_links) or guesser.work < enough:
                due.append(guesser)
        return due
