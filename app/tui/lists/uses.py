"""The uses of a symbol."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from threading import Event
from typing import ClassVar

from codexlens.app.text import counted
from codexlens.app.tui.lists.narrowing import NarrowableRequest
from codexlens.app.tui.lists.search import symbol_row
from codexlens.app.tui.outline import member_name
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import ListContent, ListRow, ListSection, ShowPartial
from codexlens.app.tui.workers import PartialResults
from codexlens.engine.api.highlights import NameHighlight
from codexlens.engine.api.limits import MAX_RESULTS
from codexlens.engine.api.results import Location
from codexlens.engine.api.uses import Reference

KIND_ORDER = ("call", "mention", "import", "definition", "text")


@dataclass(frozen=True, kw_only=True)
class UsesRequest(NarrowableRequest):
    """The lines that use the symbol at `origin`, calls first; and as symbols, the definitions around them."""

    SUBSETS: ClassVar[dict[str, str]] = {
        "all": "",
        "calls": "kind:call",
        "no-tests": "-kind:test",
        "calls-no-tests": "kind:call -kind:test",
        "tests": "kind:test",
    }

    name: str
    origin: Location

    @property
    def label(self) -> str:
        return f"uses of {self.name}"

    def load(self, projects: ProjectLookup, cancel: Event, show_partial: ShowPartial) -> ListContent:
        stream = PartialResults[ListRow](lambda rows: show_partial(self._content(rows, is_partial=True)))
        found = projects.project(self.origin).refs(
            self.origin,
            limit=MAX_RESULTS,
            cancel=cancel,
            on_found=lambda uses: stream.add(map(self._row, uses)),
        )
        content = self._content(map(self._row, found.references), is_partial=False)
        around = dict.fromkeys(use.enclosing for use in found.references if use.enclosing)
        return content._replace(
            pages=content.pages._replace(total=found.total),
            symbols=content.symbols._replace(
                rows=tuple(symbol_row(self.origin.repo, each) for each in around)
            ),
            summary=" · ".join([content.summary, *found.notes]),
        )

    def _content(self, found: Iterable[ListRow], *, is_partial: bool) -> ListContent:
        rows = sorted(found, key=lambda row: KIND_ORDER.index(row.kinds[0]))
        kinds = Counter(row.kinds[0] for row in rows)
        counts = [f"{n:,} in text" if kind == "text" else counted(n, kind) for kind, n in kinds.items()]
        return ListContent(
            ListSection(
                f"Uses of {self.name}", tuple(rows), f"Nothing uses {self.name}.", is_partial, names_rows=True
            ),
            ListSection("Symbols around them"),
            highlights=(NameHighlight(self.name),),
            summary=", ".join(counts) + (" so far…" if is_partial else ""),
            is_partial=is_partial,
        )

    def _row(self, use: Reference) -> ListRow:
        kind, is_guess = "text" if use.resolution == "text" else use.kind, use.resolution == "likely"
        return ListRow(
            Location(self.origin.repo, use.path, use.line, use.column),
            title=member_name(use.enclosing) if use.enclosing else "",
            detail=use.snippet,
            tag=f"{kind}, a guess" if is_guess else kind,
            kinds=(kind, *(["test"] if use.in_test else []), *(["guess"] if is_guess else [])),
        )
