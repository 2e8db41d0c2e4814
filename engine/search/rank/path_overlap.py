"""How far the words of a file's name and folders are those of a query."""

from collections import Counter
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.table import LANGUAGES
from codexlens.engine.languages.words import parts_of, stem, words_in
from codexlens.engine.search.lookup.tables import Ints, Reals
from codexlens.engine.search.query.analysis import Analysis

_SHORTEST = 3


class _Word(NamedTuple):
    text: str
    term: str


class _PathWords(NamedTuple):
    name: tuple[_Word, ...]
    folders: tuple[_Word, ...]


class PathOverlap(NamedTuple):
    """`name` and `folders` have a row for each path and a column for each word. The rest have one value."""

    name: Reals
    folders: Reals
    parent: Reals
    unasked: Reals
    """How much of the file's name the query does not mention."""
    whole_name: Reals


def path_overlap(paths: list[str], analysis: Analysis) -> PathOverlap:
    names, folders = zip(*map(_split, paths), strict=True)
    rows = {word: row for row, word in enumerate(dict.fromkeys(chain(*names, *folders)))}
    fits = _fits(list(rows), analysis)

    def gathered(lists: tuple[tuple[_Word, ...], ...]) -> Ints:
        """The words' rows, padded at the front with that of a word that fits nothing."""
        width = max(map(len, lists)) or 1
        return np.array([[len(rows)] * (width - len(each)) + [rows[word] for word in each] for each in lists])

    in_name, in_folders = gathered(names), gathered(folders)
    best = fits.max(axis=1, initial=0)
    # A word that many names share, such as a prefix, is no sign that the file is about something else.
    shared = Counter(word for name in names for word in name)
    distinctness = np.array([*(shared.get(word, 1) ** -0.5 for word in rows), 0])
    run = "".join(
        text for text, word in zip(analysis.corrected, analysis.words, strict=True) if not word.whole
    )
    return PathOverlap(
        name=fits[in_name].max(axis=1),
        folders=fits[in_folders].max(axis=1),
        parent=best[in_folders[:, -1]],
        unasked=((1 - best) * distinctness)[in_name].sum(axis=1),
        whole_name=np.array(
            [min(len(name), 3) / 2 if "".join([word.text for word in name]) in run else 0 for name in names]
        ),
    )


def _fits(path_words: list[_Word], analysis: Analysis) -> Reals:
    """A row for each word of the paths, and one of zeros. Paths abbreviate words and run them together."""
    fits = np.zeros((len(path_words) + 1, len(analysis.words)))
    for column, (word, typed) in enumerate(zip(analysis.words, analysis.corrected, strict=True)):
        wanted = word.term
        loose = not word.whole and len(wanted) >= _SHORTEST
        for row, (text, term) in enumerate(path_words):
            if term == wanted or text == typed:
                fits[row, column] = 1
            elif loose and (wanted in text or term in typed) and len(term) >= _SHORTEST:
                if text.startswith(wanted) or typed.startswith(term):
                    fits[row, column] = 0.8
                elif min(len(wanted), len(term)) > _SHORTEST:
                    fits[row, column] = 0.6
    return fits


def is_index_file(path: str) -> bool:
    """Whether a file stands for its folder, as `__init__.py` and `index.js` do."""
    return path.rpartition("/")[2].rpartition(".")[0] in LANGUAGES[language_of(path)].modules.index_files


@lru_cache(maxsize=8192)
def _split(path: str) -> _PathWords:
    folders, _, name = path.rpartition("/")
    name = name.rpartition(".")[0] or name
    if folders and is_index_file(path):
        folders, _, name = folders.rpartition("/")
    return _PathWords(_words(name), _words(folders))


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[_Word, ...]:
    return tuple(_Word(part, stem(part)) for word in words_in(text) for part in parts_of(word))
