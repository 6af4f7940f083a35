"""Scores, predictions, explanations and exports of random programs, against a plain interpreter."""

import random
from collections import Counter
from itertools import product

import pytest

from evaluation.random_programs import (
    OBJECTS,
    atom_text,
    first_rule,
    holds,
    matched,
    program_text,
    random_clause,
    random_world,
    world_text,
)
from hypolog import Source, check
from hypolog.search.evaluation.applying import explain, predict
from hypolog.search.evaluation.evaluating import evaluate
from hypolog.search.evaluation.export import export


class Case:
    """Many targets share a file, so that one worker serves them all."""

    def __init__(self, seed, targets):
        self.rng = rng = random.Random(seed)
        self.world = random_world(rng)
        arities = {f"t{n}": rng.choice([1, 1, 2]) for n in range(targets)}
        self.clauses = {
            t: [random_clause(rng, n) for _ in range(rng.randint(1, 3))] for t, n in arities.items()
        }
        self.program = Source("p.pl", "".join(program_text(*pair) for pair in self.clauses.items()))
        self.rules = {
            (name, row): first_rule(self.world, self.clauses[name], row)
            for name, arity in arities.items()
            for row in product(OBJECTS, repeat=arity)
        }
        self.declarations = "".join(f"target {name}/{arity}.\n" for name, arity in arities.items())

    def text(self, flipped=()):
        labels = {key: bool(rule) != (key in flipped) for key, rule in self.rules.items()}
        examples = "".join(f"{'' if label else 'not '}{atom_text(*key)}.\n" for key, label in labels.items())
        return self.declarations + examples + world_text(self.world)

    def file(self, folder, flipped=()):
        (folder / "task.hyp").write_text(self.text(flipped))
        return folder / "task.hyp"


@pytest.mark.parametrize("seed", range(4))
def test_counts(seed, tmp_path):
    case = Case(seed, 30)
    flipped = set(case.rng.sample(sorted(case.rules), 60))
    due = Counter((bool(rule) != (key in flipped), bool(rule)) for key, rule in case.rules.items())
    score = evaluate(case.file(tmp_path, flipped), case.program).score
    assert (score.tp, score.fn, score.tn, score.fp) == (
        due[True, True],
        due[True, False],
        due[False, False],
        due[False, True],
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_rule_that_fires(seed, tmp_path):
    case = Case(seed, 30)
    found = {item.subject: item.rule for item in predict(case.file(tmp_path), case.program).items}
    names = [name for name, clauses in case.clauses.items() for _ in clauses]
    for (name, row), rule in case.rules.items():
        given = found[atom_text(name, row)]
        assert (given and given.number) == (rule and names.index(name) + rule)


@pytest.mark.parametrize("seed", range(6))
def test_a_definition_is_refuted_exactly_if_the_program_errs(seed, tmp_path):
    case = Case(seed, 40)
    definitions = export(case.file(tmp_path), case.program)
    assert "forall" in definitions
    assert "\\+" not in definitions

    def verdicts(flipped):
        result = check(Source("task.hyp", case.text(flipped) + definitions), order=False)
        return [verdict.verdict for verdict in result.verdicts]

    assert verdicts(()) == ["unrefuted"] * 40
    one_of_each = {case.rng.choice([key for key in case.rules if key[0] == name]) for name in case.clauses}
    assert verdicts(one_of_each) == ["refuted"] * 40


def test_the_failing_literal_ends_the_longest_front(tmp_path):
    case = Case(9, 12)
    task = case.file(tmp_path)
    for name, row in case.rng.sample([key for key, rule in case.rules.items() if not rule], 12):
        failures = explain(task, case.program, atom_text(name, row)).failures
        for (head, body), failure in zip(case.clauses[name], failures, strict=True):
            bound = matched(head, row, {})
            longest = max((n for n in range(len(body)) if holds(case.world, body[:n], bound)), default=None)
            assert (failure.kind, len(failure.held)) == (("head", 0) if bound is None else ("false", longest))
            assert bool(failure.counterexample) == (bound is not None and body[longest][0] == "\\+")
