import pickle
import shutil
import subprocess
from pathlib import Path

import pytest

from hypolog.errors import InputError
from hypolog.search.rules.learning import learn
from hypolog.task.model import Atom, Rule
from hypolog.task.reader import read_task

EXAMPLE = Path(__file__).parents[2] / "examples" / "aleph"
MODES = """:- modeh(1, t(+a)).
:- modeb(*, link(+a, -a)).
:- modeb(1, red(+a)).
:- determination(t/1, link/2).
:- determination(t/1, red/1).
"""


@pytest.fixture
def task_of(tmp_path):
    def read(background, positives="t(a).", negatives="t(b).", **others):
        for name, text in {"x.b": background, "x.f": positives, "x.n": negatives}.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        for name, text in others.items():
            (tmp_path / f"{name}.pl").write_text(text, encoding="utf-8")
        return read_task(tmp_path / "x.b")

    return read


@pytest.fixture
def holds(tmp_path_factory):
    def run(goal, program):
        file = tmp_path_factory.mktemp("elsewhere") / "out.pl"
        file.write_text(program, encoding="utf-8")
        command = ["swipl", "-q", "-f", "none", "--on-error=status", "-g", goal, "-t", "halt", file]
        return subprocess.run(command, timeout=30, check=False).returncode == 0

    return run


def allows(task, *body):
    [target] = task.bias.targets
    head = Atom(target.relation.name, tuple(range(target.relation.arity)))
    return task.bias.filter.allows([Rule(head, tuple(Atom(name, tuple(rest)) for name, *rest in body))])


@pytest.mark.parametrize("name", ["parcels.b", "parcels.f", "parcels.n", "parcels", "."])
def test_every_name_gives_the_task(name):
    task = read_task(EXAMPLE / name)
    assert task.examples.text.count("pos(") == task.examples.text.count("neg(") == 3
    assert (task.bias.max_body, task.bias.terms, task.bias.extras) == (3, False, frozenset())
    assert (task.remarks, task.noisy, task.bias.recursion) == ((), False, False)
    assert pickle.loads(pickle.dumps(task)) == task


def test_negatives_are_optional_and_a_folder_holds_one_task(tmp_path):
    for suffix in "bf":
        shutil.copy(EXAMPLE / f"parcels.{suffix}", tmp_path / f"one.two.{suffix}")
    assert "neg(" not in read_task(tmp_path / "one.two").examples.text
    shutil.copy(EXAMPLE / "parcels.b", tmp_path)
    with pytest.raises(InputError, match="several Aleph tasks"):
        read_task(tmp_path)


def test_files_as_windows_saves_them(tmp_path):
    for suffix in "bfn":
        text = (EXAMPLE / f"parcels.{suffix}").read_text().rstrip()
        (tmp_path / f"X.{suffix.upper()}").write_text(text, encoding="utf-8-sig", newline="\r\n")
    saved, clean = read_task(tmp_path / "X.F"), read_task(EXAMPLE)
    assert (saved.examples.text, saved.bias.filter) == (clean.examples.text, clean.bias.filter)


def test_the_single_file_form_is_the_same_task(tmp_path, holds):
    b, f, n = ((EXAMPLE / f"parcels.{suffix}").read_text() for suffix in "bfn")
    (tmp_path / "all.pl").write_text(
        ":- use_module(library(aleph)).\n:- if(current_predicate(use_rendering/1)).\n"
        ":- use_rendering(prolog).\n:- endif.\n:- aleph.\n"
        f":- begin_bg.\n{b.replace('set(', 'aleph_set(')}:- end_bg.\n"
        f":-begin_in_pos.\n{f}:-end_in_pos.\n:- begin_in_neg.\n{n}:- end_in_neg.\nlast_fact.\n"
    )
    single, triple = read_task(tmp_path), read_task(EXAMPLE)
    assert (single.examples.text, single.bias.filter) == (triple.examples.text, triple.bias.filter)
    assert holds(r"heavy(vase), last_fact, \+ current_predicate(by_hand/1)", single.background.text)


def test_a_signature_for_each_mode(task_of):
    more = ":- modeb(1, link(+a, #any)).\n:- modeb(2, link(+a, #any)).\n"
    signatures = [(s.relation.name, s.modes, s.form) for s in task_of(MODES + more).bias.body]
    assert signatures == [
        ("link", ("in", "out"), None),
        ("red", ("in",), None),
        ("link", ("in", "constant"), None),
    ]


