"""Finding the repository's own words behind a misspelt or partial one."""

from collections.abc import Iterable, Iterator
from itertools import islice

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import stem

_SHORTEST_TYPO = 4
_SHORTEST_TWO_TYPOS = 8
_ALPHABET = "abcdefghijklmnopqrstuvwxyz0123456789"


def corrections(snapshot: Snapshot, word: str, most: int) -> list[str]:
    """The words nearest to `word` by edit distance, the commonest first."""
    if len(word) < _SHORTEST_TYPO or not word.isalpha():
        return []
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    edits = 2 if len(word) >= _SHORTEST_TWO_TYPOS else 1
    near = process.extract(
        word, snapshot.cached(_word_list), scorer=OSA.distance, score_cutoff=edits, limit=None
    )
    counted = [
        (distance, -snapshot.reader.count_rows(stem(found), 500), found) for found, distance, _ in near
    ]
    held = sorted(entry for entry in counted if entry[0] and entry[1])
    return [found for distance, _, found in held[:most] if distance == held[0][0]]


def containing(snapshot: Snapshot, word: str, most: int) -> list[str]:
    """The shortest words that have `word` inside them."""
    text = snapshot.cached(_word_lines)
    found = set()
    at = text.find(word)
    while at >= 0:
        end = text.find("\n", at)
        found.add(text[text.rfind("\n", 0, at) + 1 : end])
        at = text.find(word, end)
    return list(islice(_held(snapshot, sorted(found - {word}, key=lambda other: (len(other), other))), most))


def one_edit_away(key: str) -> set[str]:
    """Every lower-case name that one typo could have turned into `key`."""
    if len(key) < _SHORTEST_TYPO - 1:
        return set()
    splits = [(key[:place], key[place:]) for place in range(len(key) + 1)]
    return {
        *(head + tail[1:] for head, tail in splits),
        *(head + tail[1:2] + tail[:1] + tail[2:] for head, tail in splits),
        *(head + letter + rest for head, tail in splits for rest in (tail, tail[1:]) for letter in _ALPHABET),
    } - {key}


def _held(snapshot: Snapshot, words: Iterable[str]) -> Iterator[str]:
    """The word list is pruned only now and then, so the postings decide."""
    return (word for word in words if snapshot.reader.count_rows(stem(word), 1))


def _word_lines(snapshot: Snapshot) -> str:
    return snapshot.reader.words() + "\n"


def _word_list(snapshot: Snapshot) -> list[str]:
    return snapshot.cached(_word_lines).split()
