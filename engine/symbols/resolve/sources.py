"""The files that one resolution reads, and the index's word on which of them declare a name."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.scopes.parsing import parse_fully
from codexlens.engine.languages.structure import Structure
from codexlens.engine.languages.table import family_of
from codexlens.engine.store.rows import File, SymbolRow
from codexlens.engine.symbols.folders import distance_from, parent
from codexlens.engine.symbols.modules.finder import ModuleFinder
from codexlens.engine.symbols.modules.paths import Includes, path_index
from codexlens.engine.symbols.modules.targets import SourcePath
from codexlens.engine.symbols.resolve.values import Unit

_TEST_MARK = "_test."  # Only a package's own tests see what its test files declare.
_MAX_DECLARING_FILES = 16
_MAX_INCLUDED_FILES = 3000


class Sources:
    """Reads and parses each file once."""

    def __init__(self, snapshot: Snapshot, *, libraries: bool) -> None:
        self.snapshot = snapshot
        self.modules = ModuleFinder(snapshot, libraries=libraries)
        self.read_bytes = 0
        self._texts: dict[SourcePath, str] = {}
        self._units: dict[SourcePath, Unit | None] = {}
        self._preludes: dict[str, Unit] = {}
        self._rows: dict[str, list[SymbolRow]] = {}
        self._definitions: dict[str, dict[tuple[str, int], SymbolRow]] = {}
        self._includes = snapshot.carried(path_index).includes
        self._included: dict[str, set[str]] = {}

    def text(self, source: SourcePath) -> str:
        if source not in self._texts:
            self._texts[source] = self.modules.text(source)
            self.read_bytes += len(self._texts[source])
        return self._texts[source]

    def lines(self, source: SourcePath) -> Sequence[str]:
        if source.library is None:
            return self.snapshot.lines(self.snapshot.file(source.path))
        return self.text(source).removesuffix("\n").split("\n")

    def structure(self, source: SourcePath) -> Structure:
        """Return a library file's definitions and imports, or only the imports of one of the project's."""
        if source.library is None:
            return Structure([], self.snapshot.reader.imports(self.snapshot.file(source.path).id))
        from codexlens.engine.languages.parser import parse

        # The full parse has a deadline, and a file that kept to it is safe for the index's parse too.
        return parse(source.path, self.text(source).encode()) if self.unit(source) else Structure([], [])

    def unit(self, source: SourcePath) -> Unit | None:
        """Return a file's full parse, or None if there can be none."""
        if source not in self._units:
            file = None if source.library else self.snapshot.files.get(source.path)
            # A note says that the file is too large for its grammar, or crashed or hung it.
            is_safe = source.library is not None or (file is not None and not file.note)
            parsed = parse_fully(source.path, self.text(source)) if is_safe else None
            self._units[source] = (
                Unit(
                    source,
                    self.snapshot.language_of(source.path),
                    parsed,
                    partial(self._is_in_headers, source),
                )
                if parsed
                else None
            )
        return self._units[source]

    def prelude(self, unit: Unit) -> Unit:
        """Return the outline of the built-in types of a file's language."""
        if unit.rules.folder not in self._preludes:
            self._preludes[unit.rules.folder] = Unit(None, unit.language, unit.parsed.prelude)
        return self._preludes[unit.rules.folder]

    def namesakes(self, name: str, language: str | None) -> list[SymbolRow]:
        """Return the indexed definitions that are spelled exactly so, in a language's family or in any."""
        if name not in self._rows:
            self._rows[name] = [row for row in self.snapshot.reader.symbols_named([name]) if row.name == name]
        if language is None:
            return self._rows[name]
        family, files = family_of(language), self.snapshot.by_id
        return [row for row in self._rows[name] if family_of(files[row.file].language) == family]

    def definitions_in(self, path: str) -> dict[tuple[str, int], SymbolRow]:
        """Return a file's indexed definitions by name and line. Of several, the first counts."""
        if path not in self._definitions:
            rows = self.snapshot.reader.symbols_of(self.snapshot.files[path].id)
            self._definitions[path] = {(row.name, row.line): row for row in reversed(rows)}
        return self._definitions[path]

    def declaring(self, name: str, near: Unit, fits: Callable[[File, SymbolRow], bool]) -> Iterator[Unit]:
        """Yield the project's files that have a fitting definition of a name, the nearest first."""
        files = self.snapshot.by_id
        rows = self.namesakes(name, near.language)
        paths = {files[row.file].path for row in rows if fits(files[row.file], row)}
        distance = distance_from(near.source.path if near.source else "")
        for path in sorted(paths, key=lambda path: (distance(path), path))[:_MAX_DECLARING_FILES]:
            if unit := self.unit(SourcePath(path)):
                yield unit

    def declaring_in(self, folder: SourcePath, name: str, near: Unit, owner: str = "") -> Iterator[Unit]:
        """Yield a package's files that may declare a name, at their top or as a member of `owner`."""
        if folder.library is None:
            own = near.source.path if near.source else ""
            sees_tests = _TEST_MARK in own and parent(own) == folder.path
            yield from self.declaring(
                name,
                near,
                lambda file, row: (
                    parent(file.path) == folder.path
                    and row.container == owner
                    and (sees_tests or _TEST_MARK not in file.path)
                ),
            )
            return
        # A library has no index. A declaration has little before it on its line, which rules most files out.
        declaration = re.compile(rf"(?m)^(?:\w+ (?:\([^)\n]*\) )?|\t){re.escape(name)}\b")
        for source in self.modules.files_in(folder, near.language):
            text = "" if _TEST_MARK in source.path else self.text(source)
            if name in text and declaration.search(text) and (unit := self.unit(source)):
                yield unit

    def includes(self, path: str, other: str) -> bool:
        """Tell whether a file includes another one, however indirectly."""
        if path == other:
            return False
        if path not in self._included:
            reached, queue = {path}, [path]
            for each in queue:
                if len(reached) >= _MAX_INCLUDED_FILES:
                    break
                queue += (new := [found for found in self._direct_includes(each) if found not in reached])
                reached.update(new)
            self._included[path] = reached
        return other in self._included[path]

    def _is_in_headers(self, source: SourcePath, name: str) -> bool:
        files, rows = self.snapshot.by_id, [] if source.library else self.namesakes(name, None)
        return any(self.includes(source.path, files[row.file].path) for row in rows)

    def _direct_includes(self, path: str) -> list[str]:
        if (file := self.snapshot.files.get(path)) is None:
            return []
        known = self._includes.get(path)
        if known is None or known.file != file:
            imports = self.snapshot.reader.imports(file.id)
            sources = (self.modules.find(SourcePath(path), each.module).source for each in imports)
            paths = [source.path for source in sources if source and not source.library]
            known = self._includes[path] = Includes(file, paths)
        return known.paths
