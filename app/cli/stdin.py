"""Reading stdin as text."""

import codecs
import io
import sys
from collections.abc import Iterator
from typing import cast


def text_input(errors: str = "replace") -> io.TextIOWrapper:
    """PowerShell may start its text with a BOM, and may write UTF-16. `errors` applies to UTF-8."""
    stdin = cast(io.BufferedReader, sys.stdin.buffer)
    if stdin.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return io.TextIOWrapper(stdin, "utf-16", "replace", newline="\n")
    return io.TextIOWrapper(stdin, "utf-8", errors, newline="\n")


def input_lines(errors: str = "replace") -> Iterator[str]:
    """Yield stdin's lines as they arrive."""
    return (line.lstrip("\ufeff").rstrip("\r\n") for line in text_input(errors))
