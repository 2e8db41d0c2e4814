"""Where a name is defined, and how sure that is."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.results import Location, Result

Resolution = Literal["exact", "likely", "external", "unknown"]

_PLACE = re.compile(r"([^\0]+?):([0-9]{1,10})(?::([0-9]{1,10}))?:?")


@dataclass(frozen=True, kw_only=True)
class JumpTarget:
    """A definition. `path` starts from `root`, which is a library's own if the target is `external`."""

    root: Path
    path: str
    line: int
    column: int
    name: str
    kind: str
    signature: str = ""
    doc: str = ""
    symbol_id: str | None = None
    """None for what the index does not list, such as a local."""
    external: bool = False

    @property
    def location(self) -> Location:
        return Location(self.root, self.path, self.line, self.column)


@dataclass(frozen=True)
class Jump(Result):
    """The definitions of the name at a place, the best first. Only `likely` ones are guesses."""

    name: str
    resolution: Resolution
    results: tuple[JumpTarget, ...] = ()
    library: str | None = None
    """The library or the language that an `external` name belongs to, if that can be told."""


def is_place(text: str) -> bool:
    """Tell a place from a name or a symbol id."""
    return "::" not in text and _PLACE.fullmatch(text) is not None


def parse_place(text: str, root: Path) -> Location:
    """Read `PATH:LINE:COLUMN` or `PATH:LINE`, where the path starts from a root."""
    place = _PLACE.fullmatch(text)
    if place is None:
        raise UsageError("bad_place", f"Expected PATH:LINE:COLUMN, such as src/app.py:12:5, not '{text}'.")
    return Location(root, place[1], int(place[2]), int(place[3]) if place[3] else None)
