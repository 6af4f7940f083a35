"""Templates, bounded conjunctions and written hypotheses, against brute force and against `check`."""

from functools import cache
from itertools import combinations, permutations, product
from random import Random

import pytest

from hypolog.errors import InputError
from hypolog.search.check.verdicts import refute
from hypolog.search.check.world import World
from hypolog.search.spaces.version_space import VersionSpace
from hypolog.task.hyp_reader import read_document
from hypolog.task.template import conjuncts
from hypolog.text.formulas import Compare, Quantified, arguments
from hypolog.text.source import Source
from spaces.reference import (
    assert_conflict_is_minimal,
    assert_space_is,
    covers,
    fillings,
    is_refinement,
    parsed,
)

CASES, OBJECTS = ("a", "b", "c"), ("u", "v", "w")


def unrefuted(texts, evidence):
    """Those definitions that `check` does not refute."""
    document = read_document(Source("test", " ".join(["target t/1.", *evidence])), mixed_labels=True)
    with World(document) as world:
        return [text for text in texts if refute(world, parsed(text)).refutation is None]


def random_examples(random, most=3):
    return [f"{random.choice(['', 'not '])}t({case})." for case in CASES[: random.randint(1, most)]]


def random_facts(random, name, slots, count, signs, has_case=True):
    rows = {(*random.choices(CASES, k=has_case), *random.choices(OBJECTS, k=slots)) for _ in range(count)}
    return [f"{random.choice(signs)}{name}({', '.join(row)})." for row in sorted(rows)]


@cache
def literals_of(text):
    """The existential conjunction that the definition is, or denies."""
    body = parsed(text).body
    is_universal = isinstance(body, Quantified) and body.quantifier == "forall"
    found = set()
    for atom, positive in conjuncts(body.body if isinstance(body, Quantified) else body, not is_universal):
        args = tuple(argument.name for argument in atom.args)
        if isinstance(atom, Compare):
            found |= {("!=", True, args), ("!=", True, args[::-1])}
        elif atom.args:
            found.add((atom.name, positive, args))
    return frozenset(found)


@cache
def collapses(general, specific):
    one, other = literals_of(general), literals_of(specific)
    moved, targets = (sorted({name for *_, args in each for name in args} - {"Y"}) for each in (one, other))
    substitutions = (
        dict(zip(moved, images, strict=True)) for images in product([*targets, "Y"], repeat=len(moved))
    )
    return any(
        all((name, sign, tuple(mapping.get(arg, arg) for arg in args)) in other for name, sign, args in one)
        for mapping in substitutions
    )


def representative_among(texts):
    return lambda text: next(other for other in texts if collapses(text, other) and collapses(other, text))


def check_classification(space, members, evidence):
    for case in CASES:
        with_yes, with_no = (unrefuted(members, [*evidence, f"{sign}t({case})."]) for sign in ("", "not "))
        assert space.classify(f"t({case})") == (
            "undetermined" if bool(with_yes) == bool(with_no) else "yes" if with_yes else "no"
        )


def check_relational(declaration, language, facts, examples, at_most, meaning, random):
    members = unrefuted(language, [*facts, *examples])
    space = assert_space_is(declaration, [*facts, *examples], members, at_most, meaning, random)
    if members:
        check_classification(space, members, [*facts, *examples])
        if (question := space.question()) and question.if_yes.exact:
            for answer, left in (("", question.if_yes), ("not ", question.if_no)):
                evidence = [*facts, *examples, *question.given, f"{answer}{question.case}."]
                assert len(unrefuted(members, evidence)) == int(left)
    else:
        # The objects of the examples that are left out still exist.
        mentions = [f"named({example[-3]})." for example in examples]
        assert_conflict_is_minimal(space, lambda chosen: unrefuted(language, [*facts, *mentions, *chosen]))
    space.close()


