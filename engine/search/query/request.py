"""A query and its options, checked and frozen."""

import math
import re
from typing import NamedTuple

from codexlens.engine.api.answers import Deep, SearchOptions
from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.limits import MAX_RESULTS, MAX_TYPED_CHARS
from codexlens.engine.api.vocabulary import PAGE_TYPES, SYMBOL_KINDS, one_of, resolve_mode
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import search_words
from codexlens.engine.search.query.filters import FileTest, chosen_kinds, file_tests
from codexlens.engine.search.query.legs import LegWeights
from codexlens.engine.search.query.parsing import Query, parse_query
from codexlens.engine.store.rows import File

_MOST_SENTENCE_WORDS = 30
_NAME = r"(?:operator[-+*=<>!%&|^~\[\]]+|[$@~]?[^\W\d][\w$]*[?!]?)"
_IDENTIFIER = re.compile(rf"((?:[\w./-]+::)?{_NAME}(?:(?:::|->|[.#\\:]){_NAME})*)(?:\(\)?|::|\.|#\d+)?")
_CODE_SHAPED = re.compile(r"\w_|_\w|[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}|\w(\.|::|#|->)\w|\w\(")
_WORDS_THAT_ASK = {
    "test": r"tests?|tested|testing|specs?|unittests?|fixtures?",
    "doc": r"docs?|documentation|documented|readme|guide|tutorial|manual|instructions|faq",
    "config": r"configs?|configur(?:ation|ed)|settings|ci|workflows?|dependenc(?:y|ies)|lint\w*|ya?ml|toml",
    "decision": r"why|rationale|decisions?|decided|adrs?|trade-?offs?",
    "aside": r"examples?|samples?|demos?|bench\w*|scripts?|fuzz\w*|legacy|vendor\w*",
    "history": r"change ?log|changes|release notes|history|licen[cs]e|authors|contributors",
}


class Request(NamedTuple):
    """What to search for, and where."""

    raw: str
    query: Query
    options: SearchOptions
    mode: str
    limit: int
    weights: LegWeights
    files_only: bool
    deep: Deep
    page_type: str | None
    scope: str
    tests: tuple[FileTest, ...]
    symbol_kinds: frozenset[str]
    symbols_only: bool
    is_pasted: bool
    """The query is a whole text, such as an issue, and is weighed as one."""
    identifier: str | None
    """The query, if it is one name such as `url_for` or `Flask.run`."""
    code_names: tuple[str, ...]
    """The words of a sentence that are shaped like code."""
    asks_for: frozenset[str]
    """The sorts of file that would rank low if the query did not mention them."""

    @property
    def filtered(self) -> bool:
        return bool(self.tests)

    def fetched(self, rows: int) -> int:
        """How many matches to look for to show so many rows. A list of files is counted, so it takes all."""
        return MAX_RESULTS if self.files_only else rows

    def narrowed(self, test: FileTest) -> "Request":
        """The same request with one more filter."""
        return self._replace(tests=(*self.tests, test))

    def allows(self, file: File) -> bool:
        return all(test.passes(file) for test in self.tests)

    def allowed(self, snapshot: Snapshot) -> dict[int, File]:
        """The files that pass the filters, by id. While someone types, the filters seldom change."""
        last, keys = snapshot.cached(_last_allowed), tuple(test.key for test in self.tests)
        if (allowed := last.get(keys)) is None:
            allowed = {file.id: file for file in snapshot.files.values() if self.allows(file)}
            if not snapshot.changed_files:  # Quoted text was looked for in what the index does not hold.
                last.clear()
                last[keys] = allowed
        return allowed


def parse_request(raw: str, options: SearchOptions, scope: str) -> Request:
    """Check a query and its options. Raises UsageError."""
    return request_for(raw, parse_query(raw, regex=resolve_mode(options.mode) == "regex"), options, scope)


def request_for(raw: str, query: Query, options: SearchOptions, scope: str) -> Request:
    is_pasted = query.is_long and ("\n" in query.text or len(search_words(query.text)) > _MOST_SENTENCE_WORDS)
    sentence = "" if is_pasted or len(query.text) > MAX_TYPED_CHARS else query.text
    page_type = options.page_type and one_of("page type", options.page_type, PAGE_TYPES)
    kinds = chosen_kinds(query, options)
    symbol_kinds = kinds.among(SYMBOL_KINDS).wanted
    name = None if query.literals else _IDENTIFIER.fullmatch(sentence)
    return Request(
        raw=raw,
        query=query,
        options=options,
        mode=resolve_mode(options.mode),
        limit=_checked_limit(options.limit),
        weights=_checked_weights(options.weights),
        files_only=options.files_only,
        deep=_checked_deep(options.deep),
        page_type=page_type,
        scope=scope,
        tests=tuple(file_tests(query, options.languages, kinds, scope, page_type)),
        symbol_kinds=frozenset(symbol_kinds or SYMBOL_KINDS).difference(kinds.unwanted),
        symbols_only=bool(symbol_kinds),
        is_pasted=is_pasted,
        identifier=name[1] if name else None,
        code_names=tuple(word[1] for word in _IDENTIFIER.finditer(sentence) if _CODE_SHAPED.search(word[0])),
        asks_for=_sorts_asked_for(sentence),
    )


def _sorts_asked_for(text: str) -> frozenset[str]:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text).lower()
    return frozenset(sort for sort, asks in _WORDS_THAT_ASK.items() if re.search(rf"\b(?:{asks})\b", words))


def _checked_limit(limit: int) -> int:
    if not 1 <= limit <= MAX_RESULTS:
        raise UsageError("bad_value", f"The limit must be between 1 and {MAX_RESULTS}.")
    return limit


def _checked_deep(deep: Deep) -> Deep:
    if not isinstance(deep, bool) and deep != "auto":
        raise UsageError("bad_value", 'deep must be True, False or "auto".')
    return deep


def _checked_weights(weights: tuple[float, float, float]) -> LegWeights:
    if len(weights) != 3 or min(weights) < 0 or not 0 < sum(weights) < math.inf:
        raise UsageError("bad_value", "Weights are three numbers, none below 0 and at least one above.")
    return LegWeights(*weights)


def _last_allowed(_: Snapshot) -> dict[object, dict[int, File]]:
    return {}
