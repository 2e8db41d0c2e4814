"""Choosing the files and symbols of a map, and fitting them into its budget."""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from codexlens.engine.api.answers import SearchOptions, Symbol
from codexlens.engine.api.code_map import CodeMap, MappedFile
from codexlens.engine.api.errors import CodexlensError, UsageError
from codexlens.engine.api.limits import MIN_MAP_CHARS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.query.request import parse_request
from codexlens.engine.search.routing import answer
from codexlens.engine.store.rows import File, SymbolRow
from codexlens.engine.symbols.dependents import FileUse, ImportGraph, file_use
from codexlens.engine.symbols.folders import Folders
from codexlens.engine.symbols.imports import imports_of

_CHARS_PER_FILE = 100
"""A file takes at least about this much, which bounds how many are worth weighing."""

_FOCUS_FILES = 5
_SIGNATURE_CHARS = 100
_FOCUS_WEIGHT, _NEIGHBOUR_WEIGHT, _ELSEWHERE_WEIGHT = 4.0, 1.0, 0.1
_EMPTY_WEIGHT = 0.3
"""A file with no definitions to show tells a reader little."""


class _Entry(NamedTuple):
    """A line that the map could have: a file's own, or that of one of its definitions."""

    worth: float
    file: File
    row: SymbolRow | None


def build_map(snapshot: Snapshot, scope: str, focus: str | None, max_chars: int) -> CodeMap:
    """The map of the file or folder `scope`. The files that a search for `focus` finds lead it."""
    if max_chars < MIN_MAP_CHARS:
        raise UsageError("bad_value", f"A map needs at least {MIN_MAP_CHARS} characters.")
    files = _files_in(snapshot, scope)
    graph = ImportGraph(snapshot, files) if scope else snapshot.cached(ImportGraph)
    focus_lines = _focus_lines(snapshot, scope, focus) if focus else {}
    nearness = _nearness(snapshot, graph, list(focus_lines))

    def rough_rank(file: File) -> tuple[float, int, int, int]:
        return (
            nearness.get(file.id, 0),
            len(graph.importers(file)),
            len(graph.viewers(snapshot, file)),
            file.symbols,
        )

    focused = [snapshot.files[path] for path in focus_lines]
    shortlist = nlargest(
        2 * max_chars // _CHARS_PER_FILE + 20, dict.fromkeys((*files, *focused)), key=rough_rank
    )
    uses = {file: file_use(snapshot, graph, file) for file in shortlist}
    most = max((use.dependents for use in uses.values()), default=0)

    def worth(file: File) -> float:
        share = ((uses[file].dependents + 0.5) / (most + 0.5)) ** 0.5
        near = nearness.get(file.id, _ELSEWHERE_WEIGHT)
        return (
            near if file.path in focus_lines else near * share * (1 if uses[file].symbols else _EMPTY_WEIGHT)
        )

    shortlist.sort(key=lambda file: -worth(file))
    entries = [
        entry
        for file in shortlist
        for entry in _entries(file, uses[file], worth(file), focus_lines.get(file.path))
    ]
    entries.sort(key=lambda entry: -entry.worth)
    return _fitted(snapshot, entries, uses, len({*files, *focused}), graph.is_sample, max_chars)


def _files_in(snapshot: Snapshot, scope: str) -> list[File]:
    """The project's own code, or where there is none, whatever has definitions."""
    paths = snapshot.cached(Folders).files_below(scope)
    files = [snapshot.files[path] for path in paths] if paths or not scope else [snapshot.file(scope)]
    defining = [file for file in files if file.symbols]
    return [file for file in defining if file.is_main] or defining or files


def _focus_lines(snapshot: Snapshot, scope: str, focus: str) -> dict[str, int]:
    """The best files for a query, each with its best line. Tests that merely use a name are no centre."""
    options = SearchOptions(limit=_FOCUS_FILES, files_only=True)
    hits = answer(snapshot, parse_request(focus, options, scope)).results
    if not hits:
        raise CodexlensError("not_found", f"Nothing matches the focus '{focus}'.")
    return {hit.path: hit.line for hit in hits if hit is hits[0] or snapshot.files[hit.path].is_main}


def _nearness(snapshot: Snapshot, graph: ImportGraph, focus: Sequence[str]) -> dict[int, float]:
    """A weight for the focus's files, and a lower one for those that they import or that import them."""
    weights: dict[int, float] = {}
    for rank, path in reversed(list(enumerate(focus, 1))):
        file = snapshot.files[path]
        imported = (snapshot.files.get(target or "") for _, target in imports_of(snapshot, file))
        for neighbour in graph.importers(file).union(other.id for other in imported if other):
            weights[neighbour] = max(weights.get(neighbour, 0), _NEIGHBOUR_WEIGHT / rank**0.5)
        weights[file.id] = _NEIGHBOUR_WEIGHT + _FOCUS_WEIGHT / rank
    return weights


def _entries(file: File, use: FileUse, worth: float, focus_line: int | None) -> list[_Entry]:
    """A file and its best definition are worth the same, and each further one less."""

    def is_in_focus(row: SymbolRow) -> bool:
        return focus_line is not None and row.start_line <= focus_line <= row.end_line

    symbols = sorted(use.symbols, key=lambda symbol: not is_in_focus(symbol.row))
    best = max((symbol.weight for symbol in symbols), default=0)
    entries = [_Entry(worth, file, None)]
    for rank, (row, weight) in enumerate(symbols, 1):
        share = 1 if is_in_focus(row) else (weight + 0.5) / (best + 0.5)
        entries.append(_Entry(worth * (share / rank) ** 0.5, file, row))
    return entries


def _fitted(
    snapshot: Snapshot,
    entries: list[_Entry],
    uses: dict[File, FileUse],
    total_files: int,
    is_sample: bool,
    max_chars: int,
) -> CodeMap:
    chosen: dict[File, list[Symbol]] = {}
    room = max_chars - len(_cut_line(total_files, total_files))
    truncated = len(uses) < total_files
    for _, file, row in entries:
        symbol = snapshot.symbol(row) if row else None
        room -= (
            len(_symbol_line(symbol) if symbol else _file_line(file.path, uses[file].dependents, is_sample))
            + 1
        )
        if room < 0:
            truncated = True
            break
        chosen.setdefault(file, []).extend([symbol] if symbol else [])

    mapped = tuple(
        MappedFile(file.path, uses[file].dependents, tuple(sorted(symbols, key=lambda symbol: symbol.line)))
        for file, symbols in chosen.items()
    )
    lines = [
        line
        for file in mapped
        for line in (_file_line(file.path, file.dependents, is_sample), *map(_symbol_line, file.symbols))
    ]
    text = "\n".join([*lines, _cut_line(len(mapped), total_files)] if truncated else lines)
    return CodeMap(mapped, total_files, truncated, text, freshness=snapshot.freshness)


def _file_line(path: str, dependents: int, is_sample: bool) -> str:
    return f"{path} (used by {dependents}{'+' * is_sample})" if dependents else path


def _symbol_line(symbol: Symbol) -> str:
    # A C typedef is named on the line that closes it.
    signature = f"{symbol.kind} {symbol.name}" if symbol.signature[:1] in ("", "}") else symbol.signature
    shown = signature if len(signature) <= _SIGNATURE_CHARS else signature[: _SIGNATURE_CHARS - 1] + "…"
    return f" {symbol.line}: {shown}"


def _cut_line(shown: int, total: int) -> str:
    return f"[Cut: the main symbols of {shown} of {total} files. Give a path, a focus or more characters.]"
