"""How runtimes, compilers and forges write a place in a file.

No pattern is tied to the start of a line, so a log's prefix or lost line ends do not matter. Each repeat is
bounded or starts only where a word does, which keeps reading linear.
"""

from typing import NamedTuple


class Format(NamedTuple):
    """A pattern with some of the groups path, line, end_line, column, function, package and repository."""

    clue: str
    """Text without which the pattern cannot match, and need not be compiled."""
    pattern: str
    innermost_last: bool = False
    source_follows: bool = False
    """The next line quotes the source, indented."""
    source_precedes: bool = False
    """A line above quotes the source, after a `>`."""


_CHAR = r"""[^\s"'`‘’“”<>()\[\]{}|,;:=*?#]"""
_ROUTE_FOLDER = r"(?<=[/\\])(?:\[{1,2}[\w.-]+\]{1,2}|\([\w-]+\))"
_ORIGIN = r"(?:[a-z][a-z-]{1,20}://(?:[\w.-]+:\d+)?(?:/[A-Za-z]:)?|node:|[A-Za-z]:(?=[/\\]))"
_ANY_PATH = rf"{_ORIGIN}?(?:{_CHAR}|{_ROUTE_FOLDER}){{1,500}}"
_WORD_START = rf"(?<!{_CHAR})"
_FILE = rf"{_WORD_START}(?P<path>{_ANY_PATH}(?:\.[A-Za-z][\w+]{{0,11}}|[a-z]file))"
_QUERY_STRING = r"(?:\?[\w=&.%-]{1,200})?"
_LINE = r"(?P<line>\d{1,9})(?!\d)"
_COLUMN = r"(?P<column>\d{1,9})"
_END_LINE = r"(?P<end_line>\d{1,9})"
_AT_LINE = rf":{_LINE}(?::{_COLUMN})?"
_PLACE = rf"{_FILE}{_QUERY_STRING}{_AT_LINE}"
_SPACED_PLACE = rf"(?P<path>(?:[^\n()]|{_ROUTE_FOLDER}){{1,500}}?){_QUERY_STRING}{_AT_LINE}"
_NEXT_LINE = r"(?:[ \t]*\n(?:.{0,120}?[ \t])??|[ \t])[ \t]*+"
_FORGE_LINE = rf"(?:#(?:L|lines-|[\w.-]+-){_LINE}(?:C{_COLUMN})?(?:[-:]L?{_END_LINE}(?:C\d+)?)?)"

