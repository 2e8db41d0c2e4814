"""Which folders can refer to a subject at all, going by imports. No file is parsed to tell."""

from itertools import islice

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.symbols.folders import parent
from codexlens.engine.symbols.imports import importers_of
from codexlens.engine.symbols.resolve.sources import Sources
from codexlens.engine.symbols.resolve.values import Declared
from codexlens.engine.symbols.uses.subjects import Subject


def folders_in_reach(sources: Sources, subject: Subject, most_files: int) -> set[str] | None:
    """Return the folders with a file that imports a subject, however indirectly, and its own.

    None means any folder: more than `most_files` import it, its language needs no import, or its name is
    unique, so that even an untyped use is likely to mean it.
    """
    if not subject.declarations or not all(map(_needs_import, subject.declarations)):
        return None
    if {*sources.namesakes(subject.name, subject.declarations[0].unit.language)} <= {*subject.rows}:
        return None
    reached = {declared.path for declared in subject.declarations}
    pending = list(reached)
    while pending:
        importers = _importers(sources.snapshot, pending.pop(), most_files) - reached
        reached |= importers
        pending += importers
        if len(reached) > most_files:
            return None
    return set(map(parent, reached))


def _importers(snapshot: Snapshot, path: str, most_files: int) -> set[str]:
    """Return the files that import a file, or only enough of them to exceed `most_files`."""
    snapshot.check_cancel()
    known = snapshot.cached(_importers_by_path)
    if path in known:
        return known[path]
    found = {file.path for file, _ in islice(importers_of(snapshot, snapshot.files[path]), most_files + 1)}
    if len(found) <= most_files:
        known[path] = found
    return found


def _importers_by_path(_: Snapshot) -> dict[str, set[str]]:
    return {}


def _needs_import(declared: Declared) -> bool:
    rules = declared.unit.rules
    if rules.linkage == "headers":
        # Any file can declare a function, a variable or an opaque struct for itself.
        binding = declared.binding
        return "private" in binding.flags or not (
            binding.kind in ("function", "variable") or binding.space == "tag"
        )
    return rules.linkage == "file" and not (rules.extensions or rules.dynamic)
