"""What the lines around the panes say: the project and the trail, the modes, the status, and the keys."""

from codexlens.app.text import printable
from codexlens.app.tui.actions import BLAME_HINTS, LIST_HINTS, NARROWED_HINTS, TREE_HINTS
from codexlens.app.tui.keymap import Keymap
from codexlens.app.tui.lists.loader import ListLoader
from codexlens.app.tui.lists.narrowing import NarrowableRequest
from codexlens.app.tui.lists.tree import TreeRequest
from codexlens.app.tui.panes import Panes
from codexlens.app.tui.state import ListRequest
from codexlens.app.tui.widgets.query_bar import PLACEHOLDER, QueryBar
from codexlens.app.tui.widgets.status import KeyHints, Notices, StatusLine
from codexlens.engine import Lens


class StatusView:
    def __init__(
        self, lens: Lens, keymap: Keymap, loader: ListLoader, panes: Panes, bar: QueryBar, pick: bool
    ) -> None:
        self.notices = Notices()
        self.line = StatusLine()
        self.hints = KeyHints()
        self._lens = lens
        self._keymap = keymap
        self._loader = loader
        self._panes = panes
        self._bar = bar
        self._pick = pick

    def update(self, trail: list[str], *, indexing: bool, looking_up: bool) -> None:
        """Say how things stand. It is cheap where nothing has changed."""
        request, project = self._loader.request, self._lens.project
        name = request.repo or f"{project.root.name}/{project.scope}".rstrip("/")
        self._bar.show_title("all repos" if request.repo == "all" else name, trail)
        is_known = request.mode == "auto" or not self._loader.waiting
        self._bar.show_modes(*request.switcher, self._panes.results.content.mode if is_known else None)
        self._bar.placeholder = _placeholder(request)
        self.line.show_working(looking_up or self._loader.waiting or self._panes.previewer.loading)
        if not self._loader.waiting:
            self._update_line(indexing)
        has_repos = bool(self._lens.members)
        self.hints.show(self._keymap.hints(self._hints(), self._panes.reading, self._pick, has_repos))

    def _hints(self) -> tuple[str, ...]:
        request, pane = self._loader.request, self._panes.previewer.pane
        if self._panes.reading:
            return pane.content.hints if pane.annotations.blame is None else BLAME_HINTS
        if isinstance(request, NarrowableRequest):
            hints = TREE_HINTS if isinstance(request, TreeRequest) else NARROWED_HINTS
            return tuple(name for name in hints if name != "next_mode" or len(request.SUBSETS) > 1)
        return LIST_HINTS

    def _update_line(self, indexing: bool) -> None:
        content, marks = self._panes.results.content, self._panes.results.marks.rows
        stale, error = content.stale_warning, self._loader.error
        partial_results = stale if indexing else None
        self.notices.show([*content.warnings, *([stale] if stale and not partial_results else [])])
        marked = (f"{len(marks)} marked" if marks else "", "success")
        if self._panes.reading and (notes := self._panes.previewer.pane.notes):
            self.line.say(marked, *notes)
            return
        choices = "  ".join(self._bar.completer.choices(self._bar.value))
        row = self._panes.results.current
        row_note = row.note if row and not error else ""
        self.line.say(
            marked,
            (row_note, "warning"),
            ("" if choices or row_note else error or partial_results or content.note, "warning"),
            ("" if error else content.summary, "muted"),
            (choices and f"→ {choices}", "keyword"),
        )


def _placeholder(request: ListRequest) -> str:
    if isinstance(request, NarrowableRequest):
        return f"Type to narrow the {printable(request.label)}    file:  kind:  -word"
    return PLACEHOLDER
