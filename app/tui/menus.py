"""The choosers that are not jumps: commands, history, repos and themes; and help."""

from functools import partial
from typing import TYPE_CHECKING

from codexlens.app.tui.actions import ACTIONS, GROUPS
from codexlens.app.tui.history import Entry, History
from codexlens.app.tui.overlays.chooser import Choice, Chooser
from codexlens.app.tui.overlays.dialogs import Help
from codexlens.app.tui.state import Request
from codexlens.engine import set_value
from codexlens.engine.api.vocabulary import MODES

if TYPE_CHECKING:
    from codexlens.app.tui.explorer import Explorer


class Menus:
    def __init__(self, explorer: "Explorer") -> None:
        self._explorer = explorer
        self._app = explorer.app

    def help(self) -> None:
        self._app.push_screen(Help(self._explorer.keymap))

    def palette(self) -> None:
        explorer = self._explorer
        # Moving is what a palette is least needed for.
        actions = sorted(ACTIONS.values(), key=lambda action: action in GROUPS["Move"])
        choices = [
            Choice(
                action.title, partial(self._perform, action.id), action.help, explorer.keymap.spelt(action.id)
            )
            for action in actions
        ]
        choices += [
            Choice(f"Mode: {mode}", partial(explorer.search, explorer.bar.value, mode)) for mode in MODES
        ]
        self._app.push_screen(Chooser("Commands", choices))

    def history(self) -> None:
        def show(entries: list[Entry]) -> None:
            choices = [
                Choice(each.query, partial(explorer.search, each.query, each.mode), each.path, each.mode)
                for each in entries
            ]
            self._app.push_screen(
                Chooser("History", choices, empty="Searches appear here once they lead somewhere.")
            )

        explorer = self._explorer
        projects = explorer.searches.projects
        explorer.lookups.run(
            lambda: [each for project in projects for each in History(project.root).entries()], show
        )

    def repos(self) -> None:
        explorer = self._explorer
        members = explorer.lens.members
        if not members:
            explorer.status.flash(
                "There is only this repo. 'codexlens workspace add PATH' makes a workspace."
            )
            return
        choices = [Choice("all", partial(self._switch, "all"), f"Search all {len(members)} repos")]
        choices += [
            Choice(alias, partial(self._switch, alias), str(each.root)) for alias, each in members.items()
        ]
        self._app.push_screen(Chooser("Repos", choices))

    def themes(self) -> None:
        themes = self._app.available_themes
        names = sorted(themes)
        choices = [
            Choice(name, partial(self._set_theme, name), tag="dark" if themes[name].dark else "light")
            for name in names
        ]
        self._app.push_screen(Chooser("Theme (saved in the config)", choices, names.index(self._app.theme)))

    def _perform(self, name: str) -> None:
        if ACTIONS[name].scope == "preview":
            self._explorer.set_reading(True)
        self._explorer.action_perform(name)

    def _switch(self, repo: str) -> None:
        explorer = self._explorer
        explorer.set_reading(False)
        explorer.searches.run(Request(explorer.bar.value, explorer.searches.request.mode, repo))
        explorer.indexer.ensure()

    def _set_theme(self, name: str) -> None:
        self._app.theme = name
        self._explorer.handoff.writes.run(partial(set_value, "theme", name))
