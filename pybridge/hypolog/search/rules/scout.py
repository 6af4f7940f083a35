"""An early answer: greedy covering, with rules from a search that follows only promising literals."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from hypolog.search.rules.engine import Candidate, Prices, Round, Target
from hypolog.task.model import Rule


class Scout:
    """Each pass that it completes allows one more detour; see prolog/hypolog/scouting.pl."""

    def __init__(self, target: Target, max_size: int) -> None:
        self._target, self._max_size = target, max_size
        self.work = self.detours = 0

    def explore(self, settings: Round, admits: Callable[[Rule], bool]) -> list[Candidate]:
        """Rules that cover what is left of the positives at a better rate than the known ones do."""
        known, left, stop = list(settings.known), settings.positives, self.work + settings.max_work
        while left and self.work < stop:
            # One hard remainder must not use up the pass.
            known += self._better_rules(
                replace(settings, known=known, max_work=(stop - self.work) // 2), left, admits
            )
            best = _best_rate(known, left)
            if best is None:
                break
            left &= ~best.cover
        self.detours += self.work < stop - settings.max_work // 2 or not self.detours
        return known[len(settings.known) :]

    def _better_rules(self, settings: Round, left: int, admits: Callable[[Rule], bool]) -> list[Candidate]:
        rules: list[Rule] = []
        costs: list[int] = []

        def found(candidate: Candidate, _work: int) -> int | None:
            if not admits(candidate.rule):
                return None
            rules.append(candidate.rule)
            costs.append(candidate.cost)
            return settings.max_work

        best = _best_rate(settings.known, left)
        prices = Prices(left)
        if best is not None:
            prices = Prices(0, (left,), best.rule.size, -1, (best.cover & left).bit_count())
        narrowed = replace(
            settings, positives=left, prices=prices, max_size=self._max_size, detours=self.detours
        )
        self.work += self._target.search(narrowed, found).work + 1
        covers = [cover & settings.positives for cover in self._target.covers(rules)]
        return list(map(Candidate, rules, costs, covers))


def _best_rate(candidates: Sequence[Candidate], left: int) -> Candidate | None:
    useful = (candidate for candidate in candidates if candidate.cover & left)
    return max(useful, key=lambda c: (c.cover & left).bit_count() / c.cost, default=None)
