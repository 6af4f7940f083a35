import json
import math
import random
from itertools import combinations, pairwise, product

import pytest

from hypolog.deadline import Deadline
from hypolog.search.collapse import propagation
from hypolog.search.collapse.clauses import collapse
from hypolog.search.collapse.network import solve_network
from hypolog.search.collapse.twins import order_twins


def random_network(rng):
    count, values = rng.randint(2, 12), range(1, rng.randint(3, 7))
    pairs = list(product(values, repeat=2))
    rows = [rng.sample(pairs, rng.randint(len(pairs) // 4, len(pairs) * 3 // 4)) for _ in range(3)]
    domains = [
        sum(1 << value for value in rng.sample(values, len(values) - rng.randrange(2))) for _ in range(count)
    ]
    constraints = [[*rng.sample(range(count), 2), rng.randrange(3)] for _ in range(rng.randint(1, 2 * count))]
    return domains, rows, constraints


@pytest.mark.parametrize(("few", "restart"), [(300, 50_000), (1, 20)])
def test_propagation_agrees_with_clause_learning(monkeypatch, few, restart):
    monkeypatch.setattr(propagation, "_FEW_VALUES", few)
    monkeypatch.setattr(propagation, "_FIRST_RESTART", restart)
    rng = random.Random(few)
    for _ in range(800):
        domains, rows, constraints = random_network(rng)
        tables = [list(zip(*table, strict=True)) for table in rows]
        text = json.dumps(
            [[f"{domain:x}" for domain in domains], [*range(len(domains))], tables, constraints]
        )
        values = propagation.solve_by_propagation(domains, tables, constraints, Deadline(), math.inf)
        assert (values is None) == (solve_network(text, Deadline()) == "none"), text
        if values:
            assert all(domain >> value & 1 for domain, value in zip(domains, values, strict=True))
            assert all((values[i], values[j]) in rows[table] for i, j, table in constraints)


def clause(edges, prefix):
    return "h :- " + ", ".join(f"e({prefix}{a}, {prefix}{b})" for a, b in edges)


def test_a_long_cycle_does_not_fit_a_path():
    cycle, path = [(n, (n + 1) % 500) for n in range(500)], [(n, n + 1) for n in range(10_000)]
    assert collapse(clause(cycle, "X"), clause(path, "c"), Deadline(60)).collapses is False


def test_a_walk_that_crosses_itself_is_found():
    rng = random.Random(1)
    walk = [rng.randrange(6000) for _ in range(400)]
    steps = [(a, b) for a, b in pairwise(walk) if a != b]
    facts = {*steps, *(tuple(rng.sample(range(6000), 2)) for _ in range(18_000))}
    found = collapse(clause(steps, "X"), clause(sorted(facts), "c"), Deadline(60)).substitution
    assert all((int(found[f"X{a}"][1:]), int(found[f"X{b}"][1:])) in facts for a, b in steps)


def test_ordering_twins_keeps_a_solution():
    rng, narrowed = random.Random(0), 0
    for _ in range(400):
        count, values = rng.randint(2, 5), range(1, 5)
        edges = [rng.sample(list(product(values, repeat=2)), rng.randint(2, 8)) for _ in range(2)]
        rows = [{*table, *((b, a) for a, b in table if rng.random() < 0.9)} for table in edges]
        tables = [[list(column) for column in zip(*sorted(table), strict=True)] for table in rows]
        domains = rng.choices([0b11110, 0b01110], [9, 1], k=count)
        constraints = [
            [*rng.sample(pair, 2), int(rng.random() < 0.15)]
            for pair in combinations(range(count), 2)
            if rng.random() < 0.9
        ]
        before = solutions(domains, tables, constraints)
        after = solutions(domains, *order_twins(domains, tables, constraints))
        assert after <= before
        assert bool(after) == bool(before)
        narrowed += after < before
    assert narrowed > 50


def solutions(domains, tables, constraints):
    rows = [set(zip(*table, strict=True)) for table in tables]
    choices = ([value for value in range(8) if domain >> value & 1] for domain in domains)
    return {row for row in product(*choices) if all((row[i], row[j]) in rows[n] for i, j, n in constraints)}
