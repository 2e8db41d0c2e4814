"""The language table."""

import pytest
from pygments.lexers import find_lexer_class_by_name

from codexlens.engine.api.errors import UsageError
from codexlens.engine.languages.detection import language_of, resolve_language
from codexlens.engine.languages.table import LANGUAGES


@pytest.mark.parametrize(
    ("path", "language"),
    [
        ("src/App.TSX", "typescript"),
        ("include/ring.h", "c"),
        ("tools/Makefile", "make"),
        ("CMakeLists.txt", "cmake"),
        (".github/ci.yml", "yaml"),
        ("lib.py/LICENSE", "text"),
        ("go", "text"),
    ],
)
def test_a_file_name_gives_the_language(path, language):
    assert language_of(path) == language


@pytest.mark.parametrize(
    ("name", "language"),
    [("Python", "python"), ("py", "python"), (".ts", "typescript"), ("c++", "cpp"), ("C#", "csharp")],
)
def test_aliases_and_endings_name_a_language(name, language):
    assert resolve_language(name) == language


def test_an_unknown_language_is_refused_with_the_valid_ones():
    with pytest.raises(UsageError, match=r"Unknown language: klingon.*python"):
        resolve_language("klingon")


@pytest.mark.parametrize("name", LANGUAGES)
def test_each_row_is_reachable_and_has_a_lexer(name):
    assert resolve_language(name) == name
    assert {language_of(file) for file in LANGUAGES[name].files} == {name}
    assert find_lexer_class_by_name(LANGUAGES[name].lexer)
