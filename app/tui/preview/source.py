"""A file's source, coloured a block at a time so that its length does not matter."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from textual.geometry import Offset

from codexlens.app.text import printable
from codexlens.app.tui.preview.content import CursorStop, PreviewContent, StyledSpan
from codexlens.app.tui.preview.markdown import link_definitions, link_stops
from codexlens.app.tui.state import Highlights
from codexlens.engine.api.highlights import marked_spans
from codexlens.engine.api.limits import MAX_LINE_CHARS
from codexlens.engine.api.results import Location
from codexlens.engine.api.views import Document

MIN_BLOCK_LINES = 20
MAX_BLOCK_LINES = 400
NAME = re.compile(r"(?<!\w)[^\W\d]\w*")
NAME_WITH_DOLLAR = re.compile(r"(?<![\w$])(?:[^\W\d]|\$(?!\{))[\w$]*")
NAME_WITH_MARK = re.compile(NAME.pattern + "(?:[?!](?!=))?")
NAMES = {
    **dict.fromkeys(("javascript", "typescript"), NAME_WITH_DOLLAR),
    **dict.fromkeys(("ruby", "elixir"), NAME_WITH_MARK),
}
"""The languages that have names such as `$fetch` and `empty?`."""
VALUE_KINDS = {"variable", "constant", "property"}
RESERVED = re.compile(
    "if|el(?:se|if|sif)|for|while|do|end|return|break|continue|switch|case|try|catch|except|finally|throws?|raise"
    "|def|fn|func?|function|class|struct|enum|interface|impl|import|export|package|extends|implements|const|let|var"
    "|public|private|protected|static|final|pub|mut|async|await|yield|new|in|is|not|and|or|as|with|unless|defer"
)
"""The keywords that the cursor skips. Lexers call many words keywords that can be names too, like `type`."""


class SourceContent(PreviewContent):
    numbered = True
    width = 2 * MAX_LINE_CHARS

    def __init__(self, location: Location, document: Document, *, is_library: bool = False) -> None:
        super().__init__(location, "This file is empty.")
        self.document = document
        self.height = len(document.lines)
        self.margin_width = max(3, len(str(self.height))) + 1
        self._path = location.path
        if location.revision:
            self._path, self.note = f"{location.path} @ {location.revision[:7]}", "An old revision"
        elif is_library:
            self._path, self.note = (
                f"{location.repo.name}/{location.path}",
                f"Library, read-only: {location.repo}",
            )
        self._name = NAMES.get(document.language, NAME)
        self._cuts = _cuts(document)
        self._spans: dict[int, Sequence[StyledSpan]] = {}

    def text(self, y: int) -> str:
        return shown_text(self.document.lines[y])

    def margin(self, y: int) -> str:
        return str(y + 1)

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
        text = self.text(y)
        links = link_stops(text, self._link_definitions) if self.document.language == "markdown" else []
        keywords = {span.start for span in self.spans(y) or () if span.role == "keyword"}
        names = [
            CursorStop(*name.span())
            for name in self._name.finditer(text)
            if not (name.start() in keywords and _is_reserved(name))
            and not any(link.start <= name.start() < link.end for link in links)
        ]
        return sorted([*links, *names], key=lambda stop: stop.start)

    def start(self, location: Location, highlights: Highlights) -> Offset:
        """On the location's column, else on the name that its line defines, else on the first match."""
        if not self.height:
            return Offset(0, 0)
        if location.column and location.column > 1:
            return self.cursor_at(location.line, location.column)
        y = self.cursor_at(location.line, 1).y
        text = self.text(y)
        defined = {symbol.name for symbol in self.document.symbols if symbol.line == location.line}
        starts = [stop.start for stop in self.stops(y) if text[stop.start : stop.end] in defined]
        starts += [start for start, _ in marked_spans(highlights, text)]
        return Offset(starts[0] if starts else 0, y)

    def cursor_at(self, line: int, column: int) -> Offset:
        y = max(0, min(line, self.height) - 1)
        before = self.document.lines[y][: min(max(column - 1, 0), MAX_LINE_CHARS)] if self.height else ""
        return Offset(len(shown_text(before)), y)

    def location_at(self, cursor: Offset) -> Location | None:
        if self.location is None or not self.height:
            return self.location
        line = self.document.lines[cursor.y][:MAX_LINE_CHARS]
        before = bisect_left(range(len(line)), cursor.x, key=lambda length: len(shown_text(line[:length])))
        return replace(self.location, line=cursor.y + 1, column=before + 1)

    def top_line(self, y: int, height: int) -> int:
        """A definition starts near the top, with as much of its comment as fits. Other lines are centred."""
        defined = next((symbol for symbol in self.document.symbols if symbol.line == y + 1), None)
        if defined is None:
            return y - (height - 1) // 2
        return y - min(defined.line - defined.start_line + 1, height // 4)

    def landmarks(self) -> Sequence[Offset]:
        symbols = self.document.symbols
        main = [symbol for symbol in symbols if symbol.kind not in VALUE_KINDS] or symbols
        places = ((each.name, each.line - 1) for each in main if each.line <= self.height)
        return [Offset(max(0, self.text(y).find(name)), y) for name, y in places]

    @cached_property
    def _link_definitions(self) -> dict[str, str]:
        return link_definitions(self.document.lines)

    def title(self, y: int) -> tuple[str, list[str]]:
        # A minified line defines thousands of names; the first stands for them all.
        by_line = {symbol.line: symbol.name for symbol in reversed(self.document.enclosing(y + 1))}
        return self._path, list(reversed(by_line.values()))


def shown_text(line: str) -> str:
    shown = printable(line[:MAX_LINE_CHARS]).expandtabs(4)
    return shown + "…" if len(line) > MAX_LINE_CHARS else shown


def _is_reserved(word: re.Match[str]) -> bool:
    """Even a reserved word can name a member, as in `promise.catch(…)` and `catch(handler) {`."""
    before, after = word.string[: word.start()], word.string[word.end() :]
    is_member = before.endswith((".", "->", "::")) or (
        after.startswith("(") and word[0] in ("catch", "finally", "new")
    )
    return not is_member and RESERVED.fullmatch(word[0]) is not None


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
