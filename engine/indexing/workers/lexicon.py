"""A worker's memory of the words it has met, so that each distinct word is split and stemmed once."""

from array import array
from collections.abc import Iterable
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from codexlens.engine.languages.words import (
    MAX_WORD_CHARS,
    STOP_WORDS,
    split_identifier,
    stem,
    whole_term,
    words_in,
)
from codexlens.engine.store.rows import LINE_END, term_code

NEWLINE = b"\x01"
"""Stands for the end of a line among words."""

NUMBER_BYTES = 4

_MOST_WORDS = 200_000
_pack = Struct("I").pack
_SEPARATE = bytes(
    byte if byte > 127 or chr(byte).isalnum() or chr(byte) in "_\n" else ord(" ") for byte in range(256)
)
_KEYWORDS = frozenset(
    """
    and async await bool break case char class const continue def define elif else end endif export false
    final fn fun func function goto import include int let local long mut new nil none not null override
    private protected pub public return self sizeof static str string struct super true typedef unsigned val
    var void
    """.split()  # noqa: SIM905
)
_MEANINGLESS = STOP_WORDS | _KEYWORDS


def separated(data: bytes) -> bytes:
    """UTF-8 text with its ASCII punctuation turned to spaces, so that `split` gives its words."""
    return data.translate(_SEPARATE)


class Lexicon(dict[bytes, bytes]):
    """Maps a word to the packed numbers of its terms, so that a text is numbered by one `join`."""

    def __init__(self) -> None:
        self._new_parts: list[str] = []
        self._forget()

    def __missing__(self, raw: bytes) -> bytes:
        numbers, meaning, pieces = b"", "", self._pieces
        text = raw.decode()
        for word in (text,) if text.isascii() and (text.isidentifier() or text.isalnum()) else words_in(text):
            own = b""
            # Most words are new names made of pieces that were met before. A number is only indexed whole.
            for piece in () if word[0].isdigit() else word[:MAX_WORD_CHARS].split("_"):
                piece_numbers, piece_meaning = pieces.get(piece) or self._learn(piece)
                own += piece_numbers
                meaning += piece_meaning
            whole = self._number(term) if (term := whole_term(word)) else b""
            numbers += own if own == whole else own + whole
        self[raw], self.meanings[raw] = numbers, meaning
        return numbers

    def numbered(self, words: Iterable[bytes]) -> bytes:
        return b"".join(map(self.__getitem__, words))

    def terms(self, numbers: Iterable[int]) -> list[str]:
        return list(map(self._terms.__getitem__, numbers))

    def stream(self, numbers: NDArray[np.uint32]) -> bytes:
        """Term numbers, which only this worker knows, as the codes that an index holds."""
        return np.frombuffer(self._codes, np.uint16).take(numbers).tobytes()

    def take_new_parts(self) -> list[str]:
        """The alphabetic parts first met since the last call."""
        new, self._new_parts = self._new_parts, []
        return new

    def bound_memory(self) -> None:
        """Call between files: it may void every number given so far."""
        if len(self) > _MOST_WORDS:
            self._forget()

    def _learn(self, piece: str) -> tuple[bytes, str]:
        """The term numbers and the plain words of a piece of a name between underscores."""
        numbers, meaning = b"", ""
        for part in split_identifier(piece):
            if len(part) > 1:
                if part not in self._parts:
                    self._parts[part] = self._number(stem(part))
                    self._new_parts += [part] if len(part) > 2 and part.isalpha() else []
                numbers += self._parts[part]
                meaning += part + " " if part.isalpha() and part not in _MEANINGLESS else ""
        known = self._pieces[piece] = numbers, meaning
        return known

    def _number(self, term: str) -> bytes:
        if (number := self._numbers.get(term)) is None:
            number = self._numbers[term] = _pack(len(self._terms))
            self._terms.append(term)
            self._codes.append(term_code(term))
        return number

    def _forget(self) -> None:
        self.clear()
        self[NEWLINE] = _pack(0)
        self.meanings = {NEWLINE: ""}
        """For each word that has been numbered, the plain words to embed."""
        self._terms = [""]
        self._codes = array("H", [LINE_END])
        self._numbers: dict[str, bytes] = {}
        self._parts: dict[str, bytes] = {}
        self._pieces: dict[str, tuple[bytes, str]] = {}
