"""Every result shows itself as its command does."""

import json
import pickle
from pathlib import Path

import pytest
from IPython.lib.pretty import pretty

import hypolog as api

ROOT = Path(__file__).parents[2]
BOXES, SAFE = "examples/evaluation/boxes.hyp", "examples/evaluation/safe.pl"
NEW = "examples/evaluation/new_boxes.hyp"
SORT = "examples/debugging/sort.pl", "isort([2, 3, 1], S)", "examples/debugging/sort_right.pl"
MARKUP = "<script>$x$</script>"

CALLS = [
    ("learn", ["examples/trains.hyp"], "learn {}", "Learned(1 rule of size 4, optimal; covers 5 of 5"),
    ("evaluate", [BOXES, SAFE], "evaluate {} --program {}", "Evaluation(accuracy 1.000"),
    ("predict", [NEW, SAFE], "predict {} --program {}", "Predictions("),
    ("explain", [BOXES, SAFE, "safe(box5)"], "explain {} --program {} {}", "Explanation(safe(box5): not"),
    ("check", ["examples/definitions/arch.hyp"], "check {}", "Check(winston unrefuted, lintel refuted"),
    ("space", ["examples/spaces/sport.csv"], "space {}", "SpaceReport(1 most specific, 2 most general)"),
    ("collapse", ["p(b)", "p(a)"], "collapse {} {}", "Collapse(no)"),
    ("compare_patterns", ["a{x}", "{y}"], "pattern compare {} {}", "Comparison(first in second: yes"),
    ("mine", ["examples/templates/shop.log"], "pattern mine {}", "MinedLog(3 templates of 9 lines)"),
]


@pytest.fixture(autouse=True)
def _at_the_top(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize(("name", "arguments", "command", "start"), CALLS, ids=[call[0] for call in CALLS])
def test_a_result_reads_as_its_command_prints(hypolog, name, arguments, command, start):
    result, waiting = getattr(api, name)(*arguments), iter(arguments)
    printed = hypolog(*(next(waiting) if word == "{}" else word for word in command.split())).stdout
    assert f"{result}\n" == f"{pretty(result)}\n" == printed
    assert repr(result).startswith(start) and repr(result) in pretty([result])
    assert result._repr_html_().startswith("<div>") and api.to_json(result)
    assert pickle.loads(pickle.dumps(result)) == result


def theory():
    with api.Session("examples/sessions/member.hyp") as session:
        return session.theory()


@pytest.mark.parametrize(
    ("make", "start"),
    [
        (lambda: api.equivalent("p(X)", "p(Y)"), "Equivalence(yes)"),
        (lambda: api.collapse_pairs("pair(a, p(X), p(a)).", jobs=2), "Pairs(1 of 1 collapse"),
        (lambda: api.debug(Path(SORT[0]).read_text(), *SORT[1:], repair=False), "Diagnosis(wrong: insert("),
        (theory, "Theory("),
        (lambda: api.VersionSpace.load("examples/spaces/template.hyp").lattice(), "Lattice(15 nodes"),
        (
            lambda: api.space("open p/2. space t(Y) <-> forall #: p(Y, #). t(a). not p(a, b)."),
            "SpaceReport(em",
        ),
        (lambda: api.learn_pattern(["a"], ["a"]), "LearnedPattern(no pattern"),
        (lambda: api.learn_edit({"a=1": "1:a", "bc=22": "22:bc"}), "LearnedEdit('{x1}={x2} -> {x2}:{x1}')"),
        (lambda: api.mine([]), "MinedLog(0 templates"),
        (lambda: api.limit_pattern("a{x}", steps=3), "Run(lange-wiehagen; 3 steps"),
        (lambda: api.limit_function("x + 1", steps=4), "Run(enumeration; 4 steps"),
        (lambda: api.limit_adversary(changes=2), "Duel(table; 2 of 2"),
        (lambda: api.limit_thesis(2, targets=1), "Thesis("),
    ],
)
def test_the_other_results(make, start):
    result = make()
    assert repr(result).startswith(start) and "\n" not in repr(result)
    assert result._repr_html_().startswith("<div>") and api.to_json(result) is not None


def test_json_is_the_commands(hypolog):
    printed = hypolog("check", "examples/definitions/arch.hyp", "--json").stdout
    assert api.to_json(api.check("examples/definitions/arch.hyp")) == json.loads(printed)


def test_markup_stays_text_and_long_output_is_cut(tmp_path):
    learned = api.learn(target="t", positives=[1], negatives=[2], facts={f"a{MARKUP}": [1]})
    predicted = api.predict({f"a{MARKUP}": range(1000)}, learned)
    mined, edited = api.mine([f"{MARKUP} 1", f"{MARKUP} 2"]), api.edit({"a=1": "1:a"}, [MARKUP] * 1000)
    for result in (learned, predicted, mined, edited):
        shown = result._repr_html_()
        assert "&lt;" in shown and "<script" not in shown and "<style" not in shown and len(shown) < 10_000
    assert "first 25 of 1,000" in predicted._repr_html_()
    assert api.to_frame(predicted).shape == (1000, 3)
    for result in (learned, mined):
        api.save_report(tmp_path / "page.html", result, MARKUP)
        assert "<script" not in (tmp_path / "page.html").read_text()
    assert ">1</mark>" in (tmp_path / "page.html").read_text()


def test_the_report_of_a_space_has_its_lattice(tmp_path):
    with api.VersionSpace.load("examples/spaces/template.hyp") as space:
        api.save_report(tmp_path / "page.html", space)
        with pytest.raises(api.InputError, match="a report is saved as"):
            api.save_report(tmp_path / "space.hyp", space)
    assert "<svg" in (tmp_path / "page.html").read_text()


def test_printed_rules_are_a_saved_program(tmp_path):
    learned, new = (
        api.learn("examples/tables/loans.csv", target="approved"),
        "examples/tables/applications.csv",
    )
    (tmp_path / "rules.pl").write_text(str(learned))
    saved, direct = (api.to_frame(api.predict(new, program)) for program in (tmp_path / "rules.pl", learned))
    with pytest.raises(api.InputError, match="data comes first"):
        api.predict(learned, new)
    assert saved.equals(direct) and set(saved["approved"]) == {"yes", "no"}
