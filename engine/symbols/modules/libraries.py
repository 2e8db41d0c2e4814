"""Reading a library's file for a person. It is parsed on demand, and never indexed."""

from pathlib import Path

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.views import Document
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.outline import parsed_outline
from codexlens.engine.source.reading import Skipped, read_source
from codexlens.engine.symbols.modules.trees import ProjectTree, is_library_source


def library_document(snapshot: Snapshot, root: Path, path: str) -> Document:
    """Return a source file of a library that one of the project's imports has led to."""
    snapshot.cached(ProjectTree).require_library(root)
    if not is_library_source(path):
        raise CodexlensError("not_found", f"{root / path} is no source file.")
    try:
        text = read_source(root, path).text
    except Skipped as skipped:
        raise CodexlensError("not_found", f"{root / path} cannot be shown: {skipped.reason}.") from None
    lines = text.removesuffix("\n").split("\n")
    return Document(path, language_of(path), lines, parsed_outline(path, lines), freshness=snapshot.freshness)
