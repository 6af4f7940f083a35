from typing import TYPE_CHECKING, Any

import click

from hypolog.cli.options import json_option, timeout_option
from hypolog.cli.printing import warn
from hypolog.cli.program_options import budget_option, program_option

if TYPE_CHECKING:
    from hypolog.deadline import Deadline


@click.command("predict", short_help="Apply a saved program to new data.")
@click.argument("data")
@program_option()
@click.option("--task", metavar="TASK", help="Take the background rules that DATA lacks from this task.")
@budget_option
@json_option
@timeout_option(600)
def command(data: str, as_json: bool, deadline: "Deadline", **options: Any) -> None:
    """Apply a saved program to DATA, and name the rule that fires.

    Tables need no target column, and give CSV. A .hyp file, Popper folder or Aleph task gives a verdict on
    each of its examples, or on each thing in its facts if it has none.

    \b
    Examples:
      hypolog predict examples/evaluation/new_boxes.hyp --program examples/evaluation/safe.pl
      hypolog predict examples/tables/applications.csv --program examples/evaluation/loans.pl > out.csv
    """
    import json

    from hypolog.presentation.evaluation import predictions_json, predictions_text
    from hypolog.search.evaluation.applying import predict

    result = predict(data, timeout=deadline, **options)
    warn(result.remarks)
    if as_json:
        print(json.dumps(predictions_json(result), ensure_ascii=False))
    else:
        print(predictions_text(result), end="")
