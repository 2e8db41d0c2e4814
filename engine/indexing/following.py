"""Watching the files, so that the index catches up between answers and an answer checks only what changed."""

import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import NamedTuple

from codexlens.engine.api.errors import Cancelled, CodexlensError
from codexlens.engine.api.limits import MAX_CATCH_UP_FILES, MAX_LIVE_CATCH_UP_FILES, MAX_WRITER_WAIT_SECONDS
from codexlens.engine.generations.generation import Generation
from codexlens.engine.generations.index import Index
from codexlens.engine.indexing.catching_up import Hints, Patience, Refresher
from codexlens.engine.indexing.outcomes import (
    Outcome,
    TooManyChanges,
    UpToDate,
    WriteFailed,
    WriterBusy,
    stale_warning,
)
from codexlens.engine.indexing.workers.pool import POOL
from codexlens.engine.source.tree import watch_folders
from codexlens.engine.source.watch import Watcher

_SETTLE_SECONDS = 0.03
_RETRY_SECONDS = 0.5
_FIRST_BACKOFF_SECONDS, _LONGEST_BACKOFF_SECONDS = 2.0, 60.0


class _Backoff(NamedTuple):
    """A write to `generation` failed, as on a full disk, and is not tried again for some seconds."""

    failure: WriteFailed
    generation: Generation | None
    seconds: float
    until: float


class Follower:
    """A thread that catches up whenever files change. It takes turns at that with the callers."""

    def __init__(self, index: Index, refresher: Refresher, on_change: Callable[[], None] | None) -> None:
        self._index = index
        self._refresher = refresher
        self._on_change = on_change
        # Whoever listens will ask again, so a prompt answer is worth more to them.
        self._most_files = MAX_LIVE_CATCH_UP_FILES if on_change else MAX_CATCH_UP_FILES
        self._turn = threading.Lock()
        self._wake = threading.Event()
        self._closed = threading.Event()
        self._in_long_update = False
        self._has_waited_in_vain = False
        """Another process kept the writer's lock too long. Until it lets go, answers do not wait again."""
        self._backoff: _Backoff | None = None
        self._up_to_date: Generation | None = None
        """The generation that matched the files when the watcher was last drained."""
        self._watcher = Watcher(index.root, self._wake.set)
        self._thread = threading.Thread(target=self._follow, daemon=True)
        self._thread.start()

    def catch_up(self) -> Outcome:
        """Index what changed, unless that is so much that it is left to the thread."""
        deadline = time.monotonic() + MAX_WRITER_WAIT_SECONDS
        while not self._turn.acquire(timeout=0.005):
            if self._in_long_update or time.monotonic() > deadline:
                return WriterBusy()
        try:
            seconds = 0 if self._has_waited_in_vain else deadline - time.monotonic()
            outcome = self._attempt(Patience(seconds, self._most_files))
            self._has_waited_in_vain = isinstance(outcome, WriterBusy)
        finally:
            self._turn.release()
        if not isinstance(outcome, UpToDate):
            self._wake.set()
        return WriterBusy() if isinstance(outcome, TooManyChanges) else outcome

    def recheck(self) -> None:
        """Have the next catch-up check every file, and write even if the last write failed."""
        self._up_to_date = self._backoff = None
        self._wake.set()

    def close(self) -> None:
        self._closed.set()
        self._wake.set()
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _follow(self) -> None:
        announced = None
        # A watcher that is closed has everything checked, so answers stay right if this thread ends.
        with closing(self._watcher), POOL.kept_warm(), suppress(Cancelled):
            while not self._closed.is_set():
                self._wake.clear()
                state = None
                if self._index.exists:
                    warning, newest = stale_warning(self._take_turn()), self._newest()
                    state = newest and newest.meta, warning
                if state != announced and self._on_change is not None:
                    self._on_change()
                announced = state
                self._wake.wait(None if state and self._up_to_date else _RETRY_SECONDS)
                self._closed.wait(_SETTLE_SECONDS)

    def _take_turn(self) -> Outcome:
        with self._turn:
            outcome = self._attempt(Patience(0, self._most_files))
            self._in_long_update = isinstance(outcome, TooManyChanges)
            try:
                return self._attempt(Patience(0, None)) if self._in_long_update else outcome
            finally:
                self._in_long_update = False

    def _attempt(self, patience: Patience) -> Outcome:
        backoff = self._backoff
        if backoff and time.monotonic() < backoff.until and self._newest() is backoff.generation:
            return backoff.failure
        before, self._up_to_date, self._backoff = self._up_to_date, None, None
        paths = self._watcher.drain()
        hints = Hints(before, paths) if before and paths is not None else None
        outcome = self._refresher.attempt(patience, hints)
        if isinstance(outcome, UpToDate) and (generation := outcome.generation):
            if not _same_folders(generation, before):
                self._watcher.watch(watch_folders(generation.root, generation.known_files.fingerprints))
            self._up_to_date, self._has_waited_in_vain = generation, False
        elif isinstance(outcome, WriteFailed) and outcome.error.code in ("storage", "worker"):
            seconds = (
                min(2 * backoff.seconds, _LONGEST_BACKOFF_SECONDS) if backoff else _FIRST_BACKOFF_SECONDS
            )
            self._backoff = _Backoff(outcome, self._newest(), seconds, time.monotonic() + seconds)
        return outcome

    def _newest(self) -> Generation | None:
        with suppress(CodexlensError):
            return self._index.newest_usable()
        return None


def _same_folders(generation: Generation, other: Generation | None) -> bool:
    return other is generation or (
        other is not None
        and other.known_files.fingerprints.keys() == generation.known_files.fingerprints.keys()
    )
