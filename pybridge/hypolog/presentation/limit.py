"""Runs of learners in the limit as text, JSON and plots."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from hypolog.presentation.figure import new_figure
from hypolog.presentation.table import table_text
from hypolog.result.limit import Duel, Run, Step
from hypolog.text.english import answer_text, counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_CELL_WIDTH = 44
STOPS = {"time": "Out of time", "interrupt": "Interrupted"}


def fit_text(step: Step) -> str:
    if step.consistent or step.conform is None:
        return "consistent" if step.consistent else "unknown" if step.consistent is None else "inconsistent"
    return "conform" if step.conform else "neither"


def seconds_text(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.2f} ms"


def runs_text(runs: Sequence[Run], every_step: bool) -> str:
    """One run step by step, or several side by side."""
    target = "" if runs[0].target is None else f" for {runs[0].target}"
    heading = f"Data: {runs[0].presentation}{target}"
    traces = [_trace(run, every_step) for run in runs] if every_step or len(runs) == 1 else []
    summary = table_text(["", *(run.learner for run in runs)], summary_rows(runs), left=range(len(runs) + 1))
    return "\n\n".join([heading, *traces, summary, "\n".join(map(conclusion, runs))])


def summary_rows(runs: Sequence[Run]) -> list[list[object]]:
    """A criterion's name, and then its value for each run."""
    return [[row[0][0], *(value for _, value in row)] for row in zip(*map(_summary, runs), strict=True)]


def _trace(run: Run, every_step: bool) -> str:
    header = ["step", "datum", f"guess of {run.learner}", "fit", "correct", "time"]
    return table_text(header, trace_rows(run, every_step), left=range(1, 5))


def trace_rows(run: Run, every_step: bool) -> list[list[object]]:
    rows, last = list[list[object]](), None
    for number, step in enumerate(run.steps, 1):
        state = (step.guess, fit_text(step))
        if every_step or state != last or number == len(run.steps):
            guess = _cell("(none)" if step.guess is None else step.guess)
            rows.append(
                [
                    number,
                    _cell(step.datum),
                    guess,
                    state[1],
                    answer_text(step.correct),
                    seconds_text(step.seconds),
                ]
            )
        last = state
    return rows


def _cell(value: object) -> str:
    text = "".join(c if c.isprintable() else " " for c in str(value)[: _CELL_WIDTH + 1])
    return text if len(text) <= _CELL_WIDTH else text[: _CELL_WIDTH - 3] + "..."


def _summary(run: Run) -> list[tuple[str, object]]:
    return [
        ("steps", len(run.steps)),
        ("mind changes", run.mind_changes),
        ("last change", run.last_change or "-"),
        ("time", seconds_text(run.seconds)),
        ("LIM", answer_text(run.converged)),
        ("CONS", answer_text(run.consistent)),
        ("CONF", answer_text(run.conform)),
        ("iterative", answer_text(run.iterative)),
        ("halts on a correct guess", answer_text(run.halts_correctly) if run.halted else "has not halted"),
        ("settles on a correct guess", answer_text(run.converged)),
        ("always correct from some point", answer_text(run.stays_correct)),
        ("correct since step", run.correct_from or "-"),
    ]


def conclusion(run: Run) -> str:
    stop = f"\n  {STOPS[run.cut_short]} in step {len(run.steps) + 1}." if run.cut_short else ""
    if run.guess is None:
        return f"{run.learner}: no guess.{stop}"
    if run.converged:
        return f"{run.learner}: converged at step {run.last_change} to {run.guess}{stop}"
    if run.stays_correct:
        return f"{run.learner}: correct since step {run.correct_from}, in ever new words: {run.guess}{stop}"
    verdict = {True: ", which is correct", False: ", which is wrong", None: ""}[run.correct]
    state = "halted with the guess of" if run.halted else "no change since"
    return f"{run.learner}: {state} step {run.last_change}{verdict}: {run.guess}{stop}"


def run_json(run: Run) -> dict[str, Any]:
    return {
        "learner": run.learner,
        "presentation": run.presentation,
        "target": _optional_text(run.target),
        "guess": _optional_text(run.guess),
        "mind_changes": run.mind_changes,
        "last_change": run.last_change,
        "seconds": run.seconds,
        "lim": run.converged,
        "cons": run.consistent,
        "conf": run.conform,
        "iterative": run.iterative,
        "halted": run.halted,
        "halts_correctly": run.halts_correctly,
        "settles": run.converged,
        "stays_correct": run.stays_correct,
        "correct_from": run.correct_from,
        "finished": not run.cut_short,
        "steps": [
            step._asdict() | {"datum": str(step.datum), "guess": _optional_text(step.guess)}
            for step in run.steps
        ],
    }


def _optional_text(value: object | None) -> str | None:
    return None if value is None else str(value)


def runs_figure(runs: Sequence[Run]) -> "Figure":
    figure = new_figure(9, 4)
    changes, times = figure.subplots(1, 2)
    for run in runs:
        numbers = range(1, len(run.steps) + 1)
        changes.step(
            numbers, list(accumulate(int(s.changed) for s in run.steps)), where="post", label=run.learner
        )
        times.plot(numbers, list(accumulate(step.seconds for step in run.steps)))
    changes.set(xlabel="step", ylabel="mind changes")
    times.set(xlabel="step", ylabel="seconds so far", yscale="log")
    changes.legend()
    return figure


def duel_text(duel: Duel) -> str:
    return "\n".join([_trace(duel.run, every_step=True), "", *duel_lines(duel)])


def duel_lines(duel: Duel) -> Iterator[str]:
    run = duel.run
    yield f"{run.learner} changed its mind {counted(run.mind_changes, 'time')}, of {duel.asked:,} asked for."
    if duel.escaped:
        yield f"In step {len(run.steps)} it kept one guess for both 0 and 1, so it is not consistent."
    if run.cut_short:
        yield f"{STOPS[run.cut_short]} in step {len(run.steps) + 1}."
    yield f"The data begin this self-describing function: {duel.witness}"


def duel_json(duel: Duel) -> dict[str, Any]:
    return {"asked": duel.asked, "escaped": duel.escaped, "witness": str(duel.witness), **run_json(duel.run)}
