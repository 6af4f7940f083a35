"""The statements of grammar/space.lark."""

from dataclasses import dataclass

from lark import Token

from hypolog.text.builder import Builder
from hypolog.text.formulas import Atom, Formula
from hypolog.text.nodes import Node, to_definition
from hypolog.text.printer import definition_text
from hypolog.text.syntax import Definition, Extension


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


class SpaceBuilder(Builder):
    """A method for each rule of space.lark."""

    def template_space(self, keyword: Token, template: Node) -> TemplateSpace:
        return TemplateSpace(to_definition(template, slots=True), at=self.at(keyword))
