import os
import shutil
import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

ROOT = Path(__file__).parents[2]
ARCH, TRAINS = ROOT / "examples/definitions/arch.hyp", ROOT / "examples/trains.hyp"
PROMPT = "?- "


@pytest.fixture
def ask(hypolog):
    """The answers to some queries, each on one line."""

    def run(files, *queries, errors=False):
        done = hypolog("repl", *files, input="".join(f"{query}\n" for query in queries))
        assert done.returncode == 0 and (errors or not done.stderr), done.stderr
        answers = [" ".join(answer.split()) for answer in done.stdout.split("\n\n") if answer.strip()]
        return (answers, done.stderr) if errors else answers

    return run


def test_piped_queries_do_not_eat_each_other(ask):
    answers, errors = ask(
        [], "member(X, [1, 2]).", "membr(1, [1]).", "foo(.", "collapses(p(X), p('é'), S).", errors=True
    )
    assert answers == ["X = 1.", "S = [X=é]."]
    assert "membr/2" in errors and "Syntax error" in errors


def test_facts_and_hypotheses_are_loaded(ask):
    assert ask(
        [ARCH],
        "findall(P, part_of(P, a), Ps), arch(A), neg(N).",
        "\\+ \\+ (hypothesis(stack, S), hypothesis(winston, W), collapses(S, W, _)).",
        "findall(N-V, verdict(N, V), Vs).",
        "coverage(lintel, C).",
    ) == [
        "Ps = [a1, a2, a3], A = a, N = arch(b).",
        "true.",
        "Vs = [winston-unrefuted, lintel-refuted, stack-refuted].",
        "C = [tp(1), fn(0), tn(0), fp(1)].",
    ]


def test_evidence_narrows_the_version_space_and_is_undone(ask, tmp_path):
    (tmp_path / "c3.hyp").write_text("open p/4. space t(Y) <-> forall #: p(Y, #, #, #). t(a).")
    answers, errors = ask(
        [tmp_path / "c3.hyp"],
        "space_size(N).",
        'add_evidence(not(p(a, b, b, c))), add_evidence("p(a, b, b, b). t(d)"), space_size(N), p(_,X,_,_).',
        "add_evidence(p(a)).",
        "version_space(_, G), G = [(t(Y) <-> forall([X], p(Y, X, X, X)))] -> G = [_].",
        f"save_space('{tmp_path}/saved.hyp').",
        "undo_evidence, undo_evidence, space_size(N), \\+ p(_, _, _, _), \\+ t(d).",
        "undo_evidence.",
        errors=True,
    )
    assert [answers[0], answers[1], answers[4]] == ["N = 5.", "N = 3, X = b.", "N = 5."]
    assert answers[2].startswith("G = [(t(Y)<->forall([X], p(Y, X, X, X)))]")
    assert "p/1 clashes with p/4" in errors and "nothing to undo" in errors
    assert ask([tmp_path / "saved.hyp"], "space_size(N).") == ["N = 3."]


def test_a_table_is_a_version_space(ask):
    case = "enjoy(rainy, cold, normal, weak, warm, same)"
    assert ask([ROOT / "examples/spaces/sport.csv"], f"space_size(N), classify({case}, A).") == [
        "N = 6, A = no."
    ]


def test_the_learner_sees_what_was_asserted(ask):
    size = "\\+ \\+ (learn([(_ :- Body)]), comma_list(Body, Goals), length(Goals, {}))."
    mark = "forall(pos(eastbound(T)), assertz(marked(T)))."
    assert ask([TRAINS], size.format(3), mark, size.format(1)) == ["true."] * 3


def test_a_popper_folder_and_a_prolog_file(ask, tmp_path):
    (tmp_path / "more.pl").write_text(
        ":- use_module(library(hypolog)).\nfit(C) :- learn(P), coverage(P, C).\n"
    )
    answers = ask([ROOT / "examples/popper/robot", tmp_path / "more.pl"], "fit(C).")
    assert answers == ["C = [tp(4), fn(0), tn(3), fp(0)]."]


def test_a_task_keeps_its_own_names(ask, tmp_path):
    (tmp_path / "t.hyp").write_text("target t/1. t(a). not t(b). covers(a, x). member(a, a). length(b, y).")
    answers, errors = ask(
        [tmp_path / "t.hyp"], "\\+ \\+ (learn(P), coverage(P, [_, fn(0)|_])).", "covers(X, _).", errors=True
    )
    assert answers == ["true.", "X = a."]
    assert "hypolog:covers/2" in errors


