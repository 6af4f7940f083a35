from typing import TYPE_CHECKING

import click

from hypolog.cli.options import json_option, timeout_option
from hypolog.cli.printing import warn

if TYPE_CHECKING:
    from hypolog.deadline import Deadline
    from hypolog.result.debugging import Diagnosis


@click.command("debug", short_help="Find the faulty clause of a Prolog program.")
@click.argument("program", metavar="PROGRAM.pl")
@click.argument("goal")
@click.option("--oracle", metavar="FILE.pl", help="A correct program that answers in your place.")
@click.option("--no-repair", is_flag=True, help="Only find the fault.")
@click.option("--repaired", metavar="FILE.pl", help="Write the program, with the repair made, to this file.")
@click.option(
    "--max-inferences",
    type=click.IntRange(min=1000, max=10**15),
    metavar="N",
    help="Take a longer run for a loop.  [default: 10000000]",
)
@click.option(
    "--max-answers",
    type=click.IntRange(min=1, max=10**9),
    metavar="N",
    help="Check this many answers of a call.  [default: 20, or 1000 with --oracle]",
)
@json_option
@timeout_option(600)
def command(
    program: str,
    goal: str,
    oracle: str | None,
    no_repair: bool,
    repaired: str | None,
    as_json: bool,
    deadline: "Deadline",
    **limits: int | None,
) -> None:
    """Find why GOAL gives a wrong answer, misses one or does not end, and offer a repair.

    You are asked whether some goals are true: answer y, n or ? (don't know). The program is run,
    so debug only files that you trust.

    \b
    Examples:
      hypolog debug examples/debugging/sort.pl 'isort([2, 3, 1], Sorted)'
      hypolog debug examples/debugging/sort.pl 'isort([2, 3, 1], S)' --oracle examples/debugging/sort_right.pl
    """
    import json

    from hypolog.cli.endings import INTERRUPTED
    from hypolog.cli.prompt import Prompt, say
    from hypolog.presentation.debugging import diagnosis_json, diagnosis_text
    from hypolog.search.debugging import debug

    if as_json and not oracle:
        raise click.UsageError("--json needs --oracle, since without one debug is a dialogue.")
    if no_repair and repaired:
        raise click.UsageError("--no-repair and --repaired cannot be used together.")
    try:
        asked = oracle or Prompt().answer
        diagnosis = debug(program, goal, asked, repair=not no_repair, timeout=deadline, on_hint=say, **limits)
    except EOFError:
        click.echo("The answers ended before the fault was found.", err=True)
        raise click.exceptions.Exit(INTERRUPTED) from None
    warn(diagnosis.remarks)
    if not oracle and diagnosis.questions:
        click.echo(err=True)
    print(json.dumps(diagnosis_json(diagnosis), ensure_ascii=False) if as_json else diagnosis_text(diagnosis))
    if diagnosis.interrupted:
        raise KeyboardInterrupt
    if repaired:
        _write_repaired(diagnosis, repaired)
    raise click.exceptions.Exit(0 if diagnosis.kind else 3 if diagnosis.extent == "cut_off" else 1)


def _write_repaired(diagnosis: "Diagnosis", path: str) -> None:
    from hypolog.text.output import replace_file

    if (text := diagnosis.repaired_program) is None:
        click.echo(f"{path} was not written: there is no repair to {diagnosis.program.name}.", err=True)
    else:
        replace_file(path, text)
