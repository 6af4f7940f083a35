"""Backgrounds that are more than tables of facts, and those that misbehave."""

import pytest

from hypolog.search.rules.learning import learn
from popper_tasks import write_task

BIAS = "head_pred(t,1). body_pred(odd_one,1). body_pred(good,1)."
GOOD = "good(1). good(2).\n"


def learn_from(
    tmp_path, background, bias=BIAS, positives=("t(1)", "t(2)"), negatives=("t(3)", "t(4)"), **options
):
    return learn(write_task(tmp_path, background, positives, negatives, bias), timeout=60, **options)


@pytest.mark.parametrize(
    ("definition", "remark", "optimal"),
    [
        ("odd_one(_) :- halt.", "odd_one(1) tried to halt", True),
        ("odd_one(_) :- abort.", "odd_one(1) tried to halt", True),
        ("odd_one(X) :- X > a.", "odd_one(1) raised an error", True),
        ("odd_one(_) :- throw(ball).", "odd_one(1) raised an error (ball)", True),
        ("odd_one(X) :- undefined_here(X).", "undefined_here/1", True),
        ("odd_one(X) :- odd_one(X).", "odd_one(1) did not end", False),
        ("odd_one(X) :- odd_one(s(X)), odd_one(X).", "odd_one(1) did not end", False),
        ("odd_one(_) :- catch((repeat, fail), _, fail).", "odd_one(1) did not end", False),
        ("odd_one(_) :- catch((repeat, fail), _, true), repeat, fail.", "odd_one(1) did not return", False),
        ("odd_one(_) :- sleep(1000).", "odd_one(1) did not return", False),
    ],
)
def test_a_call_that_goes_wrong_is_not_proved(tmp_path, definition, remark, optimal):
    learned = learn_from(tmp_path, GOOD + definition, proof_budget=100_000)
    assert (learned.program, learned.optimal) == ("t(A) :- good(A).\n", optimal)
    (warning,) = learned.remarks
    assert remark in warning


def test_a_rule_that_loops_on_a_negative_does_not_fit(tmp_path):
    background = "odd_one(X) :- X < 3, !.\nodd_one(X) :- odd_one(X).\n"
    background += "good(1). good(2). good(3). fine(1). fine(2). fine(4)."
    learned = learn_from(tmp_path, background, BIAS + "body_pred(fine,1).", proof_budget=10_000)
    assert (learned.size, learned.fits, learned.optimal) == (3, True, False)


def test_a_rule_that_throws_stands_after_the_one_that_proves_the_example(tmp_path):
    learned = learn_from(tmp_path, "odd_one(X) :- X < 3.\ngood(a).", positives=["t(a)", "t(1)", "t(2)"])
    assert (learned.program, learned.fits) == ("t(A) :- good(A).\nt(A) :- odd_one(A).\n", True)


def test_a_slow_call_is_not_taken_for_false(tmp_path):
    learned = learn_from(tmp_path, "good(3). odd_one(X) :- forall(between(1, 1500000, _), true), X < 3.")
    assert (learned.program, learned.optimal) == ("t(A) :- odd_one(A).\n", True)


def test_what_the_background_prints_is_not_output(hypolog, tmp_path):
    background = (
        GOOD + ":- writeln(noise), shell('echo noise').\nodd_one(_) :- writeln(noise), read(_), fail."
    )
    done = hypolog("learn", write_task(tmp_path, background, ["t(1)"], ["t(3)"], BIAS))
    assert done.returncode == 0 and "noise" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    "background",
    [
        ":- op(700, xfx, likes).\n1 likes tea. 2 likes tea.\ngood(X) :- X likes tea.",
        "good(1).\n:- if(fail).\ngood(3).\n:- else.\ngood(2).\n:- endif.",
        "low --> [1].\nlow --> [2].\ngood(X) :- phrase(low, [X]).",
        ":- table good/1.\ngood(X) :- good(Y), succ(X, Y), X > 0.\ngood(2).",
        ":- use_module(library(clpfd)).\ngood(X) :- X #< 3.",
        ":- initialization(setup).\n:- dynamic good/1.\nsetup :- forall(between(1, 2, X), assertz(good(X))).",
        "good(1).\n:- consult(more).",
        "#!/usr/bin/env swipl\ngood(X) :- succ(X, a).\nsucc(1, a). succ(2, a).",
        "good(1). good(2).\n:- halt.",
        "good(1). good(2).\natom_length(a, b).",
    ],
)
def test_the_background_is_any_prolog_program(tmp_path, background):
    (tmp_path / "more.pl").write_text(":- multifile good/1.\ngood(2).\n")
    learned = learn_from(tmp_path, background, "head_pred(t,1). body_pred(good,1).")
    assert (learned.program, learned.fits) == ("t(A) :- good(A).\n", True)


def test_an_impure_test_is_called_once_its_arguments_are_bound(tmp_path):
    background = "more(A, B) :- nonvar(A), nonvar(B), A > B.\nlimit(3)."
    learned = learn_from(tmp_path, background, "head_pred(t,1). body_pred(more,2). body_pred(limit,1).")
    assert (learned.program, learned.optimal) == ("t(A) :- limit(B), more(B, A).\n", True)


def test_directions_may_be_partial(tmp_path):
    bias = "head_pred(t,1). body_pred(twice,2). body_pred(small,1). direction(small,(in,))."
    learned = learn_from(tmp_path, "twice(A, B) :- B is 2 * A.\nsmall(A) :- A < 5.", bias)
    assert (learned.program, learned.remarks) == ("t(A) :- twice(A, B), small(B).\n", ())


def test_facts_with_variables_and_compound_terms(tmp_path):
    background = "colour(1, rgb(1, 0, 0)). colour(2, _). colour(3, rgb(0, 0, 1)). reddish(rgb(1, _, _))."
    learned = learn_from(tmp_path, background, "head_pred(t,1). body_pred(colour,2). body_pred(reddish,1).")
    assert (learned.program, learned.fits) == ("t(A) :- colour(A, B), reddish(B).\n", True)


def test_a_background_that_calls_the_target_forbids_a_claim_of_optimality(tmp_path):
    learned = learn_from(tmp_path, GOOD + "odd_one(X) :- succ(Y, X), t(Y).")
    assert (learned.program, learned.fits, learned.optimal) == ("t(A) :- good(A).\n", True, False)
