"""Runs a file through its grammar and its query."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import tree_sitter

from codexlens.engine.languages.captures import Match, read_matches
from codexlens.engine.languages.grammars import code_of, inside_brackets, load_grammar
from codexlens.engine.languages.nodes import name_offset
from codexlens.engine.languages.record import Grammar
from codexlens.engine.languages.recovery import Recovery, is_derailed
from codexlens.engine.languages.structure import Structure
from codexlens.engine.languages.table import LANGUAGES

_QUERIES = Path(__file__).with_name("queries")

# Code in a macro's braces is parsed once more for each macro around it, so the nesting is bounded.
_MAX_NESTED_MACROS = 4
# A larger file of C or C++ is an amalgamation, which always has errors and is not worth three parses.
_MAX_FRAGILE_BYTES = 256 * 2**10


def parse(path: str, data: bytes, *, recover: bool = True) -> Structure:
    """Return the definitions and imports in `data`, which is UTF-8 with `\\n` line ends."""
    # Several grammars take a last line without its line break for an error.
    data = data if data.endswith(b"\n") else data + b"\n"
    code = code_of(path, data)
    if code is None or code.data.isspace():
        return Structure([], [])
    masked = code.masked
    return read_matches(_matches(code.grammar, masked, recover), masked, data, LANGUAGES[code.language])


@cache
def compiled(grammar: Grammar) -> tuple[tree_sitter.Language, tree_sitter.Query]:
    """Load a grammar and its query."""
    language = load_grammar(grammar)
    names = grammar.queries or (grammar.package,)
    source = "".join((_QUERIES / f"{name}.scm").read_text(encoding="utf-8") for name in names)
    return language, tree_sitter.Query(language, source)


def _matches(grammar: Grammar, data: bytes, recover: bool) -> Iterator[Match]:
    """Yield the query's matches in the file, and then in each part that it captured as `@code`."""
    language, query = compiled(grammar)
    cursor = tree_sitter.QueryCursor(query)
    cursor.set_max_start_depth(grammar.depth)
    parser = tree_sitter.Parser(language)
    root = parser.parse(data).root_node
    matches = cursor.matches(root)
    is_broken = root.has_error
    if grammar.often_fails:
        is_broken = len(data) <= _MAX_FRAGILE_BYTES and is_derailed(root)
    if is_broken and recover and grammar.recovers:
        # What only the first parse found still counts, since a block may make sense only among the others.
        first = [match for match in matches if "import" in match[1] or name_offset(match[1]) is not None]
        groups = Recovery(parser, data).parses(root)
        matches = _merged([*([m for tree in trees for m in cursor.matches(tree)] for trees in groups), first])
    parts = [(matches, 0)]
    while parts:
        matches, nesting = parts.pop()
        for match in matches:
            if "code" not in match[1]:
                yield match
            elif nesting < _MAX_NESTED_MACROS:
                parser.included_ranges = [inside_brackets(match[1]["code"][0])]
                parts.append((cursor.matches(parser.parse(data).root_node), nesting + 1))


def _merged(readings: list[list[Match]]) -> list[Match]:
    """Return the matches of several readings of one text. Each name is left to the first that has it."""
    merged: list[Match] = []
    for matches in readings:
        named = {name_offset(captures) for _, captures in merged} - {None}
        merged += [match for match in matches if name_offset(match[1]) not in named]
    return merged
