"""The rounds of a file of pairs, with a part of the file for each call. A pair meets the same efforts."""

from itertools import takewhile

from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.search.collapse.engine import readable
from hypolog.search.collapse.rounds import Answers, efforts, run_round
from hypolog.search.executor import Executor, Resident
from hypolog.text.prolog_scanner import statements
from hypolog.text.source import Source

#: Pairs differ much in cost, so the jobs end together only if the parts are small.
_SHARDS_PER_JOB = 64


def answer_in_shards(source: Source, executor: Executor, deadline: Deadline, answers: Answers) -> None:
    """The place of an InputError is not that in `source`."""
    pairs = list(takewhile(lambda pair: pair.text.rstrip() != "end_of_file", statements(source)))
    waiting, engine = list(range(len(pairs))), Resident(Prolog)
    for effort in efforts():
        size = len(waiting) // (executor.jobs * _SHARDS_PER_JOB) + 1
        shards = [waiting[start : start + size] for start in range(0, len(waiting), size)]
        work = (("".join(f"{pairs[index].text} .\n" for index in shard), effort) for shard in shards)
        for number, found in executor.completed(_answer_shard, work, deadline, engine):
            answers.update((shards[number][index], answer) for index, answer in found.items())
        waiting = [index for index in waiting if index not in answers or answers[index].collapses is None]
        if not waiting:
            return


def _answer_shard(prolog: Prolog, work: tuple[str, int], deadline: Deadline) -> Answers:
    text, effort = work
    answers: Answers = {}
    prolog.deadline = deadline
    with readable([Source("pairs", text)]) as (file,):
        try:
            run_round(prolog, file, effort, answers)
        except OutOfTime:
            prolog.close()
    return answers
