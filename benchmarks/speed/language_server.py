"""Just enough of a language server's client to time pyright."""

import json
import subprocess
import time
from pathlib import Path
from typing import Any

from benchmarks.running import Failed

MOST_TRIES = 20
PAUSE_SECONDS = 0.3


class LanguageServer:
    """Started on a folder, and stopped on leaving the `with`."""

    def __init__(self, program: Path, root: Path) -> None:
        self._root = root
        self._requests = 0
        self._process = subprocess.Popen([program, "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        folders = [{"uri": root.as_uri(), "name": root.name}]
        self._ask("initialize", {"rootUri": root.as_uri(), "workspaceFolders": folders, "capabilities": {}})
        self._send({"method": "initialized", "params": {}})

    def __enter__(self) -> "LanguageServer":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.communicate()

    def wait_for(self, question: str, path: str, line: int, column: int, at_least: int) -> None:
        """Ask for a `definition` or `references`. Until it has listed the files, it answers from a few."""
        file = self._root / path
        opened = {"uri": file.as_uri(), "languageId": "python", "version": 1, "text": file.read_text("utf-8")}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": opened}})
        place = {
            "textDocument": {"uri": file.as_uri()},
            "position": {"line": line - 1, "character": column - 1},
            "context": {"includeDeclaration": True},
        }
        for _ in range(MOST_TRIES):
            if len(self._ask(f"textDocument/{question}", place) or ()) >= at_least:
                return
            time.sleep(PAUSE_SECONDS)
        raise Failed(f"pyright's {question} for {path}:{line}:{column} stayed under {at_least}")

    def _ask(self, method: str, params: dict[str, Any]) -> Any:
        self._requests += 1
        self._send({"id": self._requests, "method": method, "params": params})
        while True:
            message = self._receive()
            if "method" not in message:
                return message.get("result")
            if "id" in message:
                self._send({"id": message["id"], "result": None})

    def _send(self, message: dict[str, Any]) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()

    def _receive(self) -> dict[str, Any]:
        headers = dict(
            line.split(b": ") for line in iter(lambda: self._process.stdout.readline().strip(), b"")
        )
        if not headers:
            raise Failed("pyright stopped")
        return json.loads(self._process.stdout.read(int(headers[b"Content-Length"])))
