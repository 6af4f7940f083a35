"""hypolog in someone else's process: it changes nothing, leaks nothing, and can be interrupted."""

import subprocess
import sys
import textwrap

import pytest

TASK = """
import hypolog

def task(n):
    return dict(target=f"t{n}", positives=["a", "c"], negatives=["b"], facts={f"red{n}": ["a", "c"]})
"""


def run(script, *arguments):
    """In a new process, where no other test has left anything."""
    command = [sys.executable, "-c", TASK + textwrap.dedent(script), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_importing_loads_nothing():
    run("""
        import sys
        ours = {name for name in sys.modules if name.startswith("hypolog")}
        assert ours == {"hypolog", "hypolog.result", "hypolog.result.display"}, ours
    """)


def test_nothing_global_changes():
    run("""
        import asyncio, csv, gc, io, locale, logging, os, random, signal, sys, threading, psutil

        def state():
            return (
                [signal.getsignal(number) for number in signal.Signals],
                signal.pthread_sigmask(signal.SIG_BLOCK, []),
                (sys.stdout, sys.stderr, sys.excepthook, sys.unraisablehook, list(sys.path)),
                (sys.getrecursionlimit(), sys.get_int_max_str_digits(), csv.field_size_limit()),
                (gc.get_threshold(), gc.isenabled(), random.getstate(), list(logging.root.handlers)),
                (dict(os.environ), os.getcwd(), locale.getlocale()),
                (threading.active_count(), psutil.Process().children()),
            )

        async def work():
            assert hypolog.learn(**task(0)).fits
            assert (await asyncio.to_thread(hypolog.learn, **task(1))).fits
            assert hypolog.mine(["a 1", "a 2"]).lines == 2 and hypolog.generate("a{x}")
            assert hypolog.check("hypothesis h: t(X) <-> p(X). open p/1. t(a).").verdicts

        sys.stdin, sys.stdout = None, io.StringIO()  # as in Jupyter, it has no buffer
        before = state()
        everything = [getattr(hypolog, name) for name in hypolog.__all__]
        assert state() == before and "pyswip" not in sys.modules
        asyncio.run(work())
        assert state() == before and not sys.stdout.getvalue()
    """)


def test_threads_that_start_together_get_their_own_answers():
    run("""
        from concurrent.futures import ThreadPoolExecutor
        import sys

        def work(n):
            checked = hypolog.check(f"hypothesis h: t(X) <-> p{n}(X). open p{n}/1. t(a). not p{n}(a).")
            assert checked.verdicts[0].verdict == "refuted"
            assert hypolog.match(f"{n}-{{x}}", f"{n}-y") == {"x": "y"}
            assert hypolog.mine([f"a {n}", "a 77"]).lines == 2
            return f"red{n}(" in repr(hypolog.learn(**task(n)))

        sys.setswitchinterval(1e-4)
        with ThreadPoolExecutor(6) as pool:
            assert all(pool.map(work, range(6)))
    """)


def test_many_tasks_leak_nothing():
    run("""
        import contextlib, gc, psutil

        def held_after(numbers):
            for n in numbers:
                assert hypolog.learn(**task(n)).fits
                with contextlib.suppress(hypolog.OutOfResources):
                    hypolog.learn(**task(n), timeout=0.01)
                with contextlib.suppress(hypolog.InputError):
                    hypolog.learn(f"no such file {n}")
            me = psutil.Process()
            held = me.children(recursive=True), me.num_fds(), me.num_threads()
            gc.collect()
            return held, len(gc.get_objects())

        (first, objects), (last, more) = held_after(range(3)), held_after(range(3, 13))
        assert first == last and not last[0], (first, last)
        assert more - objects < 200, more - objects
    """)


@pytest.mark.parametrize("rules", ["n(0). n(X+1) :- n(X).", "n(1..9999). no :- n(X), n(Y), n(Z), X+Y+Z < 0."])
def test_a_bias_that_never_grounds_leaves_nothing_running(tmp_path, rules):
    for name, text in {"bk": "p(1).", "exs": "pos(t(1)).", "bias": f"head_pred(t,1). {rules}"}.items():
        (tmp_path / f"{name}.pl").write_text(text)
    run(
        """
        import sys, threading, psutil
        try:
            hypolog.learn(sys.argv[1], timeout=1.5)
            assert False
        except hypolog.OutOfTime:
            for thread in set(threading.enumerate()) - {threading.main_thread()}:
                thread.join(2)
            assert threading.active_count() == 1 and not psutil.Process().children()
        """,
        tmp_path,
    )


def test_ctrl_c_works_again_after_it_met_the_sat_solver():
    run("""
        import os, signal, subprocess
        from pysat.examples.genhard import PHP
        from hypolog.search.sat import new_solver, satisfiable

        signal.signal(signal.SIGINT, signal.default_int_handler)
        for _ in range(2):
            with new_solver() as solver:
                solver.append_formula(PHP(14).clauses)
                with subprocess.Popen(["sh", "-c", f"sleep 0.4; kill -INT {os.getpid()}"]):
                    try:
                        assert satisfiable(solver, hypolog.Deadline(10)) == "never"
                    except KeyboardInterrupt:
                        pass
    """)
