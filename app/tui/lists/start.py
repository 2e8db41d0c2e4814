"""Where to start, for an empty query."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from codexlens.app.tui.history import SearchHistory, last_place
from codexlens.app.tui.lists.search import RESULT_LIMIT, SearchRequest, symbol_row
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import ListContent, ListRequest, ListRow, ListSection, ShowPartial
from codexlens.engine import Repository
from codexlens.engine.api.answers import SearchOptions, Symbol
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.results import Location
from codexlens.engine.api.views import Link
from codexlens.engine.api.vocabulary import TYPE_KINDS

RECENT_SEARCHES = 3
MODULES = 9
RECENT_FILES = 8
MAIN_KINDS = TYPE_KINDS | {"function"}


def typed_request(text: str, mode: str, repo: str | None = None) -> ListRequest:
    """The request that the query bar's content stands for."""
    return (SearchRequest if text.strip() else StartRequest)(text=text, mode=mode, repo=repo)


@dataclass(frozen=True, kw_only=True)
class StartRequest(ListRequest):
    def load(self, projects: ProjectLookup, cancel: Event, show_partial: ShowPartial) -> ListContent:
        covered = projects.lens.covered("", SearchOptions(repo=self.repo))
        project = covered[0] if len(covered) == 1 else projects.lens.project
        root, overview = project.root, project.overview()
        if not overview.modules and not project.status().files:
            raise CodexlensError("no_index", "The index holds no files.")
        modules = _link_rows(root, overview.modules, "modules")
        changed = _link_rows(root, overview.recent[:RECENT_FILES], "changed")
        symbols = _main_symbols(project, [row.location.path for row in modules if row.shows != "folder"])
        places = [_described(row, symbols) for row in modules[:MODULES] + changed]
        rows = (*_last_place(project), *_recent_searches(root), *places)
        return ListContent(
            ListSection("Pages", rows, "Type to search.", brief=True, summarised=True),
            ListSection("Symbols", tuple(symbol_row(root, each) for each in symbols[:RESULT_LIMIT])),
            summary="Type a name, a path or a question",
        )


def _last_place(project: Repository) -> list[ListRow]:
    if location := last_place(project.root):
        with suppress(CodexlensError):  # The file may have gone.
            around = project.document(location.path).enclosing(location.line)
            detail = " › ".join(symbol.name for symbol in around)
            return [ListRow(location, detail=detail, group="last place", opens_in_preview=True)]
    return []


def _recent_searches(root: Path) -> list[ListRow]:
    return [
        ListRow(
            Location(root, past.path, past.line),
            title=past.query,
            detail=past.path and f"{past.path}:{past.line}",
            group="searched",
            shows="source" if past.path else "folder",
            search=SearchRequest(text=past.query, mode=past.mode),
        )
        for past in SearchHistory(root).entries()[:RECENT_SEARCHES]
    ]


def _link_rows(root: Path, links: tuple[Link, ...], group: str) -> list[ListRow]:
    return [
        ListRow(
            Location(root, link.path, link.line),
            detail=link.summary,
            group=group,
            shows="folder" if link.is_folder else "source",
            opens_in_preview=link.is_folder,
        )
        for link in links
        if link.path is not None
    ]


def _main_symbols(project: Repository, paths: list[str]) -> list[Symbol]:
    """The public types and functions of some files, those with the most code first."""
    symbols: list[Symbol] = []
    for path in paths:
        with suppress(CodexlensError):  # The file may have gone since it was indexed.
            symbols += project.document(path).symbols
    lines: Counter[str] = Counter()
    for symbol in symbols:  # Methods count towards their type, as Go and Rust define them outside it.
        for owner in (symbol.symbol_id, symbol.symbol_id.rpartition("::")[0]):
            lines[owner] += symbol.end_line - symbol.line + 1
    public = (each for each in symbols if each.kind in MAIN_KINDS and not each.name.startswith("_"))
    return sorted(public, key=lambda symbol: -lines[symbol.symbol_id])


def _described(row: ListRow, symbols: list[Symbol]) -> ListRow:
    """A file that says nothing about itself is described by what it defines."""
    names = (symbol.name for symbol in symbols if symbol.path == row.location.path)
    return row._replace(detail=row.detail or ", ".join(names))
