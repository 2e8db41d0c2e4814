"""The preview pane: the visible lines of its content, with the matches marked, a cursor and a breadcrumb."""

from dataclasses import replace

from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual import events
from textual.geometry import Offset, Region, clamp
from textual.message import Message
from textual.strip import Strip

from codexlens.app.tui.preview.content import CursorStop, PreviewContent, marked_code
from codexlens.app.tui.preview.gutter import Gutter
from codexlens.app.tui.state import Highlights, PreviewPosition
from codexlens.app.tui.widgets.fitting import cut_parts, plain
from codexlens.app.tui.widgets.lines import LineView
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
        self.annotations = Gutter()
        self._remark = ""
        self._clicked_at: Offset | None = None
        """Where on the screen a click put the cursor, until the user moves or scrolls."""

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
        if location := self.content.location_at(Offset(0, self.cursor.y)):
            return PreviewPosition(replace(location, column=None))
        return self.stop.link if self.stop and self.is_focused else None

    @property
    def notes(self) -> list[tuple[str, str]]:
        """What the status line says of the cursor's place, as (text, role) pairs."""
        notes = (
            (self._remark, "heading"),
            (self.annotations.note(self.cursor.y) or self.content.note, "muted"),
        )
        return [(text, role) for text, role in notes if text]

    @property
    def visible_lines(self) -> range:
        top = self.scroll_offset.y
        return range(top, min(top + self.size.height, self.content.height))

    @property
    def _gutter_width(self) -> int:
        return self.annotations.width(self.content, self.width)

    def show(self, content: PreviewContent, position: PreviewPosition | None) -> None:
        before = self.content
        self.content, self.highlights = content, position.highlights if position else ()
        self.set_extent(content.width + self._gutter_width + 1, content.height)
        if content is not before:
            self._remark = ""
        if content.location != before.location:
            self._clicked_at = None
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

    def show_gutter(self, gutter: Gutter) -> None:
        if gutter != self.annotations:
            self.annotations = gutter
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
        self._note_scrolling()
        self.jump_to(self.scroll_offset.x, self.scroll_offset.y + lines)

    def check_colours(self) -> None:
        if any(self.content.spans(y) is None for y in self.visible_lines):
            self.post_message(self.Uncoloured())

    def _place_cursor(self, cursor: Offset) -> None:
        if cursor != self.cursor:
            self._remark, self._clicked_at = "", None
        self.cursor = cursor
        self._retitle()
        self.refresh()
        self.post_message(self.Moved())

    def _note_scrolling(self) -> None:
        self.untouched, self._clicked_at = False, None

    def _scroll_to_cursor(self) -> None:
        self.untouched = True
        self.jump_to(self._left_edge(), self.content.top_line(self.cursor.y, self.size.height))

    def _left_edge(self) -> int:
        """A sideways scroll that shows the cursor's name and what ends it."""
        stop, room = self.stop, self.width - self._gutter_width
        if stop is None or room < 4:
            return 0
        text = self.content.text(self.cursor.y)
        is_last = stop == self.content.stops(self.cursor.y)[-1]
        hidden = cell_len(text if is_last else text[: stop.end + 1]) - room
        return 0 if hidden <= 0 else max(0, min(cell_len(text[: stop.start]) - 1, hidden + room // 4))

    def _retitle(self) -> None:
        whole, names = self.content.title(self.cursor.y)
        room = self.size.width - 4
        crumbs = cut_parts(plain(" › ".join(names)), room * 3 // 5, " › ").plain
        crumbs = f" › {crumbs}" if crumbs and whole else crumbs
        path = cut_parts(plain(whole), room - cell_len(crumbs), "/", keep_first=True).plain
        folder, slash, name = path.rpartition("/")
        self.set_title((folder + slash, "dim"), (name, "bold"), (crumbs, "$text-primary"))
        numbered = self.content.margin_width and self.content.height
        self.border_subtitle = f"{self.cursor.y + 1:,}/{self.content.height:,}" if numbered else ""

    def render_lines(self, crop: Region) -> list[Strip]:
        self._frame = (self.scroll_offset, self.width, self._gutter_width)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        content, gutter = self.content, self.annotations
        if not content.height:
            return self.message_line(content.empty_message, y)
        scroll, width, gutter_width = self._frame
        y += scroll.y
        if y >= content.height:
            return Strip.blank(width, self.base_style)
        is_current = y == self.cursor.y and (content.numbered or self.is_focused)
        cursor = self.stop if is_current and self.is_focused else None
        shares_commit = gutter.commit_of(y) == gutter.commit_of(self.cursor.y)
        key = (y, scroll.x, is_current, cursor and cursor.start, shares_commit)
        if key not in self.strips:
            background = "line" if is_current else content.background(y)
            margin = gutter.draw(content, y, self.cursor.y, is_current, width, self.palette)
            code = self._code(y, cursor, range(scroll.x, scroll.x + width - gutter_width), background)
            self.strips[key] = Strip.join([self.strip(margin, gutter_width, background), code])
        return self.strips[key]

    def _code(self, y: int, cursor: CursorStop | None, cells: range, background: str) -> Strip:
        """The visible cells of a line, with a sign at each end where more is hidden."""

        def sign(text: str) -> Strip:
            return self.strip(Text(text, self.palette["match"]), 1, background)

        text = self.content.text(y)
        marked = marked_code(self.content, y, self.highlights, cursor, self.palette, cells.stop)
        code = self.strip(marked, cells.stop, background).crop(cells.start, cells.stop)
        if text[: cells.start].strip():
            code = Strip.join([sign("‹"), code.crop(1)])
        if cell_len(text.rstrip()) > cells.stop:
            code = Strip.join([code.crop(0, len(cells) - 1), sign("›")])
        return code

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
        self._note_scrolling()

    on_mouse_scroll_up = on_scroll_to = on_scroll_up = on_scroll_down = on_mouse_scroll_down

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # A first click widens the pane, which moves the text from under a second one.
        if event.screen_offset == self._clicked_at:
            self._clicked_at = None
            return
        offset = event.get_content_offset(self)
        if offset is not None and (y := self.scroll_offset.y + offset.y) < self.content.height:
            cells = max(0, self.scroll_offset.x + offset.x - self._gutter_width)
            self._place_cursor(Offset(len(set_cell_size(self.content.text(y), cells)), y))
            self._clicked_at = event.screen_offset
            self.untouched = False

    def on_click(self, event: events.Click) -> None:
        if event.chain == 2:
            self.post_message(self.Followed())
