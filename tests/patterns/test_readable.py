import random

import pytest

from hypolog.search.incremental import StepBudget
from hypolog.search.patterns.learning import learn_pattern
from hypolog.text.pattern_syntax import parse_pattern
from patterns import reference


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("user bob left|user eve left", "user {x1} left"),
        ("2024-01-15|2023-12-03", "{x1}-{x2}-{x3}"),
        ("IMG_0012.jpg|IMG_0345.jpg", "IMG_{x1}.jpg"),
        ("cp foo.txt foo.bak|cp notes.txt notes.bak|cp report.txt report.bak", "cp {x1}.txt {x1}.bak"),
        ("<div>abc</div>|<span>hello</span>", "<{x1}>{x2}</{x1}>"),
        ("getUserName|getOrderName", "get{x1}Name"),
        ("disk full on server1|timeout on server22", "{x1} on server{x2}"),
        ("550e8400-e29b|123e4567-e89b", "{x1}-{x2}"),
        ("is walking|is reading|is running", "is {x1}ing"),
        ("abcabc|xyzxyz|hellohello", "{x1}{x1}"),
        ("私は猫が好きです|私は音楽が好きです", "私は{x1}が好きです"),
        ("Zoë: {a}|Ölaf: {b}", "{x1}: {{{x2}}}"),
        ("1,5,7,8|5,7,3,9", "{x1},{x2},{x3},{x4}"),
        ("only one line", "only one line"),
    ],
)
def test_everyday_text_reads_as_one_would_write_it(texts, expected):
    assert str(learn_pattern(texts.split("|")).pattern) == expected


def test_negatives_bring_back_only_the_detail_that_they_need():
    result = learn_pattern(["tom=1234;", "ann=5678;"], ["al=4321;"])
    assert str(result.pattern) == "{x1}{x2}{x3}={x4};"


@pytest.mark.parametrize("text", ["k{x}m{y}-{y}{x}", "02{x}a{x}22"])
def test_repeats_inside_words_are_found_from_enough_strings(text):
    chance, target = random.Random(0), parse_pattern(text)
    texts = [reference.any_member(chance, target, 2, "abcdef") for _ in range(60)]
    assert learn_pattern(texts).pattern == target.canonical()


def test_a_wide_table_is_not_searched_for_chance_repeats():
    chance = random.Random(0)
    rows = [",".join(str(chance.randrange(100)) for _ in range(300)) for _ in range(50)]
    result = learn_pattern(rows, deadline=StepBudget(100_000))
    assert result.finished and len(result.pattern.variables) == 300


def test_it_is_consistent_whenever_any_pattern_is():
    chance, alphabet = random.Random(1), ["a", "bc", "D", "1", "23", " ", "-", "é", "語"]
    for _ in range(300):
        target = reference.any_pattern(chance, 4, alphabet, erasing=True)
        good = [reference.any_member(chance, target, 2, alphabet) or "a" for _ in range(chance.randint(1, 5))]
        bad = [reference.any_member(chance, target, 2, alphabet) for _ in range(chance.randint(0, 2))]
        good.append(reference.any_string(chance, 1, 3, alphabet))
        pattern = learn_pattern(good, bad).pattern
        assert (pattern is None) == (learn_pattern(good, bad, "consistent").pattern is None)
        assert pattern is None or reference.separates(pattern, good, bad)