@pytest.mark.parametrize(
    ("mode", "relation", "modes", "true", "false"),
    [
        ("(+l) = [-a|-l]", "'='/2", ("in", "out", "out"), "[[1,2],1,[2]]", "[[],_,_]"),
        ("+a =< #n", "(=<)/2", ("in", "constant"), "[1,2]", "[2,1]"),
        ("member(f(+a, x), [f(1, x), f(2, y)])", "member/2", ("in",), "[1]", "[2]"),
        ("not(member(+a-(-b), [1-2]))", "not/1", ("in",), "[2]", "[1]"),
    ],
)
def test_a_form_means_its_mode(task_of, holds, mode, relation, modes, true, false):
    signature = task_of(f"{MODES}:- modeb(1, {mode}), determination(t/1, {relation}).").bias.body[-1]
    assert signature.modes == modes
    assert holds(rf"form({true}-G), G, form({false}-H), \+ H", f"form({signature.form}).")


def test_a_relation_needs_a_mode_and_a_determination(task_of):
    task = task_of(MODES + ":- modeb(1, big(+a)).\n:- determination(t/1, bigg/1).\n")
    assert [s.relation.name for s in task.bias.body] == ["link", "red"]
    [remark] = task.remarks
    assert "big/1, for want of a determination; bigg/1, for want of a modeb" in remark


@pytest.mark.parametrize(
    ("more", "recursive"),
    [
        (":- determination(t/1, t/1).", False),
        (":- modeb(1, t(+a)).", False),
        (":- mode(1, t(+a)). :- determination(t/1, t/1).", True),
    ],
)
def test_recursion_needs_both_too(task_of, more, recursive):
    task = task_of(MODES + more)
    assert task.bias.recursion is recursive
    assert allows(task, ("link", 0, 1), ("t", 1)) is recursive


def test_each_target_keeps_to_its_determinations(task_of):
    bias = task_of(MODES + ":- modeh(1, u(+a)). :- determination(u/1, red/1).", "t(a). u(a).").bias
    verdicts = [bias.filter.allows([Rule(Atom(name, (0,)), (Atom("link", (0, 1)),))]) for name in "tu"]
    assert verdicts == [True, False]


def test_layers(task_of):
    chain = [("red", 2), ("link", 1, 2), ("link", 0, 1)]
    assert not allows(task_of(MODES), *chain)
    assert allows(task_of(MODES + ":- set(i, 3)."), *chain)
    assert allows(task_of(MODES + ":- set(clauselength, 5)."), *chain, ("link", 0, 2))
    assert not allows(task_of(MODES + ":- set(i, inf)."), ("red", 1))


def test_recall_and_language(task_of):
    twice = [("link", 0, 1), ("link", 0, 2)]
    assert allows(task_of(MODES), *twice)
    assert allows(task_of(MODES.replace("*", "2")), *twice)
    assert not allows(task_of(MODES.replace("*", "1")), *twice)
    assert allows(task_of(MODES.replace("*", "1")), ("link", 0, 1), ("link", 1, 2))
    assert not allows(task_of(MODES + ":- set(language, 1)."), *twice)


def test_terms_in_a_head_are_equations_that_add_no_length(task_of):
    modes = MODES.replace("t(+a)", "t(pair(+a, -a))") + ":- set(clauselength, 2)."
    task = task_of(modes, "t(pair(a, b)).", "")
    apart = (task.bias.body[-1].relation.name, 0, 1, 2)
    assert task.bias.max_body == 2
    assert allows(task, apart, ("link", 1, 2))
    assert not allows(task, apart, ("link", 2, 1))
    assert not allows(task, apart, ("red", 1))
    assert not allows(task, ("link", 0, 1))


def test_a_fixed_constant_in_a_head(task_of):
    modes = MODES.replace("t/1", "t/2").replace("t(+a)", "t(+a, yes)")
    assert task_of(modes, "t(a, yes).", "t(a, no).").bias.targets[0].modes == ("in", "constant")
    task = task_of(modes, "t(a, yes). t(b, no).", "")
    assert allows(task, (task.bias.body[-1].relation.name, 1), ("red", 0))
    assert not allows(task, ("red", 0))


@pytest.mark.parametrize(
    ("settings", "noisy"),
    [
        ("set(noise, 3)", True),
        ("set(noise, 3), set(noise, 0)", False),
        ("set(noise, 3), noset(noise)", False),
        ("set(minacc, 0.8)", True),
        ("set(noise, 3), set(minacc, 1.0)", False),
        ("set(evalfn, laplace)", True),
        ("set(evalfn, laplace), set(noise, 0)", False),
        ("set(evalfn, posonly)", False),
    ],
)
def test_noise(task_of, settings, noisy):
    task = task_of(f"{MODES}:- {settings}.")
    assert (task.noisy, task.positives_only, task.remarks) == (noisy, "posonly" in settings or None, ())


def test_bounds(task_of):
    assert task_of(MODES).bias.max_variables == 4
    assert task_of(MODES + ":- set(newvars, 1).").bias.max_variables == 2
    bias = task_of(MODES + ":- set(clauselength, 30). :- set(clauses, 2).").bias
    assert (bias.max_body, bias.max_variables, bias.max_clauses) == (29, 10, 2)


