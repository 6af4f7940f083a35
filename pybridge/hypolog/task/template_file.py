"""The TOML file in which templates are kept."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from hypolog.errors import InputError, Place, did_you_mean
from hypolog.task.log_templates import LEFTOVER, Template
from hypolog.text.output import replace_file
from hypolog.text.pattern import Pattern
from hypolog.text.pattern_syntax import parse_pattern
from hypolog.text.source import Source, read_source

VERSION = 1

_FORMAT = "hypolog-templates"
_PREAMBLE = f"""\
# Templates for `hypolog pattern mine --templates`. Edit, add and delete them freely; order does not matter.
# Mining never changes one that has `pinned = true`. Saving again keeps no comments.
format = "{_FORMAT}"
version = {VERSION}
"""
_KEYS = {
    "id": (int, "a whole number from 1 up"),
    "pattern": (str, "text in quotes"),
    "optional": (list, 'a list of names, such as ["user"]'),
    "wordless": (list, 'a list of names, such as ["size"]'),
    "pinned": (bool, "true or false"),
    "example": (str, "text in quotes"),
}
_HEADING = re.compile(r"^[ \t]*\[\[[ \t]*template[ \t]*\]\]", re.MULTILINE)
_POSITION = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_STRAY = re.compile("[\ud800-\udfff]")


def save_templates(path: str | Path, templates: Iterable[Template]) -> None:
    """The file holds either its old text or all of the new, whatever goes wrong."""
    entries = ("\n".join([*_entry(t), ""]) for t in sorted(templates, key=lambda t: t.id) if t != LEFTOVER)
    replace_file(path, "\n".join([_PREAMBLE, *entries]))


def check_target(path: str | Path, loaded: str | Path | None) -> None:
    """Refuses, before the work, to save where that would fail or lose something of the user's."""
    target, place = Path(path), Place(str(path))
    if not target.resolve().parent.is_dir():
        raise InputError("cannot write this: there is no such folder", place)
    if not target.exists() or (loaded and target.resolve() == Path(loaded).resolve()):
        return
    if target.is_file() and not target.stat().st_size:
        return
    try:
        old = load_templates(target) if target.is_file() else None
    except InputError:
        old = None
    if old is None:
        raise InputError("this exists and is not a file of templates", place, "Save under another name.")
    if any(template.pinned for template in old):
        fix = f"Add --templates {path} to keep them, or save under another name."
        raise InputError("saving here would lose pinned templates", place, fix)


def _entry(template: Template) -> Iterator[str]:
    yield from ("[[template]]", f"id = {template.id}", f"pattern = {_quoted(str(template))}")
    for key, names in (("optional", template.optional), ("wordless", template.wordless)):
        if names:
            yield f"{key} = [{', '.join(map(_quoted, sorted(names)))}]"
    if template.pinned:
        yield "pinned = true"
    if template.example is not None:
        yield "example = " + _quoted(_STRAY.sub("\ufffd", template.example))


def _quoted(text: str) -> str:
    if text.isprintable() and "'" not in text:
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def load_templates(path: str | Path) -> tuple[Template, ...]:
    source = read_source(path)
    entries = [_Entry(source, index, table) for index, table in enumerate(_tables(source))]
    owners: dict[int, _Entry] = {}
    for entry in entries:
        if entry.id and owners.setdefault(entry.id, entry) is not entry:
            fix = "Change or remove one id; a template without one is given a new one."
            raise InputError(f"two templates have the id {entry.id}", entry.place("id"), fix)
    unused = count(max(owners, default=0) + 1)
    return tuple(entry.template(entry.id or next(unused)) for entry in entries)


def _tables(source: Source) -> list[dict[str, Any]]:
    document = _parsed(source)
    version, tables = document.pop("version", None), document.pop("template", [])
    if document.pop("format", None) != _FORMAT or type(version) is not int or version < 1:
        fix = f'Begin it with format = "{_FORMAT}" and version = {VERSION}, or write one with --save.'
        raise InputError("this is not a file of templates", source.place(1), fix)
    if version > VERSION:
        cause = f"the file has version {version}, and this release reads up to {VERSION}"
        raise InputError(cause, _key_place(source, "version"), "Upgrade hypolog.")
    if document or not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        key = next(iter(document), "template")
        fix = "Begin each template with a line [[template]]."
        raise InputError(f"{key} does not belong here", _key_place(source, key), fix)
    return tables


def _parsed(source: Source) -> dict[str, Any]:
    try:
        return tomllib.loads(source.text)
    except RecursionError:
        raise InputError("the brackets are nested too deeply", Place(source.name)) from None
    except tomllib.TOMLDecodeError as error:
        found = _POSITION.search(str(error))
        place = source.place(int(found[1]), int(found[2])) if found and found[1] else Place(source.name)
        cause = f"this is not valid TOML: {_POSITION.sub('', str(error))}"
        raise InputError(cause, place, "Write a pattern between single quotes, on one line.") from None
    except ValueError:
        raise InputError("a number has too many digits", Place(source.name)) from None


def _key_place(source: Source, key: str, start: int = 0) -> Place:
    found = re.compile(rf"^[ \t\[]*{re.escape(key)}\b", re.MULTILINE).search(source.text, start)
    return source.place_at(found.start() if found else start)


class _Entry:
    def __init__(self, source: Source, index: int, table: dict[str, Any]) -> None:
        self._source, self._index, self._table = source, index, table
        for key, value in table.items():
            if key not in _KEYS:
                fix = did_you_mean(key, _KEYS) or f"The keys are {', '.join(_KEYS)}."
                raise InputError(f"a template has no key {key}", self.place(key), fix)
            if type(value) is not _KEYS[key][0] or (key == "id" and table[key] < 1):
                raise InputError(f"{key} must be {_KEYS[key][1]}", self.place(key))
        self.id: int = table.get("id", 0)

    def place(self, key: str) -> Place:
        starts = [found.start() for found in _HEADING.finditer(self._source.text)]
        return _key_place(self._source, key, starts[self._index] if self._index < len(starts) else 0)

    def template(self, number: int) -> Template:
        pattern = self._pattern()
        optional, wordless = self._names("optional", pattern), self._names("wordless", pattern)
        pinned, example = self._table.get("pinned", False), self._table.get("example")
        return Template(number, pattern, optional, pinned, example, wordless)

    def _names(self, key: str, pattern: Pattern) -> frozenset[str]:
        names = self._table.get(key, [])
        for name in names:
            if name not in pattern.variables:
                fix = did_you_mean(str(name), pattern.variables)
                raise InputError(f"the pattern has no variable {name}", self.place(key), fix)
        return frozenset(names)

    def _pattern(self) -> Pattern:
        if "pattern" not in self._table:
            fix = "Add a line such as pattern = 'user {name} left'."
            raise InputError("this template has no pattern", self.place("template"), fix)
        try:
            return parse_pattern(self._table["pattern"])
        except InputError as error:
            place = self.place("pattern")
            start = place.text.find(self._table["pattern"])
            if start >= 0 and error.place:
                place = place._replace(column=start + error.place.column)
            raise InputError(error.cause, place, error.fix) from None
