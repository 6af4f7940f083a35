"""No data file can run a command. Each file here asks for a harmless one, which would make a marker file."""

from contextlib import suppress

import pytest

from hardening.commands import EXAMPLES
from hypolog.errors import InputError
from hypolog.search.check.report import check
from hypolog.search.collapse.pairs import collapse_pairs
from hypolog.search.evaluation.applying import explain, predict
from hypolog.search.evaluation.evaluating import evaluate
from hypolog.search.rules.learning import learn
from hypolog.search.sessions.session import Session
from hypolog.task.hyp import hyp_task
from hypolog.text.source import Source
from popper_tasks import write_task

GOAL = "shell('touch marker')"
TASK = "target t/1. t(a). not t(b). p(a).\n"
#: Texts that would end a quoted name, a string, a comment or a shell word, if they were pasted into one.
TEXTS = [
    GOAL,
    f"x'). :- {GOAL}. %",
    f"x\\'). :- {GOAL}. %",
    f'x"). :- {GOAL}. %',
    f"*/ :- {GOAL}. /*",
    f"x\n:- {GOAL}.\n",
    f"x\r:- {GOAL}.\r",
    "$(touch marker)",
    "{0.__class__}__import__('os').system('touch marker')",
]


@pytest.fixture(autouse=True)
def marker(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield tmp_path / "marker"
    assert not (tmp_path / "marker").exists()


def write(path, text):
    path.write_text(text, "utf-8")
    return path


def test_a_background_that_is_a_program_does_make_the_marker(tmp_path, marker):
    learn(
        write_task(
            tmp_path / "task", f":- {GOAL}.\np(a).", ["t(a)"], ["t(b)"], "head_pred(t,1). body_pred(p,1)."
        )
    )
    assert marker.exists()
    marker.unlink()


@pytest.mark.parametrize(
    "statement",
    [
        f":- {GOAL}.",
        f"?- {GOAL}.",
        f"':-'({GOAL}).",
        f"':-'(q(a), {GOAL}).",
        f"'?-'({GOAL}).",
        f"'-->'(q, '{{}}'({GOAL})).",
        "'[|]'(a, []).",
        f"initialization({GOAL}).",
        f"term_expansion(_, ':-'({GOAL})).",
        f"goal_expansion(p(_), {GOAL}).",
        f"q(X) :- p(X), {GOAL}.",
        f"q(X) :- p(X), system:{GOAL}.",
        f"q(X) :- p(X), ':'(system, {GOAL}).",
        f"q(X) :- p(X), call({GOAL}).",
        f"q(X) :- p(X), G = {GOAL}, G.",
        f"q(X) :- p(X), not {GOAL}.",
        f"q(X) :- p(X), findall(_, {GOAL}, _).",
        f"q(X) :- p(X), forall(true, once({GOAL})).",
        f"q(X) :- p(X), aggregate_all(count, '^'(Y, {GOAL}), Y).",
        f"q(X) :- p(X), ','(true, {GOAL}).",
        "q(X) :- p(X), maplist(shell, ['touch marker']).",
        "include 'code.pl'.",
    ],
)
def test_a_hyp_file_with_code_is_refused(statement, tmp_path):
    write(tmp_path / "code.pl", f":- {GOAL}.")
    with pytest.raises(InputError, match=r"^task\.hyp:2:"):
        hyp_task(Source("task.hyp", TASK + statement))


#: Relations with the names of built-ins and library predicates: stated, denied, empty, open and recursive.
NAMESAKES = f"""
{TASK}
word(a, 'touch marker'). word(b, 'touch  marker'). goal(a, {GOAL}). goal(b, true).
open ignore/1. complete shell/1. not notrace({GOAL}). function call_cleanup/1.
apply(x, []). time(x). time(G) :- goal(_, G), time(G).
q(X) :- word(X, W), shell(W).
r(X) :- goal(X, G), (ignore(G) ; notrace(G) ; apply(G, []) ; time(G) ; call_cleanup(G) = true).
s(X) :- goal(X, G), not ignore(G).
s(X) :- s(X), q(X), r(X).
"""


def test_relations_with_the_names_of_built_ins_are_the_files_own(hypolog, tmp_path):
    task = write(tmp_path / "task.hyp", NAMESAKES)
    learned = learn(task, timeout=60)
    assert learned.program == "t(A) :- p(A).\n"
    program = write(tmp_path / "program.pl", "t(X) :- q(X) ; r(X) ; s(X).\n")
    assert evaluate(task, program=program).accuracy == 0.5
    predict(task, program=program)
    hypothesis = "hypothesis h: t(X) <-> q(X) | s(X) | call_residue_vars(shell('touch marker'), X)."
    assert check(Source("task", NAMESAKES + hypothesis)).verdicts
    assert "false" in hypolog("repl", task, input="q(_) ; r(_) ; s(_).\n").stdout


def test_a_target_with_the_name_of_a_built_in_is_not_called(hypolog, tmp_path):
    task = write(tmp_path / "task.hyp", f"target shell/1. {GOAL}. not shell('touch  marker'). p(other).")
    learned = learn(task, timeout=60)
    for text in (learned.program, "other(x).\n", ":- dynamic shell/1.\n"):
        program = write(tmp_path / "program.pl", text)
        for apply in (evaluate, predict, lambda task, program: explain(task, example=GOAL, program=program)):
            with suppress(InputError):
                apply(task, program=program)
    with Session(task) as session:
        session.run()
    assert hypolog("repl", task, input="pos(X).\n").stdout.split() == f"X = {GOAL}.".split()


def test_the_cells_and_columns_of_a_table(hypolog, tmp_path):
    def row(*cells):
        return ",".join('"' + cell.replace('"', '""') + '"' for cell in cells) + "\n"

    rows = [row(text, text, ("yes", f"no\n:- {GOAL}.")[n % 3 != 1]) for n, text in enumerate(TEXTS)]
    table = write(tmp_path / "shell.csv", row("shell", TEXTS[5], "class") + "".join(rows * 3))
    done = hypolog("learn", table, "--target", "class", "--positive", "yes", "--standalone")
    program = write(tmp_path / "program.pl", done.stdout)
    assert evaluate(table, program=program).accuracy == 1
    assert hypolog("repl", program, input="").returncode == 0
    assert hypolog("repl", table, input="").returncode in (0, 2)


def test_the_name_of_a_file(hypolog, tmp_path):
    for text in (TEXTS[1], TEXTS[5], TEXTS[7]):
        assert learn(write(tmp_path / f"{text}.hyp", TASK)).fits
    assert hypolog("repl", write(tmp_path / f"{TEXTS[1]}.pl", "p(a)."), input="p(a).\n").returncode == 0


def test_strings_pairs_and_templates(hypolog, tmp_path):
    lines = write(tmp_path / "lines", "".join(f"run {text} now\n" for text in TEXTS))
    one_line = [text for text in TEXTS if text.isprintable()]
    pairs = write(tmp_path / "pairs.tsv", "".join(f"run {text} now\tran {text}\n" for text in one_line))
    assert hypolog("pattern", "learn", lines).returncode == 0
    assert f"ran {GOAL}" in hypolog("pattern", "edit", pairs, lines).stdout
    assert hypolog("pattern", "mine", lines, "--save", "saved.toml").returncode == 0
    assert hypolog("pattern", "mine", lines, "--templates", "saved.toml", "--frozen").returncode == 0


def test_collapse_pairs():
    pairs = f"pair({GOAL}, (p :- {GOAL}), (p :- {GOAL}, q)).\n"
    assert collapse_pairs(Source("pairs", pairs)).answers[0].collapses
    for term in (f":- {GOAL}.", "pair(a, p({|shell||touch marker|}), p)."):
        with pytest.raises(InputError):
            collapse_pairs(Source("pairs", pairs + term))


@pytest.mark.parametrize(
    "entry",
    [
        f":- {GOAL}.",
        f"told({GOAL}, true).",
        f"added((:- {GOAL}), given).",
        *(
            f"added((append(_, _, _) :- {body}), given)."
            for body in (
                GOAL,
                f"\\+ system:{GOAL}",
                f"G = {GOAL}, G",
                f"findall(_, {GOAL}, _)",
                f"(true *-> {GOAL})",
            )
        ),
        f"added((append(_, _, _) :- format(atom(_), '~@', [{GOAL}])), given).",
        f"added((append(_, _, _) :- print_message(error, format('~@', [{GOAL}]))), given).",
        f"added((append(_, _, _) :- assertz((later :- {GOAL}))), given).",
        "added((append(_, _, _) :- use_module(code)), given).",
        "added((append(_, _, _) :- call(call, shell, 'touch marker')), given).",
        f"added((append(_, _, _) :- catch(_ is a, _, ignore(not(once({GOAL}))))), given).",
        "added((append(_, _, _) :- serve('code.pl', marker)), given).",
        "added((append(_, _, _) :- maplist(shell, ['touch marker'])), given).",
        "added((append(_, _, _) :- apply(shell, ['touch marker'])), given).",
        f"added((append(_, _, _) :- setof(X, X^{GOAL}, _)), given).",
        f"added((append(_, _, _) :- throw(error(format('~@', [{GOAL}]), _))), given).",
    ],
)
def test_a_saved_dialogue_with_code_is_refused(entry, tmp_path):
    write(tmp_path / "code.pl", f":- module(code, []).\n:- {GOAL}.")
    saved = write(
        tmp_path / "saved", f"hypolog_session(1, [append/3]).\n{entry}\ntold(append([], [], []), true).\n"
    )
    with (
        pytest.raises(InputError, match="saved:2:"),
        Session(EXAMPLES / "sessions/append.hyp", save=saved) as session,
    ):
        session.run()


def test_a_saved_dialogue_may_call_pure_built_ins(tmp_path):
    body = "findall(X, (member(X, A), \\+ append([X], [], [])), C), maplist(atom, B), !, length(C, N), N < 9"
    saved = write(
        tmp_path / "saved", f"hypolog_session(1, [append/3]).\nadded((append(A, B, C) :- {body}), typed).\n"
    )
    with Session(EXAMPLES / "sessions/append.hyp", save=saved) as session:
        assert "findall" in session.theory().clauses[0]
