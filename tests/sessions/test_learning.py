"""Unattended sessions, and sessions with a simulated person."""

import json

import pytest

from hypolog.errors import InputError, OutOfTime
from hypolog.search.oracles import FunctionOracle
from hypolog.search.sessions.session import Session
from hypolog.text.source import Source
from sessions.models import EXAMPLES, MODELS, holds, instances, mistakes, teach

FAMILY = "parent(ann, bob). parent(bob, cy). parent(bob, di). parent(cy, ed). parent(flo, bob).\n"


@pytest.fixture
def learned(tmp_path):
    def learn(task, oracle, **options):
        (tmp_path / "task.hyp").write_text(task)
        oracle = Source("oracle.pl", oracle) if isinstance(oracle, str) else oracle
        with Session(tmp_path / "task.hyp", oracle, **options) as session:
            return session.run(), session.theory()

    return learn


@pytest.mark.parametrize("name", MODELS)
def test_bundled_programs_are_right_on_fresh_cases(name, tmp_path):
    with Session(EXAMPLES / f"{name}.hyp", EXAMPLES / f"{name}.pl", count_visits=True) as session:
        asked = [line for line in session.run().lines if line.startswith("asked: ")]
        theory = session.theory()
    assert theory.fits and theory.settled
    assert theory.visits > 0 and theory.repeats == 0
    assert theory.questions == len(asked) == len(set(asked))
    assert mistakes(MODELS[name], theory.program, tmp_path) == 0


def test_the_judge_catches_a_wrong_program(tmp_path):
    assert (
        mistakes(MODELS["append"], "append([], A, A). append([A|B], C, [A|D]) :- append(C, B, D).", tmp_path)
        > 100
    )


@pytest.mark.parametrize("name", ["member", "append"])
def test_a_person_teaches_from_nothing(name, tmp_path):
    with Session(EXAMPLES / f"{name}.hyp") as session:
        teach(session, MODELS[name])
        assert mistakes(MODELS[name], session.theory().program, tmp_path) == 0


def test_python_functions_as_oracle(learned, tmp_path):
    model = MODELS["reverse"]
    oracle = FunctionOracle(lambda goal: holds(model, goal), lambda goal: instances(model, goal))
    _, theory = learned("target reverse/2, append/3.", oracle, tests=600)
    assert mistakes(model, theory.program, tmp_path) == 0


def test_a_plain_callable_needs_no_instances(learned, tmp_path):
    model = MODELS["append"]
    _, theory = learned("target append/3. append([1], [2], [1, 2]).", lambda goal: holds(model, goal))
    assert mistakes(model, theory.program, tmp_path) == 0


def test_an_error_in_a_callable_reaches_the_caller_and_the_session_goes_on(tmp_path):
    calls = []

    def oracle(goal):
        calls.append(goal)
        if len(calls) == 50:
            raise ZeroDivisionError
        return goal.args[0] in goal.args[1]

    (tmp_path / "task.hyp").write_text("target member/2. member(1, [2, 1]).")
    with Session(tmp_path / "task.hyp", oracle, tests=300) as session:
        with pytest.raises(ZeroDivisionError):
            session.run()
        session.run()
        assert session.theory().clauses == ("member(A, [A|_]).", "member(A, [_|B]) :- member(A, B).")


def test_recursion_over_a_table(learned):
    oracle = "above(X, Y) :- parent(X, Y). above(X, Y) :- parent(X, Z), above(Z, Y)."
    _, theory = learned(f"target above/2. {FAMILY}", oracle)
    assert theory.clauses == ("above(A, B) :- parent(A, B).", "above(A, B) :- parent(A, C), above(C, B).")


def test_a_base_case_may_name_a_number(learned):
    _, theory = learned(
        "target sum/2. add(X, Y, Z) :- Z is X + Y. sum([1, 2], 3).", "sum(L, S) :- sum_list(L, S)."
    )
    assert theory.clauses == ("sum([], 0).", "sum([A|B], C) :- sum(B, D), add(A, D, C).")


def test_a_right_starting_program_is_left_alone(hypolog):
    program = EXAMPLES / "plus.pl"
    done = hypolog("session", EXAMPLES / "plus.hyp", "--oracle", program, "--program", program, "--json")
    assert (done.returncode, json.loads(done.stdout)["counter_examples"]) == (0, 0)


def test_words_inside_a_recursive_call(learned):
    _, theory = learned("target s/2.", "s --> [a], [b]. s --> [a], s, [b].")
    assert theory.clauses == ("s([a, b|A], A).", "s([a|A], B) :- s(A, [b|B]).")


