"""`hypolog examples` and `hypolog completion`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


def test_examples_are_copied_and_replace_nothing(hypolog, tmp_path):
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/arch.hyp").write_text("mine")
    copied = json.loads(hypolog("examples", "--json", cwd=tmp_path).stdout)
    assert copied["kept"] == ["examples/arch.hyp"] and "examples/popper/robot/bk.pl" in copied["written"]
    assert (tmp_path / "examples/arch.hyp").read_text() == "mine"
    again = hypolog("examples", cwd=tmp_path).stdout
    assert again.startswith("Copied 0 ")
    assert "eastbound" in hypolog(*again.split("Try: hypolog")[1].split(), cwd=tmp_path).stdout


def test_a_file_in_the_way(hypolog, tmp_path):
    (tmp_path / "examples").write_text("mine")
    done = hypolog("examples", cwd=tmp_path)
    assert done.returncode == 2 and "cannot write this" in done.stderr


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_gets_a_script(hypolog, shell):
    assert f"_HYPOLOG_COMPLETE={shell}_complete" in hypolog("completion", shell).stdout


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("pattern mi", "mine"),
        ("learn --opt", "--optimal"),
        ("space x --method lev", "levelwise"),
        ("learn exa", "-o default"),
        ("predict x --program sa", "-o default"),
    ],
)
def test_bash_completes(words, offered):
    script = f"""
        eval "$(hypolog completion bash)"
        compopt() {{ echo "$@"; }}
        COMP_WORDS=(hypolog {words}) COMP_CWORD={len(words.split())}
        _hypolog_completion hypolog
        echo "${{COMPREPLY[@]}}"
    """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", script], env={**os.environ, "PATH": path}, capture_output=True, text=True
    )
    assert done.stdout.strip() == offered, done.stderr
