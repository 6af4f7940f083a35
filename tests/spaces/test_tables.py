"""Tables as people save them."""

import pytest

from hypolog.errors import InputError
from hypolog.search.spaces.version_space import VersionSpace
from hypolog.text.cells import typed
from hypolog.text.source import Source
from hypolog.text.table import parse_table

CLEAN = "colour,weight,ripe\nred,1250.5,yes\nred,2300.25,yes\ngreen,1500,no\nred,900,no\n"
S = ["ripe(Colour, Weight) <-> Colour = red & Weight >= 1250.5 & Weight =< 2300.25"]


@pytest.fixture
def load(tmp_path):
    def space_of(text, **options):
        path = tmp_path / "fruit.csv"
        path.write_bytes(text.encode())
        return VersionSpace.load(path, **options)

    return space_of


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Fruit of the year,,\n\n" + CLEAN.replace("\n", "\n,,\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("1250.5", '"1,250.5"').replace("2300.25", '"2,300.25"'),
        CLEAN.replace("yes", "TRUE").replace("no", "False"),
        CLEAN + CLEAN,
        "ripe,colour,weight\nyes,red,1250.5\nyes,red,2300.25\nno,green,1500\nno,red,900\n",
        ",colour,weight,ripe\n0,red,1250.5,yes\n1,red,2300.25,yes\n2,green,1500,no\n3,red,900,no\n",
    ],
)
def test_every_usual_form_gives_the_clean_result(load, text):
    space = load(text)
    assert list(space.specific()) == S
    assert list(space.general()) == ["ripe(Colour, Weight) <-> Colour = red & Weight > 900"]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("", 0, "the table is empty"),
        ("ripe\nyes\n", 1, "no attributes"),
        (CLEAN.split("\n", 1)[1], 1, "no header"),
        (CLEAN + "red,5\n", 6, "2 cells, the header 3"),
        (CLEAN + 'red,"5,no\n', 6, "cannot read this row"),
        (CLEAN + "red,12kg,no\n", 6, "12kg is not a number"),
        (CLEAN + "Red,5,no\n", 6, "both 'red' and 'Red'"),
        (CLEAN + "red,5,maybe\n", 6, "maybe in column ripe is neither yes nor no"),
        ("a;b\n1,250;yes\n2,300;no\n", 2, "1,250 may be 1250 or 1.250"),
        ("a,A,b\n1,2,yes\n", 1, "two columns are named A"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(load, text, line, message):
    with pytest.raises(InputError, match=message) as refusal:
        load(text)
    assert refusal.value.place.line == line


def test_cells_are_numbers_only_if_all_are():
    assert typed(["1", " 2", "", "n/a"]) == [1, 2, None, None]
    assert typed(["1e3", "-.5"]) == [1000.0, -0.5]
    assert typed(["007", "12"]) == ["007", "12"]
    assert typed(["2", "4", "more", "more"]) == ["2", "4", "more", "more"]
    assert typed(["1 234,5", "−2"]) == [1234.5, -2]


def test_a_row_knows_its_line_after_a_cell_of_several():
    table = parse_table(Source("t.csv", 'a,b\n"x\ny",1\n\nz,2\n'))
    assert [table.source.place_at(offset).line for offset in table.offsets()] == [2, 5]


def test_options_choose_the_label_and_leave_columns_out(load):
    text = "id,kind,Air temp\n1,oak,3\n2,elm,9\n3,oak,5\n"
    space = load(text, target="kind", positive="oak", ignore=["id"])
    assert list(space.specific()) == ["kind(AirTemp) <-> AirTemp >= 3 & AirTemp =< 5"]
    with pytest.raises(InputError, match="Did you mean oak"):
        load(text, target="kind", positive="oaks")


def test_cells_stay_text_in_definitions_and_saved_files(load, tmp_path):
    space = load('name,ok\n"a\'), halt. % step\n% step",yes\nX,no\n')
    space.save(tmp_path / "saved.hyp")
    again = VersionSpace.load(tmp_path / "saved.hyp")
    assert (
        list(again.specific())
        == list(space.specific())
        == ["ok(Name) <-> Name = 'a\\'), halt. % step\\n% step'"]
    )
    assert len(again.task.steps) == 2


def test_a_table_fills_a_declared_hierarchy_by_the_names_of_its_columns(tmp_path):
    (tmp_path / "rows.csv").write_text("note,fits,shape\nx,yes,Square\ny,yes,triangle\nz,no,circle\n")
    space = VersionSpace(
        "space attributes fits(Shape). attribute Shape: [polygon(square, triangle, kite), circle]."
    )
    assert space.add_file(tmp_path / "rows.csv").classify("fits(kite)") == "yes"


@pytest.mark.parametrize("total", ["Total,5950.75,", "Grand total:,,", 'SUM,"5,950.75",'])
def test_a_row_of_totals_is_no_case(load, total):
    space = load(f"{CLEAN}{total}\n")
    assert (list(space.specific()), space.task.cases) == (S, [])


def test_a_row_with_no_values_is_no_case(load):
    assert load(CLEAN.replace("\n", "\n-,-,\n", 1)).task.cases == []


def test_a_row_of_totals_with_a_label_is_refused(load):
    with pytest.raises(InputError, match=r"fruit.csv:4.*may be a sum"):
        load("colour,weight,ripe\nred,2,1\ngreen,3,0\nTotal,5,1\n")


def test_total_can_be_a_value(load):
    assert load("cover,days,paid\ntotal,2,yes\ntotal,3,\n").task.cases == [("total", 3)]
    assert len(load("cover,days,paid\npartial,2,no\ntotal,3,yes\n").task.examples) == 2


def test_another_spelling_is_not_taken_for_a_new_value(load, tmp_path):
    space = load(CLEAN.replace("red", "Red"))
    assert space.classify(["Red", 2000]) == "yes"
    assert space.classify(["blue", 2000]) == "no"
    (more := tmp_path / "more.csv").write_text("colour,weight,ripe\nred,2000,yes\n")
    for use, argument in [
        (space.classify, "ripe(red, 2000)"),
        (space.classify, ["red", 2000]),
        (space.add_file, more),
    ]:
        with pytest.raises(InputError, match="Write 'Red'"):
            use(argument)


def test_a_saved_space_keeps_unlabelled_rows_in_their_steps(load, tmp_path):
    (more := tmp_path / "more.csv").write_text('colour,weight\n"pale\n% step\ngreen",3\n')
    load(CLEAN + "red,1000,\n").add_file(more).save(tmp_path / "saved.hyp")
    resumed = VersionSpace.load(tmp_path / "saved.hyp")
    assert resumed.task.cases == [("red", 1000), ("pale\n% step\ngreen", 3)]
    assert resumed.undo().task.cases == [("red", 1000)]
    assert list(resumed.specific()) == S
