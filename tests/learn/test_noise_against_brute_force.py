"""With `noisy` and `optimal`, the learner must agree with an enumeration of every program."""

from itertools import product
from random import Random

import pytest

from hypolog.search.rules.learning import learn
from hypolog.search.rules.noise.gathering import Gatherer
from learn.small_worlds import SEEDS, World, hyp_file, least_cost, popper_folder

ARITIES = {"a": 1, "b": 1, "p": 2, "q": 2}


def noisy_task(random, moded=False, **settings):
    """Large enough for several rules to pay."""
    arity = random.choice([1, 2])
    size, max_variables = (random.randint(26, 32), 3) if arity == 1 else (7, 4)
    facts = {}
    for name, width in ARITIES.items():
        density = 0.5 if width == 1 else random.choice([1.0, 1.5, 2.5]) / size
        facts[name] = {row for row in product(range(size), repeat=width) if random.random() < density}
    world = World(facts, ARITIES, size, arity, max_variables, 3, **settings)
    if moded:
        world.modes = {name: random.choices(["in", "out"], k=width) for name, width in ARITIES.items()}
        world.modes["p"][random.randrange(2)] = "out"
        world.modes["t"] = ["in", random.choice(["in", "in", "out"])][:arity]
    everything = list(product(range(size), repeat=arity))
    rules = [(1 + len(body), world.covered(body)) for body in world.bodies()]
    useful = sorted({tuple(sorted(c)) for _, c in rules if 5 < len(c) < len(everything) / 2})
    planted = set().union(*random.sample(useful, min(len(useful), 2)))
    positives = frozenset(planted ^ set(random.sample(everything, 3)))
    return rules, world, positives, frozenset(everything) - positives


def assert_least(task, least, proved=True):
    learned = learn(task, noisy=True, optimal=True, timeout=20)
    assert learned.size + learned.fn + learned.fp == least, learned.program
    assert learned.optimal or not proved
    assert (len(learned.missed), len(learned.wrongly_covered)) == (learned.fn, learned.fp)


@pytest.mark.parametrize("moded", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_popper_space(tmp_path, seed, moded):
    rules, *task = noisy_task(Random(f"noise {seed} {moded}"), moded, datalog=seed % 2 == 0)
    assert_least(popper_folder(tmp_path, *task), least_cost(rules, *task[1:]))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_limit_on_rules(tmp_path, seed):
    rules, *task = noisy_task(Random(f"limit {seed}"), repeats=True, datalog=False)
    most = 1 + seed % 2
    assert_least(hyp_file(tmp_path, *task, f"max_clauses = {most}"), least_cost(rules, *task[1:], most))


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_constraints_are_kept_and_no_proof_overlooks_them(tmp_path, seed):
    _, world, *labels = noisy_task(Random(f"constraint {seed}"))
    allowed = [body for body in world.bodies() if [name for name, _ in body].count("p") < 2]
    least = least_cost([(1 + len(body), world.covered(body)) for body in allowed], *labels)
    constraint = ":- clause(C), #count{Vars : body_literal(C,p,_,Vars)} > 1."
    learned = learn(popper_folder(tmp_path, world, *labels, constraint), noisy=True, optimal=True, timeout=20)
    assert all(clause.text.count("p(") < 2 for clause in learned.clauses)
    assert learned.ending == "finished"
    assert not learned.optimal or learned.size + learned.fn + learned.fp == least


@pytest.mark.parametrize("seed", SEEDS)
def test_the_survey_has_the_parts_that_grow_in_pieces(tmp_path, seed, monkeypatch):
    """No beam helps, and the planted rule must bind two variables before it can compare them."""
    monkeypatch.setattr(Gatherer, "scout", lambda *_: None)
    random, arities = Random(f"pieces {seed}"), {"p": 2, "q": 2, "r": 2}
    pairs = list(product(range(14), repeat=2))
    facts = {name: set(random.sample(pairs, count)) for name, count in (("p", 22), ("q", 22), ("r", 60))}
    modes = {"t": ["in"], "p": ["in", "out"], "q": ["in", "out"], "r": ["in", "in"]}
    world = World(facts, arities, 14, 1, 4, 4, modes=modes)
    planted = [("p", (0, 1)), ("q", (0, 2)), ("r", (1, 2)), ("p", (1, 3))][: 3 + seed % 2]
    positives = world.covered(planted) ^ {(0,)}
    negatives = frozenset(product(range(14))) - positives
    # Each example stands three times, so that large rules pay.
    rules = {(1 + len(body), world.covered(body)) for body in world.bodies()}
    least = least_cost([(size, thrice(c)) for size, c in rules], thrice(positives), thrice(negatives))
    world.facts = {name: thrice(rows) for name, rows in facts.items()}
    assert_least(popper_folder(tmp_path, world, thrice(positives), thrice(negatives)), least)


def thrice(rows):
    return frozenset(tuple(value + 100 * copy for value in row) for row in rows for copy in range(3))
