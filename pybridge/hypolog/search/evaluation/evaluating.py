"""`evaluate`: scores a saved program, or what is learned, on cases that it may not have seen."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline, Timeout, started
from hypolog.errors import InputError, OutOfResources, Place
from hypolog.result.evaluation import Evaluation, Score, Trial
from hypolog.result.rules import Learned
from hypolog.search.evaluation.data import Choice, given_task, program_task, read_data, rows_task
from hypolog.search.evaluation.folds import Fold, learn_fold
from hypolog.search.evaluation.program import ProgramInput, SavedProgram, class_text, saved_program
from hypolog.search.evaluation.prover import Prover, other_class, task_kind
from hypolog.search.executor import Executor, open_executor
from hypolog.search.rules.learning import DEFAULT_PROOF_BUDGET
from hypolog.task.model import Task
from hypolog.task.reader import is_table
from hypolog.task.schema import Value
from hypolog.task.tables.sources import Tables
from hypolog.text.source import Source
from hypolog.text.terms import Term, struct

#: Learning may use this share of its time, so that some is left for scoring.
_LEARNING_SHARE = 0.9
#: A program that was learned just as time ran out is still scored.
_GRACE_SECONDS = 2


def evaluate(
    task: Task | Tables,
    program: ProgramInput | None = None,
    *,
    folds: int | None = None,
    test: Task | Source | Tables | None = None,
    noisy: bool = False,
    optimal: bool = False,
    timeout: Timeout = None,
    proof_budget: int = DEFAULT_PROOF_BUDGET,
    target: str | None = None,
    positive: Value | None = None,
    on_fold: Callable[[int], None] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Evaluation:
    """Score `program`, or else what `learn` finds: on the held-out `test`, or by stratified `folds`.

    `timeout` is for the whole, and the folds share it. When it runs out, or on Ctrl-C, the result has the
    folds that were finished. `on_fold` is told how many those are. Folds are learned in `jobs` processes,
    or on the Dask cluster at `scheduler`.
    """
    _check_request(program, folds, test, noisy or optimal)
    if folds is None and (scheduler is not None or (jobs or 1) > 1):
        raise InputError("--jobs and --scheduler share out the folds, so they need --folds")
    deadline = started(timeout)
    choice = Choice(target, positive)
    with Prolog(deadline) as prolog:
        prover = Prover(prolog, proof_budget)
        if program is not None:
            return _of_saved(prover, task, saved_program(program), test, choice)
        whole = Fold(given_task(task, choice, deadline), deadline.remaining, noisy, optimal, proof_budget)
        if test is not None:
            return _held_out(prover, whole, test)
        assert folds is not None
        with open_executor(jobs, scheduler) as executor:
            return _cross_validated(prover, whole, folds, executor, on_fold)


def _check_request(program: object, folds: int | None, test: object, has_learning_options: bool) -> None:
    if program is None and folds is None and test is None:
        raise InputError("there is nothing to evaluate", fix="Give --program FILE, --folds K or --test FILE.")
    if folds is not None and (program is not None or test is not None):
        fix = "Folds learn their own programs, and test them on parts of the task."
        raise InputError("--folds goes with neither --program nor --test", fix=fix)
    if folds is not None and folds < 2:
        raise InputError("there must be at least 2 folds")
    if program is not None and has_learning_options:
        raise InputError("--noisy and --optimal are for learning, and --program learns nothing")


class _Scorer:
    """Collects the trials of one evaluation, on the cases that the prover holds."""

    def __init__(self, prover: Prover, task: Task) -> None:
        self.prover, self.task = prover, task
        self.trials: list[Trial] = []
        # Other readers remark on the bias, which learning repeats and a saved program does not need.
        self.remarks = list(task.remarks if task.schema else ())

    def add(self, program: SavedProgram, training: dict[str, int], part: Term = "all") -> None:
        prover, task = self.prover, self.task
        prover.use(program.source)
        otherwise = negative = "neg"
        if task.fallback:
            otherwise = class_text(prover.prolog, program, program.fallback or task.fallback)
            negative = class_text(prover.prolog, program, task.fallback)
        cells = prover.confusion(part, otherwise)
        undecided, remarks = prover.difficulties()
        self.trials.append(
            Trial(Score.of(cells, negative), _majority(training), undecided, program.source.text)
        )
        self.remarks += remarks

    def add_learned(self, learned: Learned, fold: Fold, training: dict[str, int], part: Term = "all") -> None:
        if learned.ending == "interrupted":
            raise KeyboardInterrupt
        prolog = self.prover.prolog
        prolog.deadline = Deadline(max(prolog.deadline.remaining, _GRACE_SECONDS))
        program = saved_program(learned)
        self.add(replace(program, fallback=program.fallback or fold.task.fallback), training, part)
        self.trials[-1] = replace(self.trials[-1], size=learned.size)
        self.remarks += learned.remarks
        if learned.ending in ("time", "memory"):
            self.remarks.append(
                f"Learning ran out of {learned.ending}, so its best program so far was scored."
            )

    def result(self, folds: int | None = None, interrupted: bool = False) -> Evaluation:
        remarks = tuple(dict.fromkeys(self.remarks))
        return Evaluation(tuple(self.trials), folds, self.task.fallback is not None, remarks, interrupted)


def _majority(counts: dict[str, int]) -> str:
    return max(counts, key=counts.__getitem__)


def _of_saved(
    prover: Prover,
    given: Task | Tables,
    program: SavedProgram,
    test: Task | Source | Tables | None,
    choice: Choice,
) -> Evaluation:
    task = program_task(prover.prolog, given, program, choice)
    scorer = _Scorer(prover, task)
    if test is None:
        prover.load_data(task.name, task.background, program.background)
        training = _load_examples(prover, task)
    else:
        if task.fallback is not None and not isinstance(test, Task):
            test = program_task(prover.prolog, _tables(test), program, choice)
        training = _load_test(prover, task, test)
    scorer.add(program, training)
    prover.check_is_about(task, program.source)
    return scorer.result()


def _held_out(prover: Prover, whole: Fold, test: Task | Source | Tables) -> Evaluation:
    deadline, task = prover.prolog.deadline, whole.task
    if task.schema and not isinstance(test, Task):
        from hypolog.task.tables.dataset import read_dataset

        test = rows_task(read_dataset(_tables(test), deadline, like=task.schema))
    training = _load_test(prover, task, test)
    scorer = _Scorer(prover, task)
    scorer.add_learned(
        learn_fold(replace(whole, seconds=deadline.remaining * _LEARNING_SHARE), deadline), whole, training
    )
    return scorer.result()


def _tables(test: Source | Tables) -> Tables:
    if isinstance(test, Source) or not is_table(test):
        name = test.name if isinstance(test, Source) else str(test)
        raise InputError("the task is a table, so its test must be one too", Place(name))
    return test


def _load_test(prover: Prover, task: Task, test: Task | Source | Tables) -> dict[str, int]:
    """Leaves the prover with the cases of `test`, and returns the counts of those of `task`."""
    targets = [signature.relation for signature in task.bias.targets]
    if not isinstance(test, Task | Source) and is_table(test):
        raise InputError("the task is not a table, so its test cannot be one", Place(str(test)))
    name, found, examples, is_passive = read_data(test, targets, prover.prolog.deadline, labelled=True)
    background = found or task.background
    own = [signature.relation for signature in task.bias.body if is_passive and not signature.form]
    prover.load_data(name, background, None if task.fallback else task.background, own)
    training = _load_examples(
        prover, task, of_lender=background.text != task.background.text and not task.fallback
    )
    if not prover.load_cases(examples, targets, task_kind(test if isinstance(test, Task) else task)):
        raise InputError("there is no example to test on", Place(name))
    return training


def _load_examples(prover: Prover, task: Task, of_lender: bool = False) -> dict[str, int]:
    counts = prover.load_examples(task, "lender" if of_lender else "task")
    if not counts:
        raise InputError("there is no example", Place(task.examples.name))
    return counts


def _cross_validated(
    prover: Prover, whole: Fold, count: int, executor: Executor, on_fold: Callable[[int], None] | None
) -> Evaluation:
    deadline, task = prover.prolog.deadline, whole.task
    prover.load_data(task.name, task.background)
    if count > (largest := max(_load_examples(prover, task).values())):
        cause = f"{count} folds would leave one empty: the largest class has {largest} examples"
        raise InputError(cause, Place(task.name), "Use fewer folds.")
    started: list[tuple[Fold, dict[str, int]]] = []

    def all_folds() -> Iterator[Fold]:
        for index in range(count):
            training, counts = _training_task(prover, task, index, count)
            seconds = deadline.remaining * _LEARNING_SHARE / math.ceil((count - index) / executor.jobs)
            started.append((replace(whole, task=training, seconds=seconds), counts))
            yield started[-1][0]

    scorer = _Scorer(prover, task)
    try:
        for index, learned in enumerate(executor.map(learn_fold, all_folds(), deadline)):
            scorer.add_learned(learned, *started[index], struct("fold", index, count))
            if on_fold:
                on_fold(index + 1)
    except (OutOfResources, KeyboardInterrupt) as cause:
        if not scorer.trials:
            raise
        interrupted = isinstance(cause, KeyboardInterrupt)
        scorer.remarks.append(
            f"Only {len(scorer.trials)} of {count} folds were finished: {str(cause) or 'interrupted'}."
        )
        return scorer.result(count, interrupted)
    return scorer.result(count)


def _training_task(prover: Prover, task: Task, index: int, count: int) -> tuple[Task, dict[str, int]]:
    text, counts = prover.training_part(index, count)
    if "\npos(" not in f"\n{text}":
        cause = f"fold {index} would have no positive example to learn from"
        raise InputError(cause, Place(task.name), "Cross-validation needs at least two.")
    # The most frequent class is something that the labels tell, so each fold has its own.
    fallback = task.fallback if task.fallback is None or other_class(task) else _majority(counts)
    examples = Source(f"{task.examples.name}, without fold {index}", text)
    return replace(task, examples=examples, fallback=fallback), counts
