"""Constants, thresholds, inequality and negation, against an enumeration of every rule that has them."""

import operator
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest

from hypolog.search.rules.learning import learn
from learn.plain_prolog import assert_runs_as_reported
from learn.small_worlds import SEEDS, closure, least_cost, least_fit

TYPES = {"a": ("thing",), "p": ("thing", "thing"), "hue": ("thing", "hue"), "mass": ("thing", "mass")}
HUES, MASSES = ["red", "green", "blue"], [1.5, 2.5, 4.0, 9.5]
CONSTANTS = {"thing": [], "hue": HUES, "mass": MASSES}


def random_facts(random, count):
    things = [f"c{number}" for number in range(count)]
    hues, masses = (random.sample((values * count)[:count], count) for values in (HUES, MASSES))
    return things, {
        "a": {(thing,) for thing in random.sample(things, count // 2)},
        "p": set(random.sample(list(product(things, things)), 3 * count // 2)),
        "hue": set(zip(things, hues, strict=True)),
        "mass": set(zip(things, masses, strict=True)),
    }


def literals(facts, types):
    """Each as (variables, whether it binds them, a test of their values)."""
    of_type = {name: [v for v, own in enumerate(types) if own == name] for name in ("thing", "hue", "mass")}
    for name, rows in facts.items():
        for arguments in product(*([*of_type[t], None, *CONSTANTS[t]] for t in TYPES[name])):
            places = [place for place, argument in enumerate(arguments) if isinstance(argument, int)]
            fixed = [
                (place, argument)
                for place, argument in enumerate(arguments)
                if isinstance(argument, str | float)
            ]
            holding = {tuple(r[p] for p in places) for r in rows if all(r[p] == c for p, c in fixed)}
            if variables := [arguments[place] for place in places]:
                yield variables, False, lambda *values, holding=holding: values not in holding
            if None not in arguments:
                yield variables, True, lambda *values, holding=holding: values in holding
    for variables in of_type.values():
        yield from ((pair, False, operator.ne) for pair in combinations(variables, 2))
    for variable, mass in product(of_type["mass"], MASSES):
        yield [variable], False, lambda value, mass=mass: value <= mass
        yield [variable], False, lambda value, mass=mass: value >= mass
    yield from ((pair, False, operator.lt) for pair in product(of_type["mass"], repeat=2))


def all_rules(things, facts):
    """The size and cover of each with up to three variables and three body literals."""
    domains, rules = {"thing": things, "hue": HUES, "mass": MASSES}, set()
    for others in combinations_with_replacement(domains, 2):
        types = ("thing", *others)
        rows = list(product(*(domains[name] for name in types)))
        width = len(rows) // len(things)
        measured = [
            ((binds, frozenset(used)), sum(test(*(row[v] for v in used)) << i for i, row in enumerate(rows)))
            for used, binds, test in literals(facts, types)
        ]
        for body in (body for length in (1, 2, 3) for body in combinations(measured, length)):
            if is_safe(frozenset(shape for shape, _ in body)):
                holds = body[0][1] & body[len(body) // 2][1] & body[-1][1]
                rules.add((1 + len(body), holds, width))
    return {
        (size, frozenset(t for i, t in enumerate(things) if holds >> i * width & (1 << width) - 1))
        for size, holds, width in rules
    }


@cache
def is_safe(body):
    bound = closure({0}, body, lambda binds, variables, known: binds and known & variables)
    return all(variables <= bound for _, variables in body)


def random_task(path, random, count, flips):
    things, facts = random_facts(random, count)
    rules = all_rules(things, facts)
    covers = sorted({tuple(sorted(c)) for _, c in rules if count / 5 < len(c) < count / 2})
    positives = frozenset().union(*random.sample(covers, random.randint(1, 2)))
    positives ^= frozenset(random.sample(things, flips))
    lines = ["target t/1. set max_variables = 3, max_body = 3, recursion = false, universals = false."]
    lines += [f"{name}({', '.join(map(str, row))})." for name, rows in facts.items() for row in sorted(rows)]
    lines += [f"{'' if thing in positives else 'not '}t({thing})." for thing in things]
    (path / "task.hyp").write_text("\n".join(lines))
    return path / "task.hyp", (rules, positives, frozenset(things) - positives)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_smallest_fit(tmp_path, seed):
    path, space = random_task(tmp_path, Random(f"fit {seed}"), 14, flips=0)
    learned = learn(path, optimal=True, timeout=20)
    assert (learned.size, learned.optimal) == (least_fit(*space), True), learned.program
    assert_runs_as_reported(tmp_path, path, learned)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_shortest_description(tmp_path, seed):
    path, space = random_task(tmp_path, Random(f"noise {seed}"), 24, flips=2)
    learned = learn(path, noisy=True, optimal=True, timeout=20)
    cost = learned.size + learned.fn + learned.fp
    assert (cost, learned.optimal) == (least_cost(*space), True), learned.program
    assert_runs_as_reported(tmp_path, path, learned)
