"""Plain output: results to stdout and notices to stderr, without the cost of importing Rich."""

import io
import json
import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from codexlens.app.text import printable

if TYPE_CHECKING:
    from codexlens.engine.api.results import Result


def use_lenient_streams() -> None:
    """Let text pass in any terminal encoding: what it cannot show becomes '?'."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # Started with that stream closed.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def say(text: str = "") -> None:
    print(printable(text))


def notice(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def warn_if_stale(result: "Result") -> None:
    if result.freshness.stale_warning:
        notice(result.freshness.stale_warning)


def print_json(data: Mapping[str, object], *, one_line: bool = False) -> None:
    """Indented for a person, one line for a program. It is ASCII, so any name survives any encoding."""
    print(json.dumps(data, indent=2 if sys.stdout.isatty() and not one_line else None), flush=True)


def print_places(places: Iterable[tuple[str, str]]) -> None:
    """Print each path and the text after it. A pipe gets a name's own bytes, so that it can be opened."""
    if sys.stdout.isatty():
        for path, rest in places:
            say(path + rest)
        return
    sys.stdout.flush()
    for path, rest in places:
        name = re.sub(r"[^\udc80-\udcff]+", lambda decoded: printable(decoded[0]), path)
        line = os.fsencode(name) + f"{printable(rest)}\n".encode(sys.stdout.encoding, "replace")
        sys.stdout.buffer.write(line)


def from_here(root: Path, path: str = "") -> str:
    """A project's path as seen from the current folder."""
    file = os.path.join(root, path)
    try:
        return os.path.relpath(file)
    except ValueError:  # It is on another Windows drive.
        return file
