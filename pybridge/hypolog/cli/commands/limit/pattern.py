"""`hypolog limit pattern`."""

import click

from hypolog.cli import pattern_options as options
from hypolog.cli.commands.limit import shared
from hypolog.cli.options import json_option, timeout_option
from hypolog.cli.printing import remark
from hypolog.cli.report_option import report_option
from hypolog.deadline import Deadline


@click.command("pattern")
@click.argument("text", metavar="[TARGET]", required=False)
@click.option(
    "--learner",
    "-l",
    "methods",
    multiple=True,
    default=["lange-wiehagen"],
    metavar="NAME",
    help="Repeat it to compare learners.",
)
@click.option("--data", metavar="FILE", help="Show the lines of this file, in order.")
@click.option("--steps", type=shared.STEPS, help="The most data to show.  [default: 100, or all of --data]")
@options.order_option
@options.informant_option
@options.alphabet_option
@options.seed_option
@options.erasing_option
@options.tokens_option
@shared.every_step_option
@shared.plot_option
@report_option
@json_option
@timeout_option(60)
def command(
    text: str | None,
    methods: tuple[str, ...],
    data: str | None,
    steps: int | None,
    order: str,
    informant: bool,
    alphabet: str | None,
    seed: int,
    erasing: bool,
    tokens: bool,
    every_step: bool,
    plot: str | None,
    report_file: str | None,
    as_json: bool,
    deadline: Deadline,
) -> None:
    """Show pattern learners a text or an informant, and record their guesses.

    The data are made from TARGET or read from --data. A learner is any method of `hypolog pattern learn`
    (lange-wiehagen by default), or `finite`, which halts. Before its name, `clocked:` makes a slow learner
    quick and inconsistent, `repaired:` makes a quick one consistent, and `restless:` never settles.

    \b
    Example:
      hypolog limit pattern 'a{x}{y}b{x}' --informant -l enumeration -l clocked:enumeration
    """
    from hypolog.presentation.patterns import stray_byte_remarks
    from hypolog.search.limit.experiments import in_turn, run_on_pattern, run_on_strings
    from hypolog.task.strings import read_presentation
    from hypolog.text.lines import Lines

    target = None if text is None else options.pattern_argument(text, erasing, tokens, "target")
    letters = options.alphabet_argument(alphabet, tokens)
    if data is not None:
        lines = Lines(data)
        given = read_presentation(lines, informant, tokens, steps, deadline)
        remark(stray_byte_remarks(lines))
        runs = in_turn(
            methods,
            deadline,
            lambda method, share: run_on_strings(method, given, target, tokens, letters, share),
        )
    elif target is not None:
        runs = in_turn(
            methods,
            deadline,
            lambda method, share: run_on_pattern(
                method, target, steps or 100, order, informant, letters, seed, share
            ),
        )
    else:
        raise click.UsageError("Give a TARGET pattern, --data FILE, or both.")
    shared.report(runs, every_step, plot, report_file, as_json)
