"""The fixture of each stored format, and other files, as editors and spreadsheets save them again."""

from pathlib import Path

import pytest

from hardening.commands import EXAMPLES
from hypolog.deadline import Deadline
from hypolog.search.evaluation.evaluating import evaluate
from hypolog.search.rules.learning import learn
from hypolog.search.sessions.session import Session
from hypolog.task.space_file import open_space, save_space
from hypolog.task.space_table import TableOptions
from hypolog.task.strings import Labelled, read_presentation
from hypolog.task.template_file import load_templates
from hypolog.text.lines import Lines
from popper_tasks import write_task

TESTS = Path(__file__).parents[1]
FORMS = {
    "as written": lambda text: text,
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip(),
    "CR and trailing spaces": lambda text: text.replace("\n", " \r"),
}


@pytest.fixture(params=FORMS)
def saved_again(request, tmp_path):
    def copy(original):
        path = tmp_path / original.name
        path.write_bytes(FORMS[request.param](original.read_text("utf-8")).encode())
        return path

    return copy


def test_a_session(saved_again):
    with Session(
        EXAMPLES / "sessions/append.hyp", save=saved_again(TESTS / "sessions/format_1.session")
    ) as session:
        assert session.theory().clauses == (
            "append([], A, A).",
            "append([A|B], C, [A|D]) :- append(B, C, D).",
        )


@pytest.mark.parametrize("name", ["format-1.hyp", "format-1-cases.hyp", "format-1-target.hyp"])
def test_a_space(saved_again, tmp_path, name):
    original = TESTS / "spaces/fixtures" / name
    save_space(open_space(saved_again(original), TableOptions()), tmp_path / "again.hyp")
    assert (tmp_path / "again.hyp").read_text("utf-8") == original.read_text("utf-8")


def test_templates(saved_again):
    original = TESTS / "mining/fixtures/version1.toml"
    assert load_templates(saved_again(original)) == load_templates(original) != ()


def test_a_program_for_tables(saved_again):
    assert evaluate(EXAMPLES / "tables/shop", program=saved_again(TESTS / "tables/format-1.pl")).accuracy == 1


def test_a_standalone_program_with_a_fallback(saved_again):
    program = saved_again(TESTS / "tables/format-1-standalone.pl")
    assert evaluate(TESTS / "tables/format-1-standalone.csv", program=program).accuracy == 1


def test_an_informant_from_a_spreadsheet(tmp_path):
    (tmp_path / "data").write_text('"+"\t"a""b"\n-\tab\t\n+ a\t\n')
    data = read_presentation(Lines(tmp_path / "data"), True, False, None, Deadline())
    assert data == [Labelled('a"b'), Labelled("ab", False), Labelled("a\t")]


def test_the_toplevel_loads_a_file_with_cr_line_ends(hypolog, tmp_path):
    (tmp_path / "old.pl").write_bytes("\ufeff% a comment\rp(é).\r\np(b).\r".encode())
    assert "[é, b]" in hypolog("repl", tmp_path / "old.pl", input="findall(X, p(X), L).\n").stdout


def test_a_background_consults_a_file_with_cr_line_ends(tmp_path):
    (tmp_path / "old.pl").write_bytes(b"% a comment\rp(a).\r")
    assert learn(
        write_task(tmp_path, ":- [old].", ["t(a)"], ["t(b)"], "head_pred(t,1). body_pred(p,1).")
    ).fits
