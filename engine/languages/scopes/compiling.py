"""A grammar with its scope queries, which take longer to compile than most jumps take."""

import threading

import tree_sitter

from codexlens.engine.languages.embedded import blank
from codexlens.engine.languages.grammars import Code, code_of, load_grammar
from codexlens.engine.languages.masks import MACROS
from codexlens.engine.languages.record import Grammar
from codexlens.engine.languages.scopes.rules import ScopeRules, rules_in
from codexlens.engine.languages.table import TSX

_TAGS = ("define", "scope", "package", "return", "narrow", "bound", "code")


class CompiledRules:
    """A grammar with its queries."""

    def __init__(self, grammar: Grammar, rules: ScopeRules) -> None:
        self.rules = rules
        self.masks = [mask._replace(shrink=blank) for mask in grammar.masks if mask in MACROS]
        self.language = load_grammar(grammar)
        self.declarations = query = tree_sitter.Query(self.language, rules.query("declarations"))
        self.expressions = tree_sitter.Query(self.language, rules.query("expressions"))
        self.settings = [query.pattern_settings(pattern) for pattern in range(query.pattern_count)]
        captures = map(query.capture_name, range(query.capture_count))
        self.tags = frozenset(name for name in captures if name.partition(".")[0] in _TAGS)


_COMPILING = threading.Lock()
_COMPILED: dict[Grammar, CompiledRules | None] = {}


def compiled_for(code: Code) -> CompiledRules | None:
    """Return the compiled rules that read some code, or None if its language has none."""
    grammar = _grammar_of(code)
    with _COMPILING:
        if grammar not in _COMPILED:
            rules = rules_in(grammar.package)
            _COMPILED[grammar] = CompiledRules(grammar, rules) if rules else None
    return _COMPILED[grammar]


def start_compiling(path: str) -> None:
    """Compile a file's queries on a thread, beside the caller's other work. tree-sitter frees the GIL."""
    code = code_of(path, b"")
    if code and _grammar_of(code) not in _COMPILED:
        threading.Thread(target=compiled_for, args=[code], name="compile-queries").start()


def _grammar_of(code: Code) -> Grammar:
    # TSX is a superset of JavaScript, so the two languages share their queries.
    return TSX if code.language == "javascript" else code.grammar
