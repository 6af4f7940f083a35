import random

import pytest

from hypolog.errors import InputError
from hypolog.text import grammar
from hypolog.text.facts import Fact, fact_of, read_facts
from hypolog.text.formulas import At, Atom, Compare, Connective, Not, Quantified
from hypolog.text.parser import parse_statements
from hypolog.text.printer import statement_text
from hypolog.text.source import Source
from hypolog.text.syntax import Definition, Hypothesis
from hypolog.text.terms import String, Struct, Var

NAMES = [
    "a",
    "open",
    "not",
    "exists",
    "forall",
    "is",
    "mod",
    "+",
    "-",
    "It's",
    "é",
    "猫",
    "a\\b\n",
    "",
    "[]",
    "%.",
]
X, Y = Var("X"), Var("Y")


def parse(text):
    found = parse_statements(Source("test.hyp", text))
    return [statement[:4] if isinstance(statement, Fact) else statement for statement in found]


def random_term(rng, depth, variables):
    def several(count):
        return tuple(random_term(rng, depth - 1, variables) for _ in range(count))

    match rng.randrange(8 if depth else 3):
        case 0:
            return rng.choice(NAMES)
        case 1:
            return rng.choice([0, 7, -7, 2.5, -0.5, 1e30, 10**40, String('say "a."')])
        case 2:
            return rng.choice(variables or ["b"])
        case 3:
            return several(rng.randrange(3))
        case 4:
            return Struct("[|]", (*several(1), rng.choice(["tail", *variables])))
        case 5:
            return Struct(rng.choice(NAMES), several(rng.randint(1, 3)))
    return Struct(rng.choice(["+", "-", "*", "/", "mod", "^", "**"]), several(rng.choice([1, 2, 2])))


def random_formula(rng, depth):
    def several(count):
        return tuple(random_formula(rng, depth - 1) for _ in range(count))

    match rng.randrange(6 if depth else 2):
        case 0:
            return Atom(
                rng.choice(NAMES), tuple(random_term(rng, 2, [X, Y]) for _ in range(rng.randrange(3)))
            )
        case 1:
            return Compare(
                rng.choice(["=", "!=", "<", "=<", "is"]), *(random_term(rng, 2, [X]) for _ in "lr")
            )
        case 2:
            return Not(*several(1))
        case 3:
            return Quantified(rng.choice(["exists", "forall"]), rng.choice([(Y,), (X, Y)]), *several(1))
        case 4:
            return Connective(rng.choice("&|"), several(rng.randint(2, 3)))
    return Connective(rng.choice(["->", "<->"]), several(2))


def test_printing_then_parsing_gives_the_same_definition():
    rng = random.Random(1)
    for _ in range(1500):
        hypothesis = Hypothesis(rng.choice(NAMES), Definition(Atom("t", (X, Y)), random_formula(rng, 3)))
        assert parse(statement_text(hypothesis)) == [hypothesis]


def test_the_fast_path_for_facts_agrees_with_the_grammar():
    rng, fast = random.Random(2), 0
    for _ in range(1500):
        args = tuple(random_term(rng, 2, []) for _ in range(rng.randint(1, 3)))
        fact = fact_of(Atom(rng.choice(["p", "open", *NAMES]), args), rng.random() < 0.5)
        source, found = Source("test.hyp", statement_text(fact)), []
        (parsed,) = grammar.parse_statement(At(source, 0), len(source.text))
        assert (parsed[:4], parsed.atom) == (fact[:4], Atom(fact.name, args))
        read_facts(source, 0, found)
        assert [one[:4] for one in found] in ([], [fact[:4]])
        fast += len(found)
    assert fast > 200


def test_damaged_text_is_read_or_refused_with_a_place():
    rng = random.Random(3)
    text = "hypothesis h: t(X) <-> exists Y: p(X, [1, 'a']) & Y > -2. "
    text += 'q(X) :- \\+ r(X) ; X = "s". not p(f(a), 0\'b).'
    for _ in range(3000):
        damaged = list(text)
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(len(text))] = rng.choice([*"()[]|,.:'\"\\#%_ \n\0-0X∀²", "", "/*", "not "])
        try:
            parse("".join(damaged))
        except InputError as error:
            assert error.place.line >= 1


