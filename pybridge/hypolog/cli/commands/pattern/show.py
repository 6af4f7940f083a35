"""`hypolog pattern show`."""

import click

from hypolog.cli import pattern_options as shared
from hypolog.cli.options import json_option
from hypolog.cli.printing import print_json, print_lines


@click.command("show")
@click.argument("text", metavar="PATTERN")
@shared.erasing_option
@shared.tokens_option
@json_option
def command(text: str, erasing: bool, tokens: bool, as_json: bool) -> None:
    """Print a pattern's canonical form, and a regular expression for it.

    \b
    Example:
      hypolog pattern show '<{tag}>{body}</{tag}>'
    """
    from hypolog.presentation.patterns import pattern_facts, pattern_facts_text

    pattern = shared.pattern_argument(text, erasing, tokens)
    if as_json:
        print_json(pattern_facts(pattern))
    else:
        print_lines([pattern_facts_text(pattern)])
