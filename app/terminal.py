"""The terminal: whether there is one, borrowing it while the standard streams are piped, and leaving it."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

STDIN, STDOUT, STDERR = 0, 1, 2
WATCH_SECONDS = 0.5
GRACE_SECONDS = 2
HUNG_UP = 129
KEYBOARD = "CONIN$" if sys.platform == "win32" else "/dev/tty"


def has_terminal() -> bool:
    """Whether the explorer can draw and read keys. A piped stdout or stdin alone does not stop it."""
    if os.environ.get("TERM") == "dumb" or not (os.isatty(STDERR) or os.isatty(STDOUT)):
        return False
    try:
        os.close(_open_keyboard())
    except OSError:
        return False
    return True


@contextmanager
def borrowed_terminal() -> Iterator[None]:
    """Point all three standard streams at the terminal for a while.

    Textual takes its size from stdout and its keys from stdin, and an editor needs both, but inside
    `$(...)` or a pipeline they lead elsewhere.
    """
    screen = STDERR if os.isatty(STDERR) else STDOUT
    keyboard = _open_keyboard()
    originals = {stream: os.dup(stream) for stream in (STDIN, STDOUT, STDERR)}
    try:
        for stream, terminal in ((STDIN, keyboard), (STDOUT, screen), (STDERR, screen)):
            os.dup2(terminal, stream)
        yield
    finally:
        os.close(keyboard)
        for stream, original in originals.items():
            os.dup2(original, stream)
            os.close(original)


@contextmanager
def ending_with_terminal() -> Iterator[None]:
    """End the process if its terminal closes. No SIGHUP comes under `setsid`, or after `disown`."""

    def watch() -> None:
        while not left.wait(WATCH_SECONDS):
            if not os.isatty(STDIN) and not left.is_set():
                os.kill(os.getpid(), signal.SIGTERM)
                # Drawing on a closed terminal can hang, so an orderly end gets only a moment.
                time.sleep(GRACE_SECONDS)
                os._exit(HUNG_UP)

    left = threading.Event()
    threading.Thread(target=watch, name="codexlens-terminal", daemon=True).start()
    try:
        yield
    finally:
        left.set()


def stop_job() -> None:
    """Do what Ctrl+Z does in a shell: stop the whole pipeline until `fg`. With no shell, nothing stops."""
    if sys.platform != "win32":
        previous = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, previous)


def _open_keyboard() -> int:
    return os.dup(STDIN) if os.isatty(STDIN) else os.open(KEYBOARD, os.O_RDWR)
