"""Input past a limit is refused with its cause, in little time and memory; and slow work is not cut off."""

import resource
import sys
import time
from pathlib import Path

import pytest

from hypolog.deadline import Deadline
from hypolog.errors import InputError, OutOfTime
from hypolog.search.patterns.learning import learn_pattern
from hypolog.search.rules.learning import learn
from hypolog.task import hyp_reader, model
from hypolog.task.hyp_reader import read_document
from hypolog.text import facts, grammar, lines, scalars, source, syntax, table
from hypolog.text.source import Source, read_source
from popper_tasks import write_task

MANY = 200_000
DEEP = "f(" * MANY + "a" + ")" * MANY
TASK = "target t/1. t(a). not t(b). p(a).\n"
BIAS = "head_pred(t,1). body_pred(p,1).\n"
HUGE = None
CASES = {
    "file": ("learn", "task.hyp", HUGE, "larger than the limit of 1 GiB"),
    "table": ("learn --target y", "task.csv", HUGE, "larger than the limit of 1 GiB"),
    "line": ("pattern mine", "log", HUGE, "log:1:1: the line is longer than the limit"),
    "statement": ("learn", "task.hyp", "q(" + "[" * 20_000_000 + ").", "1:1: this statement is longer"),
    "term": ("learn", "task.hyp", f"{TASK}q({DEEP}).", "2:1: this is nested more deeply"),
    "negations": ("check", "task.hyp", f"q :- {'not ' * 1_000_000} p.", "1:1: this is nested more deeply"),
    "arity": ("learn", "task.hyp", f"q({'a,' * MANY}a).", "limit of 1000 arguments"),
    "columns": ("learn --target y", "task.csv", f"{'x,' * MANY}y\n{'1,' * MANY}no\n", "more columns than"),
    "cell": ("learn --target y", "task.csv", f"x,y\n{'a' * MANY},no\n", "2:1: cannot read this row"),
    "background": ("learn", "bk.pl", f"p(a).\nq({DEEP}).", "bk.pl:2:1: a term is nested too deeply"),
    "bias": ("learn", "bias.pl", f"{BIAS}q({DEEP}).", "bias.pl:2:202: this is nested more deeply"),
    "sum in a bias": ("learn", "bias.pl", f"{BIAS}q({'1+' * MANY}1).", "bias.pl:2:202: this is nested"),
    "program": ("debug {} p(a)", "program.pl", f"p({DEEP}).", "nested too deeply"),
    "pairs": ("collapse --pairs", "pairs", f"pair(a, p(X), p({DEEP})).", "nested too deeply"),
    "templates": ("pattern mine - --templates", "t.toml", f"version = {'9' * 5000}", "too many digits"),
}


def _confine():
    resource.setrlimit(resource.RLIMIT_CPU, (3, 3))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


@pytest.mark.parametrize("case", CASES)
def test_input_past_a_limit_is_refused_quickly(hypolog, tmp_path, case):
    command, name, text, message = CASES[case]
    if is_popper := name in ("bk.pl", "bias.pl"):
        write_task(tmp_path, "p(a).", ["t(a)"], ["t(b)"], BIAS)
    with (tmp_path / name).open("w") as file:
        file.truncate(2 << 30) if text is HUGE else file.write(text)
    words = (command if "{}" in command else f"{command} {{}}").format("." if is_popper else name).split()
    done = hypolog(*words, cwd=tmp_path, input="", preexec_fn=_confine)
    (tmp_path / name).unlink()
    assert done.returncode == 2 and message in done.stderr


def test_input_at_the_limits_is_read():
    nested = "f(" * 98 + "a" + ")" * 98
    text = (
        f"p({nested}). q({'a,' * 999}a). r(X) :- {'not ' * 97}p(X). s([{'1,' * 20_000}1]). n({'9' * 4000})."
    )
    assert len(read_document(Source("task", text)).relations) == 5


def test_a_device_without_end_is_refused(monkeypatch):
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 1 << 22)
    with pytest.raises(InputError, match="larger than the limit"):
        read_source("/dev/zero")


def test_the_page_states_the_limits_that_hold():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text("utf-8")
    for stated in (
        f"{source.MAX_FILE_BYTES >> 30} GiB",
        f"{lines.MAX_LINE_CHARACTERS:,} characters",
        f"{grammar.MAX_STATEMENT_CHARACTERS:,} characters",
        f"{facts.MAX_DEPTH} levels",
        f"{hyp_reader.MAX_INCLUDE_DEPTH} deep",
        f"{syntax.MAX_RELATION_ARITY:,} arguments",
        f"{model.MAX_ARITY} arguments",
        f"{scalars.MAX_DIGITS:,} digits",
        f"{table.MAX_COLUMNS:,} columns",
    ):
        assert stated in page


class CpuDeadline(Deadline):
    """A busy machine does not move it, and it keeps the longest time that passed between two looks."""

    def __init__(self, seconds):
        super().__init__(seconds)
        self.began = self.last = time.process_time()
        self.longest_gap = 0

    @property
    def elapsed(self):
        now = time.process_time()
        self.longest_gap, self.last = max(self.longest_gap, now - self.last), now
        return now - self.began


def test_the_deadline_holds_within_one_long_statement():
    with pytest.raises(OutOfTime):
        read_document(Source("task", f"q :- {'p, ' * 1_000_000}p."), deadline := CpuDeadline(0.3))
    assert deadline.elapsed < 1.5


def test_learning_from_many_strings_keeps_an_eye_on_the_deadline():
    deadline = CpuDeadline(100)
    learned = learn_pattern(
        [f"order {n * 7919 % 1_000_003} of {n}" for n in range(400_000)], deadline=deadline
    )
    assert learned.consistent and deadline.longest_gap < deadline.elapsed / 4


def test_a_call_that_gets_little_of_the_processor_is_not_stalled(tmp_path):
    background = """
        work :- format(atom(Text), '~*c', [200000, 0'a]), upcase_atom(Text, _).
        :- dynamic done/0.
        p(a) :- ( done -> true ; forall(between(1, 35, _), (work, sleep(0.1))), assertz(done) ).
    """
    learned = learn(write_task(tmp_path, background, ["t(a)"], ["t(b)"], BIAS), proof_budget=100_000)
    assert (learned.program, learned.remarks) == ("t(A) :- p(A).\n", ())
