"""Many lines at a time: mining their templates, and rewriting them from examples."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from hypolog.api.inputs import Strings, file_or_lines
from hypolog.deadline import Timeout, started
from hypolog.result.editing import EditedText, LearnedEdit
from hypolog.result.mining import MinedLog, ParsedLine
from hypolog.task.log import entries_of
from hypolog.task.log_templates import Template
from hypolog.task.tables.sources import Frame
from hypolog.text.source import Source, read_source

#: A saved file, or what was mined.
Templates: TypeAlias = str | Path | MinedLog | Iterable[Template]
#: Texts before and after: a TSV file, pairs, a dict, or a DataFrame of two columns.
Changes: TypeAlias = str | Path | Iterable[tuple[str, str]] | dict[str, str] | Frame


def mine(
    source: Strings,
    templates: Templates = (),
    *,
    counter_examples: Strings = (),
    multiline: bool = False,
    frozen: bool = False,
    stream: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    timeout: Timeout = None,
) -> MinedLog:
    """The templates of a log, with their counts. It starts from `templates`, and if `frozen` adds none."""
    from hypolog.search.mining import miner

    deadline = started(timeout)
    return miner.mine(
        file_or_lines(source),
        _templates(templates),
        counter_examples=entries_of(file_or_lines(counter_examples), multiline, deadline),
        multiline=multiline,
        frozen=frozen,
        stream=stream,
        jobs=jobs,
        scheduler=scheduler,
        deadline=deadline,
    )


def parse_log(
    source: Strings, templates: Templates | None = None, *, multiline: bool = False
) -> Iterator[ParsedLine]:
    """Each line with its template and values, in order. Without `templates`, they are mined first."""
    from hypolog.search.mining import miner

    given = None if templates is None else _templates(templates)
    return miner.parse_log(file_or_lines(source), given, multiline=multiline)


def learn_edit(pairs: Changes, *, timeout: Timeout = None) -> LearnedEdit:
    """The rewrite that turns each text before into the text after."""
    from hypolog.search.editing import learning

    return learning.learn_edit(_pairs(pairs), started(timeout))


def edit(pairs: Changes, source: Strings, *, timeout: Timeout = None) -> EditedText:
    """Learn a rewrite from `pairs`, and apply it. Lines that do not match pass through."""
    from hypolog.search.editing import learning

    return learning.edit(_pairs(pairs), file_or_lines(source), started(timeout))


def _templates(given: Templates) -> str | Path | Iterable[Template]:
    return given.templates if isinstance(given, MinedLog) else given


def _pairs(given: Any) -> Any:
    from hypolog.task.pairs import parse_pairs

    if isinstance(given, str | Path):
        return parse_pairs(Source("<pairs>", str(given)) if "\t" in str(given) else read_source(given))
    if hasattr(given, "itertuples"):
        return given.itertuples(index=False, name=None)
    return given.items() if isinstance(given, dict) else given
