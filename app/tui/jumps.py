"""Jumping: to a definition, a file's outline, uses and related code, and back and forward again."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Offset

from codexlens.app.tui.listings import name_marker
from codexlens.app.tui.outline import kind_role, nesting
from codexlens.app.tui.state import Place, Position, Request, View
from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.views import Document

if TYPE_CHECKING:
    from codexlens.app.tui.explorer import Explorer

MAX_JUMPS = 100


class Jumps:
    def __init__(self, explorer: "Explorer") -> None:
        self._explorer = explorer
        self._pane = explorer.previewer.pane
        self.behind: list[View] = []
        self.ahead: list[View] = []

    def back(self) -> None:
        self._travel(self.behind, self.ahead)

    def forward(self) -> None:
        self._travel(self.ahead, self.behind)

    def follow(self) -> None:
        """Follow the link under the preview's cursor, or go to the definition of the name there."""
        explorer, pane = self._explorer, self._pane
        here, name = explorer.previewer.place, pane.name_at_cursor
        if here and name:
            project = explorer.lens.project_at(here.root)
            explorer.lookups.run(
                partial(project.definitions, name, here.path), partial(self._choose, name, here)
            )
        elif here and pane.sheet.place and (stop := pane.stop) and stop.link:
            to_symbol = stop.link.path == pane.sheet.place.path
            self._go(Position(stop.link, pane.marker, explorer.previewer.as_page and not to_symbol))

    def outline(self) -> None:
        if here := self._file_here():
            self._explorer.with_document(here, partial(self._show_outline, here))

    def uses(self) -> None:
        explorer, here = self._explorer, self._file_here()
        if here is None:
            return
        row = explorer.results.current
        if explorer.reading and (name := self._pane.name_at_cursor):
            self._list_uses(name, here)
        elif row and row.symbol and row.place == here:
            self._list_uses(row.symbol.name, here)
        else:
            explorer.with_document(here, partial(self._list_uses_around, here))

    def related(self) -> None:
        if here := self._file_here():
            self._ask(Request(f"{here.path}:{here.line}", kind="related", origin=here))

    def next_match(self, step: int) -> None:
        def land(cursor: Offset | None) -> None:
            if cursor is None:
                self._explorer.status.flash("No matches in this file.")
            else:
                pane.move_to(cursor)

        pane = self._pane
        self._explorer.lookups.run(partial(pane.sheet.next_match, pane.cursor, step, pane.marker), land)

    def _file_here(self) -> Place | None:
        here = self._explorer.previewer.place
        if here is None or here.folder:
            self._explorer.status.flash("Select a file or a symbol first.")
            return None
        return here

    def _choose(self, name: str, here: Place, definitions: Sequence[Symbol]) -> None:
        others = [each for each in definitions if (each.path, each.line) != (here.path, here.line)]
        if not definitions:
            self._explorer.status.flash(f"{name} is not defined in this project.")
        elif not others:
            self._list_uses(name, here)
        elif len(others) == 1:
            self._go_to(here, others[0])
        else:
            from codexlens.app.tui.overlays.chooser import Choice, Chooser

            choices = [
                Choice(
                    each.qualified_name,
                    partial(self._go_to, here, each),
                    f"{each.path}:{each.line}",
                    each.kind,
                    kind_role(each.kind),
                )
                for each in others
            ]
            self._explorer.app.push_screen(Chooser(f"Definitions of {name}", choices))

    def _show_outline(self, here: Place, document: Document) -> None:
        from codexlens.app.tui.overlays.chooser import Choice, Chooser

        symbols = document.symbols
        if not symbols:
            self._explorer.status.flash(f"{here.path} has no symbols.")
            return
        choices = [
            Choice(
                each.name,
                partial(self._go_to, here, each),
                each.signature,
                f"{each.kind} {each.line:>{len(str(len(document.lines)))}}",
                kind_role(each.kind),
                parents,
            )
            for each, parents in zip(symbols, nesting(symbols), strict=True)
        ]
        passed = sum(each.start_line <= here.line for each in symbols)
        self._explorer.app.push_screen(Chooser(f"Outline of {here.path}", choices, max(0, passed - 1)))

    def _list_uses_around(self, here: Place, document: Document) -> None:
        if around := document.enclosing(here.line):
            self._list_uses(around[-1].name, here)
        else:
            self._explorer.status.flash("No symbol here. Choose a name in the preview.")

    def _list_uses(self, name: str, here: Place) -> None:
        self._ask(Request(name, kind="uses", origin=here))

    def _ask(self, request: Request) -> None:
        explorer = self._explorer
        self._leave()
        current = explorer.searches.request
        explorer.set_reading(False)
        explorer.previewer.as_page = False
        explorer.searches.run(request._replace(mode=current.mode, repo=current.repo))

    def _go_to(self, here: Place, symbol: Symbol) -> None:
        self._go(Position(Place(here.root, symbol.path, symbol.line), name_marker(symbol.name)))

    def _go(self, position: Position) -> None:
        self._leave()
        self._explorer.previewer.show(position)
        self._explorer.set_reading(True)

    def _leave(self) -> None:
        self._explorer.handoff.remember()
        self.behind = [*self.behind[-MAX_JUMPS:], self._explorer.view]
        self.ahead = []

    def _travel(self, towards: list[View], away: list[View]) -> None:
        if towards:
            away.append(self._explorer.view)
            self._explorer.restore(towards.pop())
