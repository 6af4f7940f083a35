"""What the manual and the help texts show."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
from markdown_it import MarkdownIt

from hypolog.cli.main import hypolog

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Block(NamedTuple):
    language: str
    text: str
    line: int


def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def _inline(page, kind):
    return [child for token in _tokens(page) for child in token.children or () if child.type == kind]


def blocks(page: Path) -> list[Block]:
    """A block that names no language is in the .hyp language."""
    code = (token for token in _tokens(page) if token.type in ("fence", "code_block"))
    return [Block(token.info or "hyp", token.content, token.map[0] + 1) for token in code]


def spans(page: Path) -> list[str]:
    return [span.content for span in _inline(page, "code_inline")]


def links(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each link within the repository."""
    targets = (link.attrs["href"].partition("#") for link in _inline(page, "link_open"))
    return [
        ((page.parent / name).resolve() if name else page, to) for name, _, to in targets if ":" not in name
    ]


def anchors(page: Path) -> set[str]:
    tokens = _tokens(page)
    headings = (tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(command=hypolog, name="hypolog") -> Iterator[tuple[str, click.Command]]:
    yield name, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            yield from commands(command.get_command(context, word), f"{name} {word}")


def help_examples(text: str) -> list[str]:
    """The lines under "Example:" in the output of --help."""
    found = re.search(r"^  Examples?:\n((?:    .+\n)+)", text, re.M)
    return [line.strip() for line in found[1].splitlines()] if found else []
