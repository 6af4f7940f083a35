"""How the searches of a task share the effort, and when a run without `optimal` has spent enough.

Work is counted by the searches, about 350,000 to the second, so that no answer depends on the clock.
"""

from collections.abc import Callable
from dataclasses import dataclass

from hypolog.result.rules import Progress
from hypolog.search.rules.contest import Contest
from hypolog.search.rules.diagnosis import Diagnosis
from hypolog.search.rules.learner import Learner
from hypolog.search.rules.linked import LinkedSearch

_UNLIMITED = 10**15
#: While nothing fits: where the search is expected to succeed, and where recursion is only a guess.
_FRUITLESS, _FRUITLESS_GUESS = 20_000_000, 300_000
#: Once a program fits, for each of its literals: a large program is the least likely to be the last.
_PER_LITERAL, _PER_LITERAL_FOR_RECURSION, _PER_LITERAL_IN_DOUBT = 25_000, 60_000, 4_000
_CATCHING_UP = 3_000_000
_FIRST_TURN = 30_000
_FIRST_DIAGNOSIS = 50_000
_RECURSION_PRIORITY = 4


@dataclass
class _Account:
    search: Learner | LinkedSearch
    work_at_best: int = 0
    next_diagnosis: int = _FIRST_DIAGNOSIS


class Effort:
    def __init__(self, contest: Contest, optimal: bool) -> None:
        self._contest, self._optimal = contest, optimal
        self._accounts = [*map(_Account, contest.learners), *map(_Account, contest.linked)]

    def spend(self, on_progress: Callable[[Progress], None] | None) -> None:
        contest = self._contest
        while active := [account for account in self._accounts if self._work_left(account) > 0]:
            account = min(active, key=lambda account: account.search.work / self._priority(account))
            before = contest.standing(account.search)
            if on_progress:
                on_progress(contest.progress(account.search))
            # A round that is cut off starts again, so turns grow.
            turn = (_FIRST_TURN + 2 * account.search.work) * self._priority(account)
            account.search.step(min(self._work_left(account), turn if len(active) > 1 else _UNLIMITED))
            if isinstance(account.search, Learner):
                self._diagnose(account, contest.diagnoses[account.search])
            contest.lower_ceilings()
            if contest.standing(account.search) < before and not contest.linked_leads(account.search):
                account.work_at_best = account.search.work

    def _priority(self, account: _Account) -> int:
        expected = isinstance(account.search, LinkedSearch) and self._contest.expects_links
        return _RECURSION_PRIORITY if expected else 1

    def _work_left(self, account: _Account) -> int:
        search, contest = account.search, self._contest
        is_guess = isinstance(search, LinkedSearch) and not contest.must_rule_out_links
        if search.finished:
            return 0
        if self._optimal and not is_guess:
            return _UNLIMITED
        return 3 * account.work_at_best + self._further(search) - search.work

    def _further(self, search: Learner | LinkedSearch) -> int:
        contest = self._contest
        errors, size = contest.standing(search)
        if contest.linked_leads(search):
            return _PER_LITERAL_IN_DOUBT * size + (0 if isinstance(search, Learner) else search.work_at_find)
        if isinstance(search, Learner):
            if not search.referee.fits:
                return _FRUITLESS
            return _PER_LITERAL * size + (_CATCHING_UP if search.is_behind else 0)
        if contest.expects_links:
            return _FRUITLESS if errors else _PER_LITERAL_FOR_RECURSION * size
        return _FRUITLESS_GUESS if errors else _PER_LITERAL_IN_DOUBT * size

    def _diagnose(self, account: _Account, diagnosis: Diagnosis) -> None:
        learner = diagnosis.learner
        due = learner.finished or learner.work > account.next_diagnosis
        if due and learner.uncovered and learner.ceiling is None:
            account.next_diagnosis = 2 * learner.work
            diagnosis.examine(_FRUITLESS // 20 if learner.finished else learner.work // 4)
