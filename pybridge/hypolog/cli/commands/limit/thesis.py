"""`hypolog limit thesis`."""

import click

from hypolog.cli.commands.limit import shared
from hypolog.cli.options import json_option, timeout_option
from hypolog.cli.pattern_options import seed_option
from hypolog.cli.printing import print_json, print_lines
from hypolog.cli.report_option import report_option
from hypolog.deadline import Deadline


@click.command("thesis")
@click.option(
    "--max-size",
    type=click.IntRange(2, 100),
    default=24,
    show_default=True,
    help="Symbols in the largest target.",
)
@click.option(
    "--targets",
    type=click.IntRange(1, 1000),
    default=5,
    show_default=True,
    help="Random targets of each size.",
)
@click.option(
    "--patience",
    type=click.FloatRange(min=0, min_open=True),
    default=1.0,
    show_default=True,
    metavar="SECONDS",
    help="Drop a learner once it needs longer than this for a target.",
)
@seed_option
@shared.plot_option
@report_option
@json_option
@timeout_option()
def command(
    max_size: int,
    targets: int,
    patience: float,
    seed: int,
    plot: str | None,
    report_file: str | None,
    as_json: bool,
    deadline: Deadline,
) -> None:
    """Measure what consistency costs as patterns grow, and what ignoring data saves.

    \b
    Example:
      hypolog limit thesis --plot thesis.png
    """
    from hypolog.presentation.figure import save_figure
    from hypolog.presentation.limit_page import thesis_page
    from hypolog.presentation.thesis import thesis_figure, thesis_json, thesis_text
    from hypolog.search.limit.thesis import measure_thesis
    from hypolog.text.output import replace_file

    thesis = measure_thesis(range(2, max_size + 1, 2), targets, patience, seed, deadline)
    if as_json:
        print_json(thesis_json(thesis))
    else:
        print_lines([thesis_text(thesis)])
    if plot and thesis.sizes:
        save_figure(thesis_figure(thesis), plot)
    if report_file:
        replace_file(report_file, thesis_page(thesis))
    shared.leave(thesis.cut_short, bool(thesis.sizes))
