"""Colouring source a block at a time."""

from pathlib import Path

from codexlens.app.tui.preview.highlight import highlight
from codexlens.app.tui.preview.sheet import Span
from codexlens.app.tui.preview.source import SourceSheet
from codexlens.app.tui.state import Place
from codexlens.engine.languages.table import LANGUAGES


def test_every_language_has_a_lexer_whose_spans_lie_within_their_lines():
    lines = ["# 日本語", "", 'let x = "a"; // b', "```python", "def f(): pass", "```"]
    for language in LANGUAGES:
        for line, spans in zip(lines, highlight(lines, language, "file", at_top=True), strict=True):
            assert all(0 <= span.start < span.end <= len(line) for span in spans), language


def test_php_is_coloured_far_from_its_opening_tag():
    assert Span(0, 6, "keyword") in highlight(["return 1;"], "php", "a.php", at_top=False)[0]


def test_a_view_that_starts_inside_a_long_string_knows_it(indexed):
    function = 'def f{}():\n    """\n' + "    if not code\n" * 60 + '    """\n    return 1\n'
    project = indexed({"a.py": "".join(map(function.format, range(20)))})
    sheet = SourceSheet(Place(Path(), "a.py"), project.document("a.py"))
    inside, after = 64 * 10 + 30, 64 * 10 + 63
    sheet.colour(inside, after)
    assert {span.role for span in sheet.spans(inside)} == {"string"}
    assert Span(4, 10, "keyword") in sheet.spans(after)
