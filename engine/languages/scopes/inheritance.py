"""Finds a file's subtypes by the words that spell their bases, without resolving any."""

import re
from collections import defaultdict
from itertools import islice

from codexlens.engine.languages.scopes.building import ScopeBuilder
from codexlens.engine.languages.scopes.model import Binding, Scope, text_of

_WORD = re.compile(r"[\w$]+")


class InheritanceIndex:
    """It follows a builder, and takes in each scope and binding once."""

    def __init__(self, builder: ScopeBuilder) -> None:
        self.scopes: defaultdict[str, list[Scope]] = defaultdict(list)
        """The scopes that have bases, by each word of those and of the type that they extend."""
        self.aliases: defaultdict[str, set[str]] = defaultdict(set)
        """The names that may stand for a type, by each word of what they are set to."""
        self._builder = builder
        self._known_scopes = 0
        self._known_bindings = 0

    def catch_up(self) -> None:
        scopes, bindings = self._builder.scopes, self._builder.bindings
        for scope in islice(reversed(scopes.values()), len(scopes) - self._known_scopes):
            nodes = [*scope.bases, scope.target] if scope.bases else []
            for word in {word for node in nodes if node for word in _WORD.findall(text_of(node))}:
                self.scopes[word].append(scope)
        for binding in islice(reversed(bindings.values()), len(bindings) - self._known_bindings):
            for word in _aliased_words(binding):
                self.aliases[word].add(binding.name)
        self._known_scopes, self._known_bindings = len(scopes), len(bindings)


def _aliased_words(binding: Binding) -> list[str]:
    """Return the words of an import, of a type alias, or of a variable's value. An annotation has none."""
    if binding.kind == "parameter" or (binding.body and binding.kind != "type"):
        return []
    node = binding.type if binding.kind == "type" else binding.value
    return _WORD.findall(f"{binding.source or ''} {binding.member or ''} {text_of(node) if node else ''}")
