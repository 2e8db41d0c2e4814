"""`search_codebase` and `codex_lens`."""

from dataclasses import replace
from typing import Annotated, Literal

from codexlens.app.envelope import answer_json, report_json
from codexlens.app.mcp.arguments import (
    DEFAULT_BUDGET,
    Arguments,
    Budget,
    Limit,
    Offset,
    Repo,
    Scope,
    described,
    listed,
)
from codexlens.app.mcp.call import Call, unescaped
from codexlens.app.mcp.hits import answer_notes, matching_lines, passage_of, ranked_lines
from codexlens.app.mcp.replies import Reply, fitted, notes
from codexlens.app.text import counted
from codexlens.engine import Lens, SearchOptions, UsageError
from codexlens.engine.api.vocabulary import MODE_NAMES, PAGE_TYPES, ROLES, resolve_mode

BEST_SOURCE_CHARS = 2400
"""Enough for most functions whole."""


class SearchArguments(Arguments):
    """Find code by name, description, error message, stack trace or regex. The best hit comes with source."""

    query: Annotated[str, described('May hold "literal text", lang:, file: and kind:; a - negates them')] = ""
    limit: Limit = 5
    mode: Annotated[str, described("regex lists every matching line", MODE_NAMES)] = "auto"
    path: Scope = ""
    language: Annotated[str, described("Such as python")] = ""
    kind: Annotated[str, described("Only files of this role", ROLES)] = ""
    symbol_kind: Annotated[str, described("Such as function, method or class")] = ""
    page_type: Annotated[str, described("Only pages of this type", PAGE_TYPES)] = ""
    repo: Annotated[Repo, described("Another repo or worktree, or all")] = ""
    offset: Offset = 0
    max_chars: Budget = DEFAULT_BUDGET
    pattern: Annotated[str, described("Same as query")] = ""


class LensArguments(Arguments):
    """List the files that match (search_files), or wait until the index is whole (init)."""

    action: Annotated[Literal["init", "search", "search_files"], described("What to do")] = "search"
    path: Scope = ""
    query: Annotated[str, described("As in search_codebase")] = ""
    mode: Annotated[str, described("As in search_codebase")] = "auto"
    languages: Annotated[tuple[str, ...], described("Search only these")] = ()
    language: Annotated[str, described("Or only this")] = ""
    limit: Limit = 20
    offset: Offset = 0


def search_codebase(arguments: SearchArguments, call: Call) -> Reply:
    lens, repo, path = call.roots.scope(arguments.repo, unescaped(arguments.path))
    options = SearchOptions(
        mode=resolve_mode(arguments.mode),
        limit=arguments.limit,
        languages=listed(arguments.language),
        kind=arguments.kind or None,
        symbol_kind=arguments.symbol_kind or None,
        page_type=arguments.page_type or None,
        repo=repo,
        path=path,
        deep="auto",
    )
    return _search(
        call, lens, arguments.query or arguments.pattern, options, arguments.offset, arguments.max_chars
    )


def codex_lens(arguments: LensArguments, call: Call) -> Reply:
    lens, _, path = call.roots.scope(path=unescaped(arguments.path))
    if arguments.action == "init":
        reports = [call.index(project) for project in lens.to_index]
        lines = [f"Indexed {counted(report.files, 'file')} in {report.root}" for report in reports]
        notices = (notice for report in reports for notice in report.notices)
        return Reply(lines + notes(*notices), {"projects": [report_json(report) for report in reports]})
    options = SearchOptions(
        mode="pure-vector" if arguments.mode.lower() == "semantic" else resolve_mode(arguments.mode),
        limit=arguments.limit,
        languages=(*arguments.languages, *listed(arguments.language)),
        files_only=arguments.action == "search_files",
        path=path,
        deep="auto",
    )
    return _search(call, lens, arguments.query, options, arguments.offset, DEFAULT_BUDGET)


def _search(call: Call, lens: Lens, query: str, options: SearchOptions, offset: int, budget: int) -> Reply:
    if not query:
        raise UsageError("usage", "Give a query to search for.")
    answer = call.search(lens, query, replace(options, limit=offset + options.limit))
    hits = answer.results[offset:]
    lists_paths = options.files_only or (answer.mode == "path" and all(hit.line == 1 for hit in hits))
    is_listing = lists_paths or answer.mode in ("regex", "commits") or offset > 0
    source = (
        passage_of(hits[0], lens, min(BEST_SOURCE_CHARS, budget // 3)) if hits and not is_listing else None
    )

    def render(count: int) -> Reply:
        shown = replace(answer, results=hits[:count], truncated=answer.truncated or count < len(hits))
        if lists_paths:
            lines = [call.address(hit.root, hit.path) for hit in shown.results]
        elif answer.mode == "regex":
            lines = matching_lines(shown.pages, call)
        else:
            lines = ranked_lines(shown.results, source, call)
        total = "" if answer.total is None else f" from {answer.total}"
        go_on = (
            f"Cut{total}. More with offset={offset + len(shown.results)} and a higher limit"
            if shown.truncated
            else None
        )
        data = answer_json(shown, files_only=options.files_only)
        return Reply(answer_notes(answer) + lines + notes(go_on), data, answer.freshness.stale_warning)

    return fitted(render, len(hits), budget)
