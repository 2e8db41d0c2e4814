"""The commands: what each is for, its arguments and examples, and the function that runs it."""

from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any, NamedTuple

from codexlens.app.cli import arguments


class Command(NamedTuple):
    """`run` is "module:function" under app/cli/commands, which is imported only when the command runs."""

    name: str
    about: str
    run: str
    examples: tuple[str, ...]
    add_arguments: Callable[[ArgumentParser], None] | None = None
    actions: tuple[Any, ...] = ()


_CONFIG_ACTIONS = (
    Command("show", "print the settings in force", "config:show", ("config show",)),
    Command("set", "change one setting", "config:set_key", ("config set editor nvim",), arguments.config_set),
    Command(
        "migrate",
        "move the indexes to another folder",
        "config:migrate",
        ("config migrate /data/indexes",),
        arguments.config_migrate,
    ),
)

_WORKSPACE_ACTIONS = (
    Command(
        "add",
        "add a repo, creating the workspace file if need be",
        "workspace:add",
        ("workspace add services/api", "workspace add ../frontend --alias web"),
        arguments.workspace_add,
    ),
    Command(
        "remove", "take a repo out", "workspace:remove", ("workspace remove web",), arguments.workspace_member
    ),
    Command("list", "list the repos", "workspace:show", ("workspace list",)),
    Command(
        "set-primary",
        "choose the repo to search from the workspace's folder",
        "workspace:choose_primary",
        ("workspace set-primary web",),
        arguments.workspace_member,
    ),
)

COMMANDS = (
    Command(
        "tui",
        "open the explorer (the default command)",
        "explore:run",
        ("tui ~/src/flask -q url_for", "tui --pick"),
        arguments.tui,
    ),
    Command(
        "init",
        "index a project",
        "index:init",
        ("init", "init ~/src/flask --embedding-model fast", "init --no-embeddings -l python,go"),
        arguments.init,
    ),
    Command(
        "reindex",
        "bring the index up to date",
        "index:reindex",
        ("reindex", "reindex --watch", "reindex --embedding-model code"),
        arguments.reindex,
    ),
    Command(
        "search",
        "search the project",
        "search:run",
        (
            "search 'how are sessions signed'",
            "search -m symbol Flask.run --json",
            "search -m regex 'TODO|FIXME' -n 500 --format vimgrep",
            "search 'retry lang:go -kind:test' --all",
            "search -- --force",
        ),
        arguments.search,
    ),
    Command(
        "symbol",
        "show a definition's source, or a file's outline",
        "browse:symbol",
        ("symbol Flask.run", "symbol src/flask/app.py", "symbol src/flask/app.py::Flask::run"),
        arguments.symbol,
    ),
    Command(
        "definition",
        "find where the name at a place is defined",
        "definition:run",
        ("definition src/flask/app.py:920:23", "definition --batch"),
        arguments.definition,
    ),
    Command(
        "refs",
        "list a symbol's definitions, imports, calls and other uses",
        "uses:refs",
        ("refs Flask.url_for", "refs src/flask/app.py:920:23 --ref-kind call", "refs url_for -f"),
        arguments.refs,
    ),
    Command(
        "callers",
        "show the tree of functions that call a symbol",
        "uses:callers",
        ("callers Flask.make_response --depth 2", "callers Flask.make_response --kind test"),
        arguments.call_tree,
    ),
    Command(
        "callees",
        "show the tree of what a function calls",
        "uses:callees",
        ("callees Flask.wsgi_app --depth 2",),
        arguments.call_tree,
    ),
    Command(
        "implementations",
        "list a type's subtypes, or a method's overrides",
        "uses:implementations",
        ("implementations SessionInterface", "implementations Flask --bases"),
        arguments.implementations,
    ),
    Command(
        "related",
        "find similar code elsewhere",
        "browse:related",
        ("related src/flask/app.py:1003",),
        arguments.related,
    ),
    Command(
        "page",
        "describe a file or folder",
        "browse:page",
        ("page src/flask/app.py", "page ."),
        arguments.page,
    ),
    Command(
        "blame",
        "show the commit that last changed each line",
        "history:blame",
        ("blame src/flask/app.py", "blame src/flask/app.py:1003-1020"),
        arguments.blame,
    ),
    Command(
        "log",
        "list the commits that changed a file, a range or a symbol",
        "history:log",
        ("log src/flask/app.py", "log Flask.run --patch", "log src/flask/app.py:1003-1020"),
        arguments.log,
    ),
    Command(
        "changes",
        "list the files and symbols that a branch has changed",
        "history:changes",
        ("changes", "changes HEAD --patch", "changes v3.0.0 --json"),
        arguments.changes,
    ),
    Command(
        "map",
        "list the files and symbols that most code depends on",
        "code_map:run",
        ("map", "map src/flask/json", "map --focus 'session cookies' --max-chars 3000"),
        arguments.code_map,
    ),
    Command(
        "status", "show what is indexed and what is skipped", "status:run", ("status",), arguments.status
    ),
    Command(
        "config",
        "show or change the settings",
        "config:show",
        ("config show", "config set embedding_model fast"),
        actions=_CONFIG_ACTIONS,
    ),
    Command("clean", "remove indexes", "clean:run", ("clean", "clean --all"), arguments.clean),
    Command(
        "workspace",
        "group repos to search them together",
        "workspace:show",
        ("workspace add services/api", "workspace list"),
        actions=_WORKSPACE_ACTIONS,
    ),
    Command(
        "mcp",
        "serve coding agents over MCP, on stdio",
        "serve:run",
        ("mcp", "mcp -p ~/src/flask --root ~/src/werkzeug"),
        arguments.mcp,
    ),
    Command(
        "setup",
        "add the MCP server to a coding agent",
        "setup:run",
        ("setup claude", "setup codex --print", "setup vscode --project"),
        arguments.setup,
    ),
    Command(
        "completions",
        "print a shell's completion script",
        "completions:run",
        ("completions bash > ~/.local/share/bash-completion/completions/codexlens",),
        arguments.completions,
    ),
)
