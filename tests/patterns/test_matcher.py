import random

import pytest

from hypolog.deadline import Deadline
from hypolog.errors import OutOfTime
from hypolog.result.patterns import UNDECIDED
from hypolog.search.incremental import StepBudget
from hypolog.search.patterns import expressions, matcher
from hypolog.search.patterns.clauses import Encoding
from hypolog.search.patterns.matcher import Matcher
from hypolog.search.patterns.shapes import Codebook
from hypolog.text.pattern_syntax import parse_pattern
from patterns import reference

VARIABLES = [f"{{x{n}}}" for n in range(20)]
SHUFFLED = random.Random(0).sample(VARIABLES, 20)


@pytest.fixture(params=["expression", "guarded expression", "solver"])
def route(request, monkeypatch):
    if request.param == "guarded expression":
        monkeypatch.setattr(expressions, "_BATCHED_STEPS", -1)
    if request.param == "solver":
        monkeypatch.setattr(matcher, "_EXPRESSION_PARTS", -1)


@pytest.mark.parametrize("erasing", [False, True])
@pytest.mark.parametrize("alphabet", ["ab", "aaaabc", "]^\n\U000f0000\U000f0001"])
def test_matching_equals_re(route, erasing, alphabet):
    chance = random.Random(alphabet)
    for _ in range(200):
        pattern = reference.any_pattern(chance, 9, alphabet[-3:], "wxyz", erasing=erasing)
        members = [reference.any_member(chance, pattern, 2, alphabet) for _ in range(4)]
        jumbled = ["".join(chance.sample(member, len(member))) for member in members]
        lines = [*members, *jumbled, *(reference.any_string(chance, 0, 10, alphabet) for _ in range(4))]
        expected = [
            found and found.groups() for found in map(reference.backreferences(pattern).fullmatch, lines)
        ]
        subject = Matcher(pattern)
        assert subject.match_all(lines) == expected, pattern
        assert [subject.values(line) for line in lines] == expected, pattern


@pytest.mark.parametrize("erasing", [False, True])
def test_the_sat_encoding_equals_re(erasing):
    chance, found = random.Random(2), 0
    for _ in range(400):
        pattern, codebook = reference.any_pattern(chance, 8, erasing=erasing), Codebook(False)
        line = reference.any_member(chance, pattern) or "a"
        line = "".join(chance.sample(line, len(line))) if chance.random() < 0.5 else line
        with pytest.raises(StopIteration) as finish:
            next(Encoding(codebook.shape(pattern), codebook.word(line), int(not erasing)).solve(Deadline()))
        lengths = finish.value.value
        assert (lengths is not None) == reference.covers(pattern, line), (pattern, line)
        if lengths is not None:
            found += 1
            assert (
                pattern.fill(
                    dict(zip(pattern.variables, matcher._cut_out(pattern, line, lengths), strict=True))
                )
                == line
            )
    assert 200 < found < 380


def test_a_shuffle_of_twenty_variables_is_matched_in_few_steps():
    pattern = parse_pattern("".join([*VARIABLES, "c", *SHUFFLED]))
    line = reference.any_member(random.Random(1), pattern, 5, "aaab")
    assert pattern.fill(Matcher(pattern).match(line, StepBudget(50_000))) == line


@pytest.mark.parametrize("erasing", [False, True])
def test_tokens(route, erasing):
    chance, alphabet = random.Random(3), ["a", "aa", "b"]
    for _ in range(200):
        pattern = reference.any_pattern(chance, 6, alphabet, erasing=erasing, tokens=True)
        subject = Matcher(pattern)
        for _ in range(4):
            member = reference.any_member(chance, pattern, 2, alphabet)
            for line in (member, reference.any_string(chance, 0, 6, alphabet, tokens=True)):
                found = reference.bindings(pattern.symbols, line.split(), erasing)
                expected = found and {name: " ".join(value) for name, value in found.items()}
                assert subject.match(f" {line.replace(' ', '  ')}\t") == expected, (pattern, line)


@pytest.mark.parametrize(
    ("parts", "line"),
    [
        ([*VARIABLES, "b"], "a" * 200),
        ([v + v for v in VARIABLES], "a" * 201),
        ([*(v + v for v in VARIABLES), "b{y}"], "a" * 121 + "bb"),
        (VARIABLES * 2, "a" * 50 + "b" + "a" * 70 + "b" + "a" * 30),
        (VARIABLES + VARIABLES[::-1], "a" * 20 + "b" + "a" * 10 + "b" + "a" * 120),
        ([*VARIABLES, "c", *SHUFFLED], "a" * 60 + "c" + "a" * 62),
    ],
)
def test_twenty_variables_are_refuted_in_few_steps(parts, line):
    assert Matcher(parse_pattern("".join(parts))).match(line, StepBudget(50_000)) is None


def test_long_lines_and_patterns_need_no_search():
    regular = parse_pattern("".join(f"{{x{n}}}aab" for n in range(3000)))
    assert Matcher(regular).match("a" * 500_000 + "b", StepBudget(5)) is None
    assert Matcher(regular).match("aaab" * 3000, StepBudget(5))["x2999"] == "a"
    assert Matcher(parse_pattern("{x}{x}")).match("ab" * 300_000, StepBudget(9)) == {"x": "ab" * 150_000}


def hard_case():
    chance = random.Random(5)
    pattern = parse_pattern("".join(chance.sample([f"{{x{n}}}" for n in range(60)] * 3, 180)))
    return pattern, reference.any_member(chance, pattern, 9, "aaaaaaab")


def test_a_timeout_is_undecided_and_starves_no_other_line():
    pattern, member = hard_case()
    with pytest.raises(OutOfTime):
        Matcher(pattern).match(member, Deadline(0.05))
    outcomes = Matcher(pattern).match_all([member, "a" * 180, "a"], Deadline(1.5))
    assert outcomes == [UNDECIDED, ("a",) * 60, None]
