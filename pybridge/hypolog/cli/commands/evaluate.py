from typing import TYPE_CHECKING, Any

import click

from hypolog.cli.options import executor_options, json_option, table_options, timeout_option
from hypolog.cli.printing import warn
from hypolog.cli.program_options import budget_option, program_option

if TYPE_CHECKING:
    from hypolog.deadline import Deadline


@click.command("evaluate", short_help="Score a program, or cross-validate learning.")
@click.argument("task")
@program_option(required=False)
@click.option(
    "--folds", type=click.IntRange(min=2), metavar="K", help="Learn and test on K stratified folds."
)
@click.option("--test", metavar="FILE", help="Score on these held-out examples, and not on those of TASK.")
@click.option("--noisy", is_flag=True, help="Learn as learn --noisy does.")
@click.option("--optimal", is_flag=True, help="Learn as learn --optimal does.")
@table_options
@budget_option
@executor_options
@json_option
@timeout_option(600)
def command(task: str, as_json: bool, deadline: "Deadline", **options: Any) -> None:
    """Score a saved program, or what is learned from TASK, beside the majority-class baseline.

    Fold k tests the examples whose position among those of their class is k modulo K. The folds share
    the timeout. A program is run as Prolog code, so evaluate only those that you trust.

    \b
    Examples:
      hypolog evaluate examples/trains.hyp --folds 5
      hypolog evaluate examples/evaluation/boxes.hyp --program examples/evaluation/safe.pl
      hypolog evaluate examples/tables/loans.csv --target approved --folds 3
    """
    import json

    from hypolog.cli.status import Status
    from hypolog.presentation.evaluation import evaluation_json, evaluation_text
    from hypolog.search.evaluation.evaluating import evaluate

    def show(finished: int) -> None:
        status.text = f"{finished} of {options['folds']} folds are finished"

    with Status(f"evaluating {task}") as status:
        result = evaluate(task, timeout=deadline, on_fold=show, **options)
    warn(result.remarks)
    print(json.dumps(evaluation_json(result), ensure_ascii=False) if as_json else evaluation_text(result))
    if result.interrupted:
        raise KeyboardInterrupt
    raise click.exceptions.Exit(0 if result.complete else 3)
