"""`hypolog limit function`."""

import click

from hypolog.cli.commands.limit import shared
from hypolog.cli.options import json_option, timeout_option
from hypolog.cli.report_option import report_option
from hypolog.deadline import Deadline


@click.command("function")
@click.argument("text", metavar="TARGET")
@click.option(
    "--learner",
    "-l",
    "methods",
    multiple=True,
    default=["enumeration"],
    metavar="NAME",
    help="Repeat it to compare learners.",
)
@click.option(
    "--steps", type=shared.STEPS, default=30, show_default=True, help="The number of values to show."
)
@shared.every_step_option
@shared.plot_option
@report_option
@json_option
@timeout_option(60)
def command(
    text: str,
    methods: tuple[str, ...],
    steps: int,
    every_step: bool,
    plot: str | None,
    report_file: str | None,
    as_json: bool,
    deadline: Deadline,
) -> None:
    """Show function learners the values f(0), f(1), ... of the program TARGET, and record their guesses.

    \b
    Learners, each with a target of its class:
      enumeration      x * x + 1                        (default)
      discrimination   2 * x * x + 1
      step-counting    steps(<if(x, f(x - 1), x)>, x)
      self-describing  if(x - 3, x % 2, if(3 - x, 7, self))
      table            [3, 1, 4](x)

    Before its name, `clocked:` makes a slow learner quick and inconsistent.

    \b
    Example:
      hypolog limit function 'x * x + 1' -l enumeration -l discrimination
    """
    from hypolog.search.limit.experiments import in_turn, run_on_function
    from hypolog.text.program_syntax import parse_program

    target = parse_program(text, "target")
    runs = in_turn(methods, deadline, lambda method, share: run_on_function(method, target, steps, share))
    shared.report(runs, every_step, plot, report_file, as_json)
