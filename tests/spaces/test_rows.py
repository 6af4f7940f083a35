"""Attribute conjunctions and boolean concepts, against brute force."""

from itertools import chain, combinations, product
from random import Random

import pytest

from hypolog.errors import InputError
from hypolog.search.spaces.version_space import VersionSpace
from spaces.reference import assert_conflict_is_minimal, assert_space_is, covers, parsed


def intervals(cells):
    return [frozenset(cells[low:high]) for low, high in combinations(range(len(cells) + 1), 2)]


def subsets(items):
    return map(frozenset, chain.from_iterable(combinations(items, size) for size in range(len(items) + 1)))


#: For each attribute: its declaration, its values, and the sets of them that a condition can ask for.
ATTRIBUTES = [
    ("[a, b]", ["a", "b"], [{"a"}, {"b"}]),
    ("[g(a, h(b, c)), d]", list("abcd"), [{"a"}, {"b"}, {"c"}, {"d"}, {"b", "c"}, {"a", "b", "c"}]),
    ("between(1, 3)", [1, 2, 3], [each for each in intervals([1, 2, 3]) if len(each) < 3]),
]


def example_text(row, positive):
    return f"{'' if positive else 'not '}t({', '.join(repr(value) for value in row)}).".replace("'a'", "a")


def extension_over(rows):
    def extension(text):
        definition = parsed(text)
        return frozenset(row for row in rows if covers(definition, row))

    return extension


def labelled_rows(random, rows, language):
    """Mostly labelled by a hypothesis of the language, so that many spaces are not empty."""
    concept = random.choice(language)
    drawn = random.choices(rows, k=random.randint(0, 5)) + random.sample(
        sorted(concept, key=repr), len(concept) > 0
    )
    return [(row, (row in concept) != (random.random() < 0.1)) for row in drawn[: random.randint(0, 6)]]


def check_rows(declaration, rows, cases, language, examples, random, **options):
    texts = {example_text(*example): example for example in examples}

    def fitting(chosen):
        return [h for h in language if all((row in h) == positive for row, positive in chosen)]

    members = fitting(examples)
    space = assert_space_is(
        declaration, list(texts), members, frozenset.issubset, extension_over(rows), random, **options
    )
    if not members:
        plain = {text.replace("'", "").replace("?", "'?'"): example for text, example in texts.items()}
        assert_conflict_is_minimal(space, lambda chosen: fitting([plain[text] for text in chosen]))
        return
    votes = {case: sum(case in member for member in members) for case in cases}
    for case, count in votes.items():
        assert space.classify(case) == {0: "no", len(members): "yes"}.get(count, "undetermined")
    assert extension_over(rows)(space.pick()) in members
    worst = min(max(count, len(members) - count) for count in votes.values())
    if (question := space.question()) is None:
        assert worst == len(members)
    else:
        assert max(int(question.if_yes), int(question.if_no)) == worst
        assert int(space.answer(question, True).count()) == int(question.if_yes)


@pytest.mark.parametrize("seed", range(60))
def test_declared_attributes_equal_brute_force(seed):
    random = Random(seed)
    chosen = random.choices(ATTRIBUTES, k=random.randint(1, 2)) + ATTRIBUTES[: seed % 2]
    names = [f"A{number}" for number in range(len(chosen))]
    declaration = f"space attributes t({', '.join(names)})."
    declaration += "".join(f" attribute {name}: {each[0]}." for name, each in zip(names, chosen, strict=True))
    cases = list(product(*(values for _, values, _ in chosen)))
    rows = list(product(*([*values, "?"] for _, values, _ in chosen)))
    conditions = product(*([*sets, {*values, "?"}] for _, values, sets in chosen))
    language = [frozenset(), *(frozenset(product(*parts)) for parts in conditions)]
    examples = labelled_rows(random, rows if seed % 3 == 0 else cases, language)
    check_rows(declaration, rows, cases, language, examples, random)


@pytest.mark.parametrize("seed", range(30))
def test_real_intervals_equal_brute_force(seed):
    """The bounds are the values seen, strict or not; the points between them tell the two apart."""
    random = Random(seed)
    rows = list(product([2, 4, 6][: random.randint(1, 3)], "ab"))
    examples = [
        (row, random.random() < 0.4) for row in random.sample(rows, random.randint(1, min(4, len(rows))))
    ]
    seen = sorted({row[0] for row, _ in examples})
    points = [seen[0] - 1, *chain.from_iterable((value, value + 1) for value in seen)]
    rows = list(product(points, "ab?"))
    conditions = product(intervals(points), ["a", "b", "ab?"])
    language = [frozenset(), *(frozenset(product(*parts)) for parts in conditions)]
    members = [h for h in language if all((row in h) == positive for row, positive in examples)]
    declaration = "space attributes t(N, A). attribute N: number. attribute A: [a, b]."
    evidence = [example_text(*example) for example in examples]
    methods = ("direct", "levelwise", "standard")[: 2 + (len(seen) < 3)]
    assert_space_is(declaration, evidence, members, frozenset.issubset, extension_over(rows), random, methods)


