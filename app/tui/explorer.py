"""The main screen. It makes the parts, hands each action to its part, and acts on their messages."""

from collections.abc import Iterable
from posixpath import dirname

from textual import events
from textual.app import App, ComposeResult
from textual.screen import Screen

from codexlens.app.terminal import stop_job
from codexlens.app.text import printable
from codexlens.app.tui import messages
from codexlens.app.tui.actions import ACTIONS, Handlers
from codexlens.app.tui.handoff import Handoff
from codexlens.app.tui.history_jumps import HistoryJumps
from codexlens.app.tui.index_monitor import IndexMonitor
from codexlens.app.tui.jumps import Jumps
from codexlens.app.tui.keymap import Keymap
from codexlens.app.tui.layout import MEDIUM_WIDTH, TALL_HEIGHT, WIDE_WIDTH
from codexlens.app.tui.lists.loader import ListLoader, message_content
from codexlens.app.tui.lists.pair import ListPair
from codexlens.app.tui.lists.start import StartRequest
from codexlens.app.tui.menus import Menus
from codexlens.app.tui.navigator import Navigator
from codexlens.app.tui.overlays.base import Settled
from codexlens.app.tui.panes import Panes
from codexlens.app.tui.preview.finding import FileFinder
from codexlens.app.tui.preview.previewer import Previewer
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.recents import Recents
from codexlens.app.tui.state import ListRequest
from codexlens.app.tui.status_view import StatusView
from codexlens.app.tui.widgets.query_bar import QueryBar
from codexlens.app.tui.widgets.rows import RowClicked
from codexlens.app.tui.workers import WorkDone, Workers
from codexlens.engine import Lens
from codexlens.engine.api.errors import CodexlensError


