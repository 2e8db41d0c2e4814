"""The form of a rule that finds secrets."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from codexlens.engine.source.secrets.names import FileKind


class Span(NamedTuple):
    """The characters of a text from `start` up to `end`."""

    start: int
    end: int


class RuleMatch(NamedTuple):
    """A match of a rule's pattern in the `text` of a file of this `kind`."""

    text: str
    kind: FileKind
    whole: Span
    groups: Mapping[str, Span]

    def group(self, name: str) -> str:
        return self.text[slice(*self.groups[name])]


class Rule(NamedTuple):
    """An RE2 pattern, and a function that says which spans, if any, are secret where it matches."""

    pattern: str
    secrets: Callable[[RuleMatch], Iterable[Span]]
