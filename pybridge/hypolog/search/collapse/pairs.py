"""Answers a file of collapse problems."""

from contextlib import suppress

from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline
from hypolog.errors import OutOfResources, OutOfTime
from hypolog.result.collapse import Collapse, Pairs
from hypolog.search.collapse.engine import STEPS_PER_CONFLICT, VERDICTS, call_engine, readable
from hypolog.text.source import Source
from hypolog.text.terms import Struct, Term

_FIRST_EFFORT = 30_000
_GRACE_SECONDS = 0.6


def collapse_pairs(source: Source, deadline: Deadline | None = None) -> Pairs:
    """Answer each `pair(Name, General, Specific).` Those left at the deadline or at Ctrl-C are undecided."""
    answers: dict[int, Collapse] = {}
    with Prolog(deadline) as prolog, readable([source]) as (file,):
        try:
            _answer_all(prolog, file, answers)
        except (OutOfTime, KeyboardInterrupt) as stop:
            is_whole = _name_the_rest(prolog, file, answers)
            return Pairs(tuple(answers.values()), is_whole, isinstance(stop, KeyboardInterrupt))
    return Pairs(tuple(answers.values()))


def _answer_all(prolog: Prolog, file: Term, answers: dict[int, Collapse]) -> None:
    """In rounds of growing effort, so that one hard pair does not use up the time of the others."""

    def record(index: int, name: str, verdict: str, substitution: list[tuple[str, str]]) -> None:
        answers[index] = Collapse(VERDICTS[verdict], dict(substitution), name=name)

    effort = _FIRST_EFFORT
    while True:
        done = tuple(index for index, answer in answers.items() if answer.collapses is not None)
        call_engine(
            prolog,
            Struct("answer_pairs", (file, done, effort * STEPS_PER_CONFLICT)),
            record,
            conflicts=effort,
        )
        if all(answer.collapses is not None for answer in answers.values()):
            return
        effort *= 10


def _name_the_rest(prolog: Prolog, file: Term, answers: dict[int, Collapse]) -> bool:
    # A new worker, because the old one may be waiting for the answer to a question.
    prolog.close()
    with suppress(OutOfResources, KeyboardInterrupt), Prolog(Deadline(_GRACE_SECONDS)) as reader:
        for index, name in enumerate(call_engine(reader, Struct("pair_names", (file,)))):
            answers.setdefault(index, Collapse(None, name=name))
        return True
    return False
