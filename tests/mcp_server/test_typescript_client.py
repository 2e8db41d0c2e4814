"""The official TypeScript client, which most hosts use, accepts every tool and every answer."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.cli.running import PROGRAM
from tests.sample import FILES

CALLS = [
    ("codex_lens", {"action": "init"}, "Indexed"),
    ("search_codebase", {"query": "authenticate_user"}, "15: def authenticate_user"),
    ("get_symbol", {"symbol_id": "src/shop/auth.py:17"}, "return Session(user)"),
    ("find_references", {"target": "authenticate_user", "relation": "callers"}, "::checkout"),
    ("get_context", {"targets": ["src/shop/auth.py"]}, "Imported by"),
    ("get_answer", {"question": "check a password"}, "src/shop/auth.py"),
    ("get_map", {}, "(used by"),
    ("get_history", {"target": "authenticate_user"}, "Test: Start"),
    ("get_map", {"folder": "src"}, "Unknown argument"),
]


@pytest.mark.skipif(
    not any(
        Path(folder, "@modelcontextprotocol/sdk").is_dir()
        for folder in os.environ.get("NODE_PATH", "").split(os.pathsep)
    ),
    reason="NODE_PATH does not lead to @modelcontextprotocol/sdk",
)
def test_every_tool_through_the_typescript_client(make_repo):
    calls = json.dumps([(tool, arguments) for tool, arguments, _ in CALLS])
    command = ["node", Path(__file__).with_name("typescript_client.cjs"), PROGRAM, calls]
    done = subprocess.run(command, cwd=make_repo(FILES, git=True), capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr
    said = json.loads(done.stdout)
    assert {tool["name"] for tool in said["tools"]} == {tool for tool, _, _ in CALLS}
    assert len(json.dumps(said["tools"])) < 8000
    for (_, _, expected), result in zip(CALLS, said["results"], strict=True):
        assert expected in result["content"][0]["text"] and result["structuredContent"]
        assert result.get("isError", False) == (expected == "Unknown argument")
