"""The MCP server on stdio: registers the tools, and turns their failures into tool errors."""

import functools
import inspect
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from mcp.server import MCPServer
from mcp.types import CallToolResult, ToolAnnotations

from codexlens import __version__
from codexlens.app.envelope import Json
from codexlens.app.failures import explained
from codexlens.app.mcp.readiness import Readiness
from codexlens.app.mcp.tools import Tools
from codexlens.app.mcp.wire import failure, success
from codexlens.app.text import printable
from codexlens.engine import Roots


def serve(roots: Roots) -> None:
    """Serve until stdin closes."""
    readiness = Readiness()
    tools = Tools(roots, readiness)
    server = MCPServer(
        "codexlens", instructions=_instructions(roots), version=__version__, log_level="WARNING"
    )
    for tool in (
        tools.search_codebase,
        tools.get_symbol,
        tools.get_context,
        tools.get_answer,
        tools.codex_lens,
    ):
        server.add_tool(
            _on_the_wire(tool, readiness),
            description=inspect.getdoc(tool),
            annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False),
            structured_output=False,
        )
    try:
        if roots.lens.project.indexed:
            readiness.follow(roots.lens.project)
        # The SDK's read of stdin cannot be interrupted, so the main thread stays free for Ctrl+C.
        ThreadPoolExecutor(1, thread_name_prefix="mcp").submit(server.run, "stdio").result()
    finally:
        readiness.close()
        roots.close()


def _on_the_wire(
    tool: Callable[..., Awaitable[Json]], readiness: Readiness
) -> Callable[..., Awaitable[CallToolResult]]:
    """Also says, first and so where an agent cannot miss it, if an answer may lack something."""

    @functools.wraps(tool)
    async def call(**arguments: Any) -> CallToolResult:
        try:
            data = await tool(**arguments)
        except Exception as error:
            reason = explained(error)
            if readiness.busy:
                reason.add_note("Indexing is still under way, so it may help to try again shortly.")
            return failure(reason)
        partial = readiness.busy or data.get("index", {}).get("index_behind")
        return success({"partial": True, **data} if partial else data)

    return call


def _instructions(roots: Roots) -> str:
    text = f"Searches the code in {roots.lens.project.root}, and follows edits to it."
    if roots.lens.members:
        text += f" The repo argument picks another of: {', '.join(roots.lens.members)}, all."
    return printable(text)
