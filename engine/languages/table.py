"""The language table: one record for each language."""

from codexlens.engine.languages import embedded, masks
from codexlens.engine.languages.record import SOURCE_ROOTS, Dialect, Grammar, Language, ModuleRules

_HASH, _SLASHES, _DASHES, _STARS = ("#",), ("//",), ("--",), ("/*", "*/")

_CPP = Grammar("cpp", ("cpp", "c"), often_fails=True, masks=masks.CPP)
_SIGN_OF_CPP = (
    rb"\n[ \t]*+(?:template ?<|namespace [\w:]* ?\n?\{|class \w[\w ]*+[:{\n]|public:\n|using \w+ =)"
)
_OBJC = Grammar("objc", ("objc", "c"), often_fails=True, masks=masks.OBJC)
_SIGN_OF_OBJC = rb"\n@(?:end|class)\b"
_SIGN_OF_MATLAB = rb"\A\s*+(?:%|function\b|classdef\b)"
_TYPESCRIPT = Grammar("typescript", ("typescript", "ecmascript"), "language_typescript")
TSX = _TYPESCRIPT._replace(function="language_tsx")

_PAGES = ModuleRules(index_files=("index",))
_INCLUDES = ModuleRules("c", endings=(".cppm", ".ixx"), source_roots=(*SOURCE_ROOTS, "include"), beside=True)
_JVM = ModuleRules(
    "jvm",
    endings=(".java", ".kt", ".scala"),
    source_roots=(*SOURCE_ROOTS, "java", "kotlin", "scala"),
    dotted=True,
    members=2,
    packages=True,
    declared=True,
    standard=("java", "javax", "kotlin", "scala"),
)
_NODE = ModuleRules(
    "script",
    system="node",
    endings=(
        ".ts",
        ".tsx",
        ".js",
        ".jsx",
        ".mts",
        ".mjs",
        ".cts",
        ".cjs",
        ".d.ts",
        ".json",
        ".vue",
        ".svelte",
    ),
    index_files=("index",),
)
_COMPONENT = Language(
    "html", (), _SLASHES, _STARS, extract=embedded.component_scripts, grammar=_TYPESCRIPT, modules=_NODE
)

# A larger style sheet is a build's output, and larger JSON, YAML or TOML is data.
_MAX_STYLE_BYTES = 256 * 2**10
_MAX_CONFIG_BYTES = 64 * 2**10


def _keys(package: str) -> Grammar:
    return Grammar(package, depth=24, recovers=package == "yaml", max_bytes=_MAX_CONFIG_BYTES)


