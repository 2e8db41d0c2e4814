"""`codexlens mcp`: the only command that imports the MCP SDK."""

from argparse import Namespace

from codexlens.app.cli.output import notice
from codexlens.app.mcp.server import serve
from codexlens.engine import Roots


def run(args: Namespace) -> None:
    roots = Roots(args.path, args.root, workspace=not args.no_workspace)
    if roots.warning:
        notice(roots.warning)
    serve(roots)
