"""`hypolog pattern`: a module for each subcommand."""

import click

from hypolog.cli.commands.pattern import compare, edit, generate, learn, match, mine, show

_MODULES = (match, learn, mine, edit, show, compare, generate)


@click.group("pattern", commands=[module.command for module in _MODULES])
def command() -> None:
    """Match, learn, mine and compare string patterns such as a{x}{y}b{x}.

    \b
    Example:
      hypolog pattern learn examples/patterns/backups.txt
    """
