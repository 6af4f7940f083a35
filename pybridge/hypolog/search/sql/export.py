"""`export --as sql`."""

from collections.abc import Sequence

from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline
from hypolog.search.prolog_clauses import read_clauses
from hypolog.search.sql.fact_tables import FactTables, atoms_query
from hypolog.search.sql.query import table_definition
from hypolog.search.sql.user_tables import class_query
from hypolog.task.model import Task
from hypolog.text.syntax import BackgroundRule
from hypolog.text.terms import Term


def program_sql(
    task: Task, rules: Sequence[BackgroundRule], fallback: "Term | None", deadline: Deadline | None = None
) -> str:
    """SQLite's SELECT for each target of `task`, which `rules` define without recursion.

    For tables it gives each row with its class, which is `fallback` if no rule covers the row. For other
    tasks it gives the arguments of each atom that is proved, from one table for each relation with facts.
    """
    if task.schema:
        query = class_query(task.schema, rules, fallback)
        query.check()
        return f"{query.text};\n"
    with Prolog(deadline) as prolog:
        background = read_clauses(prolog, task.background)
    store = FactTables(background.rules, background.empty)
    targets = dict.fromkeys(signature.relation for signature in task.bias.targets)
    queries = {target: atoms_query(store, rules, target) for target in targets}
    for query in queries.values():
        query.check()
    tables = [_comment(f"  {table_definition(*table)};") for table in sorted(store.tables.items())]
    parts = [f"{_comment(str(target))}{query.text};\n" for target, query in queries.items()]
    return "\n".join(["".join([_comment("Reads these tables:"), *tables]), *parts] if tables else parts)


def _comment(text: str) -> str:
    return f"-- {''.join(c if c.isprintable() else ' ' for c in text)}\n"
