"""What the text after `blame` or `log` stands for."""

import re
from typing import NamedTuple

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.errors import UsageError

_PATH_AND_LINES = r"(?s)(?P<path>.+?)(?<!:):(?P<first>\d{1,10})(?:[-,](?P<last>\d{1,10})|:\d{1,10})?:?"


class Target(NamedTuple):
    """A file or folder, some of a file's lines, or those of a definition."""

    path: str
    lines: tuple[int, int] | None = None
    symbol: Symbol | None = None
    is_single_line: bool = False
    """It was written as a place, with no last line."""


def parse_target(text: str) -> Target:
    """Split `PATH`, `PATH:LINE`, `PATH:LINE:COLUMN` or `PATH:FIRST-LAST`."""
    if not text or "\0" in text:
        raise UsageError("usage", "Expected a path or a name, such as src/app.py or src/app.py:10-20.")
    parts = re.fullmatch(_PATH_AND_LINES, text, re.ASCII)
    if parts is None:
        return Target(text)
    first, last = int(parts["first"]), int(parts["last"] or parts["first"])
    if not 1 <= first <= last:
        raise UsageError("bad_value", f"Lines count from 1, and the first comes before the last: {text}")
    return Target(parts["path"], (first, last), is_single_line=parts["last"] is None)


def could_be_name(text: str) -> bool:
    """Tell whether a text with no line in it could be a name or a symbol id, and not only a path."""
    return "/" not in text or "::" in text


def target_of(symbol: Symbol) -> Target:
    return Target(symbol.path, (symbol.start_line, symbol.end_line), symbol)
