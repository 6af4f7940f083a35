"""The saved dialogue."""

import shutil
from pathlib import Path

import pytest

from hypolog.errors import InputError
from hypolog.search.sessions.session import Session
from sessions.models import EXAMPLES

TASK = EXAMPLES / "append.hyp"
APPEND = ("append([], A, A).", "append([A|B], C, [A|D]) :- append(B, C, D).")
HEADER = "hypolog_session(1, [append/3]).\n"


@pytest.fixture
def saved(tmp_path):
    return Path(shutil.copy(Path(__file__).with_name("format_1.session"), tmp_path))


def test_the_first_format_opens_whole(saved):
    before = saved.read_text()
    with Session(TASK, save=saved) as session:
        assert not session.run().changes
        assert session.theory().clauses == APPEND
    assert saved.read_text() == before


def test_an_unattended_session_replays_without_its_oracle(tmp_path):
    with Session(EXAMPLES / "isort.hyp", EXAMPLES / "isort.pl", save=tmp_path / "s") as session:
        session.run()
        first = session.theory()
    with Session(EXAMPLES / "isort.hyp", save=tmp_path / "s") as session:
        assert session.run().question is None
        again = session.theory()
    assert (again.clauses, again.facts, again.questions) == (first.clauses, first.facts, first.questions)


def test_changes_that_were_not_written_are_made_again(saved):
    lines = saved.read_text().splitlines(keepends=True)
    last_answer = max(n for n, line in enumerate(lines) if line.startswith(("told", "answered")))
    saved.write_text("".join(lines[: last_answer + 1]) + lines[last_answer + 1][:12])
    with Session(TASK, save=saved) as session:
        assert "cut short" in session.remarks[0]
        session.run()
        assert session.theory().clauses == APPEND


def test_a_file_that_an_editor_has_saved(saved):
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().rstrip().replace(b"\n", b"\r\n"))
    with Session(TASK, save=saved) as session:
        session.tell("append(['é\\n', \"s\", '$VAR'(1)], [], ['é\\n', \"s\", '$VAR'(1)])")
        facts = session.say("facts").lines
    with Session(TASK, save=saved) as session:
        assert session.say("facts").lines == facts
        assert session.theory().clauses == APPEND


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("My notes, which are precious", "not a saved session"),
        ("append([], L, L).\n", "not a saved session"),
        ("hypolog_session(2, [append/3]).\n", "later release"),
        ("hypolog_session(1, [member/2]).\n", "other targets"),
        (HEADER + "told(append(_, [], []), true).\n", "s:2:1: this is not a step"),
        (HEADER + "told(append([], [], []) true).\nundo.\n", "s:2:"),
        (HEADER + ":- halt.\n", "not a step"),
        (HEADER + "added((append(_, _, _) :- open(made, write, _)), given).\n", "has an effect"),
        (HEADER + "added((append(A, _, _) :- call(A)), given).\n", "has an effect"),
    ],
)
def test_other_files_are_refused_and_left_alone(text, cause, tmp_path):
    (tmp_path / "s").write_text(text)
    with pytest.raises(InputError, match=cause):
        Session(TASK, save=tmp_path / "s")
    assert (tmp_path / "s").read_text() == text


def test_two_sessions_do_not_share_a_file(saved):
    with Session(TASK, save=saved), pytest.raises(InputError, match="another session"):
        Session(TASK, save=saved)


def test_a_step_that_cannot_be_written_is_not_taken(saved, monkeypatch):
    import os

    write, before = os.write, saved.read_text()

    def full_disk(descriptor, data):
        if bytes(data).startswith(b"told("):
            write(descriptor, data[:3])
            raise OSError(28, "No space left on device")
        return write(descriptor, data)

    with Session(TASK, save=saved) as session:
        facts = session.theory().facts
        monkeypatch.setattr(os, "write", full_disk)
        with pytest.raises(InputError, match="No space left"):
            session.tell("append([z], [], [z])")
        assert session.theory().facts == facts
    assert saved.read_text() == before
