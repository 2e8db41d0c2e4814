"""Finds a path on the disk, whether its accents were typed composed or decomposed."""

import os
from contextlib import suppress
from pathlib import Path

from codexlens.engine.languages.accents import composed


def stored_spelling(root: Path, path: str) -> str:
    """Return a relative path as its folders list it. A name that none lists stays as it is."""
    names = path.split("/")
    for depth, name in enumerate(names):
        if not name.isascii():
            with suppress(OSError, ValueError):
                listed = os.listdir(root.joinpath(*names[:depth]))
                if name not in listed:
                    names[depth] = next((each for each in listed if composed(each) == composed(name)), name)
    return "/".join(names)