def test_an_oracle_with_a_red_cut_is_read_as_it_computes(learned):
    oracle = """insert(X, [], [X]).
        insert(X, [Y|T], [X, Y|T]) :- X =< Y, !.
        insert(X, [Y|T], [Y|R]) :- insert(X, T, R)."""
    turn, theory = learned("target insert/3. le(X, Y) :- X =< Y.", oracle)
    assert "What it computes was taken as true" in turn.lines[-1]
    assert "insert(A, [B|C], [B|D]) :- \\+le(A, B), insert(A, C, D)." in theory.clauses


def test_a_starting_program_loses_its_false_and_looping_clauses(learned):
    start = """plus(X, Y, Z) :- plus(Y, X, Z).
        plus(0, N, N).
        plus(s(M), N, Sum) :- plus(M, N, Sum)."""
    turn, theory = learned(
        "target plus/3.", (EXAMPLES / "plus.pl").read_text(), program=Source("start.pl", start)
    )
    removed = {change.clause: change.reason for change in turn.changes if change.kind == "removed"}
    assert removed["plus(A, B, C) :- plus(B, A, C)."].startswith("loops on")
    assert removed["plus(s(A), B, C) :- plus(A, B, C)."].startswith("gives the false")
    assert theory.clauses == ("plus(0, A, A).", "plus(s(A), B, s(C)) :- plus(A, B, C).")


def test_examples_are_not_learned_by_heart(learned):
    turn, theory = learned(f"target liked/1. liked(zed). not liked(yan). {FAMILY}", None)
    assert any(line.startswith("No clause was found for liked(zed)") for line in turn.lines)
    assert "the theory misses liked(zed)" in theory.faults
    assert "zed" not in theory.program


def test_an_oracle_that_never_answers_is_reported(learned):
    _, theory = learned("target p/1. p(0).", "p(X) :- p(X).")
    assert theory.tests == 0
    assert theory.remarks[0].startswith("The oracle gave no answer about p/1")


def test_only_the_plain_operator_repeats_itself(learned):
    oracle = (EXAMPLES / "plus.pl").read_text()
    _, ours = learned("target plus/3.", oracle, count_visits=True)
    _, plain = learned("target plus/3.", oracle, operator="shapiro")
    assert ours.fits and plain.fits
    assert ours.visits > 100 and ours.repeats == 0
    assert plain.repeats > 100


def test_running_out_of_time_leaves_the_session_whole():
    with Session(EXAMPLES / "times.hyp", EXAMPLES / "times.pl") as session:
        session.timeout = 0.15
        with pytest.raises(OutOfTime):
            session.run()
        session.timeout = None
        assert not session.theory().settled
        session.run()
        assert session.theory().fits


@pytest.mark.parametrize(
    ("task", "oracle", "program", "cause"),
    [
        ("target p/1.", "q(a).", None, "the oracle does not define the target p/1"),
        ("target p/1.", "p(a). p(b", None, "oracle.pl:1:"),
        ("target p/1. p(a). not p(a).", None, None, "is given as both true and false"),
        ("target p/1.", None, "p(a).\n:- halt.", "start.pl:2:1: this is not a clause for a target"),
    ],
)
def test_bad_input(learned, task, oracle, program, cause):
    with pytest.raises(InputError, match=cause):
        learned(task, oracle, program=program and Source("start.pl", program))


def test_command_with_a_popper_folder(hypolog, tmp_path):
    (tmp_path / "bk.pl").write_text("even(N) :- 0 is N mod 2.\n")
    (tmp_path / "exs.pl").write_text("pos(f([2, 4])).\nneg(f([2, 3])).\n")
    (tmp_path / "bias.pl").write_text("head_pred(f, 1).\nbody_pred(even, 1).\n")
    (tmp_path / "oracle.pl").write_text("f(List) :- is_list(List), maplist(even, List).\n")
    done = hypolog("session", tmp_path, "--oracle", tmp_path / "oracle.pl", "--json")
    result = json.loads(done.stdout)
    assert done.returncode == 0
    assert result["program"].startswith("f([]).\nf([A|B]) :- even(A), f(B).\n")
    assert result["questions"] == done.stderr.count("asked: ")


def test_json_needs_an_oracle(hypolog):
    done = hypolog("session", EXAMPLES / "member.hyp", "--json")
    assert (done.returncode, done.stdout) == (2, "")
