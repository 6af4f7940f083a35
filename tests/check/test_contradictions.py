from random import Random

import pytest

from hypolog.deadline import Deadline
from hypolog.search.check import grounding
from hypolog.search.check.report import check
from hypolog.text.source import Source

RULES = (
    "near(X, Y) :- on(X, Y). near(X, Y) :- on(Y, X). both(X, Y) :- on(X, Y), not red(Y). open on/2, red/1."
)


def verdict(body, evidence):
    text = f"hypothesis h: t(X) <-> {body}.\n{RULES} {evidence}"
    return check(Source("test.hyp", text), Deadline(30)).verdicts[0].verdict


@pytest.mark.parametrize("seed", range(40))
def test_the_verdict_is_that_of_trying_every_object(seed, monkeypatch):
    random = Random(seed)
    atoms = [f"{name}({pair})" for name in ("on", "near", "both") for pair in ("A, B", "B, A")] + ["red(B)"]
    body = " & ".join(random.choice(["", "not "]) + atom for atom in random.sample(atoms, 3))
    negation, label = random.choice([("", ""), ("not ", "not ")])
    case = f"{negation}(exists A, B: on(X, A) & {body})", f"{label}t(a). on(a, b). not red(b)."
    quickly = verdict(*case)
    monkeypatch.setattr(grounding, "contradicts_itself", lambda *_: False)
    assert quickly == verdict(*case)


def test_a_contradiction_is_seen_among_many_objects():
    body = "exists A, B, C: on(X, A) & on(A, B) & on(B, C) & not near(C, B)"
    assert verdict(body, "t(a). " + " ".join(f"red(o{n})." for n in range(2000))) == "refuted"
