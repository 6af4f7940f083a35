"""The pages that --report writes."""

import os
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest

from hypolog.presentation.page import MOST_ROWS, listing, page, table
from hypolog.presentation.rules_page import learned_page
from hypolog.result.rules import Bounds, Learned, LearnedClause, Progress

EXAMPLES = Path(__file__).parents[2] / "examples"
HOSTILE = "</title><script>alert(1)</script><img src=x>&amp;"


class Page(HTMLParser):
    """Each page that is read must stand alone and run nothing."""

    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(markup)
        self.text = "".join(self.texts)
        assert not {"script", "link", "iframe", "a"} & set(self.tags)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        assert not any(name.startswith("on") or name == "href" for name, _ in attributes)
        assert dict(attributes).get("src", "data:").startswith("data:")

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def report(hypolog, tmp_path):
    def run(*arguments, status=0):
        done = hypolog(*arguments, "--report", tmp_path / "out.html")
        assert done.returncode == status, done.stderr
        return Page((tmp_path / "out.html").read_text("utf-8"))

    return run


def learned(*texts, **fields):
    clauses = tuple(LearnedClause(text, 2, 3) for text in texts)
    return Learned(
        clauses, 3, 1, 5, 0, False, "effort", Bounds(6, 10, None, False, False, 1), False, **fields
    )


def test_a_space_has_its_boundaries_and_its_lattice(report):
    shown = report("space", EXAMPLES / "spaces/sport.csv", "--question")
    assert "<-> Sky = sunny & Air = warm & Wind = strong" in shown.text
    assert "yes leaves 3, no leaves 3" in shown.text
    assert "svg" in shown.tags


def test_cells_stay_text(report, tmp_path):
    (tmp_path / "t.csv").write_text(f"kind,good\n{HOSTILE},yes\nplain,no\n")
    assert HOSTILE in report("space", tmp_path / "t.csv").text


def test_a_space_that_is_too_large_to_draw_or_empty_still_has_a_page(report, tmp_path):
    (tmp_path / "wide.csv").write_text(",".join("abcdefghij") + ",good\n" + "x," * 10 + "yes\n")
    assert "It is not drawn: the space has more than" in report("space", tmp_path / "wide.csv").text
    (tmp_path / "none.csv").write_text("a,b,good\nx,x,yes\ny,y,yes\nx,y,no\n")
    assert "The space is empty" in report("space", tmp_path / "none.csv", status=1).text


@pytest.mark.parametrize(
    ("arguments", "words", "plots"),
    [
        (["pattern", "<i>{x}", "-l", "lange-wiehagen", "-l", "descriptive"], "<i>{x1}", 1),
        (["function", "x * x + 1"], "converged at step", 1),
        (["adversary", "--changes", "3"], "changed its mind 3 times", 0),
        (["thesis", "--max-size", "4", "--targets", "1"], "found the target", 1),
    ],
)
def test_learners_in_the_limit(report, arguments, words, plots):
    shown = report("limit", *arguments)
    assert words in shown.text
    assert (shown.tags.count("img"), shown.tags.count("i")) == (plots, 0)


def test_templates_have_their_values_highlighted(report, tmp_path):
    lines = [f"job {n} wrote {HOSTILE} in {n * 7} ms".encode() for n in range(10, 30)]
    (tmp_path / "a.log").write_bytes(b"\n".join([*lines, b"stray \xff byte", b""]))
    shown = report("pattern", "mine", tmp_path / "a.log")
    assert lines[0].decode() in shown.text
    assert "stray \ufffd byte" in shown.text
    assert "<mark" in (tmp_path / "out.html").read_text("utf-8")
    assert {"10", "70"} <= set(shown.texts)


@pytest.mark.parametrize("name", ["sport.csv", "missing/out.html"])
def test_a_bad_name_is_refused_before_any_work(hypolog, tmp_path, name):
    done = hypolog("space", EXAMPLES / "spaces/sport.csv", "--report", tmp_path / name)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])


def test_rules_in_logic_and_in_words():
    rule = "safe(B) :- weight(B, W), W =< 20, \\+ (holds(B, I), glass(I), \\+ sealed(I)), "
    rule += "\\+ on(_, B), parent(B, _)."
    history = [(0.1, Progress(4, 0, "rules", 2)), (0.5, Progress(1, 2, "rules", 3))]
    shown = Page(learned_page(learned(rule, missed=("safe(b4)",)), "boxes.hyp", history))
    for words in (
        "the weight of B is W",
        "W is at most 20",
        "for every I, if B holds I and I is glass, then I is sealed",
        "there is no X for which X is on B",
        "parent(B, Y) is true",
        "forall I: holds(B, I) & glass(I) -> sealed(I)",
        "covers 3 of 4 positives",
        "safe(b4)",
    ):
        assert words in shown.text
    assert "img" in shown.tags


def test_any_clause_is_shown_and_stays_text():
    rules = (f"t(X) :- p(X, '{HOSTILE}').", "t(X) :- X #= 3.", "t([]).", "t([_|T]) :- t(T), !.", "t(_).")
    shown = Page(learned_page(learned(*rules, remarks=(HOSTILE,), fallback=HOSTILE), HOSTILE))
    assert shown.tags.count("article") == len(rules)
    assert shown.text.count(HOSTILE) >= 6


def test_long_lists_are_cut_and_stray_bytes_are_replaced():
    rows = [[n] for n in range(MOST_ROWS + 5)]
    markup = page("a\udcffb\0", "", table(["n"], rows), listing(rows))
    assert Page(markup.encode().decode()).text.count(f"the first {MOST_ROWS:,} of {MOST_ROWS + 5:,}") == 2


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_browser_builds_the_same_page(tmp_path):
    markup = learned_page(learned(f"t(X) :- p(X, '{HOSTILE}')."), HOSTILE, [(1, Progress(1, 2, "rules", 3))])
    (tmp_path / "out.html").write_text(markup, encoding="utf-8")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --dump-dom" + " --no-sandbox" * (os.geteuid() == 0)
    command = ["chromium", *flags.split(), f"--user-data-dir={tmp_path / 'profile'}"]
    done = subprocess.run(
        [*command, (tmp_path / "out.html").as_uri()], capture_output=True, encoding="utf-8", timeout=100
    )
    assert Page(done.stdout).tags == Page(markup).tags
