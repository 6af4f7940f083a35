"""Worlds like games, where near misses, implied literals and synonyms prune most, against every clause."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from hypolog.search import executor
from hypolog.search.executor.base import InProcess
from hypolog.search.rules import learner, shared_proof
from hypolog.search.rules.learning import learn
from learn.small_worlds import SEEDS, World, least_size, popper_folder, random_task

STATES, PLAYERS, SQUARES = range(5), range(5, 8), range(8, 11)
EXAMPLES = frozenset(product(STATES, PLAYERS))


class Game(World):
    def literals(self):
        """Only those that hold of some example, which spares most of the enumeration."""
        return [literal for literal in super().literals() if self.covered([literal]) & EXAMPLES]


def game(random, datalog):
    def some(*domains, share=0.45):
        return {row for row in product(*domains) if random.random() < share}

    may = set(product(PLAYERS, SQUARES[: random.choice([2, 3])]))
    beside = {pair for pair in some(SQUARES, SQUARES, share=0.3) if pair[0] != pair[1]}
    facts = {
        "turn": {(state, random.choice(PLAYERS)) for state in STATES},
        "owns": some(STATES, PLAYERS, SQUARES, share=0.3),
        "may": may,
        "can": may if random.random() < 0.7 else some(PLAYERS, SQUARES),
        "beside": beside | {pair[::-1] for pair in beside},
        "role": {(player,) for player in PLAYERS[: random.choice([2, 3, 3])]},
        "red": {(PLAYERS[0],)},
        "corner": {(random.choice(SQUARES),)},
    }
    arities = {"turn": 2, "owns": 3, "may": 2, "can": 2, "beside": 2, "role": 1, "red": 1, "corner": 1}
    world = Game(facts, arities, 11, 2, 4, 3, datalog=datalog)
    lengths = {}
    for body in world.bodies():
        lengths.setdefault(world.covered(body) & EXAMPLES, len(body))
    hard = [cover for cover, length in lengths.items() if length == 3 and 0 < len(cover) < len(EXAMPLES)]
    positives = frozenset().union(*random.sample(hard, random.choice([1, 1, 2])))
    return world, positives, EXAMPLES - positives or frozenset([(STATES[0], SQUARES[0])])


@pytest.mark.parametrize("seed", SEEDS)
def test_games(tmp_path, seed):
    task = game(Random(f"game {seed}"), datalog=seed % 3 > 0)
    learned = learn(popper_folder(tmp_path, *task), optimal=True, timeout=60)
    assert (learned.optimal, learned.size) == (True, least_size(*task)), learned.program


@pytest.mark.parametrize("seed", SEEDS)
def test_a_symmetric_relation(tmp_path, seed):
    world, *labels = random_task(Random(f"symmetric {seed}"))
    facts = {**world.facts, "p": world.facts["p"] | {pair[::-1] for pair in world.facts["p"]}}
    task = replace(world, facts=facts), *labels
    learned = learn(popper_folder(tmp_path, *task), optimal=True, timeout=60)
    assert learned.exhaustive
    assert (learned.size if learned.optimal else float("inf")) == least_size(*task), learned.program


@pytest.mark.parametrize("seed", SEEDS)
def test_a_shared_proof_holds_only_of_the_smallest_program(tmp_path, seed, monkeypatch):
    """It is tried on every program that fits, however early, and split as near the head as can be."""
    claims, proves = [], shared_proof.SharedProof.proves

    def spy(proof, search):
        claims.append((proves(proof, search), search.referee.best.size))
        return claims[-1][0]

    monkeypatch.setattr(shared_proof.SharedProof, "proves", spy)
    monkeypatch.setattr(shared_proof, "_BRANCHES_PER_JOB", 1 + 4 * (seed % 2))
    monkeypatch.setattr(executor, "open_executor", lambda *_: InProcess())
    monkeypatch.setattr(learner.Learner, "is_proving", property(lambda search: search.referee.fits))
    task = random_task(Random(f"shared {seed}"))
    folder, least = popper_folder(tmp_path, *task), least_size(*task)
    spread = learn(folder, optimal=True, jobs=2, timeout=60)
    assert all(holds == (size == least) for holds, size in claims)
    assert spread == learn(folder, optimal=True, timeout=60)
