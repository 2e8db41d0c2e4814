"""Following an import to its source, without running a build tool."""

from collections.abc import Iterable
from dataclasses import replace

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.table import LANGUAGES, family_of
from codexlens.engine.symbols.modules.cargo import CargoModules
from codexlens.engine.symbols.modules.composer import ComposerModules
from codexlens.engine.symbols.modules.golang import GoModules
from codexlens.engine.symbols.modules.node import NodeModules
from codexlens.engine.symbols.modules.plain import PlainModules
from codexlens.engine.symbols.modules.python import PythonModules
from codexlens.engine.symbols.modules.system import PackageSystem
from codexlens.engine.symbols.modules.targets import Module, SourcePath
from codexlens.engine.symbols.modules.trees import ProjectTree

_SYSTEMS: dict[str, type[PackageSystem]] = {
    "plain": PlainModules,
    "python": PythonModules,
    "node": NodeModules,
    "go": GoModules,
    "cargo": CargoModules,
    "composer": ComposerModules,
}


class ModuleFinder:
    """Finds and reads modules. It looks at nothing outside the project unless `libraries` is set."""

    def __init__(self, snapshot: Snapshot, *, libraries: bool = False) -> None:
        self._snapshot = snapshot
        self._libraries = libraries
        self._project = snapshot.cached(ProjectTree)

    def find(self, importer: SourcePath, module: str) -> Module:
        """Return what a module names, spelled as in `Import.module`, such as `..cart.total` or `crate::a`."""
        system, tree = self._system(importer.path), self._project.tree_of(importer)
        if not system.rules.family:
            return Module()
        found = next(system.own(tree, importer.path, module), None)
        name = system.library_name(module)
        if found is None and name and self._libraries:
            found = next(system.installed(tree, importer.path, module), None)
        if found is None:
            return Module(outside=name)
        library = found.source and found.source.library
        return replace(found, outside=name or library.name) if library else found

    def aliases(self, path: str) -> Iterable[str]:
        """Return the names that manifests give to a file of the project, or to its package."""
        return self._system(path).aliases(path)

    def files_in(self, folder: SourcePath, language: str) -> list[SourcePath]:
        """Return a folder's own files that a language can import."""
        paths, family = self._project.tree_of(folder).files_in(folder.path), family_of(language)
        return [SourcePath(path, folder.library) for path in paths if family_of(language_of(path)) == family]

    def text(self, file: SourcePath) -> str:
        """Return a file's text, which is empty if it cannot be read."""
        if file.library is None:
            return self._snapshot.text(self._snapshot.files[file.path])
        tree = self._project.tree_of(file)
        return tree.text(file.path) if tree.is_file(file.path) else ""

    def _system(self, path: str) -> PackageSystem:
        rules = LANGUAGES[self._snapshot.language_of(path)].modules
        return self._snapshot.generation.caches.get(
            rules, lambda: _SYSTEMS[rules.system](self._project, rules)
        )
