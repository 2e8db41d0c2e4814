"""Showing a list's rows while more are being found."""

import time
from collections.abc import Callable, Iterable

from codexlens.app.tui.state import ListRow

PAUSE_SECONDS = 0.2


class RowStream:
    """Shows the first rows at once, and then all that it has after each pause."""

    def __init__(self, show: Callable[[tuple[ListRow, ...]], object]) -> None:
        self._show = show
        self._rows: list[ListRow] = []
        self._due = 0.0

    def add(self, rows: Iterable[ListRow]) -> None:
        self._rows += rows
        if self._rows and time.monotonic() >= self._due:
            self._show(tuple(self._rows))
            self._due = time.monotonic() + PAUSE_SECONDS
