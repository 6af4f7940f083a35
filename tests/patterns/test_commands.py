import json
import os
import subprocess
import sys

import pytest


def test_a_file_as_windows_saves_it(hypolog, tmp_path):
    (path := tmp_path / "names.txt").write_bytes("{ä}→ä\r\n\r\n  \r\n{😀}→😀\r\n".encode("utf-8-sig"))
    learned = hypolog("pattern", "learn", path)
    assert learned.stdout == "{{{x1}}}→{x1}\n" and "2 blank lines skipped" in learned.stderr
    matched = hypolog("pattern", "match", learned.stdout[:-1], path, "--json")
    bindings = [json.loads(line)["bindings"] for line in matched.stdout.splitlines()]
    assert bindings == [{"x1": "ä"}, None, None, {"x1": "😀"}]


def test_stray_bytes_pass_through():
    command = [sys.executable, "-m", "hypolog", "pattern", "match", "a{x}"]
    done = subprocess.run(command, input=b"a\xff\x1b[0m\nb\n", capture_output=True, timeout=60)
    assert done.stdout == b"a\xff\x1b[0m\n" and b"<stdin>:1:2: this is not UTF-8" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "text", "status", "message"),
    [
        ("pattern learn", "", 2, "<stdin>: there are no example strings"),
        ("pattern learn --method lange-wiehagen", "\n\n", 2, "no example strings"),
        ("pattern learn nowhere.txt", "", 2, "nowhere.txt: cannot read this"),
        ("pattern match a{x}", "", 1, "the input is empty"),
        ("pattern match {x}b", "ab \n", 1, "<stdin>:1: this line would match without"),
        ("pattern match a{x", "", 2, "pattern:1:2: this { is never closed"),
        ("limit pattern --informant --data -", "+ a\nb\n", 2, "<stdin>:2:1: this line has no label"),
        (
            "limit pattern --informant --data -",
            "+\tab\tnote\n",
            2,
            "<stdin>:1:5: this line has a third column",
        ),
        ("limit pattern a{x} -l guess", "", 2, "there is no method 'guess'"),
        ("limit pattern a{x} --plot run.bmp", "", 2, ".png, .svg or .pdf"),
        ("limit function f(x)", "", 2, "runs for ever on 0"),
    ],
)
def test_clear_messages(hypolog, arguments, text, status, message):
    done = hypolog(*arguments.split(), input=text)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr


def test_a_generated_informant_with_tabs_is_read_back(hypolog):
    informant = hypolog("pattern", "generate", "a\t{x}", "--informant").stdout
    assert (
        hypolog("limit", "pattern", "a\t{x}", "--informant", "--data", "-", input=informant).returncode == 0
    )


def test_no_pattern_fits(hypolog, tmp_path):
    (negatives := tmp_path / "no.txt").write_text("id=333\n")
    done = hypolog("pattern", "learn", "--negatives", negatives, "--json", input="id=1\nid=22\n")
    assert (done.returncode, json.loads(done.stdout)["pattern"]) == (1, None)
    assert "No pattern fits" in done.stderr


def test_lange_wiehagen_owns_up(hypolog):
    arguments = ("pattern", "learn", "--method", "lange-wiehagen")
    checked, unchecked = (
        hypolog(*arguments, flag, input="ab\nbb\naaa\n") for flag in ("--check", "--no-check")
    )
    assert checked.stdout == unchecked.stdout == "{x1}b\n"
    assert checked.stderr == "Ignored 1 of 3 strings.\nNot consistent: it misses 1 positive:\n  'aaa'\n"
    assert "not checked" in unchecked.stderr


def test_a_silent_pipe_does_not_outlast_the_timeout(hypolog):
    reading, writing = os.pipe()
    os.write(writing, b"ab\n")
    done = hypolog("pattern", "match", "a{x}", "--timeout", 2, stdin=reading)
    os.close(reading), os.close(writing)
    assert (done.returncode, done.stdout) == (3, "ab\n") and "undecided" in done.stderr


def test_a_run_as_json(hypolog):
    done = hypolog("limit", "pattern", "--data", "-", "--json", input="aa\nbb\nbb\n")
    (run,) = json.loads(done.stdout)["runs"]
    assert [step["guess"] for step in run["steps"]] == ["aa", "{x1}{x1}", "{x1}{x1}"]
    assert (run["mind_changes"], run["last_change"], run["lim"], run["cons"]) == (1, 2, None, True)


def test_nothing_here_loads_the_bridge():
    modules = (
        "hypolog.search.limit.experiments, hypolog.search.patterns.learning, hypolog.search.patterns.scan"
    )
    code = f"import sys, {modules}; sys.exit('hypolog.bridge' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0
