"""`hypolog pattern edit`."""

import sys

import click

from hypolog.cli.options import json_option, timeout_option
from hypolog.cli.printing import print_json, print_lines, remark
from hypolog.deadline import Deadline


@click.command("edit")
@click.argument("examples", metavar="EXAMPLES.tsv")
@click.argument("file", required=False)
@click.option("--show", is_flag=True, help="Only print the rewrite; read no lines.")
@json_option
@timeout_option()
def command(examples: str, file: str | None, show: bool, as_json: bool, deadline: Deadline) -> None:
    """Learn a rewrite from before/after pairs, and apply it to FILE or to standard input.

    Each line of EXAMPLES.tsv has a text, a tab, and what the text should become. Two or three usually do.
    Lines that do not match pass through. The rewrite, and any line that is in doubt, go to standard error.

    \b
    Example:
      hypolog pattern edit examples/templates/names.tsv examples/templates/names.txt
    """
    from hypolog.presentation import editing as shown
    from hypolog.presentation.patterns import stray_byte_remarks
    from hypolog.search.editing.applying import Editor, passed_through
    from hypolog.search.editing.learning import learn_edit
    from hypolog.task.log import Log
    from hypolog.task.pairs import parse_pairs
    from hypolog.text.lines import Lines
    from hypolog.text.source import read_source

    learned = learn_edit(parse_pairs(read_source(examples)), deadline)
    show = show or (file is None and sys.stdin.isatty())
    if show and as_json:
        print_json(shown.learned_json(learned))
    if learned.rewrite is None:
        remark([f"No rewrite was found: {learned.obstacle}."])
        raise click.exceptions.Exit(1)
    rewrite = list(shown.rewrite_lines(learned.rewrite))
    (print_lines if show and not as_json else remark)(rewrite)
    if show:
        return
    lines, editor = Lines(file or "-"), Editor(learned.rewrite, learned.rivals)
    for block, numbers in Log(lines).arrivals(deadline):
        results = editor.edit(block, deadline)
        print_lines(shown.json_lines(numbers, block, results) if as_json else passed_through(block, results))
    remark(stray_byte_remarks(lines))
    remark(shown.remarks(lines.name, learned.rewrite, editor.lines, editor.unmatched, editor.doubt))
