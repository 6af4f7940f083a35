"""`hypolog pattern compare`."""

import click

from hypolog.cli import pattern_options as shared
from hypolog.cli.options import json_option, timeout_option
from hypolog.cli.printing import print_json, print_lines
from hypolog.deadline import Deadline


@click.command("compare")
@click.argument("first")
@click.argument("second")
@shared.alphabet_option
@shared.erasing_option
@shared.tokens_option
@json_option
@timeout_option(60)
def command(
    first: str,
    second: str,
    alphabet: str | None,
    erasing: bool,
    tokens: bool,
    as_json: bool,
    deadline: Deadline,
) -> None:
    """Say whether the language of each pattern is included in that of the other.

    Without --alphabet, strings may hold any letter. With it, the answer may be "unknown". The exit status is
    0 if the languages are equal, 1 if they are not, and 3 if that is unknown.

    \b
    Example:
      hypolog pattern compare 'a{x}{x}' '{x}{y}'
    """
    from hypolog.presentation.patterns import comparison_json, comparison_text
    from hypolog.search.patterns.inclusion import compare

    one = shared.pattern_argument(first, erasing, tokens, "first pattern")
    other = shared.pattern_argument(second, erasing, tokens, "second pattern")
    comparison = compare(one, other, shared.alphabet_argument(alphabet, tokens), deadline)
    if as_json:
        print_json(comparison_json(comparison))
    else:
        print_lines([comparison_text(comparison)])
    click.get_current_context().exit({True: 0, False: 1, None: 3}[comparison.equivalent])
