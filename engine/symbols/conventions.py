"""How each language's imports name files. A language without a row has no imports."""

from typing import NamedTuple


class Convention(NamedTuple):
    """What an import leaves unsaid. Lists are separated by spaces."""

    family: str
    """Languages of one family import each other's files."""
    endings: str = ""
    """Endings that an import leaves out."""
    index_files: str = ""
    """Names of the file that stands for its folder."""
    dotted: bool = True
    """Imports are names joined by `.`, `::` or `\\`, not paths."""
    members: int = 0
    """How many of the last names may be things inside the file."""
    beside: bool = False
    """A plain name may mean a file in the importer's folder, or above it."""
    folders: bool = False
    """An import may name a whole folder."""
    declared: bool = False
    """A file declares its package, so its folders need not match it."""
    manifest: str = ""
    """The file that gives a package of the project its name."""
    standard: str = ""
    """First names that belong to the standard library, and are common as folder names too."""


_C = Convention("c", dotted=False, beside=True)
_JVM = Convention(
    "jvm", ".java .kt .scala", members=2, folders=True, declared=True, standard="java javax kotlin scala"
)
_SCRIPT = Convention(
    "script",
    ".ts .tsx .js .jsx .mts .mjs .cts .cjs .d.ts .json .vue",
    index_files="index",
    dotted=False,
    manifest="package.json",
)

CONVENTIONS = {
    "bash": Convention("bash", dotted=False, beside=True),
    "c": _C,
    "cpp": _C,
    "csharp": Convention("csharp", ".cs", folders=True, standard="System"),
    "elixir": Convention("elixir", ".ex .exs"),
    "go": Convention("go", dotted=False, folders=True, manifest="go.mod"),
    "haskell": Convention("haskell", ".hs"),
    "java": _JVM,
    "javascript": _SCRIPT,
    "kotlin": _JVM,
    "lua": Convention("lua", ".lua", index_files="init"),
    "php": Convention("php", ".php", beside=True, declared=True),
    "python": Convention("python", ".py .pyi", index_files="__init__", members=1, beside=True),
    "ruby": Convention("ruby", ".rb", dotted=False),
    "rust": Convention("rust", ".rs", index_files="mod lib main", members=9, manifest="Cargo.toml"),
    "scala": _JVM,
    "swift": Convention("swift", folders=True, members=1),
    "typescript": _SCRIPT,
    "zig": Convention("zig", dotted=False, beside=True),
}

PACKAGE_NAMES = {
    "package.json": r'"name"\s*:\s*"([^"]+)"',
    "go.mod": r'(?m)^module\s+"?([^\s"]+)',
    "Cargo.toml": r'(?s)\[package\].*?\nname\s*=\s*"([^"]+)"',
}
"""Where each manifest holds the name."""

SOURCE_ROOTS = frozenset({"", "src", "lib", "include", "lua", "source", "sources", "python", "java"})
"""Lower-case names of the folders that imports usually start from."""


def family_of(language: str) -> str:
    return CONVENTIONS[language].family if language in CONVENTIONS else language