def test_one_remark_names_all_that_does_not_apply(task_of, holds):
    task = task_of(
        f"{MODES}:- set(nodes, 9), set(clauselenght, 3), set(refine, user).\n:- lazy_evaluate(red/1).\n"
        "prune((_ :- red(_))).\nfalse :-\n  red(x).\nrefine(a, b).\ncost(a, b, 3).\n:- induce.\n"
    )
    [remark] = task.remarks
    assert remark.endswith(
        "nodes, clauselenght (Did you mean clauselength?), refine, lazy_evaluate, prune/1, false/0, refine/2"
    )
    assert holds("cost(a, b, 3)", task.background.text)


def test_consulted_files_become_part_of_the_background(task_of, holds, tmp_path):
    task = task_of(
        ":- [modes, 'facts.pl', library(lists)], assertz(ran). red(z).\n:- use_module(tools).\n",
        modes=f"#!swipl\n{MODES}:- ensure_loaded(facts).",
        facts="red(a).\n:- consult(modes).\nlink(a, b). % no newline",
        tools=":- module(tools, [tool/0]).\ntool.\n",
    )
    (tmp_path / "facts.pl").unlink()
    assert holds("findall(X, red(X), [a, z]), link(a, b), ran, tool", task.background.text)


def test_operators_and_helpers(task_of, holds):
    task = task_of(
        f"{MODES}shape(#a).\nboth(L) :- aleph_append([2], [1], L), aleph_member(1, L), setting(i, 2).\n"
        "aleph_delete(own, _, _).\nparts(L) :- clause_to_list((a :- b, c), L).\nmember(_, _) :- fail.\n"
    )
    goal = r"shape('#'(a)), both([1, 2]), parts([a, b, c]), \+ aleph_delete(1, [1], _)"
    assert holds(goal, task.background.text)


def test_examples_as_people_write_them(task_of):
    positives = "% some\nt(a). t( 'B c' ).\nt(\n  [1, f(x)] % why\n).\nend_of_file.\nt(z)."
    task = task_of(MODES + ":- set(train_neg, ['n.pl']).", positives, n="t(X) :- red(X).")
    assert task.examples.text == "pos(t(a)).\npos(t('B c')).\npos(t([1, f(x)])).\nneg(t(X)) :- red(X).\n"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"background": MODES + ":- modeb(link(+a, -a))."}, r"x.b:6:1: modeb takes 2 arguments"),
        ({"background": MODES + ":- modeb(0, red(+a))."}, r"x.b:6:1: a recall is"),
        ({"background": MODES + ":- set(i, 2)\n:- set(i, 3)."}, r"x.b:6:1: two directives run together"),
        ({"background": MODES + ":- set(i, two)."}, r"x.b:6:1: i is a whole number"),
        ({"background": MODES + ":- set(evalfn, posonyl)."}, r"(?s)x.b:6:1: .*Did you mean posonly"),
        ({"background": MODES + ":- determination(t, red)."}, r"x.b:6:1: a determination names"),
        ({"background": MODES + ":- forall(p(M), modeb(1, M))."}, r"x.b:6:1: declarations cannot be"),
        ({"background": MODES + ":- [fact].", "facts": ""}, r"(?s)x.b:6:1: there is no file.*facts.pl"),
        ({"background": ":- modeh(1, t(+a))."}, r"x.b:1:1: t/1 has no determination"),
        ({"background": "red(a)."}, r"x.b: the file has no modes"),
        ({"positives": "t(a).\n t(Bob)."}, r"x.f:2:2: this example has a variable"),
        ({"positives": "t(a).\nt(a b)."}, r"x.f:2:5: syntax error"),
        ({"positives": "% none"}, r"x.f: there is no positive example"),
        ({"negatives": "t(b).\nt(b, c)."}, r"(?s)x.n:2:1: this is an example of t/2.*Did you mean t/1"),
        ({"negatives": ":- t(b)."}, r"x.n:1:1: this is not an example"),
    ],
)
def test_bad_input_is_placed(task_of, files, message):
    with pytest.raises(InputError, match=message):
        task_of(**{"background": MODES, **files})


@pytest.mark.parametrize(
    ("background", "place"),
    [
        (":- set(i,\n 2). red(a b).", r"x.b:7:1\d"),
        (":- [good].\nred(a b).", "x.b:7:"),
        (":- [good, bad].", "bad.pl:3:"),
    ],
)
def test_prolog_reports_the_users_own_lines(task_of, background, place):
    task = task_of(MODES + background, good="red(a).\n" * 20, bad="red(a).\n:- set(i, 1).\nred(a b).\n")
    with pytest.raises(InputError, match=place):
        learn(task)
