"""The searches for one target's shortest description, and when they have had their usual effort."""

from hypolog.deadline import Deadline
from hypolog.search.rules.engine import Engine, Target, Verdict
from hypolog.search.rules.linked import LEAST_SIZE
from hypolog.search.rules.noise.composer import Composer
from hypolog.search.rules.noise.guesser import Guesser
from hypolog.search.rules.noise.scores import Score, verdict_cost
from hypolog.task.model import Bias

#: The work that a run without `optimal` spends: some in any case, and more the more that rules have saved,
#: as data that shows much can show more. With extras, the parts that matter are small.
_LEAST, _PER_SAVING, _PER_SAVING_SQUARED = 150_000, 3_000, 12
_MOST, _MOST_WITH_EXTRAS = 8_500_000, 700_000
#: Few examples need less. An improvement buys more, as does a program with no error to explain.
_PER_EXAMPLE, _AGAIN, _PER_LITERAL = 4_000, 0.3, 10_000
#: A long search ends once it has gone this long, and this many times as long, without an improvement.
_STALLED, _TIMES_STALLED = 3_000_000, 6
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
        self._most = _MOST_WITH_EXTRAS if engine.extras else _MOST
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

    @property
    def finished(self) -> bool:
        return self.composer.finished and not self._expects_links

    def is_due(self, optimal: bool, with_links: bool = True) -> bool:
        return bool(self._due(optimal, with_links))

    def step(self, optimal: bool, with_links: bool = True) -> None:
        min(self._due(optimal, with_links), key=lambda search: search.work).step(optimal)

    def _enough(self) -> float:
        composer, target = self.composer, self.target
        saving = (
            verdict_cost(self.score, target.given) - verdict_cost(self.score, composer.best)
        ) / self.score.worth
        usual = min(
            _LEAST + _PER_SAVING * saving + _PER_SAVING_SQUARED * saving**2,
            max(_STALLED, _TIMES_STALLED * composer.work_at_best),
            _PER_EXAMPLE * (target.positives + target.negatives + 10),
            self._most if composer.best.errors else composer.work_at_best + _PER_LITERAL * composer.best.size,
        )
        return max(usual, min(2 * usual, _MOST, (1 + _AGAIN) * composer.work_at_best))

    def _due(self, optimal: bool, with_links: bool) -> list[Composer | Guesser]:
        composer, guesser, best = self.composer, self._guesser, self.best
        due: list[Composer | Guesser] = []
        enough, further = self._enough(), _PER_LITERAL * best.size + 100_000
        is_rough = composer.is_pilot and composer.best.errors
        if not composer.finished and (optimal or is_rough or composer.work + composer.last_step / 2 < enough):
            due.append(composer)
        if guesser and with_links and verdict_cost(self.score, best) > LEAST_SIZE:
            if self._expects_links:
                enough = (
                    _EXPECTED_RECURSION if best is composer.best else 2 * guesser.work_at_best + 3 * further
                )
            else:
                enough = 2 * guesser.work_at_best + min(_POSSIBLE_RECURSION, further)
            if (optimal and self._expects_links) or guesser.work < enough:
                due.append(guesser)
        return due
