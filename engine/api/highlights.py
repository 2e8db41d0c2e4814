"""What a query matched, as data from which a front end can mark any piece of text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

Span = tuple[int, int]
"""The offsets at which a match starts and ends."""


class Highlight(Protocol):
    """One thing to mark. Each kind is a frozen dataclass of plain values, defined beside its matching."""

    def spans(self, text: str) -> Iterable[Span]: ...


@dataclass(frozen=True)
class NameHighlight:
    """A name, where it stands whole."""

    name: str

    def spans(self, text: str) -> Iterable[Span]:
        return (match.span() for match in re.finditer(rf"(?<!\w){re.escape(self.name)}(?!\w)", text))


def marked_spans(highlights: Iterable[Highlight], text: str) -> list[Span]:
    """The matches in a text, in order, with those that touch made one."""
    merged: list[Span] = []
    for start, end in sorted(span for highlight in highlights for span in highlight.spans(text)):
        if merged and start <= merged[-1][1]:
            previous_start, previous_end = merged.pop()
            merged.append((previous_start, max(end, previous_end)))
        else:
            merged.append((start, end))
    return merged
