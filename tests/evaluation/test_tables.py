"""Saved programs on tables."""

import contextlib
import csv
import io
import json
import random
import re
import sqlite3
from collections import Counter
from dataclasses import replace

import pytest

from hypolog import InputError, Source, check
from hypolog.result.rules import Bounds, Learned
from hypolog.search.evaluation.applying import explain, predict
from hypolog.search.evaluation.evaluating import evaluate
from hypolog.search.evaluation.export import export
from hypolog.task.reader import read_task

RULES = """kind(R, fruit) :- colour(R, red), size(R, S), S >= 4.
kind(R, 'Not sure') :- size(R, S), S >= 7.
kind(R, fruit) :- colour(R, green).
% Otherwise: 'nut'.
"""
PROGRAM = Source("p.pl", RULES)
LEARN_FOLD = "hypolog.search.evaluation.evaluating.learn_fold"
NOTHING = Learned((), 0, 0, 0, 0, False, "finished", Bounds(1, 1, None, False, False, 1), False)


def by_rules(row):
    if row["colour"] == "red" and row["size"] >= 4:
        return "fruit", 1
    if row["size"] >= 7:
        return "Not sure", 2
    return ("fruit", 3) if row["colour"] == "green" else ("nut", None)


def random_rows(seed, kinds=("fruit", "nut", "Not sure"), count=60):
    rng = random.Random(seed)
    colours = ["red", "green", "brown"]
    return [
        {
            "id": f"k{n}",
            "colour": rng.choice(colours),
            "size": rng.randint(10, 99) / 10,
            "kind": rng.choice(kinds),
        }
        for n in range(count)
    ]


def saved(path, rows, columns=("id", "colour", "size", "kind")):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return path


def confusion(evaluation):
    return {(a.strip("'"), p.strip("'")): cases for a, p, cases in evaluation.score.cells}


@pytest.mark.parametrize("kinds", [("fruit", "nut", "Not sure"), ("fruit", "nut")])
def test_a_row_gets_the_class_of_the_first_rule_or_the_fallback(tmp_path, kinds):
    rows = random_rows(1, kinds)
    table = saved(tmp_path / "t.csv", rows)
    due = Counter((row["kind"], by_rules(row)[0]) for row in rows)
    for task in (table, read_task(table, target="kind")):
        result = evaluate(task, PROGRAM)
        assert confusion(result) == due
        assert result.accuracy == sum(due[kind, kind] for kind in kinds) / 60
        assert result.baseline == max(Counter(row["kind"] for row in rows).values()) / 60


def test_the_command_gives_a_confusion_table(hypolog, tmp_path):
    (tmp_path / "p.pl").write_text(RULES)
    arguments = ("evaluate", saved(tmp_path / "t.csv", random_rows(1)), "--program", tmp_path / "p.pl")
    result = json.loads(hypolog(*arguments, "--json").stdout)
    assert sum(result[name] for name in ("tp", "fn", "tn", "fp")) == 60
    assert result["accuracy"] == (result["tp"] + result["tn"]) / 60
    assert sum(cases for row in result["confusion"].values() for cases in row.values()) == 60
    assert re.search(r"predicted +'Not sure' +fruit +nut +Precision", hypolog(*arguments).stdout)


def test_a_held_out_table_may_have_a_new_class(tmp_path):
    training, rows = saved(tmp_path / "a.csv", random_rows(1, ("fruit", "nut"))), random_rows(2)
    test = saved(tmp_path / "b.csv", rows)
    due = Counter((row["kind"], by_rules(row)[0]) for row in rows)
    assert confusion(evaluate(training, PROGRAM, test=test)) == due


def test_what_is_learned_is_tested_on_the_held_out_rows(tmp_path):
    def table(name, seed):
        rows = [row | {"kind": "yes" if row["colour"] == "red" else "no"} for row in random_rows(seed)]
        return saved(tmp_path / name, rows)

    assert evaluate(table("a.csv", 1), test=table("b.csv", 2), target="kind").accuracy == 1
    assert evaluate(table("a.csv", 1), folds=3, target="kind").accuracy == 1


@pytest.mark.parametrize("kinds", [("a", "b", "c"), ("a", "b")])
def test_folds_are_stratified_and_hold_nothing_of_their_test_rows(tmp_path, kinds, monkeypatch):
    rows, seen = random_rows(3, kinds), []
    monkeypatch.setattr(LEARN_FOLD, lambda fold, _: seen.append(fold.task) or NOTHING)
    result = evaluate(saved(tmp_path / "t.csv", rows), folds=4, target="kind")
    of_kind = [[row for row in rows if row["kind"] == kind] for kind in kinds]
    for index, (task, trial) in enumerate(zip(seen, result.trials, strict=True)):
        tested = {row["id"] for group in of_kind for row in group[index::4]}
        assert set(re.findall(r"k\d+", task.examples.text)) == {row["id"] for row in rows} - tested
        assert "kind" not in task.background.text
        assert trial.score.count() == trial.score.count(predicted=task.fallback) == len(tested)


