"""Saved templates."""

import os
import random
from pathlib import Path

import pytest

from hypolog.errors import InputError
from hypolog.search.mining.miner import mine, parse_log
from hypolog.task.template_file import load_templates, save_templates
from mining import reference

SAVED = Path(__file__).parent / "fixtures" / "version1.toml"
HEAD = 'format = "hypolog-templates"\nversion = 1\n'


def test_version_1_opens_whole():
    first, *_, last = templates = load_templates(SAVED)
    assert [template.id for template in templates] == [1, 2, 3, 7]
    assert first.example == "2026-03-02 09:17:25 INFO user Mary Ann logged in from 192.168.1.20"
    assert (last.optional, last.wordless, last.pinned) == ({"note"}, {"size"}, True)
    assert next(parse_log(["it's {12} ()\tdone"], SAVED)).bindings == {"size": "12", "note": ""}


@pytest.mark.parametrize("seed", range(5))
def test_any_templates_come_back_as_saved(tmp_path, seed):
    chance = random.Random(seed)
    lines = [
        reference.junk(chance) + chance.choice(["", "\x7f", "\x1b", "\u2028", "\nx"]) for _ in range(100)
    ]
    templates = mine(lines).templates
    save_templates(tmp_path / "t.toml", templates)
    assert set(load_templates(tmp_path / "t.toml")) == set(templates)


def test_a_template_needs_only_a_pattern(tmp_path):
    text = HEAD + "[[template]]\npattern = 'a {}'\n[[template]]\nid = 4\npattern = 'b'\n"
    (tmp_path / "t.toml").write_text(text, "utf-8-sig", newline="\r\n")
    assert [(t.id, str(t)) for t in load_templates(tmp_path / "t.toml")] == [(5, "a {0}"), (4, "b")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "t.toml:1:1: this is not a file of templates"),
        (HEAD.replace("1", "2"), "t.toml:2:1: the file has version 2"),
        (HEAD + "pattern = 'a'", "t.toml:3:1: pattern does not belong here"),
        (HEAD + "[[template]]\npattern = a {b}", "t.toml:4:11: this is not valid TOML"),
        (HEAD + "[[template]]\npattern = 'a {b'", "t.toml:4:14: this { is never closed"),
        (HEAD + "[[template]]\npattern = 'a'\npined = true", "Did you mean pinned?"),
        (HEAD + "[[template]]\npattern = 'a'\npinned = 'yes'", "t.toml:5:1: pinned must be true or false"),
        (HEAD + "[[template]]\nid = 1", "t.toml:3:1: this template has no pattern"),
        (
            HEAD + "[[template]]\npattern = '{a}'\noptional = ['b']",
            "t.toml:5:1: the pattern has no variable b",
        ),
        (HEAD + "[[template]]\nid = 1\npattern = 'a'\n" * 2, "t.toml:7:1: two templates have the id 1"),
        (HEAD + "a = " + "[" * 5000, "nested too deeply"),
    ],
)
def test_faults_are_placed(tmp_path, text, message):
    (tmp_path / "t.toml").write_text(text)
    with pytest.raises(InputError) as raised:
        load_templates(tmp_path / "t.toml")
    assert message in str(raised.value)


def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "t.toml").write_text(HEAD)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save_templates(path, mine(["a 1"]).templates)
    assert path.read_text() == HEAD and list(tmp_path.iterdir()) == [path]
