"""Markdown headings as definitions."""

from tests.languages.outline import Outline


def test_headings_span_their_sections_and_nest_by_level():
    outline = Outline(
        "guide.md",
        """
        # Guide

        ### Deep ###

        ```sh
        # a comment in code
        ```

        Using C#
        --------

        Text.

        # Index
        """,
    )
    assert outline.rows == [
        "heading Guide 1-12",
        "heading Guide::Deep 3-7",
        "heading Guide::Using C# 9-12",
        "heading Index 14-14",
    ]


def test_front_matter_is_no_heading():
    assert Outline("a.md", "---\ntitle: A\n---\n# Start\n").rows == ["heading Start 4-4"]
