"""The query syntax that every front end shares: text, "quoted literals" and key:value filters."""

import re
from itertools import chain
from typing import NamedTuple

from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.limits import MAX_QUERY_CHARS, MAX_TYPED_CHARS
from codexlens.engine.api.vocabulary import ROLES, SYMBOL_KINDS
from codexlens.engine.languages.accents import composed
from codexlens.engine.languages.detection import resolve_language
from codexlens.engine.search.query.globs import file_matcher

__all__ = ["FILTER_KEYS", "Filter", "Query", "file_matcher", "parse_query"]

FILTER_KEYS = ("lang", "file", "kind", "repo", "changed")

# Filters and quotes count only as whole words, which leaves foo("bar"), file::open and file:///a as text.
_FILTER = rf"""(?P<key>{"|".join(FILTER_KEYS)}):(?!:|//)(?:"(?P<quoted>[^"]*)(?:"|$)|(?P<bare>\S*))"""
_LITERAL = r'"(?P<literal>.*?)(?<!\\)"'
_REGEX_SYNTAX = r"[\\()|+$]|^\^|(?<![\w*])\.\*|^\[.*\][*?{]|^\[[^]]*-[^]]*\]$"
"""What a pattern may have after `file:`, and a glob or a branch hardly does."""

_LONG_SENTENCE_WORDS = 12


class Filter(NamedTuple):
    """A `key:value` word. `start` and `end` are its offsets in the query as typed."""

    key: str
    value: str
    negated: bool
    start: int
    end: int

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end


class Query(NamedTuple):
    """A parsed query. A result holds every one of `literals` and none of `excluded`."""

    text: str
    literals: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    filters: tuple[Filter, ...] = ()
    is_long: bool = False
    """It has several lines or is a long sentence, so what looks like syntax may be a part of the text."""


def parse_query(raw: str, regex: bool = False) -> Query:
    """Split a query into its parts. In a regex, quotes and spaces belong to the pattern."""
    if len(raw) > (longest := MAX_TYPED_CHARS if regex else MAX_QUERY_CHARS):
        raise UsageError("query_too_long", f"The query is longer than {longest} characters.")
    if regex:
        return _parse_regex(raw)
    raw = composed(raw)
    if len(raw) <= MAX_TYPED_CHARS and "\n" not in raw.strip():
        query = _parse_short(raw)
        if len(query.text.split()) < _LONG_SENTENCE_WORDS:
            return query
    return _parse_long(raw)


def _parse_short(raw: str) -> Query:
    """A filter with no value is being typed, and is dropped."""
    parts = list(re.finditer(rf"(?<!\S)(?P<minus>-?)(?:{_FILTER}|{_LITERAL})(?!\S)", raw))
    quotes = [part for part in parts if part["literal"]]
    filters = [_filter(part) for part in parts if part["key"]]
    return Query(
        text=" ".join(" ".join(_gaps(raw, [part.span() for part in parts])).split()),
        literals=tuple(part["literal"].replace('\\"', '"') for part in quotes if not part["minus"]),
        excluded=tuple(part["literal"].replace('\\"', '"') for part in quotes if part["minus"]),
        filters=tuple(found for found in filters if found.value or found.key == "changed"),
    )


def _parse_long(raw: str) -> Query:
    """Quotes are text here. So are filters that are not valid, and those in the midst of several lines."""
    filters = [found for found in _filters_in(raw) if _is_valid(found)]
    if "\n" in raw.strip():
        filters = _around_the_text(raw, filters)
    gaps = _gaps(raw, [found.span for found in filters])
    return Query(" ".join(filter(None, map(str.strip, gaps))), filters=tuple(filters), is_long=True)


def _parse_regex(raw: str) -> Query:
    """A pattern may hold any text, so only plain filters count, and only before or after all of it."""
    plain = [
        found
        for found in _filters_in(raw)
        if (_is_valid(found) and not re.search(_REGEX_SYNTAX, found.value))
        or (found.key == "changed" and not found.value and not raw[found.end :].strip())
    ]
    filters = _around_the_text(raw, plain)
    pattern = "".join(_gaps(raw, [found.span for found in filters])).strip()
    return Query(pattern, filters=tuple(filters)) if filters else Query(raw)


def _filters_in(raw: str) -> list[Filter]:
    return [_filter(part) for part in re.finditer(rf"(?<!\S)(?P<minus>-?){_FILTER}(?!\S)", raw)]


def _filter(part: re.Match[str]) -> Filter:
    return Filter(part["key"], part["quoted"] or part["bare"] or "", bool(part["minus"]), *part.span())


def _is_valid(found: Filter) -> bool:
    if found.key == "lang":
        try:
            resolve_language(found.value)
        except UsageError:
            return False
    is_unknown_kind = found.key == "kind" and found.value.lower() not in (*ROLES, *SYMBOL_KINDS)
    return bool(found.value) and "\n" not in found.value and not is_unknown_kind


def _around_the_text(raw: str, filters: list[Filter]) -> list[Filter]:
    """The filters that stand before or after all of the text. There are none without a text."""
    gaps = _gaps(raw, [found.span for found in filters])
    worded = [place for place, gap in enumerate(gaps) if gap.strip()]
    return filters[: worded[0]] + filters[worded[-1] :] if worded else []


def _gaps(raw: str, spans: list[tuple[int, int]]) -> list[str]:
    """The text before, between and after some spans."""
    bounds = [0, *chain.from_iterable(spans), len(raw)]
    return [raw[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
