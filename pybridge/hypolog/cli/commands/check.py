from typing import TYPE_CHECKING

import click

from hypolog.cli.options import json_option, timeout_option

if TYPE_CHECKING:
    from hypolog.deadline import Deadline


@click.command("check", short_help="Test hypotheses against evidence, and order them by generality.")
@click.argument("file", metavar="FILE.hyp")
@click.option("--no-order", is_flag=True, help="Give the verdicts only.")
@json_option
@timeout_option()
def command(file: str, no_order: bool, as_json: bool, deadline: "Deadline") -> None:
    """Say which hypotheses of FILE.hyp its evidence refutes, and why, and which is more general than which.

    The exit status is 1 if all are refuted, and 3 if time ran out before some verdict.

    \b
    Example:
      hypolog check examples/definitions/arch.hyp
    """
    import json

    from hypolog.presentation.check import check_json, check_text
    from hypolog.search.check.report import check
    from hypolog.text.source import read_source

    result = check(read_source(file), deadline, order=not no_order)
    for remark in result.remarks:
        click.echo(remark, err=True)
    click.echo(json.dumps(check_json(result), ensure_ascii=False) if as_json else check_text(result))
    if result.interrupted:
        raise KeyboardInterrupt
    if result.stopped:
        click.echo(result.stopped, err=True)
    verdicts = {verdict.verdict for verdict in result.verdicts}
    raise click.exceptions.Exit(3 if "undecided" in verdicts else 1 if verdicts == {"refuted"} else 0)
