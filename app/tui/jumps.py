"""Where the jump keys lead: to a definition, a file's outline, uses, callers and related code."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Event
from typing import get_args

from codexlens.app.text import counted
from codexlens.app.tui.actions import Handlers
from codexlens.app.tui.lists.pair import ListPair
from codexlens.app.tui.lists.search import RelatedRequest, SearchRequest
from codexlens.app.tui.messages import CopyText, Flash, JumpToList, JumpToPosition, OfferChoices, Peek, Send
from codexlens.app.tui.outline import kind_role, member_name, nesting, parameters_of
from codexlens.app.tui.preview.markdown import EXTERNAL, follow_link
from codexlens.app.tui.preview.previewer import Previewer
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import MenuChoice, PreviewPosition, Relation
from codexlens.app.tui.workers import SerialWorker
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.highlights import NameHighlight
from codexlens.engine.api.jumps import Jump, JumpTarget
from codexlens.engine.api.results import Location
from codexlens.engine.api.views import Document


class Jumps:
    def __init__(
        self,
        projects: ProjectLookup,
        results: ListPair,
        previewer: Previewer,
        lookups: SerialWorker,
        send: Send,
    ) -> None:
        self.handlers: Handlers = {
            "definition": self._follow,
            "peek": lambda: self._resolve(self._peek),
            "outline": self._outline,
            "uses": lambda: self._with_subject(self._list_uses),
            **{
                relation: partial(self._with_subject, partial(self._list_relatives, relation))
                for relation in get_args(Relation)
            },
            "related": self._related,
        }
        self._projects = projects
        self._results = results
        self._previewer = previewer
        self._pane = previewer.pane
        self._lookups = lookups
        self._send = send

    def _follow(self) -> None:
        """Follow the link under the preview's cursor, or go to the definition of the name there."""
        here, stop = self._previewer.here, self._pane.stop
        if here is None:
            return
        if stop and stop.link:
            self._send(JumpToPosition(stop.link._replace(highlights=self._pane.highlights)))
        elif stop and EXTERNAL.match(stop.href):
            self._send(CopyText(stop.href, f"the link, which leads out of the project: {stop.href}"))
        elif stop and stop.href:
            follow = partial(follow_link, self._projects.project(here.location), here.location, stop.href)
            self._lookups.run(follow, lambda position: self._send(JumpToPosition(position)))
        elif stop:
            self._resolve(self._jump)
        elif here.shows == "source" and not self._pane.content.numbered:  # A line of a diff.
            self._send(JumpToPosition(here))

    def _resolve(self, then: Callable[[Location, Jump], None]) -> None:
        """Find the definition of the name at the cursor."""

        def find(name: str, place: Location, cancel: Event, _: object) -> tuple[Location, Jump]:
            project, today = self._projects.project(place), self._name_on_disk(name, place)
            jump = project.definition(today, cancel)
            for target in jump.results:
                self._projects.add_library(target.root, project)
            return today, jump

        name, place = self._pane.name_at_cursor, self._pane.name_location
        if name and place:
            self._lookups.stream(partial(find, name, place), lambda found: then(*found))

    def _name_on_disk(self, name: str, place: Location) -> Location:
        """Names are resolved in today's code, so one in an old revision has to be on its line still."""
        if place.revision is None:
            return place
        today = self._projects.on_disk(place)
        lines = self._projects.document(today).lines
        for start, _ in NameHighlight(name).spans(lines[today.line - 1] if lines else ""):
            return replace(today, column=start + 1)
        raise CodexlensError("not_found", f"This use of {name} is no longer in {place.path}.")

    def _jump(self, place: Location, jump: Jump) -> None:
        name, targets = jump.name, jump.results
        if not targets and jump.resolution == "external":
            self._send(Flash(_without_source(jump)))
        elif not targets:
            search = partial(self._send, JumpToList(SearchRequest(text=f'"{name}"')))
            choice = MenuChoice(f'Search for the text "{name}"', search)
            self._send(OfferChoices(f"No definition of {name} was found", [choice]))
        elif jump.resolution == "likely":
            choices = [self._choice(target) for target in targets]
            self._send(OfferChoices(f"A guess: {name} is matched by its name only", choices))
        elif any(target.location == place for target in targets):
            self._list_uses(name, place)
        else:
            self._go_to(targets[0].location, targets[0].name)
            if len(targets) > 1:
                self._send(Flash(f"{name} has {counted(len(targets), 'declaration')}. This is the first."))

    def _peek(self, _: Location, jump: Jump) -> None:
        if jump.results:
            self._send(Peek(jump, partial(self._go_to, jump.results[0].location, jump.results[0].name)))
        elif jump.resolution == "external":
            self._send(Flash(_without_source(jump)))
        else:
            self._send(Flash(f"No definition of {jump.name} was found."))

    def _choice(self, target: JumpTarget) -> MenuChoice:
        go = partial(self._go_to, target.location, target.name)
        label = member_name(target) + parameters_of(target.name, target.signature, target.kind)
        return MenuChoice(label, go, f"{target.path}:{target.line}", target.kind, kind_role(target.kind))

    def _outline(self) -> None:
        if here := self._file_here():
            self._lookups.run(partial(self._projects.document, here), partial(self._show_outline, here))

    def _show_outline(self, here: Location, document: Document) -> None:
        symbols = document.symbols
        if not symbols:
            self._send(Flash(f"{here.path} has no symbols."))
            return
        choices = [
            MenuChoice(
                each.name,
                partial(self._go_to, replace(here, line=each.line, column=None), each.name),
                each.signature,
                f"{each.kind} {each.line:>{len(str(len(document.lines)))}}",
                kind_role(each.kind),
                parents,
            )
            for each, parents in zip(symbols, nesting(symbols), strict=True)
        ]
        passed = sum(each.start_line <= here.line for each in symbols)
        self._send(OfferChoices(f"Outline of {here.path}", choices, max(0, passed - 1)))

    def _with_subject(self, then: Callable[[str, Location], None]) -> None:
        """Find the name at the cursor, or else the definition that is selected or around the line."""

        def around(line: Location) -> tuple[str, Location]:
            today = self._projects.on_disk(line)
            symbols = self._projects.document(today).enclosing(today.line)
            if not symbols:
                raise CodexlensError("not_found", "No symbol here. Choose a name in the preview.")
            return symbols[-1].name, replace(today, line=symbols[-1].line, column=None)

        pane, row = self._pane, self._results.current
        if pane.is_focused and (name := pane.name_at_cursor) and (place := pane.name_location):
            self._lookups.run(partial(self._name_on_disk, name, place), partial(then, name))
        elif row and row.symbol and not pane.is_focused:
            then(row.symbol.name, Location(row.location.repo, row.symbol.path, row.symbol.line))
        elif here := self._file_here():
            self._lookups.run(partial(around, here), lambda found: then(*found))

    def _list_uses(self, name: str, place: Location) -> None:
        from codexlens.app.tui.lists.uses import UsesRequest

        self._send(JumpToList(UsesRequest(name=name, origin=place)))

    def _list_relatives(self, relation: Relation, name: str, place: Location) -> None:
        from codexlens.app.tui.lists.relatives import RelativesRequest

        self._send(JumpToList(RelativesRequest(relation=relation, name=name, origin=place)))

    def _related(self) -> None:
        if here := self._file_here():
            self._send(JumpToList(RelatedRequest(text=f"{here.path}:{here.line}", origin=here)))

    def _file_here(self) -> Location | None:
        here = self._previewer.here
        if here is None or not here.is_in_file:
            self._send(Flash("Select a file or a symbol first."))
            return None
        return here.location

    def _go_to(self, location: Location, name: str) -> None:
        self._send(JumpToPosition(PreviewPosition(location, highlights=(NameHighlight(name),))))


def _without_source(jump: Jump) -> str:
    return f"{jump.name} belongs to {jump.library or 'a library'}, whose source is not here."
