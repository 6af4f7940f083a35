"""What the README and the pages on learning show must be what happens."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = "\n".join(
    (ROOT / name).read_text("utf-8") for name in ("README.md", "docs/learning.md", "docs/popper.md")
)


@pytest.mark.parametrize(
    ("command", "shown"), re.findall(r"^\$ (?:scripts/)?hypolog (.*)\n([^`$]*)", PAGES, re.M)
)
def test_commands(hypolog, command, shown):
    done = hypolog(*shlex.split(command), cwd=ROOT)
    assert (done.returncode, done.stdout) == (0, shown)


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", PAGES, re.S))
def test_python(code, monkeypatch):
    assert "assert" in code
    monkeypatch.chdir(ROOT)
    exec(code, {})
