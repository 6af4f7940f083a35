"""What the README, the docs and the help texts show must be what happens."""

import ast
import re
from fnmatch import fnmatch

import pytest

from manual.pages import PAGES, ROOT, Block, anchors, blocks, commands, help_examples, links, spans
from manual.reader import NOT_RUN, Reader

COMMANDS = dict(commands())
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture
def reader(tmp_path):
    return Reader(tmp_path)


@each_page
def test_every_block_runs(page, reader):
    for block in blocks(page):
        try:
            reader.follow(block)
        except Exception as error:
            error.add_note(f"in the block at {page}:{block.line}")
            raise
    assert not reader.unused


@each_page
def test_commands_within_sentences(page, reader):
    """One that names a bundled example is run. Any other is a synopsis, whose words must exist."""
    for span in dict.fromkeys(spans(page)):
        if span.startswith("python benchmarks/"):
            reader.check_benchmark(span)
        elif re.match(r"(hypolog|python) .*examples/", span):
            assert reader.run(span).returncode in (0, 1), span
        elif span.startswith("hypolog "):
            name = max((name for name in COMMANDS if f"{span} ".startswith(f"{name} ")), key=len)
            known = {word for p in COMMANDS[name].params for word in [*p.opts, *p.secondary_opts]}
            assert {*re.findall(r"(?<!\w)--[a-z-]+", span)} <= known | {"--help"}, span
            assert name != "hypolog" or not re.match(r"hypolog [a-z]", span), span


@pytest.mark.parametrize("name", COMMANDS)
def test_help_examples_run(name, reader):
    examples = help_examples(reader.run(f"{name} --help").stdout)
    assert examples
    for example in examples:
        done = reader.run(example)
        is_waiting = done.returncode == 130 and "y/n/?>" in done.stdout
        assert done.returncode in (0, 1) or is_waiting, f"{example}\n{done.stdout}"


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("console", "$ hypolog pattern generate 'a{x}' --order shortest\nwrong\n"),
        ("console", "hypolog learn examples/trains.hyp\n"),
        ("sh", "hypolog learn missing.hyp\n"),
        ("shell", "hypolog --help\n"),
        ("text", "$ hypolog --help\n"),
        ("hyp", "hypolog learn examples/trains.hyp\n"),
        ("python", "assert 1 == 2\n"),
        ("prolog", "?- 1 == 2.\n"),
    ],
)
def test_a_block_that_is_wrong_or_would_not_be_run_fails(language, text, reader):
    from hypolog import InputError

    with pytest.raises((AssertionError, InputError)):
        reader.follow(Block(language, text, 1))


def test_each_command_that_is_not_run_is_still_shown():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [command for command in NOT_RUN if command not in manual] == []


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = [(file, to) for file, to in links(page) if not file.exists() or (to and to not in anchors(file))]
    assert broken == []


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    assert {*others} <= {file for file, _ in links(readme)}


def test_the_architecture_names_every_prolog_module():
    names = [span for span in spans(ROOT / "docs/architecture.md") if re.fullmatch(r"[a-z][a-z_]*\*?", span)]
    modules = [file.stem for file in (ROOT / "prolog/hypolog").glob("*.pl")]
    assert [module for module in modules if not any(fnmatch(module, name) for name in names)] == []


def test_the_tests_that_the_map_of_the_papers_names_exist():
    named = [span.split("::") for span in spans(ROOT / "docs/papers.md") if "::" in span]
    assert named
    for file, start in named:
        tree = ast.parse((ROOT / "tests" / file).read_text("utf-8"))
        assert any(getattr(node, "name", "").startswith(start) for node in tree.body), (file, start)
