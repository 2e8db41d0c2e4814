"""Where each client lists its MCP servers, and what codexlens's entry there is."""

import codecs
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from codexlens.engine import SETTINGS

SERVER_NAME = "codexlens"

# Codex starts a server with hardly any variables. It passes on those that are named, so no value is stored.
_VARIABLES = (
    *(f"CODEXLENS_{key.upper()}" for key in SETTINGS if key not in ("editor", "theme")),
    *("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "WATCHFILES_FORCE_POLLING"),
    *("HF_ENDPOINT", "HF_HOME", "HF_TOKEN", "HF_HUB_OFFLINE", "HF_HUB_DISABLE_IMPLICIT_TOKEN"),
    *("HF_HUB_DISABLE_XET", "HF_HUB_DOWNLOAD_TIMEOUT", "HF_HUB_ETAG_TIMEOUT"),
    *(
        "HTTP_PROXY",
        "HTTPS_PROXY",
        "ALL_PROXY",
        "NO_PROXY",
        "http_proxy",
        "https_proxy",
        "all_proxy",
        "no_proxy",
    ),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "GIT_CONFIG_GLOBAL"),
)


@dataclass(frozen=True)
class AgentClient:
    """A program that can start the server."""

    title: str
    user_file: Callable[[], Path]
    project_file: str
    servers_key: str
    arguments: tuple[str, ...] = ("mcp",)
    names_transport: bool = True

    def with_server(self, config: bytes, command: str) -> bytes:
        """A config file with the server in it. What its entry already says stays. Raises ValueError."""
        if self.project_file.endswith(".toml"):
            return _toml_with_server(config, self.servers_key, command, self.arguments)
        from codexlens.app.clients.jsonc import with_default

        entry = (self.servers_key, SERVER_NAME)
        if self.names_transport:
            config = with_default(config, (*entry, "type"), "stdio")
        config = with_default(config, (*entry, "command"), command)
        return with_default(config, (*entry, "args"), self.arguments)


def _toml_with_server(config: bytes, servers_key: str, command: str, arguments: Sequence[str]) -> bytes:
    import tomlkit

    document = tomlkit.parse(config.decode("utf-8-sig"))
    servers = document.setdefault(servers_key, tomlkit.table(is_super_table=True))
    if not isinstance(servers, dict):
        raise ValueError(f"{servers_key} is not a table")
    entry = servers.setdefault(SERVER_NAME, {})
    if not isinstance(entry, dict) or not isinstance(entry.get("env_vars", []), list):
        raise ValueError(f"{servers_key}.{SERVER_NAME} is not a server's table")
    entry.setdefault("command", command)
    entry.setdefault("args", list(arguments))
    passed = entry.setdefault("env_vars", tomlkit.array().multiline(True))
    passed.extend([name for name in _VARIABLES if name not in passed])

    text = document.as_string()
    tomlkit.parse(text)  # The library can write an unusual layout wrongly, and that must not be stored.
    if b"\r\n" in config:
        text = text.replace("\r\n", "\n").replace("\n", "\r\n")
    return text.encode("utf-8-sig" if config.startswith(codecs.BOM_UTF8) else "utf-8")


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default)


# The editors start a server in a folder of their own choice, so they are told to name the project's.
_IN_OPEN_FOLDER = ("mcp", "-p", "${workspaceFolder}")

CLIENTS = {
    "claude": AgentClient(
        "Claude Code",
        lambda: _folder("CLAUDE_CONFIG_DIR", Path.home()) / ".claude.json",
        ".mcp.json",
        "mcpServers",
    ),
    "codex": AgentClient(
        "Codex",
        lambda: _folder("CODEX_HOME", Path.home() / ".codex") / "config.toml",
        ".codex/config.toml",
        "mcp_servers",
    ),
    "cursor": AgentClient(
        "Cursor", lambda: Path.home() / ".cursor/mcp.json", ".cursor/mcp.json", "mcpServers", _IN_OPEN_FOLDER
    ),
    "vscode": AgentClient(
        "VS Code",
        lambda: platformdirs.user_config_path("Code", appauthor=False, roaming=True) / "User/mcp.json",
        ".vscode/mcp.json",
        "servers",
        _IN_OPEN_FOLDER,
    ),
    "gemini": AgentClient(
        "Gemini CLI",
        lambda: _folder("GEMINI_CLI_HOME", Path.home()) / ".gemini/settings.json",
        ".gemini/settings.json",
        "mcpServers",
        names_transport=False,
    ),
}
