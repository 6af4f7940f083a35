"""What the commands that take a saved program share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])

budget_option = click.option(
    "--proof-budget",
    type=click.IntRange(min=1000, max=10**15),
    default=10_000_000,
    show_default=True,
    metavar="INFERENCES",
    help="Cut off a proof after this many.",
)


def program_option(required: bool = True) -> Callable[[_Command], _Command]:
    return click.option(
        "--program", required=required, metavar="FILE", help="A Prolog program, such as learn prints."
    )
