"""What follows from which files a project has. It outlives an edit, which changes none of that."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.store.rows import File
from codexlens.engine.symbols.folders import ancestors, name_of, parent, stem_of


class Includes(NamedTuple):
    """The files that one version of a file includes directly."""

    file: File
    paths: list[str]


class PathIndex:
    """Get it from `snapshot.carried(path_index)`."""

    def __init__(self, paths: list[str]) -> None:
        self.paths = paths
        self.includes: dict[str, Includes] = {}
        """Those that were followed so far. Most files of C reach the same headers."""

    @cached_property
    def files_named(self) -> dict[str, list[str]]:
        """The files of each loose stem."""
        return _grouped((stem_of(path), path) for path in self.paths)

    @cached_property
    def folders_named(self) -> dict[str, list[str]]:
        """The folders of each loose name."""
        deepest = set(map(parent, self.paths))
        folders = {folder for each in deepest for folder in ancestors(f"{each}/")}
        return _grouped((name_of(folder).rpartition(".")[2], folder) for folder in folders)


def path_index(snapshot: Snapshot, earlier: PathIndex | None) -> PathIndex:
    paths = list(snapshot.files)
    return earlier if earlier is not None and earlier.paths == paths else PathIndex(paths)


def loose(name: str) -> str:
    """A name as files and imports agree on it: Elixir's `BasicAuth` is in basic_auth.ex."""
    return name.replace("_", "").replace("-", "").lower()


def _grouped(named: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name, path in named:
        groups[loose(name)].append(path)
    return groups
