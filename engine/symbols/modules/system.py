"""What every package system can be asked."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from codexlens.engine.languages.record import ModuleRules
from codexlens.engine.symbols.modules.targets import Module
from codexlens.engine.symbols.modules.trees import FileTree, ProjectTree


class PackageSystem(ABC):
    """Follows the imports of one family of languages. `importer` is a path in `tree`."""

    def __init__(self, project: ProjectTree, rules: ModuleRules) -> None:
        self.project = project
        self.rules = rules

    @abstractmethod
    def own(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        """Yield what an import may name in the importer's own tree, the likeliest first."""

    def installed(self, _tree: FileTree, _importer: str, _module: str, /) -> Iterator[Module]:
        """Yield what an import may name in installed libraries, the likeliest first."""
        return iter(())

    def library_name(self, module: str) -> str:
        """Return the library that an outside import belongs to. A relative import has none."""
        return re.split(r"[./:\\]" if self.rules.dotted else r"^\.+/|/", module)[0]

    def aliases(self, _path: str, /) -> Iterable[str]:
        """Return the names that manifests give to a file of the project, or to its package."""
        return ()
