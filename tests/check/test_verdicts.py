import json
import random
from itertools import combinations, permutations, product
from pathlib import Path

import pytest

from check.random_worlds import random_formula
from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.check import evaluation
from hypolog.search.check.report import check
from hypolog.text.source import Source, read_source

DEFINITIONS = Path(__file__).parents[2] / "examples" / "definitions"


def verdict(body, evidence):
    return check(Source("test.hyp", f"hypothesis h: t(X) <-> {body}.\n{evidence}")).verdicts[0]


@pytest.mark.parametrize(
    ("name", "unrefuted", "refuted"),
    [
        ("arch", "winston", "lintel stack"),
        ("desk", "carpenter", ""),
        ("equilateral", "by_sides by_angles", "two_sides"),
        ("foundation", "below_all", "below_some"),
        ("minimal", "least", "below_some"),
        ("predecessor", "immediate", "mixed"),
        ("prime", "corrected", "printed"),
    ],
)
def test_the_papers_definitions(name, unrefuted, refuted):
    expected = dict.fromkeys(unrefuted.split(), "unrefuted") | dict.fromkeys(refuted.split(), "refuted")
    result = check(read_source(DEFINITIONS / f"{name}.hyp"))
    assert {one.name: one.verdict for one in result.verdicts} == expected
    assert all(one.complete for one in result.verdicts)


def test_coextensive_definitions_need_not_entail_each_other(hypolog):
    done = hypolog("check", "--json", DEFINITIONS / "equilateral.hyp")
    result = json.loads(done.stdout)
    first, witness = result["order"][0], result["hypotheses"][2]["witness"]
    assert (done.returncode, first["by_entailment"], first["by_extension"]) == (0, False, True)
    assert (witness["examples"], witness["bindings"]) == (
        ["not equilateral(t2)"],
        {"X": "t2", "Y": "s4", "Z": "s5"},
    )


def test_a_refutation_in_words(hypolog, tmp_path):
    (tmp_path / "a.hyp").write_text(
        "hypothesis h: t(X) <-> exists Y: on(Y, X) & red(Y).\nt(a). on(b, a). red(a)."
    )
    done = hypolog("check", "a.hyp", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "h: refuted",
        "  t(a) is a positive example (a.hyp:2), but the definition fails there.",
        "  With X = a, the evidence gives:",
        "    there is no Y with on(Y, a) & red(Y)",
    ]


@pytest.mark.parametrize(
    ("body", "evidence", "blamed"),
    [
        ("exists Y: red(X) & on(Y, X)", "open red/1, on/2. t(a). not red(a).", 1),
        ("exists Y: on(Y, X)", "open on/2. t(a).", 0),
        ("exists Y: on(Y, X)", "open on/2. t(a). complete on(_, a).", 1),
        ("p(X) | not p(X)", "open p/1. not t(a).", 1),
        ("exists Y: p(Y)", "open p/1. t(a). not t(b). t(c).", 2),
        ("forall Y: Y = X", "t(a).", 0),
        ("forall Y: Y = X", "not t(a).", 1),
        ("forall Y: Y = X", "open p/1. not t(a).", 0),
        ("size(X) > 2", "size(a) = 3. t(a). not t(b).", 0),
        ("size(X) > 2 & size(X) < 1", "function size/1. t(a).", 1),
        (
            "exists Y: on(X, Y) & size(X) = size(Y)",
            "size(a) = 1. size(b) = 2. on(a, c). on(b, c). t(a). t(b).",
            2,
        ),
        ("size(X) = 3", "size(a) != 3. t(a).", 1),
        ("red(top(X))", "function top/1. complete red/1. t(a).", 1),
        ("f(X) = f(b)", "t(a).", 1),
        ("exists Y: X = s(Y)", "t(s(0)). not t(0).", 0),
        ("exists Y: X = [a|Y]", "t([a, b]). t([a]). not t([b]).", 0),
        ("X mod 2 = 0 & X / 2 >= 1.5", "t(4). not t(2). not t(a).", 0),
        ("even(X)", "even(X) :- 0 is X mod 2. t(4). not t(3). not t(a).", 0),
        ("even(X)", "even(X) :- 0 is X mod 2. t(3).", 1),
        ("long(X)", "long(X) :- N is 2 * length(X), N > 5. length(a) = 3. not t(a).", 1),
        ("long(X)", "long(X) :- N is 2 * length(X), N > 5. length(a) = 3. t(b).", 0),
        ("member(X, [a, b]) & atom(X)", "t(a). not t(c).", 0),
        ("many(X)", "many(X) :- findall(Y, on(Y, X), [_, _|_]). on(b, a). on(c, a). not t(a).", 1),
        ("clear(X)", "clear(X) :- not on(_, X). on(b, a). t(b). not t(a).", 0),
        (
            "up(X, c)",
            "up(X, Y) :- on(X, Y). up(X, Z) :- up(X, Y), on(Y, Z). open on/2. on(a, b). on(b, c). not t(a).",
            1,
        ),
        ("p(X) | exists Y: on(X, Y) & t(Y)", "p(c). on(a, b). on(b, c). not t(a).", 1),
        ("p(X)", "complete t/1. t(a). p(a). p(b).", 1),
    ],
)
def test_semantics(body, evidence, blamed):
    witness = verdict(body, evidence).witness
    assert (len(witness.examples) if witness else 0) == blamed


