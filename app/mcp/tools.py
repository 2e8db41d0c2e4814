"""The five tools. Their signatures and docstrings are what an agent reads."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Literal, TypeVar

from anyio import to_thread
from mcp.server.mcpserver import Context
from pydantic import Field

from codexlens.app.envelope import Json, answer_json, failure_json, report_json
from codexlens.app.mcp.context import citations, symbol_source, target_context
from codexlens.app.mcp.readiness import Readiness
from codexlens.app.mcp.wire import name_from
from codexlens.engine import Lens, Project, Roots
from codexlens.engine.api.answers import Answer, SearchOptions
from codexlens.engine.api.errors import CodexlensError, UsageError
from codexlens.engine.api.indexing import IndexOptions
from codexlens.engine.api.vocabulary import MODE_ALIASES, MODES, PAGE_TYPES, ROLES, SYMBOL_KINDS, resolve_mode

T = TypeVar("T")

MOST_RESULTS = 1000
MOST_TARGETS = 20

_QUERY = 'Words, a name, a path or a regex. May hold "literal text", lang:, file: and kind:; a - negates them'
Query = Annotated[str | None, Field(description=_QUERY)]
Mode = Annotated[str, Field(json_schema_extra={"enum": [*MODES, *MODE_ALIASES]})]
Limit = Annotated[int, Field(ge=1, le=MOST_RESULTS)]
Repo = Annotated[str | None, Field(description="A workspace alias, or all")]


class Tools:
    """Each tool readies the projects that it covers, then asks the engine off the event loop."""

    def __init__(self, roots: Roots, readiness: Readiness) -> None:
        self._roots = roots
        self._readiness = readiness

    async def search_codebase(
        self,
        ctx: Context,
        query: Query = None,
        limit: Limit = 5,
        mode: Mode = "auto",
        kind: Annotated[str | None, Field(description=f"A file's role: {', '.join(ROLES)}")] = None,
        symbol_kind: Annotated[str | None, Field(description=", ".join(SYMBOL_KINDS))] = None,
        page_type: Annotated[str | None, Field(description=", ".join(PAGE_TYPES))] = None,
        repo: Repo = None,
        pattern: Annotated[str | None, Field(description="Another name for query")] = None,
    ) -> Json:
        """Find where something is defined or handled, by name or by description. Start here.

        Returns ranked files and symbols with short snippets. Pass a symbol_id to get_symbol for its source.
        """
        options = SearchOptions(
            mode=resolve_mode(mode),
            limit=limit,
            kind=kind,
            symbol_kind=symbol_kind,
            page_type=page_type,
            repo=repo,
        )
        text = pattern if query is None else query
        return answer_json(await self._search(self._roots.lens, text, options, ctx))

    async def get_symbol(
        self,
        ctx: Context,
        symbol_id: Annotated[str, Field(description="From a search, as in src/app.py::App::run; or a name")],
        repo: Repo = None,
    ) -> Json:
        """Read one definition's source and line bounds, without reading its whole file."""
        projects = await self._browsable(repo, ctx)
        return await _off_loop(lambda: symbol_source(name_from(symbol_id), projects, self._roots.folder))

    async def get_context(
        self,
        ctx: Context,
        targets: Annotated[
            list[str], Field(min_length=1, max_length=MOST_TARGETS, description="Paths, symbol_ids or names")
        ],
        repo: Repo = None,
    ) -> Json:
        """Use before changing code: a file's summary, outline, imports and importers, or a symbol's uses."""
        projects = await self._browsable(repo, ctx)
        rows, errors = [], []
        for target in targets:
            describe = partial(target_context, name_from(target), projects, self._roots.folder)
            try:
                row = await _off_loop(describe)
            except CodexlensError as error:
                errors.append(error)
                if error.code == "outside_root" or len(errors) == len(targets):
                    raise
                row = {"error": failure_json(error)["error"]}
            rows.append({"target": target, **row})
        return {"results": rows}

    async def get_answer(
        self,
        ctx: Context,
        question: str,
        max_chars: Annotated[int, Field(ge=200, le=50_000, description="The budget for all passages")] = 6000,
        repo: Repo = None,
    ) -> Json:
        """Use for "how does X work?": the most relevant passages as citations, for you to answer from."""
        lens = self._roots.lens
        answer = await self._search(lens, question, SearchOptions(limit=16, repo=repo), ctx)
        cited = await _off_loop(lambda: citations(answer, lens, max_chars))
        envelope = answer_json(answer)
        about: Json = {key: envelope[key] for key in ("index", "warnings", "grep_hint") if key in envelope}
        return {"question": question, "citations": cited, **about}

    async def codex_lens(
        self,
        ctx: Context,
        action: Literal["init", "search", "search_files"] = "search",
        path: Annotated[str | None, Field(description="A folder inside the server's roots")] = None,
        query: Query = None,
        mode: Mode = "auto",
        languages: Annotated[list[str] | None, Field(description="Search only these, such as python")] = None,
        limit: Limit = 20,
    ) -> Json:
        """Search within one folder (search), list the files that match (search_files), or index (init).

        A search indexes by itself. init returns only when the index is ready.
        """
        lens, folder = await _off_loop(lambda: self._roots.lens_at(path and name_from(path)))
        if action == "init":
            # The index is the user's too, so `languages` narrows only searches.
            reports = [
                await self._readiness.index(project, IndexOptions(), ctx.report_progress)
                for project in lens.to_index
            ]
            return {"projects": [report_json(report) for report in reports]}
        options = SearchOptions(
            mode="pure-vector" if mode.lower() == "semantic" else resolve_mode(mode),
            limit=limit,
            languages=tuple(languages or ()),
            files_only=action == "search_files",
            path=folder,
        )
        answer = await self._search(lens, query, options, ctx)
        return answer_json(answer, files_only=options.files_only)

    async def _search(self, lens: Lens, query: str | None, options: SearchOptions, ctx: Context) -> Answer:
        if query is None:
            raise UsageError("usage", "Give a query to search for.")
        await self._readiness.searchable(lens.covered(query, options), ctx.report_progress)
        cancel = threading.Event()
        try:
            return await _off_loop(lambda: lens.search(query, options, cancel))
        finally:
            cancel.set()  # If the call was cancelled, its search is still running.

    async def _browsable(self, repo: str | None, ctx: Context) -> Sequence[Project]:
        projects = self._roots.projects(repo)
        indexed = [project for project in projects[1:] if project.indexed]
        await self._readiness.searchable([projects[0], *indexed], ctx.report_progress)
        return projects


async def _off_loop(work: Callable[[], T]) -> T:
    return await to_thread.run_sync(work, abandon_on_cancel=True)