#: The body of a template, the slots of each relation and whether it mentions the case.
TEMPLATES = [
    ("forall #: p(Y, #, #, #)", {"p": (3, True)}),
    ("exists #: p(Y, #, #, #)", {"p": (3, True)}),
    ("exists #: p(Y, #, #) & q(Y, #)", {"p": (2, True), "q": (1, True)}),
    ("forall #: p(Y, #, #) -> q(Y, #)", {"p": (2, True), "q": (1, True)}),
    ("forall #: p(Y, #, #) | q(#)", {"p": (2, True), "q": (1, False)}),
    ("exists #: p(Y, #, #) & not q(#)", {"p": (2, True), "q": (1, False)}),
    ("forall #: p(Y, #, #) & q(Y, #, #)", {"p": (2, True), "q": (2, True)}),
    ("exists #: p(Y, #) & not p(Y, #) & q(#)", {"p": (1, True), "q": (1, False)}),
    ("exists #: p(Y, #, #) | q(Y, #) & r(#)", {"p": (2, True), "q": (1, True), "r": (1, False)}),
    ("exists #: p(Y, #, u) & # != #", {"p": (2, True)}),
]


def filled_texts(body):
    quantifier, matrix = body.split(" #: ")
    return {
        f"t(Y) <-> {quantifier} {', '.join(f'X{n + 1}' for n in range(max(filling) + 1))}: "
        + matrix.replace("#", "X{}").format(*(label + 1 for label in filling)): filling
        for filling in fillings(matrix.count("#"))
    }


def random_world(random, relations):
    facts = []
    for name, (slots, has_case) in relations.items():
        arity, kind = slots + has_case, random.choice(["open", "open", "closed", "flagged"])
        facts += random_facts(
            random, name, slots, random.randint(1, 8), [""] + ["not "] * (kind != "closed"), has_case
        )
        facts += [f"open {name}/{arity}."] * (kind != "closed")
        if kind == "flagged":
            flagged = ["a", *"_" * (arity - 1)]
            facts.append(
                f"complete {name}({', '.join(flagged if random.random() < 0.8 else flagged[::-1])})."
            )
    return facts


@pytest.mark.parametrize(("body", "relations"), TEMPLATES)
@pytest.mark.parametrize("seed", range(12))
def test_templates_equal_brute_force(body, relations, seed):
    random, texts = Random(f"{body} {seed}"), filled_texts(body)

    def at_most(one, other):
        return is_refinement(*(texts[each] for each in (one, other)[:: 1 if body[0] == "f" else -1]))

    facts = random_world(random, relations)
    check_relational(f"space t(Y) <-> {body}.", texts, facts, random_examples(random), at_most, str, random)


@pytest.mark.parametrize("seed", range(30))
def test_an_open_universal_template_equals_the_search_for_counter_instances(seed):
    random, texts = Random(seed), filled_texts("forall #: p(Y, #, #, #) | q(Y, #, #)")
    rows = {
        name: {(random.choice(CASES), *random.choices(OBJECTS, k=slots)) for _ in range(5)}
        for name, slots in (("p", 3), ("q", 2))
    }
    counter_instances = [p[1:] + q[1:] for p, q in product(*rows.values()) if p[0] == q[0] != "c"]
    members = [
        text for text in texts if not any(is_refinement(texts[text], row) for row in counter_instances)
    ]
    evidence = [f"not {name}({', '.join(row)})." for name in rows for row in sorted(rows[name])]
    evidence += ["t(a).", "t(b).", "not t(c).", "open p/4, q/3."]
    declaration = "space t(Y) <-> forall #: p(Y, #, #, #) | q(Y, #, #)."
    assert_space_is(
        declaration, evidence, members, lambda a, b: is_refinement(texts[a], texts[b]), str, random
    )