def test_a_test_that_may_miss_a_refutation_says_so():
    endless = "forall Y: exists Z: r(Y, Z) & not r(Y, Y) & forall W: r(Z, W) -> r(Y, W)"
    assert verdict(endless, "open r/2. t(a).")[1:5] == ("unrefuted", None, False, False)
    assert not verdict("loops(X)", "loops(X) :- between(1, inf, Y), Y < 0, X = Y. t(a).").complete


PREDECESSOR = "exists Z: forall Y: gt(Z, X) & (not gt(Y, X) | not gt(Z, Y))"


def test_what_no_finite_evidence_can_refute():
    assert verdict("forall Y: exists Z: p(X, Y, Z)", "open p/3. t(a).")[4:] == (True, "")
    assert "gt(a, a)" in verdict(PREDECESSOR, "open gt/2. t(a). not t(b). gt(b, a).").proviso
    assert verdict(PREDECESSOR, "open gt/2. t(a). gt(a, a).").verdict == "refuted"
    assert not verdict(PREDECESSOR, "t(a). gt(b, a).").irrefutable
    assert not verdict("exists Z: forall Y: p(Y, X) & q(Z, Y)", "open p/2, q/2. t(a).").irrefutable
    assert not verdict("exists Z: forall Y: Z > X & Y >= X", "open p/1. t(1).").irrefutable


def test_irrefutable_definitions_survive_complete_diagrams():
    rng, proved = random.Random(1), 0
    for _ in range(90):
        prefix = rng.choice(["exists Y: forall Z", "forall Y: exists Z"])
        body = f"{prefix}: {random_formula(rng, ['X', 'Y', 'Z'], 2, 0, ('r', 'r'))}".replace("a)", "X)")
        result = verdict(body, "open r/2. t(a).")
        proved += result.irrefutable
        for _ in range(3 * result.irrefutable):
            rows = [(a, b) for a, b in product("ab", repeat=2)]
            facts = [
                f"{'not ' * (rng.random() < 0.5 or (a == b and bool(result.proviso)))}r({a}, {b})."
                for a, b in rows
            ]
            evidence = " ".join(["open r/2.", *facts, *(f"{rng.choice(['', 'not '])}t({x})." for x in "ab")])
            assert verdict(body, evidence).verdict == "unrefuted", (body, evidence)
    assert proved > 1


@pytest.mark.parametrize(
    ("specific", "general", "entails"),
    [
        ("X > 3", "X >= 2", True),
        ("X >= 2", "X > 3", False),
        ("p(X, f(X))", "exists Y: p(X, Y)", True),
        ("exists Y: p(X, Y)", "p(X, f(X))", False),
        ("exists Y: forall Z: p(Y, Z)", "forall Z: exists Y: p(Y, Z)", True),
        ("forall Y, Z: p(Y, Z) | p(Z, X)", "p(X, X)", True),
        ("exists Y: Y = X & q(Y)", "q(X)", True),
    ],
)
def test_entailment(specific, general, entails):
    text = f"hypothesis g: t(X) <-> {general}. hypothesis s: t(X) <-> {specific}."
    assert check(Source("test.hyp", text)).comparisons[0].by_entailment is entails


