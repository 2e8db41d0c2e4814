"""Rules for secrets that are known by the name that they are given, in each syntax that gives one."""

import re
from collections.abc import Iterator

from codexlens.engine.source.secrets.names import FileKind
from codexlens.engine.source.secrets.rules import Rule, RuleMatch, Span
from codexlens.engine.source.secrets.values import KEY_SUFFIXES, is_literal, is_secret, looks_generated

_TELLING_WORDS = (
    r"pass(?:word|wd|phrase|code)?|pwd?|psk|secret|token|auth(?:orization|ident)?|cred(?:ential)?s?|salt|_pat"
    r"|[\w.-]key(?:[_-]?(?:base|data))?"
)
_KEY = rf"(?P<key>[\w.-]*(?i:(?:{_TELLING_WORDS})(?:[_.-]?(?:{'|'.join(KEY_SUFFIXES)}|\d+))?))"
_QUOTE = r"""\\?["']"""
_ASSIGN = rf"(?:{_QUOTE})?\]?[ \t]*(?:=>|[:?]?=|:|<-)[ \t]*"
_TYPE = r"(?:\[\]|: ?&?\w+| string)?"
_STRING_START = r"""(?:\(\s*|\n[ \t]+)?[bru@]?(?P<value>\\?["'`])"""

_STRING = re.compile(
    r'''"""\s*(?P<a>(?s:.{0,4096}?))\s*"""|\'\'\'\s*(?P<b>(?s:.{0,4096}?))\s*\'\'\''''
    r"""|\\"(?P<c>[^"\n]*?)\\"|"(?P<d>(?:[^"\\\n]|\\.)*)"|'(?P<e>(?:[^'\\\n]|\\.|'')*)'|`(?P<f>[^`\n]*)`"""
)
_REST_OF_LINE = re.compile(r"(?:&[\w-]+ +|!!str +)?(?P<value>\S+(?:[ \t]+[^\s#;\\]\S*)*)")
_WORD = re.compile(r"""(?P<value>(?:\$\{\{?[^}\n]{0,99}\}|[^\s"'`;\\<]){1,4096})""")
_NEXT_PARAMETER = re.compile(r"&[\w;]+=|,\w+=|[,})\]]+$")
_LINE_LEAD = re.compile(r"""[ \t]*(?:[#;-][ \t]*)?["']?""")
_BLOCK_SCALAR = re.compile(r"[|>][+-]?\d?$")
_LONGEST_INDENT = 200
_CELL = re.compile(r'("[^"]*"|[^,;\t]*)[,;\t]?')
_ABOUT_A_SECRET = re.compile(r"(?:id|name|ref|type|version|sha\d*|algorithm|encoder|pattern)$", re.IGNORECASE)

_ENTRY = re.compile(
    r"""^[ \t]*\[[\w .-]+\]$|\bexport |(?P<key>[\w.-]{1,200})(?:["'][ \t]*[:=]|[ \t]*=|:(?=\s))[ \t]*"""
    r"""|(?P<other>[^\s{}\[\],"'#]+)""",
    re.MULTILINE,
)
_ORDINARY_KEY = re.compile(
    r"(?:host|port|name|user|env|environment|region|type|level|mode|debug|version|project_id)$", re.IGNORECASE
)


def _value_at(text: str, start: int, *, to_line_end: bool) -> Span | None:
    """Return the value that begins at `start`, without its quotes."""
    if string := _STRING.match(text, start):
        return Span(*string.span(string.lastgroup or 0))
    if to_line_end and (rest := _REST_OF_LINE.match(text, start)):
        if string := _STRING.match(text, rest.start("value")):
            return Span(*string.span(string.lastgroup or 0))
        return Span(*rest.span("value"))
    if word := _WORD.match(text, start):
        next_parameter = None if "{" in word[0] else _NEXT_PARAMETER.search(word[0])
        return Span(start, start + next_parameter.start() if next_parameter else word.end())
    return None


def _indent_before(text: str, start: int) -> int | None:
    """Return the column of `start` if at most the mark of a list or a comment precedes it on its line."""
    lead = text[max(0, start - _LONGEST_INDENT) : start].rpartition("\n")[2]
    return len(lead) if _LINE_LEAD.fullmatch(lead) else None


