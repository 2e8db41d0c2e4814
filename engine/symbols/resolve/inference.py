"""The resolver's memory, and the bounds on its work."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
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

_MAX_DEPTH = 45  # Each level takes up to a dozen of Python's 1,000 frames.
_MAX_STEPS = 20_000


@dataclass
class _TooDeep(Exception):
    question: Hashable
    answer: Callable[[], tuple[Any, ...]]


class Inference:
    """The `Context` that the resolver's parts share. It is not safe to share between threads."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._answers: dict[Hashable, tuple[Any, ...]] = {}
        self._open: dict[Hashable, int] = {}
        """The questions that are being answered, each with its depth."""
        self._shallowest_cut = _MAX_DEPTH
        self._postponed: dict[Hashable, Callable[[], tuple[Any, ...]]] = {}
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
        """Answer a question once. An answer that a cycle or the budget cut short is not remembered."""
        if (known := self._answers.get(question)) is not None:
            return known
        if not self._open and not self._postponed:
            return self._ask_first(question, answer)
        self._steps += 1
        if question in self._open or self._steps > _MAX_STEPS:
            self._shallowest_cut = min(self._shallowest_cut, self._open.get(question, 0))
            return ()
        if len(self._open) < _MAX_DEPTH:
            return self._work_out(question, answer)
        if question in self._postponed:
            return ()
        raise _TooDeep(question, answer)

    def _ask_first(self, question: Hashable, answer: Callable[[], tuple[T, ...]]) -> tuple[T, ...]:
        """A long chain of calls would overflow the stack, so its far end is answered first and remembered."""
        self._steps = 0
        self._postponed = {question: answer}
        try:
            while self._postponed:
                deepest = next(reversed(self._postponed))
                try:
                    self._answers[deepest] = self._work_out(deepest, self._postponed[deepest])
                    del self._postponed[deepest]
                except _TooDeep as deeper:
                    self._postponed[deeper.question] = deeper.answer
        finally:
            self._postponed = {}
        return self._answers[question]

    def _work_out(self, question: Hashable, answer: Callable[[], tuple[T, ...]]) -> tuple[T, ...]:
        outer_cut, self._shallowest_cut = self._shallowest_cut, _MAX_DEPTH
        self._open[question] = depth = len(self._open)
        try:
            found = answer()
        finally:
            del self._open[question]
        if self._shallowest_cut >= depth:
            self._answers[question] = found
        self._shallowest_cut = min(outer_cut, self._shallowest_cut)
        return found
