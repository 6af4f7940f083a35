"""The proof that a program is smallest, spread over workers.

The search for the program stays in one worker, so the answer does not depend on their number. If the
proof comes upon a smaller program, it is given up, and that search goes on as if it had not been tried.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat, takewhile
from typing import NamedTuple

from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline
from hypolog.search.executor.base import Executor
from hypolog.search.executor.residents import Resident
from hypolog.search.rules.engine import Candidate, Engine, Report, Round
from hypolog.search.rules.learner import Learner
from hypolog.search.rules.pool import program_size, undominated, union
from hypolog.search.rules.pricing import price, upsets
from hypolog.search.rules.selection import QUICK_NODES, select
from hypolog.task.model import Task

_BRANCHES_PER_JOB = 24
#: Branches differ in size, so each may overrun by far more than an even share.
_OVERRUN_SHARES = 100
_UNLIMITED = 10**15
_PATIENCE = 100_000


class _Piece(NamedTuple):
    target: int
    sample: tuple[Sequence[int], Sequence[int]]
    settings: Round


class _Outcome(NamedTuple):
    report: Report
    found: list[Candidate]
    #: A call of the background was cut off, or the like.
    is_troubled: bool


class _Prover:
    """What a worker keeps."""

    def __init__(self, task: Task, memory_mb: int, proof_budget: int, deadline: Deadline) -> None:
        self.prolog = Prolog(deadline, memory_mb)
        try:
            self.engine = Engine(self.prolog, task, proof_budget)
            for target in self.engine.targets if self.engine.extras else ():
                target.use_extras()
        except BaseException:
            self.close()
            raise
        self.samples: dict[int, object] = {}

    def close(self) -> None:
        self.prolog.close()


def _search(prover: _Prover, piece: _Piece, deadline: Deadline) -> _Outcome:
    prover.prolog.deadline = deadline
    target, candidates, max_work = prover.engine.targets[piece.target], list[Candidate](), _UNLIMITED
    if prover.samples.get(piece.target) != piece.sample:
        target.take_sample(*piece.sample)
        prover.samples[piece.target] = piece.sample

    def found(candidate: Candidate, work: int) -> int:
        nonlocal max_work
        candidates.append(candidate)
        max_work = min(max_work, work + _PATIENCE) if upsets(piece.settings.prices, candidate) else max_work
        return max_work

    report = target.search(piece.settings, found)
    return _Outcome(report, candidates, any(t.may_hide_answers for t in prover.engine.troubles()))


@dataclass
class _Tally:
    """Of all the pieces of a round."""

    settings: Round
    found: list[Candidate]
    clauses: int = 0
    limits: frozenset[str] = frozenset()
    is_upset: bool = False
    is_troubled: bool = False

    def add(self, outcome: _Outcome) -> None:
        self.found += outcome.found
        self.clauses += outcome.report.clauses
        self.limits |= outcome.report.limits
        self.is_upset |= any(upsets(self.settings.prices, candidate) for candidate in outcome.found)
        self.is_troubled |= outcome.is_troubled


class SharedProof:
    def __init__(self, executor: Executor, task: Task, memory_mb: int, proof_budget: int, deadline: Deadline):
        self._executor, self._bias, self._deadline = executor, task.bias, deadline
        self._prover = Resident(_Prover, task, memory_mb, proof_budget)
        self._split, self._starting = 2, executor.jobs

    def proves(self, learner: Learner) -> bool:
        """Whether no program that fits the learner's sample is smaller than its best."""
        pool, schedule, wanted = list(learner.pool), replace(learner.schedule), learner.positives
        has_ended = False
        while True:
            pool = undominated(pool, wanted)
            nodes = None if has_ended else QUICK_NODES
            selection = select(pool, wanted, self._bias.max_clauses, self._deadline, nodes)
            if (
                wanted & ~union(selection.rules)
                or program_size(selection.rules) < learner.referee.best.flat_size
            ):
                return False
            if has_ended:
                return selection.proved
            prices = price(pool, selection.rules, wanted, self._deadline)
            limits = schedule.max_size, schedule.max_rows, _UNLIMITED
            settings = Round(wanted, learner.negatives, prices, pool, *limits)
            tally = self._round(learner, schedule.for_proof(settings))
            pool = pool + tally.found
            if not tally.is_upset:
                has_ended = not schedule.advance(Report(tally.clauses, 0, tally.limits), proving=True)
            if tally.is_troubled or (has_ended and tally.limits):
                return False

    def _round(self, learner: Learner, settings: Round) -> _Tally:
        sample = list(learner.sample.positives), list(learner.sample.negatives)

        def run(rounds: Iterator[Round]) -> Iterator[_Outcome]:
            pieces = (_Piece(learner.target.number, sample, own) for own in rounds)
            return (
                done for _, done in self._executor.completed(_search, pieces, self._deadline, self._prover)
            )

        while True:
            # The first time, every worker does the same, so that they load the task together.
            top, *_ = run(repeat(replace(settings, split=self._split), self._starting))
            self._starting = 1
            branches = top.report.branches
            if not branches or len(branches) >= _BRANCHES_PER_JOB * self._executor.jobs:
                break
            self._split += 1
        tally = _Tally(settings, [])
        tally.add(top)
        share = settings.overrun * _OVERRUN_SHARES // (_OVERRUN_SHARES + len(branches))
        # Under prices that a rule has upset, the rest of the round would prove nothing.
        wanted = takewhile(lambda _: not tally.is_upset, branches)
        for outcome in run(replace(settings, below=branch, overrun=share) for branch in wanted):
            tally.add(outcome)
        return tally
