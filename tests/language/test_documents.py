import subprocess

import pytest

from hypolog.errors import InputError
from hypolog.task.hyp import hyp_task
from hypolog.task.hyp_reader import read_document
from hypolog.task.model import Relation
from hypolog.text.source import Source, read_source


def task(text):
    return hyp_task(Source("test.hyp", f"target t/1.\n{text}"))


@pytest.fixture
def solve(tmp_path):
    """The answers for X that stock SWI-Prolog gives from the background, which must load silently."""

    def run(text, *goals):
        (tmp_path / "background.pl").write_text(task(text).background.text, encoding="utf-8")
        options = [
            part for goal in goals for part in ("-g", f"findall(X, {goal}, L), sort(L, S), print(S), nl")
        ]
        command = ["swipl", "-q", "-f", "none", *options, "-t", "halt", tmp_path / "background.pl"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.split()

    return run


def test_a_task_has_examples_and_a_bias():
    result = task(
        "target u/0. t(a). not t(a). not t('B c'). u. p(a, b). q(b). r(b).\n"
        "type p(car, load). mode p(in, -). use p/2, q/1. set max_body = 3, invention = true."
    )
    assert result.examples.text == "pos(t(a)).\npos(u).\nneg(t(a)).\nneg(t('B c')).\n"
    first, second = result.bias.body
    assert (first.types, first.modes, first.place.line) == (("car", "load"), ("in", "out"), 2)
    assert (second.relation, second.types, second.modes) == (Relation("q", 1), None, None)
    assert (len(result.bias.targets), result.bias.max_body, result.bias.invention) == (2, 3, True)


def test_relations_may_have_the_names_of_built_ins(solve):
    text = """atom(c1). number(one). length(c1, 3). succ(c1, c2). table(c1). ground(c1). open(c1).
        shell(true). mod(c1). p(c1). p(c2). p('é'). complete write/1.
        a(X) :- p(X), atom(X), table(X), ground(X), open(X), mod(X), shell(true), not write(X).
        b(X) :- number(X) ; length(Y, X), succ(Y, _). b(X) :- b(X)."""
    assert solve(text, "a(X)", "b(X)") == ["[c1]", "[3,one]"]


def test_recursion_ends(solve):
    text = "e(a, b). e(b, a). e(b, c). path(X, Z) :- path(X, Y), e(Y, Z). path(X, Y) :- e(X, Y)."
    assert solve(text, "path(a, X)") == ["[a,b,c]"]


def test_tests_wait_for_their_variables(solve):
    text = """parent(p, a). parent(p, b). sibling(X, Y) :- X != Y, parent(P, X), parent(P, Y).
        down(0, []). down(N, [N|Ns]) :- N > 0, M is N - 1, down(M, Ns).
        children(P, N) :- aggregate_all(count, parent(P, _Child), N)."""
    assert solve(text, "sibling(a, X)", "down(2, X)", "children(p, X)") == ["[b]", "[[2,1]]", "[2]"]


def test_an_unknown_fact_is_not_false(solve):
    text = """thing(a). thing(b). thing(c). thing(d).
        open red/1, on/2. red(a). not red(b). complete red(c). on(b, a). complete on(_, a), on(_, b).
        size(a) = 1. size(b) = 5.
        plain(X) :- thing(X), not red(X).
        clear(X) :- thing(X), not on(_, X).
        loud(X) :- red(X).  quiet(X) :- thing(X), not loud(X).
        twice(X) :- thing(X), not plain(X).
        small(X) :- thing(X), not size(X) > 3.
        safe(X) :- thing(X), forall(on(Y, X), plain(Y))."""
    goals = ["plain(X)", "clear(X)", "quiet(X)", "twice(X)", "small(X)", "safe(X)"]
    assert solve(text, *goals) == ["[b,c]", "[b]", "[b,c]", "[a]", "[a]", "[a,b]"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("p(X) :- shell(X).", "neither a relation"),
        ("p(X) :- X.", "variable X"),
        ("p(X) :- call(X).", "neither a relation"),
        ("p(X) :- \\+ X.", "variable X"),
        ("p(X) :- findall(Y, write(Y), X).", "neither a relation"),
        ("p(X) :- forall(true, once(halt(X))).", "neither a relation"),
        ("p(X) :- maplist(write, X).", "neither a relation"),
        ("p(X) :- system:write(X).", "modules"),
        ("p(X) :- ':'(system, write(X)).", "neither a relation"),
        ("p(X) :- ','(write(X), true).", "neither a relation"),
        ("p(X) :- X is random(9).", "not pure"),
        ("p(a) :- !.", "cut"),
        (":- initialization(main).", "directives"),
        ("':-'(write(a)).", "belongs to Prolog"),
        ("term_expansion(a, b).", "belongs to Prolog"),
        ("goal_expansion(X, Y) :- X = Y.", "belongs to Prolog"),
        ("end_of_file.", "belongs to Prolog"),
        ("p(X) :- parnet(X). parent(a).", "Did you mean parent?"),
        ("p(X) :- t(X).", "target"),
        ("t(X) :- true.", "target"),
        ("p(X) :- not q(X). q(X) :- p(X).", "own failure"),
        ("open q/1. p(N) :- findall(X, q(X), N).", "open relation"),
        ("t(a, b).", "clashes with t/1 on line 1"),
        ("p(a). q(X) :- p(X, X).", "clashes with p/1"),
        ("p(a). not p('a').", "both stated and denied"),
        ("f(a) = 1. f(a) = 2.", "contradicts"),
        ("f(a) = 1. not f(a) = 1.", "contradicts"),
        ("p(a). use p/2.", "Did you mean p/1?"),
        ("set max_var = 3.", "Did you mean max_variables?"),
        ("set max_body = 0.", "whole number"),
        ("mode p(up).", "not a mode"),
        ("include 'notes.txt'.", ".hyp"),
        ("include 'missing.hyp'.", "no file"),
    ],
)
def test_refusals_name_their_line(text, words):
    with pytest.raises(InputError) as raised:
        task(text)
    assert raised.value.place.line == 2
    assert words in f"{raised.value.cause} {raised.value.fix}"


def test_contradictory_examples_are_refused_outside_learning():
    with pytest.raises(InputError, match=r"test.hyp:3:1: this contradicts line 2"):
        read_document(Source("test.hyp", "target t/1.\nt(a).\nnot t(a)."))


def test_includes_are_relative_and_read_once(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "main.hyp").write_text('include "data/facts.hyp", "data/facts.hyp". p(a).')
    (tmp_path / "data" / "facts.hyp").write_bytes(
        b"\xef\xbb\xbfp(b).\r\ninclude '../main.hyp'.\r\nq(X) :- p(X)."
    )
    document = read_document(read_source(tmp_path / "main.hyp"))
    assert (list(document.stated[Relation("p", 1)]), len(document.rules)) == ([("b",), ("a",)], 1)
    (tmp_path / "data" / "facts.hyp").write_text("\nnot p(a).")
    with pytest.raises(InputError, match=r"line 2 of .*facts.hyp"):
        read_document(read_source(tmp_path / "main.hyp"))
