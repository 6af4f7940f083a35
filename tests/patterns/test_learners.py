import random
from itertools import islice

import pytest

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.incremental import StepBudget
from hypolog.search.patterns import conservative, separation
from hypolog.search.patterns.generation import presentation, sufficient_members
from hypolog.search.patterns.inclusion import equivalent
from hypolog.search.patterns.lange_wiehagen import LangeWiehagen
from hypolog.search.patterns.learning import learn_pattern
from hypolog.task.strings import Labelled
from hypolog.text.pattern import Pattern, Variable
from hypolog.text.pattern_syntax import parse_pattern
from patterns import reference


def learned(positives, negatives=(), method="readable", **options):
    return learn_pattern(positives, negatives, method, **options).pattern


def samples(seed, number, longest=5):
    """Small sets of strings, most of them from one pattern so that they have something in common."""
    chance = random.Random(seed)
    while number:
        pattern = reference.any_pattern(chance, 4)
        texts = [reference.any_member(chance, pattern, 2) for _ in range(chance.randint(1, 4))]
        texts += [reference.any_string(chance, 2, 6)] * (chance.random() < 0.3)
        if min(map(len, texts)) <= longest:
            number -= 1
            yield texts


def without_repeats(pattern):
    parts = (part if isinstance(part, str) else Variable(f"v{n}") for n, part in enumerate(pattern.parts))
    return Pattern(tuple(parts), pattern.erasing, pattern.tokens)


def plain_lange_wiehagen(texts):
    guess = None
    for text in texts:
        if guess is None or len(text) < len(guess):
            guess = list(text)
        elif len(text) == len(guess):
            guess = [
                s if s == letter else Variable(repr((s, letter)))
                for s, letter in zip(guess, text, strict=True)
            ]
            guess = list(Pattern(tuple(guess)).canonical().symbols)
    return Pattern(tuple(guess))


def test_lange_wiehagen_in_blocks_is_the_iterative_learner():
    chance = random.Random(1)
    for _ in range(300):
        texts = [reference.any_string(chance, 4, 6, "aab") for _ in range(chance.randint(1, 9))]
        learner, cut = LangeWiehagen(), chance.randint(0, len(texts))
        learner.observe_positives(texts[:cut])
        learner.observe_positives(texts[cut:])
        assert learner.guess() == plain_lange_wiehagen(texts)
        assert learner.used == sum(len(text) == learner.guess().shortest for text in texts)


def test_lange_wiehagen_may_cover_a_negative_and_says_so():
    result = learn_pattern(["babb", "bbab", "aaaaa"], ["bbbb"], "lange-wiehagen")
    assert str(result.pattern) == "b{x1}{x2}b"
    assert (result.ignored, result.consistent) == (2, False)
    assert (result.check.missed, result.check.covered_negatives) == (("aaaaa",), ("bbbb",))


def test_lange_wiehagen_claims_nothing_that_it_did_not_check():
    texts = ["ab", "bb"] + ["aaa"] * 2000
    assert learn_pattern(texts, method="lange-wiehagen").consistent is None
    assert learn_pattern(texts, method="lange-wiehagen", check=True).consistent is False


def test_theorem_8_ordered_data_make_lange_wiehagen_consistent():
    targets = reference.patterns("ab", 4, most_variables=3)
    for target in targets:
        language, learner, seen = reference.language(target, "ab", 6), LangeWiehagen(), set()
        for text in reference.strings("ab", 6):
            learner.observe(Labelled(text, text in language))
            seen.add(text)
            if guess := learner.guess():
                assert reference.language(guess, "ab", 6) & seen == language & seen
        assert learner.guess() == target


@pytest.mark.parametrize("tokens", [False, True])
@pytest.mark.parametrize(
    "method", ["lange-wiehagen", "descriptive", "consistent", "readable", "regular", "one-variable"]
)
def test_random_targets_are_identified_from_text(method, tokens):
    chance, alphabet = random.Random(2), ["to", "be"] if tokens else "ab"
    for _ in range(60):
        target = reference.any_pattern(
            chance, 12, alphabet, "x" if method == "one-variable" else "wxyz", tokens=tokens
        )
        target = without_repeats(target) if method == "regular" else target
        texts = [reference.any_member(chance, target, 3, alphabet) for _ in range(45)]
        texts += sufficient_members(target, alphabet)
        assert learned(chance.sample(texts, len(texts)), method=method, tokens=tokens) == target.canonical()


@pytest.mark.parametrize("alphabet", ["ab", "abc"])
def test_extended_regular_targets_are_identified(alphabet):
    chance = random.Random(3)
    for seed in range(60):
        target = without_repeats(reference.any_pattern(chance, 8, erasing=True))
        texts = [text for text, _ in islice(presentation(target, alphabet=alphabet, seed=seed), 300)]
        assert equivalent(learned(texts, method="extended-regular"), target, alphabet), target


@pytest.mark.parametrize("method", ["enumeration", "consistent"])
def test_random_targets_are_identified_from_an_informant(method):
    chance = random.Random(4)
    for _ in range(30):
        target = reference.any_pattern(chance, 5)
        positives = reference.language(target, "ab", 7)
        negatives = sorted(set(reference.strings("ab", 7)) - positives)
        assert learned(sorted(positives), negatives, method) == target.canonical()


