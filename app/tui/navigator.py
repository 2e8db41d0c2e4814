"""Moving from one state of the explorer to the next: new searches, jumps, and back and forward."""

from dataclasses import replace

from codexlens.app.tui.actions import Handlers
from codexlens.app.tui.lists.loader import ListLoader
from codexlens.app.tui.lists.start import typed_request
from codexlens.app.tui.messages import Flash, ResultUsed, RunAction, Send
from codexlens.app.tui.panes import Panes
from codexlens.app.tui.state import ExplorerState, ListRequest, PreviewPosition
from codexlens.app.tui.widgets.query_bar import QueryBar
from codexlens.engine.api.vocabulary import MODES

MAX_JUMPS = 100


class Navigator:
    def __init__(self, loader: ListLoader, panes: Panes, bar: QueryBar, send: Send, pick: bool) -> None:
        self.behind: list[ExplorerState] = []
        self.ahead: list[ExplorerState] = []
        self.handlers: Handlers = {
            "next_mode": self._next_mode,
            "new_search": self._new_search,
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
    def _state(self) -> ExplorerState:
        return self._panes.state(self._loader.request)

    def search(self, text: str | None = None, mode: str | None = None, repo: str | None = None) -> None:
        """Search. None keeps what the query bar has."""
        last, text = self._loader.request, self._bar.value if text is None else text
        self._load(typed_request(text, mode or last.mode, repo or last.repo))

    def jump_to_list(self, request: ListRequest) -> None:
        last = self._loader.request
        self._leave()
        self._panes.start_list()
        self._load(replace(request, mode=last.mode, repo=last.repo))

    def jump_to_position(self, position: PreviewPosition) -> None:
        self._leave()
        self._panes.read(position)

    def _new_search(self) -> None:
        if self._loader.request.text or self._panes.reading:
            self._leave()
        self._panes.set_reading(False)
        self.search("")

    def _next_mode(self) -> None:
        self.search(mode=MODES[(MODES.index(self._loader.request.mode) + 1) % len(MODES)])

    def _load(self, request: ListRequest, *, shown: bool = False) -> None:
        self._loader.load(request, shown=shown)
        self._send(Flash(""))
        if self._bar.value != request.text:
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
            self._load(state.request, shown=True)
