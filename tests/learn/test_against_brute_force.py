"""On small random tasks, the learner must agree with an enumeration of every clause."""

from random import Random

import pytest

from hypolog.search.rules import sample
from hypolog.search.rules.learning import learn
from learn.small_worlds import SEEDS, fact_text, hyp_file, least_size, popper_folder, random_task


def assert_agrees(task, least):
    learned = learn(task, optimal=True, timeout=60)
    assert learned.exhaustive
    assert (learned.size if learned.optimal else float("inf")) == least, learned.program


@pytest.mark.parametrize("datalog", [True, False])
@pytest.mark.parametrize("seed", SEEDS)
def test_popper_space(tmp_path, seed, datalog):
    task = random_task(Random(2 * seed + datalog), datalog=datalog)
    assert_agrees(popper_folder(tmp_path, *task), least_size(*task))


@pytest.mark.parametrize("seed", SEEDS)
def test_three_arguments(tmp_path, seed):
    task = random_task(Random(f"three {seed}"), {"a": 1, "p": 2, "q": 2, "r": 3})
    assert_agrees(popper_folder(tmp_path, *task), least_size(*task))


@pytest.mark.parametrize("seed", SEEDS)
def test_directions(tmp_path, seed):
    random = Random(f"directions {seed}")
    world, positives, negatives = task = random_task(random)
    world.modes = {name: random.choices(["in", "out"], k=arity) for name, arity in world.arities.items()}
    world.modes["t"] = ["in", random.choice(["in", "out"])][: world.arity]
    assert_agrees(popper_folder(tmp_path, *task), least_size(world, positives, negatives))


@pytest.mark.parametrize("seed", SEEDS)
def test_computed_relations(tmp_path, seed):
    world, *_ = task = random_task(Random(f"computed {seed}"))
    background = (
        fact_text(world).replace("p(", "stored(") + "\n:- dynamic stored/2.\np(X, Y) :- stored(X, Y)."
    )
    assert_agrees(popper_folder(tmp_path, *task, background=background), least_size(*task))


CONSTRAINTS = {
    ":- clause(C), #count{Vars : body_literal(C,p,_,Vars)} > 1.": lambda body: (
        [n for n, _ in body].count("p") < 2
    ),
    ":- clause(C), not body_literal(C,a,_,_).": lambda body: "a" in dict(body),
    ":- body_literal(_,q,_,(0,_)).": lambda body: all(v[0] != 0 for n, v in body if n == "q"),
    "bad_body(p,(X,Y)) :- vars(2,(X,Y)), X != 0.": lambda body: all(v[0] == 0 for n, v in body if n == "p"),
}


@pytest.mark.parametrize("seed", SEEDS)
def test_constraints(tmp_path, seed):
    task = random_task(Random(f"constraints {seed}"))
    constraint, allowed = list(CONSTRAINTS.items())[seed % len(CONSTRAINTS)]
    assert_agrees(popper_folder(tmp_path, *task, constraint), least_size(*task, allowed))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sample_that_must_grow(tmp_path, seed, monkeypatch):
    for name in ("_FIRST_POSITIVES", "_FIRST_NEGATIVES", "_LEAST_GROWTH"):
        monkeypatch.setattr(sample, name, 1)
    task = random_task(Random(f"sample {seed}"))
    assert_agrees(popper_folder(tmp_path, *task), least_size(*task))


@pytest.mark.parametrize("seed", SEEDS)
def test_hyp_space(tmp_path, seed):
    task = random_task(Random(f"hyp {seed}"), repeats=True, datalog=False)
    max_clauses = [1, 2, 99][seed % 3]
    path = hyp_file(tmp_path, *task, f"max_clauses = {max_clauses}")
    assert_agrees(path, least_size(*task, max_clauses=max_clauses))
