"""Threads that keep slow work off the UI loop, and hand its results back to it."""

from collections.abc import Callable, Iterable
from functools import partial
from queue import SimpleQueue
from threading import Event, Thread
from typing import TypeVar

from textual.message import Message
from textual.message_pump import MessagePump

T = TypeVar("T")
SAVE_SECONDS = 2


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

    def add(self, *, keep_all: bool = False) -> "SerialWorker":
        self._all.append(SerialWorker(self.call_on_ui, self.on_error, keep_all))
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
        self.on_error = on_error
        self._call_on_ui = call_on_ui
        self._keep_all = keep_all
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, name="codexlens-worker", daemon=True)
        self._newest_cancel = Event()

    def run(self, work: Callable[[], T], then: Callable[[T], object] = lambda _: None) -> None:
        """Call `work` on the thread, and then `then` with its result on the UI loop."""
        self.stream(lambda _: [work()], then)

    def stream(self, work: Callable[[Event], Iterable[T]], then: Callable[[T], object]) -> None:
        """Call `then` with each result that `work` yields. `work` is given the event that cancels it."""
        if not self._keep_all:
            self.cancel()
        self.busy, self._newest_cancel = True, Event()
        self._jobs.put(partial(self._work, work, then, self._newest_cancel))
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

    def _work(self, work: Callable[[Event], Iterable[T]], then: Callable[[T], object], cancel: Event) -> None:
        def deliver(show: Callable[[], object]) -> None:
            self._call_on_ui(lambda: cancel.is_set() or show())

        try:
            for result in () if cancel.is_set() else work(cancel):
                deliver(partial(then, result))
        except Exception as error:
            deliver(partial(self.on_error, error))
        deliver(partial(self._finish, cancel))

    def _finish(self, cancel: Event) -> None:
        if cancel is self._newest_cancel:
            self.busy = False
