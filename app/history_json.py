"""History's answers as JSON data. The command line and the MCP server share these shapes."""

from codexlens.app.commit_json import commit_fields, commit_json, file_change_json
from codexlens.app.envelope import Json, listing_json, symbol_json
from codexlens.app.uses_json import relative_json
from codexlens.engine.api.history import (
    Blame,
    BlameLine,
    BranchChanges,
    ChangedFile,
    HistoryResult,
    Log,
    SymbolChange,
)


def blame_json(query: str, blame: Blame) -> Json:
    rows = [_blame_row(blame.path, line) for line in blame.lines]
    return _envelope(query, rows, blame) | {"path": blame.path, "revision": blame.revision}


def log_json(query: str, log: Log) -> Json:
    rows = [commit_json(entry.commit, entry.files) for entry in log.entries]
    first, last = log.lines or (None, None)
    return _envelope(query, rows, log) | {
        "path": log.path,
        "start_line": first,
        "end_line": last,
        "symbol_id": log.symbol and log.symbol.symbol_id,
        "truncated": log.truncated,
    }


def changes_json(changes: BranchChanges, *, patch: bool) -> Json:
    rows = [_changed_file_row(file, patch) for file in changes.files]
    return _envelope(changes.base, rows, changes) | {
        "base": changes.base,
        "merge_base": changes.merge_base,
        "total": changes.total_files,
        "truncated": len(changes.files) < changes.total_files,
    }


def _envelope(query: str, rows: list[Json], result: HistoryResult) -> Json:
    return listing_json(query, rows, result.freshness, result.warnings)


def _blame_row(path: str, line: BlameLine) -> Json:
    return {
        "path": path,
        "line": line.line,
        "text": line.text,
        **commit_fields(line.commit),
        "original_path": line.origin and line.origin.path,
        "original_line": line.origin and line.origin.line,
    }


def _changed_file_row(file: ChangedFile, patch: bool) -> Json:
    symbols = list(map(_symbol_row, file.symbols))
    return file_change_json(file.change, patch=patch) | {"symbols": symbols}


def _symbol_row(change: SymbolChange) -> Json:
    row = symbol_json(change.symbol) | {"status": change.status}
    if impact := change.impact:
        is_cut = len(impact.callers) < impact.total_callers or len(impact.tests) < impact.total_tests
        row |= {
            "callers": list(map(relative_json, impact.callers)),
            "total_callers": impact.total_callers,
            "tests": list(map(relative_json, impact.tests)),
            "total_tests": impact.total_tests,
            "truncated": is_cut or not impact.complete,
        }
    return row
