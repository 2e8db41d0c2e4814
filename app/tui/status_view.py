"""What the lines around the panes say: the project and the trail, the modes, the status, and the keys."""

from codexlens.app.tui.keymap import Keymap
from codexlens.app.tui.lists.loader import ListLoader
from codexlens.app.tui.panes import Panes
from codexlens.app.tui.widgets.query_bar import QueryBar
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

    def update(self, trail: list[str], *, indexing: bool) -> None:
        """Say how things stand. It is cheap where nothing has changed."""
        request, project = self._loader.request, self._lens.project
        name = request.repo or f"{project.root.name}/{project.scope}".rstrip("/")
        self._bar.show_title("all repos" if request.repo == "all" else name, trail)
        is_known = request.mode == "auto" or not self._loader.waiting
        self._bar.show_modes(request.mode, self._panes.results.content.mode if is_known else None)
        if not self._loader.waiting:
            self._update_line(indexing)
        has_repos = bool(self._lens.members)
        self.hints.show(self._keymap.hints(self._panes.hints, self._panes.reading, self._pick, has_repos))

    def _update_line(self, indexing: bool) -> None:
        content, marks = self._panes.results.content, self._panes.results.marks.rows
        stale, error = content.stale_warning, self._loader.error
        partial_results = stale if indexing else None
        self.notices.show([*content.warnings, *([stale] if stale and not partial_results else [])])
        marked = (f"{len(marks)} marked" if marks else "", "success")
        if self._panes.reading and (notes := self._panes.previewer.pane.notes):
            self.line.say(marked, *notes)
            return
        choices = "  ".join(self._bar.completer.choices(self._loader.request.text))
        self.line.say(
            marked,
            ("" if choices else error or partial_results or content.note, "warning"),
            ("" if error else content.summary, "muted"),
            (choices and f"→ {choices}", "keyword"),
        )
