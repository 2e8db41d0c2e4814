"""Chunks follow definitions and cover every line."""

from hypothesis import given, strategies as st

from codexlens.engine.api.vocabulary import SYMBOL_KINDS
from codexlens.engine.languages.chunks import MAX_DEFINITION_LINES, chunk
from codexlens.engine.languages.parser import parse
from codexlens.engine.languages.structure import Definition


def chunks_of(path, source):
    definitions = parse(path, source.encode()).definitions
    return [
        (start, end, definitions[owner].name if owner >= 0 else None)
        for start, end, owner in chunk(definitions, source.count("\n"))
    ]


def test_each_function_is_a_chunk_with_its_comment_and_the_gap_below():
    source = "import os\n\n\n# About a.\ndef a():\n    pass\n\n\ndef b():\n    pass\n"
    assert chunks_of("a.py", source) == [(1, 3, None), (4, 8, "a"), (9, 10, "b")]


def test_a_class_keeps_its_head_and_what_is_left():
    source = "class A:\n    x = 1\n\n    def m(self):\n        pass\n\n    y = 2\n"
    assert chunks_of("a.py", source) == [(1, 3, "A"), (4, 5, "m"), (6, 7, "A")]


def test_a_nested_function_stays_in_a_short_one():
    source = "def outer():\n    def inner():\n        pass\n    return inner\n"
    assert chunks_of("a.py", source) == [(1, 4, "outer")]


def test_a_nested_function_leaves_a_long_one():
    source = "def outer():\n    def inner():\n        pass\n" + "    step()\n" * 49
    assert chunks_of("a.py", source) == [(1, 1, "outer"), (2, 3, "inner"), (4, 52, "outer")]


def test_a_long_function_is_cut_evenly():
    source = "def long():\n" + "    step()\n" * 119
    assert chunks_of("a.py", source) == [(1, 40, "long"), (41, 80, "long"), (81, 120, "long")]


def test_macros_and_prototypes_merge():
    source = "".join(f"#define REG_{n} {n}\nint read_{n}(void);\n" for n in range(30))
    assert chunks_of("a.h", source) == [(1, 30, None), (31, 60, None)]


def test_a_section_is_a_chunk():
    assert chunks_of("a.md", "# A\ntext\n\n## B\ntext\n") == [(1, 3, "A"), (4, 5, "B")]


def test_plain_text_gets_windows():
    assert chunks_of("a.txt", "word\n" * 80) == [(1, 40, None), (41, 80, None)]


@st.composite
def definitions(draw):
    start, line, signature_end, end = sorted(draw(st.lists(st.integers(1, 200), min_size=4, max_size=4)))
    return Definition("a", draw(st.sampled_from(SYMBOL_KINDS)), "", line, start, end, signature_end, 0, 0)


@given(st.lists(definitions(), max_size=20), st.integers(0, 220))
def test_every_line_is_in_exactly_one_chunk(found, line_count):
    found.sort(key=lambda definition: (definition.start_line, -definition.end_line))
    chunks = chunk(found, line_count)
    lines = [line for start, end, _ in chunks for line in range(start, end + 1)]
    assert lines == list(range(1, line_count + 1))
    for start, end, owner in chunks:
        assert 0 <= end - start < MAX_DEFINITION_LINES + 10
        assert owner == -1 or found[owner].start_line <= start <= found[owner].end_line
