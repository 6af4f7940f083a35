"""Scoring, folds and held-out tests."""

import json
import re
from pathlib import Path

import pytest

from hypolog import InputError, Source
from hypolog.errors import OutOfTime
from hypolog.result.evaluation import Cell, Score
from hypolog.search.evaluation.evaluating import evaluate
from hypolog.search.evaluation.folds import learn_fold
from popper_tasks import write_task

EXAMPLES = Path(__file__).parents[2] / "examples"
BIAS = "head_pred(t,1). body_pred(p,1). body_pred(q,1)."


def counts(evaluation):
    score = evaluation.score
    return score.tp, score.fn, score.tn, score.fp


def program(text):
    return Source("p.pl", text)


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


@pytest.fixture
def task(tmp_path):
    positives, negatives = [f"t(a{n})" for n in range(7)], [f"t(b{n})" for n in range(5)]
    background = "".join(f"p(a{n}).\n" for n in range(7)) + "q(a0). q(b0). q(b1)."
    return write_task(tmp_path / "task", background, positives, negatives, BIAS)


def test_the_command_scores_a_program_beside_the_baseline(hypolog, task, tmp_path):
    done = hypolog("evaluate", task, "--program", written(tmp_path / "p.pl", "t(X) :- q(X)."), "--json")
    result = json.loads(done.stdout)
    assert [result[name] for name in ("tp", "fn", "tn", "fp")] == [1, 6, 3, 2]
    figures = [result[name] for name in ("accuracy", "baseline", "precision", "recall")]
    assert (done.returncode, figures) == (0, [4 / 12, 7 / 12, 1 / 3, 1 / 7])


@pytest.mark.parametrize("flags", [[], ["--standalone"]])
def test_what_learn_prints_is_a_program(hypolog, flags):
    saved = hypolog("learn", EXAMPLES / "ancestor.hyp", "--json", *flags)
    learned = json.loads(saved.stdout)
    scored = evaluate(EXAMPLES / "ancestor.hyp", program(learned["program"]))
    assert counts(scored) == (learned["tp"], 0, learned["tn"], 0)


def test_proofs_that_loop_throw_or_halt_count_as_not_proved(task):
    text = "t(a0) :- t(a0).\nt(a1) :- _ is foo + 1.\nt(b0) :- halt.\nt(X) :- p(X) ; q(X)."
    result = evaluate(task, program(text), proof_budget=10_000)
    assert (counts(result), result.trials[0].undecided) == ((5, 2, 4, 1), 3)
    assert "t(a0) does not end" in result.remarks[-1]


def test_a_long_honest_proof_survives_a_loop_before_it(task):
    text = "t(a0) :- t(a0).\nt(X) :- p(X), forall(between(1, 50000, _), p(X))."
    assert counts(evaluate(task, program(text), proof_budget=1_000_000)) == (6, 1, 5, 0)


def test_a_relation_that_nothing_defines_is_false_and_is_named(task):
    result = evaluate(task, program("t(X) :- p(X), \\+ nowhere(X)."))
    assert counts(result) == (7, 0, 5, 0)
    assert result.remarks[-1].startswith("nowhere/1 has no facts")


def test_a_program_may_be_tabled():
    text = ":- table ancestor/2.\nancestor(X, Z) :- ancestor(X, Y), ancestor(Y, Z).\n"
    text += "ancestor(X, Y) :- parent(X, Y)."
    result = evaluate(EXAMPLES / "ancestor.hyp", program(text))
    assert (result.accuracy, result.trials[0].undecided) == (1, 0)


def test_cuts_and_the_backgrounds_own_clauses_count(tmp_path):
    background = ":- use_module(library(lists)).\n:- op(700, xfx, is_a).\nt(a). p(b). p(c). q(c)."
    task = write_task(tmp_path, background, ["t(a)", "t(b)"], ["t(c)"], BIAS)
    assert counts(evaluate(task, program("t(X) :- q(X), !, fail.\nt(X) :- p(X)."))) == (2, 0, 1, 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t(X) :- p(X).\nt(X) :- p(X) q(X).", "p.pl:2:"),
        ("u(X) :- p(X).", "no clause for t/1"),
        ("", "no clause for t/1"),
        ("t(X) :- p(X).\n3.", "p.pl:2:1: this is not a clause"),
        ("t(X) :- p(X), 3.", "p.pl:1:1"),
        (":- halt.", "may not halt"),
    ],
)
def test_bad_programs(task, text, message):
    with pytest.raises(InputError, match=message):
        evaluate(task, program(text))


def test_a_program_that_learned_nothing_covers_nothing(task):
    result = evaluate(task, program(":- dynamic(t/1)."))
    assert (counts(result), result.score.precision) == ((0, 7, 5, 0), None)


