"""Deadlines, interrupts, memory, and the life of the worker."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psutil
import pytest

from hypolog.bridge.client import Prolog
from hypolog.search.rules.learning import learn
from hypolog.text.terms import String, struct
from popper_tasks import write_task

BIAS = "head_pred(t,1). body_pred(good,1)."


@pytest.fixture
def endless_task(tmp_path):
    """Random labels on a random graph, and a background that says when it has been loaded."""
    random = Random(0)
    edges = [
        f"{name}({random.randrange(300)},{random.randrange(300)})." for name in "pqrs" for _ in range(900)
    ]
    examples = [f"t({node})" for node in range(300)]
    bias = "max_vars(9). head_pred(t,1). " + " ".join(f"body_pred({name},2)." for name in "pqrs")
    background = "\n".join([*edges, f":- tell('{tmp_path}/loaded'), told."])
    return write_task(tmp_path, background, examples[:150], examples[150:], bias)


def start(task):
    command = [sys.executable, "-m", "hypolog", "learn", str(task), "--optimal", "--timeout", "60"]
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    while not (task / "loaded").exists():
        assert process.poll() is None
        time.sleep(0.02)
    return process


def test_a_timeout_prints_the_best_program_so_far(hypolog, endless_task):
    done = hypolog("learn", endless_task, "--optimal", "--timeout", "3")
    assert done.returncode in (0, 3)
    assert "t(A) :-" in done.stdout and "time ran out" in " ".join(done.stdout.replace("%", "").split())


def test_ctrl_c_prints_the_best_program_so_far(endless_task):
    process = start(endless_task)
    time.sleep(1.5)
    process.send_signal(signal.SIGINT)
    output, errors = process.communicate(timeout=20)
    assert (process.returncode, errors.splitlines()[-1]) == (130, "interrupted")
    assert "Checked by proof" in output


def test_no_worker_outlives_its_parent(endless_task):
    process = start(endless_task)
    (worker,) = process.children()
    process.kill()
    process.communicate()
    for _ in range(200):
        if not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.05)
    pytest.fail("the worker is still running")


def test_a_killed_worker_leaves_a_message(endless_task):
    process = start(endless_task)
    process.children()[0].kill()
    _, errors = process.communicate(timeout=20)
    assert process.returncode == 3 and "ended by SIGKILL" in errors


@pytest.mark.parametrize("directive", ["repeat, fail", "sleep(1000)"])
def test_the_deadline_covers_loading(hypolog, tmp_path, directive):
    done = hypolog("learn", write_task(tmp_path, f":- {directive}.", ["t(1)"], [], BIAS), "--timeout", "1")
    assert (done.returncode, done.stdout, done.stderr) == (3, "", "out of time after 1 s\n")


@pytest.mark.parametrize("rules", ["n(0). n(X+1) :- n(X).", "n(1..9999). no :- n(X), n(Y), n(Z), X+Y+Z < 0."])
def test_the_deadline_covers_the_bias(hypolog, tmp_path, rules):
    done = hypolog("learn", write_task(tmp_path, "good(1).", ["t(1)"], [], BIAS + rules), "--timeout", "0.5")
    assert (done.returncode, done.stderr) == (3, "out of time after 0.5 s\n")


def test_a_runaway_ends_at_the_memory_limit(hypolog, tmp_path):
    background = ":- numlist(1, 10000, L), repeat, assertz(junk(L)), fail."
    done = hypolog("learn", write_task(tmp_path, background, ["t(1)"], [], BIAS), "--memory", "200")
    assert (done.returncode, done.stderr) == (3, "out of memory: the limit is 200 MB\n")


def test_tasks_share_no_state_even_across_threads(tmp_path):
    def fits(number):
        others = [f"t({other})" for other in range(4) if other != number]
        return learn(
            write_task(tmp_path / str(number), f"good({number}).", [f"t({number})"], others, BIAS)
        ).fits

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(fits, range(4)))
    assert "pyswip" not in sys.modules


def test_the_users_init_file_is_not_loaded(hypolog, tmp_path):
    (tmp_path / "swi-prolog").mkdir()
    (tmp_path / "swi-prolog" / "init.pl").write_text(":- halt(7).\n")
    task = write_task(tmp_path / "task", "good(1).", ["t(1)"], ["t(2)"], BIAS)
    assert hypolog("learn", task, env={**os.environ, "XDG_CONFIG_HOME": str(tmp_path)}).returncode == 0


def test_without_prolog_one_message_says_how_to_get_it(hypolog, tmp_path):
    missing = {"LIBSWIPL_PATH": str(tmp_path / "libswipl.so"), "SWI_HOME_DIR": str(tmp_path)}
    done = hypolog(
        "learn", write_task(tmp_path, "good(1).", ["t(1)"], [], BIAS), env={**os.environ, **missing}
    )
    assert done.returncode == 2
    assert done.stderr.startswith("SWI-Prolog 9.0.4 or later was not found") and "apt-get" in done.stderr


def test_terms_cross_the_bridge_unchanged():
    term = struct("f", "a, b", "é'\\", String('😀"\n\a'), 2**70, -1.5e22, ((), "[]"))
    with Prolog() as prolog:
        text = prolog.call("channel", struct("term_text", term))
    assert text == r"""f('a, b', 'é\'\\', "😀\"\n\a", 1180591620717411303424, -1.5e+22, [[], '[]'])"""
