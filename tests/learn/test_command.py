"""`hypolog learn` as a user meets it."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from popper_tasks import write_task

EXAMPLES = Path(__file__).parents[2] / "examples"
UNARY = "head_pred(t,1). body_pred(red,1). body_pred(big,1)."


def learned(hypolog, task, *options, status=0):
    done = hypolog("learn", task, "--json", *options)
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout)


def clauses(result):
    return [clause["text"] for clause in result["clauses"]]


def holds_in_plain_prolog(goal, *files):
    command = ["swipl", "-q", "-f", "none", "--on-warning=status", "-g", goal, "-t", "halt", *map(str, files)]
    return (
        subprocess.run(command, stdin=subprocess.DEVNULL, env={**os.environ, "LC_ALL": "C"}).returncode == 0
    )


def hyp(tmp_path, text):
    (tmp_path / "task.hyp").write_text(text, encoding="utf-8")
    return tmp_path / "task.hyp"


@pytest.mark.parametrize(
    ("name", "size"), [("trains.hyp", 4), ("arch.hyp", 5), ("kinship.hyp", 7), ("popper/robot", 8)]
)
def test_bundled_examples_are_learned_and_proved_optimal(hypolog, name, size):
    result = learned(hypolog, EXAMPLES / name)
    assert (result["size"], result["optimal"], result["fn"], result["fp"]) == (size, True, 0, 0)


def test_variables_are_named_after_the_data(hypolog):
    result = learned(hypolog, EXAMPLES / "trains.hyp")
    assert clauses(result) == ["eastbound(Train) :- has_car(Train, Car), closed(Car), short(Car)."]
    assert result["clauses"][0]["covers"] == 5


def test_the_output_runs_beside_the_background(hypolog, tmp_path):
    (tmp_path / "out.pl").write_text(hypolog("learn", EXAMPLES / "popper/robot").stdout)
    goal = r"jump(at(3,3), at(4,5)), \+ jump(at(3,3), at(4,4))"
    assert holds_in_plain_prolog(goal, EXAMPLES / "popper/robot/bk.pl", tmp_path / "out.pl")


def test_standalone_output_runs_by_itself_whatever_the_names(hypolog, tmp_path):
    task = hyp(tmp_path, "target 'très bon'/1. 'très bon'(a). not 'très bon'(b).\n"
                         "has(a, 'x\\'). halt. %'). has(b, y).\n"
                         "atom('x\\'). halt. %'). length(y, 3).")  # fmt: skip
    (tmp_path / "out.pl").write_text(hypolog("learn", task, "--standalone").stdout, encoding="utf-8")
    assert holds_in_plain_prolog(r"'tr\xE8\s bon'(a), \+ 'tr\xE8\s bon'(b)", tmp_path / "out.pl")


def test_two_runs_print_the_same(hypolog):
    runs = [hypolog("learn", EXAMPLES / "kinship.hyp", env={**os.environ, "PYTHONHASHSEED": s}) for s in "12"]
    assert runs[0].stdout == runs[1].stdout != ""


def test_a_wide_relation_widens_the_default_bound(hypolog, tmp_path):
    task = hyp(
        tmp_path, "target t/1. t(a). not t(b). row(a,1,2,3,4,5,6,yes). row(b,1,2,3,4,5,6,no). good(yes)."
    )
    assert clauses(learned(hypolog, task)) == ["t(A) :- row(A, _, _, _, _, _, _, B), good(B)."]


def test_a_misspelt_setting_is_reported(hypolog, tmp_path):
    task = write_task(tmp_path, "red(a). big(b).", ["t(a)"], ["t(b)"], UNARY + "\nenable_recursoin.")
    (remark,) = learned(hypolog, task)["remarks"]
    assert "bias.pl:2:1: enable_recursoin has no effect. Did you mean enable_recursion?" in remark


def test_every_head_pred_is_learned(hypolog, tmp_path):
    task = write_task(
        tmp_path, "red(a). big(b).", ["t(a)", "u(b)"], ["t(b)", "u(a)"], UNARY + "head_pred(u,1)."
    )
    assert clauses(learned(hypolog, task)) == ["t(A) :- red(A).", "u(A) :- big(A)."]


def test_the_background_may_define_part_of_the_target(hypolog, tmp_path):
    task = write_task(tmp_path, "t(a). red(b). big(c).", ["t(a)", "t(b)"], ["t(c)"], UNARY)
    result = learned(hypolog, task)
    assert (clauses(result), result["tp"]) == (["t(A) :- red(A)."], 2)
    (tmp_path / "out.pl").write_text(result["program"])
    assert holds_in_plain_prolog("t(a), t(b)", tmp_path / "bk.pl", tmp_path / "out.pl")


class TestWhenNothingFits:
    def test_contradictory_labels(self, hypolog, tmp_path):
        task = hyp(tmp_path, "target t/1. t(a). t(b). not t(b). not t(c). red(a). red(b). big(c).")
        result = learned(hypolog, task, status=1)
        assert (clauses(result), result["optimal"]) == (["t(A) :- red(A)."], False)
        assert "t(b) is labelled both positive and negative" in result["program"]

    def test_examples_that_cannot_be_told_apart(self, hypolog, tmp_path):
        task = write_task(tmp_path, "red(a). big(b). big(c).", ["t(a)", "t(b)"], ["t(c)"], UNARY)
        result = learned(hypolog, task, status=1)
        assert result["missed"] == ["t(b)"]
        assert result["obstacles"] == [{"kind": "twins", "example": "t(b)", "other": "t(c)"}]

    def test_twins_in_a_space_too_large_to_exhaust(self, hypolog, tmp_path):
        facts = [
            f"part(s{scene}, p{scene}_{part}). "
            + " ".join(
                f"{name}(p{scene}_{part}, {(kind * part + shift) % 3})." for shift, name in enumerate("xyz")
            )
            for scene, kind in enumerate([1, 1, *[0, 3, 6] * 10])
            for part in range(4)
        ]
        examples = ["t(s0).", *(f"not t(s{scene})." for scene in range(1, 32))]
        task = hyp(tmp_path, "\n".join(["target t/1. set max_variables = 12.", *facts, *examples]))
        assert learned(hypolog, task, status=1)["obstacles"] == [
            {"kind": "twins", "example": "t(s0)", "other": "t(s1)"}
        ]

    def test_one_wrong_label_costs_one_error(self, hypolog, tmp_path):
        task = write_task(tmp_path, "red(a). red(b). red(c). red(d). big(e).", ["t(a)", "t(b)", "t(c)"],
                          ["t(d)", "t(e)"], UNARY)  # fmt: skip
        result = learned(hypolog, task, status=1)
        assert (clauses(result), result["wrongly_covered"]) == (["t(A) :- red(A)."], ["t(d)"])

    def test_an_example_that_the_background_does_not_mention(self, hypolog, tmp_path):
        task = write_task(tmp_path, "red(a). big(c).", ["t(a)", "t(z)"], ["t(c)"], UNARY)
        assert learned(hypolog, task, status=1)["obstacles"] == [
            {"kind": "isolated", "example": "t(z)", "other": ""}
        ]

    def test_the_bound_that_was_reached(self, hypolog, tmp_path):
        task = write_task(tmp_path, "red(a). red(b). big(a). big(c).", ["t(a)"], ["t(b)", "t(c)"],
                          UNARY + "max_body(1).")  # fmt: skip
        result = learned(hypolog, task, status=1)
        assert "no program fits with up to 6 variables and 1 body literal" in result["program"]
        (tmp_path / "out.pl").write_text(result["program"])
        assert holds_in_plain_prolog(r"\+ t(a)", tmp_path / "out.pl")


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("bk.pl", "red(a).\nbig(b)\nbig(c).\n", "bk.pl:2:"),
        ("bk.pl", "red(a).\n:- op(700, xfx, is_a).\nbig(b c).\n", "bk.pl:3:"),
        ("bk.pl", "red(a).\n:- use_module(library(no_such_library)).\n", "bk.pl:2:1: source_sink"),
        ("bk.pl", "red(a).\n:- throw(ball).\n", "bk.pl:2:1: a directive threw ball"),
        ("exs.pl", "pos(t(a)).\npos(t(Bob)).\n", "exs.pl:2:1: this example has a variable"),
        ("exs.pl", "pos(t(a)).\nneg(t(b, c)).\n", "exs.pl:2:1: this is an example of t/2"),
        ("exs.pl", "pos(t(a)).\n  poss(t(b)).\n", "exs.pl:2:3: this is not an example"),
        ("exs.pl", "", "no positive example"),
        ("bias.pl", "head_pred(t,1).\nbody_pred(Red,1).\n", "bias.pl:2:11: Red starts with a capital"),
        ("bias.pl", "head_pred(t,1)\nbody_pred(red,1).\n", "bias.pl:2:1: syntax error"),
        ("bias.pl", "head_pred(t,1). % é\nbody_pred(“red”,1).\n", "bias.pl:2:11: the character"),
        ("bias.pl", UNARY + "n(0). n(X+1) :- n(X).", "bias.pl: this grounds to more than"),
        ("bias.pl", "body_pred(red,1).\n", "no head_pred"),
        ("bias.pl", UNARY + "\ndirection(red,(inn,)).", "bias.pl:2:1: a direction is"),
        ("bias.pl", UNARY + "\nmax_vars(1000).", "bias.pl:2:1: max_vars must be"),
    ],
)
def test_bad_input_names_its_place_and_cause(hypolog, tmp_path, file, text, message):
    task = write_task(tmp_path, "red(a). big(b).", ["t(a)"], ["t(b)"], UNARY)
    (task / file).write_text(text, encoding="utf-8")
    done = hypolog("learn", task)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_a_missing_file_is_named(hypolog, tmp_path):
    task = write_task(tmp_path, "red(a).", ["t(a)"], [], UNARY)
    (task / "exs.pl").rename(task / "ex.pl")
    done = hypolog("learn", task)
    assert done.returncode == 2
    assert "has no exs.pl" in done.stderr and "Did you mean ex.pl?" in done.stderr


def test_an_undefined_relation_is_empty_and_gets_a_hint(hypolog, tmp_path):
    task = write_task(
        tmp_path,
        "red(a). bigg(b).",
        ["t(a)"],
        ["t(b)"],
        "head_pred(t,1).\nbody_pred(red,1).\nbody_pred(big,1).",
    )
    (remark,) = learned(hypolog, task)["remarks"]
    assert "bias.pl:3:1: the background does not define big/1" in remark and "Did you mean bigg/1?" in remark


def test_a_constraint_that_cannot_apply_is_reported(hypolog, tmp_path):
    task = write_task(tmp_path, "red(a). big(b).", ["t(a)"], ["t(b)"], UNARY + "\n:- body_literl(_,red,_,_).")
    (remark,) = learned(hypolog, task)["remarks"]
    assert "bias.pl:2:4: nothing defines body_literl" in remark


def test_files_as_windows_saves_them(hypolog, tmp_path):
    task = write_task(tmp_path, "red('é').\nbig(b).", ["t('é')"], ["t(b)"], UNARY)
    for file in task.iterdir():
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    done = hypolog("learn", task, env={**os.environ, "LC_ALL": "C"})
    assert "t(A) :- red(A)." in done.stdout
