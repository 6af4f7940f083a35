"""Tables become the same task however they were saved, or a message names the cause."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

from hypolog.errors import InputError
from hypolog.task.model import EXTRAS
from hypolog.task.reader import is_table, read_task
from hypolog.task.tables.dataset import read_dataset
from hypolog.text.terms import term_text

EXAMPLES = Path(__file__).parents[2] / "examples"
CLEAN = """id,colour,weight,count,ripe
1,red,1250.5,1000,yes
2,red,0.25,12000,no
3,green,,7,no
4,,900,1000,no
5,green,3,2500,yes
6,red,3,8,
"""


@pytest.fixture
def read(tmp_path):
    def task_of(text, target="ripe", **options):
        (tmp_path / "fruit.csv").write_bytes(text.encode())
        return read_task(tmp_path / "fruit.csv", target=target, **options)

    return task_of


@pytest.fixture
def folder(tmp_path):
    def task_of(target, **tables):
        for name, text in tables.items():
            (tmp_path / f"{name}.csv").write_text(text.replace(" ", "\n"), "utf-8")
        return read_task(tmp_path, target=target)

    return task_of


def lines(source):
    return {line for line in source.text.splitlines() if line and not line.startswith(":-")}


def content(task):
    return lines(task.background), lines(task.examples), set(task.bias.body), task.bias.targets, task.fallback


def signatures(task):
    return {signature.relation.name: signature for signature in task.bias.body}


def database(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


def test_a_column_is_a_relation_and_a_gap_is_no_fact(read):
    task = read(CLEAN)
    assert {line for line in lines(task.background) if "row_3" in line or "row_1" in line} == {
        "colour(row_1, red).", "weight(row_1, 1250.5).", "count(row_1, 1000).",
        "colour(row_3, green).", "count(row_3, 7).",
    }  # fmt: skip
    assert lines(task.examples) == {
        "pos(ripe(row_1, yes)).", "pos(ripe(row_5, yes)).",
        "neg(ripe(row_2, yes)).", "neg(ripe(row_3, yes)).", "neg(ripe(row_4, yes)).",
    }  # fmt: skip
    assert [(s.types, s.modes, s.categories, s.quantities, s.closed) for s in task.bias.body] == [
        (("row", "colour"), ("out", "constant"), {1}, set(), False),
        (("row", "weight"), ("out", "out"), set(), {1}, False),
        (("row", "count"), ("out", "out"), set(), {1}, True),
    ]
    assert (task.fallback, task.bias.extras, task.bias.recursion) == ("no", EXTRAS, False)


EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        EUROPEAN,
        EUROPEAN.replace("000;", ".000;").replace("2500", "2.500"),
        CLEAN.replace("12000", '"12,000"'),
        "Harvest,,,,\n\n" + CLEAN,
        CLEAN.replace("\n", "\n,,-,-,\n", 1),
        CLEAN + "Total,,2156.75,16515,\n",
        CLEAN.replace(",,", ",n/a,"),
        CLEAN.replace("900", "900.0"),
        CLEAN.replace("2,red", "2,RED").replace("7,no", "7,No"),
        CLEAN.replace("colour", "Colour ").replace("ripe", "Ripe?").replace("id", "ID"),
    ],
)
def test_every_usual_form_gives_the_clean_task(read, text):
    assert content(read(text)) == content(read(CLEAN))


def test_frames_and_databases_give_the_task_of_the_file(read, tmp_path):
    clean = content(read(CLEAN))
    frame = pd.read_csv(tmp_path / "fruit.csv")
    for form in (
        frame,
        frame.set_index("id"),
        frame.convert_dtypes(),
        frame.astype("category"),
        {"f": frame},
    ):
        assert content(read_task(form, target="ripe")) == clean
    for name, form in (("typed", frame), ("text", pd.read_csv(tmp_path / "fruit.csv", dtype=str))):
        with closing(sqlite3.connect(path := tmp_path / f"{name} #1?.data")) as connection:
            form.to_sql("fruit", connection, index=False)
        before = path.read_bytes()
        assert is_table(path)
        assert content(read_task(path, target="fruit.ripe")) == clean
        assert path.read_bytes() == before


def test_files_need_no_pandas():
    code = (
        "import sys; from hypolog.task.reader import read_task;"
        f"read_task({str(EXAMPLES / 'tables/shop')!r}, target='complained');"
        "assert 'pandas' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (CLEAN, {"target": None}, "--target(.|\n)*id, colour, weight"),
        (CLEAN, {"target": "rype"}, "Did you mean ripe"),
        (CLEAN, {"positive": "maybe"}, "no row has maybe(.|\n)*no, yes"),
        (CLEAN + "7,red,1,1,maybe\n", {"positive": "yes"}, "has 3 classes"),
        (CLEAN.replace("no", "yes"), {}, "every row has the ripe yes"),
        (CLEAN.split("\n")[0], {}, "no rows"),
        (CLEAN + "7,red,12kg,1,no\n", {}, "fruit.csv:8.*12kg is not a number"),
        ("a;ripe\n1.250;yes\n2.300;no\n", {}, "fruit.csv:2.*1.250 may be 1250 or 1.25"),
        ("a,ripe\n" + "".join(f"{n % 2},{n / 4}\n" for n in range(30)), {}, "30 different numbers"),
        ("a,ripe\n" + "".join(f"{n % 2},c{n}\n" for n in range(30)), {}, "30 different values"),
        ("name,ripe\nann,yes\nbo,no\ncy,no\n", {}, "no column besides ripe"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_cannot_be_learned_is_refused(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


def test_other_inputs_are_refused(tmp_path):
    (tmp_path / "notes.db").write_text("These are no tables, but they are longer than a header.")
    for source, message in [
        (EXAMPLES / "trains.hyp", "are for tables"),
        (tmp_path / "notes.db", "not a database"),
        (tmp_path / "absent.db", "No such file"),
        (tmp_path / "book.xlsx", "Save the table as CSV"),
        ([[1, 2]], "a list, not a table"),
        (pd.DataFrame({"a": [1, float("inf")], "y": [0, 1]}), "row 2.*infinite"),
    ]:
        with pytest.raises(InputError, match=message):
            read_task(source, target="y")
    assert not (tmp_path / "absent.db").exists()


@pytest.mark.parametrize(
    ("labels", "positive", "chosen", "fallback"),
    [
        ("yes yes no", None, "yes", "no"),
        ("1 1 0.0", None, "1", "0"),
        ("TRUE True False", None, "true", "false"),
        ("+ + -", None, "'+'", "'-'"),
        ("spam spam no", None, "spam", "no"),
        ("oak oak elm", None, "elm", "oak"),
        ("oak oak elm", "Oak", "oak", "elm"),
    ],
)
def test_one_of_two_classes_gets_rules(read, labels, positive, chosen, fallback):
    task = read(
        "a,ripe\n" + "".join(f"{n % 2},{c}\n" for n, c in enumerate(labels.split())), positive=positive
    )
    assert task.fallback == fallback
    assert [line.endswith(f", {chosen})).") for line in lines(task.examples)] == [True] * 3


def test_each_of_several_classes_gets_rules(read):
    task = read("a,ripe\n1,elm\n0,oak\n1,oak\n0,ash\n")
    assert (task.fallback, len(lines(task.examples))) == ("oak", 12)
    assert {line for line in lines(task.examples) if "row_1" in line} == {
        "pos(ripe(row_1, elm)).", "neg(ripe(row_1, oak)).", "neg(ripe(row_1, ash)).",
    }  # fmt: skip


def test_identifiers_are_neither_constants_nor_thresholds(read):
    rows = [
        f"{n + 1},p{n}@x.org,{5550000 + 97 * n},{n * 7 % 40},{n % 2},{n * n},{n % 4},{n % 3}"
        for n in range(40)
    ]
    task = read("line,mail,phone,shuffled,ripe,area,stars,store_id\n" + "\n".join(rows))
    assert {name: (s.categories, s.quantities) for name, s in signatures(task).items()} == {
        "area": (set(), {1}), "stars": ({1}, {1}), "store_id": ({1}, set()),
    }  # fmt: skip
    assert "line, mail, phone, shuffled" in task.remarks[0]


def test_odd_names_and_cells_load_as_data_in_plain_prolog(tmp_path):
    ask = "forall((predicate_property(system:H, defined), functor(H, N, 2)), (write(N), nl))"
    system = subprocess.run(["swipl", "-q", "-g", ask, "-t", "halt"], capture_output=True, text=True).stdout
    names = [name for name in system.splitlines() if name[0] != "$"]
    names += ["Größe (cm)", "名前", "2020", "%", "price $", "price €", "a'b", "table", "mod", "pos", "member"]
    cells = ["x'). :- halt(3). %", "halt(4)", "Var", "[]", "a\n:- halt(5).", "\\", "end_of_file", "dynamic"]
    frame = pd.DataFrame(dict.fromkeys(names, cells * 2) | {"y": [0, 1] * 8})
    task = read_task(frame, target="y")
    assert len(task.schema.relations) == len(set(names))
    assert {"größe_cm", "名前", "has_2020", "percent_sign", "price_euro_sign", "has_length"} < {
        *signatures(task)
    }
    (tmp_path / "facts.pl").write_text(task.background.text, "utf-8")
    relations = term_text(tuple(task.schema.relations))
    goal = f"member(R, {relations}), call(R, _, V), atom(V)"
    with (tmp_path / "facts.pl").open("a", encoding="utf-8") as file:
        file.write(f"main :- findall(V, ({goal}), Vs), length(Vs, N), format('~d', [N]).\n")
    command = ["swipl", "-q", "-f", "none", "-g", "main", "-t", "halt"]
    done = subprocess.run([*command, tmp_path / "facts.pl"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert int(done.stdout) == 16 * len(set(names))


def test_a_folder_is_linked_by_names_and_values(folder):
    task = folder(
        "people.status",
        people="id,name,status,manager_id 1,x,in, 2,x,out,1 3,y,in,1",
        orders="OrderID,PersonID,status,ship_to 10,1,open,de 11,1,paid,fr 12,9,paid,de",
        countries="iso,name de,p fr,q",
        tags="id,tone 1,a 2,b",
        order_tags="order_id,tag_id 10,1 10,1 11,2",
        weather="day,sky 1,clear",
    )
    assert {name: s.types for name, s in signatures(task).items() if s.modes == ("out", "out")} == {
        "manager_id": ("person", "person"),
        "person_id": ("order", "person"),
        "ship_to": ("order", "country"),
        "order_tags": ("order", "tag"),
    }
    assert task.bias.targets[0].relation.name == "person_status"
    assert {
        "order_status(order_10, open).",
        "person_name(person_3, y).",
        "ship_to(order_11, country_fr).",
    } < lines(task.background)
    assert task.background.text.count("order_tags(") == 2
    assert "person_status" not in task.background.text
    assert not signatures(task)["person_id"].closed
    remarks = "\n".join(task.remarks)
    assert "orders.csv:4:1: people has no row for this PersonID" in remarks
    assert "no key links weather" in remarks
    with pytest.raises(InputError, match=r"orders\.status or people\.status"):
        folder("status")


def test_small_numbers_are_not_taken_for_keys(folder):
    rows = " ".join(f"{n},{n % 3 + 1},{n % 2 + 1},{n % 2}" for n in range(1, 41))
    task = folder("y", users=f"id,store_id,children,y {rows}", logins="user_id,tries 1,2 2,1 2,3")
    assert [name for name, s in signatures(task).items() if s.types[1] == "user"] == ["user_id"]


def test_a_column_named_after_its_own_table_is_no_link(folder):
    rows = " ".join(f"{n},{n % 5 + 1},{n % 4 + 1},{n % 2}" for n in range(1, 7))
    task = folder("y", ratings=f"id,rating,rating_no,y {rows}")
    assert [s.types for s in task.bias.body] == [("row", "rating"), ("row", "rating_no")]


def test_a_composite_key_and_a_shared_key_link_tables(folder):
    task = folder(
        "lost",
        lines="invoice,line,lost 7,1,yes 7,2,no 8,1,no",
        scans="place,invoice,line dock,7,2 dock,8,1 van,7,2",
    )
    assert {"scan_line(scan_1, line_7_2).", "line_line(line_7_2, 2)."} < lines(task.background)
    task = folder("y", a="patient_id,y 1,yes 2,no 3,no", b="patient_id,smokes 2,no 1,yes")
    assert "patient_id(b_2, a_2)." in lines(task.background)


def test_a_duplicate_key_matters_only_if_it_is_referred_to(folder):
    users = "id,plan,y 1,a,yes 2,b,no 1,a,no"
    assert len(lines(folder("y", users=users).examples)) == 3
    with pytest.raises(InputError, match=r"users.csv:4.*two rows have the id 1.*logins"):
        folder("y", logins="user_id,tries 1,2 2,1")


def test_declared_keys_give_the_types_and_the_target_never_leaks(tmp_path):
    script = """
        CREATE TABLE kinds (k TEXT PRIMARY KEY, legs INT);
        CREATE TABLE "pen list" (farm INT, pen INT, roof TEXT, PRIMARY KEY (farm, pen)) WITHOUT ROWID;
        CREATE TABLE animals (
            tag BLOB PRIMARY KEY, photo BLOB, kind TEXT REFERENCES kinds, f INT, p INT, vet REFERENCES absent,
            loud TEXT AS (upper(kind)), FOREIGN KEY (f, p) REFERENCES "Pen List"
        );
        CREATE VIEW everything AS SELECT * FROM animals;
        INSERT INTO kinds VALUES ('hen', 2), ('pig', 4);
        INSERT INTO "pen list" VALUES (1, 1, 'NA'), (1, 2, 'tin');
        INSERT INTO animals VALUES (x'a1', x'00', 'hen', 1, 2, 'v'), (x'b2', x'01', 'pig', 1, 1, 'w');
    """
    dataset = read_dataset(database(tmp_path / "farm.sqlite", script), target="kind")
    assert not any(word in dataset.background.text.lower() for word in ("hen", "pig", "legs", "photo"))
    assert {"pen_list(animal_a1, pen_list_1_2).", "roof(pen_list_1_1, 'NA').", "vet(animal_b2, w)."} < lines(
        dataset.background
    )
    assert (dataset.keys, dataset.labels) == (["a1", "b2"], ["hen", "pig"])


def test_the_names_in_a_short_list_of_choices_are_categories(folder):
    rows = " ".join(f"{n},{n % 3 + 1},{n % 2}" for n in range(30))
    task = folder("y", staff=f"id,team_id,y {rows}", teams="id,title 1,sales 2,legal 3,stores")
    assert signatures(task)["title"].modes == ("out", "constant")
