"""Imports that no manifest explains: a module is a file whose path ends in its names."""

import re
from collections.abc import Iterator, Sequence

from codexlens.engine.languages.record import ModuleRules
from codexlens.engine.symbols.folders import (
    distance_from,
    is_within,
    join,
    parent,
)
from codexlens.engine.symbols.modules.paths import loose
from codexlens.engine.symbols.modules.system import PackageSystem
from codexlens.engine.symbols.modules.targets import Module
from codexlens.engine.symbols.modules.trees import FileTree, ProjectTree, with_members


class PlainModules(PackageSystem):
    """Of several files that fit, the nearest to the importer is meant."""

    def __init__(self, project: ProjectTree, rules: ModuleRules) -> None:
        super().__init__(project, rules)
        self._endings: dict[tuple[str, ...], list[tuple[str, str]]] = {}

    def own(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        if self.rules.dotted and "/" not in module:
            return self._by_names(tree, importer, module)
        return self._by_path(tree, importer, module)

    def _by_path(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        module = re.sub(r"^.*\$[^/]*/", "", module)  # A shell variable is usually the script's own folder.
        module = re.sub(r"^package:([^/]+)/", r"\1/lib/", module)  # Dart keeps a package's files in lib/.
        relative = module.partition("/")[0] in (".", "..")
        if relative or self.rules.beside:
            yield from tree.at(join(parent(importer), module), self.rules)
        if not relative and tree is self.project:
            yield from map(tree.module, self._ending_in(importer, module.split("/")))

    def _by_names(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        names = re.findall(r"[^.\\]+", module)
        if dots := len(module) - len(module.lstrip(".")):
            yield from tree.below(join(parent(importer), *[".."] * (dots - 1)), names, self.rules)
        elif names and names[0] not in self.rules.standard and tree is self.project:
            for path_names, members in with_members(names, self.rules):
                paths = self._ending_in(importer, path_names) if path_names else []
                if not paths and self.rules.declared and len(path_names) > 1:
                    paths = list(self._declaring(path_names))
                yield from (tree.module(path, members) for path in paths)

    def _ending_in(self, importer: str, names: Sequence[str]) -> list[str]:
        """The files and folders whose paths end in `names` where imports can start, nearest first."""
        key = tuple(names)
        if key not in self._endings:
            self._endings[key] = list(self._spelled(names))
        found = [
            path
            for path, start in self._endings[key]
            if path != importer and self._can_start(start, importer, names)
        ]
        if len(found) > 1:
            distance = distance_from(importer)
            found.sort(key=lambda path: (names[-1] not in path, distance(path), path))
        return found

    def _spelled(self, names: Sequence[str]) -> Iterator[tuple[str, str]]:
        """Each path that ends in `names`, with the folder in which they start."""
        tail = loose("/" + "/".join(names))
        # A project may be one package, which imports itself by the name of its root.
        root = loose(f"/{self.project.root.name}/")
        for path, spelled in self._modules(names[-1]):
            parts = spelled.split("/")
            pairs = zip(reversed(parts), reversed(names), strict=False)
            is_misspelt = self.rules.exact_names and any(part != name for part, name in pairs)
            if (root + loose(spelled)).endswith(tail) and not is_misspelt:
                yield path, "/".join(parts[: -len(names)])

    def _modules(self, name: str) -> Iterator[tuple[str, str]]:
        """The files and folders that an import ending in `name` could mean, and how it would spell each."""
        rules = self.rules
        for path in self._named(name.partition(".")[0]):
            if not rules.dotted:
                yield path, path
            if path.endswith(rules.endings):
                yield path, path.rpartition(".")[0]
        if rules.index_files or rules.packages:
            for folder in self.project.paths.folders_named.get(loose(name), ()):
                spelled = folder.replace(".", "/") if rules.packages else folder
                for path in self.project.paths_at(folder, rules):
                    if folder in (path, parent(path)):
                        yield path, spelled

    def _can_start(self, start: str, importer: str, names: Sequence[str]) -> bool:
        """Tell whether imports may start at a folder. This keeps `json` from meaning some deep json.py."""
        return self._is_in_sight(start, importer) or len(names) > 1

    def _is_in_sight(self, start: str, importer: str) -> bool:
        return self.rules.is_source_root(start) or (self.rules.beside and is_within(importer, start))

    def _declaring(self, names: Sequence[str]) -> Iterator[str]:
        """The files named for a class that declare its package, where folders do not follow packages."""
        package = r"[.\\]".join(map(re.escape, names[:-1]))
        for path in self._named(names[-1]):
            if path.endswith(self.rules.endings) and re.search(
                rf"(?:package|namespace) +{package}[\s;]", self.project.text(path)
            ):
                yield path

    def _named(self, stem: str) -> list[str]:
        return self.project.paths.files_named.get(loose(stem), [])
