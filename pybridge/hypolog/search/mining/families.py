"""Sorts a column of identifiers or file names into families.

Unlike messages, such lines are nearly all different, and their rare words are names. So they are divided
from the top, by extension and then by how they begin, for as long as the parts stay large.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import takewhile

from hypolog.search.mining.forms import Form
from hypolog.search.mining.grouping import Group, Member
from hypolog.search.mining.masking import HOLE

_MOST_PARTS = 50
"""A part is large if it has one line in so many."""
_MANY_NAMES = 5
_FEW_FORMS, _FEW_UNRELATED_FORMS = 2, 9


def is_column(forms: Sequence[Form]) -> bool:
    """Whether most lines have no space. A bare word that recurs is more likely a message."""
    texts = (("".join(form.tokens), form.sketch.lines) for form in forms)
    return 2 * sum(1 if text.isalpha() else lines for text, lines in texts if " " not in text) > _lines(forms)


def families(forms: Sequence[Form]) -> Iterator[Group]:
    least = max(_lines(forms) / _MOST_PARTS, 2)
    large, rest = _divided(forms, _extension, least)
    waiting = [(part, 0) for part in (*large, rest) if part]
    while waiting:
        part, depth = waiting.pop()
        if len(part) == 1 or (depth and _is_uniform(part, depth)):
            yield _group(part)
            continue
        branches, rest = _branches(part, depth, least)
        waiting += [(branch, depth + 1) for branch in branches]
        shaped, rest = _divided(rest, _shape, least)
        for pool in filter(None, (*shaped, rest)):
            group = _group(pool)
            few = _FEW_FORMS if group.words else _FEW_UNRELATED_FORMS
            yield from [group] if len(pool) > few else (_group([form]) for form in pool)


def _branches(forms: list[Form], depth: int, least: float) -> tuple[list[list[Form]], list[Form]]:
    """The large parts that agree in one more item. Beside rare words, a number is just one more name."""
    branches, rest = _divided(forms, lambda form: _step(form, depth), least)
    if len(rest) <= _FEW_FORMS:
        return branches, rest
    worded = [branch for branch in branches if HOLE not in _step(branch[0], depth)]
    return worded, rest + [form for branch in branches if HOLE in _step(branch[0], depth) for form in branch]


def _is_uniform(forms: list[Form], depth: int) -> bool:
    """Whether many names take turns in one layout, however often each comes."""
    return len({_step(form, depth) for form in forms}) >= _MANY_NAMES and len(set(map(_shape, forms))) == 1


def _divided(
    forms: Sequence[Form], key: Callable[[Form], Hashable], least: float
) -> tuple[list[list[Form]], list[Form]]:
    """The large parts, and the forms that are in none. A key of None puts a form in none."""
    parts = defaultdict(list)
    for form in forms:
        parts[key(form)].append(form)
    large = [parts.pop(name) for name in list(parts) if name is not None and _lines(parts[name]) >= least]
    return large, [form for part in parts.values() for form in part]


def _lines(forms: Iterable[Form]) -> int:
    return sum(form.sketch.lines for form in forms)


def _step(form: Form, depth: int) -> tuple[str, ...]:
    return tuple(form.tokens[2 * depth : 2 * depth + 2])


def _shape(form: Form) -> str:
    """Its punctuation. That of a path says little."""
    marks = "".join(form.tokens[::2])
    return marks if "/" not in marks else "/" * marks.count("/")


def _extension(form: Form) -> str | None:
    last = form.word_positions()[-1:]
    return form.tokens[last[0]] if last and form.tokens[last[0] - 1] == "." else None


def _group(forms: list[Form]) -> Group:
    """Its words are those with which all begin, and their extension."""
    columns = zip(*(form.tokens for form in forms), strict=False)
    shared = sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, columns))
    head = [at for at in forms[0].word_positions() if at < shared]
    lasts = [form.word_positions()[len(head) :][-1:] for form in forms]
    extensions = set(map(_extension, forms))
    has_extension = all(lasts) and len(extensions) == 1 and None not in extensions
    members = [Member(form, head + last * has_extension) for form, last in zip(forms, lasts, strict=True)]
    return Group(tuple(forms[0].tokens[at] for at in members[0].positions), (), members)
