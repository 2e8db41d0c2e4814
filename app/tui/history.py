"""The searches that led somewhere and the last place that was read, kept per project."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from codexlens.engine import update_file
from codexlens.engine.api.results import Location
from codexlens.engine.api.vocabulary import MODE_NAMES

FORMAT_VERSION = 1
MAX_ENTRIES = 200
LAST_PLACE_FILE = "place-v1.json"


class PastSearch(NamedTuple):
    """A search, and the line that it led to."""

    query: str
    mode: str
    path: str
    line: int


def state_folder(root: Path) -> Path:
    """Where a project's history and exports live. Unlike the index's cache, this cannot be rebuilt."""
    return user_state_path("codexlens", appauthor=False) / hashlib.sha256(os.fsencode(root)).hexdigest()[:16]


def write_state(file: Path, change: Callable[[bytes], bytes]) -> None:
    """Change a file in a state folder, which only its owner may read."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    update_file(file, change)


def save_last_place(location: Location) -> None:
    stored = json.dumps({"path": location.path, "line": location.line}).encode()
    write_state(state_folder(location.repo) / LAST_PLACE_FILE, lambda _: stored)


def last_place(root: Path) -> Location | None:
    with suppress(OSError, ValueError):
        match json.loads((state_folder(root) / LAST_PLACE_FILE).read_bytes()):
            case {"path": str(path), "line": int(line)}:
                return Location(root, path, line)
    return None


class SearchHistory:
    """A file with an entry a line, newest first, so that a damaged line costs only itself."""

    def __init__(self, root: Path) -> None:
        self.file = state_folder(root) / f"history-v{FORMAT_VERSION}.jsonl"

    def entries(self) -> list[PastSearch]:
        try:
            return _parse_all(self.file.read_bytes())
        except OSError:
            return []

    def add(self, entry: PastSearch) -> None:
        def put_first(stored: bytes) -> bytes:
            entries = [entry, *(older for older in _parse_all(stored) if older.query != entry.query)]
            return "".join(json.dumps(kept._asdict()) + "\n" for kept in entries[:MAX_ENTRIES]).encode()

        write_state(self.file, put_first)


def _parse_all(stored: bytes) -> list[PastSearch]:
    return [entry for line in stored.splitlines() if (entry := _parse(line))]


def _parse(text: bytes) -> PastSearch | None:
    with suppress(ValueError):
        match json.loads(text):
            case {"query": str(query), "mode": str(mode), "path": str(path), "line": int(line)} if (
                mode in MODE_NAMES
            ):
                return PastSearch(query, mode, path, line)
    return None
