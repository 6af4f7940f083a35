"""Generation, inclusion and equivalence."""

import random
from itertools import islice, takewhile

import pytest

from hypolog.errors import InputError
from hypolog.search.patterns.generation import ORDERS, members, presentation, sufficient_members
from hypolog.search.patterns.inclusion import compare, equivalent, inclusion
from hypolog.text.pattern_syntax import parse_pattern
from patterns import reference


@pytest.mark.parametrize("erasing", [False, True])
def test_members_come_once_each_in_order(erasing):
    for pattern in reference.patterns("ab", 3, erasing=erasing):
        expected = [text for text in reference.strings("ab", 6) if reference.covers(pattern, text)]
        assert list(takewhile(lambda text: len(text) <= 6, members(pattern, "ab"))) == expected


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("informant", [False, True])
def test_presentations_are_truthful_and_repeatable(order, informant):
    pattern = parse_pattern("a{x}{y}b{x}")
    first, again = (list(islice(presentation(pattern, order, informant, seed=4), 150)) for _ in range(2))
    assert first == again
    assert all(reference.covers(pattern, text) == positive for text, positive in first)
    assert {datum.positive for datum in first} == {True, not informant}


def test_a_random_informant_reaches_every_string():
    shown = {datum.text for datum in islice(presentation(parse_pattern("a{x}"), informant=True), 5000)}
    assert shown >= set(reference.strings("ab", 3))


def test_few_strings_suffice():
    assert len(sufficient_members(parse_pattern("{}" * 1000), "ab")) == 10


def test_the_alphabet_must_hold_the_constants():
    with pytest.raises(InputError, match="lacks 'c'"):
        presentation(parse_pattern("c{x}"), alphabet="ab")


@pytest.mark.parametrize("alphabet", ["a", "ab"])
@pytest.mark.parametrize("erasing", [(False, False), (True, True), (False, True), (True, False)])
def test_inclusion_against_the_languages(alphabet, erasing):
    chance, answers = random.Random(6), set()
    for _ in range(120):
        inner, outer = (reference.any_pattern(chance, 5, alphabet, erasing=flag) for flag in erasing)
        holds, _, witness = inclusion(inner, outer, alphabet)
        answers.add(holds)
        if holds is False and witness is not None:
            assert reference.separates(inner, [witness]) and not reference.covers(outer, witness)
            assert set(witness) <= set(alphabet)
        else:
            assert reference.language(inner, alphabet, 8) <= reference.language(outer, alphabet, 8)
        same_length = not any(erasing) and inner.shortest == outer.shortest
        assert holds is not None or not (outer.is_regular or same_length or alphabet == "a")
    assert answers >= {True, False}


@pytest.mark.parametrize("erasing", [False, True])
def test_the_automaton_finds_exactly_the_missing_members(erasing):
    from hypolog.deadline import Deadline
    from hypolog.search.patterns.automaton import rejected_member

    chance = random.Random(7)
    regular = [pattern for pattern in reference.patterns("ab", 5, erasing=erasing) if pattern.is_regular]
    for _ in range(300):
        inner, outer = reference.any_pattern(chance, 5, erasing=chance.random() < 0.3), chance.choice(regular)
        witness = rejected_member(inner, outer, "ab", Deadline())
        if witness is None:
            assert reference.language(inner, "ab", 8) <= reference.language(outer, "ab", 8)
        else:
            assert reference.covers(inner, witness) and not reference.covers(outer, witness)


def test_with_any_letters_inclusion_is_being_an_instance():
    chance = random.Random(8)
    for _ in range(300):
        inner, outer = reference.any_pattern(chance, 6), reference.any_pattern(chance, 3)
        assert inclusion(inner, outer).holds == reference.is_instance(inner, outer)


def test_the_alphabet_matters():
    loose, tight = (parse_pattern(text, erasing=True) for text in ("{x}a{y}b{z}", "{x}ab{y}"))
    assert equivalent(loose, tight, "ab") is True
    assert equivalent(loose, tight, "abc") is False


def test_an_undecided_inclusion_is_unknown():
    # Over two letters every string of four holds a square, so this is true, but not of an instance.
    comparison = compare(parse_pattern("a{w}{x}{y}{z}a"), parse_pattern("{x}{y}{y}{z}"), "ab")
    assert comparison.first_in_second.holds is None
    assert comparison.equivalent is False
