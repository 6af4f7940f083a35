"""`hypolog pattern match`."""

import click

from hypolog.cli import pattern_options as shared
from hypolog.cli.options import json_option, timeout_option
from hypolog.cli.printing import print_lines, remark
from hypolog.deadline import Deadline


@click.command("match")
@click.argument("text", metavar="PATTERN")
@click.argument("file", default="-")
@click.option("--bindings", is_flag=True, help="Print the variables' values instead of the line.")
@click.option("--invert", "-v", is_flag=True, help="Print the lines that are not in the language.")
@shared.erasing_option
@shared.tokens_option
@json_option
@timeout_option()
def command(
    text: str,
    file: str,
    bindings: bool,
    invert: bool,
    erasing: bool,
    tokens: bool,
    as_json: bool,
    deadline: Deadline,
) -> None:
    """Print the lines of FILE, or of standard input, that are in the language of PATTERN.

    A whole line must match. The exit status is 1 if none does, and 3 if time ran out with lines undecided.

    \b
    Example:
      hypolog pattern match 'cp {name}.{kind} {folder}/{name}.bak' examples/patterns/backups.txt --bindings
    """
    from hypolog.presentation import patterns as shown
    from hypolog.search.patterns.scan import Scan
    from hypolog.text.lines import Lines

    if invert and (bindings or as_json):
        raise click.UsageError("--invert prints whole lines, so it goes with neither --bindings nor --json.")
    pattern, lines = shared.pattern_argument(text, erasing, tokens), Lines(file)
    scan = Scan(pattern, lines, deadline)
    for first_line, block, outcomes in scan:
        if as_json:
            print_lines(shown.match_json_lines(pattern, first_line, outcomes))
        elif bindings:
            print_lines(shown.binding_lines(pattern, outcomes))
        else:
            print_lines(shown.selected_lines(block, outcomes, invert))
    remark([*shown.stray_byte_remarks(lines), *shown.tally_remarks(scan.tally, lines)])
    found = scan.tally.failed if invert else scan.tally.matched
    click.get_current_context().exit(3 if not scan.tally.complete else 0 if found else 1)
