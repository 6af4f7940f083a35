"""Reading, loading and learning from generated tables, on one core.

    python benchmarks/tables.py [--keep FOLDER] [--only wide database]

`wide` is a CSV file of 8,000 rows and 22 categorical columns, labelled by four rules. `database` is a SQLite
file of three linked tables that give a million facts, labelled by a rule that passes through all three.
"""

import argparse
import csv
import json
import random
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from hypolog.bridge.client import Prolog
from hypolog.search.rules.engine import Engine
from hypolog.search.rules.learning import DEFAULT_PROOF_BUDGET
from hypolog.task.reader import read_task
from timing import HYPOLOG, measure, use_one_core

RULES = ({0: "a"}, {1: "b", 4: "c"}, {2: "a", 7: "b", 9: "a"}, {3: "c", 12: "a", 20: "b"})
SHOP = """
    CREATE TABLE customers (
        id INTEGER PRIMARY KEY, email TEXT, region TEXT, age INTEGER, plan TEXT, class TEXT
    );
    CREATE TABLE products (id INTEGER PRIMARY KEY, department TEXT, price REAL);
    CREATE TABLE orders (
        id INTEGER PRIMARY KEY, customer INTEGER REFERENCES customers, product INTEGER REFERENCES products,
        delivery TEXT, payment TEXT, quantity INTEGER, discount REAL
    );
"""


def write_wide(path: Path, rng: random.Random) -> None:
    alphabets = ["abcdefghijkl"[: 12 - column % 11] for column in range(22)]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*(f"feature {column}" for column in range(22)), "class"])
        for _ in range(8000):
            row = [rng.choices(letters, range(len(letters), 0, -1))[0] for letters in alphabets]
            is_covered = any(all(row[column] == value for column, value in rule.items()) for rule in RULES)
            writer.writerow([*row, "yes" if is_covered else "no"])


def write_database(path: Path, rng: random.Random) -> None:
    """24,000 customers give 4 facts each, 2,000 products 2, and 150,000 orders 6."""
    departments = ("garden", "kitchen", "office", "toys", "books", "sport")
    products = [(n, rng.choice(departments), rng.randrange(100, 50_000) / 100) for n in range(2000)]
    orders = [
        (n, rng.randrange(24_000), rng.randrange(2000), rng.choice(("late", "early", "on time", "on time")),
         rng.choice(("card", "cash", "bill")), rng.randint(1, 20), rng.randrange(40) / 100)
        for n in range(150_000)
    ]  # fmt: skip
    unhappy = {order[1] for order in orders if order[3] == "late" and products[order[2]][1] == "garden"}
    customers = [
        (n, f"c{n}@example.com", rng.choice(("north", "south", "east", "west")), rng.randint(18, 90),
         rng.choice(("basic", "plus")), "yes" if n in unhappy else "no")
        for n in range(24_000)
    ]  # fmt: skip
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(SHOP)
        for name, rows in (("customers", customers), ("products", products), ("orders", orders)):
            database.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def report(path: Path, timeout: float) -> list[str]:
    start = time.perf_counter()
    with Prolog() as prolog:
        task = read_task(path, target="class")
        read = time.perf_counter() - start
        Engine(prolog, task, DEFAULT_PROOF_BUDGET)
        loaded = time.perf_counter() - start
    facts = task.background.text.count(").\n")
    run = measure([*HYPOLOG, "learn", str(path), "--target", "class", "--json", "--timeout", f"{timeout:g}"])
    learned = json.loads(run.output) if run.output else None
    outcome = f"size {learned['size']}, {learned['fp'] + learned['fn']} errors" if learned else "no program"
    times = (f"{seconds:.2f} s" for seconds in (read, loaded, run.seconds))
    return [path.name, f"{facts:,}", *times, f"{run.peak_mb:.0f} MB", outcome]


def main() -> None:
    writers = {"wide": ("wide.csv", write_wide), "database": ("shop.db", write_database)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=writers, default=list(writers))
    parser.add_argument("--keep", type=Path, help="an existing folder in which to leave the inputs")
    parser.add_argument("--timeout", type=float, default=60, help="for each run of learn")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    use_one_core()
    print("| Input | Facts | Read | Read and loaded | `learn`, whole process | Memory | Program |")
    print("|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for name, write in map(writers.__getitem__, options.only):
            write(path := (options.keep or Path(scratch)) / name, random.Random(options.seed))
            print(f"| {' | '.join(report(path, options.timeout))} |", flush=True)


if __name__ == "__main__":
    main()
