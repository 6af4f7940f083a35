"""What the subcommands of `hypolog limit` share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from hypolog.cli.printing import print_json, print_lines

if TYPE_CHECKING:
    from hypolog.result.limit import Run

STEPS = click.IntRange(1, 1_000_000)


def _checked_plot(_context: click.Context, _option: click.Parameter, path: str | None) -> str | None:
    if path is not None:
        from hypolog.presentation.figure import figure_format

        figure_format(path)
    return path


plot_option = click.option(
    "--plot", metavar="FILE", callback=_checked_plot, help="Save a plot: .png, .svg or .pdf."
)
every_step_option = click.option(
    "--every-step", is_flag=True, help="List all steps, not only those with news."
)


def report(
    runs: Sequence["Run"], every_step: bool, plot: str | None, report_file: str | None, as_json: bool
) -> None:
    from hypolog.presentation.figure import save_figure
    from hypolog.presentation.limit import run_json, runs_figure, runs_text
    from hypolog.presentation.limit_page import runs_page
    from hypolog.text.output import replace_file

    if as_json:
        print_json({"runs": [run_json(run) for run in runs]})
    else:
        print_lines([runs_text(runs, every_step)])
    if plot:
        save_figure(runs_figure(runs), plot)
    if report_file:
        replace_file(report_file, runs_page(runs, every_step))
    leave(runs[-1].cut_short, any(run.steps for run in runs))


def leave(cut_short: str, has_answer: bool) -> None:
    if cut_short == "interrupt":
        raise KeyboardInterrupt
    click.get_current_context().exit(0 if has_answer else 3)
