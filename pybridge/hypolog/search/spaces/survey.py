"""Gathers what `hypolog space` reports, keeping what is known when time runs out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from hypolog.errors import OutOfMemory, OutOfTime
from hypolog.result.space import Boundary, Effort, SpaceReport
from hypolog.search.spaces.version_space import COUNT_BUDGET, VersionSpace
from hypolog.text.printer import formula_text
from hypolog.text.source import Source

_Found = TypeVar("_Found")


@dataclass(frozen=True)
class Wishes:
    limit: int | None = None
    #: Atoms to classify, beside a table's rows that have no label.
    cases: Sequence[str] = ()
    pick: bool = False
    question: bool = False
    count_budget: int = COUNT_BUDGET


class _Attempts:
    """Runs the parts of a report until Ctrl-C, and notes those that do not end."""

    def __init__(self) -> None:
        self.remarks: dict[str, None] = {}
        self.interrupted = False

    def __call__(self, what: str, find: Callable[[], _Found]) -> _Found | None:
        try:
            return None if self.interrupted else find()
        except (OutOfTime, OutOfMemory) as error:
            self.remarks[f"No {what}: {error}."] = None
        except KeyboardInterrupt:
            self.interrupted = True
        return None


def survey(space: VersionSpace, wishes: Wishes) -> SpaceReport:
    """The boundaries come last, since they alone can be too large to finish."""
    task, attempt = space.task, _Attempts()
    cases = [*(task.case(Source("--classify", case)) for case in wishes.cases), *task.cases]
    positives = sum(example.positive for example in task.examples)
    heading = space.problem.language, space.method, positives, len(task.examples) - positives
    remarks = task.remarks
    if conflict := space.conflict():
        nothing, remarks = Boundary((), Effort()), remarks + space.problem.remarks
        return SpaceReport(*heading, nothing, nothing, space.count(), False, conflict, remarks=remarks)
    answers = tuple(
        (formula_text(task.atom(case)), attempt("answer", partial(space.problem.classify, case)))
        for case in cases
    )
    pick = attempt("pick", space.pick) if wishes.pick else None
    converged = attempt("test of convergence", space.has_converged)
    count = attempt("count", partial(space.count, wishes.count_budget))
    question = attempt("question", space.question) if wishes.question and not converged else None
    cut = Boundary((), Effort(), "interrupt")
    listing = partial(space.boundaries, ["specific", "general"], wishes.limit, interruptible=True)
    specific, general = attempt("boundaries", listing) or (cut, cut)
    if wishes.question and question is None and not converged and not attempt.remarks:
        remarks += ("No case was found whose answer would narrow the space.",)
    interrupted = "interrupt" in (specific.cut_by, general.cut_by)
    remarks += (*space.problem.remarks, *attempt.remarks)
    return SpaceReport(
        *heading, specific, general, count, converged, None, pick, answers, question, remarks, interrupted
    )
