"""`hypolog pattern mine`."""

from pathlib import Path

import click

from hypolog.cli.options import executor_options, timeout_option
from hypolog.cli.report_option import report_option
from hypolog.deadline import Deadline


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
@report_option
@executor_options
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
    report_file: str | None,
    jobs: int | None,
    scheduler: str | None,
    deadline: Deadline,
) -> None:
    """Find the templates of the lines in FILE, or in standard input, and count them.

    The lines may be a raw log, bare messages, identifiers or file names. FILE may end in .gz.

    \b
    Example:
      hypolog pattern mine examples/templates/shop.log
    """
    from hypolog.cli.mining_output import MiningOutput
    from hypolog.cli.status import Status
    from hypolog.search.mining.miner import Mining, Settings, loaded
    from hypolog.task.log import Log, entries_of
    from hypolog.text.lines import Lines

    _check_usage(as_json, as_csv, summary, load is None and (frozen or only_new), file == negatives == "-")
    if save:
        from hypolog.task import template_file

        template_file.check_target(save, load)
    output = MiningOutput("json" if as_json else "csv" if as_csv else "text", summary, only_new, report_file)
    lines, status = Lines(file), Status("reading")
    settings = Settings(
        entries_of(negatives, multiline, deadline) if negatives else (),
        # The given templates alone say which lines are new, so nothing need be learned to list those.
        frozen=frozen or (output.is_list and not save),
        stream=stream,
        details=not output.by_line or bool(report_file),
        widening=not only_new,
        report=lambda text: setattr(status, "text", text),
        jobs=jobs,
        scheduler=scheduler,
    )
    mining = Mining(Log(lines, multiline), loaded(load or ()), settings, deadline)
    with status:
        for digest in mining.digests(output.digester):
            output.add(digest)
    mined = mining.result()
    output.finish(mined, lines, "entry" if multiline else "line", load is not None)
    if save and (mined.finished or stream or load or not Path(save).exists()):
        template_file.save_templates(save, mined.templates)
    elif save:
        click.echo(f"{save}: left as it was, as mining did not finish", err=True)
    incomplete = not mined.finished and (output.by_line or not mined.lines)
    click.get_current_context().exit(130 if mined.interrupted else 3 if incomplete else 0)


def _check_usage(as_json: bool, as_csv: bool, summary: bool, lacks_templates: bool, two_pipes: bool) -> None:
    if as_csv and (as_json or summary):
        raise click.UsageError("--csv goes with neither --json nor --summary.")
    if lacks_templates:
        raise click.UsageError("--frozen and --new need --templates FILE.")
    if two_pipes:
        raise click.UsageError("Only one of FILE and --counter-examples can be standard input.")
