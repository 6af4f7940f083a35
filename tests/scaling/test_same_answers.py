"""Each command gives with several jobs what it gives with one."""

import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.collapse.pairs import collapse_pairs
from hypolog.search.evaluation.evaluating import evaluate
from hypolog.search.mining.miner import mine
from hypolog.search.rules.learner import Learner
from hypolog.search.rules.learning import learn
from hypolog.search.rules.shared_proof import SharedProof
from hypolog.text.source import Source
from popper_tasks import write_task

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_pairs(spread, colourings):
    source = Source("pairs.pl", colourings(130, 10) + "end_of_file.\nnot a pair")
    alone = collapse_pairs(source)
    assert {answer.collapses for answer in alone.answers} == {True, False}
    assert collapse_pairs(source, **spread) == alone


@pytest.mark.parametrize("fault", ["pair(a, b).", "pair(a, p(, q).", "pair(a, 'p, q)."])
def test_a_fault_in_the_pairs_has_its_place(colourings, fault):
    with pytest.raises(InputError, match=r"pairs.pl:1[12]:"):
        collapse_pairs(Source("pairs.pl", colourings(5, 8) + fault), jobs=2)


def test_pairs_at_the_deadline_are_all_named(colourings):
    result = collapse_pairs(Source("pairs.pl", colourings(3, 900)), Deadline(0.5), jobs=2)
    assert result.undecided
    assert not result.is_whole or [answer.name for answer in result.answers] == ["g. 0", "g. 1", "g. 2"]


def test_a_dask_worker_killed_mid_run(hypolog, cluster, colourings, started, eventually, tmp_path):
    (tmp_path / "pairs.pl").write_text(colourings(40, 60))
    arguments = ["collapse", "--json", "--pairs", str(tmp_path / "pairs.pl")]
    command = [sys.executable, "-m", "hypolog", *arguments, "--scheduler", cluster.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        eventually(lambda: len(started()) == 4)
        cluster.processes[-1].kill()
        assert run.poll() is None
        output, errors = run.communicate(timeout=100)
    eventually(lambda: not started(), 10)
    cluster.add_workers(1)
    assert (run.returncode, errors) == (0, "")
    assert output == hypolog(*arguments).stdout
    assert len(list(map(json.loads, output.splitlines()))) == 40


def test_the_proof_of_a_learned_program(spread, monkeypatch):
    proofs, proves = [], SharedProof.proves
    monkeypatch.setattr(SharedProof, "proves", lambda *args: proofs.append(proves(*args)) or proofs[-1])
    monkeypatch.setattr(Learner, "is_proving", property(lambda search: search.referee.fits))
    alone = learn(EXAMPLES / "kinship.hyp", optimal=True)
    assert learn(EXAMPLES / "kinship.hyp", optimal=True, **spread) == alone
    assert alone.optimal
    assert True in proofs


def test_folds(spread):
    task = EXAMPLES / "aleph"
    assert evaluate(task, folds=3, **spread) == evaluate(task, folds=3)


def test_folds_of_a_table(hypolog):
    arguments = ["evaluate", EXAMPLES / "tables/loans.csv", "--target", "approved", "--folds", 2, "--json"]
    spread = hypolog(*arguments, "--jobs", 2)
    assert (spread.returncode, spread.stdout) == (0, hypolog(*arguments).stdout)


def test_the_constraints_of_a_bias_travel_with_it(tmp_path):
    bias = "head_pred(t,1). body_pred(p,1). body_pred(q,1). :- clause(C), body_size(C,1)."
    task = write_task(tmp_path, "p(a). p(b). q(a). q(b). q(c).", ["t(a)", "t(b)"], ["t(c)", "t(d)"], bias)
    assert [trial.size for trial in evaluate(task, folds=2, jobs=2).trials] == [3, 3]


def log_lines(count):
    rng = random.Random(2)
    forms = ["user u{} logged in from 10.0.0.{}", "took {} ms, code {}", "é{} retry #{}"]
    lines = [rng.choice(forms).format(rng.randrange(999), rng.randrange(99)) for _ in range(count)]
    return [*lines, "took 1.5 ms, code 0", "a lone \udcff line"]


def test_templates(spread, monkeypatch):
    monkeypatch.setattr("hypolog.task.log._BLOCK_ENTRIES", 1)
    lines = log_lines(6000)
    alone = mine(lines)
    assert mine(iter(lines), **spread) == alone
    given, odd = alone.templates[:1], lines[-2:-1]
    assert mine(lines, given, counter_examples=odd, **spread) == mine(lines, given, counter_examples=odd)


@pytest.mark.parametrize("options", [["--json"], ["--csv", "--report", "report.html"]])
def test_parsed_lines(hypolog, tmp_path, options):
    (tmp_path / "x.log").write_text("\n".join(log_lines(40_000)[:-1]), encoding="utf-8")
    alone, spread = (hypolog("pattern", "mine", "x.log", *options, "-j", n, cwd=tmp_path) for n in (1, 2))
    assert alone.stdout.count("\n") > 40_000
    assert (spread.returncode, spread.stdout == alone.stdout) == (0, True)
