"""SQLite must return the rows that plain Prolog proves."""

import csv
import json
import random
import sqlite3
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from hypolog.bridge.client import Prolog
from hypolog.errors import InputError
from hypolog.search.prolog_clauses import read_clauses, read_rules
from hypolog.search.sql.export import program_sql
from hypolog.search.sql.fact_tables import FactTables, atoms_query
from hypolog.task.model import Relation
from hypolog.task.reader import read_task
from hypolog.task.tables.dataset import read_dataset
from hypolog.text.source import Source
from hypolog.text.sql import quoted_name
from hypolog.text.terms import term_text

EXAMPLES = Path(__file__).parents[2] / "examples"
TEXTS = ["red", "it's", 'a"b', "x'); DROP TABLE t; --", "größe", "12", "007", "1.5", "a\nb", "p1.x o3."]
NUMBERS = [-3, 0, 1, 2, 2.5, 7, 1250.75, 0.1]
PROGRAMS = 60


@pytest.fixture(scope="module")
def rules_of():
    with Prolog() as prolog:
        yield lambda text: read_clauses(prolog, Source("rules.pl", text)).rules


def proved(folder, program, goals):
    """For each `Template-Goal`, the list of its answers."""
    (folder / "all.pl").write_text(f":- encoding(utf8).\n:- style_check(-singleton).\n{program}", "utf-8")
    lines = "".join(f"goal({goal}).\n" for goal in goals)
    (folder / "goals.pl").write_text(f":- encoding(utf8).\n:- style_check(-singleton).\n{lines}", "utf-8")
    main = (
        "use_module(library(http/json)), set_stream(user_output, encoding(utf8)),"
        "findall(L, (goal(T-G), findall(T, G, L)), All), json_write(user_output, All)"
    )
    done = subprocess.run(
        ["swipl", "-q", "-f", "none", "-g", main, "-t", "halt", "all.pl", "goals.pl"],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return json.loads(done.stdout)


def random_body(rng, relations, constants, bound, depth=0):
    """`relations` are (name, types), and `bound` are (variable, type). Some variables are ill typed."""
    bound, goals = list(bound), []

    def variable(kind):
        return rng.choice(
            [v for v, t in bound if t == kind or (rng.random() < 0.03 and t != "number")] or [None]
        )

    def argument(kind):
        if kind in constants and rng.random() < 0.3:
            return term_text(rng.choice(constants[kind]))
        if (known := variable(kind)) and rng.random() < (0.4 if kind in constants else 0.75):
            return known
        bound.append((f"V{rng.randrange(4 if depth else 0, 10**6)}", kind))
        return bound[-1][0]

    for _ in range(rng.randint(1, 4 - depth)):
        draw, (one, kind) = rng.random(), rng.choice(bound)
        if draw < 0.2 and depth < 2:
            goals.append(f"\\+ ({random_body(rng, relations, constants, bound, depth + 1)})")
        elif draw < 0.25 and depth < 2:
            parts = [random_body(rng, relations, constants, bound, depth + 1) for _ in range(2)]
            goals.append(f"({' ; '.join(parts)})")
        else:
            name, kinds = rng.choice(relations)
            goals.append(f"{name}({', '.join(map(argument, kinds))})")
            one, kind = bound[-1]
        if rng.random() < 0.4:
            is_constant = kind in constants and rng.random() < 0.6
            other = term_text(rng.choice(constants[kind])) if is_constant else variable(kind)
            is_number = kind == "number" and (is_constant or (other, kind) in bound)
            tests = (
                [">=", "=<", "<", "\\=", "=:=", "+ 1 >", "/ 2 <"]
                if is_number
                else ["\\=", "\\=", "=", "\\=="]
            )
            goals.append(f"{one} {rng.choice(tests)} {other}")
    return ", ".join(goals)


def shop(rng):
    def some(values):
        return rng.choice([*values, None])

    people = [(n, some(TEXTS), some(NUMBERS), some([1, 2, 3]), rng.choice("abc")) for n in range(1, 13)]
    orders = [(n, some(range(1, 14)), some(TEXTS), some(NUMBERS)) for n in range(1, 21)]
    return {
        "people": (["id", 'the "colour"', "length", "manager_id", "class"], people),
        "order": (["id", "person_id", "Select", "größe"], orders),
        "tags": (["id", "tone"], [(n, some(TEXTS)) for n in range(1, 5)]),
        "marks": (["order_id", "tag_id"], [(rng.randint(1, 20), some(range(1, 5))) for _ in range(25)]),
        "visits": (["person_id", "days"], [(rng.randint(1, 12), some(NUMBERS)) for _ in range(15)]),
    }


SHOP_RELATIONS = [
    ("the_colour", ("person", "text")),
    ("has_length", ("person", "number")),
    ("manager_id", ("person", "person")),
    ("order_person_id", ("order", "person")),
    ("select", ("order", "text")),
    ("'größe'", ("order", "number")),
    ("tone", ("tag", "text")),
    ("marks", ("order", "tag")),
    ("visit_person_id", ("visit", "person")),
    ("days", ("visit", "number")),
]
STARTS = [
    ("", []),
    ("order_person_id(O, A), ", [("O", "order")]),
    ("visit_person_id(S, A), ", [("S", "visit")]),
    ("has_length(A, N), the_colour(A, T), ", [("N", "number"), ("T", "text")]),
]


def filled(database, tables, declared=""):
    for name, (header, rows) in tables.items():
        columns = ", ".join(f"{quoted_name(column)} {declared}" for column in header)
        database.execute(f"CREATE TABLE {quoted_name(name)} ({columns})")
        database.executemany(f"INSERT INTO {quoted_name(name)} VALUES ({', '.join('?' * len(header))})", rows)
    database.commit()
    return database


def as_written(cell, rng):
    if cell is None:
        return "" if rng.random() < 0.7 else "NA"
    return (
        str(cell).replace(".", ",")
        if isinstance(cell, float)
        else rng.choice(["", "", " "]).join([str(cell), ""])
    )


@pytest.mark.parametrize("form", ["database", "collated", "files"])
@pytest.mark.parametrize("seed", range(1))
def test_each_row_gets_the_class_that_prolog_gives(tmp_path, rules_of, form, seed):
    rng = random.Random(f"{form}{seed}")
    tables, source = shop(rng), tmp_path / "shop"
    if form == "files":
        source.mkdir()
        tables = {
            n: (h, [[as_written(c, rng) for c in row] for row in rows]) for n, (h, rows) in tables.items()
        }
        for name, (header, rows) in tables.items():
            with (source / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file, delimiter=";").writerows([header, *rows])
        database = filled(sqlite3.connect(":memory:"), tables, "TEXT")
    else:
        database = filled(sqlite3.connect(source), tables, "COLLATE NOCASE" if form == "collated" else "")
    dataset = read_dataset(source, target="class")
    relations = SHOP_RELATIONS
    assert dataset.schema.relations == {name.strip("'") for name, _ in relations}
    constants = {"text": [*TEXTS, 12, 1.5, 7, "RED"], "number": [*NUMBERS, 2.0]}
    program = "".join(
        f"t{n}(A, {label}) :- {start}{random_body(rng, relations, constants, [('A', 'person'), *more])}.\n"
        for n in range(PROGRAMS)
        for label, (start, more) in zip("ab", rng.sample(STARTS, 2), strict=True)
    )
    goals = [
        f"C-(member(R, [{', '.join(dataset.rows)}]), (t{n}(R, C) -> true ; C = c))" for n in range(PROGRAMS)
    ]
    expected = proved(tmp_path, dataset.background.text + program, goals)
    assert sum(len(set(classes)) > 1 for classes in expected) > PROGRAMS / 6
    rules, task = rules_of(program), dataset.task()
    for n, classes in enumerate(expected):
        schema = replace(task.schema, target=task.schema.target._replace(relation=f"t{n}"))
        query = program_sql(replace(task, schema=schema), rules, "c")
        assert [label for _, label in database.execute(query)] == classes, program.splitlines()[2 * n :][:2]


@pytest.mark.parametrize("seed", range(2))
def test_a_table_for_each_relation_gives_the_atoms_that_prolog_proves(tmp_path, rules_of, seed):
    rng = random.Random(seed)
    constants = {"thing": ["a", "b", "it's", "1", 1], "number": [0, 1, 2, 2.0, 2.5]}
    stored = [("p", ("thing",)), ("link", ("thing", "thing")), ("size", ("thing", "number"))]
    facts = {
        name: [tuple(rng.choice(constants[k]) for k in kinds) for _ in range(3 * len(kinds))]
        for name, kinds in stored
    }
    background = "".join(f"{name}({term_text(row)[1:-1]}).\n" for name in facts for row in facts[name])
    for _ in range(2):
        background += (
            f"near(X, Y) :- link(X, Y), {random_body(rng, stored, constants, [('Y', 'thing')], 1)}.\n"
        )
    background += "near(X, X) :- p(X).\nnear(b, a).\nnext(X, M) :- size(X, N), M is N + 1.\n"
    facts["near"] = [("b", "a")]
    relations = [*stored, ("near", ("thing", "thing")), ("next", ("thing", "number"))]
    head = [("A", "thing"), ("B", "thing")]
    program = "".join(
        f"t{n // 2}(A, B) :- {rng.choice(['', 'near(A, B), ', 'link(A, Z), link(B, _), '])}"
        f"{random_body(rng, relations, constants, head)}.\n"
        for n in range(2 * PROGRAMS)
    )
    things = term_text(tuple(constants["thing"]))
    goals = [f"[A, B]-(member(A, {things}), member(B, {things}), once(t{n}(A, B)))" for n in range(PROGRAMS)]
    expected = proved(tmp_path, background + program, goals)
    assert sum(0 < len(pairs) < 25 for pairs in expected) > PROGRAMS / 6
    cases = [(a, b) for a in constants["thing"] for b in constants["thing"]]
    facts |= {f"t{n}_cases": cases for n in range(PROGRAMS)}
    tables = {name: (["arg1", "arg2"][: len(rows[0])], rows) for name, rows in facts.items()}
    database = filled(sqlite3.connect(":memory:"), tables)
    store, rules = (
        FactTables(rules_of(background), ()),
        rules_of(program),
    )
    for n, pairs in enumerate(expected):
        rows = database.execute(atoms_query(store, rules, Relation(f"t{n}", 2)).text).fetchall()
        among_cases = [row for row in rows if set(map(repr, row)) <= set(map(repr, constants["thing"]))]
        assert sorted(map(repr, among_cases)) == sorted(repr(tuple(p)) for p in pairs), program.splitlines()[
            2 * n :
        ][:2]


def exported(tmp_path, task, program):
    (tmp_path / "task.hyp").write_text(task)
    return program_sql(read_task(tmp_path / "task.hyp"), read_rules(Source("rules.pl", program)), None)


def test_the_comment_names_the_tables_and_an_unknown_fact_is_not_false(tmp_path):
    task = "target t/1. t(a). box(a). box(b). box(c). box(d). open on/2. on(a, z)."
    task += " not on(b, z). complete on(c, _). bare(X) :- box(X), not on(X, z)."
    query = exported(tmp_path, task, "t(A) :- box(A), \\+ 'possibly on'(A, z).")
    database = sqlite3.connect(":memory:")
    database.executescript("".join(line[2:] for line in query.splitlines() if "CREATE" in line))
    database.executescript(
        "INSERT INTO box VALUES ('a'), ('b'), ('c'), ('d');"
        """INSERT INTO "on" VALUES ('a', 'z'); INSERT INTO "not on" VALUES ('b', 'z')"""
    )
    assert sorted(database.execute(query)) == [("b",), ("c",)]


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("t(A) :- p(A, B), t(B).", "rules.pl:1.*t/1 is recursive"),
        ("t(A) :- up(A, _).", "up/2 is recursive"),
        ("t([A|_]) :- p(A, _).", "no lists"),
        ("t(A) :- parts(A, _).", "no lists"),
        ("t(A) :- p(A, B), atom_length(B, 1).", "atom_length/2 is not stored or defined"),
        ("t(A) :- p(A, B), !, p(B, _).", "a cut"),
        ("t(A) :- B > 1, p(A, B).", "has no value"),
        ("t(A) :- findall(B, p(A, B), _).", "findall has no form"),
        ("t(A) :- (p(A, B) -> p(B, _) ; true).", "first answer"),
        (f"t(A) :- {', '.join(f'p(A, B{n})' for n in range(70))}.", "at most 64 tables"),
        (f"t(A) :- {', '.join(['(p(A, _) ; p(_, A))'] * 30)}.", "limit of 50,000"),
    ],
    ids=lambda text: text[:24],
)
def test_what_sql_cannot_say_is_refused(rules_of, program, message):
    store = FactTables(rules_of("p(a, b). parts(a, [b]). up(X, Z) :- p(X, Z) ; p(X, Y), up(Y, Z)."), ())
    with pytest.raises(InputError, match=message):
        atoms_query(store, rules_of(program), Relation("t", 1)).check()


def test_joins_need_no_index(rules_of):
    task = read_task(EXAMPLES / "tables/shop", target="complained")
    program = """complained(C, yes) :- customer_id(A, C), delivery(A, late), region(C, north),
        customer_id(B, C), \\+ (customer_id(O, C), product_id(O, P), \\+ department(P, garden))."""
    query = program_sql(task, rules_of(program), "no")
    assert (query.count(" IN (SELECT"), "EXISTS" in query) == (3, False)


def test_a_program_without_rules_gives_the_fallback():
    task = read_task(EXAMPLES / "tables/loans.csv", target="approved")
    assert (
        program_sql(task, (), "no")
        == 'SELECT l1."id",\n  \'no\' AS "predicted_approved"\nFROM "loans" AS l1;\n'
    )