@pytest.mark.parametrize("working_set", [1, 32])
@pytest.mark.parametrize(
    ("method", "is_rival"),
    [
        ("descriptive", lambda pattern: True),
        ("regular", lambda pattern: pattern.is_regular),
        ("one-variable", lambda pattern: len(pattern.variables) <= 1),
    ],
)
def test_descriptive_by_brute_force(method, is_rival, working_set, monkeypatch):
    monkeypatch.setattr(conservative, "_FIRST_WORKING_SET", working_set)
    rivals = list(filter(is_rival, reference.patterns("ab", 5)))
    for texts in samples(5, 100):
        pattern = learned(texts, method=method)
        assert is_rival(pattern) and reference.separates(pattern, texts)
        for rival in rivals:
            if rival.shortest >= pattern.shortest and reference.separates(rival, texts):
                assert not reference.language(rival, "ab", 7) < reference.language(pattern, "ab", 7), texts


def test_extended_regular_is_minimal_by_brute_force():
    rivals = [pattern for pattern in reference.patterns("ab", 6, erasing=True) if pattern.is_regular]
    for texts in samples(6, 60):
        pattern = learned(texts, method="extended-regular")
        assert pattern.is_regular and reference.separates(pattern, texts)
        for rival in rivals:
            if reference.separates(rival, texts) and reference.is_instance(rival, pattern):
                assert reference.is_instance(pattern, rival), texts


@pytest.mark.parametrize("shortcuts", [True, False])
def test_separation_by_brute_force(shortcuts, monkeypatch):
    if not shortcuts:
        monkeypatch.setattr(separation, "_DESCRIPTIVE_STEPS", 0)
        monkeypatch.setattr(separation, "_PROOF_STEPS", 0)
        monkeypatch.setattr(separation, "guided_search", lambda *_: iter(()))
        monkeypatch.setattr(separation, "_WIDTHS", 0)
    chance, answers = random.Random(7), []
    for positives in samples(8, 200):
        positives = [text.replace("b", "c") if chance.random() < 0.1 else text for text in positives]
        negatives = [reference.any_string(chance, 2, 7) for _ in range(chance.randint(1, 8))]
        first = next(
            (p for p in reference.patterns("abc", 5) if reference.separates(p, positives, negatives)), None
        )
        assert learned(positives, negatives, "enumeration") == first
        result = learn_pattern(positives, negatives)
        assert result.finished and (result.pattern is None) == (first is None)
        assert first is None or reference.separates(result.pattern, positives, negatives)
        answers.append(first is None)
    assert 20 < sum(answers) < 180


def test_a_separator_may_have_to_be_shorter_than_the_shortest_positive():
    assert str(learned(["babb", "bbab"], ["bbbb"])) in ("{x1}a{x2}", "{x1}ab{x2}", "b{x1}a{x2}")


def test_near_misses_are_separated_without_a_shortest_member():
    target = parse_pattern("{u}c{v}{v}{w}{v}a{v}{x}{x}{v}a{y}cbc{x}{x}c{z}{u}{y}{x}{v}")
    data = list(islice(presentation(target, informant=True), 80))
    positives = [text for text, positive in data if positive and len(text) > target.shortest]
    negatives = [text for text, positive in data if not positive]
    assert reference.separates(
        learned(positives, negatives, deadline=StepBudget(400_000)), positives, negatives
    )


def test_a_negative_that_differs_only_in_a_value_is_inseparable_at_once():
    line = "connection from host {} was closed by the peer after the handshake"
    result = learn_pattern(map(line.format, ["1", "22"]), [line.format("333")], deadline=StepBudget(20_000))
    assert result.finished and result.pattern is None


def test_long_constants_are_preferred_to_chance_letters():
    texts = ["user=bob id=7", "user=rebecca id=12", "user=tobias id=345"]
    assert str(learned(texts, method="extended-regular")).endswith(" id={x3}")
    assert " id=" in str(learned(texts, method="descriptive"))


@pytest.mark.parametrize("method", ["readable", "consistent"])
def test_constants_that_no_longest_pattern_has_are_kept(method):
    texts = [
        "user=al id=1234 (al)",
        "user=robert id=7 (robert)",
        "user=eve id=5566778899 (eve)",
        "user=chu id=0 (chu)",
    ]
    assert str(learned(texts, method=method)) == "user={x1} id={x2} ({x1})"


def test_the_default_covers_all_positives():
    chance = random.Random(10)
    for _ in range(300):
        target = reference.any_pattern(chance, 9, "abc", erasing=True)
        texts = [reference.any_member(chance, target, 3, "abc") or "a" for _ in range(4)]
        assert reference.separates(learned(texts), texts)


def test_an_empty_positive_is_refused_where_nothing_could_cover_it():
    with pytest.raises(InputError, match="a positive is empty"):
        learned(["a", ""])


def test_running_out_of_time_is_not_taken_for_no():
    result = learn_pattern(["babb", "bbab"], ["bbbb"], deadline=StepBudget(30))
    assert (result.pattern, result.finished, result.obstacle) == (None, False, "")


def test_the_best_pattern_so_far_covers_the_positives():
    texts = ["user=bob id=7", "user=rebecca id=12"]
    result = learn_pattern(texts, method="descriptive", deadline=StepBudget(40))
    assert not result.finished and reference.separates(result.pattern, texts)


def test_a_thousand_symbols():
    chance = random.Random(9)
    target = parse_pattern("".join(chance.choices(["a", "b", *(f"{{x{n}}}" for n in range(200))], k=1000)))
    assert (
        learned(sufficient_members(target, "ab"), (), "lange-wiehagen", deadline=Deadline(60))
        == target.canonical()
    )
