"""The failures that the engine reports. Each has a stable `code` and a message fit to show a person."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import threading


class CodexlensError(Exception):
    """The job could not be done."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class UsageError(CodexlensError):
    """The request itself is wrong, such as an unknown mode or a regex that does not parse."""


class Cancelled(Exception):
    """The caller set its cancel event, so the work stopped early."""


def check_cancel(cancel: "threading.Event | None") -> None:
    """Raise Cancelled if the caller has set its cancel event."""
    if cancel is not None and cancel.is_set():
        raise Cancelled
