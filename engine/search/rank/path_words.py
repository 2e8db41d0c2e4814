"""How well the words of a file's name and folders fit a query."""

from collections import Counter
from functools import lru_cache

import numpy as np

from codexlens.engine.languages.table import LANGUAGES, language_of
from codexlens.engine.languages.words import parts_of, stem, words_in
from codexlens.engine.search.rank.terms import QueryTerms
from codexlens.engine.search.retrieve.tables import Reals

_SHORTEST = 3

Words = tuple[tuple[str, str], ...]
"""Each word with its term."""


class PathFit:
    """`name` and `folders` have a row for each path and a column for each idea. The rest have one value."""

    def __init__(self, paths: list[str], terms: QueryTerms) -> None:
        names, folders = zip(*map(_split, paths), strict=True)
        places = {word: place for place, word in enumerate(dict.fromkeys(sum((*names, *folders), ())))}
        fits = _fits(list(places), terms)

        def gathered(lists: tuple[Words, ...]) -> np.ndarray:
            """The words' places, padded at the front with that of a word that fits nothing."""
            width = max(map(len, lists)) or 1
            return np.array(
                [[len(places)] * (width - len(each)) + [places[word] for word in each] for each in lists]
            )

        in_name, in_folders = gathered(names), gathered(folders)
        self.name: Reals = fits[in_name].max(axis=1)
        self.folders: Reals = fits[in_folders].max(axis=1)
        best = fits.max(axis=1, initial=0)
        self.parent: Reals = best[in_folders[:, -1]]

        # A word that many names share, such as a prefix, is no sign that the file is about something else.
        shared = Counter(word for name in names for word in name)
        telling = np.array([*(shared.get(word, 1) ** -0.5 for word in places), 0])
        self.unasked: Reals = ((1 - best) * telling)[in_name].sum(axis=1)

        run = "".join(word for word, idea in zip(terms.spelt, terms.ideas, strict=True) if not idea.whole)
        self.whole_name: Reals = np.array(
            [min(len(name), 3) / 2 if "".join([word for word, _ in name]) in run else 0 for name in names]
        )


def _fits(words: list[tuple[str, str]], terms: QueryTerms) -> Reals:
    """A row for each word, and one of zeros. Paths abbreviate words and run them together."""
    fits = np.zeros((len(words) + 1, len(terms.ideas)))
    for column, (idea, typed) in enumerate(zip(terms.ideas, terms.spelt, strict=True)):
        wanted = idea.term
        loose = not idea.whole and len(wanted) >= _SHORTEST
        for row, (word, term) in enumerate(words):
            if term == wanted or word == typed:
                fits[row, column] = 1
            elif loose and (wanted in word or term in typed) and len(term) >= _SHORTEST:
                if word.startswith(wanted) or typed.startswith(term):
                    fits[row, column] = 0.8
                elif min(len(wanted), len(term)) > _SHORTEST:
                    fits[row, column] = 0.6
    return fits


@lru_cache(maxsize=8192)
def _split(path: str) -> tuple[Words, Words]:
    """The words of a file's name, and those of its folders."""
    folders, _, name = path.rpartition("/")
    name = name.rpartition(".")[0] or name
    if folders and name in LANGUAGES[language_of(path)].modules.index_files:
        folders, _, name = folders.rpartition("/")
    return _words(name), _words(folders)


@lru_cache(maxsize=8192)
def _words(text: str) -> Words:
    return tuple((part, stem(part)) for word in words_in(text) for part in parts_of(word))
