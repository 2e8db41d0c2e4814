"""The MCP server on stdio: lists the tools, runs each call on a thread, and reports failures."""

import asyncio
import inspect
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from codexlens import __version__
from codexlens.app.failures import explained
from codexlens.app.mcp.arguments import Arguments
from codexlens.app.mcp.call import Call
from codexlens.app.mcp.readiness import Readiness, Waiter
from codexlens.app.mcp.replies import Reply
from codexlens.app.mcp.tools.answer import AnswerArguments, get_answer
from codexlens.app.mcp.tools.code_map import MapArguments, get_map
from codexlens.app.mcp.tools.context import ContextArguments, get_context
from codexlens.app.mcp.tools.history import HistoryArguments, get_history
from codexlens.app.mcp.tools.references import ReferenceArguments, find_references
from codexlens.app.mcp.tools.search import LensArguments, SearchArguments, codex_lens, search_codebase
from codexlens.app.mcp.tools.source import SourceArguments, get_symbol
from codexlens.app.mcp.wire import failure, success
from codexlens.app.text import printable
from codexlens.engine import Roots
from codexlens.engine.api.vocabulary import one_of

_TOOLS: dict[str, tuple[type[Arguments], Callable[[Any, Call], Reply]]] = {
    "search_codebase": (SearchArguments, search_codebase),
    "get_symbol": (SourceArguments, get_symbol),
    "find_references": (ReferenceArguments, find_references),
    "get_context": (ContextArguments, get_context),
    "get_answer": (AnswerArguments, get_answer),
    "get_map": (MapArguments, get_map),
    "get_history": (HistoryArguments, get_history),
    "codex_lens": (LensArguments, codex_lens),
}
_MOST_CALLS_AT_ONCE = 32

_INSTRUCTIONS = """\
Answers from the code in {root} as it is now, in fewer characters than grep and reading files.
- To find code, use search_codebase with a name, a description, or a whole error, trace or issue.
- To read it, use get_symbol with an id such as src/app.py::App::run, which results start with.
- Before a change, use find_references: callers for what breaks, tests for what to run.
- For a file's outline and importers, use get_context; for how something works, get_answer.
- In an unfamiliar repository, start with get_map.
- For why code is as it is, or what a branch changed, use get_history.
Lines in [brackets] are notes. A cut answer says how to go on. After a partial one, ask again.
For another git worktree, pass its folder as path or repo."""


class _Handlers:
    def __init__(self, roots: Roots) -> None:
        self._roots = roots
        self.readiness = Readiness()
        self._threads = ThreadPoolExecutor(_MOST_CALLS_AT_ONCE, thread_name_prefix="call")

    async def list_tools(self, _context: object, _request: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=_listed_tools())

    async def call_tool(
        self, context: ServerRequestContext[Any], request: types.CallToolRequestParams
    ) -> types.CallToolResult:
        loop = asyncio.get_running_loop()

        def report(seconds: float, message: str) -> None:
            asyncio.run_coroutine_threadsafe(context.session.report_progress(seconds, None, message), loop)

        waiter = Waiter(threading.Event(), report)
        try:
            return await loop.run_in_executor(self._threads, self._answer, request, waiter)
        finally:
            waiter.cancel.set()  # If the call was cancelled, its thread is still at work.

    def _answer(self, request: types.CallToolRequestParams, waiter: Waiter) -> types.CallToolResult:
        call = Call(self._roots, self.readiness, waiter)
        try:
            arguments, tool = _TOOLS[one_of("tool", request.name, _TOOLS)]
            reply = tool(arguments.parse(request.arguments or {}), call)
            return success(reply, call, indexing=self.readiness.busy)
        except Exception as error:
            reason = explained(error)
            if self.readiness.busy:
                reason.add_note("Indexing is still under way, so ask again shortly.")
            return failure(reason)


def serve(roots: Roots) -> None:
    """Serve until stdin closes."""
    handlers = _Handlers(roots)
    server = Server(
        "codexlens",
        version=__version__,
        instructions=_instructions(roots),
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call_tool,
    )

    async def run() -> None:
        async with stdio_server() as (requests, responses):
            await server.run(requests, responses, server.create_initialization_options())

    try:
        if roots.lens.project.indexed:
            handlers.readiness.follow(roots.lens.project)
        # The SDK's read of stdin cannot be interrupted, so the main thread stays free for Ctrl+C.
        ThreadPoolExecutor(1, thread_name_prefix="mcp").submit(asyncio.run, run()).result()
    finally:
        handlers.readiness.close()
        roots.close()


@cache
def _listed_tools() -> list[types.Tool]:
    return [
        types.Tool(
            name=name,
            description=inspect.getdoc(arguments),
            input_schema=arguments.input_schema(),
            annotations=types.ToolAnnotations(read_only_hint=True, open_world_hint=False),
        )
        for name, (arguments, _) in _TOOLS.items()
    ]


def _instructions(roots: Roots) -> str:
    text = _INSTRUCTIONS.format(root=printable(str(roots.lens.project.root)))
    if roots.lens.members:
        text += printable(f" The repo argument also picks one of: {', '.join(roots.lens.members)}, all.")
    return text
