"""Results to standard output, and remarks to standard error."""

from collections.abc import Iterable, Sequence

import click

_LINES_AT_ONCE = 256  # more would outgrow the processor's cache


def print_lines(lines: Sequence[str]) -> None:
    """Unlike `click.echo`, this leaves escape sequences in the user's text alone."""
    for start in range(0, len(lines), _LINES_AT_ONCE):
        print("\n".join(lines[start : start + _LINES_AT_ONCE]), flush=True)


def print_json(value: object) -> None:
    import json

    print(json.dumps(value))


def remark(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line, err=True)


def warn(remarks: Iterable[str]) -> None:
    remark(f"warning: {text}" for text in remarks)
