"""The preview pane: the visible lines of its content, with the matches marked, a cursor and a breadcrumb."""

from dataclasses import replace

from rich.cells import cell_len, set_cell_size
from rich.text import Span, Text
from textual import events
from textual.geometry import Offset, Region, clamp
from textual.message import Message
from textual.strip import Strip

from codexlens.app.tui.preview.content import CursorStop, PreviewContent
from codexlens.app.tui.state import Highlights, PreviewPosition
from codexlens.app.tui.widgets.fitting import cut_parts, plain
from codexlens.app.tui.widgets.lines import LineView
from codexlens.engine.api.highlights import marked_spans
from codexlens.engine.api.results import Location

SCROLL_MARGIN = 2


class PreviewPane(LineView, can_focus=True, inherit_bindings=False):
    class Uncoloured(Message):
        """Lines came into view that have no colours yet."""

    class Resized(Message):
        """The pane has a new size."""

    class Moved(Message):
        """The cursor is somewhere else."""

    class Followed(Message):
        """A name or a link was double-clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.border_title = "Preview"
        self.content = PreviewContent()
        self.highlights: Highlights = ()
        self.cursor = Offset(0, 0)
        self.untouched = True
        """Nothing has moved since the content was shown, so a new size scrolls to the cursor again."""
        self._remark = ""
        self._clicked_at: Offset | None = None

    @property
    def is_focused(self) -> bool:
        """Unlike `has_focus`, this is true at once, and stays so while an overlay is open."""
        return self.is_attached and self.screen.focused is self

    @property
    def stop(self) -> CursorStop | None:
        return self.content.stop_at(self.cursor)

    @property
    def name_at_cursor(self) -> str | None:
        stop = self.stop
        if stop is None or stop.link or stop.href:
            return None
        return self.content.text(self.cursor.y)[stop.start : stop.end]

    @property
    def name_location(self) -> Location | None:
        """Where in its file the name at the cursor starts."""
        return self.stop and self.content.location_at(Offset(self.stop.start, self.cursor.y))

    @property
    def here(self) -> PreviewPosition | None:
        """The cursor's line, or on a page the place that it links to."""
        if self.content.numbered and (location := self.content.location_at(Offset(0, self.cursor.y))):
            return PreviewPosition(replace(location, column=None))
        return self.stop.link if self.stop and self.is_focused else None

    @property
    def notes(self) -> list[tuple[str, str]]:
        """What the status line says of the cursor's place, as (text, role) pairs."""
        return [(self._remark, "heading")] if self._remark else []

    @property
    def visible_lines(self) -> range:
        top = self.scroll_offset.y
        return range(top, min(top + self.size.height, self.content.height))

    @property
    def _gutter(self) -> int:
        return max(3, len(str(self.content.height))) + 2 if self.content.numbered else 1

    def show(self, content: PreviewContent, position: PreviewPosition | None) -> None:
        before = self.content
        self.content, self.highlights = content, position.highlights if position else ()
        self.set_extent(content.width + self._gutter + 1, content.height)
        if content is not before:
            self._remark = ""
        if position is None:
            self._place_cursor(Offset(0, 0))
        elif position.cursor is None or position.cursor.y >= content.height:
            self._place_cursor(content.start(position.location, self.highlights))
        else:
            self._place_cursor(position.cursor)
        if position and position.scroll is not None:
            self.untouched = False
            self.jump_to(*position.scroll)
        else:
            self._scroll_to_cursor()
        self.redraw()
        self.check_colours()

    def mark(self, highlights: Highlights) -> None:
        """Mark these matches in place of those that the content came with."""
        self.highlights = highlights
        self.redraw()

    def say(self, remark: str) -> None:
        """Have the status line say this until the cursor moves."""
        self._remark = remark

    def move_to(self, cursor: Offset) -> None:
        """Put the cursor there, and scroll to it: a little if it is near, else as on arriving."""
        self._place_cursor(Offset(cursor.x, clamp(cursor.y, 0, max(0, self.content.height - 1))))
        self._scroll_near_cursor()

    def _scroll_near_cursor(self) -> None:
        y, top, height = self.cursor.y, self.scroll_offset.y, self.size.height
        if top - SCROLL_MARGIN <= y < top + height + SCROLL_MARGIN:
            margin = min(SCROLL_MARGIN, height // 3)
            self.jump_to(self._left_edge(), clamp(top, y + margin + 1 - height, y - margin))
        else:
            self._scroll_to_cursor()
        self.untouched = False

    def move_lines(self, lines: int) -> None:
        if abs(lines) > 1:
            self.scroll_lines(lines)
        self.move_to(self.cursor + Offset(0, lines))

    def move_names(self, step: int) -> None:
        self.move_to(self.content.next_stop(self.cursor, step))

    def move_along_line(self, end: int) -> None:
        """Go to the line's first (0) or last (-1) name."""
        if stops := self.content.stops(self.cursor.y):
            self.move_to(Offset(stops[end].start, self.cursor.y))

    def move_to_landmark(self, step: int) -> None:
        if landmark := self.content.next_landmark(self.cursor, step):
            self.move_to(landmark)
            self._scroll_to_cursor()
            self.untouched = False

    def move_to_end(self, step: int) -> None:
        self.move_to(Offset(0, step * self.content.height))

    def scroll_lines(self, lines: int) -> None:
        self.untouched = False
        self.jump_to(self.scroll_offset.x, self.scroll_offset.y + lines)

    def check_colours(self) -> None:
        if any(self.content.spans(y) is None for y in self.visible_lines):
            self.post_message(self.Uncoloured())

    def _place_cursor(self, cursor: Offset) -> None:
        if cursor != self.cursor:
            self._remark = ""
        self.cursor, self._clicked_at = cursor, None
        self._retitle()
        self.refresh()
        self.post_message(self.Moved())

    def _scroll_to_cursor(self) -> None:
        self.untouched = True
        self.jump_to(self._left_edge(), self.content.top_line(self.cursor.y, self.size.height))

    def _left_edge(self) -> int:
        """A sideways scroll that shows the cursor's name and what ends it."""
        stop, room = self.stop, self.width - self._gutter
        if stop is None or room < 4:
            return 0
        text = self.content.text(self.cursor.y)
        is_last = stop == self.content.stops(self.cursor.y)[-1]
        hidden = cell_len(text if is_last else text[: stop.end + 1]) - room
        return 0 if hidden <= 0 else min(cell_len(text[: stop.start]), hidden + room // 4)

    def _retitle(self) -> None:
        place = self.content.location
        if place is None:
            self.set_title(("Preview", "bold"))
            self.border_subtitle = ""
            return
        room = self.size.width - 4
        crumbs = cut_parts(plain(" › ".join(self.content.crumbs(self.cursor.y))), room * 3 // 5, " › ").plain
        crumbs = crumbs and f" › {crumbs}"
        whole = plain(place.path or place.repo.name)
        path = cut_parts(whole, room - cell_len(crumbs), "/", keep_first=True).plain
        folder, slash, name = path.rpartition("/")
        self.set_title((folder + slash, "dim"), (name, "bold"), (crumbs, "$text-primary"))
        numbered = self.content.numbered and self.content.height
        self.border_subtitle = f"{self.cursor.y + 1:,}/{self.content.height:,}" if numbered else ""

    def render_lines(self, crop: Region) -> list[Strip]:
        self._frame = (self.scroll_offset, self.width, self._gutter)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        content = self.content
        if not content.height:
            return self.message_line(content.empty_message, y)
        (left, top), width, gutter = self._frame
        y += top
        if y >= content.height:
            return Strip.blank(width, self.base_style)
        current = y == self.cursor.y and (content.numbered or self.is_focused)
        cursor = self.stop if current and self.is_focused else None
        key = (y, left, current, cursor and cursor.start)
        if key not in self.strips:
            background = "line" if current else "plain"
            number = f"{y + 1 if content.numbered else '':>{gutter - 1}}"
            margin = Text(number, self.palette["heading" if current else "faint"])
            margin.append("‹" if left and content.text(y)[:left].strip() else " ", self.palette["match"])
            code = self.strip(self._code(y, left + width, cursor), left + width - gutter, background)
            room = width - gutter
            parts = [self.strip(margin, gutter, background), code.crop(left, left + room)]
            if cell_len(content.text(y).rstrip()) > left + room:
                parts[1:] = (
                    parts[1].crop(0, room - 1),
                    self.strip(Text("›", self.palette["match"]), 1, background),
                )
            self.strips[key] = Strip.join(parts)
        return self.strips[key]

    def _code(self, y: int, length: int, cursor: CursorStop | None) -> Text:
        text, palette = self.content.text(y), self.palette
        spans = [
            *(self.content.spans(y) or ()),
            *((*match, "found") for match in marked_spans(self.highlights, text)),
        ]
        if cursor:
            spans.append((cursor.start, cursor.end, "cursor"))
        shown = text[:length]
        return Text(
            shown,
            spans=[
                Span(start, min(end, len(shown)), palette[role])
                for start, end, role in spans
                if start < len(shown)
            ],
        )

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.check_colours()

    def on_resize(self) -> None:
        if self.untouched:
            self._scroll_to_cursor()
        elif self.is_focused:
            self._scroll_near_cursor()
        self._retitle()
        self.redraw()
        self.check_colours()
        self.post_message(self.Resized())

    def on_focus(self) -> None:
        # Shift+Down or the wheel may have left the cursor behind.
        lines = self.visible_lines
        if lines and not self.untouched and self.cursor.y not in lines:
            self.move_to(Offset(self.cursor.x, lines[len(lines) // 2]))

    def on_mouse_scroll_down(self) -> None:
        self.untouched = False

    on_mouse_scroll_up = on_scroll_to = on_scroll_up = on_scroll_down = on_mouse_scroll_down

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # A first click widens the pane, which moves the text from under a second one.
        if event.screen_offset == self._clicked_at:
            self._clicked_at = None
            return
        offset = event.get_content_offset(self)
        if offset is not None and (y := self.scroll_offset.y + offset.y) < self.content.height:
            cells = max(0, self.scroll_offset.x + offset.x - self._gutter)
            self._place_cursor(Offset(len(set_cell_size(self.content.text(y), cells)), y))
            self._clicked_at = event.screen_offset
            self.untouched = False

    def on_click(self, event: events.Click) -> None:
        if event.chain == 2:
            self.post_message(self.Followed())
