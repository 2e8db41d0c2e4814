"""`codexlens setup` adds the server to a client's config, and harms nothing that is there."""

import json
import os
import tomllib

import pytest
from hypothesis import given, strategies as st

from codexlens.app.clients.configs import CLIENTS
from codexlens.app.clients.jsonc import with_default
from tests.cli.running import ask, run


@pytest.fixture(autouse=True)
def default_places(monkeypatch):
    for variable in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"):
        monkeypatch.delenv(variable, raising=False)


def stored(client, content):
    file = CLIENTS[client].user_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    return file


@pytest.mark.parametrize(
    ("client", "place", "key", "arguments"),
    [
        ("claude", ".claude.json", "mcpServers", ["mcp"]),
        ("codex", ".codex/config.toml", "mcp_servers", ["mcp"]),
        ("cursor", ".cursor/mcp.json", "mcpServers", ["mcp", "-p", "${workspaceFolder}"]),
        ("vscode", "Code/User/mcp.json", "servers", ["mcp", "-p", "${workspaceFolder}"]),
        ("gemini", ".gemini/settings.json", "mcpServers", ["mcp"]),
    ],
)
def test_each_client_gets_the_server_once(client, place, key, arguments, private_home):
    file = CLIENTS[client].user_file()
    assert file.is_relative_to(private_home) and file.as_posix().endswith(place)
    assert "+" in run("setup", client, "--print").out and not file.exists()

    assert ask("setup", client)["changed"]
    written = file.read_text()
    entry = (tomllib.loads if client == "codex" else json.loads)(written)[key]["codexlens"]
    assert os.path.isabs(entry["command"]) and os.access(entry["command"], os.X_OK)
    assert entry["args"] == arguments
    assert not ask("setup", client)["changed"] and file.read_text() == written


def test_comments_line_ends_and_other_servers_stay():
    servers = '\t"servers": {\n\t\t"a": {"url": "//x"} // keep\n\t},\n'
    before = "\ufeff// Mine\n{\n" + servers + '\t/* { */ "inputs": [],\n}\n'
    file = stored("vscode", before.replace("\n", "\r\n").encode())
    ask("setup", "vscode")
    after = file.read_bytes().decode()
    start, end = after.index('\t\t"codexlens"'), after.index("\t},\r\n\t/*")
    assert after[:start] + after[end:] == before.replace("} //", "}, //").replace("\n", "\r\n")
    assert json.loads(f"{{{after[start:end]}}}")["codexlens"]["type"] == "stdio"


def test_codex_is_told_which_variables_to_pass_on_and_never_their_values(monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "not-for-the-disk")
    before = '# Mine\n[mcp_servers.codexlens]\ncommand = "wrapper" # Mine too\nenv_vars = ["OWN"]\n'
    file = stored("codex", before.encode())
    ask("setup", "codex")
    after = file.read_text()
    entry = tomllib.loads(after)["mcp_servers"]["codexlens"]
    assert after.startswith(before.partition("env_vars")[0]) and "not-for-the-disk" not in after
    assert {"OWN", "CODEXLENS_INDEX_DIR", "XDG_CACHE_HOME", "HF_TOKEN", "HTTPS_PROXY"} <= set(
        entry["env_vars"]
    )


@pytest.mark.parametrize(
    ("client", "content"),
    [
        ("cursor", b'{"mcpServers": {'),
        ("cursor", b'{"a": 1 "b": 2}'),
        ("cursor", b"{a: 1}"),
        ("cursor", b'{"a": 1})({'),
        ("cursor", b"[]"),
        ("cursor", b'{"mcpServers": []}'),
        ("cursor", "{}".encode("utf-16")),
        ("codex", b"[mcp_servers"),
        ("codex", b"mcp_servers = 3"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_alone(client, content):
    file = stored(client, content)
    ran = run("setup", client)
    assert ran.status == 1 and str(file) in ran.err
    assert file.read_bytes() == content


def test_a_projects_file_names_no_path_and_follows_no_link_out(here, tmp_path):
    ask("setup", "claude", "--project")
    assert json.loads((here / ".mcp.json").read_text())["mcpServers"]["codexlens"]["command"] == "codexlens"
    (here / ".cursor").symlink_to(tmp_path)
    assert "outside" in run("setup", "cursor", "--project").err and not (tmp_path / "mcp.json").exists()


VALUES = st.recursive(
    st.none() | st.booleans() | st.floats(allow_nan=False, allow_infinity=False) | st.text('a"\\/*}\né'),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text("a/{", max_size=2), inner, max_size=2)
    ),
)


@given(st.dictionaries(st.text("ab", max_size=2), VALUES, max_size=3), st.sampled_from([None, 0, 4]))
def test_any_json_keeps_its_values(config, indent):
    after = with_default(json.dumps(config, indent=indent).encode(), ("servers", "ours"), [1])
    assert json.loads(after) == config | {"servers": {"ours": [1]}}
