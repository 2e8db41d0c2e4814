"""Counting what one generation holds, and what it left out."""

from collections import Counter
from pathlib import Path

from codexlens.engine.api.status import Skip, Status
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.source.fingerprints import skipped_folders
from codexlens.engine.store.registry import WORKER_LOG, read_choices, size_on_disk
from codexlens.engine.store.rows import OTHER_LANGUAGE

_UNREMARKABLE = ("utf-8", "utf-8-sig", "")  # A bulk file that is still unread has no encoding.


def status_of(snapshot: Snapshot, folder: Path) -> Status:
    files = snapshot.files.values()
    folders = sorted(skipped_folders(snapshot.generation.known_files.fingerprints).items())
    skipped = [
        Skip(key, f"{reason.value}; '!{key}' in .codexlensignore indexes it") for key, reason in folders
    ]
    skipped += (
        Skip(path, f"{file.skipped or file.note}" + f" (see {folder / WORKER_LOG})" * file.killed_worker)
        for path, file in sorted(snapshot.generation.listed.items())
        if (file.skipped or file.note) and file.skipped != OTHER_LANGUAGE
    )
    return Status(
        root=snapshot.root,
        files=len(files),
        directories=snapshot.generation.directories,
        symbols=sum(file.symbols for file in files),
        embeddings=sum(file.embeddings for file in files),
        languages=dict(Counter(file.language for file in files).most_common()),
        model=snapshot.meta.model,
        size_bytes=size_on_disk(folder),
        freshness=snapshot.freshness,
        skipped=tuple(skipped),
        only_languages=read_choices(folder).languages,
        encodings={file.path: file.encoding for file in files if file.encoding not in _UNREMARKABLE},
    )
