"""`hypolog pattern`: a module for each subcommand."""

import click

from hypolog.cli.commands.pattern import compare, generate, learn, match, show


@click.group("pattern", commands=[module.command for module in (match, learn, show, compare, generate)])
def command() -> None:
    """Match, learn and compare string patterns such as a{x}{y}b{x}.

    \b
    Example:
      hypolog pattern learn examples/patterns/backups.txt
    """
