"""The main screen. It makes the parts, hands each action to its part, and acts on their messages."""

from collections.abc import Iterable
from dataclasses import replace
from posixpath import dirname

from textual import events
from textual.app import App, ComposeResult
from textual.screen import Screen

from codexlens.app.terminal import stop_job
from codexlens.app.text import printable
from codexlens.app.tui import messages
from codexlens.app.tui.actions import ACTIONS, Handlers
from codexlens.app.tui.handoff import Handoff
from codexlens.app.tui.history import PastSearch, SearchHistory
from codexlens.app.tui.index_monitor import IndexMonitor
from codexlens.app.tui.jumps import Jumps
from codexlens.app.tui.keymap import Keymap
from codexlens.app.tui.lists.loader import ListLoader, message_content
from codexlens.app.tui.lists.pair import ListPair
from codexlens.app.tui.lists.search import SearchRequest
from codexlens.app.tui.lists.start import StartRequest, typed_request
from codexlens.app.tui.menus import Menus
from codexlens.app.tui.overlays.base import Settled
from codexlens.app.tui.panes import Panes
from codexlens.app.tui.preview.previewer import Previewer
from codexlens.app.tui.state import ExplorerState, ListRequest
from codexlens.app.tui.trail import Trail
from codexlens.app.tui.widgets.query_bar import QueryBar
from codexlens.app.tui.widgets.rows import RowClicked
from codexlens.app.tui.widgets.status import KeyHints, Notices, StatusLine
from codexlens.app.tui.workers import WorkDone, Workers
from codexlens.engine import Lens
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.vocabulary import MODES


