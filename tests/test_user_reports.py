"""What users of similar tools have reported. The cases that are not here stand beside their feature:

- learn/test_background.py: rules that loop, backgrounds that throw, facts with variables, partial directions
- learn/test_command.py: undefined and capitalised names in a bias, a second target
- learn/test_limits.py: one deadline for all phases
- sessions/test_saving.py, test_learning.py: adding an example later, starting from a program
- mining/test_templates.py: values that span or split tokens, line order, entries of several lines
- mining/test_fast_paths.py: templates and values rebuild every line
- mining/test_commands.py: templates edited, frozen and reloaded, bounded memory, stray bytes
"""

import os
import time
from pathlib import Path

import pytest

from hypolog.cli import status
from hypolog.presentation.rules import program_text
from hypolog.search.rules.learning import learn
from popper_tasks import write_task

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def learned_from(tmp_path):
    def run(facts, positives, negatives=(), **options):
        examples = [f"t({x})." for x in positives] + [f"not t({x})." for x in negatives]
        (tmp_path / "task.hyp").write_text("\n".join(["target t/1.", facts, *examples]))
        return learn(tmp_path / "task.hyp", timeout=60, **options)

    return run


def facts(name, things):
    return " ".join(f"{name}({thing})." for thing in things)


def words(learned):
    return " ".join(program_text(learned).replace("%", "").split())


@pytest.mark.parametrize("bounds", ["max_vars(2). max_body(2).", "max_vars(8). max_body(12)."])
def test_wider_bounds_lose_no_solution(tmp_path, bounds):
    background = "shade(1, rgb(9, 0)). shade(2, _). shade(3, rgb(0, 9)). warm(C) :- C = rgb(9, _)."
    bias = f"head_pred(t,1). body_pred(shade,2). body_pred(warm,1). {bounds}"
    learned = learn(write_task(tmp_path, background, ["t(1)", "t(2)"], ["t(3)"], bias), timeout=60)
    assert learned.program == "t(A) :- shade(A, B), warm(B).\n"


def test_examples_that_no_rule_covers_or_tells_apart_are_named(tmp_path):
    bias = "head_pred(t,1). body_pred(red,1)."
    learned = learn(
        write_task(tmp_path, "red(twin). red(other).", ["t(twin)", "t(alone)"], ["t(other)"], bias)
    )
    reasons = {obstacle.example: (obstacle.kind, obstacle.other) for obstacle in learned.obstacles}
    assert reasons["t(twin)"] == ("twins", "t(other)") and "t(alone)" in reasons
    assert all(example in words(learned) for example in ("t(twin)", "t(alone)", "t(other)"))


def test_the_bound_that_was_reached_is_named(tmp_path):
    bias = "head_pred(t,1). body_pred(red,1). body_pred(big,1). max_body(1)."
    learned = learn(write_task(tmp_path, "red(a). big(a). red(b). big(c).", ["t(a)"], ["t(b)", "t(c)"], bias))
    assert not learned.fits and "1 body literal" in words(learned)


def test_constants_and_thresholds_come_from_the_data(learned_from):
    things = {
        f"{colour}{weight}": (colour, weight) for colour in ("red", "blue", "grey") for weight in range(8)
    }
    known = " ".join(f"colour({name}, {c}). weight({name}, {w})." for name, (c, w) in things.items())
    good = [name for name, (colour, weight) in things.items() if colour == "red" and weight > 3]
    learned = learned_from(known, good, [name for name in things if name not in good])
    (clause,) = learned.clauses
    assert learned.fits and ", red)" in clause.text and ">=" in clause.text


def test_positives_alone_give_neither_a_list_nor_everything(learned_from):
    names = " ".join(f"name({n}, n{n})." for n in range(60))
    known = f"{names} {facts('thing', range(60))} {facts('red', range(0, 60, 5))}"
    assert learned_from(known, range(0, 50, 5)).program.endswith(":- red(A).\n")


@pytest.mark.parametrize("noisy", [False, True])
def test_one_wrong_label_leaves_the_rule_and_is_named(learned_from, noisy):
    red, others = [f"r{n}" for n in range(10)], [f"o{n}" for n in range(10)]
    known = f"{facts('red', red)} {facts('thing', red + others)}"
    learned = learned_from(known, red[1:], [red[0], *others], noisy=noisy)
    assert learned.program.endswith(":- red(A).\n")
    assert (learned.missed, learned.wrongly_covered) == ((), ("t(r0)",)) and "t(r0)" in words(learned)


def test_runs_agree_whatever_the_hash_seed(hypolog):
    first, second = (
        hypolog("learn", EXAMPLES / "trains.hyp", env={**os.environ, "PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first.stdout == second.stdout != ""


def test_other_fitting_answers_are_listed_with_a_case_that_tells_them_apart(learned_from):
    known = f"{facts('red', 'abx')} {facts('round', 'ab')} {facts('thing', 'abcx')}"
    learned = learned_from(known, "ab", "c", alternatives=3)
    (other,) = learned.alternatives
    assert {learned.clauses[0].text, other.text} == {"t(A) :- red(A).", "t(A) :- round(A)."}
    assert (other.instance, other.covers_it) == ("t(x)", "red" in other.text)


def test_facts_load_in_linear_time(learned_from):
    def cpu_seconds(count):
        known, before = "".join(f"edge(n{n}, n{n + 1}).\n" for n in range(count)), sum(os.times()[:4])
        assert learned_from(known + "mark(n1).", ["n0"], ["n5"]).fits
        return sum(os.times()[:4]) - before

    assert cpu_seconds(100_000) < 25 * cpu_seconds(10_000)


def test_a_long_load_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr(status, "_LOG_SECONDS", 0.01)
    shown = ""
    with status.Status("loading the task"):
        for _ in range(2000):
            time.sleep(0.01)
            if shown := capsys.readouterr().err:
                break
    assert "s: loading the task" in shown
