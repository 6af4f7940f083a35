"""The scanner and the parser, against SWI-Prolog's own reader."""

import random
import subprocess

import pytest

from hypolog.errors import InputError
from hypolog.task.aleph_program import ALEPH_OPERATORS
from hypolog.text.prolog_parser import operator_table, parse, standard_operators
from hypolog.text.prolog_scanner import statements
from hypolog.text.source import Source
from hypolog.text.terms import term_text

OPERATORS = standard_operators() | operator_table(*ALEPH_OPERATORS)
LEAVES = [
    *("a", "X", "_", "12", "-3", "1.5", "2.0e-3", "0xff", "[]", "{}", "`ab`", "été", "(*)", "(=..)"),
    *("'it''s. '", "'a\\'. b'", "'% no'", "'/* no'", '"say. \\"x\\" "', "'\\x41\\'", "'\\\\'"),
    *("0'.", "0'%", "0'''", "0'\\n", "0'\"", "0'a"),
]
SHAPES = [
    *("f({}, {})", "[{}, {}]", "[{}|{}]", "{{{}, {}}}", "({} =.. {})", "({} = {})", "({} :- {})"),
    *("g(+t, {}, # t, -u, {})", "({} - {} - 1 * 2 ^ 3 ^ 4)", "(\\+ {}, {} ; b -> c)", "(#t = {} / {})"),
    *("h({} % it's. \n, {})", "h({} /* don't. */ , {})", "k(*, - (1), -(2), {}, a- 1, a-1, {})"),
]
ENDS = [" .\n", " . ", " .% so. \n", " /* c */.\t"]
COMPARE = """
    op(500, fy, #), op(500, fy, *), open('theirs.pl', read, A, [encoding(utf8)]),
    open('ours.pl', read, B, [encoding(utf8)]),
    repeat, read(A, X), read(B, Y), ( X =@= Y -> X == end_of_file ; print(X-Y), halt(1) )
"""


def random_text(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(LEAVES)
    return rng.choice(SHAPES).format(random_text(rng, depth - 1), random_text(rng, depth - 1))


def test_random_files_are_read_as_prolog_reads_them(tmp_path):
    rng = random.Random(1)
    names = [rng.choice(["wanted", "other"]) for _ in range(1500)]
    text = "".join(f"{name}(1) = {random_text(rng, 3)}{rng.choice(ENDS)}" for name in names)
    source = Source("theirs.pl", text)
    found = list(statements(source))
    assert list(statements(source, "wanted")) == [s for s in found if s.text.startswith("wanted")]
    (tmp_path / "theirs.pl").write_text(text, encoding="utf-8")
    ours = "".join(f"{term_text(parse(statement, OPERATORS))}.\n" for statement in found)
    (tmp_path / "ours.pl").write_text(ours, encoding="utf-8")
    command = ["swipl", "-q", "-f", "none", "-g", COMPARE, "-t", "halt"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a.\nb(1)", "f:2:1: this clause does not end"),
        ("a.\nb('x).\n", "f:2:1: a quote in this clause is never closed"),
        ("a.\n/* b.\n", "f:2:1: this comment is never closed"),
        ("a(1, 2.\n", "f:1:7: syntax error: the clause ends too soon"),
        ("a(1)\nb(2).\n", "f:2:1: syntax error: b cannot come here"),
        (f"{'f(' * 5000}a{')' * 5000}.", "nested deeper than the limit"),
        (f"f({'1+' * 5000}1).", "nested deeper than the limit"),
        (f"f([{'1,' * 5000}1|T]).", "nested deeper than the limit"),
    ],
    ids=range(8),
)
def test_bad_text_is_placed(text, message):
    with pytest.raises(InputError, match=message):
        [parse(statement, OPERATORS) for statement in statements(Source("f", text))]
