"""Telling whether some lines of source could have produced a message.

The lines are not parsed, since they may start in the middle of a string. They are cut at every quote and
line end instead. A piece of code between two strings is then simply a piece that the message does not hold.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_PLACEHOLDER = r"""
    [$#]\{(?:[^{}\n]|\{[^{}\n]{0,80}\}){0,120}\}                         # ${a + b}, #{name}
  | \{(?:[^{}"'\n]|'[^'\s]{0,30}[ ]?'|\{\w*\}){0,80}\}                   # {}, {name!r}, {', '.join(names)}
  | \\\((?:[^()\n]|\([^()\n]*\)){1,80}\)                                 # Swift's \(name)
  | %(?:\(\w+\)|<\w+>|\[\d\]|\d\$)?[-+#0]*[\d*]*(?:\.[\d*]+)?[hlzjt]{0,2}[A-Za-z@]   # %s, %(name)5d
  | \$(?:\w+(?:->\w+)*|[@*?]) | ~[psw]                                   # $name, and Erlang's ~p
"""
_BREAK = rf"""(?x)
    (?P<placeholder>{_PLACEHOLDER})
  | (?P<escape>\\[nrt"'`\\$]|%%|\{{\{{|\}}\}})
  | ["`] | '(?!(?<=[a-z]')(?:t|s|re|ve|ll|d)\b) | \\?\n
"""
_MOST_LINES_BETWEEN = 3


class Fit(NamedTuple):
    """The parts of a message that some source spells out, and where in that source the first one is."""

    spans: list[tuple[int, int]]
    offset: int
    opens_with_value: bool = False
    ends_with_value: bool = False


class _Piece(NamedTuple):
    """Fixed texts with placeholders or escapes between them."""

    texts: list[str]
    offset: int
    line: int
    opens_with_value: bool
    ends_with_value: bool


def template_fits(source: str, message: str) -> Iterator[Fit]:
    """Each run of neighbouring pieces that the message holds in order. Its spaces are single ones."""
    pieces = [piece for piece in _pieces(source) if _spans_of(piece, message, 0)]
    for at, first in enumerate(pieces):
        spans, last = _spans_of(first, message, 0), first
        for piece in pieces[at + 1 :]:
            if piece.line - last.line > _MOST_LINES_BETWEEN:
                break
            if more := _spans_of(piece, message, spans[-1][1]):
                spans, last = [*spans, *more], piece
        yield Fit(spans, first.offset, first.opens_with_value, last.ends_with_value)


def verbatim_offset(source: str, words: Sequence[str]) -> int | None:
    """Where the words stand in a row, whatever quotes, comment marks and line ends are between them."""
    blanked = re.sub(r"""\\[nrt]|\b[fbru](?=["'])""", lambda found: " " * len(found[0]), source)
    found = list(re.finditer(r"\w+", blanked))
    written, wanted = [word[0] for word in found], list(words)
    starts = (at for at, word in enumerate(written) if word == wanted[0])
    return next((found[at].start() for at in starts if written[at : at + len(wanted)] == wanted), None)


def _pieces(source: str) -> Iterator[_Piece]:
    texts: list[str] = []
    start = position = line = 0
    opens_with_value = False
    for found in re.finditer(_BREAK, source + "\n"):
        text = source[position : found.start()]
        has_words = re.search(r"\w", text) is not None
        if has_words:
            start = start if texts else position + len(text) - len(text.lstrip())
            opens_with_value = opens_with_value or (not texts and text[0] in " :")
            texts.append(" ".join(text.split()))
        follows_placeholder = not has_words and source[position - 1 : position] not in "\"'`\n"
        position = found.end()
        if found["placeholder"] or found["escape"]:
            opens_with_value = opens_with_value or not texts
            continue
        if texts:
            yield _Piece(texts, start, line, opens_with_value, follows_placeholder or not text[-1:].isalnum())
        texts, opens_with_value = [], False
        line += found[0].endswith("\n")


def _spans_of(piece: _Piece, message: str, position: int) -> list[tuple[int, int]]:
    """Empty unless all of the piece's texts follow each other in the message."""
    spans = []
    for text in piece.texts:
        start = message.find(text, position)
        while start >= 0 and _splits_word(message, start, text):
            start = message.find(text, start + 1)
        if start < 0:
            return []
        position = start + len(text)
        spans.append((start, position))
    return spans


def _splits_word(message: str, start: int, text: str) -> bool:
    """A value may run into a long text, as in `1 file` and `2 files`. A short one would fit anywhere."""
    end = start + len(text)
    edges = (message[max(start - 1, 0) : start + 1], message[end - 1 : end + 1])
    return " " not in text and any(len(edge) == 2 and edge.isalpha() for edge in edges)
