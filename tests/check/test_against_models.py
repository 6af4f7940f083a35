import os
import random

import pytest

from check.plain_semantics import Structure, joined, negation, satisfiable
from check.random_worlds import RULES, random_body, random_evidence, random_formula
from hypolog.errors import InputError
from hypolog.presentation.check import check_text
from hypolog.search.check import evaluation
from hypolog.search.check.report import check_document
from hypolog.task.hyp_reader import read_document
from hypolog.text.formulas import Connective, Not, Quantified
from hypolog.text.source import Source

SCALE = int(os.environ.get("HYPOLOG_TEST_SCALE", "1"))


def checked(text, order=False):
    document = read_document(Source("random.hyp", text))
    return document, check_document(document, order=order)


def assert_agrees(text, must_be_complete):
    document, (verdict, *_) = (result := checked(text))[0], result[1].verdicts
    definition, examples = verdict.hypothesis.definition, document.examples(document.targets[0])

    def has_model(strangers, demanded):
        sizes = range(strangers + 1 if document.open else 1)
        return any(Structure(document, [definition.body], n).has_model(definition, demanded) for n in sizes)

    assert verdict.complete or not must_be_complete, text
    if verdict.witness:
        assert not has_model(2, verdict.witness.examples), text
    elif verdict.complete and not verdict.irrefutable:
        assert has_model(6, examples), text


@pytest.mark.parametrize(("is_open", "is_pure"), [(False, False), (True, True), (True, False)])
def test_verdicts(is_open, is_pure):
    rng = random.Random(f"{is_open} {is_pure}")
    for _ in range(250 * SCALE):
        text = f"{random_evidence(rng, is_open)}\nhypothesis h: t(X) <-> {random_body(rng, is_pure)}."
        assert_agrees(text, must_be_complete=is_pure or not is_open)


@pytest.mark.parametrize("is_open", [False, True])
def test_verdicts_with_rules(is_open):
    rng = random.Random(is_open)
    for _ in range(200 * SCALE):
        body = random_body(rng, is_pure := rng.random() < 0.7, ("p", "d", "d"))
        rules = rng.choice(RULES) + rng.choice(["", "", " not d(a).", " d(b).", " open d/1." * is_open])
        evidence = f"{random_evidence(rng, is_open)}\n{rules}"
        try:
            assert_agrees(
                f"{evidence}\nhypothesis h: t(X) <-> {body}.", must_be_complete=is_pure or not is_open
            )
        except InputError as error:
            assert "contradict" in error.cause
            assert not Structure(read_document(Source("", evidence)), [], 0).has_model(None, [])


def test_recursive_definitions_in_closed_worlds():
    rng = random.Random(6)
    for _ in range(150 * SCALE):
        body = random_formula(rng, ["X"], 3, 2, ("p", "t", "t"))
        document, result = checked(text := f"{random_evidence(rng, False)}\nhypothesis h: t(X) <-> {body}.")
        (verdict,), examples = result.verdicts, document.examples(document.targets[0])
        definition = verdict.hypothesis.definition
        structure = Structure(document, [definition.body], 0)
        structure.atom = lambda atom, given=structure.atom: (
            ("atom", atom) if atom.name == "t" else given(atom)
        )
        everywhere = Quantified(
            "forall", definition.head.args, Connective("<->", (definition.head, definition.body))
        )
        labels = [structure.ground(e.atom if e.positive else Not(e.atom), {}) for e in examples]
        fits = satisfiable(joined("and", [structure.ground(everywhere, {}), *labels]))
        assert (verdict.verdict, verdict.complete) == ("unrefuted" if fits else "refuted", True), text
        assert check_text(result)


def test_joins_and_collapse_agree(monkeypatch):
    """With no patience at all, every search with a choice goes to the collapse engine."""
    rng = random.Random(7)
    for number in range(8 * SCALE):
        bodies = [random_body(rng, is_pure=True) for _ in range(12)]
        text = random_evidence(rng, is_open=number % 2) + "".join(
            f"\nhypothesis h{index}: t(X) <-> {body}." for index, body in enumerate(bodies)
        )
        with monkeypatch.context() as patch:
            patch.setattr(evaluation.Evaluator, "patience", lambda *_: 1)
            impatient = [verdict.verdict for verdict in checked(text)[1].verdicts]
        assert impatient == [verdict.verdict for verdict in checked(text)[1].verdicts], text


def test_orders():
    rng = random.Random(8)
    entailments = 0
    for number in range(100 * SCALE):
        is_open, is_pure = number % 2, number % 3 > 0
        hypotheses = "".join(f"\nhypothesis {name}: t(X) <-> {random_body(rng, is_pure)}." for name in "gs")
        document, result = checked(text := random_evidence(rng, is_open) + hypotheses, order=True)
        general, specific = (hypothesis.definition for hypothesis in document.hypotheses)
        comparison, bodies = result.comparisons[0], [general.body, specific.body]

        def can_differ(structure, objects, general=general, specific=specific):
            cases = (
                joined("and", [structure.at(specific, [x]), negation(structure.at(general, [x]))])
                for x in objects
            )
            return any(map(satisfiable, cases))

        empty = read_document(Source("", ""))
        logics = (
            Structure(empty, bodies, size, all_open=True)
            for size in range(4 if comparison.by_entailment else 7)
        )
        assert comparison.by_entailment is not None or not is_pure, text
        if comparison.by_entailment is not None:
            assert comparison.by_entailment != any(can_differ(logic, logic.domain) for logic in logics), text
        entailments += bool(comparison.by_entailment)
        world = Structure(document, bodies, 0)
        assert comparison.by_extension is not None or is_open, text
        if comparison.by_extension is not None:
            assert comparison.by_extension != can_differ(world, world.named), text
    assert entailments > 3
