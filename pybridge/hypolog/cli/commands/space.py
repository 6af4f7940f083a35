import sys
from typing import Literal

import click

from hypolog.cli.options import json_option, timeout_option
from hypolog.cli.report_option import report_option
from hypolog.deadline import Deadline


@click.command("space", short_help="Show the version space: all hypotheses that fit the evidence.")
@click.argument("file")
@click.argument("evidence", nargs=-1)
@click.option(
    "--classify", "cases", multiple=True, metavar="ATOM", help="Say yes, no or undetermined of a case."
)
@click.option("--pick", is_flag=True, help="Choose one hypothesis.")
@click.option(
    "--question", is_flag=True, help="Suggest the question that comes nearest to halving the space."
)
@click.option("--ask", is_flag=True, help="Ask such questions in a dialogue. Each has the whole timeout.")
@click.option(
    "--undo", type=click.IntRange(0), default=0, metavar="STEPS", help="Take back the last steps of FILE."
)
@click.option("--save", metavar="FILE.hyp", help="Save the space with its evidence, to go on from later.")
@click.option("--draw", metavar="FILE", help="Draw the lattice as .svg or .dot.")
@click.option(
    "--method",
    type=click.Choice(["direct", "levelwise", "standard"]),
    help="How to find S and G (direct by default), and report the work.",
)
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=1_000_000,
    show_default=True,
    metavar="N",
    help="List at most this many members of S, and of G.",
)
@click.option(
    "--count-budget",
    type=click.IntRange(1),
    metavar="STEPS",
    help="Count the members exactly within this many steps, and otherwise estimate.",
)
@click.option(
    "--target", metavar="NAME", help="A table's column of labels, or the target of written hypotheses."
)
@click.option("--positive", metavar="LABEL", help="A table's positive label, unless it is yes, true or 1.")
@click.option("--ignore", multiple=True, metavar="COLUMN", help="Leave out a table's column.")
@click.option(
    "--language",
    type=click.Choice(["attributes", "boolean"]),
    default="attributes",
    help="The hypotheses for a table: conjunctions of attributes (the default), or any set of rows.",
)
@report_option
@json_option
@timeout_option(60)
def command(
    file: str,
    evidence: tuple[str, ...],
    cases: tuple[str, ...],
    pick: bool,
    question: bool,
    ask: bool,
    undo: int,
    save: str | None,
    draw: str | None,
    method: Literal["direct", "levelwise", "standard"] | None,
    limit: int,
    count_budget: int | None,
    target: str | None,
    positive: str | None,
    ignore: tuple[str, ...],
    language: Literal["attributes", "boolean"],
    report_file: str | None,
    as_json: bool,
    deadline: Deadline,
) -> None:
    """Show the most specific (S) and most general (G) hypotheses that fit the evidence.

    FILE is a .hyp file, a saved space, or a CSV or TSV table. More files add EVIDENCE, a step each.

    \b
    Examples:
      hypolog space examples/spaces/sport.csv --classify 'enjoy(sunny, cold, high, weak, warm, same)'
      hypolog space examples/spaces/template.hyp --draw lattice.svg
      hypolog space examples/spaces/shapes.hyp --ask --save shapes-so-far.hyp
    """
    from hypolog.cli.space_dialogue import Dialogue
    from hypolog.cli.space_output import exit_status, show_report, write_page
    from hypolog.presentation.lattice import lattice_writer
    from hypolog.search.spaces.survey import Wishes, survey
    from hypolog.search.spaces.version_space import COUNT_BUDGET, VersionSpace
    from hypolog.task.space_file import check_dialogue_path, check_save_path
    from hypolog.text.output import replace_file

    if ask and as_json:
        raise click.UsageError("--ask is a dialogue, so it has no --json; --question has.")
    picture = lattice_writer(draw) if draw else None
    if save:
        check_save_path(save)
    if save and ask:
        check_dialogue_path(save, [file, *evidence])
    with VersionSpace.load(
        file,
        target=target,
        positive=positive,
        ignore=ignore,
        language=language,
        method=method or "direct",
        deadline=deadline,
    ) as space:
        for _ in range(undo):
            space.undo()
        for path in evidence:
            space.add_file(path, target=target, positive=positive, ignore=ignore)
        if save:
            space.save(save)
        is_interrupted = ask and not Dialogue(space, save).run()
        report = survey(space, Wishes(limit, cases, pick, question, count_budget or COUNT_BUDGET))
        show_report(report, as_json, with_effort=method is not None)
        if report_file:
            write_page(report_file, file, space, report)
        if picture and draw and not report.interrupted:
            replace_file(draw, picture(space.lattice()))
    if is_interrupted or report.interrupted:
        raise KeyboardInterrupt
    sys.exit(exit_status(report))
