"""What stands to the left of the preview's lines: their numbers, uncommitted changes, and blame."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from rich.text import Text

from codexlens.app.tui.preview.content import PreviewContent
from codexlens.app.tui.widgets.fitting import cut_end, plain
from codexlens.styles.palette import Palette

if TYPE_CHECKING:
    from codexlens.engine.api.history import BlameLine, Commit, LineStatus

CHANGE_SIGNS = {"added": ("▎", "success"), "modified": ("▎", "warning"), "deleted": ("▁", "error")}
BLAME_WIDTH = 32
SHORT_BLAME_WIDTH = 16
MIN_WIDTH_FOR_AUTHORS = 90


class Gutter(NamedTuple):
    """Lines count from 1 in both tables. `blame` is None while it is off, and fills up as git answers."""

    changes: Mapping[int, LineStatus] = MappingProxyType({})
    blame: Mapping[int, BlameLine] | None = None

    def width(self, content: PreviewContent, pane_width: int) -> int:
        return self._blame_width(pane_width) + content.margin_width + 1

    def commit_of(self, y: int) -> str | None:
        """The hash of a line's commit, "" for a line that is not committed, or None if it is not known."""
        line = self.blame.get(y + 1) if self.blame else None
        return None if line is None else line.commit.hash if line.commit else ""

    def note(self, y: int) -> str:
        """What the status line says of a line's commit."""
        line = self.blame.get(y + 1) if self.blame else None
        if line is None:
            return "" if self.blame is None else "Blaming…"
        return commit_summary(line.commit) if line.commit else "Not committed yet"

    def draw(
        self,
        content: PreviewContent,
        y: int,
        cursor_y: int,
        is_current: bool,
        pane_width: int,
        palette: Palette,
    ) -> Text:
        number = f"{content.margin(y):>{content.margin_width}}"
        sign, role = CHANGE_SIGNS.get(self.changes.get(y + 1, ""), (" ", "plain"))
        number_role = "heading" if is_current else "faint"
        margin = Text.assemble((number, palette[number_role]), (sign, palette[role]))
        if self.blame is None:
            return margin
        width = self._blame_width(pane_width)
        is_cursors = self.commit_of(y) == self.commit_of(cursor_y)
        label = plain(self._blame_label(y, width), palette["primary" if is_cursors else "faint"])
        return Text.assemble(cut_end(label, width, pad=True), margin)

    def _blame_width(self, pane_width: int) -> int:
        if self.blame is None:
            return 0
        return BLAME_WIDTH if pane_width >= MIN_WIDTH_FOR_AUTHORS else SHORT_BLAME_WIDTH

    def _blame_label(self, y: int, width: int) -> str:
        line = self.blame.get(y + 1) if self.blame else None
        if line is None or line.commit is None:
            return "not committed" if line else ""
        commit = line.commit
        if width < BLAME_WIDTH:
            return f"{commit.hash[:7]} {commit.date:%Y-%m}"
        return commit_label(commit)


def commit_label(commit: Commit) -> str:
    return f"{commit.hash[:7]} {commit.date:%Y-%m-%d} {commit.author}"


def commit_summary(commit: Commit) -> str:
    return f"{commit_label(commit)}: {commit.subject}"
