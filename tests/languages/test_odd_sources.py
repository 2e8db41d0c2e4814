"""Broken, huge and oddly laid out sources."""

import pytest
from hypothesis import given, settings, strategies as st

from codexlens.engine.languages.parser import parse
from codexlens.engine.languages.table import LANGUAGES
from tests.languages.outline import Outline

ENDINGS = [language.files[0] for language in LANGUAGES.values() if language.grammar]
FRAGMENTS = [
    *("def ", "class ", "fn ", "func ", "fun ", "function ", "struct ", "import ", "typedef ", "int ", "end"),
    *("a", "B", "é", "LIB_API ", "m! ", "#", "# ", "//", "/*", "*/", '"""', "@", "::", ".", ",", " = "),
    *("(", ")", "()", "{", "}", ":", ";", "\n", "\n", "    "),
]


def test_a_file_without_a_grammar_has_no_structure():
    assert parse("ci.ini", b"def load(): pass\n") == ([], [])


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.py", "def before(): pass\nx = = 1\ndef after(): pass\n"),
        ("a.c", "int before(void) {}\nint 3 = ;\nint after(void) {}\n"),
        ("a.ts", "function before() {}\nconst x = (1 +;\nfunction after() {}\n"),
    ],
)
def test_a_syntax_error_leaves_the_other_symbols(path, source):
    assert {"function before 1-1", "function after 3-3"} <= set(Outline(path, source).rows)


def test_only_line_feeds_end_a_line():
    source = "# form\x0cfeed, separator\u2028, next\x85\n\ndef load(): pass"
    assert parse("a.py", source.encode()).definitions[0].line == 3


def test_a_deep_expression_is_read_past():
    source = "x = " + "f(" * 3000 + ")" * 3000 + "\ndef after(): pass\n"
    assert Outline("a.py", source).rows == ["variable x 1-1", "function after 2-2"]


def test_fifty_thousand_definitions_on_one_line():
    outline = Outline("a.min.js", "".join(f"function f{number}(){{}}" for number in range(50_000)))
    assert len(outline.definitions) == 50_000
    assert len(outline.signature("f49999")) <= 200


def test_a_trailing_comment_is_not_the_next_definitions_doc():
    assert Outline("a.c", "int a; /* about a */\nint b; // about b\nint c;\n").docs == {}


def test_a_comment_beyond_a_blank_line_is_no_doc():
    assert Outline("a.go", "package a\n// A section.\n\nfunc f() {}\n").docs == {}


@pytest.mark.parametrize("ending", ENDINGS)
@settings(max_examples=40)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join))
def test_lines_are_in_order_whatever_the_text(ending, source):
    for found in parse(f"a{ending}", source.encode()).definitions:
        assert 1 <= found.start_line <= found.line <= found.signature_end <= found.end_line
        assert found.line <= source.count("\n") + 1
