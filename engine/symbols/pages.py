"""The page of a file or a folder, made from its structure alone."""

import re
from collections import defaultdict
from itertools import islice

from codexlens.engine.api.views import Link, Page
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.store.rows import File
from codexlens.engine.symbols.folders import Folders, name_of
from codexlens.engine.symbols.imports import importers_of, imports_of
from codexlens.engine.symbols.summaries import count_files, link_to, summary_of_file, summary_of_folder

MAX_CHILDREN = 2000
MAX_IMPORTERS = 200

_SUMMARISED_CHILDREN = 100
_TITLE = r"(?m)^(?:# +|title: +)(.+)$|^(\w.*)\n(?:={3,}|#{3,}|\*{3,})$"


def build_page(snapshot: Snapshot, path: str) -> Page:
    """Return the page of a file or folder. The root is ""."""
    if not path or snapshot.cached(Folders).count(path):
        return _module_page(snapshot, path)
    file = snapshot.file(path)
    importers = [
        Link(other.path, other.path, found.line)
        for other, found in islice(importers_of(snapshot, file), MAX_IMPORTERS + 1)
    ]
    if len(importers) > MAX_IMPORTERS:
        importers[-1] = Link("and more", None)
    return Page(
        path=path,
        title=_title(snapshot, file),
        page_type=file.page_type,
        summary=summary_of_file(snapshot, file),
        language=file.language,
        role=file.role,
        outline=snapshot.outline(file),
        imports=_imports(snapshot, file),
        importers=tuple(importers),
        freshness=snapshot.freshness,
    )


def _module_page(snapshot: Snapshot, folder: str) -> Page:
    folders, files = snapshot.cached(Folders).children(folder)
    paths = [*folders, *files]
    children = [
        link_to(snapshot, path, name_of(path), summarised=place < _SUMMARISED_CHILDREN)
        for place, path in enumerate(paths[:MAX_CHILDREN])
    ]
    if len(paths) > MAX_CHILDREN:
        children.append(Link(f"and {len(paths) - MAX_CHILDREN} more", None))
    summary = summary_of_folder(snapshot, folder) or count_files(snapshot, folder)
    return Page(
        folder,
        folder or snapshot.root.name,
        "module_page",
        summary,
        children=tuple(children),
        freshness=snapshot.freshness,
    )


def _title(snapshot: Snapshot, file: File) -> str:
    """A document's first top heading, or else the file's name."""
    if file.page_type != "file_page" and (title := re.search(_TITLE, "\n".join(snapshot.lines(file)[:30]))):
        return (title[1] or title[2]).strip("#\"' ")[:200]
    return name_of(file.path)


def _imports(snapshot: Snapshot, file: File) -> tuple[Link, ...]:
    """One link for each place imported from, the project's own first."""
    modules: dict[tuple[str | None, int], list[str]] = defaultdict(list)
    for found, path in imports_of(snapshot, file):
        if path != file.path:
            modules[path, found.line if path is None else 0].append(found.module)
    links = [
        Link(_label(names), path, is_folder=path is not None and path not in snapshot.files)
        for (path, _), names in modules.items()
    ]
    return tuple(sorted(dict.fromkeys(links), key=lambda link: link.path is None))


def _label(modules: list[str]) -> str:
    """Name several imports at once: a.b and a.c give a.{b, c}."""
    modules = list(dict.fromkeys(modules))
    if len(modules) == 1:
        return modules[0]
    starts = [modules[0][: mark.end()] for mark in re.finditer(r"[.:/\\]", modules[0])]
    shared = max((start for start in starts if all(each.startswith(start) for each in modules)), default="")
    rest = ", ".join(module.removeprefix(shared) for module in modules)
    return f"{shared}{{{rest}}}" if shared else rest