@pytest.mark.parametrize("seed", range(15))
def test_each_part_of_a_universal_conjunction_has_counter_instances_of_its_own(seed):
    body = "forall #: p(Y, #, #, #) & q(Y, #, #, #)"
    random, texts = Random(seed), filled_texts(body)
    p, q = ([random.sample("uuvw", 3) for _ in range(3)] for _ in range(2))
    members = [
        text
        for text, filling in texts.items()
        if not any(is_refinement(filling[:3], row) for row in p)
        and not any(is_refinement(filling[3:], row) for row in q)
    ]
    evidence = [f"not {name}(a, {', '.join(row)})." for name, rows in (("p", p), ("q", q)) for row in rows]
    declaration = f"open p/4, q/4. t(a). space t(Y) <-> {body}."
    space = assert_space_is(
        declaration, evidence, members, lambda a, b: is_refinement(texts[a], texts[b]), str, random
    )
    assert not space.problem.remarks


@pytest.mark.parametrize("seed", range(30))
def test_a_closed_existential_template_equals_plain_evaluation(seed):
    random, texts = Random(seed), filled_texts("exists #: p(Y, #, #, #, #, #)")
    rows = {(random.choice("abcd"), *random.choices("uv", k=5)) for _ in range(12)}
    labels = {"a": True, "b": True, "c": True, "d": False}
    members = [
        text
        for text, filling in texts.items()
        if all(
            any(row[0] == case and is_refinement(filling, row[1:]) for row in rows) == labels[case]
            for case in labels
        )
    ]
    evidence = [f"p({', '.join(row)})." for row in sorted(rows)] + ["t(a).", "t(b).", "t(c).", "not t(d)."]
    declaration = "space t(Y) <-> exists #: p(Y, #, #, #, #, #)."
    assert_space_is(
        declaration, evidence, members, lambda a, b: is_refinement(texts[b], texts[a]), str, random
    )


@pytest.mark.parametrize("body", ["exists #: p(Y, #, #) & p(Y, #, #)", "forall #: p(Y, #, #) | p(Y, #, #)"])
@pytest.mark.parametrize("seed", range(2))
def test_a_template_that_repeats_a_relation_lists_one_of_equivalent_fillings(body, seed):
    random, texts = Random(seed), list(filled_texts(body))
    meaning = representative_among(texts)
    facts = ["open p/3.", *random_facts(random, "p", 2, 8, ["", "not "])]
    at_most = collapses if body[0] == "f" else lambda one, other: collapses(other, one)
    language = list(dict.fromkeys(map(meaning, texts)))
    assert len(language) < len(texts)
    check_relational(
        f"space t(Y) <-> {body}.", language, facts, random_examples(random), at_most, meaning, random
    )


def is_linked(literals):
    reached = {"Y"}
    for _ in literals:
        reached |= {
            name
            for literal in literals
            if "!=" not in literal and reached & set(literal)
            for name in literal
            if name.isupper()
        }
    return all(name in reached for literal in literals for name in literal if name.isupper())


@cache
def bounded_language(is_universal):
    """One definition for each class of linked conjunctions of up to three literals in A and B."""
    literals = ["p(Y, A)", "p(Y, B)", "q(A, B)", "q(B, A)", "not r(A)", "not r(B)", "A != B"]
    texts = []
    for chosen in filter(is_linked, (each for size in range(4) for each in combinations(literals, size))):
        bound = ", ".join(name for name in "AB" if name in "".join(chosen))
        body = " & ".join(chosen)
        if not chosen:
            texts.append(f"t(Y) <-> {'false' if is_universal else 'true'}")
        else:
            texts.append(
                f"t(Y) <-> forall {bound}: not ({body})"
                if is_universal
                else f"t(Y) <-> exists {bound}: {body}"
            )
    return list(dict.fromkeys(map(representative_among(texts), texts)))


@pytest.mark.parametrize(
    "declaration",
    [
        "conjunctions t(Y) <-> exists A, B: p(Y, #) & q(#, #) & not r(#) & # != #",
        "disjunctions t(Y) <-> forall A, B: p(Y, #) & q(#, #) -> r(#) | # = #",
    ],
)
@pytest.mark.parametrize("seed", range(6))
def test_bounded_conjunctions_and_their_duals_equal_brute_force(declaration, seed):
    random, is_universal = Random(seed), declaration[0] == "d"
    language = bounded_language(is_universal)
    facts = random_world(random, {"p": (1, True), "q": (2, False), "r": (1, False)})
    facts = [fact for fact in facts if seed % 2 or not fact.startswith(("open", "complete"))]
    at_most = collapses if is_universal else lambda one, other: collapses(other, one)
    declaration = f"space {declaration}. set max_body = 3."
    meaning = representative_among(language)
    check_relational(declaration, language, facts, random_examples(random, 2), at_most, meaning, random)


