"""Runs of learners in the limit as pages."""

from collections.abc import Sequence

from hypolog.presentation.limit import conclusion, duel_lines, runs_figure, summary_rows, trace_rows
from hypolog.presentation.page import Html, code, figures, joined, listing, page, plot, section, table, tag
from hypolog.presentation.thesis import thesis_figure, thesis_notes, thesis_outcome, thesis_rows
from hypolog.result.limit import Duel, Run, Thesis


def runs_page(runs: Sequence[Run], every_step: bool = False) -> str:
    target = [] if runs[0].target is None else [" for ", code(runs[0].target)]
    has_steps = any(run.steps for run in runs)
    return page(
        "Learning in the limit",
        joined([f"Data: {runs[0].presentation}", *target]),
        listing([conclusion(run) for run in runs]),
        section("Progress", plot(runs_figure(runs), "Mind changes and seconds, by step"))
        if has_steps
        else None,
        section("Criteria", table(["", *(run.learner for run in runs)], summary_rows(runs))),
        *(_trace(run, every_step) for run in runs),
    )


def _trace(run: Run, every_step: bool) -> Html:
    rows = [(n, code(datum), code(guess), *rest) for n, datum, guess, *rest in trace_rows(run, every_step)]
    header = ["Step", "Datum", "Guess", "Fit", "Correct", "Time"]
    return section(f"The guesses of {run.learner}", table(header, rows, numbers={0, 5}))


def duel_page(duel: Duel) -> str:
    run = duel.run
    return page(
        "Barzdin's adversary",
        f"Against the learner {run.learner}.",
        figures(("Mind changes", run.mind_changes), ("Asked for", duel.asked), ("Steps", len(run.steps))),
        *(tag("p", line) for line in duel_lines(duel)),
        _trace(run, every_step=True),
    )


def thesis_page(thesis: Thesis) -> str:
    header = ["Symbols", *(name for name, _ in thesis.costs)]
    return page(
        "What consistency costs",
        " ".join(thesis_outcome(thesis)),
        plot(thesis_figure(thesis), "Seconds and inconsistent guesses, by size") if thesis.sizes else None,
        section(
            "Measurements",
            tag("p", " ".join(thesis_notes(thesis))),
            table(header, thesis_rows(thesis), numbers=range(len(header))),
        ),
    )
