from typing import TYPE_CHECKING

import click

from hypolog.cli.options import executor_options, json_option, timeout_option

if TYPE_CHECKING:
    from hypolog.deadline import Deadline
    from hypolog.result.collapse import Pairs
    from hypolog.text.source import Source

_EXIT_STATUS = {True: 0, False: 1, None: 3}
_NEEDS = {
    "collapse": (range(2, 3), "Give two clauses, GENERAL and SPECIFIC, each in quotes; or --pairs FILE."),
    "pairs": (range(1), "--pairs takes no clauses beside its file."),
    "equivalent": (range(2, 3), "--equivalent takes two clauses."),
    "reduce": (range(1, 2), "--reduce takes one clause."),
    "lgg": (range(2, 1 << 30), "--lgg takes two or more clauses."),
}


@click.command("collapse", short_help="Decide whether one clause collapses into (theta-subsumes) another.")
@click.argument("clauses", nargs=-1, metavar="GENERAL SPECIFIC")
@click.option("--pairs", metavar="FILE", help="Answer each pair(Name, General, Specific) in FILE.")
@click.option("--equivalent", is_flag=True, help="Ask whether each of two clauses collapses into the other.")
@click.option("--reduce", is_flag=True, help="Print a smallest clause equivalent to the one given.")
@click.option("--lgg", is_flag=True, help="Print the least general generalisation of the clauses.")
@executor_options
@json_option
@timeout_option()
def command(
    clauses: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    deadline: "Deadline",
    **asked: str | bool | None,
) -> None:
    """Decide whether GENERAL collapses into (theta-subsumes) SPECIFIC, and print the substitution.

    Clauses are written as in Prolog. @FILE stands for the clause in FILE.

    \b
    Examples:
      hypolog collapse 'p(X) :- q(X, Y)' 'p(a) :- q(a, f(b)), r(b)'
      hypolog collapse --reduce 'p(X) :- q(X, Y), q(X, Z), r(Z)'
      hypolog collapse --lgg 'p(a) :- q(a, b)' 'p(c) :- q(c, b), r(c)'
    """
    from hypolog.text.source import read_source

    job, *others = [name for name, value in asked.items() if value not in (None, False)] or ["collapse"]
    if others:
        raise click.UsageError(f"--{job} and --{others[0]} cannot be used together.")
    counts, usage = _NEEDS[job]
    if len(clauses) not in counts:
        raise click.UsageError(usage)
    if job == "pairs":
        from hypolog.search.collapse.pairs import collapse_pairs

        source = read_source(str(asked["pairs"]))
        status = _print_pairs(
            collapse_pairs(source, deadline, jobs=jobs, scheduler=scheduler), source, as_json
        )
    elif scheduler is not None or (jobs or 1) > 1:
        raise click.UsageError("--jobs and --scheduler share out the pairs of a file, so they need --pairs.")
    else:
        given = [read_source(text[1:]) if text.startswith("@") else text for text in clauses]
        status = _answer(job, given, as_json, deadline)
    raise click.exceptions.Exit(status)


def _answer(job: str, given: "list[str | Source]", as_json: bool, deadline: "Deadline") -> int:
    import json

    from hypolog.presentation import collapse as shown
    from hypolog.search.collapse import clauses

    answer: bool | None = True
    if job == "collapse":
        result = clauses.collapse(given[0], given[1], deadline)
        answer, text, fields = result.collapses, shown.collapse_text(result), shown.collapse_json(result)
    elif job == "equivalent":
        both = clauses.equivalent(given[0], given[1], deadline)
        answer, text, fields = both.equivalent, shown.equivalence_text(both), shown.equivalence_json(both)
    else:
        text = clauses.lgg(given, deadline) if job == "lgg" else clauses.reduce_clause(given[0], deadline)
        fields = {"clause": text}
    click.echo(json.dumps(fields, ensure_ascii=False) if as_json else text)
    return _EXIT_STATUS[answer]


def _print_pairs(result: "Pairs", source: "Source", as_json: bool) -> int:
    import json

    from hypolog.presentation.collapse import collapse_json, collapse_line

    for answer in result.answers:
        print(json.dumps(collapse_json(answer), ensure_ascii=False) if as_json else collapse_line(answer))
    if result.interrupted:
        raise KeyboardInterrupt
    if result.undecided or not result.is_whole:
        unread = "" if result.is_whole else ", and the file may hold more that were not read"
        click.echo(f"time ran out: {result.undecided} of these pairs are undecided{unread}", err=True)
        return _EXIT_STATUS[None]
    if not result.answers:
        click.echo(f"{source.name}: the file holds no pairs", err=True)
    return 0
