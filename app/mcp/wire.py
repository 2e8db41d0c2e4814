"""Tool results as the protocol carries them."""

import json
import re
from pathlib import Path
from typing import Any

from mcp.types import CallToolResult, TextContent

from codexlens.app.envelope import Json, failure_json
from codexlens.app.mcp.call import Call
from codexlens.app.mcp.replies import Reply, notes
from codexlens.app.text import printable
from codexlens.engine import CodexlensError

_SURROGATE = re.compile("[\ud800-\udfff]")


def success(reply: Reply, call: Call, *, indexing: bool) -> CallToolResult:
    """Says first, and so where an agent cannot miss it, if the answer may lack something."""
    lines, data = reply.lines, _with_addresses(reply.data, call.roots.lens.project.root, call)
    if why := reply.stale_warning or (indexing and "Indexing is under way."):
        lines, data = [*notes(f"Partial: ask again shortly. {why}"), *lines], {"partial": True, **data}
    text = "\n".join(_readable(line) for line in lines).rstrip("\n")
    return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=_encodable(data))


def failure(error: CodexlensError) -> CallToolResult:
    message = _readable(" ".join((error.message, *getattr(error, "__notes__", ()))))
    data = _encodable(failure_json(error))
    return CallToolResult(
        content=[TextContent(type="text", text=message)], structured_content=data, is_error=True
    )


def _with_addresses(data: Any, root: Path, call: Call) -> Any:
    """Make each id lead back to its tree. Its root is the nearest one that the data names."""
    if isinstance(data, list):
        return [_with_addresses(item, root, call) for item in data]
    if not isinstance(data, dict):
        return data
    if own_root := data.get("root") or data.get("index", {}).get("root"):
        root = root if own_root == str(root) else Path(own_root)
    found = {key: _with_addresses(value, root, call) for key, value in data.items()}
    if data.get("symbol_id"):
        found["symbol_id"] = call.address(root, data["symbol_id"])
    if data.get("also_defined"):
        found["also_defined"] = [call.address(root, symbol_id) for symbol_id in data["also_defined"]]
    return found


def _readable(line: str) -> str:
    r"""The wire is UTF-8, so a byte of a file name that is not goes out as the four characters `\xff`."""
    return printable(_SURROGATE.sub(lambda byte: rf"\x{ord(byte[0]) & 0xFF:02x}", line))


def _encodable(data: Json) -> Json:
    text = json.dumps(data, ensure_ascii=False)
    text, changes = _SURROGATE.subn(lambda byte: rf"\\x{ord(byte[0]) & 0xFF:02x}", text)
    return json.loads(text) if changes else data
