"""What a grammar finds in a file. Lines count from 1, and ranges include both ends."""

from typing import NamedTuple


class Definition(NamedTuple):
    """A named thing that a file defines."""

    name: str
    kind: str
    container: str
    """The enclosing names (class, receiver, namespace) joined by `::`, or empty."""
    line: int
    """Where the name is."""
    start_line: int
    """Takes in the doc comment and the decorators."""
    end_line: int
    signature_end: int
    doc_start: int
    """With `doc_end`, the lines of the doc comment or docstring. Both are 0 if there is none."""
    doc_end: int
    start_column: int = 0
    """With `end_column`, its first and last character, where it shares that line with other code. Else 0."""
    end_column: int = 0
    overload: int = 0
    """How many earlier definitions in the file have the same container and name."""


class Import(NamedTuple):
    """A module as the file spells it, and the lines of the statement that imports it."""

    module: str
    line: int
    end_line: int


class Structure(NamedTuple):
    """A file's definitions (in source order, outer before inner) and its imports."""

    definitions: list[Definition]
    imports: list[Import]
