"""Matching a regex or a literal against lines, in linear time, with ripgrep's results."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from codexlens.engine.api.errors import UsageError
from codexlens.engine.search.regex.syntax import (
    escape,
    for_ascii,
    for_unicode,
    ignores_case,
    required,
    tokenize,
)

_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


Stretches = Callable[[bytes], Iterable[tuple[int, int]]]
"""Gives the runs of whole lines, in a text's UTF-8, outside which there is no match."""


class LineMatch(NamedTuple):
    """A whole line, and where its first match starts. Both count from 1; columns count characters."""

    line: int
    column: int
    text: str


def compile_re2(pattern: str, *, ignore_case: bool = False) -> Any:
    """Compile for UTF-8 bytes. `^` and `$` hold at each line, and no match crosses a line end."""
    import re2

    options = re2.Options()
    options.log_errors = False
    options.never_nl = True
    options.never_capture = True
    options.case_sensitive = not ignore_case
    try:
        return re2.compile(to_utf8(f"(?m){pattern}"), options)
    except re2.error as error:
        fault = error.args[0].decode(errors="replace").replace("(?m)", "", 1)
        raise UsageError("bad_regex", f"Invalid regex: {fault}") from None


def to_utf8(text: str) -> bytes:
    """Encode text that may hold the surrogates of a name that is not UTF-8."""
    return text.encode(errors="surrogatepass")


class Pattern:
    """A regex in RE2's syntax, or a literal. It ignores case unless it holds a capital."""

    def __init__(self, text: str, literal: bool = False) -> None:
        source = escape(text) if literal else text
        self.highlight = RegexHighlight(source)
        compile_re2(source)  # Faults are named as typed, and only valid patterns are read further.
        self._tokens = tokenize(source)
        self._ignore_case = ignores_case(self._tokens)
        self._for_ascii = compile_re2(for_ascii(self._tokens), ignore_case=self._ignore_case)
        self.needs = required(self._tokens)

    def lines(self, text: str, stretches: Stretches = lambda data: [(0, len(data))]) -> Iterator[LineMatch]:
        """Yield each matching line of a text once, in order."""
        compiled, group = self._compiled(text)
        data = to_utf8(text)
        line, counted = 1, 0
        for position, stop in stretches(data) if data else ():
            last = stop - (data[stop - 1] == ord("\n"))
            while position <= last and (match := compiled.search(data, position, last)):
                at = match.start(group)
                line, counted = line + data.count(b"\n", counted, at), at
                start = data.rfind(b"\n", 0, at) + 1
                end = data.find(b"\n", at)
                end = last if end < 0 else end
                yield LineMatch(
                    line, _length(data[start:at]) + 1, data[start:end].decode(errors="surrogatepass")
                )
                position = end + 1

    def spans(self, text: str) -> list[tuple[int, int]]:
        """The spans of a text that match."""
        data = to_utf8(text)
        spans = []
        position = offset = 0
        compiled, group = self._compiled(text)
        resume = 0
        while resume < len(data) and (match := compiled.search(data, resume)):
            start, end = match.span(group)
            resume = max(end, start + 1)
            if start < end:
                first = offset + _length(data[position:start])
                position, offset = end, first + _length(data[start:end])
                spans.append((first, offset))
        return spans

    def _compiled(self, text: str) -> tuple[Any, int]:
        """The form of the pattern that suits a text, and the number of the group that is the match."""
        return (self._for_ascii, 0) if text.isascii() else self._for_unicode

    @cached_property
    def _for_unicode(self) -> tuple[Any, int]:
        """Unicode classes are slow to compile, so they wait for a text that needs them."""
        try:
            return compile_re2(for_unicode(self._tokens), ignore_case=self._ignore_case), 1
        except UsageError:  # Too large for RE2, as \w{900} is.
            return self._for_ascii, 0


@dataclass(frozen=True)
class RegexHighlight:
    """The matches of a pattern."""

    source: str

    def spans(self, text: str) -> list[tuple[int, int]]:
        return _pattern(self.source).spans(text)


@lru_cache(maxsize=16)
def _pattern(source: str) -> Pattern:
    return Pattern(source)


def _length(data: bytes) -> int:
    """Count the characters that start in a stretch of UTF-8."""
    return len(data.translate(None, _CONTINUATION_BYTES))
