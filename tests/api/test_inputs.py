"""Paths, text, Python values and DataFrames all mean the same, and values stay data."""

import random
from datetime import date
from pathlib import Path

import numpy
import pandas
import pytest

import hypolog
from hypolog import InputError, Source, String, Struct

PARENTS = [("ann", "bob"), ("bob", "cy"), ("cy", "di"), ("ann", "eve"), ("eve", "flo")]
YES, NO = [("ann", "cy"), ("bob", "di")], [("ann", "bob"), ("ann", "di")]


def written(name, rows):
    return [f"{name}({', '.join(row)})" for row in rows]


TEXT = "target g/2.\n" + "".join(
    f"{line}.\n" for line in written("g", YES) + written("not g", NO) + written("parent", PARENTS)
)


def content(task):
    return task.background.text, task.examples.text, [s.relation for s in task.bias.targets + task.bias.body]


@pytest.mark.parametrize(
    "form",
    [
        lambda name, rows: [(name, *row) for row in rows],
        lambda name, rows: ([name, *row] for row in rows),
        lambda name, rows: [Struct(name, row) for row in rows],
        lambda name, rows: {name: rows},
        lambda name, rows: {name: pandas.DataFrame(rows)},
        lambda name, rows: {name: numpy.array(rows)},
        lambda name, rows: ". ".join(written(name, rows)),
        written,
    ],
)
def test_each_form_of_values_gives_the_task_of_the_text(form):
    task = hypolog.make_task(positives=form("g", YES), negatives=form("g", NO), facts=form("parent", PARENTS))
    assert content(task) == content(hypolog.make_task(TEXT))


def test_a_file_its_text_and_values_added_to_them(tmp_path):
    (path := tmp_path / "family (1).hyp").write_text(TEXT)
    expected = content(hypolog.make_task(TEXT))
    for given in (path, str(path), Source("x", TEXT), TEXT.replace("\n", " "), f"\ufeff{TEXT}"):
        assert content(hypolog.make_task(given)) == expected
        assert content(hypolog.make_task(given, target="g", positives=YES, negatives=NO)) == expected


def test_values_become_terms():
    row = (
        "X",
        "1",
        1,
        numpy.int64(-2),
        0.5,
        numpy.True_,
        [1, ["a"]],
        String("s"),
        Struct("s", (0,)),
        date.min,
    )
    task = hypolog.make_task(positives=[("t", *row)])
    assert task.examples.text == "pos(t('X','1',1,-2,0.5,true,[1,[a]],\"s\",s(0),'0001-01-01')).\n"


def test_any_string_stays_a_name(tmp_path):
    trace, chance = tmp_path / "ran", random.Random(1)
    pieces = ["'", '"', "\\", "\n", "\r", ").", " :- ", "%", "/*", "\0", "\u2028", "é", "X", "[]", "0'", "😀"]
    names = {"".join(chance.choices(pieces, k=chance.randint(0, 5))) for _ in range(200)}
    names |= {f"a'). :- tell('{trace}'), told. p('b", f"tell('{trace}')", "end_of_file"}
    good, bad = sorted(names)[::2], sorted(names)[1::2]
    relation = f"p(_) :- tell('{trace}'), told. q"
    learned = hypolog.learn(target="Is it?", positives=good, negatives=bad, facts={relation: good})
    assert (learned.size, learned.tp, learned.tn) == (2, len(good), len(bad))
    assert len(hypolog.predict({relation: bad}, learned).items) == len(bad)
    assert not trace.exists()


@pytest.mark.parametrize("name", ["target", "include", "exists", "open", "length", "shell"])
def test_a_keyword_is_a_relation_like_any_other(name):
    task = hypolog.make_task(positives=[("t", 1)], facts=[(name, "a"), ("use",)])
    assert {tuple(signature.relation) for signature in task.bias.body} == {(name, 1), ("use", 0)}


