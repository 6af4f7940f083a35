"""The names that the package offers, and its notebook."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

import nbclient
import nbformat
import pytest

import hypolog

WRAPPED = {
    "rules.learning": ["learn"],
    "evaluation.evaluating": ["evaluate"],
    "evaluation.applying": ["explain", "predict"],
    "evaluation.export": ["export"],
    "check.report": ["check"],
    "collapse.clauses": ["collapse", "equivalent", "lgg", "reduce_clause"],
    "collapse.pairs": ["collapse_pairs"],
    "debugging": ["debug"],
    "patterns.learning": ["learn_pattern"],
    "mining.miner": ["mine", "parse_log"],
    "editing.learning": ["edit", "learn_edit"],
}


def test_type_checkers_see_what_there_is():
    tree = ast.parse(Path(hypolog.__file__).read_text("utf-8"))
    (typed,) = (node.body for node in tree.body if isinstance(node, ast.If))
    seen = {
        alias.asname: getattr(import_module(node.module), alias.name)
        for node in typed
        for alias in node.names
    }
    assert seen == {name: getattr(hypolog, name) for name in hypolog.__all__}


def test_no_name_is_also_a_module_which_would_replace_it():
    assert not {path.stem for path in Path(hypolog.__file__).parent.iterdir()} & {*hypolog.__all__}


@pytest.mark.parametrize(("home", "name"), [(home, n) for home, names in WRAPPED.items() for n in names])
def test_every_option_of_a_search_is_offered(home, name):
    inner = inspect.signature(getattr(import_module(f"hypolog.search.{home}"), name)).parameters
    outer = inspect.signature(getattr(hypolog, name)).parameters
    assert {"timeout" if option == "deadline" else option for option in inner} <= outer.keys()


def test_the_notebook_runs_where_the_examples_were_copied(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    hypolog.copy_examples(tmp_path)
    saved, fresh = (nbformat.read(tmp_path / "tour.ipynb", as_version=4) for _ in range(2))
    nbclient.NotebookClient(fresh, timeout=120, resources={"metadata": {"path": str(tmp_path)}}).execute()

    def kinds(notebook):
        cells = (cell.get("outputs", []) for cell in notebook.cells)
        return [{output.get("name") or tuple(sorted(output.data)) for output in outputs} for outputs in cells]

    assert kinds(fresh) == kinds(saved) and {"stderr"} not in kinds(fresh)
    assert "grandparent(" in fresh.cells[1].outputs[0].data["text/html"]
