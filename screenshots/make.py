"""Makes the pictures in this folder from the real explorer, on a clone of codexlens itself.

Run it with `python screenshots/make.py [NAME ...]`.
"""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from codexlens.app.tui.app import ExplorerApp
from codexlens.engine.settings.config import load_config
from codexlens.engine.workspace.lens import Lens

FOLDER = Path(__file__).resolve().parent


class Scene(NamedTuple):
    query: str
    keys: tuple[str, ...] = ()
    size: tuple[int, int] = (120, 36)
    theme: str | None = None


def a_real_trace() -> str:
    """What a script gets for opening a folder that is not there, as if it had run on a server."""
    script = "from codexlens.engine import Lens; Lens.open('/srv/shop')"
    trace = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    trace = trace[trace.rindex("Traceback") :]
    return re.sub(r'File "[^"]*/codexlens/(?=engine/)', 'File "/srv/codexlens/', trace)


def start_a_branch(clone: Path) -> None:
    """Give the review something to show: a branch with a small change that is not committed."""
    for command in ("checkout --quiet -B main", "remote remove origin", "checkout --quiet -b spaces"):
        subprocess.run(["git", *command.split()], cwd=clone, check=True)
    file = clone / "engine/api/vocabulary.py"
    file.write_text(file.read_text().replace("value.lower()", "value.strip().lower()"))


SCENES = {
    "search": Scene("where is the embedding model downloaded", size=(140, 38)),
    "start": Scene(""),
    "wide": Scene("parse", ("shift+tab",), size=(190, 46)),
    "narrow": Scene("read_source", size=(80, 24)),
    "uses": Scene("printable", ("ctrl+f", "down", "ctrl+s", "ctrl+s", "down")),
    "outline": Scene("Project.search", ("ctrl+o",)),
    "page": Scene("workspace/lens", ("f2", "tab")),
    "light": Scene("ignore rules lang:python -kind:test", theme="codexlens-light"),
    "help": Scene("", ("f1",)),
    "jump": Scene("Lens.search", ("tab", *"/_named", "enter", "enter", *"/member", "enter", "K"), (140, 38)),
    "trace": Scene(a_real_trace(), size=(140, 38)),
    "review": Scene("", ("ctrl+b", "down", "right"), (140, 38)),
}


async def shoot(lens: Lens, scene: Scene) -> str:
    app = ExplorerApp(lens, query=scene.query)
    app.theme = scene.theme or app.theme
    async with app.run_test(size=scene.size) as pilot:
        for key in (None, *scene.keys):
            if key:
                await pilot.press(key)
            await pilot.pause()
            while app.explorer.busy:
                await pilot.pause(0.05)
        await pilot.pause()
        return app.export_screenshot(simplify=True)


def for_any_viewer(svg: str) -> str:
    """Keep the spaces, keep to the grid where `textLength` is ignored, and show code without ligatures."""
    svg = svg.replace("<text ", '<text xml:space="preserve" ')
    return svg.replace("font-size: 20px;", "font-size: 19.825px; font-variant-ligatures: none;")


def main() -> None:
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as scratch:
        config = replace(load_config(), index_dir=Path(scratch, "indexes"), theme=None, keys={})
        clone = Path(scratch, "codexlens")
        subprocess.run(["git", "clone", "--quiet", FOLDER.parent, clone], check=True)
        # The pictures and this script hold the queries, and would be their best hits.
        (clone / ".codexlensignore").write_text("/.codexlensignore\n/screenshots\n*.svg\n")
        start_a_branch(clone)
        for name in sys.argv[1:] or SCENES:
            os.environ["XDG_STATE_HOME"] = str(Path(scratch, "state", name))  # An empty history for each.
            with Lens.open(clone, workspace=False, config=config) as lens:
                lens.project.index()
                lens.project.warm()
                svg = asyncio.run(shoot(lens, SCENES[name]))
            (FOLDER / f"{name}.svg").write_text(for_any_viewer(svg), encoding="utf-8")


if __name__ == "__main__":
    main()
