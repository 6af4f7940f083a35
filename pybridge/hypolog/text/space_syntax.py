"""The statements of grammar/space.lark."""

from dataclasses import dataclass
from typing import Literal

from lark import Token

from hypolog.errors import did_you_mean
from hypolog.text.builder import Builder
from hypolog.text.formulas import ANONYMOUS, Atom, Formula
from hypolog.text.nodes import Node, to_atom, to_definition, to_term
from hypolog.text.printer import definition_text, expression_text, formula_text
from hypolog.text.syntax import Definition, Extension
from hypolog.text.terms import Term, Var

_KINDS = ("attributes", "boolean", "conjunctions", "disjunctions")


@dataclass(frozen=True)
class TemplateSpace(Extension):
    """Every way to fill the slots of a template with variables."""

    template: Definition

    def heads(self) -> tuple[Atom, ...]:
        return (self.template.head,)

    def formulas(self) -> tuple[Formula, ...]:
        return (self.template.body,)

    def text(self) -> str:
        return f"space {definition_text(self.template)}"


@dataclass(frozen=True)
class VocabularySpace(Extension):
    """Every bounded conjunction, or disjunction, of the literals in the body of `vocabulary`."""

    kind: Literal["conjunctions", "disjunctions"]
    vocabulary: Definition

    def heads(self) -> tuple[Atom, ...]:
        return (self.vocabulary.head,)

    def formulas(self) -> tuple[Formula, ...]:
        return (self.vocabulary.body,)

    def text(self) -> str:
        return f"space {self.kind} {definition_text(self.vocabulary)}"


@dataclass(frozen=True)
class RowSpace(Extension):
    """Concepts of rows: each argument of the head is an attribute."""

    kind: Literal["attributes", "boolean"]
    head: Atom

    def heads(self) -> tuple[Atom, ...]:
        return (self.head,)

    def text(self) -> str:
        return f"space {self.kind} {formula_text(self.head)}"


@dataclass(frozen=True)
class AttributeValues(Extension):
    """`attribute Shape: [polygon(square, triangle), circle]`, `number` or `between(0, 8)`."""

    name: str
    values: Term

    def text(self) -> str:
        return f"attribute {self.name}: {expression_text(self.values)}"


class SpaceBuilder(Builder):
    """A method for each rule of space.lark."""

    def template_space(self, keyword: Token, template: Node) -> TemplateSpace:
        return TemplateSpace(to_definition(template, slots=True), at=self.at(keyword))

    def named_space(self, keyword: Token, kind: Token, head: Node, *rest: Token | Node) -> Extension:
        at, body = self.at(keyword), [part for part in rest if isinstance(part, Node)]
        node = Node("operator", head.at, "<->", [head, *body]) if body else head
        match str(kind):
            case "attributes" | "boolean" as rows:
                return RowSpace(rows, _row_head(node), at=at)
            case "conjunctions" | "disjunctions" as connective:
                return VocabularySpace(connective, _vocabulary(node), at=at)
        fix = did_you_mean(kind, _KINDS) or f"The kinds are {', '.join(_KINDS)}; a template needs none."
        raise self.at(kind).error(f"{kind} is not a kind of space", fix)

    def attribute(self, keyword: Token, name: Token, values: Node) -> AttributeValues:
        return AttributeValues(str(name), to_term(values), at=self.at(keyword))


def _row_head(node: Node) -> Atom:
    head = to_atom(node)
    names = {argument for argument in head.args if isinstance(argument, Var) and argument != ANONYMOUS}
    if not names or len(names) < len(head.args):
        fix = "Write it as space attributes enjoy(Sky, Wind)."
        raise head.at.error("each attribute needs a variable of its own", fix)
    return head


def _vocabulary(node: Node) -> Definition:
    """Its quantifier names the variables that may fill the slots, so it need not name `#` too."""
    if node.is_operator("<->") and (body := node.children[1]).kind == "quantifier":
        slot = Node("leaf", body.at, value=Var("#"))
        if all(child.value != slot.value for child in body.children[:-1]):
            body.children.insert(-1, slot)
    return to_definition(node, slots=True)
