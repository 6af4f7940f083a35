"""The session through a real terminal."""

import os
import signal
import sys

import pexpect
import pytest

from sessions.models import EXAMPLES

PROMPT = r"(?:fact|y/n/\?|instances)> "
UP, TAB = "\x1b[A", "\t"


@pytest.fixture
def terminal():
    children = []

    def start(*arguments):
        environment = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        command = ["-m", "hypolog", "session", *map(str, arguments)]
        child = pexpect.spawn(
            sys.executable, command, env=environment, encoding="utf-8", timeout=30, dimensions=(40, 160)
        )
        children.append(child)
        child.expect("fact>")
        return child

    yield start
    for child in children:
        child.close(force=True)


def enter(child, keys, shown):
    child.send(keys + "\r")
    child.expect_exact(shown)
    child.expect(r"(fact|y/n/\?|instances)>")


def ended(child):
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.before
    return child.exitstatus, child.before


def test_completion_history_typos_and_ctrl_d(terminal):
    child = terminal(EXAMPLES / "append.hyp")
    enter(child, f"app{TAB}([], [a], [a]).", "+ append(_, A, A).")
    enter(child, UP, "That is known already.")
    enter(child, "thoery", "Did you mean theory?")
    enter(child, f"the{TAB}", "1. append(_, A, A).")
    child.sendcontrol("d")
    status, output = ended(child)
    assert status == 0
    assert "append(_, A, A).\r\n% Agrees with the 1 known fact" in output


def test_ctrl_c_clears_a_line_and_then_ends_with_the_theory(terminal):
    child = terminal(EXAMPLES / "append.hyp")
    enter(child, "append([], [a], [a]).", "+ append")
    child.send("half a li")
    child.expect("li")
    child.sendcontrol("c")
    child.expect("fact>")
    enter(child, "facts", "append([], [a], [a]).")
    child.sendcontrol("c")
    status, output = ended(child)
    assert status == 130
    assert "append(_, A, A)." in output


def test_ctrl_c_stops_a_search_and_not_the_session(terminal, tmp_path):
    (tmp_path / "bk.pl").write_text("slow(_) :- sleep(60).\n")
    (tmp_path / "exs.pl").write_text("neg(p(b)).\n")
    (tmp_path / "bias.pl").write_text("head_pred(p, 1).\nbody_pred(slow, 1).\n")
    child = terminal(tmp_path, "--save", tmp_path / "saved")
    child.send("p(a).\r")
    while "told" not in (tmp_path / "saved").read_text():
        child.expect([pexpect.TIMEOUT], timeout=0.05)
    child.expect([pexpect.TIMEOUT], timeout=0.2)
    child.sendcontrol("c")
    child.expect_exact("Stopped. Nothing is lost")
    child.expect("fact>")
    enter(child, "undo", "Took back: p(a).")
    child.send("quit\r")
    assert ended(child)[0] == 0


def test_ctrl_c_in_an_unattended_session_prints_the_theory_so_far():
    files = [str(EXAMPLES / "times.hyp"), "--oracle", str(EXAMPLES / "times.pl"), "--operator", "shapiro"]
    child = pexpect.spawn(sys.executable, ["-m", "hypolog", "session", *files], encoding="utf-8")
    child.expect_exact("+ times(")
    child.sendcontrol("c")
    status, output = ended(child)
    assert status == 130
    assert "% The session ended before its work was done." in output


def test_kill_9_at_a_question_loses_nothing(terminal, tmp_path):
    arguments = EXAMPLES / "append.hyp", "--save", tmp_path / "saved"
    child = terminal(*arguments)
    enter(child, "append([], [a], [a]).", "+ append")
    enter(child, "not append([a], [b], [b]).", "+ append([], A, A).")
    enter(child, "append([a, b], [c], [a, b, c]).", "Is append([c, a, b], [], [a, b, c]) true?")
    enter(child, "n", "Is ")
    child.kill(signal.SIGKILL)
    child.wait()
    lines = (tmp_path / "saved").read_text()
    assert "answered(append([c, a, b], [], [a, b, c]), false)." in lines

    command = ["-m", "hypolog", "session", *map(str, arguments)]
    again = pexpect.spawn(
        sys.executable, command, env={**os.environ, "PROMPT_TOOLKIT_NO_CPR": "1"}, encoding="utf-8"
    )
    again.expect(r"Is (append.*?) true\?")
    assert again.match[1] == "append([b], [c], [b, c])"
    again.expect(r"y/n/\?>")
    enter(again, "theory", "1. append([], A, A).")
    again.close(force=True)
    assert (tmp_path / "saved").read_text() == lines
