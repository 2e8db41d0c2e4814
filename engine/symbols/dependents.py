"""How much of the project's own code depends on each file and each definition.

A file depends on a definition if it can see that definition's file, and has its name outside comments and
strings. Nothing is parsed, so the counts are estimates.
"""

import re
from collections import Counter, defaultdict
from heapq import nlargest
from typing import NamedTuple

from codexlens.engine.api.vocabulary import CALLABLE_KINDS, TYPE_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.table import LANGUAGES
from codexlens.engine.store.rows import File, SymbolRow
from codexlens.engine.symbols.definitions import is_prototype
from codexlens.engine.symbols.folders import parent, stem_of
from codexlens.engine.symbols.imports import imports_of

MAX_DEPENDENT_FILES = 1000
"""In a larger project, this many files, evenly spread, stand for all."""

_MOST_WEIGHED_SYMBOLS = 100
_MOST_READ_CHARS = 200_000
_KIND_WEIGHTS = {
    **dict.fromkeys(TYPE_KINDS - {"module"}, 1.5),
    "function": 1.0,
    **dict.fromkeys(("method", "macro", "constant", "variable"), 0.5),
}
_NAME = re.compile(r"[^\W\d]\w+")


class WeighedSymbol(NamedTuple):
    row: SymbolRow
    weight: float


class FileUse(NamedTuple):
    """How many files depend on one file, and its public definitions, most used first."""

    dependents: int
    symbols: list[WeighedSymbol]


class ImportGraph:
    """What the project's own files import. The whole project's is `snapshot.cached(ImportGraph)`."""

    def __init__(self, snapshot: Snapshot, nearby: list[File] | None = None) -> None:
        """The files `nearby` get a sample of their own."""
        own = [file for file in snapshot.files.values() if file.is_main and LANGUAGES[file.language].grammar]
        self.is_sample = len(own) > MAX_DEPENDENT_FILES
        self._importers: defaultdict[str, set[int]] = defaultdict(set)
        """By the path of a file or folder."""
        self._package_files: defaultdict[str, set[int]] = defaultdict(set)
        """By folder, the files that see each other without an import."""
        for file in {*_spread(own), *_spread(nearby or [])}:
            snapshot.check_cancel()
            if LANGUAGES[file.language].modules.packages:
                self._package_files[parent(file.path)].add(file.id)
            for _, path in imports_of(snapshot, file):
                if path is not None:
                    self._importers[path].add(file.id)

    def importers(self, file: File) -> set[int]:
        """The files that import a file by its own name. A header stands for its source file."""
        paths = [file.path]
        if LANGUAGES[file.language].has_prototypes:
            paths += (file.path.rpartition(".")[0] + ending for ending in (".h", ".hpp"))
        return set().union(*(self._importers.get(path, ()) for path in paths)) - {file.id}

    def viewers(self, snapshot: Snapshot, file: File) -> set[int]:
        """The files that can see a file: directly, in its package, or through one that hands its names on."""
        folder, direct = parent(file.path), self.importers(file)
        found = direct.union(self._importers.get(folder, ()), self._package_files.get(folder, ()))
        for importer in map(snapshot.by_id.__getitem__, direct):
            language = LANGUAGES[importer.language]
            if language.has_prototypes or stem_of(importer.path) in language.modules.folder_files:
                found.update(self._importers.get(importer.path, ()))
        return found - {file.id}


def file_use(snapshot: Snapshot, graph: ImportGraph, file: File) -> FileUse:
    """A use of a name that several files define counts as a share for each of them."""
    rows = _public_definitions(snapshot, file)
    names = {row.name for row in rows}
    definers = _definers_of(snapshot, names)
    top_names = {row.name for row in rows if row.kind != "method"}
    importers = graph.importers(file)

    users: Counter[str] = Counter()
    dependents = float(len(importers))
    for viewer in graph.viewers(snapshot, file):
        used = [name for name in names & _names_in(snapshot, viewer) if viewer not in definers[name]]
        users.update(used)
        if viewer not in importers:
            dependents += max(
                (1 / (len(definers[name]) or 1) for name in used if name in top_names), default=0
            )
    symbols = [
        WeighedSymbol(row, _KIND_WEIGHTS[row.kind] * users[row.name] / (len(definers[row.name]) or 1) ** 0.5)
        for row in rows
    ]
    return FileUse(round(dependents), sorted(symbols, key=lambda symbol: -symbol.weight))


def _definers_of(snapshot: Snapshot, names: set[str]) -> dict[str, set[int]]:
    """The project's own files that define each name. A common one, with thousands, is looked up once."""
    known = snapshot.cached(_definers_by_name)
    found: dict[str, set[int]] = {name: set() for name in names if name not in known}
    for row in snapshot.reader.symbols_named(found):
        file = snapshot.by_id[row.file]
        if row.name in found and file.is_main and not is_prototype(file, row):
            found[row.name].add(file.id)
    known.update(found)
    return {name: known[name] for name in names}


def _definers_by_name(_: Snapshot) -> dict[str, set[int]]:
    return {}


def _public_definitions(snapshot: Snapshot, file: File) -> list[SymbolRow]:
    """Types first, then the longest. Constructors, and what lies inside a function, are left out."""
    rows: list[SymbolRow] = []
    function_end = 0
    for row in snapshot.reader.symbols_of(file.id):
        is_constructor = row.container.rpartition("::")[2] == row.name
        is_minor_member = bool(row.container) and row.kind in ("type", "constant", "variable")
        is_hidden = row.line <= function_end or row.name.startswith("_") or row.overload > 0
        if row.kind in _KIND_WEIGHTS and not (is_hidden or is_constructor or is_minor_member):
            rows += [] if is_prototype(file, row) else [row]
        if row.kind in CALLABLE_KINDS:
            function_end = max(function_end, row.end_line)
    return nlargest(
        _MOST_WEIGHED_SYMBOLS, rows, key=lambda row: (row.kind in TYPE_KINDS, row.end_line - row.start_line)
    )


def _names_in(snapshot: Snapshot, file_id: int) -> frozenset[str]:
    """The names in a file's code, spelled exactly. The index's own terms know neither case nor comments."""
    known = snapshot.cached(_names_by_file)
    if file_id not in known:
        snapshot.check_cancel()
        file = snapshot.by_id[file_id]
        language = LANGUAGES[file.language]
        prose = [r'"""[\s\S]*?"""', r'"[^"\n]*"', *(re.escape(mark) + ".*" for mark in language.line_marks)]
        prose += [r"[\s\S]*?".join(map(re.escape, language.block_marks))] if language.block_marks else []
        code = re.sub("|".join(prose), " ", snapshot.text(file)[:_MOST_READ_CHARS])
        known[file_id] = frozenset(_NAME.findall(code))
    return known[file_id]


def _names_by_file(_: Snapshot) -> dict[int, frozenset[str]]:
    return {}


def _spread(files: list[File]) -> list[File]:
    return files[:: (len(files) - 1) // MAX_DEPENDENT_FILES + 1 or 1]
