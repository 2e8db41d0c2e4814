"""Which source a place is in: one of the project's files, or one of a library's."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.table import LANGUAGES, family_of
from codexlens.engine.symbols.modules.targets import Library, SourcePath
from codexlens.engine.symbols.modules.trees import ProjectTree
from codexlens.engine.symbols.resolve.sources import Sources

_MAX_IMPORTERS = 8
_MAX_NAMES_IN_MODULE = 5
_VERSION_OR_ENDING = r"@v.*|-\d+\.\d.*|(?:\.d)?\.(?:pyi?|[cm]?[jt]sx?|rs|php)$"


def library_source(sources: Sources, file: Path) -> SourcePath | None:
    """Return a file as a library's, if the project could import that library. Nothing else is read."""
    file = Path(os.path.realpath(file))
    holders = [each for each in _libraries_around(sources, file) if file.is_relative_to(each.root)]
    library = max(holders, key=lambda each: len(each.root.parts), default=None)
    return SourcePath(file.relative_to(library.root).as_posix(), library) if library else None


def _libraries_around(sources: Sources, file: Path) -> Iterator[Library]:
    """Yield what parts of the file's path lead to as imports, and what earlier jumps have led to."""
    language = language_of(file.name)
    rules = LANGUAGES[language].modules
    paths = [
        each.path for each in sources.snapshot.files.values() if family_of(each.language) == rules.family
    ]
    importers = list({path.partition("/")[0]: path for path in reversed(paths)}.values())[-_MAX_IMPORTERS:]
    names = [re.sub(_VERSION_OR_ENDING, "", part) for part in file.parts[1:]]
    separator = "." if rules.dotted else "/"
    for start in range(len(names)):
        for end in range(start + 1, min(start + _MAX_NAMES_IN_MODULE, len(names)) + 1):
            module = separator.join(names[start:end])
            for importer in importers:
                source = sources.modules.find(SourcePath(importer), module).source
                if source and source.library:
                    yield source.library
    for root in file.parents:
        with suppress(CodexlensError):
            sources.snapshot.cached(ProjectTree).require_library(root)
            yield Library(root.name, root)
