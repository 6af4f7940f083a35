"""What rules may and may not say beyond relations over variables."""

import re
from random import Random

import pytest

from hypolog.search.rules.learning import learn
from learn.plain_prolog import assert_runs_as_reported, run_program


def learned_from(path, lines, labels, **options):
    """`labels` maps the arguments of each example of t to its label."""
    examples = [f"{'' if label else 'not '}t({arguments})." for arguments, label in labels.items()]
    arity = str(next(iter(labels))).count(",") + 1
    (path / "task.hyp").write_text("\n".join([f"target t/{arity}.", *lines, *examples]))
    learned = learn(path / "task.hyp", timeout=60, **options)
    assert learned.ending in ("finished", "effort")
    assert_runs_as_reported(path, path / "task.hyp", learned)
    return learned


def boxes(random, count):
    """Each holds some items, as (glass, sealed)."""
    contents = {
        f"b{box}": [(random.random() < 0.5, random.random() < 0.6) for _ in range(random.randint(1, 4))]
        for box in range(count)
    }
    lines = []
    for box, items in contents.items():
        for number, (glass, sealed) in enumerate(items):
            item = f"{box}_{number}"
            lines += [f"holds({box}, {item}). material({item}, {'glass' if glass else 'tin'})."]
            lines += [f"sealed({item})."] * sealed
    return lines, {box: all(sealed for glass, sealed in items if glass) for box, items in contents.items()}


def test_a_universal(tmp_path):
    learned = learned_from(tmp_path, *boxes(Random(0), 40))
    assert (learned.size, learned.fits) == (4, True)
    assert re.search(r"\\\+ \(holds\(\w+, (\w+)\), .*\\\+ sealed\(\1\)", learned.program)


def test_a_universal_beats_a_plain_rule_that_fits_by_chance(tmp_path):
    lines = [
        "has(a, a1). has(a, a2). has(b, b1). has(c, c1). has(c, c2). has(d, d1). has(d, d2). has(e, e1)."
    ]
    lines += ["cracked(c2). cracked(d2). cracked(e1). p(a). p(b). p(c). p(d). q(a). q(b). q(c). q(e)."]
    lines += ["r(a). r(b). r(d). r(e)."]
    learned = learned_from(tmp_path, lines, {"a": True, "b": True, "c": False, "d": False, "e": False})
    assert learned.size == 3


def test_an_interval_lies_between_the_values(tmp_path):
    ages = {f"p{number}": 2 * number for number in range(50)}
    lines = [f"age({person}, {age})." for person, age in ages.items()]
    learned = learned_from(tmp_path, lines, {person: 18 <= age <= 64 for person, age in ages.items()})
    assert (learned.size, learned.fits) == (4, True)
    assert sorted(re.findall(r"(>=|=<) (\d+)", learned.program)) == [("=<", "65"), (">=", "17")]


@pytest.mark.parametrize("types", ["", "type age(person, value). type nickname(person, value)."])
def test_a_threshold_never_meets_anything_but_a_number(tmp_path, types):
    lines = [types, *(f"age(p{number}, {number + 20})." for number in range(30))]
    lines += ["age(p30, unknown). age(p31, unknown). nickname(p1, bob). nickname(p2, al)."]
    learned_from(tmp_path, lines, {f"p{number}": 15 <= number < 30 for number in range(32)})


def test_a_negation_waits_for_its_variables(tmp_path):
    random = Random(1)
    edges = {(a, b) for a in range(14) for b in range(14) if random.random() < 0.15}
    lines = [f"edge(n{a}, n{b})." for a, b in sorted(edges)]
    one_way = {a for a, b in edges if (b, a) not in edges and (b, b) not in edges}
    assert learned_from(tmp_path, lines, {f"n{a}": a in one_way for a in range(14)}).fits


def test_a_rule_with_an_inequality_also_lists_its_answers(tmp_path):
    children = {f"c{number}": f"m{number // 3}" for number in range(9)}
    lines = [f"mother({mother}, {child})." for child, mother in children.items()]
    labels = {f"{a}, {b}": a != b and children[a] == children[b] for a in children for b in children}
    learned = learned_from(tmp_path, lines, labels)
    assert (learned.size, learned.optimal) == (4, True)
    assert run_program(tmp_path, learned, "", "findall(B, t(c0, B), Bs), print(Bs)") == "[c1,c2]"


def test_constants_in_the_head(tmp_path):
    animals = {f"a{number}": ("bird", "fish", "mammal")[number % 3] for number in range(18)}
    signs = {"bird": "feathers", "fish": "gills", "mammal": "milk"}
    lines = [f"{signs[kind]}({animal})." for animal, kind in animals.items()]
    labels = {f"{animal}, {kind}": kind == own for animal, own in animals.items() for kind in signs}
    learned = learned_from(tmp_path, lines, labels)
    rules = re.findall(r"t\((\w+), (\w+)\) :- (\w+)\(\1\)\.", learned.program)
    assert ({kind: sign for _, kind, sign in rules}, learned.size) == (signs, 6)


@pytest.mark.parametrize("name", ["p{}", "{}"])
def test_identifiers_are_neither_constants_nor_quantities(tmp_path, name):
    """The first people are the positives, and all have the same two bosses."""
    people = [name.format(100 + number) for number in range(24)]
    lines = [f"person({person}). boss({person}, {people[i // 12]})." for i, person in enumerate(people)]
    lines += [f"knows({a}, {b})." for a, b in zip(people, people[1:] + people[:1], strict=True)]
    learned = learned_from(tmp_path, lines, {person: i < 12 for i, person in enumerate(people)}, noisy=True)
    assert not re.search(r"1\d\d", learned.program)


@pytest.mark.parametrize(
    "evidence",
    [
        "open broken/1. broken(c). broken(d).",
        "open broken/1. broken(c). broken(d). bad(X) :- broken(X).",
        "open part/2. part(c, x). part(d, y). cracked(x). cracked(y).",
        "part(a, v). part(b, w). part(c, x). part(d, y). open cracked/1. cracked(x). cracked(y).",
        "colour(c) = red. colour(d) = red.",
    ],
)
def test_no_rule_rests_on_an_unknown_fact(tmp_path, evidence):
    lines = [evidence, "set max_variables = 2. thing(a). thing(b). thing(c). thing(d)."]
    learned = learned_from(tmp_path, lines, {"a": True, "b": True, "c": False, "d": False})
    assert not learned.fits, learned.program


def test_a_fact_that_is_known_to_be_false_may_be_used(tmp_path):
    lines = [
        "open broken/1. broken(c). not broken(a). not broken(b). thing(a). thing(b). thing(c). thing(d)."
    ]
    learned = learned_from(tmp_path, lines, {"a": True, "b": True, "c": False, "d": False})
    assert (learned.size, learned.fits) == (2, True)


def test_no_rule_rests_on_an_empty_cell(tmp_path):
    rows = [f"{('', 'red', 'blue')[number % 3]},{'no' if number % 3 else 'yes'}" for number in range(30)]
    (tmp_path / "rows.csv").write_text("\n".join(["colour,label", *rows]))
    learned = learn(tmp_path / "rows.csv", target="label", positive="yes", timeout=60)
    assert learned.tp == 0, learned.program


@pytest.mark.parametrize(
    ("switches", "sign"),
    [("constants = false", "glass|tin"), ("negation = false, universals = false", r"\\\+")],
)
def test_extras_can_be_turned_off(tmp_path, switches, sign):
    lines, labels = boxes(Random(0), 16)
    learned = learned_from(tmp_path, [*lines, f"set {switches}."], labels, noisy=True)
    assert not re.search(sign, learned.program)
