"""What docs/evaluation.md shows must be what happens."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/evaluation.md").read_text("utf-8")


@pytest.mark.parametrize(("command", "shown"), re.findall(r"^\$ hypolog (.*)\n([^`$]*)", PAGE, re.M))
def test_commands(hypolog, command, shown):
    done = hypolog(*shlex.split(command), cwd=ROOT)
    assert (done.returncode, done.stdout, done.stderr) == (int("is not covered" in shown), shown, "")


def test_python(monkeypatch):
    (code,) = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    monkeypatch.chdir(ROOT)
    exec(code, {})
