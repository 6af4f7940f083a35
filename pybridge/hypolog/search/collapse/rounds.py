"""Pairs are answered in rounds of growing effort, so that a hard one does not use up the others' time."""

from collections.abc import Iterator
from itertools import count

from hypolog.bridge.client import Prolog
from hypolog.result.collapse import Collapse
from hypolog.search.collapse.engine import STEPS_PER_CONFLICT, VERDICTS, call_engine
from hypolog.text.terms import Struct, Term

_FIRST_EFFORT = 30_000

#: By the index of the pair in its file.
Answers = dict[int, Collapse]


def efforts() -> Iterator[int]:
    return (_FIRST_EFFORT * 10**number for number in count())


def run_round(prolog: Prolog, file: Term, effort: int, answers: Answers) -> None:
    """Try each pair that `answers` has not decided."""

    def record(index: int, name: str, verdict: str, substitution: list[tuple[str, str]]) -> None:
        answers[index] = Collapse(VERDICTS[verdict], dict(substitution), name=name)

    done = tuple(index for index, answer in answers.items() if answer.collapses is not None)
    goal = Struct("answer_pairs", (file, done, effort * STEPS_PER_CONFLICT))
    call_engine(prolog, goal, record, conflicts=effort)