def _block_below(text: str, start: int, indent: int) -> Span:
    """Return the lines after the one at `start` that are indented by more than `indent`."""
    block = re.compile(rf".*((?:\n+[ \t]{{{indent + 1},}}\S.*)*)").match(text, start)
    assert block  # The pattern matches the empty string.
    return Span(*block.span(1))


def _assigned(hit: RuleMatch) -> Iterator[Span]:
    """Yield the value that starts at the group `value`, if the group `key` names it as a secret."""
    text, key, start = hit.text, hit.group("key"), hit.groups["value"].start
    key_start = hit.groups["key"].start
    indent = _indent_before(text, key_start)
    # In `"PASSWORD=x"`, the quote before the key closes after the value.
    is_in_string = text[key_start - 1 : key_start] in ('"', "'") and text[hit.groups["key"].end] not in "\"'"
    span = _value_at(text, start, to_line_end=indent is not None and not is_in_string)
    if span is None:
        return
    if indent is not None and _BLOCK_SCALAR.match(text[span.start : span.end]):
        span = _block_below(text, start, indent)
    if is_secret(key, text[span.start : span.end].strip(), hit.kind):
        yield span


def _captured(hit: RuleMatch) -> Iterator[Span]:
    """Yield the group `value`, if the group `key` names it as a secret."""
    if is_secret(hit.group("key"), hit.group("value").strip(), hit.kind):
        yield hit.groups["value"]


def _password(hit: RuleMatch) -> Iterator[Span]:
    """Yield the value that starts at the group `value`, where the syntax alone says that it is a password."""
    span = _value_at(hit.text, hit.groups["value"].start, to_line_end=False)
    if span and is_secret("password", hit.text[span.start : span.end], hit.kind):
        yield span


def _generated(hit: RuleMatch) -> Iterator[Span]:
    """Yield the group `value` if it looks like a secret, unless its key names something about one."""
    if looks_generated(hit.group("value")) and not _ABOUT_A_SECRET.search(hit.group("key")):
        yield hit.groups["value"]


def _generated_in_group(hit: RuleMatch) -> Iterator[Span]:
    """Yield what looks like a secret in a list or a table with a name such as `passwords`."""
    group = hit.groups["value"]
    indent = _indent_before(hit.text, hit.whole.start)
    if hit.group("value") == "\n" and indent is not None:
        group = _block_below(hit.text, group.start, indent)
    for span in _all_values(hit.text, group, keep_ordinary=True):
        if looks_generated(hit.text[span.start : span.end]):
            yield span


def _secret_columns(hit: RuleMatch) -> Iterator[Span]:
    """Yield the cells of a CSV file whose column has a secret's name."""
    names = [name.strip('" ') for name in re.split("[,;\t]", hit.group("header"))]
    if len(names) < 2:
        return
    for row in re.compile(".+").finditer(hit.text, hit.whole.end):
        for name, cell in zip(names, _CELL.finditer(hit.text, *row.span()), strict=False):
            if is_secret(name, cell[1].strip('"'), hit.kind):
                yield Span(*cell.span(1))


def _connection_password(hit: RuleMatch) -> Iterator[Span]:
    if is_literal(hit.group("value")):
        yield hit.groups["value"]


def _all_values(text: str, within: Span, *, keep_ordinary: bool) -> Iterator[Span]:
    """Yield everything in a span but the names of its values, references, and perhaps ordinary settings."""
    position = within.start
    while entry := _ENTRY.search(text, position, within.end):
        position = entry.end()
        if entry["other"]:
            yield Span(*entry.span())
        elif entry["key"] and not text.startswith(("{", "[", "\n"), position):
            in_json = entry[0].startswith(('"', "'"), len(entry["key"]))
            if span := _value_at(text, position, to_line_end=not in_json):
                value, position = text[span.start : span.end], span.end
                is_ordinary = _ORDINARY_KEY.search(entry["key"]) and re.fullmatch(r"[\w.-]+", value)
                if is_literal(value) and not (keep_ordinary and is_ordinary):
                    yield span


