"""The strategies for recursive functions in sections 1 and 3 of Wiehagen and Zeugmann's paper."""

import sys
from collections.abc import Callable

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.functions import spaces
from hypolog.search.functions.machine import count_steps, evaluate
from hypolog.search.incremental import Learner
from hypolog.text.program import Point, Program, table
from hypolog.text.program_syntax import numbered_program

_PROGRAMS_PER_DATUM = 500


def step_budget(data: int) -> int:
    """The steps that a program may take on one argument once so many data have come."""
    return 100 * (data + 3) ** 2


class _Remembering(Learner[Point, Program]):
    def __init__(self) -> None:
        self._values: list[int] = []
        self._index = 0

    def observe(self, datum: Point) -> None:
        self._values.append(datum.value)

    def keeps_correct_guess(self) -> bool:
        return True


class Enumeration(_Remembering):
    """Gold's identification by enumeration: the first of the total programs that gives all data."""

    def guess(self, deadline: Deadline | None = None) -> Program:
        while True:
            program = spaces.TOTAL_PROGRAMS[self._index]
            data = reversed(list(enumerate(self._values)))
            if all(evaluate(program, x, sys.maxsize, deadline) == value for x, value in data):
                return program
            self._index += 1


class Table(_Remembering):
    """The data, then 0 for ever. Always consistent; it identifies the functions that end in zeros."""

    def guess(self, deadline: Deadline | None = None) -> Program:
        length = max((x + 1 for x, value in enumerate(self._values) if value), default=0)
        return Program(table(tuple(self._values[:length])))


class Discriminating(_Remembering):
    """Never runs its own guess, which may not halt.

    It moves on when a later program gives the data up to the bound within which the two must differ.
    """

    def __init__(self) -> None:
        super().__init__()
        self._rivals: dict[int, None] = {}
        """The programs considered so far that have given no wrong value."""
        self._considered = 0

    def guess(self, deadline: Deadline | None = None) -> Program:
        horizon = (len(self._values) + 1) ** 2
        self._rivals |= dict.fromkeys(range(self._considered, horizon))
        self._considered = horizon
        for rival in list(self._rivals):
            while rival > self._index and self._refutes(rival, deadline):
                self._index += 1
        return spaces.polynomial_or_twin(self._index)

    def _refutes(self, rival: int, deadline: Deadline | None) -> bool:
        bound = spaces.discrimination_bound(self._index, rival)
        if bound >= len(self._values):
            return False
        program, budget = spaces.polynomial_or_twin(rival), 10 * len(self._values)
        for argument in range(bound + 1):
            value = evaluate(program, argument, budget, deadline)
            if value != self._values[argument]:
                if isinstance(value, int):
                    del self._rivals[rival]
                return False
        return True


class StepCounting(Table):
    """Lemma 4. Whether a program takes y steps is decided by running it for y steps, halting or not.

    Each datum lets it look at more programs. If none of them fits, a table does, so it is always consistent.
    """

    def __init__(self) -> None:
        super().__init__()
        self._program: Program | None = None

    def guess(self, deadline: Deadline | None = None) -> Program:
        if self._program is None or not self._fits(self._program, deadline):
            self._program = self._next_fitting(deadline) or super().guess()
        return spaces.step_counter(self._program)

    def _next_fitting(self, deadline: Deadline | None) -> Program | None:
        # Only a table can take no step.
        while 0 not in self._values and self._index < _PROGRAMS_PER_DATUM * len(self._values):
            if self._fits(program := spaces.RECURSIVE_PROGRAMS[self._index], deadline):
                return program
            self._index += 1
        return None

    def _fits(self, program: Program, deadline: Deadline | None) -> bool:
        return all(count_steps(program, x, value, deadline) == value for x, value in enumerate(self._values))


class SelfDescribing(Learner[Point, Program]):
    """Theorem 1: the last value above 1 is taken for the number of the program. It runs nothing."""

    iterative = True

    def __init__(self) -> None:
        self._number = 0
        self._seen = 0

    def keeps_correct_guess(self) -> bool:
        """A later large value would draw it away, so the guess itself must show that none comes."""
        start = spaces.bits_from(self.guess().body)
        return start is not None and start <= self._seen

    def observe(self, datum: Point) -> None:
        self._seen = datum.argument + 1
        if datum.value >= 2:
            self._number = datum.value

    def guess(self, deadline: Deadline | None = None) -> Program:
        return numbered_program(self._number) or spaces.NOWHERE_DEFINED


LEARNERS: dict[str, Callable[[], Learner[Point, Program]]] = {
    "enumeration": Enumeration,
    "discrimination": Discriminating,
    "step-counting": StepCounting,
    "self-describing": SelfDescribing,
    "table": Table,
}


def function_learner(method: str = "enumeration") -> Learner[Point, Program]:
    """A new learner, by its name in LEARNERS."""
    if method not in LEARNERS:
        raise InputError(f"there is no method {method!r}", fix=f"The methods are {', '.join(LEARNERS)}.")
    return LEARNERS[method]()
