"""Damaged text is read or refused, at once; and any term crosses the bridge as itself."""

import re
import signal
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest

from hardening.commands import EXAMPLES, ROUNDS
from hypolog.bridge.client import Prolog
from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.encoding import source_term
from hypolog.search.evaluation.program import saved_program
from hypolog.search.prolog_clauses import read_clauses
from hypolog.task.background import background_text
from hypolog.task.hyp import hyp_task
from hypolog.task.hyp_reader import read_document
from hypolog.task.pairs import parse_pairs
from hypolog.task.popper_bias import read_bias
from hypolog.task.reader import read_task
from hypolog.task.schema import saved_schema
from hypolog.task.space_file import open_space
from hypolog.task.space_table import TableOptions
from hypolog.task.strings import read_presentation
from hypolog.task.template_file import load_templates
from hypolog.text.facts import arguments_text
from hypolog.text.lines import Lines
from hypolog.text.pattern_syntax import parse_pattern
from hypolog.text.program_syntax import parse_program
from hypolog.text.source import Source, read_source
from hypolog.text.terms import String, Struct, struct, term_text

TESTS = Path(__file__).parents[1]
PIECES = [
    *"()[]{}|,.:;'\"`\\#%_ \t\n\r\0-+*/=<>&!?$@^~0Xx∀∃¬²٣éÉǅß\u0301\u00a0\u2028\ufeff\x1b\x85😀",
    *("/*", "*/", "not ", ":-", "<->", "->", "[]", "''", "\\x", "\\u", "exists X: ", "forall #: "),
    *("0'", "0x", "1e999", "1.0Inf", "1r3", "-1", "9" * 30, "9" * 5000, "0x" + "f" * 5000),
    *("null", "true", "{|a||b|}", "end_of_file", "'$VAR'(1)", "f()"),
]
RULES = """target t/1. open o/2. function f/1. t(a). not t(b). p(a, [1, 2.5|x], "s", 'Q r'). o(a, b).
f(a) = 3. not o(b, a). complete o(_, a). mode p(in, out, out, out). type t(thing). set max_body = 3.
use q/1, r/2. q(X) :- p(X, L, _, _), not o(X, _),
(L = [] -> true ; length(L, N), N > 1 + 2 * 3), f(X) >= 2.
r(X, N) :- q(X), aggregate_all(count, p(X, _, _, _), N). r(X, N) :- r(N, X).
"""
BIAS = "head_pred(t,1). body_pred(p,2). type(p,(a,b)). direction(p,(in,out)). max_vars(4).\n"
BIAS += "enable_recursion. :- clause(C), #count{V : body_literal(C,p,2,V)} > 1.\n"


def damaged(text, random):
    parts = re.findall(r"\w+|\W", text)
    for _ in range(random.choice([1, 1, 1, 2, 4])):
        at, other = random.randrange(len(parts)), random.randrange(len(parts))
        words = [part for part in parts if part[:1].isalnum()] or parts
        piece, run = random.choice(PIECES), "".join(parts[other : other + random.randint(1, 9)])
        choices = ["", piece, piece + parts[at], run, parts[at] + run, piece[:9] * 150]
        parts[at] = random.choice(words if parts[at][:1].isalnum() and random.random() < 0.5 else choices)
    return "".join(parts)


@contextmanager
def read_or_refused(text):
    """The limit is on CPU time, so a busy machine does not matter."""

    def hang(*_):
        pytest.fail(f"this hangs: {text!r}")

    signal.signal(signal.SIGVTALRM, hang)
    signal.setitimer(signal.ITIMER_VIRTUAL, 10)
    try:
        yield
    except InputError as error:
        assert str(error)
    except Exception as error:
        error.add_note(repr(text))
        raise
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def sample(path):
    return re.sub(r"(?m)^%(?! Tables| step| hypolog).*\n", "", path.read_text("utf-8"))


def space(path):
    return open_space(path, TableOptions())


