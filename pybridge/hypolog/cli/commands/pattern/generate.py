"""`hypolog pattern generate`."""

import click

from hypolog.cli import pattern_options as shared
from hypolog.cli.options import json_option, timeout_option
from hypolog.cli.printing import print_json
from hypolog.deadline import Deadline


@click.command("generate")
@click.argument("text", metavar="PATTERN")
@click.option(
    "--count", "-n", type=click.IntRange(1, 10**12), default=20, show_default=True, help="The most strings."
)
@shared.order_option
@shared.informant_option
@shared.alphabet_option
@shared.seed_option
@shared.erasing_option
@shared.tokens_option
@json_option
@timeout_option()
def command(
    text: str,
    count: int,
    order: str,
    informant: bool,
    alphabet: str | None,
    seed: int,
    erasing: bool,
    tokens: bool,
    as_json: bool,
    deadline: Deadline,
) -> None:
    """Print members of a pattern's language, or an informant for it.

    The alphabet is by default the pattern's constants, made up to two letters with a and b.

    \b
    Example:
      hypolog pattern generate 'a{x}{y}b{x}' --order shortest
    """
    from itertools import islice

    from hypolog.search.patterns.generation import presentation

    pattern, letters = (
        shared.pattern_argument(text, erasing, tokens),
        shared.alphabet_argument(alphabet, tokens),
    )
    for datum in islice(presentation(pattern, order, informant, letters, seed, deadline), count):
        deadline.check()
        if as_json:
            print_json(datum._asdict())
        else:
            print(datum if informant else datum.text)
