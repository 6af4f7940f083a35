"""Finds the case whose answer comes nearest to halving a space."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from hypolog.result.space import Count, Question
from hypolog.search.spaces.languages.choice import pose
from hypolog.search.spaces.problem import Case, Problem, Split
from hypolog.task.space import SpaceTask, Step
from hypolog.text.printer import formula_text, statement_text

#: How many of the cases in the evidence are weighed, and how many imagined ones.
_OPEN_CASES = 2000
_IMAGINED_CASES = 3


def best_question(
    task: SpaceTask, problem: Problem[Any], count: Count, skipping: Collection[Question]
) -> Question | None:
    """A case of the evidence if one divides the members, since someone can look at it; else a new one."""
    members, exact = problem.jury(count)
    skipped = {(question.case, question.given) for question in skipping}

    def texts(case: Case) -> tuple[str, tuple[str, ...]]:
        return formula_text(task.atom(case.arguments)), tuple(map(statement_text, case.given))

    def unasked(cases: Iterable[Case], most: int) -> Iterator[Case]:
        return islice((case for case in cases if texts(case) not in skipped), most)

    def best(splits: Iterable[Split]) -> Split | None:
        dividing = (split for split in splits if 0 < min(split.if_yes, split.if_no) < len(members))
        return min(dividing, key=lambda split: split.worst, default=None)

    def imagined() -> Iterator[Split]:
        for case in unasked(problem.imagined_cases(members), _IMAGINED_CASES):
            supposed = pose(task.with_step(Step(case.given)), problem.workshop) if case.given else problem
            yield from supposed.splits(members, [case])

    split = best(problem.splits(members, unasked(_open_cases(task, problem), _OPEN_CASES))) or best(
        imagined()
    )
    if split is None:
        return None
    shares = (count.share(left, len(members), exact) for left in (split.if_yes, split.if_no))
    return Question(*texts(split.case), *shares)


def _open_cases(task: SpaceTask, problem: Problem[Any]) -> Iterator[Case]:
    labelled = {example.arguments for example in task.examples}
    cases = dict.fromkeys(chain(task.cases, problem.open_cases()))
    return (Case(case) for case in sorted(cases, key=repr) if case not in labelled)
