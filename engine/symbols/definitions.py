"""Going from a name to its definitions, the likeliest first."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.limits import MAX_QUERY_CHARS
from codexlens.engine.api.vocabulary import CALLABLE_KINDS, TYPE_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.names import id_readings, qualified_name, symbol_id
from codexlens.engine.languages.table import LANGUAGES, family_of
from codexlens.engine.source.traits import SIDELINED
from codexlens.engine.store.rows import File, SymbolRow
from codexlens.engine.symbols.folders import distance_from, is_within, parent, stem_of
from codexlens.engine.symbols.imports import imports_of

MAX_DEFINITIONS = 100

_SEPARATOR = r"::|->| › |[.#:/\\]"


def find_definitions(snapshot: Snapshot, target: str, near: str | None = None) -> list[Symbol]:
    """Return what a name, a qualified name or a symbol id stands for, as seen from the file `near`."""
    rows = rank_definitions(snapshot, match_definitions(snapshot, target), near)
    return [snapshot.symbol(row) for row in rows[:MAX_DEFINITIONS]]


def match_definitions(snapshot: Snapshot, target: str) -> list[SymbolRow]:
    """Return the definitions that fit a target in the strictest way that any do."""
    if len(target) > MAX_QUERY_CHARS:
        raise UsageError("query_too_long", f"The name is longer than {MAX_QUERY_CHARS} characters.")
    return next(filter(None, _readings(snapshot, target.strip())), [])


def rank_definitions(snapshot: Snapshot, rows: list[SymbolRow], near: str | None) -> list[SymbolRow]:
    """Put first the definition that the file `near` most likely means."""
    if len(rows) < 2:
        return rows
    origin = snapshot.files.get(near or "")
    reach = _reach(snapshot, origin, rows[0].name) if origin else lambda _path: 0
    distance = distance_from(origin.path) if origin else lambda _path: (0, 0)

    def rank(row: SymbolRow) -> tuple[object, ...]:
        file = snapshot.by_id[row.file]
        family = family_of(file.language)
        has_no_body = row.kind in CALLABLE_KINDS and row.end_line <= row.signature_end
        return (
            row.kind == "heading",
            origin is not None and family != family_of(origin.language),
            has_no_body
            and LANGUAGES[
                file.language
            ].has_prototypes,  # A prototype is always nearer than what it declares.
            reach(file.path),
            file.role != "implementation" and (origin is None or origin.role != file.role),
            distance(file.path),
            bool(file.traits & SIDELINED),
            row.kind not in TYPE_KINDS | CALLABLE_KINDS,
            has_no_body,
            row.kind == "method",
            not row.doc_start,
            file.path.count("/"),
            file.path,
            row.id,
        )

    return sorted(rows, key=rank)


def _readings(snapshot: Snapshot, target: str) -> Iterator[list[SymbolRow]]:
    for path, inner in id_readings(target):
        if file := snapshot.files.get(path.removeprefix("./")):
            rows = snapshot.reader.symbols_of(file.id)
            wanted = f"{file.path}::{inner}"
            yield [
                row for row in rows if symbol_id(file.path, row.container, row.name, row.overload) == wanted
            ]
    path, _, inner = target.partition("::")
    in_file = inner and ("." in path or "/" in path)
    target = inner if in_file else target
    # A name may itself hold separators, as headings and Elixir's modules do, so every tail is tried.
    tails = [target, *(target[mark.end() :] for mark in re.finditer(_SEPARATOR, target))]
    rows = snapshot.reader.symbols_named(tails)
    if in_file:
        ending = "/" + path.removeprefix("./")
        rows = [row for row in rows if f"/{snapshot.by_id[row.file].path}".endswith(ending)]
    for spell in (str, str.casefold):
        yield [row for row in rows if spell(row.name) == spell(target)]
        names = _names(spell(target))
        last_names = set(map(spell, tails[1:]))
        # Splitting is slow for a name with thousands of definitions, so most are ruled out before it.
        named = [
            row
            for row in rows
            if spell(row.name) in last_names
            and all(
                name in spell(f"{snapshot.by_id[row.file].path}{row.container}{row.name}")
                for name in names[:1]
            )
        ]
        places = [_place(snapshot.by_id[row.file].path, row) for row in named]
        for fits in (_ends_with, _holds_in_order):
            yield [
                row
                for row, spellings in zip(named, places, strict=True)
                if any(fits(_names(spell(place)), names) for place in spellings)
            ]


def _place(path: str, row: SymbolRow) -> tuple[str, str]:
    """The two ways to spell all that leads to a definition."""
    by_path = symbol_id(path.rpartition(".")[0], row.container, row.name, 0)
    return qualified_name(path, row.container, row.name, row.kind), by_path


def _names(qualified: str) -> list[str]:
    return [name for name in re.split(_SEPARATOR, qualified) if name not in ("", "crate")]


def _ends_with(place: list[str], names: list[str]) -> bool:
    return place[-len(names) :] == names


def _holds_in_order(place: list[str], names: list[str]) -> bool:
    """A package hands on what its modules define, so `flask.Flask` means flask.app.Flask."""
    rest = iter(place)
    return all(name in rest for name in names)


def _reach(snapshot: Snapshot, origin: File, name: str) -> Callable[[str], int]:
    """Return how directly a file sees another: 0 for itself, then by kind of import, and 5 for not at all."""
    rules = LANGUAGES[origin.language].modules
    # A header stands for its source file, and a stub for its module, so files are compared without endings.
    files: dict[str, int] = {}
    packages: dict[str, int] = {}
    for found, path in imports_of(snapshot, origin):
        if path is not None:
            step = 1 if re.split(_SEPARATOR, found.module)[-1] == name else 3
            if path in snapshot.files:
                stem = path.rpartition(".")[0]
                files[stem] = min(step, files.get(stem, step))
            if path not in snapshot.files or stem_of(path) in rules.folder_files:
                folder = parent(path) if path in snapshot.files else path
                packages[folder] = min(step + 1, packages.get(folder, step + 1))
    if rules.packages:
        packages[parent(origin.path)] = 2

    @cache
    def reach(path: str) -> int:
        if path == origin.path:
            return 0
        # Importing a name from a package reaches all the way down; importing the package, its own files.
        steps = [
            step
            for folder, step in packages.items()
            if parent(path) == folder or (rules.folder_files and step == 2 and is_within(path, folder))
        ]
        return min(files.get(path.rpartition(".")[0], 5), *steps, 5)

    return reach