READERS = {
    "rules.hyp": (RULES, lambda path: hyp_task(read_source(path))),
    "definitions.hyp": (
        sample(EXAMPLES / "definitions/arch.hyp"),
        lambda path: read_document(read_source(path)),
    ),
    "template.hyp": (sample(EXAMPLES / "spaces/template.hyp"), space),
    "vocabulary.hyp": (sample(EXAMPLES / "spaces/arch.hyp"), space),
    "saved.hyp": (sample(TESTS / "spaces/fixtures/format-1.hyp"), space),
    "space.csv": (sample(EXAMPLES / "spaces/sport.csv"), space),
    "table.csv": (
        'id,n,k,y\n1,2.5,a,yes\n2,3,"b,c",no\n3,,a,yes\n',
        lambda path: read_task(path, target="y"),
    ),
    "bias.pl": (BIAS, lambda path: read_bias(read_source(path), Deadline())),
    "aleph.b": (sample(EXAMPLES / "aleph/parcels.b"), read_task),
    "tables.pl": (sample(TESTS / "tables/format-1.pl"), lambda path: saved_schema(read_source(path))),
    "templates.toml": (sample(TESTS / "mining/fixtures/version1.toml"), load_templates),
    "pairs.tsv": (sample(EXAMPLES / "templates/names.tsv"), lambda path: parse_pairs(read_source(path))),
    "informant": (
        '+\tab\n- b\n"+"\t"a"\n',
        lambda path: read_presentation(Lines(path), True, True, None, Deadline()),
    ),
    "pattern": ("a{x} {{ {y} }}b{x}{0}", lambda path: parse_pattern(read_source(path).text)),
    "tokens": ("a {x} {} b {x}", lambda path: parse_pattern(read_source(path).text, tokens=True)),
    "function": (
        "if(x % 2, f(x - 1) * 3, run(self, 4) + steps(7, x))",
        lambda path: parse_program(read_source(path).text),
    ),
}


@pytest.mark.parametrize("name", READERS)
def test_damaged_files(name, tmp_path):
    (clean, read), path, random = READERS[name], tmp_path / name, Random(name)
    (tmp_path / "aleph.f").write_text(sample(EXAMPLES / "aleph/parcels.f"))
    path.write_text(clean, "utf-8")
    assert read(path)
    for _ in range(100 * ROUNDS):
        path.write_text(text := damaged(clean, random), "utf-8")
        with read_or_refused(text):
            read(path)


def test_damaged_programs():
    clean, random = (
        sample(EXAMPLES / "evaluation/safe.pl") + sample(EXAMPLES / "evaluation/loans.pl"),
        Random(0),
    )
    with Prolog() as prolog:
        for _ in range(200 * ROUNDS):
            with read_or_refused(text := damaged(clean, random)):
                read_clauses(prolog, saved_program(Source("program", text)).source)


def test_what_a_damaged_hyp_file_becomes_is_prolog_with_no_directive_of_its_own():
    random, accepted = Random(0), 0
    ours = ("dynamic", "table", "encoding", "style_check", "redefine_system_predicate")
    with Prolog() as prolog:
        for _ in range(300 * ROUNDS):
            text, program = damaged(RULES, random), None
            with read_or_refused(text):
                program = background_text(read_document(Source("task", text)), with_doubts=True)
            if program:
                accepted += 1
                clauses = prolog.call(
                    "reading_service", struct("read_program", source_term(Source(text, program)))
                )
                assert {term[2][1] for _, _, term in clauses if len(term) == 3} <= set(ours), text
    assert accepted > 20


def random_text(random):
    characters = [
        chr(random.choice([random.randrange(0x300), random.randrange(0xE000, 0x110000)])) for _ in "ab"
    ]
    return "".join(
        random.choices([*PIECES, *characters * 9, "'). halt. %", '"). halt. %'], k=random.randrange(5))
    )


def random_term(random, depth):
    kind = random.randrange(6 if depth else 4)
    if kind < 2:
        return (str, String)[kind](random_text(random))
    if kind < 4:
        return random.choice([-1, 7, 10**30, -(2**2500), 0.1, -0.0, 1e22, 5e-324])
    parts = tuple(random_term(random, depth - 1) for _ in range(random.randint(1, 3)))
    return parts if kind == 4 else Struct(random_text(random), parts)


def test_any_term_crosses_the_bridge_and_a_hyp_file_as_itself():
    random = Random(0)
    with Prolog() as prolog:
        for _ in range(500 * ROUNDS):
            term = random_term(random, 3)
            text = f"p({term_text(term)})."
            (rule,) = read_clauses(prolog, Source("term", text)).rules
            assert rule.head.args == (term,)
            (rows,) = read_document(Source("term", text)).stated.values()
            assert list(rows.places) == [arguments_text((term,))]
