from typing import TYPE_CHECKING, Any

import click

from hypolog.cli.options import json_option, table_options, timeout_option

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
@json_option
@timeout_option(600)
def command(task: str, standalone: bool, as_json: bool, deadline: "Deadline", **settings: Any) -> None:
    """Learn the smallest Prolog program that fits the examples of TASK.

    TASK is a .hyp file, a Popper folder, an Aleph file, or tables: CSV, TSV, a folder of them or a SQLite
    database. The background of a Popper or Aleph task is run as a program, so it must be one that you trust.

    \b
    Examples:
      hypolog learn examples/trains.hyp
      hypolog learn customers.csv --target churned --noisy
      hypolog learn examples/popper/robot --optimal --timeout 60 > robot.pl
    """
    import json

    from hypolog.cli.status import Status
    from hypolog.presentation.rules import learned_json, program_text, progress_text
    from hypolog.search.rules.learning import learn

    def show(progress: "Progress") -> None:
        status.text = progress_text(progress)

    given = {name: value for name, value in settings.items() if value is not None}
    with Status(f"loading {task}") as status:
        learned = learn(task, timeout=deadline, on_progress=show, **given)
    for remark in learned.remarks:
        click.echo(f"warning: {remark}", err=True)
    if as_json:
        print(json.dumps(learned_json(learned, standalone), ensure_ascii=False))
    else:
        print(program_text(learned, standalone), end="")
    if learned.ending == "interrupted":
        raise KeyboardInterrupt
    raise click.exceptions.Exit(_exit_status(learned))


def _exit_status(learned: "Learned") -> int:
    if learned.fits or (learned.aim != "fit" and learned.clauses):
        return 0
    return 1 if learned.obstacles or learned.ending in ("finished", "effort") else 3
