"""An early answer: greedy covering, with rules from a search that follows only promising literals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from hypolog.search.rules.engine import Candidate, Prices, Round, Target
from hypolog.task.model import Atom, Rule


class Scout:
    """Each pass that takes under half its budget allows one more detour; see prolog/hypolog/scouting.pl."""

    def __init__(self, target: Target, max_size: int, admits: Callable[[Rule], bool]) -> None:
        self._target, self._max_size, self._admits = target, max_size, admits
        self._detours = 1
        self.work = 0

    def start_over(self) -> None:
        self._detours = 1

    def explore(self, settings: Round) -> list[Candidate]:
        """Rules that cover what is left of the positives at a better rate than the known ones do."""
        known, left, stop = list(settings.known), settings.positives, self.work + settings.max_work
        while left and self.work < stop:
            # One hard remainder must not use up the pass.
            known += self._better_rules(
                replace(settings, known=known, max_work=(stop - self.work) // 2), left
            )
            best = _best_rate(known, left)
            if best is None:
                break
            known.append(self._trimmed(best, settings))
            left &= ~known[-1].cover
        self._detours += self.work < stop - settings.max_work // 2
        return known[len(settings.known) :]

    def _better_rules(self, settings: Round, left: int) -> list[Candidate]:
        rules: list[Rule] = []

        def found(candidate: Candidate, _work: int) -> int | None:
            if not self._admits(candidate.rule):
                return None
            rules.append(candidate.rule)
            return settings.max_work

        prices = Prices(priceless=left)
        if best := _best_rate(settings.known, left):
            prices = Prices(
                0, (left,), rate=best.rule.size, allowance=-1, unit=(best.cover & left).bit_count()
            )
        narrowed = replace(
            settings, positives=left, prices=prices, max_size=self._max_size, detours=self._detours
        )
        self.work += self._target.search(narrowed, found).work
        return self._target.consistent(rules, settings.positives, settings.negatives)

    def _trimmed(self, candidate: Candidate, settings: Round) -> Candidate:
        """Without the tests that later ones have made needless, as greedy choices often are."""
        while True:
            shorter = self._target.consistent(
                _shorter(candidate.rule), settings.positives, settings.negatives
            )
            admitted = [other for other in shorter if self._admits(other.rule)]
            if not admitted:
                return candidate
            candidate = max(admitted, key=lambda other: other.cover.bit_count())


def _best_rate(candidates: Sequence[Candidate], left: int) -> Candidate | None:
    useful = (candidate for candidate in candidates if candidate.cover & left)
    return max(useful, key=lambda c: (c.cover & left).bit_count() / c.cost, default=None)


def _shorter(rule: Rule) -> Iterator[Rule]:
    return (Rule(rule.head, body) for body in shortened(rule.body))


def shortened(body: tuple[Atom, ...]) -> Iterator[tuple[Atom, ...]]:
    """Without one test of a variable that an earlier literal has, which no bias can miss."""
    seen: set[int] = set()
    for index, literal in enumerate(body):
        if len(literal.variables) == 1 and literal.variables[0] in seen and literal.size:
            yield body[:index] + body[index + 1 :]
        seen.update(literal.variables if literal.size else ())
