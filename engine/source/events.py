"""The system's file events for a set of folders, with a way to know that all of them have arrived."""

import os
import tempfile
import threading
from collections.abc import Callable

from watchfiles import Change
from watchfiles._rust_notify import RustNotify

_IDLE_SECONDS = 0.05
_MOST_IDLE_LOOKS_A_SECOND = 100
"""For all streams together. Each look takes the GIL, and a workspace has a stream for each member."""

_BATCH_MS = 300
_COOKIE_SECONDS = 1.0
_BURST_PATHS = 1000  # In a burst the system's queue can overflow, which the library does not report.
_ATTEMPTS = 3


_open_streams: set["EventStream"] = set()


class StreamFailed(Exception):
    """The system will not watch these folders, as when its limit on watches is reached."""


class EventStream:
    """Collects the paths that change in some folders, on a thread of its own.

    Each folder gets a watch of its own, unless they all lie under a `recursive_root` that gets a single one.
    """

    def __init__(
        self, folders: frozenset[str], on_event: Callable[[], None], recursive_root: str | None = None
    ) -> None:
        self.folders = folders
        """The folders whose entries are reported. Under a recursive root, they may be changed at any time."""
        self.outdated = False
        """Whether a watch was lost, so that a new stream has to take over."""
        self._watched = frozenset([recursive_root]) if recursive_root else folders
        self._on_event = on_event
        self._paths: set[str] | None = set()
        self._lock = threading.Lock()
        self._hurry = threading.Event()
        self._caught_up = threading.Event()
        self._closed = False
        self._cookie_count = 0
        self._cookie = ""
        try:
            self._cookies = tempfile.TemporaryDirectory(prefix="codexlens-", ignore_cleanup_errors=True)
        except OSError as error:
            raise StreamFailed from error
        self._cookie_folder = os.path.realpath(self._cookies.name)
        try:
            self._notify = _start(self._watched, self._cookie_folder, recursive=recursive_root is not None)
        except StreamFailed:
            self._cookies.cleanup()
            raise
        self._thread = threading.Thread(target=self._run, name="codexlens-events", daemon=True)
        _open_streams.add(self)
        self._thread.start()

    def take(self) -> set[str] | None:
        """Return the paths that changed since the last call, or None if some may have been missed."""
        complete = self._thread.is_alive() and self._catch_up()
        with self._lock:
            paths, self._paths = self._paths, set()
        self.outdated |= not complete
        return paths if complete else None

    def close(self) -> None:
        _open_streams.discard(self)
        self._closed = True
        self._hurry.set()
        self._thread.join()
        self._notify.close()
        self._cookies.cleanup()

    def is_set(self) -> bool:
        """Pace the library, which asks this between looks at its queue: its own sleep cannot be cut short."""
        self._hurry.wait(max(_IDLE_SECONDS, len(_open_streams) / _MOST_IDLE_LOOKS_A_SECOND))
        return self._closed

    def _catch_up(self) -> bool:
        """Write a cookie file and wait for its event, which comes after all the earlier ones."""
        self._cookie_count += 1
        with self._lock:
            self._cookie = os.path.join(self._cookie_folder, str(self._cookie_count))
            self._caught_up.clear()
        try:
            os.close(os.open(self._cookie, os.O_CREAT | os.O_WRONLY, 0o600))
            os.unlink(self._cookie)
        except OSError:
            return False
        self._hurry.set()
        arrived = self._caught_up.wait(_COOKIE_SECONDS)
        self._hurry.clear()
        return arrived

    def _run(self) -> None:
        try:
            while isinstance(events := self._notify.watch(_BATCH_MS, 0, 0, self), set):
                self._record(events)
        except (OSError, RuntimeError):  # As for a name that is not UTF-8. The library cannot go on.
            self.outdated = True
            with self._lock:
                self._paths = None
                self._caught_up.set()
            self._on_event()

    def _record(self, events: set[tuple[int, str]]) -> None:
        paths = {path for _, path in events if path in self.folders or os.path.dirname(path) in self.folders}
        with self._lock:
            if self._paths is not None:
                self._paths |= paths
                if max(len(self._paths), len(events)) > _BURST_PATHS:
                    self._paths = None
            # A watch stays with the folder it was put on, not with one that takes the name.
            if any(change != Change.modified and path in self._watched for change, path in events):
                self.outdated = True
            if any(path == self._cookie for _, path in events):
                self._hurry.clear()
                self._caught_up.set()
        if paths:
            self._on_event()


def _start(folders: frozenset[str], cookie_folder: str, *, recursive: bool) -> RustNotify:
    for _ in range(_ATTEMPTS):
        # The library's own way to pass over unreadable folders hides every other failure too.
        readable = [folder for folder in folders if os.access(folder, os.R_OK)]
        if not readable or os.environ.get("WATCHFILES_FORCE_POLLING", "").lower() not in ("", "false"):
            break
        try:
            return RustNotify(
                [*readable, cookie_folder],
                debug=False,
                force_polling=False,
                poll_delay_ms=0,
                recursive=recursive,
                ignore_permission_denied=False,
            )
        except FileNotFoundError:
            continue  # A folder has just gone.
        except (OSError, RuntimeError, UnicodeError):
            break
    raise StreamFailed