class Explorer(Screen[None], inherit_bindings=False):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (MEDIUM_WIDTH, "-medium"), (WIDE_WIDTH, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL_HEIGHT, "-tall")]  # noqa: RUF012
    AUTO_FOCUS = "QueryBar"

    def __init__(
        self, app: App[list[str]], lens: Lens, request: ListRequest, *, pick: bool, allow_broad: bool
    ) -> None:
        super().__init__(id="explorer")
        send = self.receive
        self.lens = lens
        projects = ProjectLookup(lens)
        self.keymap = Keymap(lens.config.keys)
        self.threads = threads = Workers(self, self._report)
        self.bar = QueryBar(self._filter_values)
        self.results = ListPair()
        self.previewer = Previewer(projects, threads)
        self.panes = Panes(self.results, self.previewer, self.bar)
        self.loader = ListLoader(projects, request, self._may_reorder, threads, send)
        self.navigator = Navigator(self.loader, self.panes, self.bar, send, pick)
        self.status = StatusView(lens, self.keymap, self.loader, self.panes, self.bar, pick)
        self.index = IndexMonitor(lens, self.loader.projects, self.status.line, threads, send, allow_broad)
        self.handoff = Handoff(app, projects, self.results, self.previewer, threads, send, pick)
        self._recents = Recents(lens, threads.writes, send)
        self.handlers: Handlers = {"open": self._open, "suspend": self._suspend, "quit": app.exit}
        for part in (
            self.panes,
            self.previewer,
            self.navigator,
            self.index,
            self.handoff,
            HistoryJumps(projects, self.previewer, threads.lookups, send),
            Jumps(projects, self.results, self.previewer, threads.lookups, send),
            FileFinder(self.previewer.pane, threads.lookups, send),
            Menus(app, lens, self.keymap, self.loader.projects, threads, send),
        ):
            self.handlers |= part.handlers

    def compose(self) -> ComposeResult:
        self.bar.set_text(self.loader.request.text)
        self._update_status()
        yield from (self.bar, self.status.notices, self.panes, self.status.line, self.status.hints)

    def start(self) -> None:
        """Begin the work that waits for the first paint."""
        self.navigator.search()
        self.index.ensure()
        for problem in self.keymap.problems:
            self.receive(messages.Alert(problem))

    def on_unmount(self) -> None:
        self._recents.save()
        self.index.close()
        self.loader.close()
        self.threads.close()

    @property
    def behind(self) -> bool:
        """Whether the results have yet to catch up with what was typed."""
        return self.loader.waiting or self.bar.text != self.loader.request.text

    @property
    def busy(self) -> bool:
        """Whether any work is under way."""
        is_loading = self.behind or self.loader.busy or self.threads.busy
        return is_loading or self.index.running or self.panes.will_rearrange

    @property
    def is_stuck(self) -> bool:
        """Whether keys have been waiting for so long that the status line says so."""
        return self.status.line.says_working

    def give_up(self) -> None:
        """Call off what the keys are waiting for."""
        if self.threads.lookups.busy:
            self.threads.lookups.cancel()
            self._update_status()
        else:
            self.perform("escape")

    def perform(self, name: str) -> None:
        completes_query = name in ("preview", "next_pane") and self.loader.error and self.bar.complete()
        if not completes_query:
            self.handlers[name]()
        self._update_status()

    def receive(self, message: messages.ExplorerMessage) -> None:
        match message:
            case messages.Flash(text):
                self.status.line.flash(text)
            case messages.Alert(text, severity):
                self.notify(printable(text.replace("\n", " ")), severity=severity, timeout=10, markup=False)
            case messages.OfferChoices() | messages.AskYesOrNo() | messages.AskForText() | messages.Peek():
                from codexlens.app.tui.overlays.opening import overlay_for

                self.app.push_screen(overlay_for(message))
            case messages.CopyText(text, description):
                self.handoff.copy(text, description)
            case messages.RunAction(name):
                if ACTIONS[name].scope == "preview":
                    self.panes.set_reading(True)
                self.perform(name)
            case messages.RunSearch(text, mode, repo):
                self.panes.set_reading(False)
                self.navigator.search(text, mode, repo)
                if repo:
                    self.index.ensure()
            case messages.JumpToList(request):
                self.navigator.jump_to_list(request)
            case messages.JumpToPosition(position):
                self.navigator.jump_to_position(position)
            case messages.ListLoaded(content, is_new):
                if content.mode:
                    self.index.note_answer(is_stale=content.stale_warning is not None)
                self.panes.show(content, is_new=is_new)
            case messages.ListRefused(reason) if not self.results.rows:
                self.panes.show(message_content(reason), is_new=False)
            case messages.IndexMissing(is_new):
                self.index.note_missing()
                self.panes.show(message_content(self.index.empty_message), is_new=is_new)
            case messages.IndexGrew():
                self.loader.refresh()
            case messages.HistoryChanged() if isinstance(self.loader.request, StartRequest):
                self.loader.refresh()
            case messages.FilesChanged():
                self.previewer.reload()
                self.handoff.follow_marks()
                self.loader.refresh()
            case messages.MarksChanged():
                self.results.repaint()
            case messages.ResultUsed():
                self.results.touched = True
                self._recents.note_use(self.loader.request, self.previewer.here)

    def _may_reorder(self) -> bool:
        return self.is_active and not (self.results.touched or self.panes.reading)

    def _open(self) -> None:
        row = self.results.current
        if self.loader.error:
            self.receive(messages.Alert(self.loader.error))
        elif row and row.search:
            self.navigator.search(row.search.text, row.search.mode)
        elif row and row.opens_in_preview and self.previewer.shows(row):
            self.panes.set_reading(True)
        else:
            self.handoff.open()

    def _suspend(self) -> None:
        if not self.app.is_headless:
            with self.app.suspend():
                stop_job()
            self.receive(messages.FilesChanged())

    def _report(self, error: Exception) -> None:
        expected = isinstance(error, CodexlensError | OSError)
        self.receive(messages.Alert(str(error) if expected else f"Unexpected error: {error!r}", "error"))

    def _update_status(self) -> None:
        self.status.update(
            self.navigator.trail, indexing=self.index.running, looking_up=self.threads.lookups.busy
        )
        if self.panes.reading:
            self._recents.note_place(self.previewer.here)

    def _filter_values(self, key: str) -> Iterable[str]:
        if key == "file":
            paths = [row.location.path for row in self.results.rows]
            return dict.fromkeys([*sorted(f"{dirname(path)}/" for path in paths if "/" in path), *paths])
        return self.lens.members if key == "repo" else ()

    def on_work_done(self, message: WorkDone) -> None:
        message.stop()
        message.show()
        self.loader.catch_up()
        self._update_status()
        self.app.post_message(Settled())

    def on_input_changed(self) -> None:
        self.navigator.follow_bar()
        self._update_status()

    def on_descendant_focus(self) -> None:
        if self.focused and self.panes.reading != self.previewer.pane.is_focused:
            self.panes.set_reading(not self.panes.reading)
        self._update_status()

    def on_row_clicked(self, click: RowClicked) -> None:
        self.panes.select("pages" if click.rows is self.results.lists["pages"] else "symbols", click.index)
        if click.chosen:
            self.perform("open")

    def on_click(self, event: events.Click) -> None:
        if mode := event.style.meta.get("mode"):
            self.navigator.switch(mode)
            self._update_status()
        elif action := event.style.meta.get("action"):
            self.perform(action)

    def on_preview_pane_moved(self) -> None:
        self._update_status()

    def on_preview_pane_uncoloured(self) -> None:
        self.previewer.colour_visible()

    def on_preview_pane_resized(self) -> None:
        self.previewer.refit()

    def on_preview_pane_followed(self) -> None:
        self.perform("definition")
