"""`pattern mine` and `pattern edit` as a user runs them."""

import csv
import gzip
import io
import json
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

from hypolog.search.mining.miner import mine
from hypolog.text.pattern import Variable
from hypolog.text.pattern_syntax import parse_pattern
from mining import reference

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "templates"
MINE = [sys.executable, "-m", "hypolog", "pattern", "mine"]


def rebuilt(template, values):
    values = iter(values)
    return "".join(next(values) if isinstance(p, Variable) else p for p in parse_pattern(template).parts)


def records(output):
    return list(map(json.loads, output.splitlines()))


def test_stray_bytes_lose_no_line_in_a_file_gzip_or_a_pipe(hypolog, tmp_path):
    lines = [*reference.log(200)[0], "caf\udce9 5", "\udcff\0", "", 'say "a\\b" 3', "=cmd 1", "tab\t1 é"]
    data = "\r\n".join(lines).encode(errors="surrogateescape")
    (tmp_path / "a.log").write_bytes(data)
    (tmp_path / "a.gz").write_bytes(gzip.compress(data))
    done = hypolog("pattern", "mine", tmp_path / "a.log", "--json", "--save", tmp_path / "t.toml")
    found = records(done.stdout)
    assert [rebuilt(r["template"], r["values"]) for r in found] == lines
    assert [r["line"] for r in found] == list(range(1, len(lines) + 1))
    assert "a.log:201:4: this is not UTF-8" in done.stderr
    assert hypolog("pattern", "mine", tmp_path / "a.gz", "--json").stdout == done.stdout
    piped = hypolog(
        "pattern", "mine", "--json", input=data.decode(errors="surrogateescape"), errors="surrogateescape"
    )
    assert piped.stdout == done.stdout
    again = hypolog(
        "pattern", "mine", tmp_path / "a.log", "--json", "--frozen", "--templates", tmp_path / "t.toml"
    )
    assert again.stdout == done.stdout


def test_csv_is_safe_in_a_spreadsheet(hypolog):
    done = hypolog("pattern", "mine", "--csv", input='=cmd 1\nsay "a,b" -3\n')
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert rows[0]["template"] == "'=cmd {cmd}"
    assert rebuilt(rows[1]["template"], json.loads(rows[1]["values"])) == 'say "a,b" -3'


def test_the_table_sends_no_commands_to_the_terminal(hypolog):
    shown = hypolog("pattern", "mine", input="\x1b[2J gone 1\n").stdout
    assert "\x1b" not in shown and "\\x1b[" in shown


def test_templates_are_saved_edited_and_reloaded(hypolog, tmp_path):
    saved = tmp_path / "t.toml"
    hypolog("pattern", "mine", EXAMPLES / "shop.log", "--save", saved)
    saved.write_text(saved.read_text().replace("{user}", "{who}").replace("id = 1", "id = 9\npinned = true"))
    done = hypolog(
        "pattern",
        "mine",
        EXAMPLES / "next-day.log",
        "--templates",
        saved,
        "--save",
        saved,
        "--json",
        "--summary",
    )
    assert [(r["id"], r["count"], r["new"]) for r in records(done.stdout)] == [
        (2, 1, False),
        (9, 1, False),
        (10, 1, True),
        (3, 0, False),
    ]
    assert "{who}" in (text := saved.read_text()) and "cannot open {path}" in text
    refused = hypolog("pattern", "mine", EXAMPLES / "shop.log", "--save", saved)
    assert (refused.returncode, saved.read_text()) == (2, text) and "pinned" in refused.stderr


def test_new_lines_are_the_same_in_every_form(hypolog, tmp_path):
    saved, text = tmp_path / "t.toml", "user alice left\nuser bob left\n"
    hypolog("pattern", "mine", "--save", saved, input="user alice left\n")
    assert hypolog("pattern", "mine", "--templates", saved, "--new", input=text).stdout == "user bob left\n"
    found = records(hypolog("pattern", "mine", "--templates", saved, "--new", "--json", input=text).stdout)
    assert [record["line"] for record in found] == [2]


def test_saving_never_replaces_a_log(hypolog, tmp_path):
    (log := tmp_path / "a.log").write_text("tick 1\n")
    assert hypolog("pattern", "mine", log, "--save", log).returncode == 2
    assert log.read_text() == "tick 1\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.log"], "missing.log: cannot read this"),
        (["--new"], "need --templates"),
        (["--csv", "--json"], "--csv goes with neither"),
        (["packed.log"], "this is gzip data"),
        (["--save", "no/t.toml"], "no such folder"),
    ],
)
def test_bad_input(hypolog, tmp_path, arguments, message):
    (tmp_path / "packed.log").write_bytes(gzip.compress(b"tick 1\n"))
    done = hypolog("pattern", "mine", *arguments, cwd=tmp_path, input="")
    assert done.returncode == 2 and message in done.stderr


def test_streaming_answers_before_the_input_ends():
    with subprocess.Popen([*MINE, "--stream", "--json"], stdin=-1, stdout=-1, text=True) as process:
        templates = []
        for name in ("alice", "bob"):
            print(f"user {name} left", file=process.stdin, flush=True)
            templates.append((record := json.loads(process.stdout.readline()))["template"])
            assert record["id"] == 1
    assert templates == ["user alice left", "user {user} left"]


def test_time_running_out_prints_the_table_so_far_and_keeps_saved_templates(tmp_path):
    (saved := tmp_path / "t.toml").write_text(old := 'format = "hypolog-templates"\nversion = 1\n')
    with subprocess.Popen(
        [*MINE, "--timeout", "5", "--save", saved], stdin=-1, stdout=-1, stderr=-1, text=True
    ) as process:
        print("tick 1\ntick 2", file=process.stdin, flush=True)
        assert "2   1  tick {tick}" in process.stdout.read()
        assert "out of time" in process.stderr.read()
    assert (process.returncode, saved.read_text()) == (0, old)


@pytest.mark.parametrize("stream", [False, True])
def test_memory_does_not_grow_with_the_input(stream):
    def peak(count):
        tracemalloc.start()
        try:
            assert mine((f"{'padding ' * 120}{n}" for n in range(count)), stream=stream).lines == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(60_000) < peak(20_000) + 5_000_000


def test_edit_reads_a_pipe_and_says_when_nothing_fits(hypolog, tmp_path):
    done = hypolog("pattern", "edit", EXAMPLES / "names.tsv", "--json", input="x\nBo Li <b@example.org>\n")
    assert [(r["matches"], r["text"]) for r in records(done.stdout)] == [(False, "x"), (True, "LI, Bo")]
    (tmp_path / "e.tsv").write_text("ab\txq\ncd\tzz\n")
    done = hypolog("pattern", "edit", tmp_path / "e.tsv", input="ab\n")
    assert (done.returncode, done.stdout) == (1, "") and "No rewrite was found" in done.stderr
