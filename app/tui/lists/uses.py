"""The uses of a name."""

from collections import Counter
from dataclasses import dataclass
from threading import Event

from codexlens.app.text import counted
from codexlens.app.tui.lists.narrowing import NarrowableRequest
from codexlens.app.tui.lists.search import LINE_LIMIT, symbol_row
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import ListContent, ListRow, ListSection, ShowPartial
from codexlens.engine.api.highlights import NameHighlight
from codexlens.engine.api.results import Location


@dataclass(frozen=True, kw_only=True)
class UsesRequest(NarrowableRequest):
    """Every line that holds a name; and as symbols, its definitions and those that use it."""

    name: str
    origin: Location

    @property
    def label(self) -> str:
        return f"uses of {self.name}"

    def load(self, projects: ProjectLookup, cancel: Event, show_partial: ShowPartial) -> ListContent:
        name, root = self.name, self.origin.repo
        found = projects.project(self.origin).refs(name, self.origin.path, LINE_LIMIT, cancel)
        rows = tuple(
            ListRow(
                Location(root, use.path, use.line, use.column),
                title=use.enclosing.name if use.enclosing else "",
                detail=use.snippet,
                tag=use.kind,
            )
            for use in found.references
        )
        around = dict.fromkeys(use.enclosing for use in found.references if use.enclosing)
        kinds = Counter(use.kind for use in found.references)
        return ListContent(
            ListSection(f"Uses of {name}", rows, f"Nothing mentions {name}.", found.truncated),
            ListSection("Symbols around them", tuple(symbol_row(root, each) for each in around)),
            highlights=(NameHighlight(name),),
            summary=", ".join(counted(number, kind) for kind, number in kinds.items()),
        )
