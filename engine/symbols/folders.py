"""The folders that a project's sorted paths imply."""

from bisect import bisect_left
from collections.abc import Callable, Iterator

from codexlens.engine.generations.snapshot import Snapshot

_AFTER_SLASH = chr(ord("/") + 1)


class Folders:
    """Get it from `snapshot.cached(Folders)`. The root is the folder ""."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._paths = list(snapshot.files)

    def count(self, folder: str) -> int:
        """How many files lie in a folder, at any depth."""
        return len(self._range(folder))

    def files_below(self, folder: str) -> list[str]:
        places = self._range(folder)
        return self._paths[places.start : places.stop]

    def children(self, folder: str) -> tuple[list[str], list[str]]:
        """The paths of a folder's own folders, and of its own files."""
        folders: list[str] = []
        files: list[str] = []
        places = self._range(folder)
        place = places.start
        while place < places.stop:
            path = self._paths[place]
            slash = path.find("/", len(folder) + 1)
            if slash < 0:
                files.append(path)
                place += 1
            else:
                folders.append(path[:slash])
                place = self._range(path[:slash]).stop
        return folders, files

    def _range(self, folder: str) -> range:
        if not folder:
            return range(len(self._paths))
        return range(bisect_left(self._paths, folder + "/"), bisect_left(self._paths, folder + _AFTER_SLASH))


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def stem_of(path: str) -> str:
    """A file's name up to its first dot."""
    return name_of(path).partition(".")[0]


def join(*parts: str) -> str:
    return "/".join(filter(None, parts))


def ancestors(path: str) -> Iterator[str]:
    """The folders around a path, from its own to the root."""
    while path:
        path = parent(path)
        yield path


def is_within(path: str, folder: str) -> bool:
    return not folder or path.startswith(folder + "/")


def distance_from(origin: str) -> Callable[[str], tuple[int, int]]:
    """Return a sort key for paths: how many folders up from the file `origin`, then how many down."""
    above = {folder: steps for steps, folder in enumerate(ancestors(origin))} or {"": 0}

    def distance(path: str) -> tuple[int, int]:
        folder, down = parent(path), 0
        while folder not in above:
            folder, down = parent(folder), down + 1
        return above[folder], down

    return distance
