"""The record that holds all that is known about a language. table.py has one for each."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from codexlens.engine.api.limits import MAX_PARSE_BYTES
from codexlens.engine.languages.masks import Mask

SOURCE_ROOTS = ("src", "lib", "Source", "Sources")
"""The folders that modules' names start from in any language."""


class Grammar(NamedTuple):
    """How to find a language's definitions."""

    package: str
    """The grammar's module, less its `tree_sitter_` prefix."""
    queries: tuple[str, ...] = ()
    """Names of files in queries/, if not just the package's name. Earlier patterns win."""
    function: str = "language"
    masks: tuple[Mask, ...] = ()
    depth: int = 100
    """No pattern starts deeper in the tree than this, which bounds the cost of deep expressions."""
    recovers: bool = True
    """After an error, indentation shows the blocks to parse again."""
    often_fails: bool = False
    """Macros or dialects put small errors in most files, so only larger ones are worth a recovery."""
    max_bytes: int = MAX_PARSE_BYTES
    """A larger file is not parsed."""


class Dialect(NamedTuple):
    """Files whose names end so take another grammar than their language's, or none, if `sign` is in them."""

    ending: str
    grammar: Grammar | None
    sign: bytes = b""


class ModuleRules(NamedTuple):
    """How a language's modules are named, and what its imports leave unsaid."""

    family: str = ""
    """Languages of one family import each other's files. A language with no family has no imports."""
    system: Literal["plain", "python", "node", "go", "cargo", "composer"] = "plain"
    """The package system, whose manifests say where imports lead and where libraries are installed."""
    endings: tuple[str, ...] = ()
    """Endings that an import leaves out."""
    index_files: tuple[str, ...] = ()
    """Names of the file that stands for its folder, less the ending."""
    root_files: tuple[str, ...] = ()
    """Names of the file at the top of a whole package, which also stands for its folder."""
    source_roots: tuple[str, ...] = SOURCE_ROOTS
    dotted: bool = False
    """Imports are names joined by `.`, `::` or `\\`, not paths."""
    exact_names: bool = False
    """An import spells a file's name exactly. Otherwise letter case, `_` and `-` may differ."""
    members: int = 0
    """How many of an import's last names may be things inside the file."""
    beside: bool = False
    """A plain name may mean a file in the importer's folder, or above it."""
    packages: bool = False
    """The module is the folder and not the file, so an import may name a whole folder."""
    declared: bool = False
    """A file declares its package, so its folders need not match it."""
    standard: tuple[str, ...] = ()
    """First names that belong to the standard library, and are common as folder names too."""

    @property
    def folder_files(self) -> tuple[str, ...]:
        return self.index_files + self.root_files

    def is_source_root(self, folder: str) -> bool:
        """Tell whether imports usually start from a folder. They do from the project's root."""
        return not folder or folder.rpartition("/")[2].lower() in map(str.lower, self.source_roots)


class Language(NamedTuple):
    """One language: its files, its comments, its grammar and its modules."""

    lexer: str
    """A Pygments alias."""
    files: tuple[str, ...]
    """Endings, with their dot, and whole file names, in lower case."""
    line_marks: tuple[str, ...] = ()
    """What starts a comment that runs to the end of the line."""
    block_marks: tuple[str, str] | None = None
    """What opens and closes a block comment."""
    aliases: tuple[str, ...] = ()
    interpreters: tuple[str, ...] = ()
    """The programs that a script's `#!` line may name, less any version."""
    extract: Callable[[bytes], bytes] | None = None
    """Blanks out all but the code, in a format that holds other text too."""
    grammar: Grammar | None = None
    dialects: tuple[Dialect, ...] = ()
    modules: ModuleRules = ModuleRules()
    is_prose: bool = False
    holds_data: bool = False
    """A large file is a dump or a program's output, whatever the grammar could find in it."""
    has_prototypes: bool = False
    """A function without a body only announces one that is defined elsewhere."""
    package_docs: tuple[str, ...] = ()
    """Files that exist to document their folder, and so come before its README."""
    folder_docs: tuple[str, ...] = ()
    """Other files whose summary is their folder's, as paths from it. `{}` stands for the folder's name."""
