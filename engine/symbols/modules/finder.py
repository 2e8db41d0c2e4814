"""Following an import to its source, without running a build tool."""

import re

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.table import LANGUAGES, family_of, language_of
from codexlens.engine.source.reading import Skipped, read_source
from codexlens.engine.symbols.folders import Folders
from codexlens.engine.symbols.modules.project import ProjectModules
from codexlens.engine.symbols.modules.targets import Module, SourcePath


class ModuleFinder:
    """Finds and reads modules. It looks at nothing outside the project unless `libraries` is set."""

    def __init__(self, snapshot: Snapshot, *, libraries: bool = False) -> None:
        self._snapshot = snapshot
        self._libraries = libraries

    def find(self, importer: SourcePath, module: str) -> Module:
        """Return what a module names, spelled as in `Import.module`, such as `..cart.total` or `crate::a`."""
        language = language_of(importer.path)
        if not LANGUAGES[language].modules.family:
            return Module()
        found = self._snapshot.cached(ProjectModules).find(self._snapshot.files[importer.path], module)
        return found or Module(outside=_library_name(module, language))

    def files_in(self, folder: SourcePath, language: str) -> list[SourcePath]:
        """Return a folder's own files that a language can import."""
        _, paths = self._snapshot.cached(Folders).children(folder.path)
        return [SourcePath(path) for path in paths if family_of(language_of(path)) == family_of(language)]

    def text(self, file: SourcePath) -> str:
        """Return a file's text, which is empty if it cannot be read."""
        if file.library is None:
            return self._snapshot.text(self._snapshot.files[file.path])
        try:
            return read_source(file.library.root, file.path).text
        except Skipped:
            return ""


def _library_name(module: str, language: str) -> str:
    if re.match(r"[./]|(?:crate|self|super)\b", module):
        return ""
    if language == "go":
        return module
    name = re.match(
        r"@[^/]*/[^/]*|[^./:\\]*" if LANGUAGES[language].modules.dotted else r"(?:@[^/]*/)?[^/]*", module
    )
    return name[0] if name else ""
