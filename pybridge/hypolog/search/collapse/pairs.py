"""Answers a file of collapse problems."""

from contextlib import suppress

from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfResources, OutOfTime
from hypolog.result.collapse import Collapse, Pairs
from hypolog.search.collapse.engine import call_engine, readable
from hypolog.search.collapse.rounds import Answers, efforts, run_round
from hypolog.search.executor import Executor, InProcess, open_executor
from hypolog.text.source import Source
from hypolog.text.terms import Struct

_GRACE_SECONDS = 0.6


def collapse_pairs(
    source: Source, deadline: Deadline | None = None, *, jobs: int | None = None, scheduler: str | None = None
) -> Pairs:
    """Answer each `pair(Name, General, Specific).` Those left at the deadline or at Ctrl-C are undecided.

    The pairs are shared among `jobs` processes, or over the Dask cluster at `scheduler`.
    """
    answers: Answers = {}
    is_whole, interrupted = True, False
    try:
        with open_executor(jobs, scheduler) as executor:
            _answer_all(source, executor, deadline or Deadline(), answers)
    except (OutOfTime, KeyboardInterrupt) as stop:
        is_whole, interrupted = _name_the_rest(source, answers), isinstance(stop, KeyboardInterrupt)
    return Pairs(tuple(answers[index] for index in sorted(answers)), is_whole, interrupted)


def _answer_all(source: Source, executor: Executor, deadline: Deadline, answers: Answers) -> None:
    if not isinstance(executor, InProcess):
        from hypolog.search.collapse.shards import answer_in_shards

        # Reading the whole file below finds the fault again, and knows its place.
        with suppress(InputError):
            return answer_in_shards(source, executor, deadline, answers)
    with Prolog(deadline) as prolog, readable([source]) as (file,):
        for effort in efforts():
            run_round(prolog, file, effort, answers)
            if all(answer.collapses is not None for answer in answers.values()):
                break
    return None


def _name_the_rest(source: Source, answers: Answers) -> bool:
    with (
        suppress(OutOfResources, KeyboardInterrupt),
        Prolog(Deadline(_GRACE_SECONDS)) as reader,
        readable([source]) as (file,),
    ):
        for index, name in enumerate(call_engine(reader, Struct("pair_names", (file,)))):
            answers.setdefault(index, Collapse(None, name=name))
        return True
    return False
