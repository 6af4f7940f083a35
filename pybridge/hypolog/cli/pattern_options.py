"""What the commands on patterns share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from hypolog.text.pattern import Pattern

tokens_option = click.option("--tokens", is_flag=True, help="Take words, not characters, for letters.")
erasing_option = click.option("--erasing", is_flag=True, help="Let variables be empty.")
alphabet_option = click.option(
    "--alphabet",
    metavar="LETTERS",
    help="The letters that strings are made of, such as ab; tokens between spaces.",
)
order_option = click.option(
    "--order",
    type=click.Choice(["random", "length-lex", "shortest"]),
    default="random",
    show_default=True,
    help="At random; by length and then by the alphabet; or just the few shortest strings that suffice.",
)
informant_option = click.option(
    "--informant", is_flag=True, help="Negatives too; each string is marked + or -."
)
seed_option = click.option("--seed", default=0, show_default=True, help="Fixes the random choices.")


def pattern_argument(text: str, erasing: bool, tokens: bool, name: str = "pattern") -> "Pattern":
    from hypolog.errors import InputError
    from hypolog.text.pattern_syntax import parse_pattern

    pattern = parse_pattern(text, erasing, tokens, name)
    if not pattern.parts:
        raise InputError(f"the {name} is empty", fix="Write a pattern such as 'a{x}b', in single quotes.")
    return pattern


def alphabet_argument(text: str | None, tokens: bool) -> Sequence[str] | None:
    return text.split() if tokens and text is not None else text
