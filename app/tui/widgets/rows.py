"""A list with a selection. Subclasses say how a row looks."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from rich.text import Text
from textual import events
from textual.geometry import clamp
from textual.message import Message
from textual.strip import Strip

from codexlens.app.tui.marks import Marks
from codexlens.app.tui.state import Highlights, ListPosition, ListRow, ListSection
from codexlens.app.tui.widgets.fitting import plain
from codexlens.app.tui.widgets.lines import LineView

Item = TypeVar("Item")
GUTTER = 2


class RowClicked(Message):
    """A row was clicked; `chosen` on a double click."""

    def __init__(self, index: int, chosen: bool, rows: LineView) -> None:
        super().__init__()
        self.index = index
        self.chosen = chosen
        self.rows = rows


class SelectList(LineView, Generic[Item]):
    HEADER: ClassVar[int] = 0
    """Lines that stay at the top."""

    def __init__(self) -> None:
        super().__init__()
        self.items: Sequence[Item] = ()
        self.empty_message = ""
        self.selected = 0
        self.active = True
        self.row_height = 1

    def draw(self, index: int, width: int) -> list[Text]:
        """The `row_height` lines of a row."""
        raise NotImplementedError

    def draw_header(self, width: int) -> Text:
        return Text()

    def is_marked(self, index: int) -> bool:
        return False

    def is_dimmed(self, index: int) -> bool:
        return False

    def measure(self) -> None:
        """Work out whatever depends on the items and the size."""

    @property
    def current(self) -> Item | None:
        return self.items[self.selected] if self.items else None

    @property
    def page_size(self) -> int:
        return max(1, (self.size.height - self.HEADER) // self.row_height)

    @property
    def position(self) -> ListPosition:
        return ListPosition(self.selected, self.scroll_offset.y)

    def fill(self, items: Sequence[Item], position: ListPosition) -> None:
        self.items = items
        self.measure()
        self.set_extent(0, self.HEADER + len(items) * self.row_height)
        self.jump_to(0, position.top)
        self.select(position.selected)
        self.redraw()

    def select(self, index: int) -> None:
        self.selected = clamp(index, 0, max(0, len(self.items) - 1))
        first, room = self.selected * self.row_height, self.size.height - self.HEADER
        if room > 0:
            self.jump_to(0, min(first, max(self.scroll_offset.y, first + self.row_height - room)))
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if not self.items and self.empty_message:
            return self.message_line(self.empty_message, y)
        width = self.width
        if y < self.HEADER:
            return self.strip(Text.assemble(" " * GUTTER, self.draw_header(width - GUTTER)), width)
        index, part = divmod(self.scroll_offset.y + y - self.HEADER, self.row_height)
        if index >= len(self.items):
            return Strip.blank(width, self.base_style)
        selected, marked = self.active and index == self.selected, self.is_marked(index)
        key = (index, selected, marked)
        if (key, part) not in self.strips:
            for number, text in enumerate(self.draw(index, width - GUTTER)):
                if self.is_dimmed(index) and not selected:
                    text.stylize(self.palette["faint"])
                line = Text.assemble(
                    ("▌" if selected else " ", self.palette["primary"]),
                    ("●" if marked and number == 0 else " ", self.palette["success"]),
                    text,
                )
                self.strips[key, number] = self.strip(line, width, "selected" if selected else "plain")
        return self.strips[key, part]

    def on_resize(self) -> None:
        self.fill(self.items, self.position)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y >= self.HEADER:
            index = (self.scroll_offset.y + offset.y - self.HEADER) // self.row_height
            if index < len(self.items):
                self.post_message(RowClicked(index, event.chain > 1, self))


class RowList(SelectList[ListRow]):
    """One of the two lists of results."""

    def __init__(self, section: ListSection, marks: Marks) -> None:
        super().__init__()
        self.active = False
        self.section = section
        self.highlights: Highlights = ()
        self.border_title = section.title
        self._marks = marks

    @property
    def lines_needed(self) -> int:
        """The height that would show all of it."""
        if self.items:
            return self.HEADER + len(self.items) * self.row_height
        tips = self.empty_message.count("\n")
        return 2 * tips + 3 if tips else 1

    def show(self, section: ListSection, highlights: Highlights, position: ListPosition) -> None:
        self.section, self.highlights, self.empty_message = section, highlights, section.empty_message
        self.fill(section.rows, position)

    def fill(self, items: Sequence[ListRow], position: ListPosition) -> None:
        section, total = self.section, f" {len(items):,}" if items and not items[0].tree else ""
        if section.total and section.total != len(items):
            total = f" {len(items):,} of {section.total:,}"
        total += "+" if section.truncated else ""
        self.set_title((plain(self.section.title).plain, "bold"), (total, "dim"))
        super().fill(items, position)

    def is_marked(self, index: int) -> bool:
        return self.items[index].location in self._marks

    def is_dimmed(self, index: int) -> bool:
        return self.items[index].dimmed
