"""The questions that the resolver's parts put to each other."""

from typing import Protocol

from tree_sitter import Node

from codexlens.engine.symbols.resolve.sources import Sources
from codexlens.engine.symbols.resolve.values import Declared, Instance, Meanings, Unit, Value, Values


class Context(Protocol):
    """Names and types depend on each other. Each answer is remembered, and is empty in a cycle."""

    sources: Sources

    def meanings(self, unit: Unit, name: Node) -> Meanings:
        """Return what a name in a file refers to."""

    def imported(self, declared: Declared) -> Meanings:
        """Return what an import leads to."""

    def members(self, value: Value, name: str, space: str) -> Meanings:
        """Return a value's members of one name."""

    def bases(self, instance: Instance) -> Values:
        """Return the types that a type directly extends, implements or embeds."""

    def evaluate(self, unit: Unit, node: Node) -> Values:
        """Return what an expression or a type is."""

    def value_of(self, declared: Declared) -> Values:
        """Return what a declared name is."""

    def expected(self, unit: Unit, node: Node) -> Values:
        """Return the type that an expression's surroundings ask of it."""
