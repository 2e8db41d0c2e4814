"""Searching as someone types: debounced, numbered, and delivering only the newest answer."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from codexlens.engine.api.answers import Answer, SearchOptions
from codexlens.engine.api.errors import Cancelled, CodexlensError

DEBOUNCE_SECONDS = 0.03


@dataclass(frozen=True)
class Delivery:
    """The outcome of the query that `submit` gave this number."""

    number: int
    answer: Answer | None = None
    error: CodexlensError | None = None


class LiveSearch:
    """A key after a pause searches at once. Keys that follow closely, or during a search, become one more."""

    def __init__(
        self,
        search: Callable[[str, SearchOptions, threading.Event], Answer],
        deliver: Callable[[Delivery], None],
        debounce: float = DEBOUNCE_SECONDS,
    ) -> None:
        self._search = search
        self._deliver = deliver
        self._debounce = debounce
        self._changed = threading.Condition()
        self._number = 0
        self._waiting: tuple[str, SearchOptions] | None = None
        self._superseded = threading.Event()
        self._closed = False
        threading.Thread(target=self._serve, daemon=True).start()

    def submit(self, query: str, options: SearchOptions) -> int:
        """Supersede every earlier query with this one, and return its number."""
        return self._supersede((query, options))

    def clear(self) -> None:
        """Supersede every earlier query with none."""
        self._supersede(None)

    def close(self) -> None:
        self._closed = True
        self.clear()

    def _supersede(self, request: tuple[str, SearchOptions] | None) -> int:
        with self._changed:
            self._number += 1
            self._waiting = request
            self._superseded.set()
            self._changed.notify()
            return self._number

    def _serve(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed or self._waiting is None:
                    return
                (query, options), number, self._waiting = self._waiting, self._number, None
                superseded = self._superseded = threading.Event()
            next_start = time.monotonic() + self._debounce
            delivery = self._run(number, query, options, superseded)
            if delivery is not None and not superseded.is_set():
                self._deliver(delivery)
            time.sleep(max(0.0, next_start - time.monotonic()))

    def _run(
        self, number: int, query: str, options: SearchOptions, cancel: threading.Event
    ) -> Delivery | None:
        try:
            return Delivery(number, self._search(query, options, cancel))
        except Cancelled:
            return None
        except CodexlensError as error:
            return Delivery(number, error=error)
        except Exception as error:  # A bug in one search must not leave the explorer deaf to the next.
            return Delivery(number, error=CodexlensError("internal", f"The search failed: {error!r}"))
