"""Small changes to a rule: a threshold moves, a test goes, a part holds twice, or two share a start."""

from collections.abc import Iterator
from itertools import combinations

from hypolog.search.rules.engine import atoms_cost
from hypolog.search.rules.noise.engine import Body
from hypolog.search.rules.noise.library import Library, Part, Recipe
from hypolog.search.rules.scout import shortened
from hypolog.task.model import Rule


class Editor:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._variants: dict[int, list[int]] = {}

    def variations(self, rule: Recipe) -> list[Recipe]:
        return list(filter(self._library.fits, self._variations(rule)))

    def centred(self, rule: Recipe) -> Rule:
        """With each threshold in the middle of those that split the examples alike."""
        library = self._library
        parts = [library.parts[index] for index in rule.parts]
        for index, part in enumerate(parts):
            others = library.heads[rule.head].cover
            for other in parts[:index] + parts[index + 1 :]:
                others &= other.cover
            parts[index] = self._centred(part, others)
        return library.rule(rule.head, parts)

    def _variations(self, rule: Recipe) -> Iterator[Recipe]:
        library = self._library
        for index in rule.parts:
            rest = library.without(rule, index)
            yield from (library.joined(rest, variant) for variant in self._variants_of(index))
        for pair in combinations(rule.parts, 2):
            first, second = (library.parts[index] for index in pair)
            if not first.negated and not second.negated and (body := library.fused(first, second)):
                rest = library.without(library.without(rule, pair[0]), pair[1])
                yield from (library.joined(rest, index) for index in library.vary(first, [body]))

    def _variants_of(self, index: int) -> list[int]:
        if index not in self._variants:
            part = self._library.parts[index]
            body = self._library.body(part)
            moved = [other for place in range(len(body)) for other in self._moved(body, place)]
            starts = [body[:length] for length in range(1, len(body))]
            doubled = [twice for start in (*starts, body)[:3] for twice in self._library.doubled(start)]
            self._variants[index] = self._library.vary(part, [*moved, *shortened(body), *doubled])
            if part.negated and len(body) == 2 and (opposite := self._library.engine.opposite(body[1].name)):
                plain = part._replace(negated=False, cost=atoms_cost(body))
                self._variants[index] += self._library.vary(
                    plain, [(body[0], body[1]._replace(name=opposite))]
                )
        return self._variants[index]

    def _moved(self, body: Body, place: int) -> list[Body]:
        """With other thresholds, in order, if the atom at `place` is one."""
        atom = body[place]
        names = self._library.engine.nearby(atom.name) if atom.derived and len(atom.variables) == 1 else []
        return [(*body[:place], atom._replace(name=name), *body[place + 1 :]) for name in names]

    def _centred(self, part: Part, examples: int) -> Part:
        library = self._library
        flip = library.positives | library.negatives if part.negated else 0
        for place in range(len(library.body(part))):
            bodies = self._moved(library.body(part), place)
            covers = [cover ^ flip for cover in library.measure(bodies)]
            alike = [i for i, cover in enumerate(covers) if not (cover ^ part.cover) & examples]
            if alike:
                middle = alike[len(alike) // 2]
                part = part._replace(cover=covers[middle], source=bodies[middle])
        return part
