"""The query syntax, and what a `file:` filter accepts."""

import pytest
from hypothesis import given, strategies as st

from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.limits import MAX_QUERY_CHARS
from codexlens.engine.search.query.parsing import FILTER_KEYS, Filter, Query, file_matcher, parse_query

pieces = ['"', " ", " ", "-", ":", "\\", "a", "é", "\n", "lang:", "file:", "kind:", "repo:", "/", "("]
queries = st.lists(st.sampled_from(pieces), max_size=14).map("".join)


def test_a_query_splits_into_text_literals_and_filters() -> None:
    assert parse_query('open  lang:py "a  b" -file:"my docs" -"old" file') == Query(
        text="open file",
        literals=("a  b",),
        excluded=("old",),
        filters=(Filter("lang", "py", False, 6, 13), Filter("file", "my docs", True, 21, 36)),
    )


@pytest.mark.parametrize(
    "text",
    [
        *('foo("bar")', 'foo("', '"', '"half typed', "--force", "-x", "std::vec", "file::open", "x=", "*"),
        *("https://example.com/file:1", "file:///tmp/a", "profile:fast", "--file:a", '"a".join', "NOT", ""),
    ],
)
def test_everything_else_is_text(text: str) -> None:
    assert parse_query(text) == Query(text)


@pytest.mark.parametrize("raw", ["token lang:", "lang: token", 'token -file:""', 'token file:"', 'token ""'])
def test_empty_parts_are_dropped(raw: str) -> None:
    assert parse_query(raw) == Query("token")


@pytest.mark.parametrize(
    ("raw", "literal"),
    [('"foo("bar")"', 'foo("bar")'), (r'"say \"hi\" now"', 'say "hi" now'), ('"a lang:py b"', "a lang:py b")],
)
def test_a_literal_may_hold_quotes_and_filters(raw: str, literal: str) -> None:
    assert parse_query(raw) == Query("", literals=(literal,))


@pytest.mark.parametrize(
    ("raw", "pattern"),
    [
        (' "a"  b ', ' "a"  b '),
        ("lang:py a  b", "a  b"),
        ("a  b -file:*.{c,h} kind:test changed:", "a  b"),
        ("file:src/[slug].tsx a", "a"),
        *((raw, raw) for raw in ("a lang:py b", "a  b lang:", "kind: Service", "changed: true", "file:src")),
        *((raw, raw) for raw in (r"file:\w+", r"kind:\s*Service", "a file:.*", "a file:[a-z]", "a lang:xx")),
    ],
)
def test_a_regex_keeps_its_quotes_and_spaces(raw: str, pattern: str) -> None:
    query = parse_query(raw, regex=True)
    assert (query.text, query.literals) == (pattern, ())


@pytest.mark.parametrize(
    "text",
    [
        'it fails\nwith "no such key" -"old" and kind:Service',
        "the title\nsee file:a.py and lang:go\nthe end",
        'when I apply the file that has kind:Service and lang: in it I get "boom" every time',
    ],
)
def test_a_long_text_keeps_its_own_quotes_colons_and_dashes(text: str) -> None:
    assert parse_query(text) == Query(text, is_long=True)
    around = parse_query(f"lang:go {text} -kind:test")
    assert (around.text, [found.value for found in around.filters]) == (text, ["go", "test"])


def test_an_overlong_query_is_refused() -> None:
    assert parse_query("a" * MAX_QUERY_CHARS).text
    with pytest.raises(UsageError, match=str(MAX_QUERY_CHARS)):
        parse_query("a" * (MAX_QUERY_CHARS + 1))


@given(queries | st.text(), st.booleans())
def test_any_query_parses_and_its_filters_point_back_at_it(raw: str, regex: bool) -> None:
    query = parse_query(raw, regex)
    assert all(query.literals + query.excluded)
    for found in query.filters:
        typed = raw[found.start : found.end]
        assert parse_query(typed).filters == (found._replace(start=0, end=len(typed)),)


@given(st.sampled_from(FILTER_KEYS), st.text("ab :-/", min_size=1), st.text("ab(:- ", max_size=20))
def test_a_filter_leaves_the_text_alone(key: str, value: str, text: str) -> None:
    query = parse_query(f'{text} {key}:"{value}"')
    assert query.text == parse_query(text).text
    assert [(found.key, found.value) for found in query.filters] == [(key, value)]


@pytest.mark.parametrize(
    ("value", "accepted", "refused"),
    [
        ("auth", "src/OAuth.py", "src/aut/h.py"),
        ("Auth", "src/OAuth.py", "src/auth.py"),
        ("*.py", "a/b/c.py", "a/c.pyi"),
        ("test_*", "a/test_b.py", "a/latest_b.py"),
        ("src/*.py", "pkg/src/a.py", "src/a/b.py"),
        ("src/**/*.py", "src/a.py", "srcs/a.py"),
        ("**/a/**/b.?", "x/a/y/z/b.c", "x/ab/b.c"),
        ("tests/*", "tests/a/b.py", "mytests/a.py"),
        ("tests/**", "tests/a/b.py", "tests.py"),
        ("./src", "src/a.py", "pkg/src/a.py"),
        ("/*.md", "README.md", "docs/a.md"),
        ("*.{c,h}", "a.h", "a.cc"),
        ("*.[!a-c]", "a.h", "a.c"),
        ("[slug].tsx", "pages/[slug].tsx", "pages/slug.tsx"),
        ("*a" * 30 + "b", "a" * 80 + "b", "a" * 80),
    ],
)
def test_a_file_filter_is_a_substring_or_a_glob(value: str, accepted: str, refused: str) -> None:
    assert file_matcher(value)(accepted)
    assert not file_matcher(value)(refused)


@given(st.text("a*?[]!^-\\{},/&|~", min_size=1))
def test_any_file_filter_accepts_a_path_that_holds_it(value: str) -> None:
    assert file_matcher(value)(f"x{value}x")
