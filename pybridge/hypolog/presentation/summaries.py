"""Each result in one line, for its repr."""

import re

from hypolog.presentation.collapse import collapse_line
from hypolog.result import check, collapse, debugging, editing, evaluation, limit, mining, patterns, rules
from hypolog.result import session as sessions
from hypolog.result import space as spaces
from hypolog.text.english import answer_text, counted

_WIDTH = 200


def summary(result: object) -> str:
    line = re.sub(r"\n\s*", " ", "; ".join(filter(None, _parts(result))))
    return line if len(line) <= _WIDTH else f"{line[:_WIDTH]}..."


def _parts(result: object) -> list[str]:
    match result:
        case rules.Learned():
            return _learned(result)
        case evaluation.Evaluation():
            figures = f"accuracy {result.accuracy:.3f}, baseline {result.baseline:.3f}"
            folds = f"{len(result.trials)} of {result.folds} folds" if result.folds else ""
            return [f"{figures}, on {counted(result.score.count(), 'case')}", folds]
        case evaluation.Predictions():
            return [counted(len(result.items), "row" if result.columns else "example")]
        case evaluation.Explanation():
            return [
                f"{result.example}: {result.predicted or ('covered' if result.covered else 'not covered')}"
            ]
        case check.Check():
            return [", ".join(f"{verdict.name} {verdict.verdict}" for verdict in result.verdicts)]
        case collapse.Collapse():
            return [collapse_line(result)]
        case collapse.Equivalence():
            return [answer_text(result.equivalent)]
        case collapse.Pairs():
            yes = sum(answer.collapses is True for answer in result.answers)
            return [f"{yes:,} of {len(result.answers):,} collapse", f"{result.undecided:,} undecided"]
        case debugging.Diagnosis():
            return [
                f"{result.kind}: {result.goal}, in {result.predicate}" if result.kind else "no fault found"
            ]
        case sessions.Theory():
            return [counted(len(result.clauses), "clause"), "fits" if result.fits else "does not fit"]
        case spaces.SpaceReport():
            sizes = f"{len(result.specific):,} most specific, {len(result.general):,} most general"
            return ["empty" if result.conflict else sizes, "" if result.complete else "cut short"]
        case spaces.Lattice():
            return [counted(len(result.nodes), "node"), counted(len(result.edges), "edge")]
    return _string_parts(result)


def _learned(learned: rules.Learned) -> list[str]:
    positives, negatives = learned.tp + learned.fn, learned.fp + learned.tn
    covers = f"covers {learned.tp:,} of {counted(positives, 'positive')}"
    return [
        f"{counted(len(learned.clauses), 'rule')} of size {learned.size}" + ", optimal" * learned.optimal,
        f"{covers} and {learned.fp:,} of {counted(negatives, 'negative')}",
        " ".join(clause.text for clause in learned.clauses),
    ]


def _string_parts(result: object) -> list[str]:
    match result:
        case patterns.LearnedPattern():
            return ["no pattern" if result.pattern is None else repr(str(result.pattern)), result.method]
        case patterns.Comparison():
            first, second = (answer_text(i.holds) for i in (result.first_in_second, result.second_in_first))
            return [f"first in second: {first}", f"second in first: {second}"]
        case mining.MinedLog():
            return [f"{len(result.templates):,} templates of {result.lines:,} lines"]
        case editing.LearnedEdit():
            return [repr(str(result.rewrite)) if result.rewrite else "no rewrite"]
        case editing.EditedText():
            total = len(result.lines)
            return [
                f"{total - result.unmatched:,} of {counted(total, 'line')} rewritten",
                summary(result.learned),
            ]
        case limit.Run():
            steps = f"{counted(len(result.steps), 'step')}, {counted(result.mind_changes, 'mind change')}"
            return [result.learner, steps, f"last guess {result.guess}"]
        case limit.Duel():
            return [result.run.learner, f"{result.run.mind_changes} of {result.asked} mind changes forced"]
        case limit.Thesis():
            return [counted(len(result.costs), "learner"), counted(len(result.sizes), "size")]
    raise TypeError(f"a {type(result).__name__} is not a result of hypolog")