@pytest.mark.parametrize(
    "evidence",
    [
        "on(a, b). up(X) :- on(X, _).\nnot up(a).",
        "on(a, b). up(X, Y) :- on(X, Y). up(X, Y) :- up(Y, X).\nnot up(b, a).",
        "open p/1. q(X) :- p(X). r(X) :- not p(X). not q(a).\nnot r(a).",
    ],
)
def test_evidence_that_contradicts_its_rules_names_the_line(evidence):
    with pytest.raises(InputError, match=r"test.hyp:3:1: this (is contradictory|contradicts)"):
        verdict("X = a", evidence)


def test_a_timeout_is_undecided(hypolog, tmp_path):
    bound = ", ".join(f"V{n}" for n in range(21))
    pigeons = " & ".join(f"e(V{a}, V{b})" for a, b in combinations(range(21), 2))
    holes = " ".join(f"e({a}, {b})." for a, b in permutations(range(20), 2))
    # Each pigeon shuns a hole of its own, so that no two are interchangeable.
    pigeons += "".join(f" & may{n}(V{n})" for n in range(20))
    holes += "".join(f" may{n}({hole})." for n, hole in permutations(range(20), 2))
    (tmp_path / "hard.hyp").write_text(f"hypothesis h: t(X) <-> exists {bound}: {pigeons}. t(a). {holes}")
    done = hypolog("check", "--json", "--timeout", 2, tmp_path / "hard.hyp")
    assert (done.returncode, json.loads(done.stdout)["hypotheses"][0]["verdict"]) == (3, "undecided")


@pytest.mark.parametrize(
    ("body", "evidence", "expected"),
    [
        ("exists M: next(X, M) & M > 3", "age(a, 3). next(X, M) :- age(X, N), M is N + 1.", "unrefuted"),
        ("forall M: next(X, M) -> M < 4", "age(a, 3). next(X, M) :- age(X, N), M is N + 1.", "refuted"),
        (
            "exists N: size(X, N) & N > 1",
            "in(b, a). in(c, a). size(X, N) :- aggregate_all(count, in(_, X), N).",
            "unrefuted",
        ),
        ("forall Y: d(Y)", "open r/2. not t(b). d(X) :- r(X, Y), r(Y, Z), X != Z.", "refuted"),
        ("forall Y: d(Y)", "open r/2. d(X) :- r(X, Y), not r(Y, X).", "unrefuted"),
        ("not exists Y: e(X, Y) & t(Y)", "e(b, b).", "refuted"),
    ],
)
def test_computed_values_and_hidden_quantifiers(body, evidence, expected):
    found = verdict(body, f"t(a). {evidence}")
    assert (found.verdict, found.complete) == (expected, True)


def test_a_hard_search_is_made_once(monkeypatch):
    calls, solve = [], evaluation.solve_by_collapse
    monkeypatch.setattr(evaluation.Evaluator, "patience", lambda *_: 1)
    monkeypatch.setattr(evaluation, "solve_by_collapse", lambda *args: calls.append(args) or solve(*args))
    found = verdict("exists A, B, C: e(A, B) & e(B, C) & e(C, A)", "not t(a). e(a, b). e(b, c). e(c, a).")
    assert (found.verdict, len(calls)) == ("refuted", 1)


@pytest.mark.parametrize(
    ("general", "specific", "expected"),
    [
        ("exists Z: forall Y: member(Y, Z)", "forall Y: exists Z: member(Y, Z)", False),
        ("number(X)", "integer(X)", None),
    ],
)
def test_what_is_not_entailed(general, specific, expected):
    text = f"t(a). member(a, a). hypothesis g: t(X) <-> {general}. hypothesis s: t(X) <-> {specific}."
    assert check(Source("test.hyp", text)).comparisons[0].by_entailment is expected


def test_many_comparisons_of_unknown_values():
    ring = " & ".join(f"f({n}) < f({(n + 1) % 200})" for n in range(200))
    source = Source("test.hyp", f"function f/1. t(a). hypothesis h: t(X) <-> {ring}.")
    assert check(source, Deadline(30)).verdicts[0].verdict == "refuted"
