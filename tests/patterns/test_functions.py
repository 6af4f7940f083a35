import random
from itertools import combinations, islice

import pytest

from hypolog.errors import InputError
from hypolog.search.functions import spaces
from hypolog.search.functions.learners import function_learner
from hypolog.search.functions.machine import NoValue, count_steps, evaluate
from hypolog.search.limit.adversary import force_mind_changes
from hypolog.search.limit.experiments import graph, run_on_function
from hypolog.search.limit.judges import FunctionJudge
from hypolog.search.limit.recorder import run_learner
from hypolog.text.program import Point, Program, table
from hypolog.text.program_syntax import numbered_program, parse_program


def values(program, number):
    return [point.value for point in islice(graph(program), number)]


def plain_value(node, x):
    args = [plain_value(arg, x) for arg in node.args]
    if not args:
        return x if node.kind == "x" else node.numbers[0]
    a, b = args[:2]
    if node.kind == "if":
        return b if a else args[2]
    return {"+": a + b, "-": max(a - b, 0), "*": a * b, "/": b and a // b, "%": a % b if b else a}[node.kind]


def test_total_programs_read_back_and_run_as_defined():
    for index in random.Random(1).sample(range(10**7), 300):
        program = spaces.TOTAL_PROGRAMS[index]
        assert numbered_program(program.number) == program
        assert values(program, 4) == [plain_value(program.body, x) for x in range(4)]


def test_numberings_repeat_nothing():
    assert len({spaces.RECURSIVE_PROGRAMS[index] for index in range(3000)}) == 3000


def test_recursion_and_self_reference():
    assert values(parse_program("if(x, x * f(x - 1), 1)"), 6) == [1, 1, 2, 6, 24, 120]
    assert evaluate(parse_program("if(x, 1 + run(self, x - 1), 0)"), 5000, 10**6) == 5000
    quine = parse_program("self")
    assert values(quine, 1) == [quine.number]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("f(x)", NoValue.UNDEFINED),
        ("run(7, x)", NoValue.UNDEFINED),
        ("f(x + 1)", NoValue.UNFINISHED),
        ("f(x * x + 2)", NoValue.UNFINISHED),
    ],
)
def test_programs_that_do_not_halt(text, outcome):
    assert evaluate(parse_program(text), 0, 50_000) is outcome


def test_a_step_count_is_the_least_budget():
    for index in range(0, 6000, 7):
        program = spaces.RECURSIVE_PROGRAMS[index]
        if isinstance(steps := count_steps(program, 2, 200), int):
            assert isinstance(evaluate(program, 2, steps), int)
            assert evaluate(program, 2, steps - 1) is NoValue.UNFINISHED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x +", "1:4: the program ends"),
        ("y", "y is not defined"),
        ("if(x)", "takes 3"),
        ("x" + "+x" * 200, "nested"),
    ],
)
def test_bad_programs(text, message):
    with pytest.raises(InputError, match=message):
        parse_program(text)


def test_the_discrimination_bound_discriminates():
    rows = [[evaluate(spaces.polynomial_or_twin(i), x, 200) for x in range(9)] for i in range(120)]
    for first, second in combinations(range(120), 2):
        bound = spaces.discrimination_bound(first, second)
        assert rows[first][: bound + 1] != rows[second][: bound + 1]


def test_enumeration_identifies_total_programs():
    for index in random.Random(2).sample(range(3000), 8):
        target = spaces.TOTAL_PROGRAMS[index]
        run = run_on_function("enumeration", target, 12)
        assert run.consistent and values(run.guess, 60) == values(target, 60)


def test_equality_is_claimed_only_where_it_is_decided():
    assert run_on_function("enumeration", parse_program("1 + x * x"), 8).converged is True
    assert run_on_function("enumeration", parse_program("x * 2 / 2"), 8).converged is None
    late = run_on_function("enumeration", parse_program("x + (x - 1000)"), 8)
    assert (str(late.guess), late.converged) == ("x", None)


def test_discrimination_identifies_polynomials_inconsistently():
    runs = [run_on_function("discrimination", spaces.polynomial_or_twin(i), 14) for i in range(21, 180, 26)]
    assert all(run.converged for run in runs)
    assert not any(run.consistent for run in runs)


def test_lemma_4_step_counting_functions_are_learned_consistently():
    for text in ("x + 1", "if(x, f(0), x)", "if(x, f(x - 1), 1)"):
        target = spaces.step_counter(parse_program(text))
        run = run_on_function("step-counting", target, 15)
        assert run.consistent and values(run.guess, 40) == values(target, 40)


def test_lemma_4_every_sequence_begins_a_step_counting_function():
    assert values(spaces.step_counter(Program(table((5, 0, 9000)))), 3) == [5, 0, 9000]


def test_theorem_1_self_describing_functions_are_learned_iteratively():
    chance = random.Random(3)
    for length in range(6):
        target = spaces.self_describing([chance.randrange(200) for _ in range(length)])
        run = run_on_function("self-describing", target, 10)
        assert (run.converged, run.iterative, run.last_change, run.consistent) == (
            True,
            True,
            length + 1,
            not length,
        )


def test_a_correct_guess_that_may_be_left_has_not_converged():
    run = run_on_function("self-describing", parse_program("if(x, x - 20, self)"), 10)
    assert (run.correct, run.converged) == (True, None)


@pytest.mark.parametrize(
    ("guess", "consistent", "conform"),
    [("0", False, False), ("f(x)", False, True), ("f(x + 1)", None, None)],
)
def test_consistent_conform_or_unknown(guess, consistent, conform):
    data = [Point(0, parse_program(guess).number)]
    run = run_learner(function_learner("self-describing"), data, FunctionJudge())
    assert (run.consistent, run.conform) == (consistent, conform)


@pytest.mark.parametrize(("method", "changes"), [("table", 60), ("step-counting", 25), ("enumeration", 4)])
def test_the_adversary_defeats_consistent_learners(method, changes):
    duel = force_mind_changes(function_learner(method), changes)
    assert (duel.run.mind_changes, duel.run.consistent, duel.escaped) == (changes, True, False)
    shown = [step.datum.value for step in duel.run.steps]
    assert values(duel.witness, changes + 4) == [*shown, duel.witness.number, 0, 0]


def test_the_inconsistent_learner_escapes_the_adversary():
    duel = force_mind_changes(function_learner("self-describing"), 5)
    assert duel.escaped and duel.run.consistent is False
