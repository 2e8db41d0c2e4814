"""What a file or a folder says about itself."""

import posixpath
import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from codexlens.engine.api.views import Link
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.excerpts import file_summary, first_sentence
from codexlens.engine.languages.table import LANGUAGES
from codexlens.engine.languages.words import name_key
from codexlens.engine.store.rows import File
from codexlens.engine.symbols.folders import Folders, join, name_of, stem_of

_HEAD_CHARS = 16_000
_FOLDER_DOCS = (
    *(name for language in LANGUAGES.values() for name in language.package_docs),
    *("README.md", "README.rst", "README.markdown", "README.txt", "README", "readme.md", "Readme.md"),
    *(name for language in LANGUAGES.values() for name in language.folder_docs),
)


def summary_of_file(snapshot: Snapshot, file: File) -> str:
    """A file's own comment or first paragraph, else the doc comment of what it is named for."""
    if file.page_type == "decision" and (decision := _decision(file.language, snapshot.lines(file))):
        return decision
    if summary := file_summary(file.language, snapshot.text(file)[:_HEAD_CHARS].split("\n")):
        return summary
    key = name_key(stem_of(file.path).replace("-", ""))
    rows = snapshot.reader.symbols_of(file.id)
    main = next((row for row in rows if row.doc_start and name_key(row.name.rpartition(".")[2]) == key), None)
    return snapshot.symbol(main).doc if main else ""


def summary_of_folder(snapshot: Snapshot, folder: str) -> str:
    """What a folder's README, its package's doc comment, or the file that shares its name says."""
    paths = (posixpath.normpath(join(folder, name.format(name_of(folder)))) for name in _FOLDER_DOCS)
    summaries = (summary_of_file(snapshot, snapshot.files[path]) for path in paths if path in snapshot.files)
    return next(filter(None, summaries), "")


def link_to(snapshot: Snapshot, path: str, label: str, *, summarised: bool = True) -> Link:
    """A link to a file or folder, with a sentence about it. A folder's label ends in a slash."""
    if file := snapshot.files.get(path):
        return Link(
            label, path, summary=first_sentence(summary_of_file(snapshot, file)) if summarised else ""
        )
    summary = first_sentence(summary_of_folder(snapshot, path)) if summarised else ""
    return Link(f"{label}/", path, summary=summary or count_files(snapshot, path), is_folder=True)


def count_files(snapshot: Snapshot, folder: str) -> str:
    count = snapshot.cached(Folders).count(folder)
    return "1 file" if count == 1 else f"{count} files"


def _decision(language: str, lines: Sequence[str]) -> str:
    """A record's status and what it decided, which say more than its first paragraph, often a date."""

    def section(title: str) -> str:
        heading = re.compile(rf"(?i)(?:#+ *)?{title} *")
        start = next((number for number, line in enumerate(lines, 1) if heading.fullmatch(line)), None)
        below = dropwhile(lambda line: not line.strip(" =-~"), lines[start:] if start else ())
        return file_summary(language, list(takewhile(str.strip, below)))

    status, decision = section("status"), section("decision(?: outcome)?")
    return f"{status.rstrip('.')}: {decision}" if status and decision else decision
