"""Identifiers split into parts, and the index and the query agree on their terms."""

import pytest
from hypothesis import given, strategies as st

from codexlens.engine.indexing.workers.lexicon import Lexicon, split_words
from codexlens.engine.indexing.workers.ragged import from_lists
from codexlens.engine.languages.names import qualified_name
from codexlens.engine.languages.words import (
    initials_of,
    parts_of,
    search_words,
    split_identifier,
    stem,
    whole_term,
)

pieces = st.from_regex(r"[a-z]{2,8}", fullmatch=True)
texts = st.text(st.sampled_from("abcXYZ019_ .-éÉßЖж配置ｆ"), max_size=30)


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("getAuthToken", ["get", "auth", "token"]),
        ("HTTPServer", ["http", "server"]),
        ("parseURLs", ["parse", "urls"]),
        ("__init__", ["init"]),
        ("MAX_RETRY_COUNT", ["max", "retry", "count"]),
        ("sha256sum", ["sha", "256", "sum"]),
        ("größeÄndern", ["grösse", "ändern"]),
    ],
)
def test_a_name_splits_where_people_see_its_words(name, parts):
    assert split_identifier(name) == parts


@given(st.lists(pieces, min_size=2, max_size=5))
def test_every_naming_style_gives_the_same_parts_and_whole(words):
    styles = ["_".join(words), "_".join(words).upper(), words[0] + "".join(map(str.title, words[1:]))]
    assert [split_identifier(name) for name in styles] == [words] * 3
    assert len({whole_term(name) for name in styles}) == 1
    assert {initials_of(name) for name in styles} == {"".join(word[0] for word in words)}


@given(st.from_regex(r"[A-Za-z0-9_]{1,30}", fullmatch=True))
def test_splitting_loses_only_underscores(name):
    assert "".join(split_identifier(name)) == name.replace("_", "").lower()


@given(texts)
def test_a_text_is_indexed_under_every_term_that_it_is_searched_by(text):
    lexicon = Lexicon()
    words = from_lists([lexicon.numbered(split_words(text.encode()))])
    indexed = set(lexicon.spelt(lexicon.terms_of(words).values))
    for word in search_words(text):
        assert {*map(stem, parts_of(word)), whole_term(word)} - {""} <= indexed


@pytest.mark.parametrize(
    ("path", "container", "name", "qualified"),
    [
        ("src/flask/app.py", "Flask", "run", "flask.app.Flask.run"),
        ("src/flask/__init__.py", "", "create", "flask.create"),
        ("render/json.go", "JSON", "Render", "render.JSON.Render"),
        ("core/src/main/java/com/shop/Cart.java", "Cart", "add", "com.shop.Cart.add"),
        ("lib/core/Axios.js", "Axios", "get", "core.Axios.get"),
    ],
)
def test_a_qualified_name_reads_as_its_language_writes_it(path, container, name, qualified):
    assert qualified_name(path, container, name, "method") == qualified
