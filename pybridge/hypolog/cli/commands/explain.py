from typing import TYPE_CHECKING, Any

import click

from hypolog.cli.options import json_option, table_options, timeout_option
from hypolog.cli.printing import warn
from hypolog.cli.program_options import budget_option, program_option

if TYPE_CHECKING:
    from hypolog.deadline import Deadline


@click.command("explain", short_help="Show why a program covers an example, or does not.")
@click.argument("task")
@click.argument("example")
@program_option()
@table_options
@budget_option
@json_option
@timeout_option(600)
def command(task: str, as_json: bool, deadline: "Deadline", **options: Any) -> None:
    """Show the proof of EXAMPLE, or for each rule the literal that fails.

    EXAMPLE is any ground atom of a target, or the key of a table's row. The exit status is 1 if it is
    not covered.

    \b
    Example:
      hypolog explain examples/evaluation/boxes.hyp --program examples/evaluation/safe.pl 'safe(box5)'
    """
    import json

    from hypolog.presentation.explanation import explanation_json, explanation_text
    from hypolog.search.evaluation.applying import explain

    result = explain(task, timeout=deadline, **options)
    warn(result.remarks)
    print(json.dumps(explanation_json(result), ensure_ascii=False) if as_json else explanation_text(result))
    raise click.exceptions.Exit(0 if result.covered else 1)
