"""Collapse results as text and JSON."""

from typing import Any

from hypolog.result.collapse import Collapse, Equivalence

_NOT_DECIDED = (
    "It may still entail it: collapse is only sufficient for a recursive clause, a tautology or a comparison."
)


def collapse_line(result: Collapse) -> str:
    bindings = ", ".join(f"{variable} = {term}" for variable, term in result.substitution.items())
    verdict = {True: f"yes: {bindings}" if bindings else "yes", False: "no", None: "undecided"}[
        result.collapses
    ]
    return verdict if result.name is None else f"{result.name}: {verdict}"


def collapse_text(result: Collapse) -> str:
    if result.collapses is None:
        return "undecided: time ran out"
    if result.collapses:
        return f"{collapse_line(result)}\nThe first clause collapses into the second, and so entails it."
    consequence = ", and so does not entail it." if result.entails is False else f".\n{_NOT_DECIDED}"
    return f"no\nThe first clause does not collapse into the second{consequence}"


def collapse_json(result: Collapse) -> dict[str, Any]:
    substitution = dict(result.substitution) if result.collapses else None
    fields = {"name": result.name, "collapses": result.collapses, "substitution": substitution}
    return fields if result.name is not None else {**fields, "entails": result.entails}


def equivalence_text(result: Equivalence) -> str:
    verdict = {True: "equivalent", False: "not equivalent", None: "undecided: time ran out"}[
        result.equivalent
    ]
    forward, backward = map(collapse_line, result)
    return f"{verdict}\nfirst into second: {forward}\nsecond into first: {backward}"


def equivalence_json(result: Equivalence) -> dict[str, Any]:
    forward, backward = map(collapse_json, result)
    return {"equivalent": result.equivalent, "forward": forward, "backward": backward}
