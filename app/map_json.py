"""A map as JSON data. The command line and the MCP server share this shape."""

from codexlens.app.envelope import Json, index_json
from codexlens.engine.api.code_map import CodeMap


def map_json(code_map: CodeMap) -> Json:
    rows = [
        {
            "path": file.path,
            "dependents": file.dependents,
            "symbols": [
                {"name": symbol.name, "kind": symbol.kind, "line": symbol.line} for symbol in file.symbols
            ],
        }
        for file in code_map.files
    ]
    counts = {"total": code_map.total_files, "truncated": code_map.truncated}
    return {"results": rows, **counts, "index": index_json(code_map.freshness)}
