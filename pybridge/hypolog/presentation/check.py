"""Verdicts and orders, in words and as JSON."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from hypolog.result.check import Check, Comparison, Refutation, Verdict
from hypolog.task.document import Example
from hypolog.text.formulas import Formula, Not, Quantified
from hypolog.text.printer import definition_text, expression_text, formula_text

_MAX_SHOWN = 30


def check_text(check: Check) -> str:
    lines = [line for verdict in check.verdicts for line in _verdict_lines(verdict)]
    if check.comparisons:
        lines += ["", "By entailment, in every structure:", *_order_lines(check, "by_entailment")]
        lines += ["", "By extension, over the objects mentioned:", *_order_lines(check, "by_extension")]
    return "\n".join(lines)


def _verdict_lines(verdict: Verdict) -> list[str]:
    return [f"{verdict.name}: {verdict.verdict}", *(f"  {line}" for line in _explanation(verdict))]


def _explanation(verdict: Verdict) -> list[str]:
    if verdict.witness:
        return _refutation_lines(verdict.witness)
    if verdict.verdict == "undecided":
        return ["The test was stopped before it had an answer."]
    if verdict.irrefutable:
        return [
            "No finite evidence could refute it"
            + (f", short of {verdict.proviso}." if verdict.proviso else ".")
        ]
    return (
        []
        if verdict.complete
        else ["No refutation was found, but the test is incomplete for this definition."]
    )


def _refutation_lines(witness: Refutation) -> list[str]:
    if not witness.examples:
        return ["Whatever the examples are, no relation satisfies this recursive definition on the evidence."]
    first, *others = witness.examples
    if others:
        lines = ["Whatever the unknown facts are, it gets one of these examples wrong:"]
        lines += _listed([f"{_example_text(example)}{_where(example)}" for example in witness.examples])
    else:
        label, claim = ("positive", "fails") if first.positive else ("negative", "holds")
        how = "" if witness.is_direct else ", whatever the unknown facts are"
        example = f"{formula_text(first.atom)} is a {label} example{_where(first)}"
        lines = [f"{example}, but the definition {claim} there{how}."]
    bindings = ", ".join(f"{name} = {expression_text(term)}" for name, term in witness.bindings.items())
    if witness.reasons:
        lead = "the evidence gives:" if witness.is_direct else "it would need, among the rest:"
        lines.append(f"With {bindings}, {lead}" if bindings else lead.capitalize())
    return lines + _listed([_reason_text(reason) for reason in witness.reasons])


def _where(example: Example) -> str:
    place = example.atom.at.place
    return f" ({place.file}:{place.line})"


def _listed(items: Sequence[str]) -> list[str]:
    rest = [f"and {len(items) - _MAX_SHOWN} more"] if len(items) > _MAX_SHOWN else []
    return [f"  {item}" for item in [*items[:_MAX_SHOWN], *rest]]


def _reason_text(reason: Formula) -> str:
    if isinstance(reason, Not) and isinstance(search := reason.body, Quantified):
        names = ", ".join(variable.name for variable in search.variables)
        verb = "is" if len(search.variables) == 1 else "are"
        return f"there {verb} no {names} with {formula_text(search.body)}"
    return formula_text(reason)


def _example_text(example: Example) -> str:
    return formula_text(example.atom if example.positive else Not(example.atom))


def _order_lines(check: Check, sense: str) -> Iterator[str]:
    table = {(comparison.general, comparison.specific): comparison for comparison in check.comparisons}
    for first, second in combinations((verdict.name for verdict in check.verdicts), 2):
        if (first, second) in table:
            yield f"  {_pair_text(table[first, second], table[second, first], sense)}"


def _pair_text(forward: Comparison, backward: Comparison, sense: str) -> str:
    if getattr(backward, sense) and not getattr(forward, sense):
        forward, backward = backward, forward
    a, b = forward.general, forward.specific
    text = {
        (True, True): f"{a} and {b} are equivalent",
        (True, False): f"{a} is more general than {b}",
        (True, None): f"{a} is at least as general as {b}; the converse is undecided",
        (False, False): f"{a} and {b} are incomparable",
        (False, None): f"{a} is not as general as {b}; the converse is undecided",
        (None, False): f"{b} is not as general as {a}; the converse is undecided",
        (None, None): f"{a} and {b}: undecided",
    }[getattr(forward, sense), getattr(backward, sense)]
    apart = [c for c in (backward, forward) if sense == "by_extension" and c.exception]
    cases = [
        f"only {c.specific} holds of {', '.join(map(expression_text, c.exception or ()))}" for c in apart
    ]
    return f"{text} ({'; '.join(cases)})" if cases else text


def check_json(check: Check) -> dict[str, Any]:
    return {
        "hypotheses": [_verdict_json(verdict) for verdict in check.verdicts],
        "order": [_comparison_json(comparison) for comparison in check.comparisons],
    }


def _verdict_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "name": verdict.name,
        "verdict": verdict.verdict,
        "witness": _witness_json(verdict.witness) if verdict.witness else None,
        "complete": verdict.complete,
        "irrefutable": verdict.irrefutable,
        "explanation": "\n".join(_explanation(verdict)),
        "definition": definition_text(verdict.hypothesis.definition),
    }


def _witness_json(witness: Refutation) -> dict[str, Any]:
    return {
        "examples": [_example_text(example) for example in witness.examples],
        "bindings": {name: expression_text(term) for name, term in witness.bindings.items()},
        "reasons": [formula_text(reason) for reason in witness.reasons],
        "direct": witness.is_direct,
    }


def _comparison_json(comparison: Comparison) -> dict[str, Any]:
    exception = (
        None if comparison.exception is None else [expression_text(term) for term in comparison.exception]
    )
    return comparison._asdict() | {"exception": exception}
