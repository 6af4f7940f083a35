import random
from itertools import islice

import pytest

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.result.patterns import PatchedPattern
from hypolog.search.incremental import StepBudget
from hypolog.search.limit.experiments import run_on_pattern, run_on_strings
from hypolog.search.limit.thesis import measure_thesis
from hypolog.search.limit.wrappers import Clocked
from hypolog.search.patterns.enumeration import Enumeration
from hypolog.search.patterns.generation import presentation
from hypolog.task.strings import Labelled
from hypolog.text.pattern_syntax import parse_pattern
from patterns import reference

TARGET = parse_pattern("a{x}{y}b{x}")


def covers(guess, text):
    if isinstance(guess, PatchedPattern):
        return text in guess.added or (text not in guess.removed and covers(guess.pattern, text))
    return guess is not None and reference.covers(guess, text)


@pytest.mark.parametrize(
    "method", ["lange-wiehagen", "consistent", "enumeration", "clocked:consistent", "repaired:lange-wiehagen"]
)
def test_the_record_is_true_and_the_target_is_found(method):
    chance = random.Random(1)
    for seed in range(8):
        target = reference.any_pattern(chance, 4)
        run = run_on_pattern(method, target, 200, informant=True, seed=seed)
        for number, step in enumerate(run.steps[:40], 1):
            fits = all(covers(step.guess, s.datum.text) == s.datum.positive for s in run.steps[:number])
            assert step.consistent == step.conform == fits
        assert run.converged and run.guess == target.canonical()
        assert run.consistent or method in ("lange-wiehagen", "clocked:consistent")


@pytest.mark.parametrize("method", ["consistent", "descriptive"])
def test_text_is_enough(method):
    chance = random.Random(2)
    for seed in range(25):
        target = reference.any_pattern(chance, 8)
        run = run_on_pattern(method, target, 300, seed=seed)
        assert run.converged and run.consistent, target


def test_mind_changes_and_the_last_change():
    data = [Labelled("b", False), *map(Labelled, ["aab", "aab", "abb", "aaaa", "abb"])]
    run = run_on_strings("lange-wiehagen", data)
    assert (run.mind_changes, run.last_change, run.iterative) == (1, 4, True)
    assert [step.consistent for step in run.steps] == [True, True, True, True, False, False]


def test_without_a_target_nothing_has_converged():
    run = run_on_strings("descriptive", [Labelled("aa"), Labelled("bb")] * 20)
    assert (run.converged, run.stays_correct, run.halts_correctly, run.correct) == (None,) * 4


def test_a_target_must_agree_with_the_data():
    with pytest.raises(InputError, match="misses 'b'"):
        run_on_strings("descriptive", [Labelled("b")], TARGET)


def test_kellys_three_criteria_differ():
    def criteria(method, order):
        run = run_on_pattern(method, TARGET, 200, order, informant=True)
        return run.halts_correctly, run.converged, run.stays_correct

    assert criteria("finite", "length-lex") == (True, True, True)
    assert criteria("finite", "random") == (False, False, False)
    assert criteria("lange-wiehagen", "random") == (None, True, True)
    assert criteria("restless:lange-wiehagen", "random") == (None, False, True)


def test_on_text_enumeration_keeps_too_general_a_guess():
    run = run_on_pattern("enumeration", TARGET, 50)
    assert (run.consistent, run.correct, run.converged) == (True, False, None)


def test_the_clocked_learner_takes_linear_time_a_step_and_is_inconsistent():
    learner = Clocked(Enumeration(), steps_per_datum=3)
    for number, datum in enumerate(islice(presentation(TARGET, informant=True), 200), 1):
        learner.observe(datum)
        guess = learner.guess(StepBudget(3 * number + 1))
    assert guess == TARGET.canonical()
    assert run_on_pattern("clocked:enumeration", TARGET, informant=True).consistent is False


def test_a_run_that_is_out_of_time_keeps_its_steps():
    run = run_on_pattern(
        "enumeration", parse_pattern("ab{x}ba{y}{x}{z}b{y}ab"), 500, informant=True, deadline=Deadline(0.5)
    )
    assert run.cut_short == "time" and run.steps and not run.converged


def test_the_thesis_counts_inconsistent_guesses():
    costs = dict(measure_thesis([2, 4], targets=3, patience=30).costs)
    faults = {name: sum(cost.inconsistent for cost in column) for name, column in costs.items()}
    assert faults.pop("Lange-Wiehagen") > 0
    assert set(faults.values()) == {0}
    assert [cost.identified for cost in costs["Lange-Wiehagen, ordered"]] == [3, 3]
