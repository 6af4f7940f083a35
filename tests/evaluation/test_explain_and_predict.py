"""Explanations, predictions and exports for tasks that are not tables."""

import json
from pathlib import Path

import pytest

from hypolog import InputError, Source, check, learn
from hypolog.search.evaluation.applying import explain, predict
from hypolog.search.evaluation.export import export
from popper_tasks import write_task

EXAMPLES = Path(__file__).parents[2] / "examples"
BOXES, SAFE = EXAMPLES / "evaluation/boxes.hyp", EXAMPLES / "evaluation/safe.pl"


def program(text):
    return Source("p.pl", text)


@pytest.fixture
def hyp(tmp_path):
    def write(text, name="task.hyp"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def verdicts(predictions):
    return {item.subject: item.value for item in predictions.items}


def test_a_universal_fails_with_its_counterexample(hypolog):
    done = hypolog("explain", BOXES, "--program", SAFE, "safe(box5).", "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["covered"], result["labels"]) == (1, False, ["neg"])
    assert result["failures"][0]["counterexample"] == [
        "holds(box5, mirror)",
        "glass(mirror)",
        "\\+ sealed(mirror)",
    ]


def test_the_bindings_are_those_that_got_furthest(hyp):
    task = hyp("target t/1. t(a). r(a, b). r(a, c). r(a, d). p(c). colour(c, blue).")
    (failure,) = explain(task, program("t(X) :- r(X, Y), p(Y), colour(Y, red)."), "t(a)").failures
    assert (failure.literal, failure.bindings) == ("colour(c, red)", (("X", "a"), ("Y", "c")))
    assert failure.instead == ("colour(c, blue)",)


def test_a_proof_goes_through_recursion_and_the_background(hyp):
    task = hyp("target t/2. t(a, b). link(X, Y) :- e(X, Y). e(a, b). e(b, c).")
    found = explain(task, program("t(X, Y) :- link(X, Y).\nt(X, Z) :- link(X, Y), t(Y, Z)."), "t(a, c)")
    assert (found.covered, found.labels) == (True, ())
    assert [(step.depth, step.goal, step.ground) for step in found.proof] == [
        (0, "t(a, c)", "clause"),
        (1, "link(a, b)", "rule"),
        (2, "e(a, b)", "fact"),
        (1, "t(b, c)", "clause"),
        (2, "link(b, c)", "rule"),
        (3, "e(b, c)", "fact"),
    ]


def test_failures_of_every_kind(hyp):
    task = hyp("target t/1. t(a). w(a, 1). w(a, heavy). p(b).")
    text = "t(b).\nt(X) :- w(X, W), W > 2.\nt(X) :- t(X).\nt(X) :- inv(X).\nt(_).\ninv(X) :- p(X)."
    failures = explain(task, program(text), "t(a)", proof_budget=5000).failures
    assert [failure.kind for failure in failures] == ["head", "error", "error", "false", "holds"]
    assert failures[1].literal == "heavy > 2"
    assert failures[3].below[0].literal == "p(a)"
    (looping,) = explain(task, program("t(X) :- t(X)."), "t(a)", proof_budget=5000).failures
    assert looping.kind == "endless"


def test_a_long_proof_is_cut_short(hyp):
    text = "t(0).\nt(N) :- N > 0, M is N - 1, t(M)."
    found = explain(hyp("target t/1. t(0)."), program(text), "t(5000)")
    assert (found.covered, len(found.proof), found.proof_is_whole) == (True, 1000, False)


@pytest.mark.parametrize(
    "form", ["{}", "safe(box1), {}", "safe(box1). :- {}", "safe({})", "safe(X)", "safe(", ""]
)
def test_an_example_is_never_run(form, tmp_path):
    mark = tmp_path / "mark"
    example = form.format(f"open('{mark}', write, s)")
    if form == "safe({})":
        assert not explain(BOXES, SAFE, example).covered
    else:
        with pytest.raises(InputError, match="EXAMPLE:"):
            explain(BOXES, SAFE, example)
    assert not mark.exists()


def test_things_are_found_though_only_a_negation_speaks_of_them():
    found = predict(
        EXAMPLES / "evaluation/new_boxes.hyp", program("safe(B) :- \\+ (holds(B, I), \\+ sealed(I)).")
    )
    assert verdicts(found) == {"safe(box10)": True, "safe(box11)": False, "safe(box12)": True}


def test_a_wider_target_lists_its_candidates(hyp):
    data = hyp("parent(a, b). parent(a, c). parent(d, e).")
    found = predict(data, program("sibling(X, Y) :- X \\= Y, parent(P, X), parent(P, Y)."))
    assert [atom for atom, value in verdicts(found).items() if value] == ["sibling(b, c)", "sibling(c, b)"]


def test_endless_answers_need_examples(hyp):
    append = program("app([], L, L).\napp([H|T], L, [H|R]) :- app(T, L, R).")
    with pytest.raises(InputError, match="cannot list the answers of app/3"):
        predict(hyp("p(a)."), append, proof_budget=10_000)
    found = predict(hyp("p(a). app([a], [b], [b, a]). not app([a], [], [a])."), append)
    assert verdicts(found) == {"app([a], [b], [b, a])": False, "app([a], [], [a])": True}


def test_new_facts_in_a_folder_or_a_prolog_file(hyp, tmp_path):
    folder = write_task(tmp_path / "new", "p(a). p(b). q(b).", [], [], "")
    for data in (folder, hyp("p(a). p(b). q(b).", "facts.pl")):
        assert verdicts(predict(data, program("t(X) :- p(X), \\+ q(X)."))) == {"t(a)": True, "t(b)": False}


def test_rules_come_from_the_task_or_a_standalone_program_and_old_facts_do_not(hyp):
    old = "big(X) :- size(X, S), S > 5.\nsize(a, 9).\nred(b).\n"
    rules, data = "t(X) :- size(X, _), big(X), \\+ red(X).", hyp("size(a, 1). size(b, 8).", "new.hyp")
    due = {"t(a)": False, "t(b)": True}
    assert verdicts(predict(data, program(rules), task=hyp(f"target t/1. t(a).\n{old}"))) == due
    assert verdicts(predict(data, program(f"{old}% The learned program:\n{rules}"))) == due
    assert any(remark.startswith("big/1 has no facts") for remark in predict(data, program(rules)).remarks)


def test_no_builtin_stands_in_for_a_relation_without_facts(hyp, tmp_path):
    kept = hyp("", "kept")
    found = predict(hyp(f"p('{kept}')."), program("t(X) :- p(X), delete_file(X)."))
    assert (list(verdicts(found).values()), kept.exists()) == ([False], True)


def test_a_relation_that_was_open_may_be_closed_in_new_data(hyp):
    rules = program("t(X) :- p(X), \\+ 'possibly q'(X).")
    assert verdicts(predict(hyp("p(a). p(b). q(b)."), rules)) == {"t(a)": True, "t(b)": False}


def unrefuted(task, text):
    result = check(Source(str(task), f"{task.read_text('utf-8')}\n{text}"), order=False)
    return all(verdict.verdict == "unrefuted" for verdict in result.verdicts)


@pytest.mark.parametrize(
    ("rules", "definition"),
    [
        ("t(X, red) :- p(X, _).", "t(X, Y) <-> exists Z: Y = red & p(X, Z)"),
        ("t(X, X) :- \\+ p(X, _).", "t(X, Y) <-> Y = X & not exists Z: p(X, Z)"),
        ("t(A, B) :- forall(p(A, C), p(B, C)).", "t(A, B) <-> forall C: p(A, C) -> p(B, C)"),
        ("t(A, B) :- \\+ (p(A, C), C \\= B).", "t(A, B) <-> forall C: p(A, C) -> C = B"),
        ("t(A, B) :- \\+ 'possibly p'(A, B), A \\= B.", "t(A, B) <-> not p(A, B) & A != B"),
        (":- dynamic(t/2).", "t(X, Y) <-> false"),
    ],
)
def test_definitions(hyp, rules, definition):
    assert (
        export(hyp("target t/2. t(a, b). p(a, b)."), program(rules)) == f"hypothesis learned: {definition}.\n"
    )


@pytest.mark.parametrize(
    "rules",
    [
        "t(X) :- inv(X, _).\ninv(X, Y) :- s(Y, X), \\+ s(_, Y).\nt(3).",
        "t(X) :- s(X, _), 1 is X mod 2.",
        "t(X) :- s(Y, X), even(Y).\neven(0).\neven(X) :- s(Y, X), t(Y).",
        "t(X) :- s(X, _), findall(Y, (s(Y, _), Y < X), L), length(L, N), ( N > 2 -> N < 4 ; N =:= 1 ).",
    ],
)
def test_what_a_definition_cannot_say_becomes_rules(hyp, rules):
    task = hyp("t(1). t(3). not t(0). not t(2). not t(4). s(0, 1). s(1, 2). s(2, 3). s(3, 4). target t/1.")
    assert unrefuted(task, export(task, program(rules)))


@pytest.mark.parametrize("name", ["trains", "ancestor", "append", "arch"])
def test_learned_programs_are_unrefuted(name):
    task = EXAMPLES / f"{name}.hyp"
    assert unrefuted(task, export(task, learn(task)))


def test_a_function_is_written_as_one(hyp):
    task = hyp("target t/1. t(a). not t(b). size(a) = 3. size(b) = 1.")
    definition = export(task, program("t(X) :- size(X, S), S >= 2."))
    assert definition == "hypothesis learned: t(X) <-> exists S: size(X) = S & S >= 2.\n"
    assert unrefuted(task, definition)


def test_export_runs_nothing_and_refuses_a_cut(tmp_path):
    mark = tmp_path / "mark"
    with pytest.raises(InputError, match=r"p.pl:2:1: a cut"):
        export(BOXES, program(f":- open('{mark}', write, _).\nsafe(X) :- holds(X, _), !."))
    assert not mark.exists()
