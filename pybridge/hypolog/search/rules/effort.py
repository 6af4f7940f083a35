"""How the searches of a task share the effort, and when a run without `optimal` has spent enough.

Work is counted by the searches, about 350,000 to the second, so that no answer depends on the clock.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hypolog.result.rules import Progress
from hypolog.search.rules.contest import Contest
from hypolog.search.rules.engine import Target
from hypolog.search.rules.learner import Learner
from hypolog.search.rules.linked import LinkedSearch
from hypolog.search.rules.shortening import Shortening

_UNLIMITED = 10**15
#: While nothing fits: where the search is expected to succeed, and where recursion is only a guess.
_FRUITLESS, _FRUITLESS_GUESS = 20_000_000, 300_000
#: The same once rules composed from parts have failed too; and once it is proved that nothing fits.
_FRUITLESS_AGAIN, _HOPELESS = 600_000, 100_000
#: The same once a short program is right on all but a label or two in many.
_FRUITLESS_FOR_A_SLIP = 1_500_000
#: Once a program fits, for each of its literals: a large program is the least likely to be the last.
_PER_LITERAL, _PER_LITERAL_FOR_RECURSION, _PER_LITERAL_IN_DOUBT = 25_000, 60_000, 4_000
_PER_LITERAL_WITH_EXTRAS, _MOST_WITH_EXTRAS = 10_000, 150_000
#: With so few examples, plain rules get some work first. Then the sizes of a tiny program and a universal.
_TOY, _GLANCE, _GLANCE_STEPS = 60, 30_000, 20
_TINY, _LEAST_UNIVERSAL = 6, 3
_CATCHING_UP = 3_000_000
_FIRST_TURN = 30_000
_FIRST_DIAGNOSIS = 50_000
_RECURSION_PRIORITY = 12
#: After so much work that has not reached the size of its answer, rules are composed from parts too.
#: That finds large rules, and prepares an answer for the case that nothing fits.
#: The second number is the share of that work that it may have.
_DOUBT, _DOUBT_ONCE_IT_FITS = (400_000, 0.8), (1_200_000, 0.25)

#: The same for recursion, only to tell whether a label has slipped.
_LINKS_IN_DOUBT, _SHARE_OF_LINKS = 1_400_000, 0.15

#: Whether other workers can show that a learner has the smallest program.
Prover = Callable[[Learner], bool]


@dataclass
class _Account:
    search: Learner | LinkedSearch
    #: The extras of the bias are yet to be searched.
    is_narrow: bool = False
    work_at_start: int = 0
    work_at_best: int = 0
    next_diagnosis: int = _FIRST_DIAGNOSIS
    #: The state in which other workers last tried a proof.
    tried: object = None


class Effort:
    """With extras, rules composed from parts come first, then plain rules, then all."""

    def __init__(
        self,
        contest: Contest,
        shortening: Shortening,
        has_extras: bool,
        optimal: bool,
        proves: Prover | None = None,
    ) -> None:
        self._contest, self._shortening = contest, shortening
        self._has_extras, self._optimal, self._proves = has_extras, optimal, proves
        self._accounts = [_Account(learner, has_extras) for learner in contest.learners]
        self._accounts += map(_Account, contest.linked)

    def spend(self, on_progress: Callable[[Progress], None] | None) -> None:
        contest = self._contest
        for learner in contest.learners if self._has_extras else ():
            self._open(learner, on_progress)
        contest.lower_ceilings()
        while active := [account for account in self._accounts if self._is_active(account)]:
            account = min(active, key=lambda account: account.search.work / self._priority(account))
            before = contest.standing(account.search)
            if on_progress:
                on_progress(contest.progress(account.search))
            if all(isinstance(other.search, Learner) for other in active) and self._is_proved_elsewhere(
                account
            ):
                continue
            self._take_turn(account, is_alone=len(active) == 1)
            contest.lower_ceilings()
            if contest.standing(account.search) < before and not contest.linked_leads(account.search):
                account.work_at_best = account.search.work - account.work_at_start

    def _is_proved_elsewhere(self, account: _Account) -> bool:
        learner = account.search
        if (
            not isinstance(learner, Learner)
            or not self._optimal
            or account.is_narrow
            or not learner.is_proving
        ):
            return False
        learner.referee.keeps_ties = True  # with one job too, so that the answer is the same
        state = learner.referee.best.flat_size, learner.positives, learner.negatives
        if self._proves and account.tried != state:
            account.tried, learner.finished = state, self._proves(learner)
        return learner.finished

    def _open(self, learner: Learner, on_progress: Callable[[Progress], None] | None) -> None:
        """Compose rules until they fit. A tiny plain answer leaves room only for a tinier universal."""
        target, referee = learner.target, learner.referee
        if target.positives + target.negatives <= _TOY:
            self._glance(learner)
        has_plain_fit, (errors, size) = referee.fits, self._contest.standing(learner)
        if not errors and size <= _TINY:
            if size > _LEAST_UNIVERSAL and "universals" in self._shortening.extras:
                composer = self._shortening.of(target).composer
                composer.sketch(size - 1)
                learner.offer(composer.fitting_rules)
            return
        while self._compose(learner):
            if on_progress:
                on_progress(self._contest.progress(learner))
            if referee.fits and (not has_plain_fit or self._shortening.of(target).composer.fits_sample):
                break

    def _glance(self, learner: Learner) -> None:
        linked = [search for search in self._contest.linked if search.targets == [learner.target]]
        searches: list[Learner | LinkedSearch] = [learner, *linked]
        for search in searches:
            for _ in range(_GLANCE_STEPS):
                errors, size = self._contest.standing(learner)
                if (errors or size > _TINY) and search.work < _GLANCE and not search.finished:
                    self._contest.lower_ceilings()
                    search.step(_GLANCE - search.work)

    def _take_turn(self, account: _Account, is_alone: bool) -> None:
        search = account.search
        # A round that is cut off starts again, so turns grow.
        turn = (_FIRST_TURN + 2 * search.work) * self._priority(account)
        is_lost = not self._optimal and self._contest.standing(search)[0] > 0
        if is_alone:
            turn = max(turn, _FRUITLESS_FOR_A_SLIP) if is_lost else _UNLIMITED
        search.step(min(self._work_left(account), turn))
        if isinstance(search, Learner) and not account.is_narrow:
            self._diagnose(account, search)
            while self._is_in_doubt(search) and self._compose(search):
                pass
        elif isinstance(search, LinkedSearch) and search.work > _LINKS_IN_DOUBT and is_lost:
            for target in search.targets:
                self._shortening.catch_up(target, _SHARE_OF_LINKS * search.work)

    def _is_in_doubt(self, learner: Learner) -> bool:
        if learner.finished and learner.referee.fits:
            return False
        patience, share = _DOUBT_ONCE_IT_FITS if learner.referee.fits else _DOUBT
        if learner.work < patience or not learner.is_behind or learner.ceiling or self._contest.expects_links:
            return False
        return self._shortening.of(learner.target).work < share * learner.work

    def _compose(self, learner: Learner) -> bool:
        """One step, if one is due."""
        compression = self._shortening.of(learner.target)
        persists = not self._has_extras and bool(compression.best.errors)
        if is_due := compression.is_due(persists, with_links=False):
            compression.step(persists, with_links=False)
            if compression.composer.looks_exact or not self._has_extras:
                learner.offer(compression.composer.fitting_rules)
        return is_due

    def _is_active(self, account: _Account) -> bool:
        search = account.search
        if account.is_narrow and isinstance(search, Learner) and self._work_left(account) <= 0:
            account.is_narrow, account.work_at_start, account.work_at_best = False, search.work, 0
            search.widen()
        return self._work_left(account) > 0

    def _priority(self, account: _Account) -> int:
        expected = isinstance(account.search, LinkedSearch) and self._contest.expects_links
        return _RECURSION_PRIORITY if expected else 1

    def _work_left(self, account: _Account) -> int:
        search, contest = account.search, self._contest
        is_guess = isinstance(search, LinkedSearch) and not contest.must_rule_out_links
        if search.finished:
            return 0
        if self._optimal and not is_guess and not account.is_narrow:
            return _UNLIMITED
        # Fewer errors show that a fit is near only if the data is exact.
        is_near = not contest.standing(search)[0] or self._further(search) >= _FRUITLESS_GUESS
        earned = min(3 * account.work_at_best, 2 * _FRUITLESS) if is_near else 0
        return account.work_at_start + earned + self._further(search) - search.work

    def _further(self, search: Learner | LinkedSearch) -> int:
        contest = self._contest
        errors, size = contest.standing(search)
        if contest.linked_leads(search):
            return _PER_LITERAL_IN_DOUBT * size + (0 if isinstance(search, Learner) else search.work_at_find)
        if isinstance(search, Learner):
            if not search.referee.fits:
                return self._fruitless(search)
            if self._has_extras:
                return min(_PER_LITERAL_WITH_EXTRAS * size, _MOST_WITH_EXTRAS)
            return _PER_LITERAL * size + (_CATCHING_UP if search.is_behind else 0)
        if contest.expects_links:
            return self._patience(search.targets) if errors else _PER_LITERAL_FOR_RECURSION * size
        return _FRUITLESS_GUESS if errors else _PER_LITERAL_IN_DOUBT * size

    def _fruitless(self, learner: Learner) -> int:
        cannot_fit = bool(learner.target.contradictions or self._contest.diagnoses[learner].twins)
        if self._has_extras:
            looks_exact = self._shortening.of(learner.target).composer.looks_exact
            return (_HOPELESS if cannot_fit else _FRUITLESS_AGAIN) if looks_exact else 0
        return _HOPELESS if cannot_fit else self._patience([learner.target])

    def _patience(self, targets: Sequence[Target]) -> int:
        return _FRUITLESS_FOR_A_SLIP if all(map(self._shortening.suspects_a_slip, targets)) else _FRUITLESS

    def _diagnose(self, account: _Account, learner: Learner) -> None:
        due = learner.finished or learner.work > account.next_diagnosis
        if due and learner.uncovered and learner.ceiling is None:
            account.next_diagnosis = 2 * learner.work
            self._contest.diagnoses[learner].examine(
                _FRUITLESS // 20 if learner.finished else learner.work // 8
            )
