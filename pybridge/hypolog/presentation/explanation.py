"""Why an example is covered or is not, as text and as JSON."""

import re
from collections.abc import Iterator
from typing import Any

from hypolog.result.evaluation import Explanation, Failure, Step

_MOST_INDENTED = 30
_LABELS = {"pos": "positive", "neg": "negative"}
_GROUNDS = {"rule": "by a background rule", "fact": "a fact", "builtin": "by Prolog", "no_proof": "no proof"}
_POSSIBLY = re.compile(r"'possibly (?:[^'\\]|\\.)*'")


def explanation_text(explanation: Explanation) -> str:
    sections = [[_verdict(explanation)]]
    sections += (list(_failure_lines(failure)) for failure in explanation.failures)
    if explanation.proof:
        sections.append(list(_proof_lines(explanation)))
    text = "\n\n".join("\n".join(lines) for lines in sections)
    if _POSSIBLY.search(text):
        text += "\n\n'possibly NAME' holds of a fact of an open relation unless that is known to be false."
    return text


def _verdict(explanation: Explanation) -> str:
    example, predicted = explanation.example, explanation.predicted
    rule = explanation.proof[0].clause if explanation.proof else None
    if predicted is None:
        text = f"{example} is {'covered' if explanation.covered else 'not covered'}"
        text += f" by rule {rule.number}." if rule else "."
        labels = " and ".join(_LABELS[label] for label in explanation.labels)
    else:
        text = f"{example}{'' if explanation.covered else ' is not covered'}: the class is {predicted}"
        text += f", by rule {rule.number}." if rule else ", as no rule applies."
        labels = " and ".join(explanation.labels)
    return f"{text} It is labelled {labels}." if labels else text


def _proof_lines(explanation: Explanation) -> Iterator[str]:
    if rule := explanation.proof[0].clause:
        yield f"Rule {rule.number}, line {rule.line}: {rule.text}"
    goals = ["  " * (1 + min(step.depth, _MOST_INDENTED)) + step.goal for step in explanation.proof]
    width = min(60, max(map(len, goals)))
    yield from (
        f"{goal:<{width}}  % {_ground(step)}" for goal, step in zip(goals, explanation.proof, strict=True)
    )
    if not explanation.proof_is_whole:
        yield f"  ... the proof goes on after these {len(goals)} steps"


def _ground(step: Step) -> str:
    if step.clause:
        return f"by rule {step.clause.number}"
    return "no counter-example" if step.goal.startswith("\\+ (") else _GROUNDS[step.ground]


def _failure_lines(failure: Failure) -> Iterator[str]:
    yield f"Rule {failure.clause.number}, line {failure.clause.line}: {failure.clause.text}"
    yield from (f"  {name:<8} {text}".rstrip() for name, text in _findings(failure))
    for below in failure.below:
        yield from (f"    {line}" for line in _failure_lines(below))


def _findings(failure: Failure) -> Iterator[tuple[str, str]]:
    if failure.kind == "head":
        yield "Its head does not match.", ""
    elif failure.kind == "holds":
        yield "It holds, but is not reached: an earlier rule cuts, throws or does not end.", ""
    else:
        if failure.bindings:
            yield "with", ", ".join(f"{name} = {value}" for name, value in failure.bindings)
        if failure.held:
            yield "holds", ", ".join(failure.held)
        yield {"false": "fails", "error": "throws", "endless": "loops"}[failure.kind], failure.literal
        if because := ", ".join(failure.counterexample) or failure.error:
            yield "because", because
        if failure.instead:
            yield "there is", ", ".join(failure.instead)


def explanation_json(explanation: Explanation) -> dict[str, Any]:
    rule = explanation.proof[0].clause if explanation.proof else None
    return {
        "example": explanation.example,
        "covered": explanation.covered,
        **({} if explanation.predicted is None else {"class": explanation.predicted}),
        "labels": explanation.labels,
        "rule": rule._asdict() if rule else None,
        "proof": [
            {
                "depth": s.depth,
                "goal": s.goal,
                "ground": s.ground,
                "rule": s.clause.number if s.clause else None,
            }
            for s in explanation.proof
        ],
        "proof_is_whole": explanation.proof_is_whole,
        "failures": list(map(_failure_json, explanation.failures)),
        "remarks": explanation.remarks,
    }


def _failure_json(failure: Failure) -> dict[str, Any]:
    return {
        "rule": failure.clause._asdict(),
        "kind": failure.kind,
        "literal": failure.literal,
        "held": failure.held,
        "bindings": dict(failure.bindings),
        "counterexample": failure.counterexample,
        "instead": failure.instead,
        "error": failure.error,
        "below": list(map(_failure_json, failure.below)),
    }
