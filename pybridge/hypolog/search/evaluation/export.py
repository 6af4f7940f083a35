"""`export`: a saved program in another language."""

from pathlib import Path
from typing import Literal

from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline
from hypolog.search.evaluation.data import Choice, program_task
from hypolog.search.evaluation.program import (
    ProgramInput,
    no_clause_error,
    read_class,
    read_clauses,
    saved_program,
)
from hypolog.task.background import value_relation
from hypolog.task.completion import completion
from hypolog.task.hyp_reader import read_document
from hypolog.task.model import Relation, Task
from hypolog.task.tables.schema import Value
from hypolog.task.tables.sources import Tables
from hypolog.text.printer import statement_text
from hypolog.text.source import read_source


def export(
    task: Task | Tables,
    program: ProgramInput,
    form: Literal["hyp", "sql"] = "hyp",
    *,
    timeout: float | Deadline | None = None,
    target: str | None = None,
    positive: Value | None = None,
) -> str:
    """`program` as .hyp statements or as an SQL query. Neither it nor the background is run."""
    saved = saved_program(program)
    with Prolog(timeout if isinstance(timeout, Deadline) else Deadline(timeout)) as prolog:
        task = program_task(prolog, task, saved, Choice(target, positive))
        clauses = read_clauses(prolog, saved.source)
        fallback = read_class(prolog, saved, saved.fallback or task.fallback) if task.fallback else None
    if not any(signature.relation in clauses.defined for signature in task.bias.targets):
        raise no_clause_error(task, saved.source)
    if form == "sql":
        from hypolog.search.sql.export import program_sql

        return program_sql(task, clauses.rules, fallback)
    statements = completion(task, clauses.rules, _functions(task, prolog.deadline), fallback)
    return "".join(f"{statement_text(statement)}\n" for statement in statements)


def _functions(task: Task, deadline: Deadline) -> set[Relation]:
    """To a task a function is a relation like any other, so its file must tell."""
    if not (task.name.endswith(".hyp") and Path(task.name).is_file()):
        return set()
    return set(
        map(value_relation, read_document(read_source(task.name), deadline, mixed_labels=True).functions)
    )
