"""Where to start in a repository: its main modules, and what changed last."""

from collections import Counter
from heapq import nsmallest

from codexlens.engine.api.views import Overview
from codexlens.engine.api.vocabulary import CALLABLE_KINDS, TYPE_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.store.rows import File, kind_mask
from codexlens.engine.symbols.folders import Folders, ancestors, parent
from codexlens.engine.symbols.summaries import link_to

MAX_MODULES = 12
MAX_MAIN_FILES = 12
MAX_RECENT = 12
_CHECKOUT_SECONDS = 60
_CODE = kind_mask(CALLABLE_KINDS | TYPE_KINDS)
_MOST_WRITTEN_SYMBOLS = 600
"""A file with more is a table, such as a chip's registers, and no place to start."""


def build_overview(snapshot: Snapshot) -> Overview:
    return snapshot.cached(_overview)


def _overview(snapshot: Snapshot) -> Overview:
    # A checkout writes all its files at once, so only the times after that say anything.
    times = sorted(file.modified for file in snapshot.files.values())
    checked_out = times[len(times) // 2] + _CHECKOUT_SECONDS if times else 0
    changes = {path: time for path, time in snapshot.last_changes.items() if path in snapshot.files}
    changes |= {path: file.modified for path, file in snapshot.files.items() if file.modified > checked_out}
    recent = nsmallest(MAX_RECENT, changes, key=lambda path: (-changes[path], path))
    return Overview(
        modules=tuple(link_to(snapshot, path, path or ".") for path in _main_modules(snapshot)),
        recent=tuple(link_to(snapshot, path, path) for path in recent),
        freshness=snapshot.freshness,
    )


def _main_modules(snapshot: Snapshot) -> list[str]:
    """The top folders, opened up while one holds most of the code. Then the fullest files."""
    folders = snapshot.cached(Folders)
    sources = [file for file in snapshot.files.values() if file.is_main and file.symbols]
    own = Counter(parent(file.path) for file in sources)
    code: Counter[str] = Counter()
    for folder, count in own.items():
        for outer in ancestors(f"{folder}/"):
            code[outer] += count

    def inside(folder: str) -> list[str]:
        return [_past_wrappers(folders, child) for child in folders.children(folder)[0]]

    found = level = [folder for folder in inside("") if not folder.startswith(".")]
    while level and code[main := max(level, key=code.__getitem__)] > len(sources) / 2:
        level = [folder for folder in inside(main) if code[folder]]
        found = [folder for folder in found if folder != main or own[main]] + level
    found.sort(key=lambda folder: (-code[folder], -folders.count(folder), folder))
    if found and own[""] > len(sources) / 4:  # The root is itself the main package, as is usual in Go.
        found.insert(0, "")
    code_files = (file for file in sources if file.kinds & _CODE and file.symbols <= _MOST_WRITTEN_SYMBOLS)
    fullest = nsmallest(3 * MAX_MAIN_FILES, code_files, key=lambda file: -file.symbols)
    files = nsmallest(MAX_MAIN_FILES, fullest, key=lambda file: -_symbols_but_fields(snapshot, file))
    return [*found[:MAX_MODULES], *(file.path for file in files)]


def _symbols_but_fields(snapshot: Snapshot, file: File) -> int:
    return sum(row.kind != "property" for row in snapshot.reader.symbols_of(file.id))


def _past_wrappers(folders: Folders, folder: str) -> str:
    """Skip folders that hold nothing but one other folder, as src/ and com/example/ do."""
    inner, files = folders.children(folder)
    while len(inner) == 1 and not files:
        folder = inner[0]
        inner, files = folders.children(folder)
    return folder
