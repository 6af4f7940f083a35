"""What is done with a program once it is learned or written."""

from collections.abc import Callable, Mapping
from os import PathLike
from typing import Any, Literal, TypeAlias, cast

from hypolog.api.facts import Facts, read_values
from hypolog.api.inputs import Text, is_text, source_of
from hypolog.api.tasks import HeldTask, TaskInput, make_task
from hypolog.deadline import Deadline, Timeout, started
from hypolog.errors import InputError
from hypolog.presentation.rules import program_text
from hypolog.result.evaluation import Evaluation, Explanation, Predictions
from hypolog.result.rules import Learned
from hypolog.search.evaluation import applying, evaluating
from hypolog.search.evaluation import export as exporting
from hypolog.search.rules.learning import DEFAULT_PROOF_BUDGET
from hypolog.task.model import Task
from hypolog.task.schema import Value
from hypolog.task.tables.sources import Tables
from hypolog.text.source import Source

#: What `learn` returned, or a Prolog file or text. It is run.
Program: TypeAlias = Learned | Text


def evaluate(
    task: TaskInput,
    program: Program | None = None,
    *,
    folds: int | None = None,
    test: TaskInput | None = None,
    noisy: bool = False,
    optimal: bool = False,
    target: str | None = None,
    positive: Value | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: Timeout = None,
    proof_budget: int = DEFAULT_PROOF_BUDGET,
    on_fold: Callable[[int], None] | None = None,
) -> Evaluation:
    """Score `program`, or else what `learn` finds: on the held-out `test`, or by stratified `folds`.

    The folds share `timeout`, and are learned in `jobs` processes or on the Dask cluster at `scheduler`.
    """
    deadline = started(timeout)
    return evaluating.evaluate(
        _task(task, deadline),
        None if program is None else _program(program),
        folds=folds,
        test=None if test is None else _data(test),
        noisy=noisy,
        optimal=optimal,
        target=target,
        positive=positive,
        jobs=jobs,
        scheduler=scheduler,
        timeout=deadline,
        proof_budget=proof_budget,
        on_fold=on_fold,
    )


def predict(
    data: TaskInput | Facts,
    program: Program,
    *,
    task: TaskInput | None = None,
    timeout: Timeout = None,
    proof_budget: int = DEFAULT_PROOF_BUDGET,
) -> Predictions:
    """The class of each row of tables, or else whether `program` proves each example that `data` states.

    If it states none, they are found from its facts. Background rules that `data` lacks come from `task`,
    or from the task of a program that `learn` returned.
    """
    deadline = started(timeout)
    _check_order(data)
    has_rules = isinstance(program, Learned) and program.fallback is None
    if _are_facts(data, has_rules):
        data = Source("<values>", "".join(f"{fact}.\n" for fact in read_values(cast(Facts, data), "data")))
    if isinstance(program, Learned) and has_rules and task is None:
        program = Source("the learned program", program_text(program, standalone=True))
    return applying.predict(
        _data(cast(TaskInput, data)),
        _program(program),
        task=None if task is None else make_task(task, timeout=deadline),
        timeout=deadline,
        proof_budget=proof_budget,
    )


def explain(
    task: TaskInput,
    program: Program,
    example: str | int | tuple[Any, ...],
    *,
    target: str | None = None,
    positive: Value | None = None,
    timeout: Timeout = None,
    proof_budget: int = DEFAULT_PROOF_BUDGET,
) -> Explanation:
    """Why `program` covers `example` or does not: "safe(box5)", ("safe", "box5"), or the key of a row."""
    deadline = started(timeout)
    return applying.explain(
        _task(task, deadline),
        _program(program),
        str(read_values([example], "example")[0] if isinstance(example, tuple) else example),
        target=target,
        positive=positive,
        timeout=deadline,
        proof_budget=proof_budget,
    )


def export(
    task: TaskInput,
    program: Program,
    form: Literal["hyp", "sql"] = "hyp",
    *,
    target: str | None = None,
    positive: Value | None = None,
    timeout: Timeout = None,
) -> str:
    """`program` as .hyp statements or as an SQL query. Neither it nor the background is run."""
    if form not in ("hyp", "sql"):
        raise InputError(f"there is no form {form}", fix="The forms are hyp and sql.")
    deadline = started(timeout)
    return exporting.export(
        _task(task, deadline), _program(program), form, target=target, positive=positive, timeout=deadline
    )


def _task(given: TaskInput, deadline: Deadline) -> Task | Tables:
    """Tables stay as they are, to be read with the names that the program knows them by."""
    _check_order(given)
    return make_task(given, timeout=deadline) if is_text(given) else cast(Task | Tables, given)


def _check_order(first: object) -> None:
    if isinstance(first, Learned):
        raise InputError("the data comes first, and the program second", fix="Swap the two.")


def _data(given: TaskInput) -> TaskInput:
    if isinstance(given, HeldTask):
        return given.evidence or given
    return source_of(given) if is_text(given) else given


def _program(given: Program) -> Learned | Source:
    return given if isinstance(given, Learned) else source_of(given, "<program>")


def _are_facts(data: object, is_for_facts: bool) -> bool:
    """DataFrames by name are tables, unless the program is known to be for facts."""
    if isinstance(data, Mapping):
        return is_for_facts or not all(hasattr(rows, "columns") for rows in data.values())
    return not isinstance(data, str | PathLike | Source | Task) and not hasattr(data, "columns")
