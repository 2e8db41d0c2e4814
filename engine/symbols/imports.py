"""What a file imports, and what imports it."""

import re
from collections.abc import Iterator, Set

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.record import ModuleRules
from codexlens.engine.languages.structure import Import
from codexlens.engine.languages.table import LANGUAGES, family_of
from codexlens.engine.languages.words import whole_term, words_in
from codexlens.engine.store.rows import Field, File
from codexlens.engine.symbols.folders import Folders, distance_from, name_of, parent, stem_of
from codexlens.engine.symbols.modules.finder import ModuleFinder
from codexlens.engine.symbols.modules.paths import loose
from codexlens.engine.symbols.modules.targets import SourcePath

_UPWARDS = r"^(?:[./]+\w*$|crate|super|self)"  # Imports that can reach a folder without naming it.


def imports_of(snapshot: Snapshot, file: File) -> list[tuple[Import, str | None]]:
    """A file's imports, each with the file or folder that it names in the project."""
    finder = ModuleFinder(snapshot)
    return [(found, _path_of(finder, file, found)) for found in snapshot.reader.imports(file.id)]


def importers_of(
    snapshot: Snapshot, file: File, among: Set[int] | None = None
) -> Iterator[tuple[File, Import]]:
    """The files that import a file, nearest first, each with its first import of it."""
    rules = LANGUAGES[file.language].modules
    suspects, could_name_it = _suspects(snapshot, file, rules)
    others = [snapshot.by_id[id_] for id_ in (suspects if among is None else suspects & among) - {file.id}]
    finder, distance = ModuleFinder(snapshot), distance_from(file.path)
    for other in sorted(others, key=lambda other: (other.role == "test", distance(other.path), other.path)):
        targets = [file.path]
        if rules.packages and family_of(other.language) == rules.family:
            targets.append(parent(file.path))
        for found in snapshot.reader.imports(other.id):
            if could_name_it.search(loose(found.module)) and _path_of(finder, other, found) in targets:
                yield other, found
                break


def files_holding(snapshot: Snapshot, text: str, field: Field | None = None) -> set[int]:
    """The ids of the files that may hold each word of a text. None do if it has no words."""
    return snapshot.reader.files_with(set(map(whole_term, words_in(text))) - {""}, field)


def whole_word(name: str) -> re.Pattern[str]:
    """A pattern for a name that is no part of a longer one. It starts with the name, so `re` is quick."""
    opening = rf"(?<!\w.{{{len(name)}}})" if re.match(r"\w", name) else ""
    return re.compile(re.escape(name) + opening + (r"(?!\w)" if re.search(r"\w\Z", name) else ""))


def _path_of(finder: ModuleFinder, file: File, found: Import) -> str | None:
    source = finder.find(SourcePath(file.path), found.module).source
    return source.path if source else None


def _suspects(snapshot: Snapshot, file: File, rules: ModuleRules) -> tuple[set[int], re.Pattern[str]]:
    """The files that may import a file, and a pattern that the loose spelling of such an import fits."""
    stem, folder = stem_of(file.path), parent(file.path)
    aliases = set(ModuleFinder(snapshot).aliases(file.path))
    is_source_root = rules.is_source_root(folder)
    folder_name = name_of(folder) or snapshot.root.name
    naming_folder = files_holding(snapshot, folder_name, Field.IMPORTS)
    paths = [*snapshot.cached(Folders).files_below(folder), f"{folder}.rs"]  # Rust's a.rs declares a/b.rs.
    within = {snapshot.files[path].id for path in paths if path in snapshot.files}

    # An import names the file. It names the folder too, unless it starts there or comes from within.
    suspects = files_holding(snapshot, stem, Field.IMPORTS)
    if not (is_source_root or rules.declared):
        suspects &= naming_folder | within
    is_index = stem in rules.folder_files
    if is_index:
        suspects |= naming_folder | within
    elif rules.packages:
        # Go imports every file of a package. Elsewhere the importer must also use the file's class.
        suspects |= naming_folder if rules.system == "go" else naming_folder & files_holding(snapshot, stem)

    for alias in aliases:
        suspects |= files_holding(snapshot, alias, Field.IMPORTS)
    if not all(map(words_in, aliases)):  # The index cannot find an alias such as `~`.
        suspects = {other.id for other in snapshot.files.values()}

    names = [stem, *aliases, folder_name] if is_index or rules.packages else [stem, *aliases]
    rest = rf"(?:[.:\\]+\w+){{0,{rules.members or 1}}}" if rules.dotted else "[^/]*/?"
    pattern = f"(?:{'|'.join(re.escape(loose(name_of(name))) for name in names)}){rest}$"
    return suspects, re.compile(f"{pattern}|{_UPWARDS}" if is_index else pattern)
