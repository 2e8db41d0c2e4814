"""The kinds of folder that are left out even though no rule ignores them."""

from collections.abc import Collection
from enum import Enum

_NODE_MODULES = "node_modules"


class SkipReason(Enum):
    """Why a folder is skipped, in words fit to show a person."""

    PACKAGES = "installed packages"
    ENVIRONMENT = "virtual environment"
    CACHE = "cache folder (it has a CACHEDIR.TAG)"
    WORKTREE = "another worktree of this repository"


_MARKERS = {
    "pyvenv.cfg": SkipReason.ENVIRONMENT,
    "conda-meta/": SkipReason.ENVIRONMENT,
    "CACHEDIR.TAG": SkipReason.CACHE,
}
MARKER_PATTERNS = (f"{_NODE_MODULES}/", *_MARKERS)
"""Ignore patterns for the files that mark a folder as made by a tool."""


def made_by_tool(folder: str, names: Collection[str]) -> SkipReason | None:
    """Tell from a folder's key and the names in it whether a tool filled it, and with what."""
    if folder.split("/")[-2] == _NODE_MODULES:
        return SkipReason.PACKAGES
    return next((reason for marker, reason in _MARKERS.items() if marker in names), None)
