"""Where a query's words occur in the chunks of the candidate files."""

from typing import NamedTuple

import numpy as np

from codexlens.engine.search.lookup.tables import Ints, Mask, Reals
from codexlens.engine.search.query.terms import QueryTerms
from codexlens.engine.search.retrieve.chunks import Chunks
from codexlens.engine.store.rows import term_code

_NAME, _BODY = range(2)
_USUAL_CHUNK_TERMS = 120
_SAME_WORD = 0.7
"""The credit from which a term counts as the word itself, in a phrase."""


class Occurrences(NamedTuple):
    """The query's terms in the chunks' bodies, in the order of the stream."""

    position: Ints
    chunk: Ints
    word: Ints
    """The word that the term stands for best."""
    worth: Reals
    """The share of the query that the term earns."""
    is_word_itself: Mask


class WordPairs(NamedTuple):
    """The places where one of the query's words follows another."""

    chunk: Ints
    gap: Ints
    first_word: Ints
    second_word: Ints


class WordMatches(NamedTuple):
    """Each matrix has a row for each chunk and a column for each word, from 0 to 1.

    The `_alike` ones also credit words of like meaning.
    """

    in_name: Reals
    in_body: Reals
    bm25: Reals
    in_name_alike: Reals
    in_body_alike: Reals
    bm25_alike: Reals
    file_counts: Reals
    """For each file and word, how often it occurs."""
    occurrences: Occurrences

    def pairs(self) -> WordPairs:
        found = self.occurrences
        kept = found.is_word_itself.nonzero()[0]
        position, chunk, word = found.position[kept], found.chunk[kept], found.word[kept]
        firsts = (word[1:] != word[:-1]).nonzero()[0]
        return WordPairs(
            chunk[firsts], position[firsts + 1] - position[firsts], word[firsts], word[firsts + 1]
        )

    def line_worths(self, chunks: Chunks, chunk: int) -> dict[int, float]:
        """For each of a chunk's lines that has a match, how much of the query it holds."""
        found = self.occurrences
        own = slice(*found.chunk.searchsorted((chunk, chunk + 1)))
        lines = chunks.line_ends(chunk).searchsorted(found.position[own]) + chunks.start_line[chunk]
        by_line: dict[int, dict[int, float]] = {}
        for line, word, worth in zip(
            lines.tolist(), found.word[own].tolist(), found.worth[own].tolist(), strict=True
        ):
            words = by_line.setdefault(line, {})
            words[word] = max(worth, words.get(word, 0))
        return {line: sum(words.values()) for line, words in by_line.items()}


def match_words(chunks: Chunks, terms: QueryTerms, fields: Ints) -> WordMatches:
    """`fields` is non-zero where the postings have a term in a file, which settles collisions of codes."""
    position, term = _scan(chunks, terms.terms)
    chunk = chunks.end.searchsorted(position, "right")
    before_body = chunks.body_start[chunk] - position
    repeats_doc = (before_body > 0) & (before_body <= chunks.doc_terms[chunk])  # The body has it too.
    kept = ((fields[chunks.file[chunk], term] > 0) & ~repeats_doc).nonzero()[0]
    position, term, chunk = position[kept], term[kept], chunk[kept]
    part = np.where(before_body[kept] > 0, _NAME, _BODY)
    in_body = (part == _BODY).nonzero()[0]
    occurrences = _occurrences(terms, position[in_body], chunk[in_body], term[in_body])

    word_count = len(terms.importance)
    keys, counts = np.unique((part * len(chunks) + chunk) << 8 | term, return_counts=True)
    row, term = keys >> 8, keys & 0xFF
    # A term that stands for two words, as `websocket` does, has an entry for each.
    entry, word = (terms.any_credit > 0)[term].nonzero()
    row, term, counts = row[entry], term[entry], counts[entry]
    chunk = row % max(len(chunks), 1)
    cell = chunk * word_count + word
    spelt, alike = terms.spelling_credit[term, word], terms.any_credit[term, word]
    gain = counts / (counts + 0.6 + 0.6 / _USUAL_CHUNK_TERMS * chunks.length[chunk])

    is_in_body = row >= _BODY * len(chunks)

    def best(values: Reals, chosen: Mask) -> Reals:
        cells = np.zeros(len(chunks) * word_count, np.float32)
        np.maximum.at(cells, cell[chosen], values[chosen].astype(np.float32))
        return cells.reshape(len(chunks), word_count)

    body_counts = spelt * counts * is_in_body
    file_counts = np.bincount(
        chunks.file[chunk] * word_count + word, body_counts, len(chunks.files) * word_count
    )
    return WordMatches(
        in_name=best(spelt, ~is_in_body),
        in_body=best(spelt, is_in_body),
        bm25=best(spelt * gain, is_in_body),
        in_name_alike=best(alike, ~is_in_body),
        in_body_alike=best(alike, is_in_body),
        bm25_alike=best(alike * gain, is_in_body),
        file_counts=file_counts.reshape(len(chunks.files), word_count) * 1.0,
        occurrences=occurrences,
    )


def _scan(chunks: Chunks, terms: list[str]) -> tuple[Ints, Ints]:
    """Where in the stream each term's code stands, and which term that is."""
    codes = np.array([term_code(term) for term in terms], np.intp)
    term_of_code = np.empty(2**16, np.uint8)
    term_of_code[codes[::-1]] = np.arange(len(terms))[::-1]  # Of two with the same code, the first wins.
    positions = chunks.positions_of(codes)
    return positions, term_of_code.take(chunks.stream.take(positions)).astype(np.intp)


def _occurrences(terms: QueryTerms, position: Ints, chunk: Ints, term: Ints) -> Occurrences:
    credit, word = terms.any_credit.max(axis=1, initial=0), terms.any_credit.argmax(axis=1)
    worth, is_word_itself = credit * terms.importance[word], (credit >= _SAME_WORD) & terms.by_spelling
    return Occurrences(position, chunk, word[term], worth[term], is_word_itself[term])
