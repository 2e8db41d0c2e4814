"""A file's source, coloured a block at a time so that its length does not matter."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from textual.geometry import Offset

from codexlens.app.text import printable
from codexlens.app.tui.preview.content import CursorStop, PreviewContent, StyledSpan
from codexlens.app.tui.state import Highlights
from codexlens.engine.api.highlights import marked_spans
from codexlens.engine.api.limits import MAX_LINE_CHARS
from codexlens.engine.api.results import Location
from codexlens.engine.api.views import Document

MIN_BLOCK_LINES = 20
MAX_BLOCK_LINES = 400
NAME = re.compile(r"(?<!\w)[^\W\d]\w*")
NAME_WITH_MARK = re.compile(NAME.pattern + "[?!]?")
"""Ruby and Elixir have names such as `empty?`."""


class SourceContent(PreviewContent):
    numbered = True
    width = 2 * MAX_LINE_CHARS

    def __init__(self, location: Location, document: Document) -> None:
        super().__init__(location, "This file is empty.")
        self.document = document
        self.height = len(document.lines)
        self._name = NAME_WITH_MARK if document.language in ("ruby", "elixir") else NAME
        self._cuts = _cuts(document)
        self._spans: dict[int, Sequence[StyledSpan]] = {}

    def text(self, y: int) -> str:
        line = self.document.lines[y]
        shown = printable(line[:MAX_LINE_CHARS]).expandtabs(4)
        return shown + "…" if len(line) > MAX_LINE_CHARS else shown

    def spans(self, y: int) -> Sequence[StyledSpan] | None:
        return self._spans.get(y)

    def colour(self, first: int, last: int) -> None:
        from codexlens.app.tui.preview.syntax import highlight

        y = max(0, first)
        while y <= min(last, self.height - 1):
            block = bisect_right(self._cuts, y)
            lines = range(self._cuts[block - 1], self._cuts[block])
            if y not in self._spans:
                texts = [self.text(line) for line in lines]
                spans = highlight(texts, self.document.language, self.document.path, at_top=lines[0] == 0)
                self._spans.update(zip(lines, spans, strict=True))
            y = lines.stop

    def stops(self, y: int) -> Sequence[CursorStop]:
        if y >= self.height:
            return ()
        keywords = {span.start for span in self.spans(y) or () if span.role == "keyword"}
        return [
            CursorStop(*name.span())
            for name in self._name.finditer(self.text(y))
            if name.start() not in keywords
        ]

    def start(self, line: int, highlights: Highlights) -> Offset:
        """On the name that the line defines, else on its first match."""
        if not self.height:
            return Offset(0, 0)
        y = max(0, min(line, self.height) - 1)
        text = self.text(y)
        defined = {symbol.name for symbol in self.document.symbols if symbol.line == line}
        starts = [stop.start for stop in self.stops(y) if text[stop.start : stop.end] in defined]
        starts += [start for start, _ in marked_spans(highlights, text)]
        return Offset(starts[0] if starts else 0, y)

    def crumbs(self, y: int) -> list[str]:
        # A minified line defines thousands of names; the first stands for them all.
        by_line = {symbol.line: symbol.name for symbol in reversed(self.document.enclosing(y + 1))}
        return list(reversed(by_line.values()))


def _cuts(document: Document) -> list[int]:
    """The lines where blocks start, and the end.

    A lexer can start afresh where a definition does, as that is inside no string or comment.
    """
    cuts = [0]
    height = len(document.lines)
    for start in (*(symbol.start_line - 1 for symbol in document.symbols), height):
        cuts += range(cuts[-1] + MAX_BLOCK_LINES, start, MAX_BLOCK_LINES)
        if start - cuts[-1] >= MIN_BLOCK_LINES or start == height:
            cuts.append(start)
    return cuts
