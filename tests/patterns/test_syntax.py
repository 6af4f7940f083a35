import random
import re

import pytest

from hypolog.errors import InputError
from hypolog.text.pattern import Pattern, Variable
from hypolog.text.pattern_syntax import parse_pattern
from patterns import reference


def test_parts():
    x, y = Variable("x"), Variable("y")
    assert parse_pattern("a{x}{y}bc{x}").parts == ("a", x, y, "bc", x)
    assert parse_pattern("{{{x}}}}}").parts == ("{", x, "}}")
    assert parse_pattern(" to  {x} {{be}} ", tokens=True).parts == ("to", x, "{be}")
    assert parse_pattern("{}-{}").variables == ("0", "1")


def test_text_reads_back_and_is_a_format_string():
    chance = random.Random(1)
    for _ in range(300):
        pattern = reference.any_pattern(chance, 8, "a{}\\\n é", ["x", "größe"])
        assert parse_pattern(str(pattern)) == pattern
        values = {"x": "{1}", "größe": "2"}
        assert str(pattern).format(**values) == pattern.fill(values)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a{x", "1:2: this { is never closed"),
        ("ab}", "1:3: this } closes no variable"),
        ('{"a": {x}}', "1:2: a variable's name has only"),
        ("{x:>3}", "1:3: a variable's name has only"),
        ("{}{0}", "1:3: {} and numbered variables"),
    ],
)
def test_errors_have_a_place(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse_pattern(text)


def test_a_variable_cannot_split_a_token():
    with pytest.raises(InputError, match="1:5: over tokens"):
        parse_pattern("blk_{id}", tokens=True)


def test_canonical_form():
    assert str(parse_pattern("{x2}a{b}{x2}{x1}").canonical()) == "{x1}a{x2}{x1}{x3}"


@pytest.mark.parametrize("erasing", [False, True])
@pytest.mark.parametrize("tokens", [False, True])
def test_exported_expression_has_the_same_language(erasing, tokens):
    chance, alphabet = random.Random(2), ["a", "aa", "."] if tokens else "a."
    for _ in range(200):
        pattern = reference.any_pattern(chance, 5, alphabet, ["x", "1"], erasing=erasing, tokens=tokens)
        for _ in range(15):
            text = reference.any_string(chance, 0, 5, alphabet, tokens)
            expected = reference.bindings(pattern.symbols, text.split() if tokens else text, erasing)
            assert bool(re.fullmatch(pattern.regex(), text)) == (expected is not None), (pattern, text)


def test_adjacent_constants_are_one():
    assert Pattern(("a", "", "b")) == Pattern(("ab",))
