"""`hypolog space`, and the class, as a user meets them."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.presentation.lattice import lattice_dot, lattice_svg
from hypolog.search.check.report import check
from hypolog.search.spaces.version_space import EmptySpace, VersionSpace
from hypolog.text.source import Source

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "spaces"
ARCH = "arch(X) <-> exists A, B, C: part_of(A, X) & on(A, B) & on(A, C) & not touches(B, C) & B != C"


@pytest.fixture
def space(hypolog):
    def report(*arguments, status=0):
        done = hypolog("space", *arguments, "--json")
        assert done.returncode == status, done.stderr
        return json.loads(done.stdout)

    return report


@pytest.fixture
def huge(tmp_path):
    """C(40), with an S that no run could list."""
    random = Random(0)
    facts = (f"not p(a, {', '.join(random.choices('bc', k=40))})." for _ in range(40))
    path = tmp_path / "huge.hyp"
    path.write_text(
        f"open p/41. space t(Y) <-> forall #: p(Y, {', '.join('#' * 40)}). t(a). {' '.join(facts)}"
    )
    return path


def test_mitchell_s_example(space):
    cases = [
        "sunny, warm, normal, strong, cool, change",
        "rainy, cold, normal, weak, warm, same",
        "sunny, warm, normal, weak, warm, same",
    ]
    report = space(EXAMPLES / "sport.csv", "--question", *(f"--classify=enjoy({case})" for case in cases))
    bodies = {side: [text.split(" <-> ")[1] for text in report[side]] for side in ("specific", "general")}
    assert bodies == {
        "specific": ["Sky = sunny & Air = warm & Wind = strong"],
        "general": ["Air = warm", "Sky = sunny"],
    }
    assert (report["complete"], report["converged"], report["count"]["value"]) == (True, False, 6)
    assert [each["answer"] for each in report["answers"]] == ["yes", "no", "undetermined"]
    assert report["question"]["if_yes"]["value"] == report["question"]["if_no"]["value"] == 3


def test_winston_s_flags_let_the_positive_example_raise_s():
    with VersionSpace.load(EXAMPLES / "arch.hyp") as arch:
        without_flags = int(arch.count())
        assert ARCH in arch.general()
        assert arch.classify("arch(e)") == "undetermined"
        arch.add_file(EXAMPLES / "arch_complete.hyp")
        assert int(arch.count()) < without_flags
        assert ARCH in arch.general()
        assert [arch.classify(f"arch({case})") for case in "ef"] == ["yes", "no"]


@pytest.mark.parametrize("name", ["shapes.hyp", "template.hyp", "arch.hyp", "written.hyp", "sport.csv"])
def test_check_accepts_every_printed_definition(hypolog, tmp_path, name):
    saved = tmp_path / "saved.hyp"
    printed = hypolog("space", EXAMPLES / name, "--save", saved, "--limit", 10).stdout
    verdicts = check(Source("both.hyp", saved.read_text() + printed), order=False).verdicts
    assert {each.verdict for each in verdicts if re.fullmatch(r"[sg]\d+", each.hypothesis.name)} == {
        "unrefuted"
    }


def test_an_empty_space_names_its_conflict_and_points_to_learn(hypolog, space, tmp_path):
    path = tmp_path / "xor.csv"
    path.write_text("a,b,xor\n0,0,no\n0,1,yes\n1,0,yes\n1,1,no\n")
    done = hypolog("space", path)
    assert done.returncode == 1
    assert "hypolog learn" in done.stdout
    report = space(path, status=1)
    assert (report["specific"], report["general"], report["complete"]) == ([], [], True)
    assert [each["place"] for each in report["conflict"]["examples"]] == [
        f"{path}:{line}" for line in (2, 3, 4)
    ]
    assert space(path, "--language", "boolean")["converged"]


def test_a_conflict_names_the_open_facts_that_it_rests_on():
    space = VersionSpace.load(EXAMPLES / "template.hyp").add("t(e). not p(e, b, b, b, b).")
    with pytest.raises(EmptySpace) as refusal:
        space.pick()
    conflict = refusal.value.conflict
    assert [each.text for each in conflict.examples + conflict.facts] == ["t(e).", "not p(e, b, b, b, b)."]


def test_a_limit_or_the_clock_cuts_the_list_and_says_so(hypolog, space, huge):
    report = space(huge, "--limit", 3)
    assert (len(report["specific"]), len(report["general"]), report["complete"]) == (3, 1, False)
    assert "raise --limit" in hypolog("space", huge, "--limit", 3).stdout
    timed = VersionSpace.load(huge)
    timed.deadline = Deadline(0.3)
    assert timed.specific().cut_by == "timeout"
    timed.deadline = Deadline()
    assert timed.general().complete


def test_ctrl_c_prints_what_was_found(huge, tmp_path):
    saved = tmp_path / "saved.hyp"
    command = [sys.executable, "-m", "hypolog", "space", huge, "--json", "--save", saved]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        while not saved.exists() and process.poll() is None:
            time.sleep(0.05)
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        report = json.loads(process.stdout.read())
    assert (process.returncode, report["cut_by"]["specific"]) == (130, "interrupt")


def test_the_methods_report_their_work(space):
    effort = {m: space(EXAMPLES / "template.hyp", "--method", m)["effort"] for m in ("direct", "standard")}
    assert effort["direct"]["repeated"] == 0 < effort["standard"]["repeated"]


def test_a_saved_space_of_format_1_resumes_and_undoes(space, tmp_path):
    fixture = Path(__file__).parent / "fixtures" / "format-1.hyp"
    assert space(fixture)["converged"]
    assert space(fixture, "--undo", 3)["specific"] == space(EXAMPLES / "shapes.hyp")["specific"]
    VersionSpace.load(fixture).save(tmp_path / "again.hyp")
    assert (tmp_path / "again.hyp").read_text() == fixture.read_text()


def test_saving_and_opening_lose_nothing(tmp_path):
    space, own, future = (
        VersionSpace.load(EXAMPLES / "shapes.hyp"),
        tmp_path / "own.hyp",
        tmp_path / "future.hyp",
    )
    own.write_text("% my notes\n")
    with pytest.raises(InputError, match="is not a saved space"):
        space.save(own)
    assert own.read_text() == "% my notes\n"
    with pytest.raises(InputError, match="cannot write this"):
        space.save(tmp_path / "nowhere" / "space.hyp")
    future.write_text("% hypolog version space, format 2\n")
    with pytest.raises(InputError, match="saved in format 2"):
        VersionSpace.load(future)


def test_faulty_evidence_adds_nothing():
    space = VersionSpace.load(EXAMPLES / "template.hyp")
    for evidence in ("t(b). p(a, b, b, c, d).", "t(b). p(a).", "t(b). t(c"):
        with pytest.raises(InputError):
            space.add(evidence)
    assert len(space.task.examples) == 1
    with pytest.raises(InputError, match="nothing to undo"):
        space.undo()


def test_the_dialogue_converges_and_saves_each_answer(hypolog, tmp_path):
    saved = tmp_path / "saved.hyp"
    lines = [
        "maybe",
        "y",
        "undo",
        "n",
        "?",
        "show",
        "fits(square, purple, 1)",
        "not fits(square, red, 6)",
        "y",
        "y",
    ]
    done = hypolog("space", EXAMPLES / "shapes.hyp", "--ask", "--save", saved, input="\n".join(lines))
    assert "purple is not a value of Colour" in done.stderr
    assert "Converged" in done.stdout
    assert VersionSpace.load(saved).has_converged()


def test_a_dialogue_started_again_keeps_the_saved_answers(hypolog, tmp_path):
    saved = tmp_path / "saved.hyp"
    VersionSpace.load(EXAMPLES / "shapes.hyp").add("fits(hexagon, red, 6).").save(saved)
    done = hypolog("space", EXAMPLES / "shapes.hyp", "--ask", "--save", saved, input="quit")
    assert (done.returncode, "would replace" in done.stderr) == (2, True)
    assert hypolog("space", saved, "--ask", "--save", saved, input="quit").returncode == 0
    assert "hexagon, red, 6" in saved.read_text()


def test_the_dialogue_stops_at_a_conflict_and_can_take_it_back(hypolog):
    done = hypolog(
        "space", EXAMPLES / "shapes.hyp", "--ask", input="not fits(square, red, 4).\ny\nundo\nquit\n"
    )
    assert "The space is empty" in done.stderr
    assert (done.returncode, "16 members" in done.stdout) == (0, True)


def test_a_drawing_marks_s_g_and_the_refuted(hypolog, tmp_path):
    for name in ("c4.svg", "c4.dot"):
        assert hypolog("space", EXAMPLES / "template.hyp", "--draw", tmp_path / name).returncode == 0
    svg = ElementTree.parse(tmp_path / "c4.svg").getroot()
    kinds = [each.get("class", each.tag.split("}")[1]) for each in svg]
    assert [kinds.count(kind) for kind in ("S", "G", "member", "refuted", "line")] == [4, 1, 7, 3, 31]
    dot = (tmp_path / "c4.dot").read_text()
    assert (dot.count('class="S"'), dot.count('class="refuted"'), dot.count(" -> ")) == (4, 3, 31)


def test_a_large_language_is_drawn_around_its_members():
    lattice = VersionSpace.load(EXAMPLES / "arch.hyp").add_file(EXAMPLES / "arch_complete.hyp").lattice()
    assert (lattice.whole, len(lattice.nodes)) == (False, 29)
    with pytest.raises(InputError, match="more than the 256 members"):
        VersionSpace("open p/9. space t(Y) <-> forall #: p(Y, #, #, #, #, #, #, #, #).").lattice()


def test_values_stay_text_in_a_drawing():
    lattice = VersionSpace("space attributes t(A).").add_examples([(['<b>&"\\'], True)]).lattice()
    assert any("<b>&" in (each.text or "") for each in ElementTree.fromstring(lattice_svg(lattice)).iter())
    assert all(
        len(re.findall(r'(?<!\\)(?:\\\\)*"', line)) % 2 == 0 for line in lattice_dot(lattice).splitlines()
    )


def test_the_figures_example_measures_the_paper_s_numbers(tmp_path):
    command = [
        sys.executable,
        EXAMPLES / "figures.py",
        tmp_path / "plot.svg",
        "--standard",
        "6",
        "--levelwise",
        "6",
    ]
    rows = [line.split() for line in subprocess.check_output(command, text=True).splitlines()]
    n, hypotheses, paths, descendants, standard, _, levelwise, _, direct, _ = rows[6]
    assert (n, hypotheses, direct) == ("6", "203", "0")
    assert (standard, levelwise) == (paths, descendants) == ("2,700", "31")
    assert (tmp_path / "plot.svg").stat().st_size > 1000
