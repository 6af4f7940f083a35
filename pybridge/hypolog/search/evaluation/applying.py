"""`predict` and `explain`: what a saved program says of a case, and why."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hypolog.bridge.client import Prolog
from hypolog.deadline import Timeout, started
from hypolog.errors import InputError, Place, did_you_mean
from hypolog.result.evaluation import Explanation, Prediction, Predictions
from hypolog.search.evaluation.data import Choice, given_task, program_tables, read_data, tables_task
from hypolog.search.evaluation.program import (
    ProgramInput,
    SavedProgram,
    class_text,
    read_class,
    saved_program,
)
from hypolog.search.evaluation.prover import Prover
from hypolog.search.prolog_clauses import read_clauses
from hypolog.search.rules.learning import DEFAULT_PROOF_BUDGET
from hypolog.task.model import Relation, Task
from hypolog.task.reader import is_table
from hypolog.task.schema import Value
from hypolog.task.tables.sources import Tables
from hypolog.text.source import Source
from hypolog.text.terms import Term, struct, term_text

if TYPE_CHECKING:
    from hypolog.task.tables.dataset import Dataset


def predict(
    data: Task | Source | Tables,
    program: ProgramInput,
    *,
    task: Task | str | Path | None = None,
    timeout: Timeout = None,
    proof_budget: int = DEFAULT_PROOF_BUDGET,
) -> Predictions:
    """The class of each row of tables, or else whether `program` proves each example that `data` states.

    If it states none, they are found from its facts. `task`, which the program was learned from, supplies
    the background rules that `data` lacks.
    """
    saved = saved_program(program)
    with Prolog(started(timeout)) as prolog:
        prover = Prover(prolog, proof_budget)
        if not isinstance(data, Task | Source) and is_table(data):
            return _classes(prover, program_tables(prolog, data, saved, Choice()), saved)
        return _truths(prover, data, saved, given_task(task, Choice(), prolog.deadline) if task else None)


def _classes(prover: Prover, tables: "Dataset", program: SavedProgram) -> Predictions:
    target = tables.schema.target
    prover.load_data(tables.name, tables.background)
    prover.load_cases(Source("", ""), [Relation(target.relation, 2)], struct("classes", ()))
    prover.use(program.source)
    answers = list(prover.row_answers(tables.rows))
    values: dict[str, Value | None] = {
        text: read_class(prover.prolog, program, text) for text in {a.given for a in answers} if text
    }
    values[""] = read_class(prover.prolog, program, program.fallback) if program.fallback else target.fallback
    items = (Prediction(key, values[a.given], a.rule) for key, a in zip(tables.keys, answers, strict=True))
    return Predictions(
        tuple(items), (tables.key_column, target.column), (*tables.remarks, *prover.difficulties()[1])
    )


def _truths(
    prover: Prover, given: Task | Source | Tables, program: SavedProgram, task: Task | None
) -> Predictions:
    clauses = read_clauses(prover.prolog, program.source)
    targets = [s.relation for s in task.bias.targets] if task else clauses.targets(program.source.name)
    data = read_data(given, targets, prover.prolog.deadline, labelled=False)
    lender = task.background if task else program.background
    background = data.background or lender
    if background is None:
        raise InputError(
            "there are no facts here", Place(data.name), "Name the task that has them with --task."
        )
    own = [r for r in clauses.data_relations if data.is_passive and not r.name.startswith("possibly ")]
    prover.load_data(data.name, background, lender, own)
    asked: Term = "cases" if prover.load_cases(data.examples, targets, "labels") else "subjects"
    prover.use(program.source)
    items = [Prediction(a.question, bool(a.given), a.rule) for a in prover.answers(asked)]
    _, remarks = prover.difficulties()
    if not items:
        remarks.append(f"{data.name} has no example, and no facts that the rules apply to.")
    return Predictions(tuple(dict.fromkeys(items)), remarks=tuple(remarks))


def explain(
    task: Task | Tables,
    program: ProgramInput,
    example: str,
    *,
    timeout: Timeout = None,
    proof_budget: int = DEFAULT_PROOF_BUDGET,
    target: str | None = None,
    positive: Value | None = None,
) -> Explanation:
    """Why `program` covers `example` or does not. That is any ground atom of a target, or a row's key."""
    saved, choice = saved_program(program), Choice(target, positive)
    with Prolog(started(timeout)) as prolog:
        prover, is_key = Prover(prolog, proof_budget), False
        if not isinstance(task, Task) and is_table(task):
            tables = program_tables(prolog, task, saved, choice)
            task, (atom, is_key) = tables_task(tables, saved), _row_atom(tables, example)
        else:
            task, atom = given_task(task, choice, prolog.deadline), example
        prover.load_data(task.name, task.background, saved.background)
        prover.load_examples(task)
        prover.use(saved.source)
        prover.check_is_about(task, saved.source)
        fallback = class_text(prolog, saved, saved.fallback or task.fallback) if task.fallback else None
        found = prover.explanation(atom.strip().removesuffix("."), fallback)
        found = replace(found, remarks=tuple(prover.difficulties()[1]))
        return replace(found, example=example.strip(), covered=True) if is_key else found


def _row_atom(tables: "Dataset", example: str) -> tuple[str, bool]:
    """The atom to explain, and whether `example` is a key."""
    name, wanted = term_text(tables.schema.target.relation), example.strip()
    row = dict(zip(tables.keys, tables.rows, strict=True)).get(wanted)
    if row or wanted in tables.rows:
        return f"{name}({row or wanted}, any)", True
    if wanted.startswith(f"{name}("):
        return wanted, False
    fix = did_you_mean(wanted, tables.keys[:10_000]) or f"Give a value such as {tables.keys[0]}."
    raise InputError(f"no row has the {tables.key_column} {wanted}", Place(tables.name), fix)
