"""Finding text in what the preview shows, stepping through its matches, and going to a line."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from textual.geometry import Offset

from codexlens.app.tui.actions import Handlers
from codexlens.app.tui.messages import AskForText, Flash, Send
from codexlens.app.tui.preview.content import PreviewContent
from codexlens.app.tui.preview.pane import PreviewPane
from codexlens.app.tui.state import Highlights
from codexlens.app.tui.workers import SerialWorker
from codexlens.engine.api.highlights import NameHighlight, Span, marked_spans


@dataclass(frozen=True)
class TypedHighlight:
    """Text as it was typed. Case matters only if it has a capital."""

    text: str

    def spans(self, text: str) -> Iterable[Span]:
        flags = re.IGNORECASE if self.text == self.text.lower() else re.NOFLAG
        return (match.span() for match in re.finditer(re.escape(self.text), text, flags))


class FileFinder:
    def __init__(self, pane: PreviewPane, lookups: SerialWorker, send: Send) -> None:
        self.handlers: Handlers = {
            "find": self._ask_for_text,
            "find_name": self._find_name,
            "next_match": lambda: self._step(pane.highlights, pane.cursor, 1),
            "previous_match": lambda: self._step(pane.highlights, pane.cursor, -1),
            "go_to_line": lambda: send(AskForText(":", self._go_to_line)),
        }
        self._pane = pane
        self._lookups = lookups
        self._send = send
        self._last_text = ""
        self._searched: tuple[PreviewContent, Highlights] | None = None
        self._found: list[Offset] = []

    def _ask_for_text(self) -> None:
        pane = self._pane
        highlights, cursor, scroll = pane.highlights, pane.cursor, pane.scroll_offset

        def restore() -> None:
            self._lookups.cancel()
            pane.mark(highlights)
            pane.move_to(cursor)
            pane.jump_to(*scroll)

        def find(text: str) -> None:
            if text:  # A match that starts at the cursor counts.
                self._step((TypedHighlight(text),), cursor - Offset(1, 0), 1)
            else:
                restore()

        def accept(text: str) -> None:
            self._last_text = text or self._last_text
            find(self._last_text)

        self._send(AskForText("/", accept, find, restore))

    def _find_name(self) -> None:
        pane = self._pane
        if pane.stop and (name := pane.name_at_cursor):
            self._step((NameHighlight(name),), Offset(pane.stop.start, pane.cursor.y), 1)

    def _step(self, highlights: Highlights, start: Offset, step: int) -> None:
        """Go to the match after (1) or before (-1) `start`, wrapping round."""

        def land(matches: list[Offset]) -> None:
            if pane.content is not content:  # The file was reloaded meanwhile.
                self._step(highlights, start, step)
                return
            pane.mark(highlights)
            if not matches:
                pane.say("No matches in this file")
                return
            here = _reading_order(start)
            if step > 0:
                index = bisect_right(matches, here, key=_reading_order) % len(matches)
            else:
                index = (bisect_left(matches, here, key=_reading_order) - 1) % len(matches)
            pane.move_to(matches[index])
            pane.say(f"{index + 1:,} of {len(matches):,}")

        pane, content = self._pane, self._pane.content
        self._send(Flash(""))
        self._lookups.run(partial(self._matches, content, highlights), land)

    def _go_to_line(self, typed: str) -> None:
        content, typed = self._pane.content, typed.strip()
        place = re.fullmatch(r"(\d+)(?::(\d+))?", str(content.height) if typed == "$" else typed)
        if not content.numbered:
            self._send(Flash("Only a file's source has line numbers."))
        elif place is None:
            self._send(Flash(typed and f"Not a line number: {typed}"))
        else:
            line, column = int(place[1]), int(place[2] or 1)
            if line > content.height:
                self._send(Flash(f"The file ends at line {content.height:,}."))
            self._pane.move_to(content.cursor_at(line, column))

    def _matches(self, content: PreviewContent, highlights: Highlights) -> list[Offset]:
        """All the matches in order. The last ones are kept, as stepping asks for them again."""
        if self._searched != (content, highlights):
            lines = range(content.height)
            self._found = [Offset(x, y) for y in lines for x, _ in marked_spans(highlights, content.text(y))]
            self._searched = (content, highlights)
        return self._found


def _reading_order(cursor: Offset) -> tuple[int, int]:
    return cursor.y, cursor.x
