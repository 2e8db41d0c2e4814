"""Finding the file or folder of the project that an import names, without running a build tool."""

import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.record import ModuleRules
from codexlens.engine.languages.table import LANGUAGES
from codexlens.engine.store.rows import File
from codexlens.engine.symbols.folders import (
    Folders,
    ancestors,
    distance_from,
    is_within,
    join,
    name_of,
    parent,
    stem_of,
)
from codexlens.engine.symbols.modules.targets import Module, SourcePath

_MANIFESTS = {
    "node": ("package.json", r'"name"\s*:\s*"([^"]+)"'),
    "go": ("go.mod", r'(?m)^module\s+"?([^\s"]+)'),
    "cargo": ("Cargo.toml", r'(?s)\[package\].*?\nname\s*=\s*"([^"]+)"'),
}


class ProjectModules:
    """Get it from `snapshot.cached(ProjectModules)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._files = snapshot.files
        self._folders = snapshot.cached(Folders)
        self._packages: dict[str, dict[str, str]] = {}
        self._endings: dict[tuple[str, ...], list[tuple[str, str]]] = {}

    def find(self, file: File, module: str) -> Module | None:
        """Return what one of a file's imports names, or None if it lies outside the project."""
        rules = LANGUAGES[file.language].modules
        if not rules.dotted or "/" in module or module.endswith(".php"):
            targets = map(self._module, self._by_path(file, module, rules))
            return next(targets, None)
        if rules.system == "cargo":
            return next(self._by_rust_path(file, module.split("::"), rules), None)
        return next(self._by_names(file, module, rules), None)

    def _module(self, path: str, members: Sequence[str] = ()) -> Module:
        return Module(SourcePath(path), path not in self._files, tuple(members))

    def packages(self, system: str) -> dict[str, str]:
        """The folder of each package that the project's manifests of one kind name."""
        manifest, pattern = _MANIFESTS.get(system, ("", ""))
        if manifest not in self._packages:
            paths = [
                path for path in self._named(stem_of(manifest)) if manifest and name_of(path) == manifest
            ]
            self._packages[manifest] = {
                name[1]: parent(path)
                for path in sorted(paths, key=len, reverse=True)
                if (name := re.search(pattern, self._snapshot.text(self._files[path])))
            }
        return self._packages[manifest]

    def _by_path(self, file: File, module: str, rules: ModuleRules) -> Iterator[str]:
        module = re.sub(r"^.*\$[^/]*/", "", module)  # A shell variable is usually the script's own folder.
        if rules.system == "node":  # TypeScript imports a.ts as a.js.
            module = re.sub(r"\.[cm]?jsx?$", "", module)
        relative = module.partition("/")[0] in (".", "..")
        if relative or rules.beside:
            yield from self._at(join(parent(file.path), module), rules)
        if relative:
            return
        names = module.split("/")
        packages = self.packages(rules.system)
        for length in range(len(names), 0, -1):
            if (folder := packages.get("/".join(names[:length]))) is not None:
                for source in ("", "src", "lib"):
                    yield from self._at(join(folder, source, *names[length:]), rules)
        if rules.system == "node":
            # A lone name is a package. A path may start at an alias, such as @/ or ~/, for a source folder.
            if len(names) > 1:
                names = names[1:] if names[0] in ("@", "~", "#") else names
                for folder in ancestors(file.path):
                    yield from self._at(join(folder, "src", *names), rules)
                    yield from self._at(join(folder, *names), rules)
        elif rules.system != "go":
            yield from self._ending_in(file, names, rules)
        elif not packages and "." in names[0]:
            yield from self._at(join(*names[3:]), rules)  # Past host, owner and repository.

    def _by_rust_path(self, file: File, names: list[str], rules: ModuleRules) -> Iterator[Module]:
        folder = parent(file.path)
        own = folder if stem_of(file.path) in rules.folder_files else file.path.removesuffix(".rs")
        crates = {name.replace("-", "_"): top for name, top in self.packages(rules.system).items()}
        if names == ["super"]:  # Nearly always a test module, which imports the file that it is in.
            return
        if names[0] == "crate":
            tops = (
                top
                for top in ancestors(file.path)
                for name in ("lib.rs", "main.rs")
                if join(top, name) in self._files
            )
            yield from self._below(next(tops, folder), names[1:], rules)
        elif names[0] in ("self", "super"):
            for _ in range(names.count("super")):
                own = parent(own)
            yield from self._below(own, [name for name in names if name not in ("self", "super")], rules)
        else:
            for base in (own, folder) if len(names) == 1 or name_of(folder) == "tests" else (own,):
                yield from self._below(join(base, names[0]), names[1:], rules)
            if names[0] in crates:
                yield from self._below(join(crates[names[0]], "src"), names[1:], rules)

    def _by_names(self, file: File, module: str, rules: ModuleRules) -> Iterator[Module]:
        names = re.findall(r"[^.\\]+", module)
        if dots := len(module) - len(module.lstrip(".")):
            yield from self._below(join(parent(file.path), *[".."] * (dots - 1)), names, rules)
        elif names and names[0] not in rules.standard:
            for shorter in _without_members(names, rules):
                paths = list(self._ending_in(file, shorter, rules)) if shorter else []
                if not paths and rules.declared and len(shorter) > 1:
                    paths = list(self._declaring(shorter, rules))
                yield from (self._module(path, names[len(shorter) :]) for path in paths)

    def _below(self, folder: str, names: list[str], rules: ModuleRules) -> Iterator[Module]:
        for shorter in _without_members(names, rules):
            for path in self._at(join(folder, *shorter), rules):
                yield self._module(path, names[len(shorter) :])

    def _at(self, path: str, rules: ModuleRules) -> Iterator[str]:
        """What stands at a path, once the ending or the index file that an import leaves out is added."""
        path = posixpath.normpath(path)
        path = "" if path == "." else path
        stems = (path, *(join(path, index) for index in rules.folder_files))
        guesses = [stem + ending for stem in stems for ending in rules.endings]
        if not rules.dotted or path.endswith(".php"):
            guesses.insert(0, path)
        yield from filter(self._files.__contains__, guesses)
        if rules.packages and self._folders.children(path)[1]:
            yield path

    def _ending_in(self, file: File, names: list[str], rules: ModuleRules) -> Iterator[str]:
        """The files and folders whose paths end in `names` where imports can start, nearest first."""
        key = (rules.family, *names)
        if key not in self._endings:
            self._endings[key] = list(self._spelled(names, rules))
        found = [
            path
            for path, start in self._endings[key]
            if path != file.path and self._can_start(start, file, names, rules)
        ]
        if len(found) > 1:
            distance = distance_from(file.path)
            found.sort(key=lambda path: (names[-1] not in path, distance(path), path))
        yield from found

    def _spelled(self, names: list[str], rules: ModuleRules) -> Iterator[tuple[str, str]]:
        """Each path that ends in `names`, with the folder in which they start."""
        tail = loose("/" + "/".join(names))
        # A project may be one package, which imports itself by the name of its root.
        root = loose(f"/{self._snapshot.root.name}/")
        for path, spelled in self._modules(names[-1], rules):
            if (root + loose(spelled)).endswith(tail):
                yield path, "/".join(spelled.split("/")[: -len(names)])

    def _modules(self, name: str, rules: ModuleRules) -> Iterator[tuple[str, str]]:
        """The files and folders that an import ending in `name` could mean, and how it would spell each."""
        endings = rules.endings
        for path in self._named(name.partition(".")[0]):
            if not rules.dotted:
                yield path, path
            if path.endswith(endings):
                yield path, path.rpartition(".")[0]
        if rules.folder_files or rules.packages:
            for folder in self._folders_named.get(loose(name), ()):
                spelled = folder.replace(".", "/") if rules.packages else folder
                for path in self._at(folder, rules):
                    if folder in (path, parent(path)):
                        yield path, spelled

    def _can_start(self, start: str, file: File, names: list[str], rules: ModuleRules) -> bool:
        """Tell whether imports may start at a folder. This keeps `json` from meaning some deep json.py."""
        is_source_root = rules.is_source_root(start)
        in_sight = is_source_root or (rules.beside and is_within(file.path, start))
        if rules.system == "python":
            if join(start, "__init__.py") in self._files and names[0] != self._snapshot.root.name:
                return False
            if names[0] in sys.stdlib_module_names:
                return is_source_root and "/" not in start
            return in_sight or join(start, names[0], "__init__.py") in self._files
        return in_sight or len(names) > 1

    def _declaring(self, names: list[str], rules: ModuleRules) -> Iterator[str]:
        """The files named for a class that declare its package, where folders do not follow packages."""
        package = r"[.\\]".join(map(re.escape, names[:-1]))
        for path in self._named(names[-1]):
            if path.endswith(rules.endings) and re.search(
                rf"(?:package|namespace) +{package}[\s;]", self._snapshot.text(self._files[path])
            ):
                yield path

    def _named(self, stem: str) -> list[str]:
        return self._files_named.get(loose(stem), [])

    @cached_property
    def _files_named(self) -> dict[str, list[str]]:
        return _grouped((stem_of(path), path) for path in self._files)

    @cached_property
    def _folders_named(self) -> dict[str, list[str]]:
        folders = {folder for deepest in set(map(parent, self._files)) for folder in ancestors(f"{deepest}/")}
        return _grouped((name_of(folder).rpartition(".")[2], folder) for folder in folders)


def _without_members(names: list[str], rules: ModuleRules) -> list[list[str]]:
    return [names[: len(names) - dropped] for dropped in range(min(rules.members, len(names)) + 1)]


def loose(name: str) -> str:
    """A name as files and imports agree on it: Elixir's `BasicAuth` is in basic_auth.ex."""
    return name.replace("_", "").replace("-", "").lower()


def _grouped(named: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name, path in named:
        groups[loose(name)].append(path)
    return groups
