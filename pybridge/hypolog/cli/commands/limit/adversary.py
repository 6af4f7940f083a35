"""`hypolog limit adversary`."""

import click

from hypolog.cli.commands.limit import shared
from hypolog.cli.options import json_option, timeout_option
from hypolog.cli.printing import print_json, print_lines
from hypolog.cli.report_option import report_option
from hypolog.deadline import Deadline


@click.command("adversary")
@click.option(
    "--learner",
    "-l",
    "method",
    default="table",
    show_default=True,
    metavar="NAME",
    help="As for `hypolog limit function`.",
)
@click.option(
    "--changes", type=click.IntRange(1, 10_000), default=10, show_default=True, help="How many to force."
)
@report_option
@json_option
@timeout_option(60)
def command(method: str, changes: int, report_file: str | None, as_json: bool, deadline: Deadline) -> None:
    """Make a consistent function learner change its mind as often as asked (Barzdin).

    The exit status is 1 if the learner escapes, which only an inconsistent one can.

    \b
    Example:
      hypolog limit adversary --learner enumeration --changes 6
    """
    from hypolog.presentation.limit import duel_json, duel_text
    from hypolog.presentation.limit_page import duel_page
    from hypolog.search.limit.adversary import force_mind_changes
    from hypolog.search.limit.experiments import for_functions
    from hypolog.text.output import replace_file

    duel = force_mind_changes(for_functions(method), changes, deadline, method)
    if as_json:
        print_json(duel_json(duel))
    else:
        print_lines([duel_text(duel)])
    if report_file:
        replace_file(report_file, duel_page(duel))
    if duel.escaped:
        click.get_current_context().exit(1)
    shared.leave(duel.run.cut_short, not duel.run.cut_short)
