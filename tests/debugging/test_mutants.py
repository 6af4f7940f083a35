"""Bugs planted by mutation are found, and the repairs offered are checked in plain SWI-Prolog."""

import random
import subprocess

import pytest

from debugging.mutants import PROGRAMS, mutants
from hypolog.search.debugging import debug

each_program = pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)


def answers(text, goal, folder):
    file = folder / "program.pl"
    file.write_text(text)
    query = f"G = ({goal}), findall(G, G, All), sort(All, Set), print(Set)"
    command = ["swipl", "-q", "-f", "none", "-g", query, "-t", "halt(1)", "-g", "halt", str(file)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=True).stdout


def test_there_are_at_least_ten_programs():
    assert len(PROGRAMS) >= 10


@each_program
def test_the_planted_bug_is_named(program, tmp_path):
    found = 0
    for mutant in random.Random(program.stem).sample(mutants(program), 4):
        diagnosis = debug(mutant.source, mutant.goal, program, repair=False, max_inferences=300_000)
        if diagnosis.kind is None:
            right = answers(program.read_text(), mutant.goal, tmp_path)
            assert answers(mutant.source.text, mutant.goal, tmp_path) == right, mutant
            continue
        found += 1
        assert diagnosis.predicate.startswith(f"{mutant.name}/"), mutant
        has_cut = any(
            line.startswith(f"{mutant.name}(") and "!" in line for line in program.read_text().split("\n")
        )
        if diagnosis.kind == "wrong" and not has_cut:
            assert diagnosis.line == mutant.line, mutant
    assert found


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("isort", "[X,Y|Ys]", "[X|Ys]"),
        ("isort", "insert(X, [], [X]).", ""),
        ("qsort", "X < P, !", "X > P, !"),
        ("qsort", "X < P, !,", "X < P,"),
        ("msort", "Z = Y", "Z = X"),
        ("primes", "\\+ has_factor", "has_factor"),
        ("primes", "F * F =< N", "F * F < N"),
        ("arithmetic", "N > 0, ", ""),
        ("sets", "(elem(X, A), elem(X, B))", "(elem(X, A), elem(X, A))"),
        ("tree", "H is M + 1", "H is M + 2"),
        ("queens", "pick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).", ""),
        ("family", "parent(X, Z), ancestor(Z, Y)", "ancestor(Z, Y), parent(X, Z)"),
        ("grammar", "V is A * B", "V is A + B"),
        ("peano", "add(Y, Q, P)", "add(X, Q, P)"),
        ("runs", "L is K + 1, ", ""),
        ("derivative", "derive(x, 1)", "derive(x, 0)"),
    ],
)
def test_the_repair_restores_the_answers(name, old, new, tmp_path):
    program = next(path for path in PROGRAMS if path.stem == name)
    text = program.read_text()
    goal = text.partition("\n")[0].removeprefix("%? ")
    line = text[: text.index(old)].count("\n") + 1
    (tmp_path / "mutant.pl").write_text(text.replace(old, new))
    diagnosis = debug(tmp_path / "mutant.pl", goal, program, max_inferences=300_000)
    assert (diagnosis.remarks, diagnosis.repair.failing) == ((), ())
    assert diagnosis.kind == "missing" or diagnosis.line == line
    assert answers(diagnosis.repaired_program, goal, tmp_path) == answers(text, goal, tmp_path)


@pytest.mark.parametrize(
    ("name", "old", "new", "predicate"),
    [
        ("sets", "common(A, B, I), without", "common(A, S, I), without", "either_only/3"),
        ("queens", "pick(X, Ys, Zs).", "pick(X, Zs, Zs).", "pick/3"),
    ],
)
def test_a_helper_that_is_misused_is_not_blamed(name, old, new, predicate):
    program = next(path for path in PROGRAMS if path.stem == name)
    mutant = next(
        each for each in mutants(program) if each.source.text == program.read_text().replace(old, new)
    )
    diagnosis = debug(mutant.source, mutant.goal, program, repair=False, max_inferences=300_000)
    assert diagnosis.predicate == predicate
