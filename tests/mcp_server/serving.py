"""The SDK's client, connected to the real server process."""

import os
from contextlib import asynccontextmanager

from mcp import Client, StdioServerParameters

from tests.cli.running import PROGRAM, TIMEOUT


class Session:
    def __init__(self, client):
        self.client = client

    async def both(self, tool, on_progress=None, **arguments):
        """The text of an answer, and its structured content."""
        result = await self.client.call_tool(tool, arguments, progress_callback=on_progress)
        assert not result.is_error, result.content[0].text
        return result.content[0].text, result.structured_content

    async def call(self, tool, on_progress=None, **arguments):
        return (await self.both(tool, on_progress, **arguments))[1]

    async def text(self, tool, **arguments):
        return (await self.both(tool, **arguments))[0]

    async def refusal(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, result.structured_content
        return result.content[0].text


@asynccontextmanager
async def serving(folder, *argv, **how):
    server = StdioServerParameters(
        command=PROGRAM, args=["mcp", *map(str, argv)], cwd=folder, env=dict(os.environ)
    )
    async with Client(server, read_timeout_seconds=TIMEOUT, **how) as client:
        yield Session(client)
