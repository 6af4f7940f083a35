"""Recursive programs for noisy data: the exact search, on samples so small that some have no wrong label."""

from random import Random

from hypolog.search.rules.engine import Engine, Target, Verdict
from hypolog.search.rules.linked import LEAST_SIZE, WORK_OF_A_ROUND, allows_program, inventions, link_limits
from hypolog.search.rules.linked_engine import guess_programs
from hypolog.search.rules.noise.scores import Score, verdict_cost
from hypolog.task.model import Bias

_POSITIVES, _NEGATIVES = 3, 6
_FIRST_TRIAL = 15_000
_PROGRAMS_PER_SIZE = 6


class Guesser:
    """Each program that fits a sample is scored on all the examples."""

    finished = exhaustive = False

    def __init__(self, engine: Engine, target: Target, bias: Bias, score: Score) -> None:
        self._engine, self.target, self._bias, self._score = engine, target, bias, score
        self._random = Random(0)
        self.best = target.given
        self.work = self.work_at_best = 0
        self.size = LEAST_SIZE
        self._trials = 0

    def step(self, _optimal: bool) -> None:
        """One sample. Most get little work, and a few get much, as in Luby's restarts."""
        self._trials += 1
        self.work += WORK_OF_A_ROUND
        stop = self.work + _FIRST_TRIAL * _luby(self._trials)
        sample = self._sample(pos=True), self._sample(pos=False)
        self.size = LEAST_SIZE
        while self.work < stop and self.size < verdict_cost(self._score, self.best):
            for invented in inventions(self._engine, [self.target], self._bias):
                limits = link_limits(self._bias, self.size, True, stop - self.work)
                judge = _Judge(self)
                work = guess_programs(self._engine, self.target, invented, sample, limits, judge)
                examples = self.target.positives + self.target.negatives
                self.work += work + WORK_OF_A_ROUND + 5 * examples * judge.programs
            self.size += 1

    def consider(self, program: Verdict) -> None:
        is_better = verdict_cost(self._score, program) < verdict_cost(self._score, self.best)
        if is_better and allows_program(self.target, self._bias, [clause.rule for clause in program.clauses]):
            self.best, self.work_at_best = program, self.work

    def _sample(self, pos: bool) -> list[int]:
        """Every other sample trusts the best program to have found the wrong labels."""
        numbers = range(self.target.positives if pos else self.target.negatives)
        doubted = set(self.best.missed if pos else self.best.wrong) if self._trials % 2 else set()
        trusted = [number for number in numbers if number not in doubted]
        pool = trusted if 3 * len(trusted) > 2 * len(numbers) else list(numbers)
        return self._random.sample(pool, min(len(pool), _POSITIVES if pos else _NEGATIVES))


class _Judge:
    def __init__(self, guesser: Guesser) -> None:
        self._guesser, self.programs = guesser, 0

    def __call__(self, program: Verdict) -> bool:
        """Whether that is enough of this size."""
        self.programs += 1
        self._guesser.consider(program)
        return self.programs >= _PROGRAMS_PER_SIZE


def _luby(index: int) -> int:
    """1, 1, 2, 1, 1, 2, 4, 1, ..."""
    half = 1 << (index.bit_length() - 1)
    return half if index == 2 * half - 1 else _luby(index - half + 1)
