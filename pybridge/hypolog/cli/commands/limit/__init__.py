"""`hypolog limit`: a module for each subcommand."""

import click

from hypolog.cli.commands.limit import adversary, function, pattern, thesis


@click.group("limit", commands=[module.command for module in (pattern, function, adversary, thesis)])
def command() -> None:
    """Run and compare learners in the limit.

    \b
    Example:
      hypolog limit pattern 'a{x}{y}b{x}' --informant -l lange-wiehagen -l consistent
    """