def test_each_fold_has_its_own_majority(tmp_path, monkeypatch):
    rows = [row | {"kind": kind} for row, kind in zip(random_rows(4), "bbbbbaaaacc", strict=False)]
    table = saved(tmp_path / "t.csv", rows)
    monkeypatch.setattr(LEARN_FOLD, lambda *_: NOTHING)
    result = evaluate(table, folds=5, target="kind")
    # Without its last row, b ties with a, which stands first.
    assert [trial.score.count(predicted="a") for trial in result.trials] == [0, 0, 0, 0, 1]
    learned = replace(NOTHING, fallback="c")
    monkeypatch.setattr(LEARN_FOLD, lambda *_: learned)
    result = evaluate(table, folds=5, target="kind")
    assert result.score.count(predicted="c") == 11


def test_predictions_need_no_target_column(tmp_path):
    rows = random_rows(5)
    found = predict(saved(tmp_path / "new.csv", rows, ("size", "id", "colour")), PROGRAM)
    assert found.columns == ("id", "kind")
    given = [(item.subject, item.value, item.rule and item.rule.number) for item in found.items]
    assert given == [(row["id"], *by_rules(row)) for row in rows]


def test_rules_may_be_facts_and_call_pure_builtins(tmp_path):
    rows = random_rows(5)
    table = saved(tmp_path / "new.csv", rows)
    text = "kind(R, a) :- colour(R, C), member(C, [red, green]).\nkind(_, b)."
    values = [item.value for item in predict(table, Source("p.pl", text)).items]
    assert values == ["b" if row["colour"] == "brown" else "a" for row in rows]
    with pytest.raises(InputError, match="kind/1 does not give the class"):
        predict(table, Source("p.pl", "kind(R) :- colour(R, red)."))


def test_a_column_that_the_rules_use_must_be_there(tmp_path):
    with pytest.raises(InputError, match="size"):
        predict(saved(tmp_path / "new.csv", random_rows(5), ("id", "colour")), PROGRAM)


def test_cells_stay_text_in_prolog_and_in_spreadsheets(hypolog, tmp_path):
    mark = tmp_path / "mark"
    keys = ["=1+1", "@SUM(A1)", "-3", "+x", f"a'), open('{mark}', write, _), a('", 'two\nlines, "quoted"']
    rows = [{"id": key, "colour": ["red", keys[4]][n % 2]} for n, key in enumerate(keys)]
    (tmp_path / "p.pl").write_text("kind(R, '=cmd') :- colour(R, red).\n% Otherwise: -1.\n")
    done = hypolog(
        "predict", saved(tmp_path / "new.csv", rows, ("id", "colour")), "--program", tmp_path / "p.pl"
    )
    _, *given = csv.reader(io.StringIO(done.stdout))
    assert [row[0] for row in given] == ["'=1+1", "'@SUM(A1)", "-3", "'+x", *keys[4:]]
    assert [row[1] for row in given] == ["'=cmd", "-1"] * 3
    assert not mark.exists()


def test_a_row_is_explained_by_its_key(tmp_path):
    rows = random_rows(6)
    table = saved(tmp_path / "t.csv", rows)
    row = next(row for row in rows if by_rules(row)[1] == 3)
    found = explain(table, PROGRAM, row["id"])
    assert (found.covered, found.predicted, found.proof[0].clause.number) == (True, "fruit", 3)
    assert [failure.clause.number for failure in found.failures] == [1, 2]
    assert found.failures[0].instead[0].endswith(", green)")
    assert not explain(table, PROGRAM, found.proof[0].goal.replace("fruit", "nut")).covered
    with pytest.raises(InputError, match="no row has the id halt"):
        explain(table, PROGRAM, "halt")


def test_a_damaged_fallback_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"p.pl:4:3: this is not a class"):
        predict(
            saved(tmp_path / "t.csv", random_rows(1)), Source("p.pl", RULES.replace("'nut'", "Two words"))
        )


@pytest.mark.parametrize("kinds", [("fruit", "nut", "Not sure"), ("fruit", "nut")])
def test_the_query_agrees_with_the_predictions(tmp_path, kinds):
    rows = random_rows(8, kinds)
    with contextlib.closing(sqlite3.connect(tmp_path / "t.db")) as database:
        database.execute("create table t (id text primary key, colour text, size real, kind text)")
        database.executemany("insert into t values (:id, :colour, :size, :kind)", rows)
        database.commit()
        found = database.execute(export(tmp_path / "t.db", PROGRAM, "sql")).fetchall()
    assert sorted(found) == sorted(item[:2] for item in predict(tmp_path / "t.db", PROGRAM).items)


def test_the_definition_gives_each_row_one_class(tmp_path):
    rows = random_rows(7, count=25)
    definition = export(saved(tmp_path / "t.csv", rows), PROGRAM)
    facts = "".join(
        f"colour({row['id']}, {row['colour']}). size({row['id']}, {row['size']}).\n" for row in rows
    )
    examples = "".join(
        f"{'' if by_rules(row)[0] == kind else 'not '}kind({row['id']}, '{kind}').\n"
        for row in rows
        for kind in ("fruit", "nut", "Not sure")
    )
    assert check(Source("t.hyp", facts + examples + definition)).verdicts[0].verdict == "unrefuted"