@pytest.mark.parametrize("seed", range(30))
def test_boolean_concepts_equal_brute_force(seed):
    random = Random(seed)
    second = random.choice([["a"], ["a", "b"], ["a", "b", "c"]])
    declaration = f"space boolean t(A, B). attribute A: between(0, 1). attribute B: [{', '.join(second)}]."
    rows = list(product([0, 1], second))
    language = list(subsets(rows))
    check_rows(declaration, rows, rows, language, labelled_rows(random, rows, language), random)


def test_a_boolean_space_of_many_rows_is_the_paper_s_two_disjunctions():
    names = [f"A{number}" for number in range(40)]
    space = VersionSpace(f"space boolean t({', '.join(names)}).")
    space.add_examples([([0] * 40, True), ([1] * 40, False)])
    assert space.specific().definitions[0].endswith(" <-> " + " & ".join(f"{name} = 0" for name in names))
    assert (
        space.general().definitions[0].endswith(f" <-> not ({' & '.join(f'{name} = 1' for name in names)})")
    )
    assert str(space.count()) == f"2^{2**40 - 2:,}"
    assert str(space.question().if_yes) == f"2^{2**40 - 3:,}"


def hausslers_space(pairs):
    """Each negative row differs from the positive one in two attributes of its own: G doubles each time."""
    space = VersionSpace(f"space attributes t({', '.join(f'A{number}' for number in range(2 * pairs))}).")
    negatives = [([int(at // 2 != pair) for at in range(2 * pairs)], False) for pair in range(pairs)]
    return space.add_examples([([1] * 2 * pairs, True), *negatives])


def test_an_exponential_g_is_counted_and_used_without_being_listed():
    space = hausslers_space(50)
    assert int(space.count()) == 3**50
    assert space.classify([0, 1] * 50) == "undetermined"
    assert space.classify([0, 0] + [1] * 98) == "no"
    general = space.general(limit=5)
    assert (len(general), general.cut_by) == (5, "limit")
    assert len(hausslers_space(8).general(limit=256)) == 256
    assert hausslers_space(8).general(limit=256).complete


def test_a_count_past_its_budget_is_a_labelled_estimate_near_the_truth():
    random = Random(1)
    space = VersionSpace(f"space attributes t({', '.join(f'A{number}' for number in range(20))}).")
    space.add_examples(
        [([1] * 20, True)] + [([int(random.random() < 0.65) for _ in range(20)], False) for _ in range(40)]
    )
    exact, estimate = space.count(), space.count(budget=4000)
    assert exact.exact
    assert not estimate.exact
    assert str(estimate).startswith("about")
    assert 0.6 < int(estimate) / int(exact) < 1.6
    question = space.question()
    assert 0.35 < int(space.answer(question, True).count()) / int(exact) < 0.65


def test_a_value_never_seen_is_not_ruled_out_for_that_reason():
    space = VersionSpace("space attributes t(Sky, Size). not t(rainy, 5).")
    assert space.classify("t(sunny, 5)") == "undetermined"
    space.add("t(sunny, 5). t(sunny, 6). not t(sunny, 9).")
    answers = [space.classify(["sunny", size]) for size in (5.5, 6.5, 8, 9.5, None)]
    assert answers == ["yes", "undetermined", "undetermined", "no", "no"]
    assert space.classify("t(foggy, 5)") == space.classify("foggy, 5") == "no"


def test_a_misspelt_example_is_not_passed_over_in_silence():
    (remark,) = VersionSpace("space attributes enjoy(Sky). enjy(sunny).").task.remarks
    assert "enjy/1 has no effect" in remark


def test_a_conjunction_may_need_a_thousand_conditions():
    space = VersionSpace(f"space attributes t({', '.join(f'A{number}' for number in range(1000))}).")
    space.add_examples([([int(at != wrong) for at in range(1000)], wrong < 0) for wrong in range(-1, 1000)])
    assert list(space.general()) == list(space.specific())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("space attributes t(A). attribute A: [a, b]. t(c).", "c is not a value of A"),
        ("space attributes t(A). attribute A: between(1, 3). t(4).", "4 is not a value of A"),
        ("space attributes t(A). attribute A: number. t(big).", "big is not a value of A"),
        ("space attributes t(Size). attribute Sise: number.", "Did you mean Size"),
        ("space attributes t(A). attribute A: [g(a, b), h(b, c)].", "b is listed twice"),
        ("space attributes t(A). attribute A: [Red].", "Red cannot be a value"),
        ("space attributes t(A). attribute A: numbers.", "not the values of an attribute"),
        ("space attributes t(A, A).", "a variable of its own"),
        ("space attribute t(A).", "Did you mean attributes"),
        ("space attributes t(A). t(a, b).", "t/2 clashes with the target t/1"),
        ("space attributes t(A). space boolean t(A).", "already declared on line 1"),
        ("t(a).", "declares no space"),
    ],
)
def test_bad_declarations_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        VersionSpace(text)
