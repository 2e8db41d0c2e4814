"""What the preview can show: lines of text, with colours, and with stops for the cursor."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Span, Text
from textual.geometry import Offset

from codexlens.app.tui.actions import SOURCE_HINTS
from codexlens.app.tui.state import Highlights, PreviewPosition
from codexlens.engine.api.highlights import marked_spans
from codexlens.engine.api.results import Location
from codexlens.styles.palette import Palette


class StyledSpan(NamedTuple):
    """Characters of a line that have a role in the palette."""

    start: int
    end: int
    role: str


class CursorStop(NamedTuple):
    """Where the cursor can rest: a name or a link."""

    start: int
    end: int
    link: PreviewPosition | None = None
    href: str = ""
    """The destination of a Markdown link, as it is written."""


class PreviewContent:
    """Content that is nothing but a message. Lines count from 0 here."""

    numbered = False
    """Its lines are a file's lines."""
    hints: tuple[str, ...] = SOURCE_HINTS
    note = ""
    """What the status line says of it."""
    margin_width = 0
    width = 0
    height = 0

    def __init__(self, location: Location | None = None, empty_message: str = "") -> None:
        self.location = location
        self.empty_message = empty_message

    def text(self, y: int) -> str:
        return ""

    def margin(self, y: int) -> str:
        """A line's number, in at most `margin_width` characters."""
        return ""

    def background(self, y: int) -> str:
        return "plain"

    def spans(self, y: int) -> Sequence[StyledSpan] | None:
        """None until `colour` has reached this line."""
        return ()

    def colour(self, first: int, last: int) -> None:
        """Work out the spans of these lines. It may be slow."""

    def stops(self, y: int) -> Sequence[CursorStop]:
        return ()

    def start(self, location: Location, highlights: Highlights) -> Offset:
        """Where the cursor starts."""
        return Offset(0, 0)

    def cursor_at(self, line: int, column: int) -> Offset:
        """Where a character of the file is shown."""
        return Offset(column - 1, line - 1)

    def location_at(self, cursor: Offset) -> Location | None:
        """The character of a file that is shown there."""
        return None

    def top_line(self, y: int, height: int) -> int:
        """The first line to show, in a pane of this height, for the cursor to arrive on line `y`."""
        return 0 if y < height else y - height // 2

    def landmarks(self) -> Sequence[Offset]:
        """Its definitions, or whatever else it is read by, in order."""
        return ()

    def title(self, y: int) -> tuple[str, list[str]]:
        """A path, and the names of what encloses a line, outermost first."""
        return (self.location.path or self.location.repo.name if self.location else "Preview"), []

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

    def next_landmark(self, cursor: Offset, step: int) -> Offset | None:
        """The first landmark on a line after (1) or before (-1) the cursor's."""
        return next((each for each in self.landmarks()[::step] if (each.y - cursor.y) * step > 0), None)


def marked_code(
    content: PreviewContent,
    y: int,
    highlights: Highlights,
    cursor: CursorStop | None,
    palette: Palette,
    length: int,
) -> Text:
    """The first `length` characters of a line, with its colours, its matches and the cursor."""
    text = content.text(y)
    spans = [*(content.spans(y) or ()), *((*match, "found") for match in marked_spans(highlights, text))]
    if cursor:
        spans.append((cursor.start, cursor.end, "cursor"))
    shown = text[:length]
    styled = [
        Span(start, min(end, len(shown)), palette[role]) for start, end, role in spans if start < len(shown)
    ]
    return Text(shown, spans=styled)
