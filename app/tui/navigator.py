"""Moving from one state of the explorer to the next: new searches, jumps, and back and forward."""

from dataclasses import replace

from codexlens.app.tui.actions import Focus, Handlers
from codexlens.app.tui.lists.loader import ListLoader
from codexlens.app.tui.lists.narrowing import NarrowableRequest
from codexlens.app.tui.lists.search import SearchRequest
from codexlens.app.tui.lists.start import StartRequest, typed_request
from codexlens.app.tui.lists.tree import TreeRequest
from codexlens.app.tui.messages import Flash, ResultUsed, RunAction, Send
from codexlens.app.tui.panes import Panes
from codexlens.app.tui.state import ExplorerState, ListRequest, PreviewPosition
from codexlens.app.tui.widgets.query_bar import MAX_TYPED_CHARS, QueryBar

MAX_JUMPS = 100


class Navigator:
    def __init__(self, loader: ListLoader, panes: Panes, bar: QueryBar, send: Send, pick: bool) -> None:
        self.behind: list[ExplorerState] = []
        self.ahead: list[ExplorerState] = []
        self.handlers: Handlers = {
            "next_mode": self._next_mode,
            "new_search": self._new_search,
            "expand": self._expand,
            "collapse": self._collapse,
            "back": lambda: self._travel(self.behind, self.ahead),
            "forward": lambda: self._travel(self.ahead, self.behind),
            "escape": lambda: self._escape(may_quit=pick),
            "escape_or_quit": lambda: self._escape(may_quit=True),
        }
        self._loader = loader
        self._panes = panes
        self._bar = bar
        self._send = send

    @property
    def trail(self) -> list[str]:
        """A few words for each state that Esc goes back through, and for this one."""
        states = [*self.behind, self._state] if self.behind else []
        return [state.label for state in states]

    @property
    def focus(self) -> Focus:
        if self._panes.reading:
            return "preview"
        return "tree" if isinstance(self._loader.request, TreeRequest) else "list"

    @property
    def _state(self) -> ExplorerState:
        return self._panes.state(self._loader.request)

    def search(self, text: str | None = None, mode: str | None = None, repo: str | None = None) -> None:
        """Search. None keeps what the query bar has."""
        last, text = self._loader.request, self._bar.text if text is None else text
        self._load(typed_request(text, mode or last.mode, repo or last.repo))

    def follow_bar(self) -> None:
        """Act on what was typed: narrow the list if it is of that kind, and else search."""
        request = self._loader.request
        if self._bar.text == request.text:
            return
        if isinstance(request, NarrowableRequest):
            self._loader.narrow(replace(request, text=self._bar.text))
        else:
            self.search()

    def paste(self, text: str) -> None:
        """A few words are typed. Anything longer, or pasted into the preview, is a search of its own."""
        lines = text.strip("\r\n").splitlines()
        if len(lines) <= 1 and len(text) <= MAX_TYPED_CHARS and not self._panes.reading:
            self._bar.type_text("".join(lines))
        else:
            self._new_search("\n".join(lines), "auto" if len(lines) > 1 else None)

    def switch(self, choice: str) -> None:
        """Take one of the choices under the query bar: a list's subset, or else a search mode."""
        self._panes.set_reading(False)
        request = self._loader.request
        if isinstance(request, NarrowableRequest):
            self._loader.narrow(replace(request, subset=choice))
        else:
            self.search(mode=choice)

    def jump_to_list(self, request: ListRequest) -> None:
        last = self._loader.request
        self._leave()
        self._panes.start_list()
        self._load(
            replace(request, mode="auto" if isinstance(request, SearchRequest) else last.mode, repo=last.repo)
        )

    def jump_to_position(self, position: PreviewPosition) -> None:
        self._leave()
        self._send(Flash(""))
        self._panes.read(position)

    def _new_search(self, text: str = "", mode: str | None = None) -> None:
        if self._panes.reading or not isinstance(self._loader.request, StartRequest):
            self._leave()
        self._panes.set_reading(False)
        self.search(text, mode)

    def _next_mode(self) -> None:
        choices, chosen = self._loader.request.switcher
        self.switch(choices[(choices.index(chosen) + 1) % len(choices)])

    def _expand(self) -> None:
        request, row = self._loader.request, self._panes.results.current
        if isinstance(request, TreeRequest) and row and row.tree:
            if row.tree.state == "closed":
                self._loader.load(request.toggle(row.tree.path), keep_selection=True)
            elif row.tree.state == "open":
                self._panes.move(1)

    def _collapse(self) -> None:
        request, rows = self._loader.request, self._panes.results.active_list
        if isinstance(request, TreeRequest) and rows.current and (place := rows.current.tree):
            paths = [row.tree and row.tree.path for row in rows.items]
            if place.state == "open":
                self._loader.load(request.toggle(place.path), keep_selection=True)
            elif place.path[:-1] in paths:
                self._panes.select("pages", paths.index(place.path[:-1]))

    def _load(self, request: ListRequest) -> None:
        self._loader.load(request)
        self._show_request()

    def _show_request(self) -> None:
        request = self._loader.request
        self._send(Flash(""))
        if self._bar.text != request.text:
            self._bar.set_text(request.text)

    def _escape(self, *, may_quit: bool) -> None:
        if self.behind:
            self._travel(self.behind, self.ahead)
        elif self._panes.reading:
            self._panes.set_reading(False)
        elif may_quit:
            self._send(RunAction("quit"))

    def _leave(self) -> None:
        self._send(ResultUsed())
        self.behind, self.ahead = [*self.behind[-MAX_JUMPS:], self._state], []

    def _travel(self, towards: list[ExplorerState], away: list[ExplorerState]) -> None:
        if towards:
            away.append(self._state)
            state = towards.pop()
            self._panes.restore(state)
            self._loader.resume(state.request)
            self._show_request()
