from typing import TYPE_CHECKING, Any

import click

from hypolog.cli.options import json_option, table_options, timeout_option
from hypolog.cli.program_options import program_option

if TYPE_CHECKING:
    from hypolog.deadline import Deadline


@click.command("export", short_help="Write a saved program as a .hyp definition or as SQL.")
@click.argument("task")
@program_option()
@click.option("--as", "form", type=click.Choice(["hyp", "sql"]), required=True, help="The language to write.")
@table_options
@json_option
@timeout_option(600)
def command(task: str, as_json: bool, deadline: "Deadline", **options: Any) -> None:
    """Write a program for TASK as a definition that check accepts, or as an SQL query over TASK's tables.

    \b
    Example:
      hypolog export examples/evaluation/boxes.hyp --program examples/evaluation/safe.pl --as hyp
    """
    import json

    from hypolog.search.evaluation.export import export

    text = export(task, timeout=deadline, **options)
    print(json.dumps({options["form"]: text}, ensure_ascii=False) if as_json else text.rstrip("\n"))
