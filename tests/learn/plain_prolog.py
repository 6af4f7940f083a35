"""A printed program, run by `swipl` alone."""

import subprocess

from hypolog.presentation.rules import program_text
from hypolog.task.reader import read_task

_JUDGE = r"""
'$atoms'((A, B), N) :- !, '$atoms'(A, L), '$atoms'(B, R), N is L + R.
'$atoms'(\+ A, N) :- !, '$atoms'(A, N).
'$atoms'((A :- B), N) :- !, '$atoms'((A, B), N).
'$atoms'(_, 1).
'$judge'(Clauses) :-
    aggregate_all(sum(N), ( member(Clause, Clauses), '$atoms'(Clause, N) ), Size),
    aggregate_all(count, ( pos(Atom), once(Atom) ), Positives),
    aggregate_all(count, ( neg(Atom), once(Atom) ), Negatives),
    format('~d ~d ~d', [Size, Positives, Negatives]).
"""


def run_program(folder, learned, more, goal):
    """What `goal` prints. It must succeed, with no error or warning."""
    (folder / "program.pl").write_text(program_text(learned, standalone=True))
    (folder / "judge.pl").write_text(more)
    command = ["swipl", "-q", "-f", "none", "--on-warning=status", "-g", goal, "-t", "halt"]
    options = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "cwd": folder}
    done = subprocess.run([*command, "program.pl", "judge.pl"], timeout=30, **options)
    assert (done.returncode, done.stderr) == (0, ""), learned.program
    return done.stdout


def assert_runs_as_reported(folder, task, learned):
    clauses = ", ".join(f"({clause.text[:-1]})" for clause in learned.clauses)
    more = (
        f":- dynamic pos/1, neg/1.\n:- discontiguous pos/1, neg/1.\n{read_task(task).examples.text}{_JUDGE}"
    )
    counts = run_program(folder, learned, more, f"'$judge'([{clauses}])")
    assert counts == f"{learned.size} {learned.tp} {learned.fp}", learned.program
