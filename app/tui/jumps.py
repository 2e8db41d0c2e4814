"""Where the jump keys lead: to a definition, a file's outline, uses and related code."""

from collections.abc import Sequence
from functools import partial

from codexlens.app.tui.actions import Handlers
from codexlens.app.tui.lists.pair import ListPair
from codexlens.app.tui.lists.search import RelatedRequest
from codexlens.app.tui.lists.uses import UsesRequest
from codexlens.app.tui.messages import CopyText, Flash, JumpToList, JumpToPosition, OfferChoices, Send
from codexlens.app.tui.outline import kind_role, nesting, overload_parameters
from codexlens.app.tui.preview.markdown import EXTERNAL, follow_link
from codexlens.app.tui.preview.previewer import Previewer
from codexlens.app.tui.state import Choice, PreviewPosition
from codexlens.app.tui.workers import SerialWorker
from codexlens.engine import Lens
from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.highlights import NameHighlight
from codexlens.engine.api.results import Location
from codexlens.engine.api.views import Document


class Jumps:
    def __init__(
        self, lens: Lens, results: ListPair, previewer: Previewer, lookups: SerialWorker, send: Send
    ) -> None:
        self.handlers: Handlers = {
            "definition": self._follow,
            "outline": self._outline,
            "uses": self._uses,
            "related": self._related,
        }
        self._lens = lens
        self._results = results
        self._previewer = previewer
        self._pane = previewer.pane
        self._lookups = lookups
        self._send = send

    def _follow(self) -> None:
        """Follow the link under the preview's cursor, or go to the definition of the name there."""
        pane = self._pane
        here, name = self._previewer.location, pane.name_at_cursor
        if pane.stop and pane.stop.link:
            self._send(JumpToPosition(pane.stop.link._replace(highlights=pane.highlights)))
        elif here and pane.stop and EXTERNAL.match(pane.stop.href):
            self._send(
                CopyText(pane.stop.href, f"the link, which leads out of the project: {pane.stop.href}")
            )
        elif here and pane.stop and pane.stop.href:
            follow = partial(follow_link, self._lens.project_at(here.repo), here, pane.stop.href)
            self._lookups.run(follow, lambda position: self._send(JumpToPosition(position)))
        elif here and name:
            find = partial(self._lens.project_at(here.repo).definitions, name, here.path)
            self._lookups.run(find, partial(self._choose, name, here))

    def _outline(self) -> None:
        if here := self._file_here():
            self._lookups.run(partial(self._previewer.document, here), partial(self._show_outline, here))

    def _uses(self) -> None:
        here, row = self._file_here(), self._results.current
        if here is None:
            return
        if self._pane.is_focused and (name := self._pane.name_at_cursor):
            self._list_uses(name, here)
        elif row and row.symbol and row.location == here:
            self._list_uses(row.symbol.name, here)
        else:
            self._lookups.run(partial(self._previewer.document, here), partial(self._list_uses_around, here))

    def _related(self) -> None:
        if here := self._file_here():
            self._send(JumpToList(RelatedRequest(text=f"{here.path}:{here.line}", origin=here)))

    def _file_here(self) -> Location | None:
        here = self._previewer.here
        if here is None or here.shows == "folder":
            self._send(Flash("Select a file or a symbol first."))
            return None
        return here.location

    def _choose(self, name: str, here: Location, definitions: Sequence[Symbol]) -> None:
        others = [each for each in definitions if (each.path, each.line) != (here.path, here.line)]
        if not definitions:
            self._send(Flash(f"{name} is not defined in this project."))
        elif not others:
            self._list_uses(name, here)
        elif len(others) == 1:
            self._go_to(here, others[0])
        else:
            choices = [
                Choice(
                    each.qualified_name + parameters,
                    partial(self._go_to, here, each),
                    f"{each.path}:{each.line}",
                    each.kind,
                    kind_role(each.kind),
                )
                for each, parameters in zip(others, overload_parameters(others), strict=True)
            ]
            self._send(OfferChoices(f"Definitions of {name}", choices))

    def _show_outline(self, here: Location, document: Document) -> None:
        symbols = document.symbols
        if not symbols:
            self._send(Flash(f"{here.path} has no symbols."))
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
        self._send(OfferChoices(f"Outline of {here.path}", choices, max(0, passed - 1)))

    def _list_uses_around(self, here: Location, document: Document) -> None:
        if around := document.enclosing(here.line):
            self._list_uses(around[-1].name, here)
        else:
            self._send(Flash("No symbol here. Choose a name in the preview."))

    def _list_uses(self, name: str, here: Location) -> None:
        self._send(JumpToList(UsesRequest(text=name, name=name, origin=here)))

    def _go_to(self, here: Location, symbol: Symbol) -> None:
        location = Location(here.repo, symbol.path, symbol.line)
        self._send(JumpToPosition(PreviewPosition(location, highlights=(NameHighlight(symbol.name),))))