FORMATS = (
    # GitHub, GitLab, Bitbucket and Gitea. The path starts with the branch, which may hold slashes.
    Format(
        "://",
        r"https?://[\w.:-]+/(?:[\w.~-]+/){1,8}?(?P<repository>\w[\w.-]*)/(?:-/)?(?:blob|blame|raw|tree|src)/"
        rf"(?P<path>[^/\s]+/{_ANY_PATH})(?<!\.){_QUERY_STRING}(?:{_FORGE_LINE}|(?![:\w]|\.\w))",
    ),
    # Python, and its faulthandler.
    Format(
        'File "',
        rf'File "(?P<path>[^"\n]{{1,500}})", line {_LINE}(?:,? in (?P<function>[\w.<>]+))?',
        innermost_last=True,
        source_follows=True,
    ),
    # IPython, and Rich's tracebacks.
    Format(
        ".py:",
        rf"(?:File|│) {_FILE}:{_LINE},? in (?P<function>[\w.<>]+)",
        innermost_last=True,
    ),
    # pytest's short and long tracebacks.
    Format(
        ": in ",
        rf"{_FILE}(?<=\.py):{_LINE}: in (?P<function>[\w.<>]+)",
        innermost_last=True,
        source_follows=True,
    ),
    Format(
        ".py:",
        rf"(?m){_FILE}(?<=\.py):{_LINE}:(?: [A-Z]\w*)? *$",
        innermost_last=True,
        source_precedes=True,
    ),
    # Go.
    Format(
        ".go:",
        r"(?<!\S)(?:created by (?=\S+\.)|(?=\S{1,300}\())(?P<function>[\w./%*()\[\]-]{1,300}?)"
        rf"(?:\([^()\n]{{0,500}}\)| in goroutine \d+|(?=\n)){_NEXT_LINE}"
        rf"(?P<path>(?:[A-Z]:/Program )?{_ANY_PATH}\.(?:go|s)):{_LINE}(?!:)",
    ),
    # Rust.
    Format(
        ".rs:",
        rf"(?<!\S)\d+: +(?:0x[0-9a-f]+ - )?(?P<function>(?:(?! \d+: )[^\n]){{1,300}}?)"
        rf"{_NEXT_LINE}at {_PLACE}",
    ),
    # Java, Kotlin and Scala.
    Format(
        "(",
        r"(?<![\w$.])(?P<function>(?P<package>(?:\w+\.){0,20})[\w$]+\.[\w$<>-]+(?: [\w ]{1,120})?)"
        rf"\((?P<path>[\w$-]+\.(?:java|kts?|scala|groovy|clj))(?::{_LINE})?\)",
    ),
    # C#, with its symbols and without.
    Format(
        ":line ",
        r"(?<!\w)at (?P<function>[^\s(]{1,300})\([^()\n]{0,1000}\)\S{0,40} in "
        rf"(?P<path>[^\n]{{1,500}}?):line {_LINE}",
    ),
    Format(
        " at ",
        r"(?m)(?<= )at (?P<function>(?P<package>(?:[A-Z]\w*\.){1,20})[A-Z][\w`]*\.[^\s(]{1,200})"
        r"\([^():\n]{0,1000}\)$",
    ),
    # Node and Chrome, then Firefox and Safari.
    Format(
        "at ",
        r"(?<!\w)at (?:async )?(?:new )?(?P<function>[^\s(]{1,200})(?: \[as \S{1,100}\])? "
        rf"\({_SPACED_PLACE}\)",
    ),
    Format("node:", rf"(?<!\w)(?P<path>node:[\w/]+){_AT_LINE}"),
    Format("@", rf"(?<!\S)(?P<function>[\w$.<>/*]{{0,200}})@(?=[a-z-]+://){_SPACED_PLACE}(?![\w:/])"),
    # Ruby, which before 3.0 numbered its frames and put the innermost last.
    Format(
        ": from ",
        rf"\d: from {_FILE}:{_LINE}:in [`'](?P<function>[^'\n]{{1,200}})'",
        innermost_last=True,
    ),
    Format(":in ", rf"{_FILE}:{_LINE}:in [`'](?P<function>[^'\n]{{1,200}})'"),
    # PHP names the function that a line calls, so a frame's own function stands in the next frame.
    Format(
        ".php(",
        rf"#\d+ (?P<path>[^\n#]{{1,500}}?\.php)\({_LINE}\)"
        r"(?=(?:[^#]{0,500}#\d+ [^\n#]{1,500}?[)\]]: (?P<function>[\w\\>:{}-]+)\()?)",
    ),
    # gdb, the sanitizers, lldb, Valgrind, Swift's backtraces and glibc's assert.
    Format(
        "#",
        r"#\d+ +(?:0x[0-9a-f]+ in )?(?P<function>[^\n#]{1,300}?) \([^\n#]{0,1000}?\)\s+" rf"at {_PLACE}",
    ),
    Format("#", rf"#\d+ (?:0x[0-9a-f]+ in )?(?P<function>[^\n#]{{1,500}}?) {_PLACE}"),
    Format("frame #", rf"`(?P<function>[^\n`]{{1,500}}?) at {_PLACE}"),
    Format(" 0x", rf"(?:at|by) 0x[0-9A-F]+: (?P<function>[^\n]{{1,300}}?) \({_PLACE}\)"),
    Format(".swift:", rf"0x[0-9a-f]+ (?P<function>[^\n]{{1,300}}?)(?: \+ \d+)? in \S+ at {_PLACE}"),
    Format(": Assertion", rf"{_PLACE}: (?P<function>[^\n]{{1,300}}?): Assertion"),
    # Zig.
    Format(".zig:", rf"{_PLACE}: 0x[0-9a-f]+ in (?P<function>[\w.]+)"),
    # Elixir and Erlang.
    Format(".e", rf"{_PLACE}: (?:anonymous fn/\d+ in )?(?P<function>[\w.:?!]+)/\d+"),
    # Lua.
    Format(
        ".lua:",
        rf"{_PLACE}: in (?:(?:function|method|local|upvalue|field) '(?P<function>[\w.:]+)'|function <\S+>)",
    ),
    # Haskell names the function that was called, not the caller. GHC also writes spans in brackets.
    Format("hs:(", rf"{_FILE}:\({_LINE},{_COLUMN}\)-\({_END_LINE},\d+\)"),
    # tsc, MSBuild and MSVC, then Maven and the Kotlin compiler.
    Format("(", rf"{_FILE}(?:: )?\({_LINE}(?:, ?{_COLUMN}(?:,\d+,\d+)?\)|\)(?= ?:))"),
    Format(":[", rf"{_FILE}:\[{_LINE},{_COLUMN}\]"),
    # Bash, PHP's errors, Perl, ShellCheck and prose.
    Format("line ", rf"{_WORD_START}(?P<path>{_ANY_PATH}): line {_LINE}:"),
    Format("line ", rf"""{_FILE}["'`]?(?:[:,]| on| at)? ?line {_LINE}(?:,? col(?:umn)? {_COLUMN})?"""),
    Format("ine ", rf"(?<!\w)[Ll]ine {_LINE} (?:of|in) [`'\"]?{_FILE}(?!\w)"),
    # Everything else that has a line.
    Format("#L", rf"{_WORD_START}(?P<path>{_ANY_PATH}){_FORGE_LINE}"),
    Format(":", rf"{_FILE}{_QUERY_STRING}:L?{_LINE}(?:-L?{_END_LINE}|:{_COLUMN}(?:-\d+)?)?"),
    Format("/", rf"{_WORD_START}(?P<path>(?={_CHAR}{{0,300}}/){_ANY_PATH})(?<=[a-z]){_AT_LINE}"),
    # A path with no line counts if it is absolute, or the whole text.
    Format(
        "",
        r"\A(?=.{1,500}\Z)"
        r"(?P<path>(?:(?:file://|~)?/|[A-Za-z]:[/\\])(?:[^\n:\s]| (?=[^\s:]*[/\\]))+|\S*[/\\]\S+)\Z",
    ),
    Format("", rf"(?<![\w:])(?=~?/[^/]|file://|[A-Za-z]:[/\\]){_FILE}(?![\w/])"),
)
"""The most telling come first, since a path belongs to the first format that takes it."""

NEW_TRACE = (
    r"(?P<deeper>Caused by:|\[cause\]:|During handling of the above)"
    r"|(?P<unrelated>(?<!_)___+ \S+ ___)|above exception was"
)
"""What parts the traces of a text. One that is `deeper` goes before the others of its chain."""

SIDE_NOTE = (
    r":? ?(?:warning|note|help|hint|info)\b|:? +required from|[,:]\n.{0,80}\b(?:from \S+:\d|In function)"
)
"""What follows the place of a diagnostic that is not itself the error."""
