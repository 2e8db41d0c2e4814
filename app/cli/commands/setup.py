"""`codexlens setup`: adds the MCP server to a coding agent's config."""

import difflib
import os
import sysconfig
from argparse import Namespace
from pathlib import Path

from codexlens.app.cli.output import print_json, say
from codexlens.app.clients.configs import CLIENTS
from codexlens.engine import CodexlensError, Lens, find_program, update_file

_PROGRAM = "codexlens"


def run(args: Namespace) -> None:
    client = CLIENTS[args.client]
    file = _project_file(args, client.project_file) if args.project else client.user_file()
    # A project's file is shared, so it cannot hold a path of this machine.
    command = _PROGRAM if args.project else _own_program()
    change: list[str] = []

    def add_server(before: bytes) -> bytes:
        try:
            after = client.with_server(before, command)
        except ValueError as fault:
            raise CodexlensError(
                "bad_config", f"Cannot read {file}, so it was left as it is: {fault}."
            ) from None
        # With no lines of context, nothing is shown of the other servers' tokens.
        old, new = (text.decode("utf-8-sig").splitlines() for text in (before, after))
        change.extend(difflib.unified_diff(old, new, str(file), str(file), n=0, lineterm=""))
        return after

    if args.print:
        add_server(file.read_bytes() if file.exists() else b"")
    else:
        update_file(file, add_server, code="bad_config")

    if args.json:
        written = bool(change) and not args.print
        print_json({"client": args.client, "file": str(file), "changed": written, "diff": "\n".join(change)})
    elif not change:
        say(f"{client.title} already has codexlens, in {file}")
    elif args.print:
        for line in change:
            say(line)
    else:
        say(f"Added codexlens to {file}. Restart {client.title} to use it.")


def _project_file(args: Namespace, name: str) -> Path:
    with Lens.open(args.path, workspace=not args.no_workspace) as lens:
        file = lens.project.root / name
        lens.project.relative(file.resolve())  # A cloned link could lead to any file of the user's.
        return file


def _own_program() -> str:
    """A full path, since an editor's PATH is often not the shell's. One on PATH outlives an upgrade."""
    installed = os.path.join(sysconfig.get_path("scripts"), _PROGRAM + (".exe" if os.name == "nt" else ""))
    on_path = find_program(_PROGRAM)
    if os.path.exists(installed) and not (on_path and os.path.samefile(on_path, installed)):
        return installed
    return on_path or _PROGRAM
