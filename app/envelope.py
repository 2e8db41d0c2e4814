"""The engine's answers as JSON data. The command line and the MCP server share these shapes."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from codexlens.engine.api.answers import Answer, PageHit, Symbol, SymbolHit

if TYPE_CHECKING:
    from collections.abc import Sequence
    from pathlib import Path

    from codexlens.engine.api.errors import CodexlensError
    from codexlens.engine.api.frames import Frame
    from codexlens.engine.api.indexing import IndexReport
    from codexlens.engine.api.results import Freshness
    from codexlens.engine.api.status import Status
    from codexlens.engine.api.views import Link, Page

Json = dict[str, Any]


def answer_json(answer: Answer, *, full: bool = False, files_only: bool = False) -> Json:
    """The envelope of a search. `full` explains the scores."""
    candidates = dict.fromkeys((path, hit.repo) for hit in answer.results for path in hit.paths)
    envelope = _present(
        query=answer.query,
        mode=answer.mode,
        results=[_row(hit, full) for hit in answer.results],
        candidates=[_present(path=path, repo=repo) for path, repo in candidates],
        frames=list(map(_frame, answer.frames)) or None,
        exact_match=answer.exact_match,
        note=answer.note,
        grep_hint=answer.grep_hint,
        warnings=list(answer.warnings) or None,
        truncated=answer.truncated or None,
        total=answer.total,
        index=index_json(answer.freshness) | {"index_age_days": answer.freshness.age_days},
    )
    if files_only:
        envelope["files"] = list(
            dict.fromkeys(
                _from_index_root(hit.root / path, answer) for hit in answer.results for path in hit.paths
            )
        )
    was_deep_asked_for = answer.second_pass in ("ran", "no_model")
    if full or was_deep_asked_for:
        envelope["_meta"] = {"second_pass": answer.second_pass}
    if full:
        envelope["_meta"] |= {
            "semantic_search": answer.semantic,
            "model": answer.model,
            "timings": {step: round(ms, 2) for step, ms in answer.timings.items()},
            "files": answer.files,
            "directories": answer.directories,
        }
    return envelope


def failure_json(error: CodexlensError, query: str | None = None, mode: str | None = None) -> Json:
    """The envelope of a job that failed."""
    hint = " ".join(getattr(error, "__notes__", ())) or None
    details = _present(code=error.code, message=error.message, hint=hint)
    return _present(query=query, mode=mode, results=[], candidates=[], error=details)


def listing_json(query: str, rows: list[Json], freshness: Freshness, warnings: Sequence[str] = ()) -> Json:
    """The envelope of a look-up that is not ranked."""
    return _present(query=query, results=rows, index=index_json(freshness), warnings=list(warnings) or None)


def index_json(freshness: Freshness) -> Json:
    """Where a look-up was answered from, and whether that was behind the files."""
    warning = freshness.stale_warning
    return _present(root=str(freshness.root), index_behind=warning is not None, stale_warning=warning)


def symbol_json(symbol: Symbol) -> Json:
    return {
        "name": symbol.name,
        "qualified_name": symbol.qualified_name,
        "kind": symbol.kind,
        "path": symbol.path,
        "file": symbol.path,
        "line": symbol.line,
        "end_line": symbol.end_line,
        "symbol_id": symbol.symbol_id,
        "signature": symbol.signature,
    }


def definition_json(symbol: Symbol, source: str) -> Json:
    """A definition with its source, which runs from `start_line` to `end_line`."""
    columns = {"start_column": symbol.start_column, "end_column": symbol.end_column}
    return symbol_json(symbol) | {
        "start_line": symbol.start_line,
        **{key: column for key, column in columns.items() if column},
        "language": symbol.language,
        "doc": symbol.doc,
        "source": source,
    }


def page_json(page: Page) -> Json:
    return {
        "path": page.path,
        "title": page.title,
        "page_type": page.page_type,
        "summary": page.summary,
        "language": page.language,
        "role": page.role,
        "outline": [symbol_json(symbol) for symbol in page.outline],
        "imports": list(map(_link, page.imports)),
        "importers": list(map(_link, page.importers)),
        "children": list(map(_link, page.children)),
    }


def report_json(report: IndexReport) -> Json:
    return asdict(report) | {
        "root": str(report.root),
        "seconds": round(report.seconds, 3),
        "embedding_seconds": round(report.embedding_seconds, 3),
        "notices": list(report.notices),
    }


def status_json(status: Status) -> Json:
    return _present(stale_warning=status.freshness.stale_warning) | {
        "root": str(status.root),
        "indexed": True,
        "files": status.files,
        "directories": status.directories,
        "symbols": status.symbols,
        "embeddings": status.embeddings,
        "languages": dict(status.languages),
        "only_languages": list(status.only_languages),
        "model": status.model,
        "size_bytes": status.size_bytes,
        "index_age_days": status.freshness.age_days,
        "index_behind": status.freshness.stale_warning is not None,
        "skipped": [{"path": skip.path, "reason": skip.reason} for skip in status.skipped],
        "encodings": [{"path": path, "encoding": name} for path, name in status.encodings.items()],
    }


def _row(hit: PageHit | SymbolHit, full: bool) -> Json:
    score = round(hit.score, 4)
    if isinstance(hit, SymbolHit):
        row = {"type": "symbol", "score": score, **symbol_json(hit.symbol)}
    elif hit.page_type == "commit":
        from codexlens.app.commit_json import commit_hit_json

        row = commit_hit_json(hit)
    else:
        row = _present(
            type="page",
            score=score,
            title=hit.title,
            page_type=hit.page_type,
            path=hit.path,
            line=hit.line,
            column=hit.column,
            start_line=hit.start_line,
            end_line=hit.end_line,
            snippet=hit.snippet,
            snippet_cut=hit.snippet_cut or None,
            symbol_id=hit.symbol_id,
            frame=hit.frame,
            note=hit.note,
        )
    if hit.repo:
        row |= {"repo": hit.repo, "root": str(hit.root)}
    if full:
        row |= {
            "sources": list(hit.sources),
            "confidence_score": score,
            "page_id": _page_id(hit),
            "shares": {signal: round(share, 4) for signal, share in hit.shares.items()},
        }
    return row


def _frame(frame: Frame) -> Json:
    """`written` is the place as the text has it. The other `path` and `line` are where it opens."""
    place = frame.location
    has_own_root = place and (frame.is_library or frame.repo)
    return _present(
        text=frame.text,
        written=_present(path=frame.path, line=frame.line, end_line=frame.end_line, column=frame.column),
        function=frame.function,
        depth=frame.depth,
        library=frame.is_library,
        match=frame.match,
        path=place and place.path,
        line=place and place.line,
        column=place and place.column,
        root=str(place.repo) if place and has_own_root else None,
        repo=frame.repo,
        note=frame.note,
    )


def _page_id(hit: PageHit | SymbolHit) -> str:
    if isinstance(hit, SymbolHit):
        return f"symbol:{hit.symbol.symbol_id}"
    return f"{hit.page_type}:{hit.location.revision or hit.path}"


def _link(link: Link) -> Json:
    return {"label": link.label, "path": link.path, "line": link.line, "summary": link.summary}


def _from_index_root(file: Path, answer: Answer) -> str:
    """A bare path has no `repo` beside it, so in a workspace it starts at the workspace's folder."""
    root = answer.freshness.root
    return (file.relative_to(root) if file.is_relative_to(root) else file).as_posix()


def _present(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
