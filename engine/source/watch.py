"""Follows changes on the disk. Events are only hints: `tree.compare` checks them."""

import atexit
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from codexlens.engine.source.events import EventStream, StreamFailed
from codexlens.engine.source.stamps import UNSETTLED, settled_stamp
from codexlens.engine.source.tree import WatchList

_MISSING = 1
_GIT_RETRY_SECONDS = 2.0
_POLL_SECONDS = 1.0
_FOLDERS_PER_POLL_SECOND = 1000  # A bigger tree takes longer to check, so it is checked less often.
# One watch covers a whole tree on these systems, and one for each folder does harm: FSEvents starts in
# quadratic time and fails past 4,096 folders, and Windows cannot rename a folder with a watch inside it.
_WATCHES_RECURSIVELY = sys.platform in ("darwin", "win32")


class Watcher:
    """Reports changes to the entries of a project's folders, and polls if the system will not watch them.

    The few files outside those folders are always polled, since they lie in busy places such as the home.
    `on_event` is called on the watcher's own thread whenever there is something to drain.
    """

    def __init__(self, root: Path, on_event: Callable[[], None]) -> None:
        self._root = os.fspath(root)
        self._on_event = on_event
        self._lock = threading.Lock()
        self._folders: frozenset[str] | None = None
        self._file_stamps: dict[str, int] = {}
        self._git_tried_at: float | None = None  # None unless git has failed.
        self._stream: EventStream | None = None
        self._pending: set[str] | None = None  # Paths to report that the current stream does not have.
        self._has_news = threading.Event()
        self._closed = False
        threading.Thread(target=self._announce, name="codexlens-watch", daemon=True).start()
        atexit.register(self.close)  # A thread that is inside the library at exit aborts the process.

    def watch(self, watch_list: WatchList) -> None:
        """Set what is watched. The next drain covers what happened to new entries before now."""
        folders = frozenset(map(os.fspath, watch_list.folders))
        with self._lock:
            self._git_tried_at = time.monotonic() if watch_list.awaits_git else None
            stamps = {
                file: self._file_stamps.get(file, UNSETTLED) for file in map(os.fspath, watch_list.files)
            }
            if self._closed or (folders == self._folders and stamps == self._file_stamps):
                return
            self._file_stamps = stamps
            if folders != self._folders:
                self._add_pending(folders - self._folders if self._folders else None)
                self._folders = folders
                if self._stream and _WATCHES_RECURSIVELY:
                    self._stream.folders = folders
                else:
                    self._restart()
        self._has_news.set()

    def drain(self) -> set[str] | None:
        """Return the paths written since the last drain, up to this call. None means check everything.

        Paths are relative to the root, but those of the watch list's single files are absolute.
        """
        with self._lock:
            self._collect()
            if self._stream and self._stream.outdated:
                self._restart()
            if self._git_tried_at is not None and time.monotonic() - self._git_tried_at >= _GIT_RETRY_SECONDS:
                self._git_tried_at = time.monotonic()
                self._add_pending([os.path.join(self._root, ".git")])
            paths, self._pending = self._pending, set()
            changed_files = self._changed_files()
            self._file_stamps = self._file_stamps | changed_files
        return None if paths is None else {*map(self._hint, paths), *changed_files}

    def close(self) -> None:
        """Stop watching. It is safe to call twice, and from `on_event`."""
        atexit.unregister(self.close)
        with self._lock:
            self._closed = True
            if self._stream:
                self._stream.close()
            self._stream = None
        self._has_news.set()

    def _restart(self) -> None:
        """Replace the stream, since its watches are fixed. The two overlap, so that no event is lost."""
        recursive_root = self._root if _WATCHES_RECURSIVELY else None
        try:
            stream = EventStream(self._folders or frozenset(), self._has_news.set, recursive_root)
        except StreamFailed:
            stream = None
            self._add_pending(None)
            self._has_news.set()
        self._collect()
        if self._stream:
            self._stream.close()
        self._stream = stream

    def _collect(self) -> None:
        paths = self._stream.take() if self._stream else None
        # Windows does not order the events of different folders, so some may still be on their way.
        self._add_pending(None if sys.platform == "win32" else paths)

    def _add_pending(self, paths: Iterable[str] | None) -> None:
        self._pending = None if paths is None or self._pending is None else self._pending.union(paths)

    def _changed_files(self) -> dict[str, int]:
        """Return the new stamps of the single files that may have changed since the last drain."""
        stamps = self._file_stamps.items()
        return {file: now for file, stamp in stamps if (now := _stamp(file)) != stamp or now == UNSETTLED}

    def _hint(self, path: str) -> str:
        return path[len(os.path.join(self._root, "")) :].replace(os.sep, "/")

    def _announce(self) -> None:
        while True:
            polls_folders = self._folders is not None and self._stream is None
            polled = len(self._folders or ()) if polls_folders else 0
            has_news = self._has_news.wait(max(_POLL_SECONDS, polled / _FOLDERS_PER_POLL_SECOND))
            if has_news:
                self._has_news.clear()
            if self._closed:
                return
            if has_news or polls_folders or self._changed_files():
                self._on_event()


def _stamp(file: str) -> int:
    try:
        return settled_stamp(os.stat(file))
    except OSError:
        return _MISSING
