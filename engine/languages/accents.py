"""Makes the spellings of a letter meet: composed, decomposed and, where wanted, without its accent."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator

_Range = tuple[int, int]

# Only Latin and Greek letters lose their marks. In other scripts a mark makes another letter, as in й or が.
_ACCENTS = "(?<=[A-Za-zÆæØøΑ-ω])[\u0300-\u036f]+"
_STROKES = str.maketrans("øØłŁđĐ", "oOlLdD")
_HANGUL_FOLLOWERS = range(0x1160, 0x1200)


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)


def unaccented(text: str) -> str:
    """Return the text composed, and with plain letters for accented ones."""
    if text.isascii():
        return text
    return composed(re.sub(_ACCENTS, "", decomposed(text))).translate(_STROKES)


def letters(text: str) -> list[str]:
    """Split a text into characters, each with the marks that combine with it."""
    found: list[str] = []
    for char in text:
        if found and (unicodedata.combining(char) or ord(char) in _HANGUL_FOLLOWERS):
            found[-1] += char
        else:
            found.append(char)
    return found


def spans_ignoring_accents(text: str, find: Callable[[str], Iterable[_Range]]) -> Iterator[_Range]:
    """Yield what `find` finds in the unaccented text, as offsets in the text itself."""
    if text.isascii():
        yield from find(text)
        return
    plain: list[str] = []
    offsets: list[int] = []
    at = 0
    for letter in letters(text):
        plain.append(unaccented(letter))
        offsets += [at] * len(plain[-1])
        at += len(letter)
    for start, end in find("".join(plain)):
        if start < len(offsets):
            yield offsets[start], offsets[end] if end < len(offsets) else at
