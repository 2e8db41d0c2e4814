"""Going from a name to its definitions, the likeliest first."""

from collections.abc import Callable
from functools import cache

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.limits import MAX_TYPED_CHARS
from codexlens.engine.api.vocabulary import CALLABLE_KINDS, LABEL_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.names import QUALIFIER
from codexlens.engine.languages.table import LANGUAGES, family_of
from codexlens.engine.search.definitions import match_definitions, prior
from codexlens.engine.store.rows import File, SymbolRow
from codexlens.engine.symbols.folders import distance_from, is_within, parent, stem_of
from codexlens.engine.symbols.imports import imports_of

MAX_DEFINITIONS = 100


def find_definitions(snapshot: Snapshot, target: str, near: str | None = None) -> list[Symbol]:
    """Return what a name, a qualified name or a symbol id stands for, as seen from the file `near`."""
    if len(target) > MAX_TYPED_CHARS:
        raise UsageError("query_too_long", f"The name is longer than {MAX_TYPED_CHARS} characters.")
    rows = rank_definitions(snapshot, match_definitions(snapshot, target), near)
    return [snapshot.symbol(row) for row in rows[:MAX_DEFINITIONS]]


def rank_definitions(snapshot: Snapshot, rows: list[SymbolRow], near: str | None) -> list[SymbolRow]:
    """Put first the definition that the file `near` most likely means."""
    if len(rows) < 2:
        return rows
    origin = snapshot.files.get(near or "")
    rows = sorted(rows, key=lambda row: (-prior(file := snapshot.by_id[row.file], row), file.path, row.id))
    if origin is None:
        return rows
    reach, distance = _reach(snapshot, origin, rows[0].name), distance_from(origin.path)

    def rank(row: SymbolRow) -> tuple[object, ...]:
        file = snapshot.by_id[row.file]
        return (
            row.kind in LABEL_KINDS,
            family_of(file.language) != family_of(origin.language),
            # A prototype is always nearer than what it declares.
            is_prototype(file, row),
            reach(file.path),
            file.role not in ("implementation", origin.role),
            distance(file.path),
        )

    return sorted(rows, key=rank)


def is_prototype(file: File, row: SymbolRow) -> bool:
    has_no_body = row.kind in CALLABLE_KINDS and row.end_line <= row.signature_end
    return has_no_body and LANGUAGES[file.language].has_prototypes


def _reach(snapshot: Snapshot, origin: File, name: str) -> Callable[[str], int]:
    """Return how directly a file sees another: 0 for itself, then by kind of import, and 5 for not at all."""
    rules = LANGUAGES[origin.language].modules
    # A header stands for its source file, and a stub for its module, so files are compared without endings.
    files: dict[str, int] = {}
    packages: dict[str, int] = {}
    for found, path in imports_of(snapshot, origin):
        if path is not None:
            step = 1 if QUALIFIER.split(found.module)[-1] == name else 3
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
