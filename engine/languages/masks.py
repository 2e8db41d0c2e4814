"""Text that a grammar is better off not seeing, because it is slow to parse or derails the parse."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Mask(NamedTuple):
    """Three regular expressions in a row. The middle one's text shrinks to its line breaks and `stand_in`.

    Every line keeps its number. `before` starts with a literal, which `re` scans for quickly.
    """

    before: bytes
    masked: bytes
    after: bytes = b""
    stand_in: bytes = b""
    shrink: Callable[[bytes], bytes] | None = None
    """Gives what stands in for the masked text, where some of that has to stay."""

    def apply(self, data: bytes) -> bytes:
        shrink = self.shrink or (lambda masked: b"\n" * masked.count(b"\n") + self.stand_in)
        return re.sub(
            b"(?P<before>%b)(?P<masked>%b)(?=%b)" % (self.before, self.masked, self.after),
            lambda match: match["before"] + shrink(match["masked"]),
            data,
        )


def apply_masks(masks: Iterable[Mask], data: bytes) -> bytes:
    for mask in masks:
        data = mask.apply(data)
    return data


# Bodies and tables are most of a file and define nothing. One is masked only when its layout makes its
# extent plain and nothing in it is a definition or an import. Any other is parsed in full.

_C_BODIES = Mask(
    rb"\n(?:\{(?<=\)\n\{)|[A-Za-z_].*+(?:(?<=,)\n[\t ].*+)*+(?:(?<=[)=] \{)|(?<=[)=]\{)))\n",
    rb"(?:[\t ]++(?!typedef |(?:struct|union|enum) \w++ \{).*+\n"
    rb"|\n|\w++:(?!:).*+\n|# *+(?:if|el|endif).*+\n|/[/*].*+\n)*+",
    rb"\}",
)

_NO_TRIPLE_QUOTES = rb"""(?:[^\n"']++|"(?!"")|'(?!''))*+"""
_PLAIN_ATTRIBUTE = rb"self\.\w++(?:: [^=\n]++| )= (?![\w.]++ = )"
_IMPORT_OR_ATTRIBUTE = (
    rb"(?:if .*: |try: |else: )?"
    rb"(?:(?:import|from) |(?:[\w.]++(?:, | = ))*self\.\w++(?::|,.* = | *+=(?!=)))"
)
_ATTRIBUTE_STATEMENT = (
    rb"\n(?P<comments>(?: ++#.*+\n)*+)(?P<indent> ++)(?=%b)(?P<target>self\.\w++)"
    rb"(?P<rest>.*+(?:\n++(?P=indent)[ )\]}].*+)*+)" % _PLAIN_ATTRIBUTE
)
_SELF_ASSIGNMENT = re.compile(rb"self\.\w++(?::| =) ")
_BODY_INDENT = b" " * 12


def _only_attributes(body: bytes) -> bytes:
    """A body with nothing left but its assignments to `self.name`, and a statement on its last line."""
    pieces: list[bytes] = []
    done = 0
    for found in re.finditer(_ATTRIBUTE_STATEMENT, body) if _SELF_ASSIGNMENT.search(body) else ():
        pieces += (
            b"\n" * (body.count(b"\n", done, found.start()) + 1),
            (_BODY_INDENT + b"#\n") * found["comments"].count(b"\n"),
            b"%b%b=(%b)" % (_BODY_INDENT, found["target"], b"\n" * found["rest"].count(b"\n")),
        )
        done = found.end()
    if done < len(body):
        pieces += b"\n" * body.count(b"\n", done), _BODY_INDENT, b"0"
    return b"".join(pieces)


_PYTHON_BODIES = Mask(
    rb"\n(?P<indent> {0,8}+)(?:async )?def .*+"
    rb"(?:(?<=\()(?:\n(?P=indent) .*+)*+\n(?P=indent)\).*+)?(?<=:)"
    rb'(?:\n(?P=indent) {1,4}"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+""")?+'
    rb"""(?=\n++(?P=indent) {1,4}[\w#](?!["']))""",
    rb"(?:\n++(?P=indent) ++(?>(?=%b)|(?!def |async def |class |type |%b))"
    % (_PLAIN_ATTRIBUTE, _IMPORT_OR_ATTRIBUTE)
    + _NO_TRIPLE_QUOTES
    + rb")++",
    rb"\n++(?:\Z|(?!(?P=indent) ) *+(?:@|def |async def |class |\w++(?::| =) ))",
    shrink=_only_attributes,
)
_PYTHON_PARAMETERS = Mask(rb"def \w++\(", rb"""[^()"'#]*+\)(?: -> [^:\n"'#]++)?""", rb":\n", stand_in=b")")
_PYTHON_TABLES = Mask(
    rb"\n(?P<indent>(?:    )?+)\w++(?:: [^=\n]++| )= [\w.]*+[(\[{]",
    rb"(?:\n++(?P=indent) " + _NO_TRIPLE_QUOTES + rb")++",
    rb"\n(?P=indent)[)\]}]\n",
)

# C and C++ grammars take a macro that stands for an attribute for a second type, or for a statement that
# lacks its semicolon, and often lose the definitions that follow.

_MACRO = rb"[A-Z][A-Z0-9]*+_[A-Z0-9_]++"
_ARGUMENTS = rb"\((?:[^(){};]|\([^(){};]*+\)){0,300}+\)"
_CALL = _MACRO + rb"(?:" + _ARGUMENTS + rb")?"
_KEYWORDS = rb"(?:(?:static|inline|friend|extern|explicit|virtual|constexpr) )*+"
_TYPE_AND_NAME = rb"[\w:]++(?:<[^;{}()\n]{0,200}>)?[\s*&]++[\w~]|template\b"

# static int __init setup(void)
_LINUX = Mask(
    rb" (?<!define )",
    rb"__(?:(?:net_)?(?:init|exit)|initdata|initconst|always_inline|(?:maybe|always)_unused|must_check|cold"
    rb"|weak|iomem|user|rcu|percpu|bitwise|packed|read_mostly|ro_after_init|__cacheline_\w*+"
    rb"|(?:aligned|printf|acquires|releases|must_hold)" + _ARGUMENTS + rb")(?!\w)",
)
# static __alloc_size(1) void *grab(size_t size)
_ATTRIBUTES = Mask(rb" (?<!define )", rb"__[a-z_]++" + _ARGUMENTS, rb" \w++[ *]++\w")
# LIB_BEGIN_NAMESPACE, on a line of its own
_LINES = Mask(rb"\n", _CALL + rb"(?: " + _CALL + rb")*+", rb"\n(?!\s*+\{|[a-z_]\w*+\()| ++//")
# UPROPERTY(EditAnywhere) or Q_OBJECT, before a declaration
_ANNOTATIONS = Mask(
    rb"\n[ \t]*+",
    rb"(?:[A-Z][A-Z0-9_]{3,}+%b|%b(?=\n(?!\s*+[}/])))" % (_ARGUMENTS, _MACRO),
    rb"\s++(?!const\b|noexcept\b|try\b|else\b)(?:[A-Za-z_~]|\};|/[/*][^{;]{0,1000}+;)",
)
# generate_tree(name, type), with no semicolon
_STATEMENTS = Mask(rb"\n\n", rb"\w++" + _ARGUMENTS, rb"\n\n")
# LIB_API int open(void)
_PREFIXES = Mask(rb"\n" + _KEYWORDS, rb"(?:" + _CALL + rb"\s++){1,4}+", _TYPE_AND_NAME)
# The same in a class or a template, where a constructor has no type: LIB_INLINE Name()
_MEMBER_PREFIXES = Mask(
    rb"(?:\n ++|> )" + _KEYWORDS, rb"(?:" + _MACRO + rb"\s++){1,4}+", rb"~?\w++\(|" + _TYPE_AND_NAME
)
# void lock() const LIB_EXCLUDES(mutex) {
_SUFFIXES = Mask(rb"\)(?: const)?(?: |\n ++)", _CALL, rb"\s*+[{;]")
# class LIB_API Name {
_EXPORTS = Mask(rb"(?:class|struct) ", _CALL, rb" \w++(?: final)?\s*+[:{]")
# SYSCALL_DEFINE0(sync) {, which C reads as a function once it has a type
_UNTYPED = Mask(rb"\n(?<![\w*]\n)", b"", _CALL + rb"(?<=\))\s\{", stand_in=b"int ")


def _module_statement(text: bytes) -> bytes:
    """Spell `module a.b;` as a namespace and `import a.b;` as an include, which the grammar knows."""
    keyword, name = text[:6], text[6:].strip(b" \t;")
    if keyword == b"import":
        return b"#include " + (name if name.startswith((b"<", b'"')) else b"<%b>" % name.lstrip(b":"))
    return b"namespace %b {}" % re.sub(rb"[.:]", b"::", name) if name[:1].isalpha() else b""


# C++ modules. `\A` is no literal, so a file's first line has masks of its own.
_MODULES = tuple(
    mask
    for start in (rb"\A", rb"\n")
    for mask in (
        Mask(start, rb"[ \t]*+export\b ?"),
        Mask(start + rb" *+", rb"""(?:module|import)\b ?[\w.:<>"/]*+;""", shrink=_module_statement),
    )
)

C = (_C_BODIES, _LINUX, _ATTRIBUTES, _LINES, _STATEMENTS, _PREFIXES, _UNTYPED)
CPP = (*_MODULES, _LINUX, _LINES, _ANNOTATIONS, _STATEMENTS, _PREFIXES, _MEMBER_PREFIXES, _SUFFIXES, _EXPORTS)
MACROS = frozenset(
    {*_MODULES, _LINUX, _ATTRIBUTES, _LINES, _ANNOTATIONS, _PREFIXES, _MEMBER_PREFIXES, _SUFFIXES, _EXPORTS}
)
"""The masks that hide no code, which a full parse needs too."""
OBJC = (
    # typedef NS_ENUM(NSInteger, Name) {
    Mask(
        rb"typedef ",
        rb"(?:NS|CF)_\w++ ?\([\w ]++, ?\w++\)",
        shrink=lambda macro: b"enum " + macro[:-1].partition(b",")[2],
    ),
    _LINES,
    _PREFIXES,
    # - (void)run NS_SWIFT_NAME(run());
    Mask(rb" (?<!define )", rb"(?:(?:NS|API|UI|__[A-Za-z]+)_[A-Z_]++(?:%b)? ?)++" % _ARGUMENTS, rb";"),
)
PYTHON = (_PYTHON_BODIES, _PYTHON_PARAMETERS, _PYTHON_TABLES)

# Kotlin's grammar misreads these, often without an error to recover from.
KOTLIN = (
    # A call of `get` or `set` below a property, which it takes for an accessor.
    Mask(rb"\n ++", b"", rb"get(?:\([^)]| ?[{<])|set\(\w++,", stand_in=b"_"),
    # A top-level annotation, which it takes for the start of an expression. A modifier keeps its line.
    Mask(rb"\n", rb"@[A-Z][\w.]*+(?:" + _ARGUMENTS + rb")?", rb"\n", stand_in=b"public"),
)

# Without the directives, every branch of a conditional is read, and the declaration around it stays whole.
CONDITIONALS = (Mask(rb"\n", rb"# *+(?:if|el|endif).*+"),)

# Sass has two more words for an import.
CSS = (Mask(rb"@", rb"(?:use|forward) [^\n;]++", shrink=lambda rule: b"import " + rule.split()[1]),)

_ROUTINE = (
    rb"(?i:CREATE\s++(?:OR\s++\w++\s++|DEFINER\S*+\s++|CONSTRAINT\s++)*+(?:FUNCTION|PROC|PROCEDURE|TRIGGER)"
    rb"""\s++(?:IF NOT EXISTS\s++)?)(?:[@:$]\S*?\.)?(?P<name>[\w."`]++)"""
)


def _plain_routine(text: bytes) -> bytes:
    """Spell a function, procedure or trigger as an empty function on the same lines."""
    head = re.match(_ROUTINE, text)
    assert head is not None
    before, after = b"\n" * head[0].count(b"\n"), b"\n" * text.count(b"\n", head.end())
    return b"CREATE FUNCTION %b%b() RETURNS int RETURN %b 1;" % (before, head["name"], after)


SQL = (
    # Rows of data define nothing.
    Mask(rb"\n", rb"(?i:INSERT INTO .*+(?<=;)|DELIMITER .*+)"),
    Mask(rb"\n", rb"GO|go", rb"\n", stand_in=b";"),
    # Transact-SQL quotes names in brackets.
    Mask(b"", rb"\[[A-Za-z_]\w*+\]", shrink=lambda name: name[1:-1]),
    # Each database has a language of its own for routines. One ends with its quoted body, or else before
    # the next statement that is not indented.
    Mask(
        rb"(?:\A|\n) *+",
        _ROUTINE + rb"(?:[^$\n]++|\$(?!\w*+\$)|\n++(?!\Z|(?i:CREATE|ALTER|DROP|GRANT|COMMENT|--)))*+"
        rb"(?:(?P<tag>\$\w*+\$)(?s:.*?)(?:(?P=tag).*+|\Z))?",
        shrink=_plain_routine,
    ),
)

# Only titles are wanted, and none is indented unless it has a line above it.
RST = (Mask(rb"\n\n", rb"(?:[ \t].*+\n|\n)++"),)
