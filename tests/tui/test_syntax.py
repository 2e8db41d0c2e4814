"""Colouring source a block at a time."""

from pathlib import Path

from codexlens.app.tui.preview.content import StyledSpan
from codexlens.app.tui.preview.source import SourceContent
from codexlens.app.tui.preview.syntax import highlight
from codexlens.engine import Location
from codexlens.engine.languages.table import LANGUAGES


def test_every_language_has_a_lexer_whose_spans_lie_within_their_lines():
    lines = ["# 日本語", "", 'let x = "a"; // b', "```python", "def f(): pass", "```"]
    for language in LANGUAGES:
        for line, spans in zip(lines, highlight(lines, language, "file", at_top=True), strict=True):
            assert all(0 <= span.start < span.end <= len(line) for span in spans), language


def test_php_is_coloured_far_from_its_opening_tag():
    assert StyledSpan(0, 6, "keyword") in highlight(["return 1;"], "php", "a.php", at_top=False)[0]


def test_a_view_that_starts_inside_a_long_string_knows_it(indexed):
    function = 'def f{}():\n    """\n' + "    if not code\n" * 60 + '    """\n    return 1\n'
    project = indexed({"a.py": "".join(map(function.format, range(20)))})
    content = SourceContent(Location(Path(), "a.py"), project.document("a.py"))
    inside, after = 64 * 10 + 30, 64 * 10 + 63
    content.colour(inside, after)
    assert {span.role for span in content.spans(inside)} == {"string"}
    assert StyledSpan(4, 10, "keyword") in content.spans(after)