def test_each_conjunction_of_three_variables_is_met_once():
    literals = [f"p(Y, {a})" for a in "ABC"] + [f"q({a}, {b})" for a, b in permutations("ABC", 2)]
    literals += [f"{a} != {b}" for a, b in combinations("ABC", 2)]
    chosen = filter(is_linked, (each for size in range(1, 5) for each in combinations(literals, size)))
    texts = [f"t(Y) <-> exists A, B, C: {' & '.join(each)}" for each in chosen]
    classes = set(map(representative_among(texts), texts))
    with VersionSpace("space conjunctions t(Y) <-> exists A, B, C: p(Y, #) & q(#, #) & # != #.") as space:
        assert int(space.count()) == len(classes) + 1
        assert space.specific().effort.repeated == 0


BODIES = [
    "true",
    "false",
    "r(Y)",
    "s(Y)",
    "r(Y) & s(Y)",
    "r(Y) | s(Y)",
    "not r(Y)",
    "s(Y) & r(Y)",
    "r(Y) -> s(Y)",
]


@pytest.mark.parametrize("seed", range(20))
def test_written_hypotheses_equal_brute_force(seed):
    random = Random(seed)
    worlds = [frozenset((name, ("a",)) for name in names) for names in ("", "r", "s", "rs")]

    def meaning(text):
        return frozenset(world for world in worlds if covers(parsed(text), ["a"], world))

    texts = [f"t(Y) <-> {body}" for body in random.sample(BODIES, 6)]
    facts = random_world(random, {"r": (0, True), "s": (0, True)})
    evidence = [*facts, *random_examples(random)]
    declaration = " ".join(f"hypothesis h{number}: {text}." for number, text in enumerate(texts))
    members = set(map(meaning, unrefuted(texts, evidence)))
    assert_space_is(declaration, evidence, members, frozenset.issubset, meaning, random)


def test_a_space_need_not_be_convex_where_examples_share_an_unknown_fact():
    hypotheses = ["r(Y) & s(u)", "s(u)", "r(Y) | s(u)"]
    text = " ".join(f"hypothesis h{number}: t(Y) <-> {body}." for number, body in enumerate(hypotheses))
    for method in ("direct", "levelwise", "standard"):
        space = VersionSpace(f"{text} open s/1. r(a). t(a). not t(b).", method=method)
        assert list(space.specific()) == ["t(Y) <-> r(Y) & s(u)"]
        assert list(space.general()) == ["t(Y) <-> r(Y) | s(u)"]
        assert int(space.count()) == 2


def test_an_old_example_still_counts_when_a_fact_about_it_comes_late():
    space = VersionSpace("open p/3. space t(Y) <-> forall #: p(Y, #, #). t(a).")
    assert int(space.count()) == 2
    assert space.add("not p(a, b, c).").has_converged()


def test_a_denied_derived_fact_is_a_counter_instance():
    space = VersionSpace("open p/3. space t(Y) <-> forall #: p(Y, #, #). t(a). q(X, Y) :- p(a, X, Y).")
    assert int(space.count()) == 2
    assert list(space.add("not q(b, c).").specific()) == ["t(Y) <-> forall X1: p(Y, X1, X1)"]


def test_a_new_closed_fact_can_bring_a_hypothesis_back():
    space = VersionSpace("space t(Y) <-> exists #: p(Y, #, #). t(a). p(a, b, c).")
    assert int(space.count()) == 1
    assert int(space.add("p(a, b, b).").count()) == 2


