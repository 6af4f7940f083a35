import json
import math
import sys
from pathlib import Path

import pexpect
import pytest

from hypolog.errors import InputError, OutOfTime
from hypolog.search.debugging import debug
from hypolog.search.oracles import FunctionOracle
from hypolog.text.source import Source

EXAMPLES = Path(__file__).parents[2] / "examples" / "debugging"
SORT, SORT_RIGHT, GOAL = EXAMPLES / "sort.pl", EXAMPLES / "sort_right.pl", "isort([2, 3, 1], Sorted)"


def diagnose(right, old, new, goal, **options):
    assert old in right
    options = {"repair": False, "max_inferences": 200_000} | options
    diagnosis = debug(Source("mine.pl", right.replace(old, new)), goal, Source("right.pl", right), **options)
    assert not diagnosis.remarks
    return diagnosis


def verdict(diagnosis):
    return diagnosis.kind, diagnosis.predicate, diagnosis.line


CHAIN = """total(0, 0).
total(N, T) :- N > 0, M is N - 1, total(M, S), term(N, X), T is S + X.
term(N, N) :- N =\\= {0}.
term({0}, {0}).
"""
HALVES = """total(N, T) :- part(1, N, T).
part(N, N, X) :- term(N, X).
part(A, B, T) :- A < B, M is (A + B) // 2, L is M + 1, part(A, M, X), part(L, B, Y), T is X + Y.
term(N, N) :- N =\\= {0}.
term({0}, {0}).
"""


@pytest.mark.parametrize("shape", [CHAIN, HALVES], ids=["chain", "halves"])
@pytest.mark.parametrize("size", [10, 300, 5000])
def test_questions_grow_with_the_logarithm(shape, size):
    at = size // 3
    diagnosis = diagnose(
        shape.format(at), f"term({at}, {at})", f"term({at}, -1)", f"total({size}, T)", max_inferences=None
    )
    assert verdict(diagnosis) == ("wrong", "term/2", shape.count("\n"))
    assert diagnosis.questions <= math.log2(3 * size) + 4


