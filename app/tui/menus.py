"""The choosers that are not jumps: commands, history, repos and themes; and help."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import App

from codexlens.app.tui.actions import ACTIONS, GROUPS, Handlers
from codexlens.app.tui.history import PastSearch, SearchHistory
from codexlens.app.tui.keymap import Keymap
from codexlens.app.tui.messages import ExplorerMessage, Flash, OfferChoices, RunAction, RunSearch, Send
from codexlens.app.tui.state import SEARCH_MODES, MenuChoice
from codexlens.app.tui.workers import Workers
from codexlens.engine import Lens, Repository, set_value


class Menus:
    def __init__(
        self,
        app: App[list[str]],
        lens: Lens,
        keymap: Keymap,
        searched: Callable[[], Sequence[Repository]],
        workers: Workers,
        send: Send,
    ) -> None:
        self.handlers: Handlers = {
            "help": self._help,
            "palette": self._palette,
            "history": self._history,
            "repo": self._repos,
            "theme": self._themes,
        }
        self._app = app
        self._lens = lens
        self._keymap = keymap
        self._searched = searched
        self._workers = workers
        self._send = send

    def _help(self) -> None:
        from codexlens.app.tui.overlays.dialogs import HelpScreen

        self._app.push_screen(HelpScreen(self._keymap))

    def _palette(self) -> None:
        # Moving is what a palette is least needed for.
        actions = sorted(ACTIONS.values(), key=lambda action: action in GROUPS["Move"])
        choices = [
            self._choice(action.title, RunAction(action.id), action.help, self._keymap.spelt(action.id))
            for action in actions
        ]
        choices += [self._choice(f"Mode: {mode}", RunSearch(mode=mode)) for mode in SEARCH_MODES]
        self._send(OfferChoices("Commands", choices))

    def _history(self) -> None:
        def offer(entries: list[PastSearch]) -> None:
            choices = [
                self._choice(past.query, RunSearch(past.query, past.mode), past.path, past.mode)
                for past in entries
            ]
            self._send(OfferChoices("History", choices, 0, "Searches appear here once they lead somewhere."))

        histories = [SearchHistory(project.root) for project in self._searched()]
        self._workers.lookups.run(lambda: [past for each in histories for past in each.entries()], offer)

    def _repos(self) -> None:
        members = self._lens.members
        if not members:
            self._send(Flash("There is only this repo. 'codexlens workspace add PATH' makes a workspace."))
            return
        choices = [self._choice("all", RunSearch(repo="all"), f"Search all {len(members)} repos")]
        choices += [
            self._choice(name, RunSearch(repo=name), str(each.root)) for name, each in members.items()
        ]
        self._send(OfferChoices("Repos", choices))

    def _themes(self) -> None:
        themes = self._app.available_themes
        names = sorted(themes)
        choices = [
            MenuChoice(name, partial(self._set_theme, name), tag="dark" if themes[name].dark else "light")
            for name in names
        ]
        self._send(OfferChoices("Theme (saved in the config)", choices, names.index(self._app.theme)))

    def _set_theme(self, name: str) -> None:
        self._app.theme = name
        self._workers.writes.run(partial(set_value, "theme", name))

    def _choice(self, label: str, message: ExplorerMessage, detail: str = "", tag: str = "") -> MenuChoice:
        return MenuChoice(label, partial(self._send, message), detail, tag)
