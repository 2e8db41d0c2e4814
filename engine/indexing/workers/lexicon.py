"""A worker's memory of the words it has met, so that each distinct word is split and stemmed once."""

from array import array
from collections.abc import Sequence

import numpy as np

from codexlens.engine.embedding.vectors import Embedder
from codexlens.engine.indexing.workers.ragged import GrowingRagged, Numbers, Ragged
from codexlens.engine.languages.words import (
    MAX_WORD_CHARS,
    STOP_WORDS,
    split_identifier,
    stem,
    whole_term,
    words_in,
)
from codexlens.engine.store.rows import LINE_END, term_code

NEWLINE = 0
"""The number of the word that stands for the end of a line."""

_NEWLINE_MARK = b"\x01"
_MOST_WORDS = 400_000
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

_Numbering = tuple[tuple[int, ...], tuple[int, ...]]
"""The numbers of something's terms, and of its meaningful parts."""


def split_words(data: bytes) -> list[bytes]:
    """The words of a UTF-8 text, cut at ASCII punctuation, and a word for each line feed."""
    return data.translate(_SEPARATE).replace(b"\n", b" %b " % _NEWLINE_MARK).split()


class Lexicon(dict[bytes, int]):
    """Numbers words as they are looked up, and knows each one's terms and its meaningful parts."""

    def __init__(self) -> None:
        self._new_parts: list[str] = []
        self._forget()

    def __missing__(self, raw: bytes) -> int:
        terms: tuple[int, ...] = ()
        meaning: tuple[int, ...] = ()
        text, pieces = raw.decode(), self._pieces
        for word in (text,) if text.isascii() and (text.isidentifier() or text.isalnum()) else words_in(text):
            own: tuple[int, ...] = ()
            # Most words are new names made of pieces that were met before. A number is only indexed whole.
            for piece in () if word[0].isdigit() else word[:MAX_WORD_CHARS].split("_"):
                piece_terms, piece_meaning = pieces.get(piece) or self._learn_piece(piece)
                own += piece_terms
                meaning += piece_meaning
            whole = (self._term_number(term),) if (term := whole_term(word)) else ()
            terms += own if own == whole else own + whole
        self._word_terms.append(terms)
        self._word_meanings.append(meaning)
        number = self[raw] = len(self)
        return number

    def numbered(self, words: Sequence[bytes]) -> Numbers:
        return np.fromiter(map(self.__getitem__, words), np.intp, len(words))

    def terms_of(self, words: Ragged) -> Ragged:
        """The numbers of the words' terms. Only this worker knows them."""
        return words.expanded(self._word_terms.view())

    def spelt(self, terms: Numbers) -> list[str]:
        return list(map(self._terms.__getitem__, terms.tolist()))

    def stream(self, terms: Numbers) -> bytes:
        """Terms as the codes that an index holds."""
        return np.frombuffer(self._codes, np.uint16).take(terms).tobytes()

    def tokens_of(self, words: Ragged, embedder: Embedder) -> Ragged:
        """The model's tokens for the words' meaningful parts. Each part is tokenized only once."""
        # A tokenizer may tell a word that follows a space from the middle of one.
        new = [f" {part}" for part in self._meaningful_parts[len(self._part_tokens.view().lengths) :]]
        self._part_tokens.extend(Ragged(*embedder.tokenize(new)))
        return words.expanded(self._word_meanings.view()).expanded(self._part_tokens.view())

    def take_new_parts(self) -> list[str]:
        """The alphabetic parts first met since the last call."""
        new, self._new_parts = self._new_parts, []
        return new

    def bound_memory(self) -> None:
        """Call between batches: it may void every number given so far."""
        if len(self) > _MOST_WORDS:
            self._forget()

    def _learn_piece(self, piece: str) -> _Numbering:
        """A piece is what stands between the underscores of a name."""
        terms: tuple[int, ...] = ()
        meaning: tuple[int, ...] = ()
        for part in split_identifier(piece):
            if len(part) > 1:
                part_terms, part_meaning = self._parts.get(part) or self._learn_part(part)
                terms += part_terms
                meaning += part_meaning
        known = self._pieces[piece] = terms, meaning
        return known

    def _learn_part(self, part: str) -> _Numbering:
        meaning: tuple[int, ...] = ()
        if part.isalpha() and len(part) > 2:
            self._new_parts.append(part)
        if part.isalpha() and part not in _MEANINGLESS:
            meaning = (len(self._meaningful_parts),)
            self._meaningful_parts.append(part)
        known = self._parts[part] = (self._term_number(stem(part)),), meaning
        return known

    def _term_number(self, term: str) -> int:
        if (number := self._term_numbers.get(term)) is None:
            number = self._term_numbers[term] = len(self._terms)
            self._terms.append(term)
            self._codes.append(term_code(term))
        return number

    def _forget(self) -> None:
        self.clear()
        self._word_terms, self._word_meanings, self._part_tokens = (GrowingRagged() for _ in range(3))
        self._term_numbers: dict[str, int] = {}
        self._meaningful_parts: list[str] = []
        self._parts: dict[str, _Numbering] = {}
        self._pieces: dict[str, _Numbering] = {}
        # The end of a line is the first word, and its term is the first term.
        self[_NEWLINE_MARK] = NEWLINE
        self._word_terms.append([0])
        self._word_meanings.append([])
        self._terms = [""]
        self._codes = array("H", [LINE_END])
