"""Reading a pasted text as an issue: its telling words, its phrases and the code that it names."""

import heapq
import re
from collections import Counter
from typing import NamedTuple

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import index_terms, search_words
from codexlens.engine.search.lookup.tables import FileTable
from codexlens.engine.search.query.words import QueryWord, split_words

_MOST_WORDS = 64
_MOST_NAMES = 200
_TITLE_WORDS = 30
_TITLE_EMPHASIS = 3.0

# What a form for bug reports adds says nothing about the bug.
_BOILERPLATE = r"""(?mx)
    <!--[^>]{0,2000}-->  |  https?://\S+                                       # Comments and links.
  | \n[ \t]*(?: \#{2,}[ ] | -[ ]\[.\] | </?(?:details|summary) ).*             # Headings and check boxes.
  | \n[ \t]*\*\*[^*\n]+\*\*:?[ \t]*$                                           # Headings in bold.
  | \n[-*" \t]{0,9}[\w .()-]{1,30}"?[:= ]{1,30}["v]?(?:\d+\.\d\S*|None"?,?)[ \t]*$  # Lists of versions.
"""
_CODE_NAME = r"(?<!\w)\w+(?=[(`])|(?<=\w\.)\w+|(?<!\w)(?=\w*(?:_|[a-z][A-Z]))\w+"


class IssueText(NamedTuple):
    """What a text says beyond its words."""

    words: list[QueryWord]
    in_title: list[bool]
    """For each word, whether the first line has it."""
    terms: list[str]
    """All of the text, as the index would hold it."""
    code_names: list[str]


def read_issue(snapshot: Snapshot, raw: str) -> IssueText:
    text = re.sub(_BOILERPLATE, " ", raw.replace("\r\n", "\n")).strip() or raw
    title = {word.term for word in split_words(snapshot, text.partition("\n")[0])[:_TITLE_WORDS]}
    words = _telling_words(snapshot, text, title)
    return IssueText(
        words=words,
        in_title=[word.term in title for word in words],
        terms=index_terms(search_words(text)),
        code_names=list(dict.fromkeys(re.findall(_CODE_NAME, text)))[:_MOST_NAMES],
    )


def _telling_words(snapshot: Snapshot, text: str, title: set[str]) -> list[QueryWord]:
    """The words that the text stresses most and the repository uses least, in the text's order."""
    table = snapshot.cached(FileTable)
    every = [
        word for word in split_words(snapshot, text) if len(word.text) > 1 and not word.text[0].isdigit()
    ]
    counts, firsts = Counter(word.term for word in every), {word.term: word for word in reversed(every)}
    words = [
        firsts[term]._replace(
            emphasis=firsts[term].emphasis * count**0.5 * (_TITLE_EMPHASIS if term in title else 1)
        )
        for term, count in counts.items()
    ]
    worths = {word: word.emphasis * table.posting(snapshot, word.term).idf for word in words}
    best = set(heapq.nlargest(_MOST_WORDS, worths, key=worths.__getitem__))
    return [word for word in words if word in best and worths[word]] or [QueryWord("", "")]
