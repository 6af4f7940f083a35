"""`hypolog pattern learn`."""

import math

import click

from hypolog.cli import pattern_options as shared
from hypolog.cli.options import json_option, timeout_option
from hypolog.cli.printing import print_json, print_lines, remark
from hypolog.deadline import Deadline

_METHODS = [
    "readable",
    "consistent",
    "lange-wiehagen",
    "descriptive",
    "regular",
    "extended-regular",
    "one-variable",
    "enumeration",
]


@click.command("learn")
@click.argument("file", default="-")
@click.option(
    "--method", type=click.Choice(_METHODS), default="readable", metavar="METHOD", help="See above."
)
@click.option("--negatives", metavar="FILE", help="Strings that the pattern should not cover.")
@click.option(
    "--check/--no-check",
    default=None,
    help="Keep all strings, to test the lange-wiehagen guess on them.  [default: if up to 1,000]",
)
@shared.tokens_option
@json_option
@timeout_option()
def command(
    file: str,
    method: str,
    negatives: str | None,
    check: bool | None,
    tokens: bool,
    as_json: bool,
    deadline: Deadline,
) -> None:
    """Learn one pattern from the lines of FILE, or of standard input.

    \b
    Methods:
      readable          covers every positive and no negative, or proves that none does (default)
      consistent        the same, but as specific as it can be, letter by letter
      lange-wiehagen    uses only the shortest lines: fastest, but it may miss others
      descriptive       no pattern with a smaller language covers the positives
      regular           the same, among patterns that repeat no variable
      extended-regular  the same, with variables that may be empty
      one-variable      the same, among patterns with one variable
      enumeration       the shortest consistent pattern, by trying them all

    Without --timeout, a search stops after 60 seconds.

    \b
    Example:
      hypolog pattern learn examples/patterns/backups.txt
    """
    from hypolog.presentation import patterns as shown
    from hypolog.search.patterns.learning import learn_pattern
    from hypolog.task.strings import Examples
    from hypolog.text.lines import Lines

    if file == negatives == "-":
        raise click.UsageError("Only one of FILE and --negatives can be standard input.")
    files = [Lines(name) for name in (file, negatives) if name is not None]
    examples = [Examples(lines) for lines in files]
    given = deadline if math.isfinite(deadline.seconds) else None
    learned = learn_pattern(examples[0], examples[1] if examples[1:] else (), method, tokens, check, given)
    if as_json:
        print_json(shown.learned_json(learned))
    elif learned.pattern is not None:
        print_lines([str(learned.pattern)])
    for lines, source in zip(files, examples, strict=True):
        remark(shown.blank_line_remarks(lines.name, source.blank))
    remark([*shown.stray_byte_remarks(*files), *shown.learned_remarks(learned)])
    status = 130 if learned.interrupted else 0 if learned.pattern else 1 if learned.finished else 3
    click.get_current_context().exit(status)