@pytest.mark.parametrize(
    "options",
    [{}, {"folds": 1}, {"folds": 8}, {"folds": 2, "test": "x"}, {"program": program("t(_)."), "noisy": True}],
)
def test_bad_requests(task, options):
    with pytest.raises(InputError):
        evaluate(task, **options)


@pytest.fixture
def seen(monkeypatch):
    """The folds that are learned."""
    folds = []

    def spy(fold, deadline):
        folds.append(fold)
        return learn_fold(fold, deadline)

    monkeypatch.setattr("hypolog.search.evaluation.evaluating.learn_fold", spy)
    return folds


def test_folds_go_by_position_and_learn_from_the_rest(task, seen):
    result = evaluate(task, folds=3, noisy=True, optimal=True, timeout=90)
    for index, fold in enumerate(seen):
        due = [f"a{n}" for n in range(7) if n % 3 != index] + [f"b{n}" for n in range(5) if n % 3 != index]
        assert re.findall(r"[ab]\d", fold.task.examples.text) == due
        assert (fold.noisy, fold.optimal) == (True, True)
    assert 20 < seen[0].seconds < 30
    assert [(trial.score.tp, trial.score.tn) for trial in result.trials] == [(3, 2), (2, 2), (2, 1)]
    assert (result.accuracy, result.baseline, result.complete) == (1, 7 / 12, True)


def test_an_example_that_is_stated_twice_is_not_learned_from_when_it_is_tested(tmp_path, seen):
    positives = ["t(a)", "t(a)", "t(b)", "t(c)"]
    task = write_task(tmp_path, "p(a). p(b). p(c).", positives, ["t(d)", "t(e)"], BIAS)
    evaluate(task, folds=2)
    assert not any("t(a)" in fold.task.examples.text for fold in seen)


def test_each_fold_is_scored_by_its_own_program_alone(tmp_path):
    background = "p(a0). p(a2). q(a1). q(a3)."
    task = write_task(tmp_path, background, [f"t(a{n})" for n in range(4)], ["t(b0)", "t(b1)"], BIAS)
    assert counts(evaluate(task, folds=2)) == (0, 4, 2, 0)


@pytest.mark.parametrize("stop", [OutOfTime("out of time"), KeyboardInterrupt()])
def test_the_finished_folds_survive(task, stop, monkeypatch):
    def first_only(fold, deadline):
        if not fold.task.examples.name.endswith("fold 0"):
            raise stop
        return learn_fold(fold, deadline)

    monkeypatch.setattr("hypolog.search.evaluation.evaluating.learn_fold", first_only)
    result = evaluate(task, folds=3)
    assert (len(result.trials), result.complete) == (1, False)
    assert result.interrupted == isinstance(stop, KeyboardInterrupt)
    assert result.remarks[-1].startswith("Only 1 of 3 folds")


RULES = """target t/1.
reach(X, Y) :- e(X, Y).
reach(X, Y) :- reach(X, Z), e(Z, Y).
t(a). t(b). not t(c). e(a, b). e(b, a). e(c, d). p(a). last(c, d).
"""


def test_held_out_facts_take_the_place_of_the_old_and_keep_the_rules(tmp_path):
    task = written(tmp_path / "task.hyp", RULES)
    test = written(tmp_path / "test.hyp", "t(c). not t(a). not t(b). e(c, d). e(d, c). e(a, b).")
    result = evaluate(task, program("t(X) :- reach(X, X), \\+ last(X, _).\nt(X) :- p(X)."), test=test)
    assert (counts(result), result.baseline) == ((1, 0, 2, 0), 1 / 3)


def test_held_out_examples_alone_use_the_background_of_the_task(task, tmp_path):
    written(tmp_path / "test.n", "t(b0).\n")
    for name, text in [
        ("test.pl", "pos(t(a1)). pos(t(z)). neg(t(b0))."),
        ("test.hyp", "t(a1). t(z). not t(b0)."),
        ("test.f", "t(a1).\nt(z).\n"),
    ]:
        assert counts(evaluate(task, test=written(tmp_path / name, text))) == (1, 1, 1, 0)


def test_a_held_out_file_needs_examples(task, tmp_path):
    with pytest.raises(InputError, match="no example to test on"):
        evaluate(task, test=written(tmp_path / "test.hyp", "p(z)."))


def test_several_classes():
    cells = [Cell("a", "a", 3), Cell("a", "b", 1), Cell("b", "b", 2), Cell("c", "a", 1), Cell("c", "c", 5)]
    score = Score.of(cells, negative="c")
    assert (score.tp, score.fn, score.tn, score.fp, score.accuracy) == (5, 1, 5, 1, 10 / 12)
    assert score.precision == pytest.approx((3 / 4 + 2 / 3 + 1) / 3)
    assert score.recall == pytest.approx((3 / 4 + 1 + 5 / 6) / 3)
