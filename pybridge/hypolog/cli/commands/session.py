from typing import TYPE_CHECKING, Any

import click

from hypolog.cli.options import json_option, timeout_option

if TYPE_CHECKING:
    from hypolog.deadline import Deadline


@click.command("session", short_help="Infer a program by asking a person or another program.")
@click.argument("task")
@click.option("--oracle", metavar="FILE.pl", help="Put the questions to this correct program, which is run.")
@click.option("--program", metavar="FILE.pl", help="Start from these clauses.")
@click.option(
    "--save", metavar="FILE", help="Append each step to this file, and go on from those that it has."
)
@click.option(
    "--operator",
    type=click.Choice(["canonical", "shapiro"]),
    default="canonical",
    help="Refine so as to meet each clause once (the default), or with Shapiro's plain operator.",
)
@click.option(
    "--count-visits", is_flag=True, help="Count the clauses that the search visits, and visits again."
)
@click.option(
    "--tests",
    type=click.IntRange(10, 100_000),
    default=2000,
    show_default=True,
    metavar="N",
    help="Look for counter-examples in about this many cases of the oracle.",
)
@click.option("--quiet", is_flag=True, help="With --oracle, do not show the questions and the changes.")
@json_option
@timeout_option(120)
def command(
    task: str, oracle: str | None, quiet: bool, as_json: bool, deadline: "Deadline", **options: Any
) -> None:
    """Infer a Prolog program from facts and questions, by Shapiro's incremental algorithm.

    TASK is as for learn, and its examples, if any, are the first facts. Without --oracle this is a
    dialogue, in which the timeout holds for each step.

    \b
    Examples:
      hypolog session examples/sessions/append.hyp --save append.session
      hypolog session examples/sessions/isort.hyp --oracle examples/sessions/isort.pl
    """
    import json

    from hypolog.cli.prompt import say
    from hypolog.cli.session_dialogue import hold
    from hypolog.presentation.session import theory_json, theory_text
    from hypolog.search.sessions.session import Session

    if oracle is None and (as_json or quiet):
        raise click.UsageError("--json and --quiet need --oracle: without one, a session is a dialogue.")
    with Session(
        task, oracle, timeout=deadline.remaining, on_line=None if quiet else say, **options
    ) as session:
        for remark in session.remarks:
            say(f"warning: {remark}")
        theory, status = hold(session, deadline, is_dialogue=oracle is None)
    if as_json:
        print(json.dumps(theory_json(theory), ensure_ascii=False))
    else:
        print(theory_text(theory), end="")
    raise click.exceptions.Exit(status)
