"""Chooses and loads the grammar that reads a file, and picks the text that it is given."""

import re
from importlib import import_module
from typing import NamedTuple

import tree_sitter

from codexlens.engine.languages import embedded
from codexlens.engine.languages.detection import FIRST_LINE_CHARS, is_notebook, language_of
from codexlens.engine.languages.masks import apply_masks
from codexlens.engine.languages.record import Grammar
from codexlens.engine.languages.table import LANGUAGES


class Code(NamedTuple):
    """What a grammar is to read of a file. Each byte is at the offset that it has in the file."""

    language: str
    grammar: Grammar
    data: bytes

    @property
    def masked(self) -> bytes:
        """The code after the grammar's masks, which keep only the lines' numbers."""
        return apply_masks(self.grammar.masks, self.data)


def code_of(path: str, data: bytes) -> Code | None:
    """Return a file's code and the grammar that reads it, or None if it has neither."""
    name = language_of(path, data[:FIRST_LINE_CHARS].decode(errors="ignore"))
    language, lower = LANGUAGES[name], path.lower()
    fitting = (
        each for each in language.dialects if lower.endswith(each.ending) and re.search(each.sign, data)
    )
    grammar = next((dialect.grammar for dialect in fitting), language.grammar)
    if grammar is None or len(data) > grammar.max_bytes:
        return None
    extract = embedded.without_magics if is_notebook(path) else language.extract
    return Code(name, grammar, extract(data) if extract else data)


def load_grammar(grammar: Grammar) -> tree_sitter.Language:
    package = import_module(f"tree_sitter_{grammar.package}")
    return tree_sitter.Language(getattr(package, grammar.function)())


def inside_brackets(node: tree_sitter.Node) -> tree_sitter.Range:
    """Return the range between a node's first and last child, for parsing that part by itself."""
    opening, closing = node.child(0), node.child(node.child_count - 1)
    return tree_sitter.Range(opening.end_point, closing.start_point, opening.end_byte, closing.start_byte)
