"""The templates known so far, and how they grow."""

import sys
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from hypolog.deadline import Deadline
from hypolog.errors import InputError
from hypolog.search.mining.catalogue import Catalogue
from hypolog.search.mining.drafting import Draft, drafts
from hypolog.search.mining.routing import are_vague
from hypolog.search.mining.splitting import splits
from hypolog.search.mining.summary import Summary, merge, summarise
from hypolog.search.patterns.matcher import Matcher
from hypolog.task.log_templates import LEFTOVER, Template
from hypolog.text.pattern import Pattern

MAX_TEMPLATES = 30_000
MAX_SINGLE_LINES = 20_000
"""Past this many templates, a message that was seen only once gets none."""
MAX_VAGUE = 200
"""Templates with hardly a word in them, each of which has to be tried on most lines."""

_MOST_REVISED = 2000
_FREQUENT = 50


class Collection:
    """Without `widening`, the given templates stay as they are and keep all their lines."""

    def __init__(self, given: Iterable[Template], widening: bool = True) -> None:
        given = list(given)
        self._templates = {template.id: template for template in given}
        if len(self._templates) < len(given) or min(self._templates, default=1) <= LEFTOVER.id:
            raise InputError("the templates must have different ids, from 1 up")
        self.given = frozenset(self._templates)
        self.fixed = frozenset() if widening else self.given
        self.unsplit: tuple[str, ...] = ()
        """Counter-examples that a template still takes."""
        self.estimates: dict[int, int] = {}
        """How many lines each template was learned from."""
        self.successors: dict[int, int] = {}
        """For each template that a more general one has replaced, the id of that one."""
        self._last_id = max(self._templates, default=0)
        self._vague = 0
        self._catalogue: Catalogue | None = None

    def __len__(self) -> int:
        return len(self._templates)

    @property
    def templates(self) -> list[Template]:
        return list(self._templates.values())

    @property
    def recurring_lines(self) -> int:
        """How many lines have gone into templates that are of more than one."""
        return sum(lines for lines in self.estimates.values() if lines > 1)

    @property
    def catalogue(self) -> Catalogue:
        self._catalogue = self._catalogue or Catalogue(self._templates.values(), self.fixed)
        return self._catalogue

    def learn(self, summary: Summary, deadline: Deadline) -> bool:
        """From lines that no template matches. Says whether the collection has changed."""
        if not summary.sketches:
            return False
        loose = (t for t in self._templates.values() if not t.pinned and t.id not in self.fixed)
        revisable = [template for template in loose if template.example is not None]
        revisable = revisable if len(revisable) <= _MOST_REVISED else []
        fresh = list(summary.sample_lines()) if revisable else []
        if revisable:
            # Their examples are evidence too: three names in three runs show a variable as well as in one.
            examples = [template.example or "" for template in revisable]
            room = replace(summary.sampling, capacity=sys.maxsize)
            summary = merge([summarise(examples, room), replace(summary, limit=None)])
        found = drafts(summary, deadline, singles=len(self) < MAX_SINGLE_LINES)
        if revisable:
            found = self._revise(revisable, _useful(found, fresh))
        return self._add(found) or bool(revisable)

    def split(self, counter_examples: Sequence[str], samples: Sequence[str], deadline: Deadline) -> None:
        """A counter-example that has been split off before is the example of its template."""
        done = {template.example for template in self._templates.values() if template.pinned}
        waiting = sorted(set(counter_examples) - done)
        self._add(list(splits(self.catalogue, waiting, samples, deadline)), pinned=True)
        made = {t.id for t in self._templates.values() if t.pinned and t.example in counter_examples}
        stuck = (
            m for m in self.catalogue.match(waiting, deadline) if m.template.id not in {*made, LEFTOVER.id}
        )
        self.unsplit = tuple(sorted(waiting[at] for matches in stuck for at in matches.positions))

    def _add(self, found: Sequence[Draft], pinned: bool = False) -> bool:
        known = set(map(_language, self._templates.values()))
        before = len(self)
        for draft in found if pinned else self._without_noise(found):
            if pinned or len(self) < (MAX_TEMPLATES if draft.lines > 1 else MAX_SINGLE_LINES):
                template = draft.template(self._last_id + 1, pinned)
                if (language := _language(template)) not in known:
                    known.add(language)
                    self._put(template)
                    self._last_id, self.estimates[template.id] = template.id, draft.lines
        return len(self) > before

    def _without_noise(self, found: Sequence[Draft]) -> Sequence[Draft]:
        """Where vague drafts abound they come from random text, except for those that are frequent."""
        vague = are_vague([draft.pattern for draft in found])
        self._vague += sum(vague)
        if self._vague <= MAX_VAGUE:
            return found
        least = max(sum(draft.lines for draft in found) // _FREQUENT, _FREQUENT)
        return [
            draft
            for draft, is_vague in zip(found, vague, strict=True)
            if draft.lines >= least or not is_vague
        ]

    def _put(self, template: Template) -> None:
        self._templates[template.id] = template
        self._catalogue = None

    def _revise(self, old: list[Template], found: list[Draft]) -> list[Draft]:
        """A draft takes the place of the old templates that are instances of it. Returns the other drafts."""
        absorbed: set[int] = set()
        for candidate, positions, _, _ in _trial(found).match([t.example or "" for t in old], Deadline()):
            if candidate is LEFTOVER:
                continue
            instances = sorted(old[at].id for at in positions if _is_instance(old[at], candidate))
            if instances:
                absorbed.add(candidate.id)
                self._put(replace(candidate, id=instances[0]))
                for number in instances[1:]:
                    del self._templates[number]
                    self.successors[number] = instances[0]
        return [draft for number, draft in enumerate(found, 1) if number not in absorbed]


def _language(template: Template) -> Hashable:
    """The same for templates that differ only in names."""
    roles = {
        name: (at, name in template.optional, name in template.wordless)
        for at, name in enumerate(template.pattern.variables)
    }
    return tuple([part if isinstance(part, str) else roles[part.name] for part in template.pattern.parts])


def _trial(found: list[Draft]) -> Catalogue:
    return Catalogue(draft.template(number) for number, draft in enumerate(found, 1))


def _useful(found: list[Draft], lines: list[str]) -> list[Draft]:
    winners = {matches.template.id for matches in _trial(found).match(lines, Deadline())}
    return [draft for number, draft in enumerate(found, 1) if number in winners]


def _is_instance(old: Template, new: Template) -> bool:
    """Whether `new` matches all that `old` does: each of its variables stands in as a letter of its own."""
    if (old.optional and not new.optional) or len(new.wordless) > len(old.wordless):
        return False
    letters = {name: chr(0xD800 + at % 0x400) for at, name in enumerate(old.pattern.variables)}
    full, bare = old.pattern.fill(letters), old.pattern.fill(letters | dict.fromkeys(old.optional, ""))
    matcher = Matcher(Pattern(new.pattern.parts, erasing=bool(new.optional)), compiled=False)
    return all(matcher.values(text) is not None for text in {full, bare})
