"""Matching a regex or a literal against lines, in linear time, with ripgrep's results."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from codexlens.engine.api.errors import UsageError
from codexlens.engine.search.regex.blocks import chosen_spans
from codexlens.engine.search.regex.literals import literal_source
from codexlens.engine.search.regex.syntax import (
    for_ascii,
    for_framed,
    for_unicode,
    framed,
    has_boundaries,
    ignores_case,
    required,
    tokenize,
)

_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_NOT_ASCII = re.compile(rb"[\x80-\xff].*")
"""From a byte that is not ASCII to the end of its line."""
_LINE_FEED = ord("\n")
_FRAME_CHARS = 3
_UNICODE_PATTERN_BYTES = 64 * 2**20
"""Room for the thousand repeats of \\w that RE2 allows. A pattern that needs more is refused."""


_Span = tuple[int, int]
"""Offsets in a text's UTF-8: of a line's first match, and of the line's end."""


class LineMatch(NamedTuple):
    """A whole line, and where its first match starts. Both count from 1; columns count characters."""

    line: int
    column: int
    text: str


def compile_re2(pattern: str, *, ignore_case: bool = False, memory: int = 8 * 2**20) -> Any:
    """Compile for UTF-8 bytes. `^` and `$` hold at each line, and no match crosses a line end."""
    import re2

    options = re2.Options()
    options.log_errors = False
    options.max_mem = memory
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
        source = literal_source(text) if literal else text
        self.source = source
        self.highlight = RegexHighlight(source)
        compile_re2(source)  # Faults are named as typed, and only valid patterns are read further.
        self._tokens = tokenize(source)
        self._ignore_case = ignores_case(self._tokens)
        self._ascii_lines = compile_re2(_to_line_end(for_ascii(self._tokens)), ignore_case=self._ignore_case)
        self._has_boundaries = has_boundaries(self._tokens)
        self.needs = required(self._tokens)

    def lines(self, text: str, blocks: Container[int] | None = None) -> Iterator[LineMatch]:
        """Yield each matching line of a text once, in order. `blocks` are the only ones to look in."""
        data, is_ascii = to_utf8(text), text.isascii()
        line, counted = 1, 0
        for start, stop in chosen_spans(data, blocks):
            last = stop - (data[stop - 1] == _LINE_FEED)
            if is_ascii or data[start:last].isascii():
                matches = _first_matches(self._ascii_lines, data, start, last)
            elif self._has_boundaries:
                matches = self._matches_at_boundaries(data, start, last)
            else:
                matches = _first_matches(self._unicode_lines, data, start, last)
            for at, line_end in matches:
                line, counted = line + data.count(b"\n", counted, at), at
                line_start = data.rfind(b"\n", 0, at) + 1
                if is_ascii:
                    yield LineMatch(line, at - line_start + 1, text[line_start:line_end])
                else:
                    column = _length(data[line_start:at]) + 1
                    yield LineMatch(line, column, _from_utf8(data[line_start:line_end]))

    def spans(self, text: str) -> list[tuple[int, int]]:
        """The spans of a text that match, in characters."""
        return [(start, end) for start, end in self._spans(text) if start < end]

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        """The empty matches too."""
        is_framed = self._has_boundaries and not text.isascii()
        if is_framed:
            data, search, group, step = to_utf8(framed(text)), self._for_framed.match, 1, _FRAME_CHARS
        else:
            compiled = self._for_ascii if text.isascii() else self._for_unicode
            data, search, group, step = to_utf8(text), compiled.search, 0, 1
        position = characters = 0
        while position <= len(data) and (match := search(data, position)):
            start, end = match.span(group)
            first = characters + _length(data[position:start])
            last = first + _length(data[start:end])
            yield first // step, last // step
            position, characters = end, last
            if start == end:  # Go on after one more character, or frame.
                skipped = data[end : end + 4 * step].decode(errors="ignore")[:step]
                position, characters = end + max(len(skipped.encode()), 1), last + step

    def _matches_at_boundaries(self, data: bytes, position: int, last: int) -> Iterator[_Span]:
        """RE2's boundaries are right in ASCII lines. Each other line that may match is framed, and tried."""
        while other := _NOT_ASCII.search(data, position, last):
            line_start, line_end = data.rfind(b"\n", 0, other.start()) + 1, other.end()
            yield from _first_matches(self._ascii_lines, data, position, line_start - 1)
            if self._unicode_lines.search(data, line_start, line_end):
                line = _from_utf8(data[line_start:line_end])
                for column, _ in islice(self._spans(line), 1):
                    yield line_start + len(to_utf8(line[:column])), line_end
            position = line_end + 1
        yield from _first_matches(self._ascii_lines, data, position, last)

    # Compiling is slow, above all with Unicode classes, so these wait for a text that needs them.

    @cached_property
    def _unicode_lines(self) -> Any:
        return self._compile_large(_to_line_end(for_unicode(self._tokens)))

    @cached_property
    def _for_ascii(self) -> Any:
        return self._compile_large(for_ascii(self._tokens))

    @cached_property
    def _for_unicode(self) -> Any:
        return self._compile_large(for_unicode(self._tokens))

    @cached_property
    def _for_framed(self) -> Any:
        return self._compile_large(for_framed(self._tokens))

    def _compile_large(self, source: str) -> Any:
        return compile_re2(source, ignore_case=self._ignore_case, memory=_UNICODE_PATTERN_BYTES)


def _to_line_end(source: str) -> str:
    """Let a match take the rest of its line, so that one pass over a text finds each line once."""
    return f"(?:{source}).*"


def _first_matches(to_line_end: Any, data: bytes, position: int, last: int) -> Iterator[_Span]:
    if position > last:
        return
    line_end = -1
    for match in to_line_end.finditer(data, position, last):
        span = match.span()
        if span[0] > line_end:  # An empty match may follow at the end of the same line.
            line_end = span[1]
            yield span


def _from_utf8(data: bytes) -> str:
    return data.decode(errors="surrogatepass")


@dataclass(frozen=True)
class RegexHighlight:
    """The matches of a pattern."""

    source: str

    def spans(self, text: str) -> list[tuple[int, int]]:
        return compiled_pattern(self.source).spans(text)


@lru_cache(maxsize=16)
def compiled_pattern(source: str) -> Pattern:
    return Pattern(source)


def _length(data: bytes) -> int:
    """Count the characters that start in a stretch of UTF-8."""
    return len(data.translate(None, _CONTINUATION_BYTES))
