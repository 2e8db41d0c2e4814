"""Tool results as the protocol carries them."""

import json
import re

from mcp.types import CallToolResult, TextContent

from codexlens.app.envelope import Json, failure_json
from codexlens.app.text import printable
from codexlens.engine.api.errors import CodexlensError


def success(data: Json) -> CallToolResult:
    """Structured content, and the same as compact text for clients that show only that."""
    text, data = _encodable(data)
    return CallToolResult(content=[TextContent(type="text", text=text)], structured_content=data)


def failure(error: CodexlensError) -> CallToolResult:
    message = printable(" ".join((error.message, *getattr(error, "__notes__", ()))))
    _, data = _encodable(failure_json(error))
    return CallToolResult(
        content=[TextContent(type="text", text=message)], structured_content=data, is_error=True
    )


def name_from(text: str) -> str:
    """A path or symbol_id that an answer gave out, as the engine knows it."""
    return re.sub(r"\\x([89a-f][0-9a-f])", lambda byte: chr(0xDC00 + int(byte[1], 16)), text)


def _encodable(data: Json) -> tuple[str, Json]:
    r"""The wire is UTF-8, so a byte of a file name that is not goes out as the four characters `\xff`."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    text, changes = re.subn("[\ud800-\udfff]", lambda byte: rf"\\x{ord(byte[0]) & 0xFF:02x}", text)
    return text, json.loads(text) if changes else data
