"""Changes the files that belong to the user, so that neither a crash nor a second writer loses anything."""

import os
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from codexlens.engine.api.errors import CodexlensError

_LOCK_WAIT_SECONDS = 30


def update_file(path: Path, change: Callable[[bytes], bytes], *, code: str = "write_failed") -> None:
    """Replace the content of `path` with `change(content)`, whole or not at all.

    A missing file counts as empty, and is created with its folders. Updates of one file take turns, across
    threads and processes. A symbolic link stays a link, and the file keeps its permissions. Nothing is
    written if `change` raises or changes nothing. A failure is raised as a CodexlensError with this `code`.
    """
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    try:
        with FileLock(_lock_path(target), timeout=_LOCK_WAIT_SECONDS):
            status = target.stat() if os.path.lexists(target) else None
            if status and not stat.S_ISREG(status.st_mode):
                raise CodexlensError(code, f"Cannot write {path}: it is not a regular file.")
            before = target.read_bytes() if status else b""
            after = change(before)
            if after == before and status:
                return
            if status and not os.access(target, os.W_OK):
                raise CodexlensError(code, f"Cannot write {path}: it is read-only.")
            _replace(target, after, status)
    except Timeout:
        raise CodexlensError(code, f"Cannot write {path}: another codexlens is still writing it.") from None
    except (OSError, UnicodeError) as error:
        raise CodexlensError(code, f"Cannot write {path}: {error}") from error


def _lock_path(target: Path) -> Path:
    """Locks live in the user's state folder, so that none is left in a repository."""
    import hashlib

    folder = platformdirs.user_state_path("codexlens", appauthor=False) / "locks"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / hashlib.sha256(os.fsencode(str(target).lower())).hexdigest()[:16]


def _replace(target: Path, content: bytes, status: os.stat_result | None) -> None:
    """Write a draft beside `target` and rename it into place. `status` is that of the old file."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
    mode = 0o600 if status else 0o666  # Nobody else may open the draft of a private file.
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if status:
            if hasattr(os, "chown"):
                with suppress(OSError):  # Only root may give a file away.
                    os.chown(draft, status.st_uid, status.st_gid)
            draft.chmod(stat.S_IMODE(status.st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