@pytest.mark.parametrize(
    ("name", "text"), [("bad.hyp", "t(a)).\n"), ("bad.pl", "t(a)).\n"), ("none.pl", None)]
)
def test_bad_files_end_with_status_2(hypolog, tmp_path, name, text):
    if text:
        (tmp_path / name).write_text(text)
    done = hypolog("repl", tmp_path / name, input="true.\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert (f"{name}:1:" if text else name) in done.stderr


def test_the_exit_status_is_that_of_prolog(hypolog):
    assert hypolog("repl", input="halt(7).\n").returncode == 7


@pytest.fixture
def terminal(tmp_path):
    children = []

    def start(*files):
        environment = os.environ | {"TERM": "xterm", "HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
        command = ["-m", "hypolog", "repl", *map(str, files)]
        children.append(pexpect.spawn(sys.executable, command, encoding="utf-8", timeout=60, env=environment))
        children[-1].expect_exact(PROMPT)
        return children[-1]

    yield start
    for child in children:
        child.close(force=True)


def exchange(child, *steps):
    for keys, seen in steps:
        child.send(keys)
        child.expect_exact(seen)


def test_editing_history_completion_and_ctrl_d(terminal):
    child = terminal(ARCH)
    exchange(
        child,
        ("part_of(P, a).\r", "P = a1"),
        (";", "P = a2"),
        (".", PROMPT),
        ("\x1b[A\r", "P = a1"),
        (".", PROMPT),
        (" is 6 * 7.\x01Answer\r", "Answer = 42"),
        ("", PROMPT),
        ("check_hypothe\t", "ses"),
        (".\r", "winston: unrefuted"),
        ("", PROMPT),
    )
    child.sendeof()
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def test_ctrl_c_ends_a_query_and_not_the_toplevel(terminal):
    child = terminal(ARCH)
    exchange(
        child,
        ("X is 6 * 7, print(X), nl, repeat, fail.\r", "42"),
        ("\x03", "Action"),
        ("a", PROMPT),
        ("space_size(N).\r", "N = 1"),
    )


def test_ctrl_c_in_the_learner_gives_the_best_so_far(terminal, tmp_path):
    (tmp_path / "slow.pl").write_text(
        "pos(t(1)).\nneg(t(2)).\nslow(X) :- between(1, inf, N), sleep(0.1), N < X.\n"
    )
    child = terminal(tmp_path / "slow.pl")
    exchange(
        child,
        ("learn(P, [body([slow/1])]).\r", " s: "),
        ("\x03", "P = []"),
        ("", PROMPT),
        ("X is 6 * 7.\r", "X = 42"),
    )
    assert "Action" not in child.before


def test_a_session_at_the_terminal(terminal):
    child = terminal()
    exchange(
        child,
        ("session(p/1, [facts([p(a)])]).\r", "State facts"),
        ("", "> "),
        ("quit\r", PROMPT),
        ("X is 6 * 7.\r", "X = 42"),
    )


def test_the_pack_installs_and_loads_lazily(tmp_path):
    source, packs = tmp_path / "hypolog", tmp_path / "packs"
    shutil.copytree(ROOT / "prolog", source / "prolog")
    shutil.copy(ROOT / "pack.pl", source)
    packs.mkdir()

    def swipl(goal):
        command = ["swipl", "-q", "-f", "none", "--no-packs", "-g", goal, "-t", "halt"]
        environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
        done = subprocess.run(
            command, capture_output=True, text=True, timeout=120, env=environment, stdin=subprocess.DEVNULL
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    options = f"package_directory('{packs}'), pack_directory('{packs}'), interactive(false)"
    options += ", inquiry(false), register(false)"
    swipl(f"pack_install('file://{source}', [{options}])")
    count = "aggregate_all(count, (current_module(M), sub_atom(M, 0, _, _, hypolog)), N), print(N)"
    learn = (
        "assertz(q(a)), assertz(q(b)), learn([C], [positives([p(a)]), negatives([p(c)])]), portray_clause(C)"
    )
    output = swipl(f"attach_packs('{packs}'), use_module(library(hypolog)), {count}, nl, {learn}")
    assert output.split() == ["1", "p(A)", ":-", "q(A)."]