class Explorer(Screen[None], inherit_bindings=False):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (100, "-medium"), (160, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (22, "-tall")]  # noqa: RUF012
    AUTO_FOCUS = "QueryBar"

    def __init__(
        self, app: App[list[str]], lens: Lens, request: ListRequest, *, pick: bool, allow_broad: bool
    ) -> None:
        super().__init__(id="explorer")
        self.lens = lens
        self.keymap = Keymap(lens.config.keys)
        self.trail = Trail()
        self.bar = QueryBar(self._filter_values)
        self.notices = Notices()
        self.status = StatusLine()
        self.hints = KeyHints()
        self.threads = workers = Workers(self, self._report)
        self.results = ListPair()
        self.previewer = Previewer(lens, workers)
        self.panes = Panes(self.results, self.previewer, self.bar)
        self.loader = ListLoader(lens, request, workers, self.receive)
        self.index = IndexMonitor(lens, self.loader.projects, self.status, workers, self.receive, allow_broad)
        self.handoff = Handoff(app, lens, self.results, self.previewer, workers, self.receive, pick)
        jumps = Jumps(lens, self.results, self.previewer, workers.lookups, self.receive)
        menus = Menus(app, lens, self.keymap, self.loader.projects, workers, self.receive)
        self.handlers: Handlers = {
            "next_mode": self._next_mode,
            "open": self._open,
            "back": lambda: self._travel(-1),
            "forward": lambda: self._travel(1),
            "escape": self._escape,
            "suspend": self._suspend,
            "quit": app.exit,
        }
        for part in (self.panes, self.previewer, self.index, self.handoff, jumps, menus):
            self.handlers |= part.handlers

    def compose(self) -> ComposeResult:
        self._show_request(self.loader.request)
        self._show_hints()
        yield from (self.bar, self.notices, self.panes, self.status, self.hints)

    def start(self) -> None:
        """Begin the work that waits for the first paint."""
        self._search()
        self.index.ensure()
        for problem in self.keymap.problems:
            self.receive(messages.Alert(problem))

    def on_unmount(self) -> None:
        self.index.close()
        self.loader.close()
        self.threads.close()

    @property
    def behind(self) -> bool:
        """Whether the results have yet to catch up with what was typed."""
        return self.loader.waiting or self.bar.value != self.loader.request.text

    @property
    def busy(self) -> bool:
        """Whether any work is under way."""
        return self.behind or self.loader.busy or self.index.running or self.threads.busy

    @property
    def state(self) -> ExplorerState:
        results, position = self.results, self.previewer.position
        request = self.loader.request
        return ExplorerState(request, results.content, results.selection, position, self.panes.reading)

    def perform(self, name: str) -> None:
        # Where the query cannot run yet, Tab finishes it.
        if not (name == "next_pane" and self.loader.error and self.bar.complete()):
            self.handlers[name]()
        self._show_hints()

    def receive(self, message: messages.ExplorerMessage) -> None:
        match message:
            case messages.Flash(text):
                self.status.flash(text)
            case messages.Alert(text, severity):
                self.notify(printable(text.replace("\n", " ")), severity=severity, timeout=10, markup=False)
            case messages.OfferChoices():
                from codexlens.app.tui.overlays.chooser import Chooser

                self.app.push_screen(Chooser(message))
            case messages.AskYesOrNo():
                from codexlens.app.tui.overlays.dialogs import Confirm

                self.app.push_screen(Confirm(message))
            case messages.RunAction(name):
                if ACTIONS[name].scope == "preview":
                    self.panes.set_reading(True)
                self.perform(name)
            case messages.RunSearch(text, mode, repo):
                self.panes.set_reading(False)
                self._search(text, mode, repo)
                if repo:
                    self.index.ensure()
            case messages.JumpToList(request):
                self._leave()
                self.panes.set_reading(False)
                self.previewer.as_page = False
                self._load(replace(request, mode=self.loader.request.mode, repo=self.loader.request.repo))
            case messages.JumpToPosition(position):
                self._leave()
                self.previewer.show(position)
                self.panes.set_reading(True)
            case messages.ListLoaded(content, is_new):
                if content.mode:
                    self.index.note_answer(is_stale=content.stale_warning is not None)
                self.panes.show(content, is_new=is_new)
                self._show_status()
            case messages.ListRefused(reason):
                if not self.results.rows:
                    self.panes.show(message_content(reason), is_new=False)
                self._show_status()
            case messages.IndexMissing(is_new):
                self.index.note_missing()
                self.receive(messages.ListLoaded(message_content(self.index.empty_message), is_new))
            case messages.IndexGrew():
                self.loader.refresh()
            case messages.FilesChanged():
                self.previewer.reload()
                self.handoff.follow_marks()
                self.loader.refresh()
            case messages.MarksChanged():
                self.results.repaint()
                self._show_status()
            case messages.ResultUsed():
                self._remember_search()

    def _search(self, text: str | None = None, mode: str | None = None, repo: str | None = None) -> None:
        last = self.loader.request
        self._load(
            typed_request(self.bar.value if text is None else text, mode or last.mode, repo or last.repo)
        )

    def _load(self, request: ListRequest, *, shown: bool = False) -> None:
        self.loader.load(request, shown=shown)
        self._show_request(request)

    def _next_mode(self) -> None:
        self._search(mode=MODES[(MODES.index(self.loader.request.mode) + 1) % len(MODES)])

    def _open(self) -> None:
        row = self.results.current
        if self.loader.error:
            self.receive(messages.Alert(self.loader.error))
        elif row and row.search:
            self._search(row.search.text, row.search.mode)
        elif row and row.shows == "folder" and self.previewer.location == row.location:
            self.panes.set_reading(True)
        else:
            self.handoff.open()

    def _escape(self) -> None:
        if self.trail.behind:
            self._travel(-1)
        elif self.panes.reading:
            self.panes.set_reading(False)
        else:
            self.app.exit()

    def _suspend(self) -> None:
        if not self.app.is_headless:
            with self.app.suspend():
                stop_job()
            self.receive(messages.FilesChanged())

    def _leave(self) -> None:
        self._remember_search()
        self.trail.leave(self.state)

    def _travel(self, step: int) -> None:
        if state := self.trail.travel(self.state, step):
            self.panes.restore(state)
            self._load(state.request, shown=True)
            self._show_status()

    def _remember_search(self) -> None:
        """Put the search into the history, now that it has led somewhere."""

        def show_on_start_screen(_: None) -> None:
            if isinstance(self.loader.request, StartRequest):  # It may have been read before the write ended.
                self.loader.refresh()

        request, here = self.loader.request, self.previewer.location
        if isinstance(request, SearchRequest) and here:
            past = PastSearch(request.text, request.mode, here.path, here.line)
            self.threads.writes.run(lambda: SearchHistory(here.repo).add(past), show_on_start_screen)

    def _report(self, error: Exception) -> None:
        expected = isinstance(error, CodexlensError | OSError)
        self.receive(messages.Alert(str(error) if expected else f"Unexpected error: {error!r}", "error"))

    def _show_request(self, request: ListRequest) -> None:
        self.status.flash("")
        if self.bar.value != request.text:
            self.bar.set_text(request.text)
        project = self.lens.project
        name = request.repo or f"{project.root.name}/{project.scope}".rstrip("/")
        self.bar.show_project("all repos" if request.repo == "all" else name)
        self.bar.show_modes(request.mode, self.results.content.mode if request.mode == "auto" else None)

    def _show_status(self) -> None:
        content, request, marks = self.results.content, self.loader.request, self.results.marks.rows
        self.bar.show_modes(request.mode, content.mode)
        stale = content.stale_warning
        partial_results = stale if self.index.running else None
        self.notices.show([*content.warnings, *([stale] if stale and not partial_results else [])])
        choices = "  ".join(self.bar.completer.choices(request.text))
        error = self.loader.error
        self.status.say(
            (f"{len(marks)} marked" if marks else "", "success"),
            ("" if choices else error or partial_results or content.note, "warning"),
            ("" if error else content.summary, "muted"),
            (choices and f"→ {choices}", "keyword"),
        )

    def _show_hints(self) -> None:
        reading, has_repos = self.panes.reading, bool(self.lens.members)
        self.hints.show(self.keymap.hints(reading=reading, pick=self.handoff.pick, has_repos=has_repos))

    def _filter_values(self, key: str) -> Iterable[str]:
        if key == "file":
            paths = [row.location.path for row in self.results.rows]
            return dict.fromkeys([*sorted(f"{dirname(path)}/" for path in paths if "/" in path), *paths])
        return self.lens.members if key == "repo" else ()

    def on_work_done(self, message: WorkDone) -> None:
        message.stop()
        message.show()
        self.loader.catch_up()
        self.app.post_message(Settled())

    def on_input_changed(self) -> None:
        if self.bar.value != self.loader.request.text:
            self._search()

    def on_descendant_focus(self) -> None:
        if self.focused:
            self.panes.set_reading(self.focused is self.previewer.pane)
            self._show_hints()

    def on_row_clicked(self, click: RowClicked) -> None:
        self.panes.select("pages" if click.rows is self.results.lists["pages"] else "symbols", click.index)
        if click.chosen:
            self._open()

    def on_click(self, event: events.Click) -> None:
        if mode := event.style.meta.get("mode"):
            self.receive(messages.RunSearch(mode=mode))
        elif action := event.style.meta.get("action"):
            self.perform(action)

    def on_preview_pane_uncoloured(self) -> None:
        self.previewer.colour_visible()

    def on_preview_pane_resized(self) -> None:
        self.previewer.refit()

    def on_preview_pane_followed(self) -> None:
        self.perform("definition")
