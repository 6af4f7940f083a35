"""The options that mean the same in every command."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import click

from hypolog.deadline import Deadline

_Command = TypeVar("_Command", bound=Callable[..., Any])

#: In a context's `meta`: the name of the command, if it was given --json.
WANTS_JSON = "hypolog.json"


def _note_json(context: click.Context, _option: click.Parameter, as_json: bool) -> bool:
    if as_json:
        context.meta[WANTS_JSON] = context.command_path.partition(" ")[2]
    return as_json


json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_note_json, help="Print the result as JSON."
)


def table_options(command: _Command) -> _Command:
    """--target and --positive, for a task that is a table or several."""
    target = click.option(
        "--target", metavar="[TABLE.]COLUMN", help="For tables: the column that holds each row's class."
    )
    positive = click.option(
        "--positive",
        metavar="VALUE",
        help="For tables with two classes: the one that gets rules.  [default: yes, or the rarer]",
    )
    return target(positive(command))


def executor_options(command: _Command) -> _Command:
    """--jobs and --scheduler, the arguments of `open_executor`."""
    jobs = click.option(
        "--jobs",
        "-j",
        type=click.IntRange(min=1),
        metavar="N",
        help="Spread the work over N processes. The answer is the same.  [default: 1]",
    )
    scheduler = click.option(
        "--scheduler", metavar="ADDRESS", help="Spread the work over the Dask cluster at this address."
    )
    return jobs(scheduler(command))


def timeout_option(default: float | None = None) -> Callable[[_Command], _Command]:
    """--timeout, which reaches the command as a running `deadline`."""
    return click.option(
        "--timeout",
        "deadline",
        type=click.FloatRange(min=0, min_open=True),
        default=default,
        show_default=default is not None,
        metavar="SECONDS",
        callback=_start_deadline,
        help="Stop after this long, reading the input included.",
    )


def _start_deadline(_context: click.Context, _option: click.Parameter, seconds: float | None) -> Deadline:
    if seconds is not None and math.isnan(seconds):
        raise click.BadParameter("it must be a number of seconds.")
    return Deadline(seconds)
