"""Runs a file through its grammar and its query."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

import tree_sitter

from codexlens.engine.languages.captures import Match, read_matches
from codexlens.engine.languages.record import Grammar
from codexlens.engine.languages.structure import Structure
from codexlens.engine.languages.table import LANGUAGES, code_of

_QUERIES = Path(__file__).with_name("queries")

# Code in a macro's braces is parsed once more for each macro around it, so the nesting is bounded.
_MAX_NESTED_MACROS = 4


def parse(path: str, data: bytes) -> Structure:
    """Return the definitions and imports in `data`, which is UTF-8 with `\\n` line ends."""
    # Several grammars take a last line without its line break for an error.
    data = data if data.endswith(b"\n") else data + b"\n"
    code = code_of(path, data)
    if code is None or code.data.isspace():
        return Structure([], [])
    masked = code.data
    for mask in code.grammar.masks:
        masked = mask.apply(masked)
    return read_matches(_matches(code.grammar, masked), masked, data, LANGUAGES[code.language])


@cache
def _compile(grammar: Grammar) -> tuple[tree_sitter.Language, tree_sitter.Query]:
    package = import_module(f"tree_sitter_{grammar.package}")
    language = tree_sitter.Language(getattr(package, grammar.function)())
    names = grammar.queries or (grammar.package,)
    source = "".join((_QUERIES / f"{name}.scm").read_text(encoding="utf-8") for name in names)
    return language, tree_sitter.Query(language, source)


def _matches(grammar: Grammar, data: bytes) -> Iterator[Match]:
    """Yield the query's matches in the file, and then in each part that it captured as `@code`."""
    language, query = _compile(grammar)
    cursor = tree_sitter.QueryCursor(query)
    cursor.set_max_start_depth(grammar.depth)
    parts: list[tuple[list[tree_sitter.Range], int]] = [([], 0)]
    while parts:
        ranges, nesting = parts.pop()
        tree = tree_sitter.Parser(language, included_ranges=ranges).parse(data)
        for match in cursor.matches(tree.root_node):
            if "code" not in match[1]:
                yield match
            elif nesting < _MAX_NESTED_MACROS:
                parts.append(([_inside_brackets(match[1]["code"][0])], nesting + 1))


def _inside_brackets(node: tree_sitter.Node) -> tree_sitter.Range:
    opening, closing = node.child(0), node.child(node.child_count - 1)
    return tree_sitter.Range(opening.end_point, closing.start_point, opening.end_byte, closing.start_byte)
