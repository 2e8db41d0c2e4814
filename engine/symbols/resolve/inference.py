"""The resolver's memory, and the bounds on its work."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, TypeVar

from tree_sitter import Node

from codexlens.engine.symbols.resolve.bindings import expected_of, value_of_binding
from codexlens.engine.symbols.resolve.expressions import evaluate_node
from codexlens.engine.symbols.resolve.generics import substitute
from codexlens.engine.symbols.resolve.members import find_bases, find_members
from codexlens.engine.symbols.resolve.namespaces import follow_import
from codexlens.engine.symbols.resolve.references import meanings_of
from codexlens.engine.symbols.resolve.sources import Sources
from codexlens.engine.symbols.resolve.values import Declared, Instance, Meanings, Unit, Value, Values

T = TypeVar("T")

_MAX_DEPTH = 70  # Each level takes several of Python's 1,000 frames.
_MAX_STEPS = 20_000


class Inference:
    """The `Context` that the resolver's parts share. It is not safe to share between threads."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._answers: dict[Hashable, tuple[Any, ...]] = {}
        self._open: dict[Hashable, int] = {}
        """The questions that are being answered, each with its depth."""
        self._shallowest_cut = _MAX_DEPTH
        self._steps = 0

    def meanings(self, unit: Unit, name: Node) -> Meanings:
        return self._ask(("meanings", unit, name.id), lambda: meanings_of(self, unit, name))

    def imported(self, declared: Declared) -> Meanings:
        return self._ask(("imported", declared), lambda: follow_import(self, declared))

    def members(self, value: Value, name: str, space: str) -> Meanings:
        return self._ask(("members", value, name, space), lambda: find_members(self, value, name, space))

    def bases(self, instance: Instance) -> Values:
        bases = self._ask(("bases", instance.unit, instance.scope), lambda: find_bases(self, instance))
        return substitute(bases, instance.substitution)

    def evaluate(self, unit: Unit, node: Node) -> Values:
        return self._ask(("evaluate", unit, node.id), lambda: evaluate_node(self, unit, node))

    def value_of(self, declared: Declared) -> Values:
        values = self._ask(
            ("value", declared), lambda: value_of_binding(self, replace(declared, substitution={}))
        )
        return substitute(values, declared.substitution)

    def expected(self, unit: Unit, node: Node) -> Values:
        return self._ask(("expected", unit, node.id), lambda: expected_of(self, unit, node))

    def _ask(self, question: Hashable, answer: Callable[[], tuple[T, ...]]) -> tuple[T, ...]:
        """Answer a question once. An answer that a cycle or a bound cut short is not remembered."""
        if (known := self._answers.get(question)) is not None:
            return known
        depth = len(self._open)
        self._steps = self._steps + 1 if depth else 0
        if question in self._open or depth >= _MAX_DEPTH or self._steps > _MAX_STEPS:
            self._shallowest_cut = min(self._shallowest_cut, self._open.get(question, 0))
            return ()
        outer_cut, self._shallowest_cut = self._shallowest_cut, _MAX_DEPTH
        self._open[question] = depth
        try:
            found = answer()
        finally:
            del self._open[question]
        if self._shallowest_cut >= depth:
            self._answers[question] = found
        self._shallowest_cut = min(outer_cut, self._shallowest_cut)
        return found
