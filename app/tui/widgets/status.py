"""The lines around the panes: warnings, the status of the search and the index, and the keys."""

from collections.abc import Sequence
from functools import partial

from rich.style import Style
from rich.text import Text
from textual.strip import Strip
from textual.timer import Timer
from textual.widgets import Static

from codexlens.app.tui.keymap import KeyHint
from codexlens.app.tui.widgets.fitting import plain, spread
from codexlens.app.tui.widgets.lines import Themed
from codexlens.engine.api.indexing import Progress

BAR_WIDTH = 16
FLASH_SECONDS = 3
PATIENCE_SECONDS = 0.5
PHASES = {
    "waiting": "Waiting for another indexer",
    "scanning": "Scanning",
    "model": "Getting the model",
    "indexing": "Indexing",
    "embedding": "Embedding",
}


class Notices(Static):
    """An answer's warnings in full, as they may end in a command to run."""

    _shown: Sequence[str] = ()

    def show(self, warnings: Sequence[str]) -> None:
        if warnings != self._shown:
            self._shown = warnings
            self.display = bool(warnings)
            self.update(Text("\n").join(plain(warning) for warning in warnings))


class StatusLine(Themed):
    """What the search found on the left, and how the index is on the right."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: Sequence[tuple[str, str]] = ()
        self.flashed = ""
        self.says_working = False
        self._working_timer: Timer | None = None
        self._timer: Timer | None = None
        self.index: Progress | tuple[str, str] = ("", "plain")

    def say(self, *parts: tuple[str, str]) -> None:
        """Show (text, role) pairs."""
        said = [(text, role) for text, role in parts if text]
        if said != self.parts:
            self.parts = said
            self.refresh()

    def flash(self, message: str) -> None:
        """Answer a key with a few words, in place of the rest for a moment."""
        self.flashed = message
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(FLASH_SECONDS, partial(self.flash, "")) if message else None
        self.refresh()

    def show_working(self, is_working: bool) -> None:
        """Say that work is under way, once it has taken long enough to notice."""
        if is_working and self._working_timer is None and self.is_running:
            self._working_timer = self.set_timer(PATIENCE_SECONDS, partial(self._say_working, True))
        elif not is_working and self._working_timer:
            self._working_timer.stop()
            self._working_timer = None
            self._say_working(False)

    def _say_working(self, says_working: bool) -> None:
        if self.says_working != (says_working and self._working_timer is not None):
            self.says_working = not self.says_working
            self.refresh()

    def show_index(self, state: Progress | tuple[str, str]) -> None:
        if state != self.index:
            self.index = state
            self.refresh()

    def render_line(self, y: int) -> Strip:
        notice = "Working…" if self.says_working else self.flashed
        parts = [(notice, "heading")] if notice else self.parts
        left = Text(" · ", self.palette["faint"]).join(
            plain(text, self.palette[role]) for text, role in parts
        )
        width = self.size.width
        return self.strip(spread(left, self._index_text(width - left.cell_len), width), width)

    def _index_text(self, room: int) -> Text:
        palette = self.palette
        if not isinstance(self.index, Progress):
            text, role = self.index
            if role == "success" and room < len(text) + 4:  # Good news can give way.
                return Text(" ●", palette[role])
            return Text.assemble(("  ● ", palette[role]), (text, palette["muted"])) if text else Text()
        phase, done, total = self.index.phase, self.index.done, self.index.total
        filled = BAR_WIDTH * min(done, total) // total if total else 0
        return Text.assemble(
            (f"  {PHASES[phase]} ", palette["primary"]),
            ("━" * filled, palette["primary"]),
            ("─" * (BAR_WIDTH - filled), palette["faint"]),
            (f" {done:,}/{total:,}" if total else "", palette["muted"]),
        )


class KeyHints(Themed):
    """The footer. Textual's own mounts a widget for each key, which first paint cannot afford."""

    def __init__(self) -> None:
        super().__init__()
        self.hints: Sequence[KeyHint] = ()

    def show(self, hints: Sequence[KeyHint]) -> None:
        """Show as many as fit. The last is at the right, always."""
        if hints != self.hints:
            self.hints = hints
            self.refresh()

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        *others, last = [self._hint(*hint) for hint in self.hints] or [Text()]
        line = Text()
        for hint in others:
            if line.cell_len + hint.cell_len + 2 + last.cell_len <= width:
                line = Text.assemble(line, hint, "  ")
        return self.strip(spread(line, last, width), width)

    def _hint(self, key: str, title: str, action: str) -> Text:
        return Text.assemble(
            plain(key, self.palette["heading"]),
            (f" {title}", self.palette["muted"]),
            style=Style(meta={"action": action}),
        )