def test_a_function_is_asked_as_few_and_never_twice():
    asked = []

    def holds(goal):
        asked.append(goal)
        number, value = goal.args
        return value == (number if goal.name == "term" else number * (number + 1) // 2)

    program = Source("mine.pl", CHAIN.format(700).replace("term(700, 700)", "term(700, 0)"))
    diagnosis = debug(program, "total(1000, T)", FunctionOracle(holds), repair=False)
    assert (diagnosis.line, diagnosis.goal) == (4, "term(700, 0)")
    assert len(set(asked)) == len(asked) == diagnosis.questions <= 14


def test_a_wrong_answer_comes_before_a_missing_one():
    assert verdict(diagnose("p(1).\np(2).\n", "p(2)", "p(3)", "p(X)")) == ("wrong", "p/1", 2)


def test_an_oracle_with_red_cuts_is_asked_about_calls():
    right = "top(X, M) :- max(X, 1, M).\nmax(X, Y, X) :- X >= Y, !.\nmax(_, Y, Y).\n"
    diagnosis = diagnose(right, "X >= Y", "X < Y", "top(3, M)", repair=True)
    assert verdict(diagnosis) == ("wrong", "max/3", 2)


@pytest.mark.parametrize(
    "test", ["\\+ bad(X)", "( bad(X) -> fail ; true )", "findall(Y, bad(Y), L), \\+ memberchk(X, L)"]
)
def test_the_kind_changes_under_negation(test):
    right = f"good(X) :- member(X, [a, b]), {test}.\nbad(c).\nbad(b).\n"
    assert verdict(diagnose(right, "bad(b).", "", "good(X)")) == ("missing", "bad/1", None)
    assert verdict(diagnose(right, "bad(b).", "bad(b).\nbad(a).", "good(X)")) == ("wrong", "bad/1", 4)


def test_a_predicate_that_is_left_out_is_missing():
    diagnosis = diagnose("p(X) :- q(X).\nq(1).\n", "q(1).", "", "p(X)", repair=True)
    assert (*verdict(diagnosis), diagnosis.goal) == ("missing", "q/1", None, "q(1)")
    assert diagnosis.repaired_program.split() == ["p(X)", ":-", "q(X).", "q(1)."]


def test_an_error_names_its_clause():
    right = "top(N) :- len([a, b], N).\nlen([], 0).\nlen([_|T], N) :- len(T, M), N is M + 1.\n"
    diagnosis = diagnose(right, "len(T, M), N is M + 1", "N is M + 1, len(T, M)", "top(N)", repair=True)
    assert verdict(diagnosis) == ("missing", "len/2", 3)
    assert "not sufficiently instantiated" in diagnosis.explanation
    assert diagnosis.repaired_program == right


DOWN = "down(0).\ndown(N) :- N > 0, before(N, M), down(M).\nbefore(N, M) :- M is N - 1.\n"
SEARCH = """nat(0).
nat(N) :- nat(M), N is M + 1.
root(S, R) :- nat(R), square(R, S), !.
square(R, S) :- S =:= R * R.
"""
COUNTER = """:- dynamic n/1.
n(20000).
run :- n(0), !.
run :- retract(n(N)), !, M is N - 1, assertz(n(M)), run.
"""
PARITY = "even(0).\neven(s(N)) :- odd(N).\nodd(s(N)) :- even(N).\n"
LENGTH = "top(N) :- L = [a], len(L, N), N > 0.\nlen([], 0).\nlen([_|T], N) :- len(T, M), N is M + 1.\n"


@pytest.mark.parametrize(
    ("right", "old", "new", "goal", "expected"),
    [
        (DOWN, "down(M).", "down(N).", "down(3)", ("loop", "down/1", 2)),
        (DOWN, "N > 0, ", "", "down(3)", ("loop", "down/1", 2)),
        (DOWN, "N - 1", "N + 1", "down(3)", ("wrong", "before/2", 3)),
        (DOWN, "N > 0,", "repeat, N > 0,", "down(3)", ("loop", "down/1", 2)),
        (PARITY, ":- even(N)", ":- even(s(s(N)))", "even(s(s(0)))", ("loop", "odd/1", 3)),
        (SEARCH, "R * R", "R * R + 7", "root(9, R)", ("missing", "square/2", None)),
        (LENGTH, "L = [a], len(L, N), N > 0", "len(_, N), N < 0", "top(N)", ("loop", "top/1", 1)),
    ],
)
def test_loops(right, old, new, goal, expected):
    assert verdict(diagnose(right, old, new, goal)) == expected


@pytest.mark.parametrize(
    ("program", "goal", "extent"),
    [
        (DOWN, "down(50000)", "all"),
        ("up(N, N).\nup(I, N) :- I < N, J is I + 1, up(J, N).\n", "up(0, 50000)", "all"),
        (PARITY, "even(N)", "more"),
        (COUNTER, "run", "all"),
    ],
)
def test_a_long_run_is_no_loop(program, goal, extent):
    diagnosis = diagnose(program, "", "", goal, max_inferences=None)
    assert (diagnosis.kind, diagnosis.extent) == (None, extent)


def test_modules_operators_tables_and_libraries():
    right = """:- module(graph, [(~>)/2, op(700, xfx, ~>)]).
:- use_module(library(clpfd)).
:- table (~>)/2.
X ~> Y :- X ~> Z, step(Z, Y).
X ~> Y :- step(X, Y).
step(X, Y) :- Y #= (X + 1) mod 4.
"""
    assert verdict(diagnose(right, "mod 4", "mod 5", "0 ~> Y")) == ("wrong", "step/2", 6)
    assert verdict(diagnose(right, ", step(Z, Y)", ", Y = Z", "0 ~> Y")) == ("missing", "~>/2", None)


def test_a_helper_that_the_oracle_lacks_is_in_doubt():
    program = Source(
        "mine.pl", "twice(X, Y) :- plus_one(X, Z), plus_one(Z, Y).\nplus_one(X, Y) :- Y is X + 2.\n"
    )
    diagnosis = debug(program, "twice(1, Y)", Source("right.pl", "twice(X, Y) :- Y is X + 2."))
    assert diagnosis.line == 1
    assert "could not judge" in diagnosis.explanation and "plus_one(1, 3)" in diagnosis.explanation


def test_no_repair_runs_a_program_that_reaches_outside(tmp_path):
    right = f"p(X) :- X is 1 + 1, open('{tmp_path}/log', write, S), close(S).\n"
    diagnosis = diagnose(right, "1 + 1", "1 + 2", "p(X)", repair=True)
    assert (diagnosis.line, diagnosis.repair) == (1, None)
    assert "No repair was tried" in diagnosis.explanation


def test_two_faults_are_repaired_in_turn():
    right = SORT_RIGHT.read_text()
    text = right.replace("[X,Y|Ys]", "[X|Ys]").replace("[Y|Zs]", "[X|Zs]")
    for _ in range(2):
        text = debug(Source("mine.pl", text), GOAL, SORT_RIGHT).repaired_program
    assert debug(Source("mine.pl", text), GOAL, SORT_RIGHT).kind is None


@pytest.mark.parametrize(
    ("program", "goal", "message"),
    [
        ("p(1).\np(2) :- .\n", "p(X)", "mine.pl:2:"),
        ("pair(1).", "pairs(X)", "Did you mean pair/1?"),
        ("p(1).", "p(X", "GOAL:1:"),
        ("p(1).", "42", "not one goal"),
        ("q(1).", "q(X)", "the oracle does not define q/1"),
        ("r(1, 2).", "r(X, Y)", "The oracle throws an error"),
    ],
)
def test_bad_input(program, goal, message):
    with pytest.raises(InputError) as caught:
        debug(Source("mine.pl", program), goal, Source("right.pl", "p(1).\nr(X, Y) :- Y is X + 1."))
    assert message in str(caught.value)


def test_the_timeout_holds():
    program = Source("mine.pl", "p :- sleep(60).")
    with pytest.raises(OutOfTime):
        debug(program, "p", program, timeout=1)


def test_the_command(hypolog, tmp_path):
    done = hypolog(
        "debug", SORT, f"?- {GOAL}.", "--oracle", SORT_RIGHT, "--json", "--repaired", tmp_path / "new.pl"
    )
    report = json.loads(done.stdout)
    assert (done.returncode, report["kind"], report["predicate"], report["line"]) == (
        0,
        "wrong",
        "insert/3",
        9,
    )
    assert report["questions"] == 4
    done = hypolog("debug", tmp_path / "new.pl", GOAL, "--oracle", SORT_RIGHT)
    assert (done.returncode, done.stdout.startswith("No fault found")) == (1, True)
    assert hypolog("debug", SORT, GOAL, "--json").returncode == 2


def terminal(*arguments):
    return pexpect.spawn(
        sys.executable, ["-m", "hypolog", "debug", *map(str, arguments)], encoding="utf-8", timeout=60
    )


def test_a_person_finds_a_missing_answer_despite_a_typo(tmp_path):
    (tmp_path / "p.pl").write_text("p(X) :- q(X).\nq(1).\n")
    child = terminal(tmp_path / "p.pl", "p(X)", "--no-repair")
    for seen, typed in [
        ("Is p(1) true?", "yy"),
        ("not an answer", "y"),
        ("Besides p(1)", "X = 2"),
        ("Is q(2) true?", "y"),
    ]:
        child.expect_exact(seen)
        child.expect_exact(">")
        child.sendline(typed)
    child.expect_exact("p.pl:2: no clause of q/1 covers")
    child.expect(pexpect.EOF)
    assert child.wait() == 0


@pytest.mark.parametrize("key", ["c", "d"])
def test_a_person_may_leave(key):
    child = terminal(SORT, GOAL)
    child.expect_exact("y/n/?>")
    child.sendcontrol(key)
    child.expect(pexpect.EOF)
    assert (child.wait(), "Traceback" in child.before) == (130, False)


def test_a_long_failing_recursion_is_searched_by_halves():
    diagnosis = diagnose(CHAIN.format(7), "total(0, 0).", "", "total(300, T)")
    assert (diagnosis.kind, diagnosis.goal) == ("missing", "total(0, 0)")
    assert diagnosis.questions <= 15


@pytest.mark.parametrize("new", ["edge(n501, n7).", ""])
def test_a_fact_of_a_large_table_is_repaired(new):
    right = "two(X, Z) :- edge(X, Y), edge(Y, Z).\n" + "".join(
        f"edge(n{i}, n{i + 1}).\n" for i in range(2000)
    )
    diagnosis = diagnose(right, "edge(n501, n502).", new, "two(n500, Z)", repair=True)
    assert (diagnosis.predicate, diagnosis.repair.added) == ("edge/2", "edge(n501, n502).")


def test_an_answer_that_does_not_come_again_names_no_clause():
    diagnosis = diagnose("p(X) :- X = -1.\n", "X = -1", "flag(runs, X, X + 1)", "p(X)", repair=True)
    assert verdict(diagnosis) == ("wrong", "p/1", None)
