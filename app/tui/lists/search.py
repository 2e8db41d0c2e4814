"""The results of a query, and of asking for related code."""

from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event

from codexlens.app.text import counted
from codexlens.app.tui.lists.frames import with_frames
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import ListContent, ListName, ListRequest, ListRow, ListSection, ShowPartial
from codexlens.engine import parse_query
from codexlens.engine.api.answers import Answer, PageHit, SearchOptions, Symbol, SymbolHit
from codexlens.engine.api.highlights import NameHighlight
from codexlens.engine.api.results import Location
from codexlens.engine.api.vocabulary import COMMITS_MODE

RESULT_LIMIT = 60
LINE_LIMIT = 500
"""Regex matches are lines, of which people want all, for a quickfix list say."""
ONLY_LIST: dict[str, ListName] = {
    "path": "pages",
    "regex": "pages",
    COMMITS_MODE: "pages",
    "symbol": "symbols",
}
PAGE_NOUNS = {"regex": "line", COMMITS_MODE: "commit"}
PAGE_TAGS = {"doc_page": "doc", "decision": "decision", "module_page": "module"}


@dataclass(frozen=True, kw_only=True)
class SearchRequest(ListRequest):
    deep: bool = False
    """The second pass has a say in the order."""

    @property
    def options(self) -> SearchOptions:
        limit = LINE_LIMIT if self.mode == "regex" else RESULT_LIMIT
        return SearchOptions(self.mode, limit, repo=self.repo, deep="auto" if self.deep else False)

    def content(self, answer: Answer) -> ListContent:
        name, of_commits = _sought_name(answer), answer.mode == COMMITS_MODE
        pages = (
            _commit_rows(answer) if of_commits else tuple(self._page_row(hit, name) for hit in answer.pages)
        )
        symbols = tuple(symbol_row(hit.root, hit.symbol, self._other_repo(hit)) for hit in answer.symbols)
        if answer.exact_match is not None:
            symbols = tuple(row._replace(highlights=(NameHighlight(row.title),)) for row in symbols)
        why = "" if answer.results else self._explain_nothing(answer)
        counts = {PAGE_NOUNS.get(answer.mode, "page"): len(pages), "symbol": len(symbols)}
        found = ", ".join(counted(number, noun) for noun, number in counts.items() if number) or "No results"
        searched = f"{counted(answer.files, 'file')} in {answer.timings['total']:.1f} ms"
        reranked = " · reranked" if answer.second_pass == "ran" else ""
        if answer.truncated:
            found = f"The first {found}"
        content = ListContent(
            ListSection(
                "Commits" if of_commits else "Pages",
                pages,
                why or "No pages match.",
                answer.truncated,
                titled=of_commits,
                brief=answer.mode == "path",
                summarised=of_commits,
            ),
            ListSection("Symbols", symbols, why if self.mode == "symbol" else "No symbols match."),
            lead="symbols" if answer.results and isinstance(answer.results[0], SymbolHit) else "pages",
            only=ONLY_LIST.get(answer.mode),
            highlights=answer.highlights,
            mode=answer.mode,
            summary=f"{found} · {searched}{reranked}",
            note=answer.note or "",
            warnings=answer.warnings,
            stale_warning=answer.freshness.stale_warning,
        )
        return with_frames(content, answer) if answer.frames else content

    def _other_repo(self, hit: PageHit | SymbolHit) -> str:
        """The hit's repo, unless that is the one chosen anyway."""
        return hit.repo if hit.repo and hit.repo != self.repo else ""

    def _page_row(self, hit: PageHit, name: NameHighlight | None) -> ListRow:
        is_folder = hit.page_type == "module_page"
        return ListRow(
            hit.location,
            title=hit.title.partition(" › ")[2],
            detail=hit.snippet,
            group=self._other_repo(hit),
            tag=PAGE_TAGS.get(hit.page_type, ""),
            shows="folder" if is_folder else "source",
            highlights=(name,) if name and any(name.spans(hit.snippet)) else (),
            note=hit.note or "",
            opens_in_preview=is_folder,
        )

    def _explain_nothing(self, answer: Answer) -> str:
        query = parse_query(self.text, regex=self.mode == "regex")
        filters = " ".join(self.text[each.start : each.end] for each in query.filters)
        tips = [
            (filters, f"Try it without {filters}"),
            (query.literals, "Quoted text has to occur as it is: try it unquoted."),
            (self.mode != "auto", f"This is {self.mode} mode: auto also tries typos and meaning."),
            (self.mode == "auto" and not filters, "Try fewer words, or regex mode for punctuation."),
            (answer.freshness.stale_warning, "The index is not complete yet."),
            (answer.grep_hint, f"Outside the index: {answer.grep_hint}"),
        ]
        what = "symbols" if self.mode == "symbol" else "results"
        headline = f"No {what} matching '{self.label}'"
        return "\n".join([headline, *(tip for applies, tip in tips if applies)])


@dataclass(frozen=True, kw_only=True)
class RelatedRequest(ListRequest):
    origin: Location

    @property
    def label(self) -> str:
        return "related"

    def load(self, projects: ProjectLookup, cancel: Event, show_partial: ShowPartial) -> ListContent:
        origin = projects.on_disk(self.origin)
        answer = projects.project(origin).related(origin.path, origin.line, RESULT_LIMIT // 3)
        content = SearchRequest().content(answer)
        pages = content.pages._replace(title="Related code", empty_message="No other code is like this.")
        return content._replace(pages=pages, symbols=content.symbols._replace(empty_message=""), mode=None)


def _commit_rows(answer: Answer) -> tuple[ListRow, ...]:
    from codexlens.app.tui.lists.commits import commit_row
    from codexlens.engine.api.history import CommitHit

    hits = (hit for hit in answer.pages if isinstance(hit, CommitHit))
    return tuple(commit_row(replace(hit.location, line=0), hit.commit) for hit in hits)


def _sought_name(answer: Answer) -> NameHighlight | None:
    """The name that a query stands for, as the code spells it. Its parts are then not worth marking."""
    if answer.exact_match is None:
        return None
    exact = (hit.symbol.name for hit in answer.symbols if hit.exact)
    return NameHighlight(next(exact, parse_query(answer.query).text.strip()))


def symbol_row(root: Path, symbol: Symbol, repo: str = "") -> ListRow:
    location = Location(root, symbol.path, symbol.line)
    return ListRow(location, symbol.name, symbol.signature, repo, symbol=symbol)
