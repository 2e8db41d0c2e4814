"""Telling a call from another mention of a name, by the text around it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cache

from codexlens.engine.languages.table import LANGUAGES

_CONTEXT_CHARS = 200
_STRINGS = (
    r'"""[\s\S]*?(?:"""|\Z)',
    r"'''[\s\S]*?(?:'''|\Z)",
    r'"(?:[^"\\\n]|\\[\s\S])*+"?',
)
_CHARACTER = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,9})'"
_SINGLE_QUOTED = r"'(?:[^'\\\n]|\\[\s\S])*+'?"
_BACKQUOTED = r"`(?:[^`\\]|\\[^`]|\\`?)*+`?"
_BLOCK_COMMENTS = {"haskell": r"\{-[\s\S]*?(?:-\}|\Z)", "lua": r"(?:--)?\[\[[\s\S]*?(?:\]\]|\Z)"}
# Elsewhere a single quote holds one character, or marks a lifetime or a type variable.
_SINGLE_QUOTES_STRINGS = "bash dart elixir groovy javascript lua perl php python ruby sql typescript"
_BACKQUOTES_STRINGS = "go javascript typescript"

_DEFINING = r"\b(?:def|defp|defmacrop?|fn|fun|func|function|class)\s+$|@spec\s+$"
_BEFORE_A_CALL = r"(?:\bnew\s+|\|>\s*)(?:\w+[.\\])*$"
_ARGUMENTS = r"(?:(?:::)?<[\w\s,.:<>\[\]*&?']*>|\?\.|!)?\s*\(|![\[{]"
_BLOCK = r"\s*\{"
_BARE = r"(?!\s*=[^=~>]|[:=/])"
# What follows the name of a function that is called without brackets.
_BRACKETLESS = {
    **dict.fromkeys(("kotlin", "scala", "swift", "lua"), _BLOCK),
    **dict.fromkeys(("ruby", "bash"), _BARE),
    **dict.fromkeys(("haskell", "elixir"), r" +(?:[\w(\[$:%\x22]|\s{2})|`"),
}


class Code:
    """A file's lines with comments and strings blanked out.

    Blanking starts afresh at each definition, which is known to be code. So only the stretch around a line
    is read, and a misread quote spoils no more than that stretch.
    """

    def __init__(self, language: str, lines: Sequence[str], definition_lines: Iterable[int]) -> None:
        self._language = language
        self._lines = lines
        self._starts = sorted({1, *definition_lines})
        self._stretches: dict[int, list[str]] = {}

    def is_call(self, line: int, start: int, end: int, *, is_function: bool) -> bool:
        """Tell whether the name at these offsets is called. Only a known function needs no brackets."""
        text = self._lines[line - 1]
        before, after = text[max(start - _CONTEXT_CHARS, 0) : start], text[end : end + _CONTEXT_CHARS]
        bracketless = (
            is_function and self._language in _BRACKETLESS and not before.endswith(("$", "@", " :", "(:"))
        )
        looks_called = (
            re.match(_ARGUMENTS, after)
            or re.search(_BEFORE_A_CALL, before)
            or (bracketless and re.match(_BRACKETLESS[self._language], after))
        )
        return bool(looks_called) and not re.search(_DEFINING, before) and self._blanked(line)[start] != " "

    def _blanked(self, line: int) -> str:
        place = bisect_right(self._starts, line)
        first = self._starts[place - 1]
        if first not in self._stretches:
            last = self._starts[place] - 1 if place < len(self._starts) else len(self._lines)
            text = "\n".join(self._lines[first - 1 : last])
            self._stretches[first] = _not_code(self._language).sub(_blank, text).split("\n")
        return self._stretches[first][line - first]


@cache
def _not_code(language: str) -> re.Pattern[str]:
    record = LANGUAGES[language]
    parts = [_BLOCK_COMMENTS[language]] if language in _BLOCK_COMMENTS else []
    parts += [rf"{mark}(?<!\$#).*" for mark in record.line_marks]
    if record.block_marks == ("/*", "*/"):
        parts.append(r"/\*[\s\S]*?(?:\*/|\Z)")
    parts += [*_STRINGS, _SINGLE_QUOTED if language in _SINGLE_QUOTES_STRINGS.split() else _CHARACTER]
    if language in _BACKQUOTES_STRINGS.split():
        parts.append(_BACKQUOTED)
    return re.compile("|".join(parts))


def _blank(match: re.Match[str]) -> str:
    """Turn a comment or a string to spaces, all but the code that a string interpolates."""
    text = match[0]
    if text[0] not in "\"'`":
        pieces = [text]
    elif match.string.endswith(("f", "fr", "$"), 0, match.start()):
        pieces = re.split(r"(\{[^{}]*\})", text)
    else:
        pieces = re.split(r"([$#]\{[^{}]*\}|[$\\]\([^()]*(?:\([^()]*\))?\))", text)
    pieces[::2] = ["\n".join(" " * len(line) for line in piece.split("\n")) for piece in pieces[::2]]
    return "".join(pieces)
