"""From tables to rules to SQL, as a user goes."""

import csv
import random
import sqlite3


def test_rules_from_a_database_classify_its_unlabelled_rows_in_prolog_and_in_sql(hypolog, tmp_path):
    rng = random.Random(1)
    parcels = [(rng.randrange(120), rng.choice(["it's lost", "ok", "ok"])) for _ in range(200)]
    unlucky = {owner for owner, state in parcels if state != "ok"}
    ages = [rng.choice([20, 30, 50, 70]) for _ in range(120)]
    classes = ["Angry" if n in unlucky else "calm" if age > 40 else "new" for n, age in enumerate(ages)]
    database = sqlite3.connect(path := tmp_path / "post.db")
    database.executescript(
        'CREATE TABLE "the people" (nr INTEGER PRIMARY KEY, "Âge" REAL, mood TEXT);'
        'CREATE TABLE "order" (owner REFERENCES "the people", name TEXT);'
    )
    rows = [(n, ages[n], classes[n] if n < 100 else None) for n in range(120)]
    database.executemany('INSERT INTO "the people" VALUES (?, ?, ?)', rows)
    database.executemany('INSERT INTO "order" VALUES (?, ?)', parcels)
    database.commit()
    (program := tmp_path / "rules.pl").write_text(hypolog("learn", path, "--target", "mood").stdout, "utf-8")
    predicted = csv.DictReader(hypolog("predict", path, "--program", program).stdout.splitlines())
    assert [row["mood"] for row in predicted] == classes
    query = hypolog("export", path, "--program", program, "--as", "sql").stdout
    assert database.execute(query).fetchall() == list(enumerate(classes))
