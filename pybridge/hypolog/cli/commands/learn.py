from typing import TYPE_CHECKING, Any

import click

from hypolog.cli.options import executor_options, json_option, table_options, timeout_option
from hypolog.cli.printing import warn
from hypolog.cli.report_option import report_option

if TYPE_CHECKING:
    from hypolog.deadline import Deadline
    from hypolog.result.rules import Learned, Progress


@click.command("learn", short_help="Learn the smallest Prolog program that fits examples.")
@click.argument("task")
@click.option("--optimal", is_flag=True, help="Search until the program is proved smallest, or time is up.")
@click.option("--noisy", is_flag=True, help="Labels may be wrong: look for the least size + fp + fn.")
@click.option(
    "--positives-only", is_flag=True, help="Score rules by how little they cover beside the positives."
)
@click.option(
    "--alternatives",
    type=click.IntRange(0, 100),
    default=0,
    metavar="N",
    help="List up to N equally good rules for each, with an instance that tells them apart.",
)
@table_options
@click.option(
    "--standalone", is_flag=True, help="Print the background too, so that the output runs by itself."
)
@click.option(
    "--memory",
    "memory_mb",
    type=click.IntRange(min=64, max=1 << 24),
    metavar="MB",
    help="Stop when Prolog needs more than this.  [default: 4096]",
)
@click.option(
    "--proof-budget",
    type=click.IntRange(min=1000, max=10**15),
    metavar="INFERENCES",
    help="Cut off a call of the background after this many.  [default: 10000000]",
)
@click.option(
    "--as",
    "form",
    type=click.Choice(["prolog", "hyp", "sql"]),
    default="prolog",
    help="Print a .hyp definition or an SQL query instead.",
)
@executor_options
@report_option
@json_option
@timeout_option(600)
def command(
    task: str,
    standalone: bool,
    form: str,
    report_file: str | None,
    as_json: bool,
    deadline: "Deadline",
    **settings: Any,
) -> None:
    """Learn the smallest Prolog program that fits the examples of TASK.

    TASK is a .hyp file, a Popper folder, an Aleph file, or tables: CSV, TSV, a folder of them or a SQLite
    database. The background of a Popper or Aleph task is run as a program, so it must be one that you trust.

    \b
    Examples:
      hypolog learn examples/trains.hyp
      hypolog learn examples/tables/loans.csv --target approved --noisy
      hypolog learn examples/popper/robot --optimal --timeout 60 > robot.pl
    """
    import json

    from hypolog.cli.status import Status
    from hypolog.presentation.rules import learned_json, program_text, progress_text
    from hypolog.search.rules.learning import learn

    history: list[tuple[float, Progress]] = []

    def show(progress: "Progress") -> None:
        status.text = progress_text(progress)
        history.append((deadline.elapsed, progress))

    given = {name: value for name, value in settings.items() if value is not None}
    with Status(f"loading {task}") as status:
        learned = learn(task, timeout=deadline, on_progress=show, **given)
    warn(learned.remarks)
    try:
        exported = {} if form == "prolog" else {form: _exported(task, learned, form, given)}
    except BaseException:
        print(program_text(learned, standalone), end="")  # the search is not to be lost
        raise
    if as_json:
        print(json.dumps(learned_json(learned, standalone) | exported, ensure_ascii=False))
    else:
        print(exported.get(form) or program_text(learned, standalone), end="")
    if report_file:
        from hypolog.presentation.rules_page import learned_page
        from hypolog.text.output import replace_file

        replace_file(report_file, learned_page(learned, task, history))
    if learned.ending == "interrupted":
        raise KeyboardInterrupt
    raise click.exceptions.Exit(_exit_status(learned))


def _exported(path: str, learned: "Learned", form: Any, settings: dict[str, Any]) -> str:
    from hypolog.search.evaluation.export import export
    from hypolog.task.reader import read_task

    return export(
        read_task(path, target=settings.get("target"), positive=settings.get("positive")), learned, form
    )


def _exit_status(learned: "Learned") -> int:
    if learned.fits or (learned.aim != "fit" and learned.clauses):
        return 0
    return 1 if learned.obstacles or learned.ending in ("finished", "effort") else 3