def _kubernetes_secret(hit: RuleMatch) -> Iterator[Span]:
    """Yield every value under `data` in the YAML document that the match lies in."""
    text, (start, end) = hit.text, hit.whole
    indent = hit.group("indent")
    boundary = rf"^(?:---|{indent}kind:)"
    first = max(text.rfind("\n---", 0, start), text.rfind(f"\n{indent}kind:", 0, max(0, start - 1)), 0)
    following = re.compile(boundary, re.MULTILINE).search(text, end)
    sections = re.compile(rf"^{indent}(?:data|stringData):", re.MULTILINE)
    for section in sections.finditer(text, first, following.start() if following else len(text)):
        yield from _all_values(text, _block_below(text, section.start(), len(indent)), keep_ordinary=False)


def _kubernetes_secret_in_json(hit: RuleMatch) -> Iterator[Span]:
    start, end = hit.whole
    if re.search(r'"kind":\s*"Secret"', hit.text[max(0, start - 2000) : end + 2000]):
        yield from _all_values(hit.text, hit.groups["value"], keep_ordinary=False)


def _credentials(hit: RuleMatch) -> Iterator[Span]:
    return _all_values(hit.text, Span(0, len(hit.text)), keep_ordinary=True)


_IN_CONNECTION_STRING = r"(?i:password|pwd|accountkey|sharedaccesskey)=(?P<value>[^;\s\"'<\\=][^;\s\"'<\\]*)"
_STRING_RULES = (
    # password = "x", "password": "x", PASSWORD: str = "x"
    Rule(rf"""{_KEY}{_TYPE}{_ASSIGN}{_STRING_START}[^\s\\]{{3}}""", _assigned),
    # define("PASSWORD", "x"), getenv("PASSWORD", "x")
    Rule(rf"""\(\s*{_QUOTE}{_KEY}{_QUOTE}, ?(?:default=)?{_STRING_START}[^\s\\]{{3}}""", _assigned),
    # process.env.PASSWORD || "x"
    Rule(rf"""\.{_KEY} (?:\|\||\?\?) {_STRING_START}""", _assigned),
    # Server=db;Password=x, host=db password=x
    Rule(
        rf"""(?i:server|host|source|user|user id|uid|database|name)=[^"'\n(),]*; ?{_IN_CONNECTION_STRING}""",
        _connection_password,
    ),
    Rule(rf"""["'][^"'\n(),]*\b(?:host|dbname)=[^"'\n(),]* {_IN_CONNECTION_STRING}""", _connection_password),
    Rule(r"""://[^\s"']*[?&;](?:password|pwd)=(?P<value>[^\s"'&;<\\]+)""", _connection_password),
    Rule(rf"""["']{_IN_CONNECTION_STRING}; ?(?i:server|host|data source|user|uid)""", _connection_password),
    # SQL, and the options of commands.
    Rule(r"(?i:identified (?:with \w+ )?by|(?:with|login|encrypted) password) (?P<value>')", _password),
    Rule(r"""\bcurl\b.* (?:-u ?|--user[ =])["']?[^\s:]+:(?P<value>\S)""", _password),
    Rule(
        r"\b(?:mysql\w* (?:.* )?-p|sshpass -p ?|docker login (?:.* )?-p |redis-cli (?:.* )?-a )(?P<value>\S)",
        _password,
    ),
)
_BARE_RULES = (
    # password: x, PASSWORD=x
    Rule(rf"""{_KEY}{_ASSIGN}(?P<value>[^\s=:])""", _assigned),
    Rule(rf"""\b(?P<key>[Kk]ey){_ASSIGN}(?P<value>["']?[\w+/:-]{{20}})""", _assigned),
    # --password x, ENV PASSWORD x, set -x PASSWORD x, ["--password", "x"]
    Rule(
        rf"""(?:[\s"']--|\bENV |\bsete?n?[vx] |\bset -\w+ ){_KEY}(?:", ?| +)(?P<value>[^\s=|>&-])""",
        _assigned,
    ),
    # ${PASSWORD:-x}
    Rule(rf"""\$\{{{_KEY}:[-=]?(?P<value>[^}}\s?+][^}}\s]*)\}}""", _captured),
    # <password>x</password>
    Rule(rf"<(?:\w+:)?{_KEY}(?: [^<>]*)?>\s*(?:<!\[CDATA\[)?(?P<value>[^<]+?)(?:\]\]>)?\s*</", _captured),
    Rule(rf"<(?:key|name)>{_KEY}</\w+>\s*<(?:string|value)>(?P<value>[^<]+)</", _captured),
    Rule(rf"""(?:name|key)=["'][^"'<>]*?{_KEY}["'][^<>]*>(?:\s*<value>)?(?P<value>[^<\n]+)</""", _captured),
)
_PAIR_RULES = (
    # A name and a value side by side, as in Kubernetes, Postman and .NET.
    Rule(
        rf"""(?i:name|key)["']?[ \t]*[:=][ \t]*["']?(?:\w+:)*{_KEY}["']?,?\s*(?:\w+:|"|Parameter)?"""
        rf"""(?i:value){_ASSIGN}(?P<value>\S)""",
        _assigned,
    ),
    # password = <<EOT
    Rule(rf"{_KEY}{_ASSIGN}<<[-~]?\w+\n(?P<value>.+)", _captured),
    # Terraform's variables.
    Rule(rf"""variable "{_KEY}" \{{[^}}]*\bdefault *= *(?P<value>")""", _assigned),
    # requirepass x, storePassword "x"
    Rule(rf"""(?m:^)[ \t]*{_KEY}[ \t]+(?P<value>"[^"\n]*"|'[^'\n]*');?(?m:$)""", _assigned),
)
_CONFIG_RULES = (
    # A value on the line after its key.
    Rule(rf"""{_KEY}:\n +(?:- )?(?P<value>[^\s:"'#]+)(?m:$)""", _captured),
    # PASSWORD_ADMIN: x
    Rule(
        rf"""(?P<key>(?i:password|secret|token|api_?key)[_.-][\w.-]+){_ASSIGN}"""
        r"""["']?(?P<value>[^\s"',;]{8,})""",
        _generated,
    ),
    Rule(
        rf"[\w-]*(?i:password|secret|token|api_?key|credential)s{_ASSIGN}"
        r"(?P<value>\n|\[[^\[\]]*\]|\{[^{}]*\})",
        _generated_in_group,
    ),
    Rule(
        r'\A(?P<header>[\w ",;\t]*(?i:password|secret|token|api.key)[\w ",;\t]*)\n',
        _secret_columns,
    ),
    Rule(rf"""(?m:^)[ \t]*{_KEY}[ \t]+(?P<value>[^\s"'=:(){{}};]+);?(?m:$)""", _captured),
    Rule(r"\bmachine \S+\s+login \S+\s+password (?P<value>\S)", _password),
    Rule(r"""(?m:^)(?P<indent> *)kind: ["']?Secret\b""", _kubernetes_secret),
    Rule(r'"(?:data|stringData)":\s*\{(?P<value>\s*"[\w.-]+":\s*"[^{}]*)\}', _kubernetes_secret_in_json),
)
# In a notebook: %env PASSWORD=x
_EXPORT_RULE = Rule(rf"""(?:%env|\bexport) {_KEY}[= ](?P<value>[^\s=])""", _assigned)

_ALL_RULES = (*_STRING_RULES, *_BARE_RULES, *_PAIR_RULES, *_CONFIG_RULES)
ASSIGNMENT_RULES = {
    FileKind.CODE: (*_STRING_RULES, _EXPORT_RULE),
    FileKind.TEXT: (*_STRING_RULES, *_BARE_RULES, *_PAIR_RULES),
    FileKind.SETTINGS_CODE: (*_STRING_RULES, *_PAIR_RULES, _EXPORT_RULE),
    FileKind.CONFIG: _ALL_RULES,
    FileKind.CREDENTIALS: (*_ALL_RULES, Rule(r"\A", _credentials)),
    FileKind.KEYS: (Rule(r"(?s:.+)", lambda hit: [hit.whole]),),
}