def test_a_case_can_bring_facts_that_are_not_kept():
    space = VersionSpace("open p/3. space t(Y) <-> forall #: p(Y, #, #). t(a). not p(a, b, c).")
    assert space.classify("t(d)", given="not p(d, e, e).") == "no"
    assert space.classify("t(d)") == "undetermined"


def test_new_variables_avoid_those_of_the_template():
    space = VersionSpace("open p/4. space t(X1) <-> exists X2: forall #: p(X1, X2, #, #).")
    (definition,) = space.specific()
    assert definition == "t(X1) <-> exists X2: forall X3, X4: p(X1, X2, X3, X4)"
    assert len({term for term, _ in arguments(parsed(definition).body)}) == 4


def large_template(n, objects, seed=0):
    random = Random(seed)
    rows = (", ".join(f"o{random.randrange(objects)}" for _ in range(n)) for _ in range(40))
    facts = " ".join(f"not p(a, {row})." for row in rows)
    return VersionSpace(f"open p/{n + 1}. space t(Y) <-> forall #: p(Y, {', '.join('#' * n)}). t(a). {facts}")


def test_an_exponential_s_is_not_needed_for_anything_else():
    space = large_template(60, 2)
    assert not space.is_empty()
    assert space.classify("t(b)", given=f"not p(b, {', '.join('c' * 60)}).") == "no"
    assert space.classify("t(b)", given=f"not p(b, {', '.join('cd' * 30)}).") == "undetermined"
    assert space.specific(limit=3).cut_by == "limit"
    assert next(space.iter_specific()) == space.pick()
    assert not space.count().exact


def test_a_template_s_estimate_is_near_its_exact_count():
    random = Random(3)
    rows = [[f"o{int(random.random() < 0.2)}" for _ in range(9)] for _ in range(40)]
    facts = " ".join(f"not p(a, {', '.join(row)})." for row in rows if len(set(row)) > 1)
    space = VersionSpace(f"open p/10. space t(Y) <-> forall #: p(Y, {', '.join('#' * 9)}). t(a). {facts}")
    exact, estimate = space.count(), space.count(budget=50)
    assert (exact.exact, estimate.exact) == (True, False)
    assert int(exact) == sum(
        not any(is_refinement(f, r) for r in rows if len(set(r)) > 1) for f in fillings(9)
    )
    assert 0.85 < int(estimate) / int(exact) < 1.15


@pytest.mark.parametrize("world", ["", "open p/5."])
@pytest.mark.parametrize("truth", fillings(4)[::3])
def test_questions_lead_to_the_hypothesis_that_answers_them(world, truth):
    space = VersionSpace(f"{world} space t(Y) <-> exists #: p(Y, #, #, #, #).")
    while question := space.question():
        rows = [fact.removesuffix(").").split(", ")[1:] for fact in question.given]
        space.answer(question, any(is_refinement(truth, row) for row in rows))
    texts = filled_texts("exists #: p(Y, #, #, #, #)")
    assert [texts[text] for text in space.general()] == [truth]
    assert space.has_converged() or world


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("space t(Y) <-> r(Y) & forall #: p(Y, #).", "starts with the one quantifier"),
        ("space t(Y) <-> forall #: r(Y).", "from 1 to 100 slots"),
        ("space conjunctions t(Y) <-> exists #: p(Y, #).", "name the variables"),
        ("space conjunctions t(Y) <-> forall A: p(Y, #).", "Start with exists"),
        ("space conjunctions t(Y) <-> exists A: p(Y, A).", "holds the variable A"),
        ("space conjunctions t(Y) <-> exists A: p(Y, #) | q(#).", "with & between"),
        ("space conjunctions t(Y) <-> exists A: p(Y, #). set max_body = 0.", "max_body is a whole number"),
        ("hypothesis a: t(Y) <-> r(Y). hypothesis b: u(Y) <-> r(Y).", "Choose one with --target"),
    ],
)
def test_bad_declarations_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        VersionSpace(text).is_empty()
