"""The cost of consistency as a table, JSON and a plot."""

from typing import TYPE_CHECKING, Any

from hypolog.presentation.figure import new_figure
from hypolog.presentation.limit import STOPS, seconds_text
from hypolog.presentation.table import table_text
from hypolog.result.limit import Cost, Thesis
from hypolog.text.english import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def thesis_text(thesis: Thesis) -> str:
    table = table_text(["symbols", *(name for name, _ in thesis.costs)], thesis_rows(thesis))
    return "\n".join([*thesis_notes(thesis), "", table, "", *thesis_outcome(thesis)])


def thesis_notes(thesis: Thesis) -> list[str]:
    return [
        f"Mean time to learn from an informant, over {counted(thesis.targets, 'random target')} a size.",
        "In brackets, the share of guesses that were inconsistent. After > the learner was stopped.",
    ]


def thesis_rows(thesis: Thesis) -> list[list[object]]:
    return [
        [size, *(_cell(costs[index]) if index < len(costs) else "-" for _, costs in thesis.costs)]
        for index, size in enumerate(thesis.sizes)
    ]


def thesis_outcome(thesis: Thesis) -> list[str]:
    finished = [cost for _, costs in thesis.costs for cost in costs if cost.finished]
    identified = sum(cost.identified for cost in finished)
    line = f"Of {len(finished) * thesis.targets} runs to the end, {identified} found the target."
    return [line, f"{STOPS[thesis.cut_short]}."] if thesis.cut_short else [line]


def _cell(cost: Cost) -> str:
    return f"{'' if cost.finished else '> '}{seconds_text(cost.seconds)} {f'({_inconsistent(cost):.0%})':>6}"


def _inconsistent(cost: Cost) -> float:
    return cost.inconsistent / max(cost.guesses, 1)


def thesis_json(thesis: Thesis) -> dict[str, Any]:
    learners = {
        name: [{"size": size, **cost._asdict()} for size, cost in zip(thesis.sizes, costs, strict=False)]
        for name, costs in thesis.costs
    }
    return {"targets": thesis.targets, "finished": not thesis.cut_short, "learners": learners}


def thesis_figure(thesis: Thesis) -> "Figure":
    figure = new_figure(10, 4.2)
    times, faults = figure.subplots(1, 2)
    for (name, costs), marker in zip(thesis.costs, "os^x", strict=False):
        sizes = thesis.sizes[: len(costs)]
        (line,) = times.plot(sizes, [cost.seconds for cost in costs], marker=marker, label=name)
        faults.plot(sizes, [100 * _inconsistent(cost) for cost in costs], marker=marker)
        if costs and not costs[-1].finished:
            where = (sizes[-1], costs[-1].seconds)
            times.annotate("stopped", where, (6, -3), textcoords="offset points", color=line.get_color())
    times.set(
        title="Consistency is expensive", xlabel="symbols in the pattern", ylabel="seconds", yscale="log"
    )
    faults.set(
        title="Ordered data make it free", xlabel="symbols in the pattern", ylabel="inconsistent guesses, %"
    )
    figure.legend(loc="outside lower center", ncols=len(thesis.costs))
    return figure
