"""The parts of a task as the terms that the Prolog library takes."""

from collections.abc import Iterable

from hypolog.task.model import Relation, Signature
from hypolog.text.source import Source
from hypolog.text.terms import String, Term, struct


def source_term(source: Source) -> Term:
    """See prolog/hypolog/loader.pl."""
    return struct("source", String(source.name), String(source.text))


def signature_terms(signatures: Iterable[Signature]) -> Term:
    """See prolog/hypolog/vocabulary.pl."""
    return tuple(struct("signature", *s.relation, s.types or "any", s.modes or "any") for s in signatures)


def indicator_terms(relations: Iterable[Relation]) -> Term:
    return tuple(struct("/", *relation) for relation in relations)
