"""`export`: a saved program in another language."""

from typing import Literal

from hypolog.bridge.client import Prolog
from hypolog.deadline import Timeout, started
from hypolog.search.evaluation.data import Choice, program_task
from hypolog.search.evaluation.program import ProgramInput, no_clause_error, read_class, saved_program
from hypolog.search.prolog_clauses import read_clauses
from hypolog.task.completion import completion
from hypolog.task.model import Task
from hypolog.task.schema import Value
from hypolog.task.tables.sources import Tables
from hypolog.text.printer import statement_text


def export(
    task: Task | Tables,
    program: ProgramInput,
    form: Literal["hyp", "sql"] = "hyp",
    *,
    timeout: Timeout = None,
    target: str | None = None,
    positive: Value | None = None,
) -> str:
    """`program` as .hyp statements or as an SQL query. Neither it nor the background is run."""
    saved = saved_program(program)
    with Prolog(started(timeout)) as prolog:
        task = program_task(prolog, task, saved, Choice(target, positive))
        clauses = read_clauses(prolog, saved.source)
        fallback = read_class(prolog, saved, saved.fallback or task.fallback) if task.fallback else None
    if not any(signature.relation in clauses.defined for signature in task.bias.targets):
        raise no_clause_error(task, saved.source)
    if form == "sql":
        from hypolog.search.sql.export import program_sql

        return program_sql(task, clauses.rules, fallback, prolog.deadline)
    statements = completion(task, clauses.rules, fallback)
    return "".join(f"{statement_text(statement)}\n" for statement in statements)
