"""`get_map`."""

from typing import Annotated

from pydantic import Field

from codexlens.app.map_json import map_json
from codexlens.app.mcp.arguments import MAX_BUDGET, Arguments, Repo, Scope, described
from codexlens.app.mcp.call import Call, unescaped
from codexlens.app.mcp.replies import Reply, notes
from codexlens.engine.api.limits import DEFAULT_MAP_CHARS, MIN_MAP_CHARS


class MapArguments(Arguments):
    """Get oriented: the files and definitions that most of the code depends on."""

    path: Scope = ""
    focus: Annotated[str, described("A file, a name or a topic to centre the map on")] = ""
    max_chars: Annotated[int, Field(ge=MIN_MAP_CHARS, le=MAX_BUDGET, description="Most characters")] = (
        DEFAULT_MAP_CHARS
    )
    repo: Repo = ""


def get_map(arguments: MapArguments, call: Call) -> Reply:
    lens, repo, path = call.roots.scope(arguments.repo, unescaped(arguments.path))
    project = lens.member(repo)
    call.make_ready([project])
    code_map = project.map(path, unescaped(arguments.focus), arguments.max_chars, call.cancel)
    prefix = call.address(project.root, "")
    lines = notes(prefix and f"Paths start at {prefix}") + code_map.text.split("\n")
    return Reply(lines, map_json(code_map), code_map.freshness.stale_warning)
