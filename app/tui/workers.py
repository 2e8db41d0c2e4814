"""Threads that keep slow work off the UI loop, and hand its results back to it."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import Generic, TypeVar

from textual.message import Message
from textual.message_pump import MessagePump

T = TypeVar("T")
U = TypeVar("U")
SAVE_SECONDS = 2
UPDATE_SECONDS = 0.2


def _ignore(_: object) -> None:
    pass


class WorkDone(Message):
    """A thread has something to show. The screen's handler calls `show` on the UI loop."""

    def __init__(self, show: Callable[[], object]) -> None:
        super().__init__()
        self.show = show


class Workers:
    """All the threads of one screen."""

    def __init__(self, screen: MessagePump, on_error: Callable[[Exception], object]) -> None:
        self.on_error = on_error
        self._screen = screen
        self._all: list[SerialWorker] = []
        self.lookups = self.add()
        """Runs what a key has asked for. Later keys wait for it."""
        self.writes = self.add(keep_all=True)

    @property
    def busy(self) -> bool:
        return any(worker.busy for worker in self._all)

    def add(
        self, *, keep_all: bool = False, on_error: Callable[[Exception], object] | None = None
    ) -> "SerialWorker":
        self._all.append(SerialWorker(self.call_on_ui, on_error or self.on_error, keep_all))
        return self._all[-1]

    def call_on_ui(self, show: Callable[[], object]) -> None:
        """Have the UI loop call `show`. Any thread may ask."""
        self._screen.post_message(WorkDone(show))

    def close(self) -> None:
        self.writes.close(SAVE_SECONDS)
        for worker in self._all:
            worker.close()


class SerialWorker:
    """One thread that runs jobs in turn. A newer job cancels the older ones, unless `keep_all` is set.

    Textual's own thread workers are joined at exit, so a slow one would delay quitting.
    """

    def __init__(
        self,
        call_on_ui: Callable[[Callable[[], object]], None],
        on_error: Callable[[Exception], object],
        keep_all: bool,
    ) -> None:
        self.busy = False
        self._on_error = on_error
        self._call_on_ui = call_on_ui
        self._keep_all = keep_all
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, name="codexlens-worker", daemon=True)
        self._newest_cancel = Event()

    def run(self, work: Callable[[], T], then: Callable[[T], object] = _ignore) -> None:
        """Call `work` on the thread, and then `then` with its result on the UI loop."""
        self.stream(lambda cancel, report: work(), then)

    def stream(
        self,
        work: Callable[[Event, Callable[[T], None]], T],
        then: Callable[[T], object],
        meanwhile: Callable[[T], object] = _ignore,
    ) -> None:
        """The same for work that is given the event that cancels it, and a way to call `meanwhile`."""

        def deliver(show: Callable[[U], object], value: U) -> None:
            self._call_on_ui(lambda: cancel.is_set() or show(value))

        def job() -> None:
            try:
                if not cancel.is_set():
                    deliver(then, work(cancel, partial(deliver, meanwhile)))
            except Exception as error:
                deliver(self._on_error, error)
            deliver(self._finish, cancel)

        if not self._keep_all:
            self.cancel()
        self._newest_cancel = cancel = Event()
        self.busy = True
        self._jobs.put(job)
        if self._thread.ident is None:
            self._thread.start()

    def cancel(self) -> None:
        self._newest_cancel.set()
        self.busy = False

    def close(self, wait: float = 0) -> None:
        """End the thread, giving the jobs that it has `wait` seconds."""
        self._jobs.put(None)
        if self._thread.is_alive():
            self._thread.join(wait)
        self.cancel()

    def _serve(self) -> None:
        while job := self._jobs.get():
            job()

    def _finish(self, cancel: Event) -> None:
        if cancel is self._newest_cancel:
            self.busy = False


class PartialResults(Generic[T]):
    """Collects what a job finds. It shows the first at once, and then all of it a few times a second."""

    def __init__(self, show: Callable[[tuple[T, ...]], object]) -> None:
        self._show = show
        self._found: list[T] = []
        self._due = 0.0

    def add(self, found: Iterable[T]) -> None:
        self._found += found
        if self._found and time.monotonic() >= self._due:
            self._show(tuple(self._found))
            self._due = time.monotonic() + UPDATE_SECONDS