def nested(depth):
    return [nested(depth - 1)] if depth else []


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"facts": [("p", 1), ("p", None)]}, r"facts\[1\]: None is not a value"),
        ({"facts": {"p": pandas.DataFrame({"a": [1, None]})}}, r"facts\['p'\]\[1\]: nan is not a value"),
        ({"facts": {"p": [pandas.NaT]}}, "NaT is not a value"),
        ({"facts": [("p", "\ud800")]}, "not valid Unicode"),
        ({"facts": [("p", nested(200))]}, "nested more deeply"),
        ({"facts": [("p", 1), ("p", 1, 2)]}, "p/2 clashes with p/1"),
        ({"facts": [("not", "a")]}, "belongs to Prolog"),
        ({"facts": [(":-", "halt")]}, "belongs to Prolog"),
        ({"facts": ["p(X) :- q(X)"]}, "not a plain fact"),
        ({"facts": 'include "a.hyp".'}, "not a plain fact"),
        ({"facts": ("p", "a")}, "p has no arguments"),
        ({"facts": [(1, 2)]}, "not the name of a relation"),
        ({"facts": {"p": "abc"}}, "not a list of rows"),
        ({"facts": pandas.DataFrame(PARENTS)}, "names no relation"),
        ({"facts": [("t", 2)]}, "is about a target"),
        ({"positives": YES, "facts": {"parent": PARENTS}}, "starts with ann, which is a value"),
        ({"positives": ["t(a)"], "target": "t"}, "looks like a whole fact"),
        ({"positives": [("t", "a")], "target": "t"}, "the target's name"),
        ({"positives": []}, "no example"),
        ({"source": "p(a).\nq(X) :- "}, "<text>:2"),
        ({"source": "loans.csv"}, "only to a .hyp"),
        ({"timeout": float("nan")}, "the timeout is nan"),
    ],
)
def test_slips_are_named(given, message):
    with pytest.raises(InputError, match=message):
        hypolog.make_task(**{"positives": [("t", 1)], **given})


def test_a_path_is_never_a_text(tmp_path):
    (folder := tmp_path / "my tables (1)").mkdir()
    (folder / "t.csv").write_text("a,y\np,yes\nq,no\n")
    assert hypolog.make_task(f"{folder}/.", target="y").schema
    with pytest.raises(InputError, match="cannot read"):
        hypolog.evaluate(TEXT, Path("g(X, Y) :- parent(X, Y)."))


def test_new_facts_get_the_rules_of_the_task_and_not_its_facts():
    rules = "near(X) :- red(X). near(X) :- big(X). use near/1. set constants = false."
    task = hypolog.make_task(
        rules, target="t", positives=[1, 2], negatives=[3], facts={"red": [1], "big": [2]}
    )
    learned = hypolog.learn(task)
    predicted = hypolog.predict([("red", 5), ("t", 5), ("t", 2)], learned)
    assert [item[:2] for item in predicted.items] == [("t(5)", True), ("t(2)", False)]
    held_out = hypolog.make_task(target="t", positives=[5], negatives=[2], facts={"red": [5]})
    assert hypolog.evaluate(task, learned, test=held_out).accuracy == 1


def test_held_out_examples_alone_use_the_facts_of_the_task():
    program = "g(X, Y) :- parent(X, Z), parent(Z, Y)."
    for test in ("g(ann, flo).", hypolog.make_task(positives=[("g", "ann", "flo")])):
        assert hypolog.evaluate(TEXT, program, test=test).score.tp == 1


def test_lines_as_a_file_a_text_a_list_or_a_column(tmp_path):
    lines = ["user bob left", "user eve left"]
    (path := tmp_path / "log").write_text(text := "\n".join(lines) + "\n")
    for given in (path, str(path), text, text.replace("\n", "\r\n"), pandas.Series(lines)):
        assert hypolog.mine(given) == hypolog.mine(lines)
        assert hypolog.learn_pattern(given) == hypolog.learn_pattern(lines)
    with path.open() as file:
        assert hypolog.learn_pattern(file) == hypolog.learn_pattern(lines)
    with pytest.raises(InputError, match="put them in a list"):
        hypolog.mine(lines[0])
    with pytest.raises(InputError, match="one column"):
        hypolog.mine(pandas.DataFrame({"message": lines}))
    with pytest.raises(InputError, match="None is not a string"):
        hypolog.learn_pattern(["a", None])


def test_pairs_in_each_form():
    pairs = [("a=1", "1:a"), ("bc=22", "22:bc")]
    for given in (pairs, dict(pairs), pandas.DataFrame(pairs), "a=1\t1:a\nbc=22\t22:bc\n"):
        assert hypolog.edit(given, ["x=3"]).lines == ("3:x",)
