"""Makes the pictures in this folder from the real explorer, on a clone of codexlens itself.

Run it with `python screenshots/make.py [NAME ...]`.
"""

import asyncio
import os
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


SCENES = {
    "search": Scene("where is the embedding model downloaded", size=(140, 38)),
    "start": Scene(""),
    "wide": Scene("parse", ("tab",), size=(190, 46)),
    "narrow": Scene("read_source", size=(80, 24)),
    "uses": Scene("printable", ("ctrl+f", "down", "ctrl+s", "ctrl+s", "down")),
    "outline": Scene("Project.search", ("ctrl+o",)),
    "page": Scene("search/li", ("f2", "tab")),
    "light": Scene("ignore rules lang:python -kind:test", theme="codexlens-light"),
    "help": Scene("", ("f1",)),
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
        for name in sys.argv[1:] or SCENES:
            os.environ["XDG_STATE_HOME"] = str(Path(scratch, "state", name))  # An empty history for each.
            with Lens.open(clone, workspace=False, config=config) as lens:
                lens.project.index()
                lens.project.warm()
                svg = asyncio.run(shoot(lens, SCENES[name]))
            (FOLDER / f"{name}.svg").write_text(for_any_viewer(svg), encoding="utf-8")


if __name__ == "__main__":
    main()