@pytest.mark.parametrize(
    "text",
    [
        "target t/1, u/2. open p/1. complete p(_). function f/1. use p/1. include 'a.hyp'.",
        "type p(person). mode q(+, out). set max_body = 3, recursion = true. f(a) = 3. f(b) != 4.",
        "p(X) :- (q(X) -> r(X) ; s(X) ; X = 1 -> true), forall(q(Y), r(Y)), findall(Y, (q(Y), r(Y)), [X|_]).",
        "p(X, X). p(a, b) :- true. sunny.",
    ],
)
def test_printing_then_parsing_gives_the_same_statements(text):
    assert parse(" ".join(map(statement_text, parse_statements(Source("", text))))) == parse(text)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (
            "∀Y ∃Z: ¬p(Y) ∨ q(Z) ∧ Y ≠ Z → Y ≤ X",
            "forall Y: exists Z: ((not p(Y)) | (q(Z) & Y != Z)) -> Y =< X",
        ),
        ("p(X), \\+ q(X) ; X \\= a", "(p(X) & not q(X)) | X != a"),
        ("p -> q -> r", "p -> (q -> r)"),
        ("p & exists Y: q(Y) | r", "p & (exists Y: (q(Y) | r))"),
        ("X - 1 - 2 * 3 ^ 2 ^ X > 0x1f", "(X - 1) - (2 * (3 ^ (2 ^ X))) > 31"),
        ("p(X /* a. b */, % c.\n 1.5)", "p(X, 1.5)"),
    ],
)
def test_spellings_and_precedence(text, plain):
    assert parse(f"hypothesis h: t(X) ↔ {text}.") == parse(f"hypothesis h: t(X) <-> {plain}.")


@pytest.mark.parametrize(
    "word", ["open", "target", "type", "complete", "space", "hypothesis", "set", "exists", "mod"]
)
def test_no_word_is_reserved(word):
    declaration, fact, rule, _ = parse(
        f"open {word}/1. {word}({word}). {word}(X) :- {word}(X), X = {word}. {word}."
    )
    assert (declaration.name, fact, rule.head.name) == (word, (word, 1, word, True), word)


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("p(a).\np(b)\np(c).", "2:5", "full stop"),
        ("p(a).\np(b", "2:4", "not finished"),
        ("p(a.\np(b).", "1:2", "never closed"),
        ("p(a)).", "1:5", "closes no bracket"),
        ("p('a).", "1:3", "quote"),
        ("p(‘a’).", "1:3", "straight quotes"),
        ("p(a). /* b", "1:7", "comment"),
        ("# people\np(a).", "1:1", "starts with %"),
        ("Parent(a, b).", "1:7", "lower-case"),
        ("p(new york).", "1:7", "comma"),
        ("taget t/1.", "1:7", "Did you mean target?"),
        ("target t.", "1:8", "arity"),
        ("t(X) <-> p(X).", "1:1", "hypothesis NAME"),
        ("hypothesis t(X) <-> p(X).", "1:13", "hypothesis NAME"),
        ("hypothesis h: t(X) <-> exists y: p(y).", "1:31", "capital"),
        ("hypothesis h: t(X) <->\n  p(X) & q(Y).", "2:10", "Y is free"),
        ("hypothesis h: t(X) <-> (exists Y: p(Y)) & q(Y).", "1:43", "Y is free"),
        ("hypothesis h: t(X, X) <-> p(X).", "1:15", "distinct"),
        ("not p(X).", "1:5", "X is free"),
        ("p('\\q').", "1:3", "escape"),
        ("p(1e999).", "1:3", "too large"),
        (f"p({'f(' * 5000}a{')' * 5001}.", "1:", "nested"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_name_their_place_and_cause(text, place, words):
    with pytest.raises(InputError) as raised:
        parse(text)
    assert str(raised.value).startswith(f"test.hyp:{place}")
    assert words in f"{raised.value.cause} {raised.value.fix}"
