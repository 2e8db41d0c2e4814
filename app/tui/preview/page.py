"""A file's or folder's page, laid out as lines with links."""

import textwrap
from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Offset

from codexlens.app.text import printable
from codexlens.app.tui.outline import kind_role, nesting
from codexlens.app.tui.preview.content import CursorStop, PreviewContent, StyledSpan
from codexlens.app.tui.state import Highlights, PreviewKind, PreviewPosition
from codexlens.app.tui.widgets.fitting import cut_end, plain
from codexlens.engine import first_sentence
from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.results import Location
from codexlens.engine.api.views import Link, Page

MAX_LABEL_COLUMN = 32
MIN_WIDTH = 40


class PageContent(PreviewContent):
    def __init__(self, location: Location, page: Page, width: int) -> None:
        super().__init__(location)
        self._root = location.repo
        self._files_as: PreviewKind = "source" if page.page_type == "module_page" else "page"
        self._room = max(MIN_WIDTH, width)
        self._lines: list[tuple[str, list[StyledSpan], list[CursorStop]]] = []
        facts = (page.page_type.removesuffix("_page"), page.language, page.role)
        self._add((page.title, "heading"), ("  " + " · ".join(dict.fromkeys(filter(None, facts))), "faint"))
        for line in textwrap.wrap(page.summary.partition("\n\n")[0], self._room):
            self._add((line, "plain"))
        self._add_links("Contents", page.children)
        self._add_outline(page.outline)
        self._add_links("Imports", page.imports)
        self._add_links("Imported by", page.importers)
        self.height = len(self._lines)
        self.width = max(cell_len(text) for text, _, _ in self._lines)

    def text(self, y: int) -> str:
        return self._lines[y][0]

    def spans(self, y: int) -> Sequence[StyledSpan]:
        return self._lines[y][1]

    def stops(self, y: int) -> Sequence[CursorStop]:
        return self._lines[y][2]

    def start(self, location: Location, highlights: Highlights) -> Offset:
        return self.next_stop(Offset(0, 0), 1)

    def landmarks(self) -> Sequence[Offset]:
        return [Offset(stop.start, y) for y in range(self.height) for stop in self.stops(y)]

    def title(self, y: int) -> tuple[str, list[str]]:
        return super().title(y)[0], ["page"]

    def _add(self, *parts: tuple[str, str] | tuple[str, str, PreviewPosition | None]) -> None:
        """Add a line of (text, role) parts, and of (text, role, link) ones."""
        line, spans, stops = "", [], []
        for text, role, *link in parts:
            start = len(line)
            line += printable(" ".join(text.replace("\t", " ").split("\n")))
            spans.append(StyledSpan(start, len(line), role))
            stops += [CursorStop(start, len(line), place) for place in link if place]
        self._lines.append((line, spans, stops))

    def _add_heading(self, title: str, entries: int) -> None:
        if entries:
            self._add()
            self._add((title, "strong"), (f" {entries}", "faint"))

    def _add_outline(self, outline: Sequence[Symbol]) -> None:
        self._add_heading("Outline", len(outline))
        for symbol, parents in zip(outline, nesting(outline), strict=True):
            before, name, after = symbol.signature.partition(symbol.name)
            link = (
                symbol.name,
                kind_role(symbol.kind),
                PreviewPosition(Location(self._root, symbol.path, symbol.line)),
            )
            indent = "  " * (len(parents) + 1)
            self._add((indent + (before if name else ""), "muted"), link, (after, "muted"))
            if symbol.doc:
                self._add((self._shortened(f"{indent}  {first_sentence(symbol.doc)}"), "comment"))

    def _add_links(self, title: str, links: Sequence[Link]) -> None:
        self._add_heading(title, len(links))
        column = min(MAX_LABEL_COLUMN, max((cell_len(link.label) for link in links), default=0))
        for link in links:
            place = self._destination(link)
            gap = " " * max(2, column + 2 - cell_len(link.label))
            label = (link.label, "primary" if place else "muted", place)
            summary = link.summary and self._shortened(gap + link.summary, 2 + cell_len(link.label))
            self._add(("  ", "plain"), label, (summary, "muted"))

    def _destination(self, link: Link) -> PreviewPosition | None:
        """A file's page leads to other pages, and a folder's to the source of its files."""
        if link.path is None:
            return None
        location = Location(self._root, link.path, link.line)
        return PreviewPosition(location, "folder" if link.is_folder else self._files_as)

    def _shortened(self, prose: str, column: int = 0) -> str:
        """Prose that starts at `column`, ending in an ellipsis rather than at the pane's edge."""
        return cut_end(plain(prose), self._room - column).plain
