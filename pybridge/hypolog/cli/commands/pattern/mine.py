"""`hypolog pattern mine`."""

from typing import TYPE_CHECKING

import click

from hypolog.cli import pattern_options as shared
from hypolog.cli.options import timeout_option
from hypolog.deadline import Deadline

if TYPE_CHECKING:
    from hypolog.result.mining import MinedLog, ParsedBlock


@click.command("mine")
@click.argument("file", default="-")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object for each line.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a CSV row for each line.")
@click.option("--summary", is_flag=True, help="With --json, print an object for each template instead.")
@click.option("--multiline", is_flag=True, help="Join stack traces and the like to the line before.")
@click.option("--templates", "load", metavar="FILE", help="Start from these saved templates.")
@click.option("--save", metavar="FILE", help="Save the templates, to edit and to use again.")
@click.option("--frozen", is_flag=True, help="Learn nothing: only match with --templates.")
@click.option("--new", "only_new", is_flag=True, help="Print only the lines that --templates do not match.")
@click.option(
    "--counter-examples",
    "--negatives",
    "negatives",
    metavar="FILE",
    help="Lines that belong in another template than the one that they get.",
)
@click.option("--stream", is_flag=True, help="Read once and answer at once, as for tail -f. Order matters.")
@timeout_option()
def command(
    file: str,
    as_json: bool,
    as_csv: bool,
    summary: bool,
    multiline: bool,
    load: str | None,
    save: str | None,
    frozen: bool,
    only_new: bool,
    negatives: str | None,
    stream: bool,
    deadline: Deadline,
) -> None:
    """Find the templates of the lines in FILE, or in standard input, and count them.

    The lines may be a raw log, bare messages, identifiers or file names. FILE may end in .gz.

    \b
    Example:
      hypolog pattern mine examples/templates/shop.log
    """
    from hypolog.cli.status import Status
    from hypolog.presentation import mining as shown
    from hypolog.presentation.patterns import stray_byte_remarks
    from hypolog.search.mining.miner import Mining, Settings, loaded
    from hypolog.task.log import Log, entries_of
    from hypolog.text.lines import Lines

    _check_usage(as_json, as_csv, summary, load is None and (frozen or only_new), file == negatives == "-")
    _check_target(save, file, negatives)
    by_line = (as_json or as_csv or only_new) and not summary
    lines, status = Lines(file), Status("reading")
    counter_examples = entries_of(negatives, multiline, deadline) if negatives else ()
    # New lines are known by the given templates alone, so nothing need be learned to list them.
    frozen = frozen or (only_new and not (as_json or as_csv or summary or save))
    settings = Settings(counter_examples, frozen, stream, not by_line, lambda t: setattr(status, "text", t))
    mining = Mining(Log(lines, multiline), loaded(load or ()), settings, deadline)
    with status:
        for number, block in enumerate(mining.blocks()):
            if by_line:
                shared.print_lines([shown.CSV_HEADER] if as_csv and not number else [])
                shared.print_lines(_block_lines(block, as_json, as_csv, only_new))
    mined = mining.result()
    if not by_line:
        _print_findings(mined, as_json, only_new)
    noun = "entry" if multiline else "line"
    shared.remark([*stray_byte_remarks(lines), *shown.remarks(mined, lines.name, noun, load is not None)])
    if save and mined.templates:
        from hypolog.task.template_file import save_templates

        save_templates(save, mined.templates)
    incomplete = not mined.finished and (by_line or not mined.lines)
    click.get_current_context().exit(130 if mined.interrupted else 3 if incomplete else 0)


def _check_usage(as_json: bool, as_csv: bool, summary: bool, lacks_templates: bool, two_pipes: bool) -> None:
    if as_csv and (as_json or summary):
        raise click.UsageError("--csv goes with neither --json nor --summary.")
    if lacks_templates:
        raise click.UsageError("--frozen and --new need --templates FILE.")
    if two_pipes:
        raise click.UsageError("Only one of FILE and --counter-examples can be standard input.")


def _check_target(save: str | None, *inputs: str | None) -> None:
    from pathlib import Path

    if save and Path(save).resolve() in [Path(name).resolve() for name in inputs if name]:
        raise click.UsageError(f"--save would overwrite the input {save}.")


def _block_lines(block: "ParsedBlock", as_json: bool, as_csv: bool, only_new: bool) -> list[str]:
    from hypolog.presentation import mining as shown

    if as_json or as_csv:
        return (shown.json_lines if as_json else shown.csv_lines)(block, only_new)
    return shown.new_lines(block)


def _print_findings(mined: "MinedLog", as_json: bool, only_new: bool) -> None:
    from hypolog.presentation import mining as shown

    findings = [finding for finding in mined.findings if finding.is_new or not only_new]
    if as_json:
        for finding in findings:
            shared.print_json(shown.finding_json(finding))
    else:
        shared.print_lines(list(shown.table_lines(findings)))
