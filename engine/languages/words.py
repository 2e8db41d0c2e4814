"""Splitting text into words, words into parts, and parts into the terms that the index holds."""

import re
import threading
import unicodedata
from itertools import pairwise

import Stemmer

from codexlens.engine.languages.accents import unaccented

MAX_WORD_CHARS = 100
"""Longer runs, such as base64, are indexed by their start."""

WORD = re.compile(r"\w+")

_PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_CJK = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
_SCRIPT_RUN = rf"([{_CJK}]+)|[^\W{_CJK}]+"
_per_thread = threading.local()


def split_identifier(word: str) -> list[str]:
    """The lower-case parts of a name: `getAuthToken` gives get, auth and token."""
    if word.isascii():
        return " ".join(_PART.findall(word)).lower().split()
    # Case decides where parts end in any alphabet, so split an ASCII outline of the word.
    outline = "".join(
        char if char.isascii() else "A" if char.isupper() else "a" if char.isalnum() else "_" for char in word
    )
    return [word[match.start() : match.end()].casefold() for match in _PART.finditer(outline)]


def is_unspaced(text: str) -> bool:
    """Whether the text holds a script that is searched by pairs of characters, such as Chinese or Thai."""
    return not text.isascii() and bool(re.search(f"[{_CJK}]", text))


def words_in(text: str) -> list[str]:
    """The words of a text. Scripts without spaces give each pair of characters, and each character."""
    if text.isascii():
        return WORD.findall(text)
    words: list[str] = []
    for run in re.finditer(_SCRIPT_RUN, unicodedata.normalize("NFKC", text)):
        if run[1] and len(run[1]) > 1:
            words += map("".join, pairwise(run[1]))
            words += run[1]
        else:
            words.append(run[0])
    return words


def search_words(text: str) -> list[str]:
    """The words to search a text by. Where there are pairs of characters, the single ones add only noise."""
    words = words_in(text)
    paired = {char for word in words if len(word) == 2 and not word.isascii() for char in word}
    return [word for word in words if word not in paired]


def parts_of(word: str) -> list[str]:
    """The parts of a word that are worth searching for. A number, or a name such as `x1`, stays whole."""
    word = word[:MAX_WORD_CHARS]
    parts = [] if word[0].isdigit() else [part for part in split_identifier(word) if len(part) > 1]
    return parts or list(filter(None, [name_key(word)]))


def name_key(name: str) -> str:
    """A name without its case and underscores, so that `get_token` and `GetToken` meet."""
    return name.replace("_", "").casefold()


def stem(part: str) -> str:
    """The term for a lower-case word. It has no accents, so that plain letters find accented ones."""
    try:
        stemmer = _per_thread.stemmer
    except AttributeError:
        stemmer = _per_thread.stemmer = Stemmer.Stemmer("english", 0)
    term: str = stemmer.stemWord(unaccented(part))
    return term


def whole_term(word: str) -> str:
    """The term under which a word is indexed whole; empty for a word of underscores."""
    key = name_key(word[:MAX_WORD_CHARS])
    return stem(key) if key[-1:].isalpha() else unaccented(key)


def index_terms(words: list[str]) -> list[str]:
    """The terms of some words in the order that the index holds them: a name's parts, then the whole."""
    return [term for word in words for term in dict.fromkeys([*map(stem, parts_of(word)), whole_term(word)])]


def initials_of(name: str) -> str | None:
    """The first letter of each part, for a name that has several."""
    parts = split_identifier(name)
    return "".join([part[0] for part in parts]) if len(parts) > 1 else None


STOP_WORDS = frozenset(
    """
    a about an and any are as at be been but by can could did do does doing for from had has have how i
    if in into is it its me my of on or our should so such than that the their them then there these they
    this those to us via was we were what when where whether which while who whose why will with would you
    """.split()  # noqa: SIM905
)
"""English words that say nothing about what code does."""
