"""The language table: which files are in which language, and the grammar that reads them."""

from typing import NamedTuple

from codexlens.engine.api.vocabulary import one_of
from codexlens.engine.languages import masks
from codexlens.engine.languages.masks import Mask


class Grammar(NamedTuple):
    """How to find a language's definitions."""

    package: str
    """The grammar's module, less its `tree_sitter_` prefix."""
    queries: str = ""
    """Names of files in queries/, if not just the package's name. Earlier patterns win."""
    function: str = "language"
    masks: tuple[Mask, ...] = ()
    depth: int = 100
    """No pattern starts deeper in the tree than this, which bounds the cost of deep expressions."""


class Language(NamedTuple):
    """One row of the table. Lists are separated by spaces."""

    lexer: str
    """A Pygments alias."""
    files: str
    """Endings, with their dot, and whole file names, in lower case."""
    comments: str = ""
    """What starts a comment. Each mark but C's `/*` starts one that runs to the end of the line."""
    grammar: Grammar | None = None
    aliases: str = ""
    block: tuple[str, str] | None = None
    """What opens and closes a block comment, if it is not C's."""

    @property
    def line_marks(self) -> tuple[str, ...]:
        return tuple(mark for mark in self.comments.split() if mark != "/*")

    @property
    def block_marks(self) -> tuple[str, str] | None:
        return ("/*", "*/") if "/*" in self.comments else self.block


_SLASHES = "// /*"
_C = Grammar("c", masks=masks.C, depth=8)
_CPP = Grammar("cpp", "cpp c", masks=masks.CPP)
_TYPESCRIPT = Grammar("typescript", "typescript ecmascript", "language_typescript")

LANGUAGES: dict[str, Language] = {
    "bash": Language("bash", ".sh .bash .zsh .ksh .bats .bashrc .zshrc", "#", Grammar("bash"), "shell"),
    "c": Language("c", ".c .h", _SLASHES, _C),
    "cpp": Language("cpp", ".cc .cpp .cxx .c++ .hh .hpp .hxx .ipp .inl .cu .cuh .ino", _SLASHES, _CPP),
    "csharp": Language("csharp", ".cs .csx", _SLASHES, Grammar("c_sharp", "csharp"), "c#"),
    "elixir": Language("elixir", ".ex .exs", "#", Grammar("elixir")),
    "go": Language("go", ".go", _SLASHES, Grammar("go"), "golang"),
    "haskell": Language(
        "haskell", ".hs", "--", Grammar("haskell", masks=masks.CONDITIONALS), block=("{-", "-}")
    ),
    "java": Language("java", ".java", _SLASHES, Grammar("java")),
    "javascript": Language(
        "javascript", ".js .jsx .mjs .cjs", _SLASHES, Grammar("javascript", "javascript ecmascript")
    ),
    "kotlin": Language("kotlin", ".kt .kts", _SLASHES, Grammar("kotlin", masks=masks.KOTLIN)),
    "lua": Language("lua", ".lua", "--", Grammar("lua"), block=("--[[", "]]")),
    "markdown": Language("markdown", ".md .markdown .mdx", "", Grammar("markdown")),
    "php": Language("php", ".php .phtml", _SLASHES, Grammar("php", function="language_php")),
    "python": Language("python", ".py .pyi .pyw", "#", Grammar("python", masks=masks.PYTHON)),
    "ruby": Language("ruby", ".rb .rake .gemspec .ru gemfile rakefile", "#", Grammar("ruby")),
    "rust": Language("rust", ".rs", _SLASHES, Grammar("rust")),
    "scala": Language("scala", ".scala .sc .sbt", _SLASHES, Grammar("scala")),
    "swift": Language("swift", ".swift", _SLASHES, Grammar("swift")),
    "typescript": Language("typescript", ".ts .tsx .mts .cts", _SLASHES, _TYPESCRIPT),
    "zig": Language("zig", ".zig", "//", Grammar("zig")),
    # Searchable and highlighted, without symbols.
    "assembly": Language("gas", ".s .asm", _SLASHES),
    "clojure": Language("clojure", ".clj .cljs .cljc", ";"),
    "cmake": Language("cmake", ".cmake cmakelists.txt", "#"),
    "css": Language("scss", ".css .scss .less .tcss", _SLASHES),
    "dart": Language("dart", ".dart", _SLASHES),
    "docker": Language("docker", ".dockerfile dockerfile containerfile", "#"),
    "erlang": Language("erlang", ".erl .hrl", "%"),
    "graphql": Language("graphql", ".graphql .gql", "#"),
    "groovy": Language("groovy", ".groovy .gradle jenkinsfile", _SLASHES),
    "html": Language("html", ".html .htm .vue .svelte"),
    "ini": Language("ini", ".ini .cfg .conf .properties .editorconfig", "# ;"),
    "json": Language("json", ".json .jsonc .jsonl .ipynb"),
    "make": Language("make", ".mk makefile gnumakefile kbuild", "#"),
    "objective-c": Language("objective-c", ".m .mm", _SLASHES, aliases="objc"),
    "perl": Language("perl", ".pl .pm", "#"),
    "powershell": Language("powershell", ".ps1 .psm1", "#"),
    "protobuf": Language("protobuf", ".proto", _SLASHES),
    "r": Language("r", ".r", "#"),
    "rst": Language("rst", ".rst"),
    "sql": Language("sql", ".sql", "-- /*"),
    "tcl": Language("tcl", ".tcl", "#"),
    "terraform": Language("terraform", ".tf .hcl", "# // /*"),
    "text": Language("text", ".txt"),
    "toml": Language("toml", ".toml", "#"),
    "xml": Language("xml", ".xml .xsd .svg .csproj .plist"),
    "yaml": Language("yaml", ".yaml .yml", "#"),
}

DIALECTS: dict[str, tuple[bytes, Grammar]] = {
    ".tsx": (b"", _TYPESCRIPT._replace(function="language_tsx")),
    ".h": (
        rb"\n[ \t]*+(?:template ?<|namespace [\w:]* ?\n?\{|class \w[\w ]*+[:{\n]|public:\n|using \w+ =)",
        _CPP,
    ),
}
"""Endings that take another grammar than their language's, when the text matches a pattern."""

_BY_FILE = {file: name for name, language in LANGUAGES.items() for file in language.files.split()}


def ending_of(path: str) -> str:
    """Return the file's last ending in lower case, with its dot."""
    _, dot, ending = path.rpartition("/")[2].rpartition(".")
    return dot and dot + ending.lower()


def language_of(path: str) -> str:
    """Return the name of the file's language, or `text`."""
    return _BY_FILE.get(path.rpartition("/")[2].lower()) or _BY_FILE.get(ending_of(path), "text")


def resolve_language(name: str) -> str:
    """Return the language that a name, an alias or a file ending stands for."""
    wanted = name.lower().removeprefix(".")
    for known, language in LANGUAGES.items():
        if wanted in language.aliases.split():
            return known
    return _BY_FILE.get(f".{wanted}") or _BY_FILE.get(wanted) or one_of("language", name, sorted(LANGUAGES))
