"""The closed sets of names that users type: modes, roles, page types and symbol kinds."""

from collections.abc import Collection

from codexlens.engine.api.errors import UsageError

MODES = ("auto", "hybrid", "exact", "fuzzy", "vector", "pure-vector", "symbol", "path", "regex")
MODE_ALIASES = {"text": "exact", "fulltext": "exact", "concept": "vector", "semantic": "vector"}
COMMITS_MODE = "commits"
"""It searches commit messages, where each of MODES searches the files."""
MODE_NAMES = (*MODES, COMMITS_MODE, *MODE_ALIASES)
ROLES = ("implementation", "test", "config", "doc")
REFERENCE_KINDS = ("definition", "import", "call", "mention")
RELATIONS = ("callers", "callees", "implementations", "bases")
PAGE_TYPES = ("file_page", "module_page", "doc_page", "decision")
SYMBOL_KINDS = (
    "function",
    "method",
    "class",
    "struct",
    "interface",
    "trait",
    "enum",
    "type",
    "module",
    "macro",
    "constant",
    "variable",
    "property",
    "heading",
    "test_case",
    "key",
    "selector",
)
TYPE_KINDS = frozenset({"class", "struct", "interface", "trait", "enum", "type", "module"})
CALLABLE_KINDS = frozenset({"function", "method"})
LABEL_KINDS = frozenset({"heading", "test_case", "key", "selector"})
"""Their names label a part of a file, and no code uses them. They come after all other definitions."""
TRAILING_KINDS = LABEL_KINDS - {"heading"}
"""These are so many that in a search they follow even the code whose name only holds the word."""


def one_of(what: str, value: str, valid: Collection[str]) -> str:
    """Return `value` in lower case, or refuse it by naming the valid ones."""
    if value.lower() not in valid:
        raise UsageError("bad_value", f"Unknown {what}: {value}. Valid values: {', '.join(valid)}.")
    return value.lower()


def resolve_mode(name: str) -> str:
    """Return the mode that `name` or its alias stands for."""
    name = one_of("mode", name, MODE_NAMES)
    return MODE_ALIASES.get(name, name)
