"""What is compiled on first use is only ever a shortcut."""

import os
import resource
import shutil
import subprocess

import pytest

from hypolog.cache import cache_folder
from hypolog.resources import PROLOG

TASK = "target t/1.\nt(a). t(b). not t(c).\np(a). p(b). q(c).\nr(X) :- q(X).\n"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "it's é"))
    return cache_folder()


@pytest.fixture
def learns(hypolog, tmp_path):
    (tmp_path / "task.hyp").write_text(TASK)

    def check(**options):
        done = hypolog("learn", tmp_path / "task.hyp", **options)
        assert (done.returncode, done.stderr) == (0, "")
        assert ":- p(" in done.stdout

    return check


def written(folder):
    return {file.name: file.stat().st_mtime_ns for file in folder.iterdir()}


def test_the_second_run_compiles_nothing(cache, learns):
    learns(env=os.environ | {"LC_ALL": "C.UTF-8"})
    first = written(cache)
    learns(env=os.environ | {"LC_ALL": "C.UTF-8"})
    assert len(first) > 10
    assert "grammar" in first
    assert written(cache) == first


def test_damaged_files_are_not_loaded(cache, learns):
    learns()
    for number, file in enumerate(sorted(cache.iterdir())):
        half = file.read_bytes()[: file.stat().st_size // 2]
        file.write_bytes([b"", half, half + bytes(len(half))][number % 3])
    learns()


def test_a_folder_that_the_locale_cannot_name_does_no_harm(cache, learns):
    learns(env=os.environ | {"LC_ALL": "C"})


def test_writes_that_fail_do_no_harm(cache, learns):
    learns(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)))
    learns()


def test_a_folder_that_others_may_write_to_is_not_used(cache, learns):
    cache.chmod(0o777)
    learns()
    assert not written(cache)


@pytest.fixture
def value(tmp_path):
    """What a module beside a copy of quick_load.pl says, when it is loaded after `goal`."""
    shutil.copy(PROLOG / "hypolog" / "quick_load.pl", tmp_path)
    (tmp_path / "kept").mkdir()

    def run(goal="true"):
        query = f"{goal}, use_module(sample), value(X), print(X)"
        command = ["swipl", "-q", "-f", "none", "-s", "quick_load.pl", "-g", query, "-t", "halt"]
        environment = os.environ | {"HYPOLOG_COMPILED": str(tmp_path / "kept")}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    return run


def test_a_changed_source_is_compiled_again(value, tmp_path):
    for number in "12":
        (tmp_path / "sample.pl").write_text(f":- module(sample, [value/1]).\nvalue({number}).\n")
        assert value() == value() == number
    assert len(written(tmp_path / "kept")) == 1


@pytest.mark.parametrize(
    "goal",
    [
        "assertz(user:term_expansion(value(_), value(other)))",
        "op(200, xfy, user:(-))",
        "set_prolog_flag(double_quotes, codes)",
    ],
)
def test_a_background_cannot_spoil_later_runs(value, tmp_path, goal):
    (tmp_path / "sample.pl").write_text(':- module(sample, [value/1]).\nvalue("a"-b-c).\n')
    value(goal)
    assert not written(tmp_path / "kept")
    assert value() == '"a"-b-c'
