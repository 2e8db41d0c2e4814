"""Which projects have an index, where it lives, and what the user chose for it."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from zlib import adler32, crc32

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.settings.config import Config
from codexlens.engine.store.birth import birth_of
from codexlens.engine.store.database import (
    COMMITS,
    DATABASE,
    DATABASE_FILES,
    LOCK,
    LOG,
    VECTOR_CACHE_FILES,
    VECTOR_DRAFT,
    VECTOR_FILE,
    WriterLock,
    file_size,
    translated_faults,
)

_MANIFEST = "codexlens-project.json"
WORKER_LOG = "worker-errors.log"
_MOST_WORKER_LOG_BYTES = 2**20
_OWN_FILES = (
    *DATABASE_FILES,
    VECTOR_FILE,
    VECTOR_DRAFT,
    *VECTOR_CACHE_FILES,
    WORKER_LOG,
    f"{_MANIFEST}.new",
    _MANIFEST,
)


class Choices(NamedTuple):
    """What was asked of `init`. Kept beside the database, so that it outlives a rebuild."""

    model: str | None = None
    languages: tuple[str, ...] = ()


def index_folder(config: Config, root: Path) -> Path:
    raw = os.fsencode(root)
    label = "".join(char for char in root.name[:40] if char.isascii() and (char.isalnum() or char in "-_"))
    return config.index_dir / f"{label or 'project'}-{crc32(raw):08x}{adler32(raw):08x}"


def is_registered(folder: Path) -> bool:
    return os.path.exists(folder / _MANIFEST)


def read_choices(folder: Path) -> Choices:
    """A limit on languages was set for one checkout, so it lapses when another takes that one's place."""
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        born, root = dict(manifest.get("born", {})), Path(manifest["root"])
        is_replaced = any(birth_of(root / name) not in (birth, None) for name, birth in born.items())
        return Choices(manifest["model"], () if is_replaced else tuple(manifest["languages"]))
    return Choices()


def register(folder: Path, root: Path, choices: Choices) -> None:
    born = {name: birth for name in (".", ".git") if choices.languages and (birth := birth_of(root / name))}
    text = json.dumps({"root": str(root), **choices._asdict(), "born": born}).encode()
    manifest, draft = folder / _MANIFEST, folder / f"{_MANIFEST}.new"
    if not manifest.exists() or manifest.read_bytes() != text:
        draft.write_bytes(text)
        draft.replace(manifest)


def mend_manifest(folder: Path, root: Path) -> None:
    """Write the manifest again if it is damaged, or `clean --all` would not find the index."""
    register(folder, root, read_choices(folder))


def log_worker_error(folder: Path, text: str) -> Path:
    """Add to the index's log of tracebacks, and return its path. A log that has grown long starts again."""
    log = folder / WORKER_LOG
    mode = "w" if file_size(log) > _MOST_WORKER_LOG_BYTES else "a"
    with suppress(OSError), open(log, mode, encoding="utf-8", errors="backslashreplace") as file:
        file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {text}\n\n")
    return log


def size_on_disk(folder: Path) -> int:
    return sum(file_size(folder / name) for name in _OWN_FILES)


def indexed_roots(config: Config) -> list[Path]:
    """The root of every project that has an index."""
    roots = []
    for manifest in config.index_dir.glob(f"*/{_MANIFEST}"):
        with suppress(OSError, ValueError, KeyError, TypeError):
            root = Path(json.loads(manifest.read_bytes())["root"])
            if index_folder(config, root) == manifest.parent:
                roots.append(root)
    return sorted(roots)


def remove_index(config: Config, root: Path) -> bool:
    """Delete what codexlens wrote for a project, and nothing else. False if there was nothing."""
    folder = index_folder(config, root)
    if not is_registered(folder):
        return False
    with _idle(folder, root):
        _delete(folder)
    with suppress(OSError):  # The folder stays if it holds anything else.
        (folder / LOCK).unlink()
        folder.rmdir()
    return True


def move_indexes(config: Config, target: Path) -> int:
    """Move every index below `target`, and count them. The old ones go only once all are copied."""
    import shutil

    if target.resolve() == config.index_dir.resolve():
        return 0
    folders = {root: index_folder(config, root) for root in indexed_roots(config)}
    for root, folder in folders.items():
        new = target / folder.name
        with _idle(folder, root), translated_faults(new):
            _delete(new)
            new.mkdir(mode=0o700, parents=True, exist_ok=True)
            for name in (DATABASE, LOG, COMMITS, _MANIFEST):
                if (folder / name).exists():
                    shutil.copyfile(folder / name, new / name)
    for root in folders:
        remove_index(config, root)
    return len(folders)


@contextmanager
def _idle(folder: Path, root: Path) -> Iterator[None]:
    lock = WriterLock(folder)
    with translated_faults(folder):
        if not lock.acquire(5):
            raise CodexlensError("busy", f"Another process is indexing {root}. Try again when it is done.")
        try:
            yield
        finally:
            lock.release()


def _delete(folder: Path) -> None:
    for name in _OWN_FILES:
        (folder / name).unlink(missing_ok=True)
