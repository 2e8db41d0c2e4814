"""What the preview can show: lines of text, with colours, and with stops for the cursor."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Offset

from codexlens.app.tui.state import Highlights, PreviewPosition
from codexlens.engine.api.highlights import marked_spans
from codexlens.engine.api.results import Location


class StyledSpan(NamedTuple):
    """Characters of a line that have a role in the palette."""

    start: int
    end: int
    role: str


class CursorStop(NamedTuple):
    """Where the cursor can rest: a name in source, or a link on a page."""

    start: int
    end: int
    link: PreviewPosition | None = None


class PreviewContent:
    """Content that is nothing but a message. Lines count from 0 here."""

    numbered = False
    width = 0
    height = 0

    def __init__(self, location: Location | None = None, empty_message: str = "") -> None:
        self.location = location
        self.empty_message = empty_message

    def text(self, y: int) -> str:
        return ""

    def spans(self, y: int) -> Sequence[StyledSpan] | None:
        """None until `colour` has reached this line."""
        return ()

    def colour(self, first: int, last: int) -> None:
        """Work out the spans of these lines. It may be slow."""

    def stops(self, y: int) -> Sequence[CursorStop]:
        return ()

    def start(self, line: int, highlights: Highlights) -> Offset:
        """Where the cursor starts, for a place on this line of the file."""
        return Offset(0, 0)

    def crumbs(self, y: int) -> list[str]:
        """The names of what encloses a line, outermost first."""
        return []

    def stop_at(self, cursor: Offset) -> CursorStop | None:
        """The stop on the cursor's line that is nearest to it."""
        return min(
            self.stops(cursor.y),
            key=lambda stop: max(stop.start - cursor.x, cursor.x - stop.end + 1, 0),
            default=None,
        )

    def next_stop(self, cursor: Offset, step: int) -> Offset:
        """The stop after (1) or before (-1) the cursor's, on this line or a near one."""
        here = self.stop_at(cursor)
        for y in range(cursor.y, self.height if step > 0 else -1, step)[:200]:
            for stop in self.stops(y)[::step]:
                if y != cursor.y or here is None or (stop.start - here.start) * step > 0:
                    return Offset(stop.start, y)
        return cursor

    def next_match(self, cursor: Offset, step: int, highlights: Highlights) -> Offset | None:
        """The match after (1) or before (-1) the cursor, wrapping round. It may be slow."""
        for distance in range(self.height + 1 if self.height else 0):
            y = (cursor.y + distance * step) % self.height
            for start, _ in marked_spans(highlights, self.text(y))[::step]:
                if distance or (start - cursor.x) * step > 0:
                    return Offset(start, y)
        return None
