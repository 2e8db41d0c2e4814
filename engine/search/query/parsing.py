"""The query syntax that every front end shares: text, "quoted literals" and key:value filters."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.limits import MAX_QUERY_CHARS
from codexlens.engine.api.vocabulary import ROLES, SYMBOL_KINDS
from codexlens.engine.languages.table import resolve_language
from codexlens.engine.search.query.globs import file_matcher

__all__ = ["FILTER_KEYS", "Filter", "Query", "file_matcher", "parse_query"]

FILTER_KEYS = ("lang", "file", "kind", "repo", "changed")

# Filters and quotes count only as whole words, which leaves foo("bar"), file::open and file:///a as text.
_FILTER = rf"""(?P<key>{"|".join(FILTER_KEYS)}):(?!:|//)(?:"(?P<quoted>[^"]*)(?:"|$)|(?P<bare>\S*))"""
_LITERAL = r'"(?P<literal>.*?)(?<!\\)"'

LONG_SENTENCE_WORDS = 12
_MOST_SHORT_CHARS = 2000


class Filter(NamedTuple):
    """A `key:value` word. `start` and `end` are its offsets in the query as typed."""

    key: str
    value: str
    negated: bool
    start: int
    end: int


@dataclass(frozen=True)
class Query:
    """A parsed query. A result holds every one of `literals` and none of `excluded`."""

    text: str
    literals: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    filters: tuple[Filter, ...] = ()
    is_long: bool = False
    """It has several lines or is a long sentence, so what looks like syntax may be a part of the text."""


def parse_query(raw: str, regex: bool = False) -> Query:
    """Split a query into its parts. In a regex, quotes and spaces belong to the pattern."""
    if len(raw) > MAX_QUERY_CHARS:
        raise UsageError("query_too_long", f"The query is longer than {MAX_QUERY_CHARS} characters.")
    if regex:
        return _parse_short(raw, regex=True)
    if len(raw) <= _MOST_SHORT_CHARS and "\n" not in raw.strip():
        query = _parse_short(raw, regex=False)
        if len(query.text.split()) < LONG_SENTENCE_WORDS:
            return query
    return _parse_long(raw)


def _parse_short(raw: str, regex: bool) -> Query:
    syntax = _FILTER if regex else f"{_FILTER}|{_LITERAL}"
    literals: list[str] = []
    excluded: list[str] = []
    filters: list[Filter] = []
    text, position = "", 0
    for part in re.finditer(rf"(?<!\S)(?P<minus>-?)(?:{syntax})(?!\S)", raw):
        negated = bool(part["minus"])
        if not part["key"]:
            if literal := part["literal"].replace('\\"', '"'):
                (excluded if negated else literals).append(literal)
        elif (value := part["quoted"] or part["bare"] or "") or part["key"] == "changed":
            filters.append(Filter(part["key"], value, negated, *part.span()))
        elif regex and raw[part.end() :].strip():
            continue  # Not half-typed, but a pattern such as `kind: Service`.
        text += raw[position : part.start()].rstrip()
        position = part.end()
    text += raw[position:]
    if not regex:
        text = " ".join(text.split())
    elif position:
        text = text.strip()
    return Query(text, tuple(literals), tuple(excluded), tuple(filters))


def _parse_long(raw: str) -> Query:
    """Quotes are text here. So are filters that are not valid, and those in the midst of several lines."""
    filters = [
        Filter(part["key"], part["quoted"] or part["bare"] or "", bool(part["minus"]), *part.span())
        for part in re.finditer(rf"(?<!\S)(?P<minus>-?){_FILTER}(?!\S)", raw)
    ]
    filters = list(filter(_is_valid, filters))
    gaps = _gaps_between(raw, filters)
    if "\n" in raw.strip():
        worded = [place for place, gap in enumerate(gaps) if gap.strip()] or [0]
        filters = filters[: worded[0]] + filters[worded[-1] :]
        gaps = _gaps_between(raw, filters)
    return Query(" ".join(filter(None, map(str.strip, gaps))), filters=tuple(filters), is_long=True)


def _gaps_between(raw: str, filters: list[Filter]) -> list[str]:
    starts, ends = [0, *(found.end for found in filters)], [*(found.start for found in filters), len(raw)]
    return [raw[start:end] for start, end in zip(starts, ends, strict=True)]


def _is_valid(found: Filter) -> bool:
    if found.key == "lang":
        try:
            resolve_language(found.value)
        except UsageError:
            return False
    is_known_kind = found.key != "kind" or found.value.lower() in (*ROLES, *SYMBOL_KINDS)
    return is_known_kind and bool(found.value) and "\n" not in found.value
