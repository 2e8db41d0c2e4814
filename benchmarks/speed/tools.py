"""Each MCP tool in a running server, on definitions that it has not been asked about."""

import asyncio
import os
import time
from collections.abc import Callable
from statistics import median
from typing import Any

from mcp import Client, StdioServerParameters

from benchmarks.running import CODEXLENS, Failed
from benchmarks.speed.bench import Bench, Corpus
from benchmarks.speed.queries import Definition
from benchmarks.tables import amount, print_table

TIMED = 9

Arguments = Callable[[Definition, str], dict[str, Any]]
"""Makes a tool's arguments from a drawn definition and a drawn sentence."""

CALLS: dict[str, Arguments] = {
    "search_codebase": lambda _, sentence: {"query": sentence},
    "get_answer": lambda _, sentence: {"question": sentence},
    "get_symbol": lambda drawn, _: {"symbol_id": f"{drawn.path}:{drawn.line}"},
    "get_context": lambda drawn, _: {"targets": [drawn.path]},
    "find_references": lambda drawn, _: {"target": f"{drawn.path}::{drawn.name}"},
    "get_map": lambda _, sentence: {"focus": sentence},
}


def report(bench: Bench) -> None:
    columns = [asyncio.run(_medians(corpus)) for corpus in bench.corpora]
    rows = ([f"`{tool}`", *(amount(column[tool], "ms") for column in columns)] for tool in CALLS)
    header = ("Tool", *(corpus.name for corpus in bench.corpora))
    print_table("MCP tools in a running server", header, rows, f"Medians of {TIMED} calls, after one other.")


async def _medians(corpus: Corpus) -> dict[str, float]:
    drawn = zip(corpus.queries.definitions, corpus.queries.sentences, strict=False)
    server = StdioServerParameters(
        command=str(CODEXLENS), args=["mcp", "-p", str(corpus.root)], env=dict(os.environ)
    )
    medians = {}
    async with Client(server) as client:
        for tool, arguments in CALLS.items():
            times = [await _timed(client, tool, arguments(*next(drawn))) for _ in range(1 + TIMED)]
            medians[tool] = median(times[1:])
    return medians


async def _timed(client: Client, tool: str, arguments: dict[str, Any]) -> float:
    started = time.perf_counter()
    result = await client.call_tool(tool, arguments)
    if result.is_error:
        raise Failed(f"{tool} failed for {arguments}: {result.content}")
    return (time.perf_counter() - started) * 1000
