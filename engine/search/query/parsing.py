"""The query syntax that every front end shares: text, "quoted literals" and key:value filters."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.limits import MAX_QUERY_CHARS
from codexlens.engine.search.query.globs import file_matcher

__all__ = ["FILTER_KEYS", "Filter", "Query", "file_matcher", "parse_query"]

FILTER_KEYS = ("lang", "file", "kind", "repo", "changed")

# Filters and quotes count only as whole words, which leaves foo("bar"), file::open and file:///a as text.
_FILTER = rf"""(?P<key>{"|".join(FILTER_KEYS)}):(?!:|//)(?:"(?P<quoted>[^"]*)(?:"|$)|(?P<bare>\S*))"""
_LITERAL = r'"(?P<literal>.*?)(?<!\\)"'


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


def parse_query(raw: str, regex: bool = False) -> Query:
    """Split a query into its parts. In a regex, quotes and spaces belong to the pattern."""
    if len(raw) > MAX_QUERY_CHARS:
        raise UsageError("query_too_long", f"The query is longer than {MAX_QUERY_CHARS} characters.")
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