LANGUAGES: dict[str, Language] = {
    "astro": _COMPONENT._replace(files=(".astro",)),
    "bash": Language(
        "bash",
        (".sh", ".bash", ".zsh", ".ksh", ".bats", ".bashrc", ".zshrc"),
        _HASH,
        aliases=("shell",),
        interpreters=("sh", "bash", "zsh", "ksh", "dash", "ash", "bats"),
        grammar=Grammar("bash"),
        modules=ModuleRules("bash", beside=True),
    ),
    "c": Language(
        "c",
        (".c", ".h"),
        _SLASHES,
        _STARS,
        grammar=Grammar("c", often_fails=True, masks=masks.C, depth=10),
        dialects=(
            Dialect(".h", _OBJC, _SIGN_OF_OBJC),
            Dialect(".h", _CPP, _SIGN_OF_CPP),
        ),
        modules=_INCLUDES,
        has_prototypes=True,
    ),
    "cpp": Language(
        "cpp",
        (
            ".cc",
            ".cpp",
            ".cxx",
            ".c++",
            ".hh",
            ".hpp",
            ".hxx",
            ".ipp",
            ".inl",
            ".cu",
            ".cuh",
            ".ino",
            ".cppm",
            ".ixx",
            ".ccm",
            ".cxxm",
            ".mpp",
            ".tpp",
        ),
        _SLASHES,
        _STARS,
        grammar=_CPP,
        modules=_INCLUDES,
        has_prototypes=True,
    ),
    "csharp": Language(
        "csharp",
        (".cs", ".csx"),
        _SLASHES,
        _STARS,
        aliases=("c#",),
        grammar=Grammar("c_sharp", ("csharp",)),
        modules=ModuleRules("csharp", endings=(".cs",), dotted=True, packages=True, standard=("System",)),
    ),
    "css": Language(
        "scss",
        (".css", ".scss", ".less", ".tcss"),
        _SLASHES,
        _STARS,
        grammar=Grammar("css", often_fails=True, masks=masks.CSS, max_bytes=_MAX_STYLE_BYTES),
        dialects=(Dialect(".min.css", None),),
        modules=ModuleRules("css", endings=(".css", ".scss", ".less"), beside=True),
        holds_data=True,
    ),
    "dart": Language(
        "dart",
        (".dart",),
        _SLASHES,
        _STARS,
        interpreters=("dart",),
        grammar=Grammar("dart"),
        modules=ModuleRules("dart", beside=True),
    ),
    "elixir": Language(
        "elixir",
        (".ex", ".exs"),
        _HASH,
        interpreters=("elixir",),
        grammar=Grammar("elixir"),
        modules=ModuleRules("elixir", endings=(".ex", ".exs"), dotted=True),
        folder_docs=("../{}.ex",),
    ),
    "go": Language(
        "go",
        (".go",),
        _SLASHES,
        _STARS,
        aliases=("golang",),
        grammar=Grammar("go"),
        modules=ModuleRules("go", system="go", packages=True),
        package_docs=("doc.go",),
        folder_docs=("{}.go",),
    ),
    "haskell": Language(
        "haskell",
        (".hs",),
        _DASHES,
        ("{-", "-}"),
        interpreters=("runghc", "runhaskell", "stack"),
        grammar=Grammar("haskell", masks=masks.CONDITIONALS),
        modules=ModuleRules("haskell", endings=(".hs",), dotted=True, exact_names=True),
    ),
    "html": _COMPONENT._replace(
        files=(".html", ".htm"), extract=embedded.page_scripts, grammar=TSX, holds_data=True
    ),
    "java": Language(
        "java",
        (".java",),
        _SLASHES,
        _STARS,
        grammar=Grammar("java"),
        modules=_JVM,
        package_docs=("package-info.java",),
    ),
    "javascript": Language(
        "javascript",
        (".js", ".jsx", ".mjs", ".cjs"),
        _SLASHES,
        _STARS,
        interpreters=("node", "nodejs"),
        grammar=Grammar("javascript", ("javascript", "ecmascript")),
        modules=_NODE,
        folder_docs=("index.js",),
    ),
    "json": Language(
        "json",
        (".json", ".jsonc", ".jsonl"),
        _SLASHES,
        _STARS,
        grammar=_keys("json"),
        dialects=tuple(Dialect(end, None) for end in ("lock.json", "shrinkwrap.json", ".jsonl", ".ipynb")),
        holds_data=True,
    ),
    "kotlin": Language(
        "kotlin",
        (".kt", ".kts"),
        _SLASHES,
        _STARS,
        grammar=Grammar("kotlin", masks=masks.KOTLIN),
        modules=_JVM,
    ),
    "lua": Language(
        "lua",
        (".lua",),
        _DASHES,
        ("--[[", "]]"),
        interpreters=("lua", "luajit"),
        grammar=Grammar("lua"),
        modules=ModuleRules(
            "lua",
            endings=(".lua",),
            index_files=("init",),
            source_roots=(*SOURCE_ROOTS, "lua"),
            dotted=True,
            exact_names=True,
        ),
        folder_docs=("init.lua",),
    ),
    "make": Language(
        "make",
        (".mk", "makefile", "gnumakefile", "kbuild"),
        _HASH,
        interpreters=("make",),
        grammar=Grammar("make"),
        modules=ModuleRules("make", beside=True),
    ),
    "markdown": Language(
        "markdown",
        (".md", ".markdown", ".mdx"),
        grammar=Grammar("markdown", recovers=False),
        modules=_PAGES,
        is_prose=True,
        folder_docs=("index.md",),
    ),
    "objective-c": Language(
        "objective-c",
        (".m", ".mm"),
        _SLASHES,
        _STARS,
        aliases=("objc",),
        grammar=_OBJC,
        dialects=(Dialect(".m", None, _SIGN_OF_MATLAB),),
        modules=_INCLUDES,
        has_prototypes=True,
    ),
    "php": Language(
        "php",
        (".php", ".phtml"),
        _SLASHES,
        _STARS,
        interpreters=("php",),
        grammar=Grammar("php", function="language_php"),
        modules=ModuleRules(
            "php", system="composer", endings=(".php",), dotted=True, beside=True, declared=True
        ),
    ),
    "powershell": Language(
        "powershell",
        (".ps1", ".psm1"),
        _HASH,
        ("<#", "#>"),
        interpreters=("pwsh",),
        grammar=Grammar("powershell"),
        modules=ModuleRules("powershell", endings=(".psm1", ".ps1"), beside=True),
    ),
    "python": Language(
        "python",
        (".py", ".pyi", ".pyw", ".ipynb"),
        _HASH,
        interpreters=("python", "pypy", "uv"),
        grammar=Grammar("python", masks=masks.PYTHON),
        modules=ModuleRules(
            "python",
            system="python",
            endings=(".py", ".pyi"),
            index_files=("__init__",),
            dotted=True,
            exact_names=True,
            members=1,
            beside=True,
        ),
        folder_docs=("__init__.py",),
    ),
    "rst": Language(
        "rst",
        (".rst",),
        grammar=Grammar("rst", masks=masks.RST, depth=2, recovers=False),
        modules=_PAGES,
        is_prose=True,
        folder_docs=("index.rst",),
    ),
    "ruby": Language(
        "ruby",
        (".rb", ".rake", ".gemspec", ".ru", "gemfile", "rakefile"),
        _HASH,
        interpreters=("ruby", "jruby"),
        grammar=Grammar("ruby"),
        modules=ModuleRules("ruby", endings=(".rb",), exact_names=True),
    ),
    "rust": Language(
        "rust",
        (".rs",),
        _SLASHES,
        _STARS,
        interpreters=("rust-script", "cargo"),
        grammar=Grammar("rust"),
        modules=ModuleRules(
            "rust",
            system="cargo",
            endings=(".rs",),
            index_files=("mod",),
            root_files=("lib", "main"),
            dotted=True,
            members=9,
        ),
        folder_docs=("mod.rs", "lib.rs", "src/lib.rs", "../{}.rs"),
    ),
    "scala": Language(
        "scala",
        (".scala", ".sc", ".sbt"),
        _SLASHES,
        _STARS,
        grammar=Grammar("scala"),
        modules=_JVM,
        folder_docs=("package.scala",),
    ),
    "sql": Language(
        "sql",
        (".sql",),
        _DASHES,
        _STARS,
        grammar=Grammar("sql", often_fails=True, masks=masks.SQL),
        holds_data=True,
    ),
    "svelte": _COMPONENT._replace(files=(".svelte",)),
    "swift": Language(
        "swift",
        (".swift",),
        _SLASHES,
        _STARS,
        interpreters=("swift",),
        grammar=Grammar("swift"),
        modules=ModuleRules("swift", dotted=True, members=1, packages=True),
    ),
    "terraform": Language(
        "terraform",
        (".tf", ".hcl", ".tfvars"),
        ("#", "//"),
        _STARS,
        grammar=Grammar("hcl", depth=5),
        dialects=(Dialect(".lock.hcl", None),),
        modules=ModuleRules("terraform", endings=(".tf",), index_files=("main",), packages=True),
    ),
    "toml": Language("toml", (".toml",), _HASH, grammar=_keys("toml"), holds_data=True),
    "typescript": Language(
        "typescript",
        (".ts", ".tsx", ".mts", ".cts"),
        _SLASHES,
        _STARS,
        interpreters=("deno", "bun", "tsx", "ts-node"),
        grammar=_TYPESCRIPT,
        dialects=(Dialect(".tsx", TSX),),
        modules=_NODE,
        folder_docs=("index.ts",),
    ),
    "vue": _COMPONENT._replace(files=(".vue",), dialects=(Dialect(".vue", TSX, rb"lang=.[jt]sx"),)),
    "yaml": Language(
        "yaml",
        (".yaml", ".yml"),
        _HASH,
        grammar=_keys("yaml"),
        dialects=(Dialect("lock.yaml", None), Dialect("lock.yml", None)),
        holds_data=True,
    ),
    "zig": Language(
        "zig", (".zig",), _SLASHES, grammar=Grammar("zig"), modules=ModuleRules("zig", beside=True)
    ),
    # Searchable and highlighted, without symbols.
    "assembly": Language("gas", (".s", ".asm"), _SLASHES, _STARS),
    "clojure": Language("clojure", (".clj", ".cljs", ".cljc"), (";",)),
    "cmake": Language("cmake", (".cmake", "cmakelists.txt"), _HASH),
    "docker": Language("docker", (".dockerfile", "dockerfile", "containerfile"), _HASH),
    "erlang": Language("erlang", (".erl", ".hrl"), ("%",)),
    "graphql": Language("graphql", (".graphql", ".gql"), _HASH),
    "groovy": Language("groovy", (".groovy", ".gradle", "jenkinsfile"), _SLASHES, _STARS),
    "ini": Language("ini", (".ini", ".cfg", ".conf", ".properties", ".editorconfig"), ("#", ";")),
    "perl": Language("perl", (".pl", ".pm"), _HASH, interpreters=("perl",)),
    "protobuf": Language("protobuf", (".proto",), _SLASHES, _STARS),
    "r": Language("r", (".r",), _HASH, interpreters=("Rscript",)),
    "tcl": Language("tcl", (".tcl",), _HASH, interpreters=("tclsh", "wish")),
    "text": Language("text", (".txt",), is_prose=True),
    "xml": Language("xml", (".xml", ".xsd", ".svg", ".csproj", ".plist")),
}


def family_of(language: str) -> str:
    """Return the name shared by the languages that import each other's files."""
    return LANGUAGES[language].modules.family or language
