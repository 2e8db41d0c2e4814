"""Uses and their trees as JSON data. The command line and the MCP server share these shapes."""

from codexlens.app.envelope import Json, listing_json
from codexlens.engine.api.uses import Reference, References, Relative, Relatives


def references_json(query: str, found: References) -> Json:
    counts = {"total": found.total, "counts": dict(found.counts)}
    return _envelope(query, list(map(reference_json, found.references)), found) | counts


def relatives_json(query: str, found: Relatives) -> Json:
    return _envelope(query, list(map(relative_json, found.results)), found) | {"total": found.total}


def reference_json(use: Reference) -> Json:
    return {
        "kind": use.kind,
        "path": use.path,
        "line": use.line,
        "column": use.column,
        "snippet": use.snippet,
        "enclosing": use.enclosing and use.enclosing.qualified_name,
        "symbol_id": use.enclosing and use.enclosing.symbol_id,
        "resolution": use.resolution,
    }


def _envelope(query: str, rows: list[Json], found: References | Relatives) -> Json:
    listing = listing_json(query, rows, found.freshness, found.notes)
    return listing | {"name": found.name, "truncated": found.truncated}


def relative_json(relative: Relative) -> Json:
    symbol = relative.symbol
    row = {
        "name": relative.name,
        "qualified_name": symbol and symbol.qualified_name,
        "kind": symbol and symbol.kind,
        "path": relative.path,
        "line": relative.line,
        "symbol_id": symbol and symbol.symbol_id,
        "resolution": relative.resolution,
        "library" if relative.resolution == "external" else "via": relative.via,
        "calls": [{"path": call.path, "line": call.line, "column": call.column} for call in relative.calls],
        "chain": list(relative.chain),
        "repeated": relative.repeated,
        "children": list(map(relative_json, relative.children)),
    }
    return {key: value for key, value in row.items() if value}
