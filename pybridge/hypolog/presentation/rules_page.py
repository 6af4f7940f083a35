"""A learned program as a page."""

from collections.abc import Sequence

from hypolog.errors import InputError
from hypolog.presentation.figure import new_figure
from hypolog.presentation.page import (
    MOST_ROWS,
    Html,
    code,
    figures,
    joined,
    listing,
    note,
    page,
    plot,
    remarks_section,
    rest_note,
    section,
    share,
    table,
    tag,
)
from hypolog.presentation.plain_words import Phrase, plain_words
from hypolog.presentation.rules import program_text, summary_sentences
from hypolog.result.rules import Learned, LearnedClause, Progress
from hypolog.task.completion import rule_condition
from hypolog.text.facts import Fact
from hypolog.text.formulas import TRUE
from hypolog.text.parser import parse_statements
from hypolog.text.printer import formula_text
from hypolog.text.source import Source
from hypolog.text.syntax import BackgroundRule, Definition


def learned_page(learned: Learned, name: str, history: Sequence[tuple[float, Progress]] = ()) -> str:
    """`name` is the task's, and `history` has the seconds at which each report of progress came."""
    positives, shown = learned.tp + learned.fn, learned.clauses[:MOST_ROWS]
    return page(
        f"Rules learned from {name}",
        "The counts are by ordinary proof, on the examples that the rules were learned from.",
        figures(
            ("Rules", len(learned.clauses)),
            ("Size", learned.size),
            ("Positives covered", f"{learned.tp:,} of {positives:,}"),
            ("Negatives covered", f"{learned.fp:,} of {learned.fp + learned.tn:,}"),
            ("Proved optimal", "yes" if learned.optimal else "no"),
        ),
        tag("p", " ".join(summary_sentences(learned))),
        section(
            "Rules",
            *(_rule(number, clause, positives) for number, clause in enumerate(shown, 1)),
            rest_note(len(shown), len(learned.clauses)) if shown else note("No rule was learned."),
            _fallback(learned.fallback) if learned.fallback else None,
        ),
        section("Coverage and mistakes", *_mistakes(learned)),
        section("Progress", _progress(history)) if history else None,
        section("The program", tag("pre", program_text(learned))),
        remarks_section(learned.remarks),
    )


def _fallback(name: str) -> Html:
    return tag("p", "A row gets the class of the first rule that covers it, and otherwise ", code(name), ".")


def _rule(number: int, clause: LearnedClause, positives: int) -> Html:
    parts: list[object] = [tag("h3", f"Rule {number}")]
    if condition := _condition(clause.text):
        logic = f"{formula_text(condition.head)} ← {formula_text(condition.body)}"
        parts += [tag("div", _words(plain_words(condition))), tag("pre", logic)]
    else:
        parts.append(tag("pre", clause.text))
    if clause.covers is not None:
        covers = f" covers {clause.covers:,} of {positives:,} positives"
        parts.append(note(joined([share(clause.covers, positives), covers])))
    return tag("article", *parts)


def _condition(text: str) -> Definition | None:
    """None for a clause that is beyond the .hyp language."""
    try:
        match list(parse_statements(Source("", text))):
            case [BackgroundRule() as rule]:
                return rule_condition(rule)
            case [Fact() as fact]:
                return Definition(fact.atom, TRUE)
    except InputError:
        pass
    return None


def _words(phrase: Phrase) -> Html:
    if not phrase.parts:
        return joined([phrase.text])
    return joined([f"{phrase.text}:", listing([_words(part) for part in phrase.parts])])


def _mistakes(learned: Learned) -> list[Html]:
    rows = [("Positive", learned.tp, learned.fn), ("Negative", learned.fp, learned.tn)]
    parts = [table(["Label", "Covered", "Not covered"], rows, numbers={1, 2})]
    for title, examples, total in (
        ("Positives that are missed:", learned.missed, learned.fn),
        ("Negatives that are covered:", learned.wrongly_covered, learned.fp),
    ):
        if examples:
            parts += [tag("p", title), listing([code(example) for example in examples], total)]
    return parts


def _progress(history: Sequence[tuple[float, Progress]]) -> Html:
    figure = new_figure(9, 3)
    seconds = [moment for moment, _ in history]
    series = {"errors": [best.errors for _, best in history], "size": [best.size for _, best in history]}
    for axes, (name, values) in zip(figure.subplots(1, 2), series.items(), strict=True):
        changes = [n for n, value in enumerate(values) if n == 0 or value != values[n - 1]]
        axes.plot(seconds, values, drawstyle="steps-post", marker="o", markevery=changes, clip_on=False)
        axes.set(
            xlabel="seconds",
            ylabel=f"{name} of the best program",
            xlim=(0, None),
            ylim=(0, max(values) * 1.1 + 1),
        )
        axes.locator_params(axis="y", integer=True)
    return plot(figure, "The errors and the size of the best program so far, over time")
