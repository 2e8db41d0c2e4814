"""The files of the project or of a library, and the modules that stand at their paths."""

import os
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.record import ModuleRules
from codexlens.engine.languages.table import LANGUAGES
from codexlens.engine.source.reading import Skipped, read_source
from codexlens.engine.symbols.folders import Folders, ancestors, join, name_of
from codexlens.engine.symbols.modules.manifests import Table
from codexlens.engine.symbols.modules.paths import path_index
from codexlens.engine.symbols.modules.targets import Library, Module, SourcePath


class FileTree(ABC):
    """Paths start from `root`. No link is followed, and no path leads out."""

    def __init__(self, root: Path, library: Library | None) -> None:
        self.root = root
        self.library = library
        self._manifests: dict[str, Table] = {}

    @abstractmethod
    def is_file(self, path: str) -> bool: ...

    @abstractmethod
    def files_in(self, folder: str) -> list[str]: ...

    def text(self, path: str) -> str:
        """Return a file's text, which is empty if it cannot be read."""
        try:
            return read_source(self.root, path).text
        except Skipped:
            return ""

    def manifest(self, path: str, parse: Callable[[str], Table]) -> Table:
        """Return what a manifest says, which is nothing if it is missing or malformed."""
        if path not in self._manifests:
            parsed: Table = {}
            with suppress(ValueError, RecursionError):
                if text := self.text(path):
                    parsed = parse(text)
            self._manifests[path] = parsed
        return self._manifests[path]

    def manifests_above(self, path: str, name: str, parse: Callable[[str], Table]) -> dict[str, Table]:
        """Return the manifests of one name around a path, by their folder and nearest first."""
        return {at: found for at in ancestors(path) if (found := self.manifest(join(at, name), parse))}

    def module(self, path: str, members: Sequence[str] = ()) -> Module:
        return Module(SourcePath(path, self.library), not self.is_file(path), tuple(members))

    def paths_at(self, path: str, rules: ModuleRules) -> Iterator[str]:
        """Yield what stands at a path, once the ending or index file that an import leaves out is added."""
        path = normal(path)
        stems = (path, *(join(path, index) for index in rules.folder_files))
        guesses = [stem + ending for stem in stems for ending in rules.endings]
        if not rules.dotted:
            guesses.insert(0, path)
        yield from filter(self.is_file, guesses)
        if rules.packages and self.files_in(path):
            yield path

    def at(self, path: str, rules: ModuleRules) -> Iterator[Module]:
        return map(self.module, self.paths_at(path, rules))

    def below(self, folder: str, names: Sequence[str], rules: ModuleRules) -> Iterator[Module]:
        """Yield the modules that names lead to from a folder, the deepest first."""
        for path_names, members in with_members(names, rules):
            for path in self.paths_at(join(folder, *path_names), rules):
                yield self.module(path, members)


class LibraryTree(FileTree):
    """An installed library. Only its source files count."""

    def is_file(self, path: str) -> bool:
        return is_library_source(path) and self._is_plain(path) and os.path.isfile(self.root / path)

    def files_in(self, folder: str) -> list[str]:
        try:
            entries = list(os.scandir(self.root / folder)) if self._is_plain(folder) else []
        except OSError:
            return []
        names = (entry.name for entry in entries if entry.is_file(follow_symlinks=False))
        return sorted(join(folder, name) for name in names if is_library_source(name))

    def _is_plain(self, path: str) -> bool:
        """Tell whether a path reaches its place below the root directly, without links or `..`."""
        full = self.root / path
        return "\0" not in path and full.is_relative_to(self.root) and os.path.realpath(full) == str(full)


class ProjectTree(FileTree):
    """The indexed files, and the libraries found from them. Get it from `snapshot.cached(ProjectTree)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot.root, None)
        self.files = snapshot.files
        self.paths = snapshot.carried(path_index)
        self._library_roots = snapshot.carried(_library_roots)
        self._folders = snapshot.cached(Folders)
        self._libraries: dict[Library, LibraryTree] = {}

    def is_file(self, path: str) -> bool:
        return path in self.files

    def files_in(self, folder: str) -> list[str]:
        _, files = self._folders.children(folder)
        return files

    def named(self, *names: str) -> list[str]:
        """Return the files with one of these names, the shallowest first."""
        paths = (path for path in self.files if path.endswith(names) and name_of(path) in names)
        return sorted(paths, key=lambda path: path.count("/"))

    def open_library(self, name: str, root: Path) -> LibraryTree:
        """Make a library readable. `root` is a real path, which the caller knows to be a library's."""
        self._library_roots.add(root)
        library = Library(name, root)
        return self._libraries.setdefault(library, LibraryTree(root, library))

    def tree_of(self, source: SourcePath) -> FileTree:
        """Return the tree that holds a source, refusing a library that no import has led to."""
        if source.library is None:
            return self
        self.require_library(source.library.root)
        return self.open_library(source.library.name, source.library.root)

    def require_library(self, root: Path) -> None:
        if root not in self._library_roots:
            raise CodexlensError("outside_root", f"{root} is not a library of the project at {self.root}.")


def _library_roots(_snapshot: Snapshot, earlier: set[Path] | None) -> set[Path]:
    """A library that is open stays readable when the project's files change."""
    return set() if earlier is None else earlier


def is_library_source(path: str) -> bool:
    return bool(LANGUAGES[language_of(path)].modules.family)


def real_folder(path: Path) -> Path | None:
    """Return where a path really is, if it is a folder."""
    return Path(os.path.realpath(path)) if os.path.isdir(path) else None


def normal(path: str) -> str:
    path = posixpath.normpath(path)
    return "" if path == "." else path


def with_members(names: Sequence[str], rules: ModuleRules) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    """Yield each way to split names into a module's and those of things inside it, the fewest first."""
    for length in range(len(names), max(len(names) - rules.members, 0) - 1, -1):
        yield names[:length], names[length:]
