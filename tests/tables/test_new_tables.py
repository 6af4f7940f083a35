"""New tables are read as the ones that a program was learned from."""

from pathlib import Path

import pytest

from hypolog.errors import InputError
from hypolog.task.schema import saved_schema
from hypolog.task.tables.dataset import new_tables, read_dataset
from hypolog.text.source import Source, read_source

SHOP = Path(__file__).parents[2] / "examples/tables/shop"
TRAINING = "Part no,Length,grade,Colour,ok\n" + "007,1.5,1.50,Red,yes\n010,2,x,blue,no\n12,9,x,Red,no\n" * 2
RULES = "ok(A, yes) :- part_no(A, '007'), has_length(A, B), B >= 2, grade(A, '1.50'), colour(A, 'Red').\n"
USED = ["part_no", "has_length", "grade", "colour"]


@pytest.fixture
def apply(tmp_path):
    (tmp_path / "old.csv").write_text(TRAINING)
    comment = read_dataset(tmp_path / "old.csv", target="ok").schema.comment(RULES)

    def dataset(text, program=f"{RULES}{comment}\n", used=USED):
        (tmp_path / "new.csv").write_text(text)
        return new_tables(tmp_path / "new.csv", Source("rules.pl", program), "ok", used)

    dataset.comment = comment
    return dataset


def test_names_kinds_and_spellings_are_those_of_the_training_table(apply):
    dataset = apply("colour,GRADE,length,part_no,note\nRED,1.50,2.0,007,a\n,1.50,,12,b\n")
    assert [line for line in dataset.background.text.splitlines() if "(" in line] == [
        "part_no(row_1, '007').", "part_no(row_2, 12).", "has_length(row_1, 2).",
        "grade(row_1, '1.50').", "grade(row_2, '1.50').", "colour(row_1, 'Red').",
    ]  # fmt: skip
    assert (dataset.labels, dataset.task().examples.text, dataset.task().fallback) == ([None, None], "", "no")


def test_a_class_may_be_absent_and_a_column_empty(apply):
    task = apply("Part no,Length,grade,Colour,ok\n1,,x,blue,NO\n2,,x,blue,no\n").task()
    assert task.examples.text == "neg(ok(row_1, yes)).\nneg(ok(row_2, yes)).\n"
    assert ":- dynamic has_length/2." in task.background.text


def test_what_the_rules_need_must_be_there(apply):
    with pytest.raises(InputError, match="no column Colour"):
        apply("Part no,Length,grade\n1,2,x\n")
    with pytest.raises(InputError, match=r"new.csv:3.*in column Length, long is not a number"):
        apply("Part no,Length,grade,Colour\n1,2,x,Red\n1,long,x,Red\n")
    with pytest.raises(InputError, match=r"uses colour, which these tables do not give\nDid you mean color"):
        apply("Part no,Length,grade,color\n1,2,x,Red\n", RULES)


def test_a_program_may_be_written_or_edited_by_hand(apply):
    text = "Part no,Length,grade,Colour,age\n007,2,x,Red,5\n"
    assert "has_length(row_1, 2)." in apply(text, RULES).background.text
    edited = apply(text, used=[*USED, "age"])
    assert ("age(row_1, 5)." in edited.background.text, edited.schema.target.fallback) == (True, "no")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format":1', '"format":2', "later release"),
        ('"tables":[[', '"tables":[[[', "damaged"),
        ('"row"', "7", "damaged"),
    ],
)
def test_a_damaged_comment_is_refused(apply, old, new, message):
    with pytest.raises(InputError, match=f"rules.pl:2.*{message}"):
        saved_schema(Source("rules.pl", RULES + apply.comment.replace(old, new)))


def test_a_program_saved_in_format_1_opens():
    program = read_source(Path(__file__).with_name("format-1.pl"))
    dataset = new_tables(SHOP, program, "complained", ["customer_id", "product_id", "department", "delivery"])
    assert dataset.schema == saved_schema(program)
    assert dataset.examples().text == read_dataset(SHOP, target="complained").examples().text
    assert "department(product_3, garden)." in dataset.background.text
