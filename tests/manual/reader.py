"""A reader who tries all that a page shows, in a folder that holds the bundled examples."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import hypolog
from manual.pages import ROOT, Block

#: The only commands that are shown and not run, with the reason.
NOT_RUN = {
    "scripts/test": "it is what runs this",
    "pip install .": "it needs a package index",
    "pip install '.[dask]'": "it needs a package index",
    "dask scheduler": "it serves every host for ever; a cluster on loopback stands in",
    "dask worker tcp://HOST:8786": "it never ends; a cluster on loopback stands in",
}
SCHEDULER = "tcp://HOST:8786"
_ANSWER = re.compile(r"^(?:fact|y/n/\?|instances)> (.*)\n", re.M)
_QUERY = re.compile(r"^\?- (.*)\n", re.M)
_COMMAND = re.compile(r"^\s*(?:\$ |>>> |\?- |(?:scripts/)?hypolog )", re.M)


class Reader:
    def __init__(self, home: Path):
        self.folder = home / "hypolog"
        hypolog.copy_examples(self.folder / "examples")
        (scripts := self.folder / "scripts").mkdir()
        for name, options in (("hypolog", "-m hypolog"), ("python", "")):
            (scripts / name).write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {options} "$@"\n')
            (scripts / name).chmod(0o755)
        for name in ("pack.pl", "prolog"):
            (self.folder / name).symlink_to(ROOT / name)
        #: Files that the page has shown, and that nothing has run or imported since.
        self.unused = set()
        self._environment = {"XDG_CACHE_HOME": str(Path.home() / ".cache"), **os.environ} | {
            "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(home),
            "XDG_CONFIG_HOME": str(home),
            "XDG_DATA_HOME": str(home),
            "PYTHONUNBUFFERED": "1",
        }

    def run(self, line: str, typed: str = "") -> subprocess.CompletedProcess:
        """Standard error is merged into the output, as on a terminal."""
        self.unused -= {*line.split()}
        with ExitStack() as stack:
            if SCHEDULER in line:
                line = line.replace(SCHEDULER, stack.enter_context(_cluster(self.folder)))
            done = subprocess.run(
                ["bash", "-o", "pipefail", "-c", line],
                input=typed,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                cwd=self.folder,
                env=self._environment,
                timeout=300,
            )
        assert "Traceback" not in done.stdout, f"{line}\n{done.stdout}"
        return done

    def succeed(self, line: str, typed: str = "") -> None:
        done = self.run(line, typed)
        assert done.returncode == 0, f"{line}\n{done.stdout}"

    def follow(self, block: Block) -> None:
        action = getattr(self, f"_{block.language}", None)
        assert action, f"nothing runs a block of {block.language}"
        action(block.text)

    def _sh(self, text):
        """Commands that must succeed."""
        for line in text.replace("\\\n", " ").splitlines():
            command = line.partition("  #")[0].strip()
            if command.startswith("python benchmarks/"):
                self.check_benchmark(command)
            elif command and command not in NOT_RUN:
                self.succeed(command)

    def check_benchmark(self, command):
        """A benchmark needs its peer and minutes of quiet, so only its options are checked."""
        _, script, *words = shlex.split(command)
        usage = self.run(f"python {shlex.quote(str(ROOT / script))} --help")
        assert usage.returncode == 0, usage.stdout
        assert {word for word in words if word.startswith("--")} <= {*re.findall(r"--[\w-]+", usage.stdout)}

    def _console(self, text):
        """Commands with their output, in which a line of `...` stands for any lines."""
        before, *runs = re.split(r"^\$ ", text, flags=re.M)
        assert runs and not before
        for command, shown in (run.split("\n", 1) for run in runs):
            if command.startswith("hypolog repl"):
                self._toplevel(command, shown)
                continue
            done = self.run(command, _typed(_ANSWER, shown))
            expected = "(?:.*\n)*".join(map(re.escape, re.split(r"^\.\.\.\n", shown, flags=re.M)))
            assert re.fullmatch(expected, done.stdout), f"{command} printed\n{done.stdout}"
            assert done.returncode in (0, 1), command

    def _toplevel(self, command, shown):
        """The toplevel shows neither prompts nor queries when they are piped in."""
        done = self.run(command, _typed(_QUERY, shown))
        assert (done.returncode, done.stdout.split()) == (0, _QUERY.sub("", shown).split())

    def _python(self, text):
        """A script. If its first line is a comment with a file's name, it is saved for a later command."""
        if named := re.match(r"# (\w+\.py)\n", text):
            (self.folder / named[1]).write_text(text, "utf-8")
            self.unused -= {f"{name}.py" for name in re.findall(r"^from (\w+) import", text, re.M)}
            self.unused.add(named[1])
            return
        assert "assert" in text, "an example says what it gives by an assertion"
        self._save_and_run("python", "example.py", text)

    def _pycon(self, text):
        self._save_and_run("python -m doctest", "example.txt", text)

    def _prolog(self, text):
        """Queries, which must succeed; clauses, which must load; or a saved session, which must open."""
        if "hypolog_session(" in text:
            (self.folder / "shown").write_text(text, "utf-8")
            done = self.run("hypolog session examples/sessions/append.hyp --save shown")
            assert "known facts" in done.stdout, done.stdout
            return
        options = "-q -f none -p library=prolog --on-warning=status --on-error=status -g true -t halt"
        self._save_and_run(f"swipl {options}", "example.pl", f":- style_check(-singleton).\n{text}")

    def _asp(self, text):
        import clingo.ast

        clingo.ast.parse_string(text, lambda statement: None)

    def _hyp(self, text):
        from hypolog.text.parser import parse_statements

        assert list(parse_statements(hypolog.Source("the page", text)))

    def _json(self, text):
        self._save_and_run("python -m json.tool", "example.json", text)

    def _toml(self, text):
        (file := self.folder / "example.toml").write_text(text, "utf-8")
        assert hypolog.load_templates(str(file))

    def _text(self, text):
        assert not _COMMAND.search(text), "a command in a block of plain text is not run"

    def _save_and_run(self, command, name, text):
        (self.folder / name).write_text(text, "utf-8")
        self.succeed(f"{command} {name}")


def _typed(prompt, shown):
    return "".join(f"{line}\n" for line in prompt.findall(shown))


@contextmanager
def _cluster(folder):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        protocol="tcp",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        local_directory=str(folder),
    ) as cluster:
        yield cluster.scheduler_address
