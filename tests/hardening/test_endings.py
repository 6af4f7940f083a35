"""A full disk, a closed pipe, Ctrl-C and a killed worker leave a message, no process and no damaged file."""

import json
import os
import resource
import signal
import stat
import time
from pathlib import Path
from random import Random

import click
import pytest

from hardening.commands import COMMANDS, ROUNDS, WITH_PROLOG, finish, start
from hypolog.bridge.client import Prolog
from hypolog.cli.main import hypolog as group
from hypolog.errors import WorkerFailed
from hypolog.text.output import replace_file
from hypolog.text.terms import struct
from popper_tasks import write_task

needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")


def test_every_command_is_listed():
    context, names = click.Context(group), []
    for name in group.list_commands(context):
        inner = getattr(group.get_command(context, name), "commands", None)
        names += [f"{name} {each}" for each in inner] if inner else [name]
    assert sorted(names) == sorted(COMMANDS)


@needs_dev_full
@pytest.mark.parametrize("name", COMMANDS)
def test_a_full_disk_and_then_ctrl_c_at_a_random_moment(name, tmp_path):
    with Path("/dev/full").open("w") as full:
        process = start(name, tmp_path, stdout=full)
    began = time.monotonic()
    status, _, errors = finish(process, tmp_path)
    seconds = time.monotonic() - began
    assert (status, errors.splitlines()[-1]) == (2, "standard output: No space left on device")
    random = Random(name)
    for _ in range(ROUNDS):
        kept = {path: path.read_text() for path in tmp_path.glob("kept.*")}
        process = start(name, tmp_path)
        time.sleep(random.uniform(0, seconds))
        os.killpg(process.pid, signal.SIGINT)
        status, _, errors = finish(process, tmp_path)
        assert status in (0, 3, 130), errors
        assert status != 130 or "interrupted" in errors.lower(), errors
        assert all(path.read_text().startswith(text) for path, text in kept.items())


@pytest.mark.parametrize("name", COMMANDS if ROUNDS > 1 else ["collapse", "repl", "pattern match"])
def test_a_closed_pipe(name, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    process = start(name, tmp_path, stdout=writing)
    os.close(writing)
    status, _, errors = finish(process, tmp_path)
    assert status == 141
    assert errors.endswith("standard output: the pipe was closed before everything was written\n")


@pytest.mark.parametrize("name", WITH_PROLOG)
def test_a_killed_worker(name, tmp_path):
    process = start(name, tmp_path)
    while not (workers := [child for child in process.children() if child.cmdline() != process.cmdline()]):
        time.sleep(0.002)
    workers[0].kill()
    status, _, errors = finish(process, tmp_path)
    assert status == (137 if name == "repl" else 3) and "ended by SIGKILL" in errors


def _small_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


@pytest.mark.parametrize(
    ("name", "arguments", "file", "text"),
    [
        ("space", None, "kept.hyp", "% hypolog version space, format 1\n"),
        ("space", "@/spaces/sport.csv --draw kept.dot", "kept.dot", "old"),
        ("session", None, "kept.session", "hypolog_session(1, [member/2]).\n"),
        ("debug", None, "kept.pl", "old"),
        ("pattern mine", None, "kept.toml", 'format = "hypolog-templates"\nversion = 1\n'),
        ("limit pattern", "a{x} --steps 3 --report kept.html", "kept.html", "old"),
        ("limit pattern", "a{x} --steps 3 --plot kept.svg", "kept.svg", "old"),
    ],
)
def test_a_file_that_does_not_fit_on_the_disk_keeps_its_text(name, arguments, file, text, tmp_path):
    (tmp_path / file).write_text(text)
    status, _, errors = finish(start(name, tmp_path, arguments, preexec_fn=_small_disk), tmp_path)
    assert status == 2 and f"{file}: cannot write this" in errors
    after = (tmp_path / file).read_text()
    assert after == text or (name == "session" and after.startswith(text) and after.endswith(".\n"))


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    replace_file(pipe, "a stray byte: \udcff")
    assert os.read(reader, 100) == rb"a stray byte: \udcff" and stat.S_ISFIFO(pipe.stat().st_mode)
    os.close(reader)


@needs_dev_full
def test_help_on_a_full_disk(tmp_path):
    with Path("/dev/full").open("w") as full:
        status, _, errors = finish(start("--version", tmp_path, "", stdout=full), tmp_path)
    assert (status, errors) == (2, "standard output: No space left on device\n")


@needs_dev_full
def test_remarks_that_cannot_be_written_do_not_cost_the_result(tmp_path):
    with Path("/dev/full").open("w") as full:
        status, output, _ = finish(start("pattern edit", tmp_path, stderr=full), tmp_path)
    assert (status, output) == finish(start("pattern edit", tmp_path), tmp_path)[:2] and output


@pytest.mark.parametrize(("closed", "status"), [(0, 0), (1, 2), (2, 0)])
def test_a_closed_stream(closed, status, tmp_path):
    assert finish(start("collapse", tmp_path, preexec_fn=lambda: os.close(closed)), tmp_path)[0] == status


def test_json_says_so_when_time_runs_out_before_there_is_an_answer(hypolog, tmp_path):
    task = write_task(tmp_path, ":- sleep(1000).", ["t(1)"], [], "head_pred(t,1). body_pred(p,1).")
    done = hypolog("learn", task, "--json", "--timeout", "0.3")
    counts = dict.fromkeys(("tp", "fn", "tn", "fp"))
    blank = {"program": "", "optimal": False, "size": 0, **counts}
    assert json.loads(done.stdout) == {**blank, "ending": "time", "error": "out of time after 0.3 s"}
    assert (done.returncode, done.stderr) == (3, "out of time after 0.3 s\n")


@pytest.mark.parametrize(
    "name",
    ["check", "space", "session", "debug", "evaluate", "explain", "predict", "export", "pattern learn"],
)
def test_json_is_one_object_however_little_time_there_is(name, tmp_path):
    status, output, _ = finish(start(name, tmp_path, f"{COMMANDS[name]} --json --timeout 1e-9"), tmp_path)
    assert status == 3 and isinstance(json.loads(output), dict)


def test_each_call_of_a_killed_worker_names_the_cause():
    with Prolog() as prolog:
        prolog._process.kill()
        for _ in range(2):
            with pytest.raises(WorkerFailed, match="ended by SIGKILL"):
                prolog.call("channel", struct("term_text", "a"))
