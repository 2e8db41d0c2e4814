"""Reading a pattern that RE2 has accepted: its letter case, its Unicode form, and the text a match needs."""

import re
import unicodedata
from typing import NamedTuple, TypeAlias

Needs: TypeAlias = tuple["str | tuple[Needs, ...]", ...]
"""What every matching line holds, ignoring case. Each item is a text, or a choice between further needs."""

ANY_NUMBER = "\n"
"""Stands for a run of digits in a needed text. No line holds this character itself."""

_MAX_SPELLINGS = 16
_MAX_COPIES = 4
_MAX_DEPTH = 20
_NOTHING = frozenset({""})
_NUMBER = frozenset({ANY_NUMBER})
_DIGIT_CLASS = r"\\d|\[(?:\\d|\[:digit:\]|[0-9]-[0-9])\]"

_ESCAPE = r"\\(?:[pPx]\{[^}]*\}|[pP].|x..|[0-7]{1,3}|.)"
_MEMBER = rf"\[:\^?[a-z]+:\]|{_ESCAPE}|."
_COUNT = r"(?:0|[1-9][0-9]{0,8})"
_TOKEN = rf"""(?sx)
    (?P<quote>\\Q.*?(?:\\E|\Z))
  | (?P<set>\[\^?+(?>{_MEMBER})+?\])
  | (?P<flags>\(\?[-a-zA-Z]*\))
  | (?P<open>\((?:\?P?<[^>]*>|\?[-a-zA-Z]*:)?)
  | (?P<close>\))
  | (?P<or>\|)
  | (?P<repeat>(?:[*+?]|\{{{_COUNT}(?:,{_COUNT}?)?\}})\??)
  | (?P<anchor>[$^]|\\[bBAz])
  | (?P<any>\.)
  | (?P<single>{_ESCAPE}|.)
"""
_CONTROLS = {"a": "\a", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}

# RE2's shorthands know only ASCII, and ripgrep's know Unicode. Each is spelled to fit inside brackets.
_WORD = r"\pL\pM\p{Nd}\p{Nl}\p{Pc}"
_ASCII = {r"\s": r" \t-\r", r"\S": r"\x00-\x08\x0e-\x1f!-\x7f"}
_UNICODE = {
    r"\d": r"\p{Nd}",
    r"\D": r"\P{Nd}",
    r"\s": r"\t-\r\x85\pZ",
    r"\S": r"\x00-\x08\x0e-\x1f!-\x84\x86-\x9f\xa1-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}"
    r"\x{202a}-\x{202e}\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{10ffff}",
    r"\w": _WORD,
    r"\W": r"\pC\pS\pZ\p{No}\p{Pd}\p{Pe}\p{Pf}\p{Pi}\p{Po}\p{Ps}",
}
_CHARACTER_KINDS = ("set", "any", "single")
_WITHIN_A_LINE = {r"\A": "^", r"\z": "$", r"\C": "."}


class Token(NamedTuple):
    """A piece of a pattern. `kind` is a group name of `_TOKEN`."""

    kind: str
    source: str


def escape(text: str) -> str:
    """Return the pattern that matches just `text`."""
    return "".join(char if char.isalnum() else f"\\x{{{ord(char):x}}}" for char in text)


def tokenize(pattern: str) -> list[Token]:
    tokens: list[Token] = []
    for match in re.finditer(_TOKEN, pattern):
        if match.lastgroup == "quote":
            # An empty group of flags keeps the quote's neighbours apart, and changes nothing else.
            tokens.append(Token("flags", "(?)"))
            tokens += [Token("single", escape(char)) for char in match[0][2:].removesuffix(r"\E")]
        else:
            tokens.append(Token(str(match.lastgroup), match[0]))
    return tokens


def ignores_case(tokens: list[Token]) -> bool:
    """Smart case, as ripgrep has it: the pattern spells out some characters, and none is a capital."""
    singles = [token.source for token in tokens if token.kind == "single"]
    singles += [member for token in tokens if token.kind == "set" for member in _members(token.source)]
    spelled = [char for char in map(_character, singles) if char]
    return bool(spelled) and not any(char.isupper() for char in spelled)


def for_ascii(tokens: list[Token]) -> str:
    """Spell a pattern so that RE2, run over a whole ASCII text, reads it as ripgrep does on each line."""
    return _spell(tokens, _ASCII)


def for_unicode(tokens: list[Token]) -> str:
    r"""The same for any text. RE2's \b and \B know only ASCII, so they are left out, and more may match."""
    return _spell([Token("open", "(?:)") if _is_boundary(token) else token for token in tokens], _UNICODE)


def has_boundaries(tokens: list[Token]) -> bool:
    return any(map(_is_boundary, tokens))


def framed(line: str) -> str:
    r"""Put each character between two `w` if it is part of a word, else between two spaces.

    RE2's own \b then holds between two frames just where ripgrep's holds between their characters.
    """
    return line.translate({code: _frame(chr(code)) for code in set(map(ord, line))})


def for_framed(tokens: list[Token]) -> str:
    """Spell a pattern for a `framed` line, to match from the start of a frame. Its group is the match."""
    pieces = (
        f"(?:.{_spell([token], _UNICODE)}.)" if token.kind in _CHARACTER_KINDS else _spell([token], _UNICODE)
        for token in tokens
    )
    return f"(?:...)*?(?P<_whole_>{''.join(pieces)})"


def _frame(char: str) -> str:
    category = unicodedata.category(char)
    is_word = category[0] in "LM" or category in ("Nd", "Nl", "Pc")
    return f"w{char}w" if is_word else f" {char} "


def _is_boundary(token: Token) -> bool:
    return token.source in (r"\b", r"\B")


def required(tokens: list[Token]) -> Needs:
    """Work out what a line must hold to match. Whatever is in doubt is left out."""
    return _choice(_branches(tokens)).needs


def _spell(tokens: list[Token], shorthands: dict[str, str]) -> str:
    def spell(kind: str, source: str) -> str:
        if kind == "set":
            return re.sub(_ESCAPE, lambda member: shorthands.get(member[0], member[0]), source)
        return f"[{shorthands[source]}]" if source in shorthands else _WITHIN_A_LINE.get(source, source)

    return "".join(spell(*token) for token in tokens)


class _Part(NamedTuple):
    """What is sure about a part of a pattern."""

    needs: Needs = ()
    spellings: frozenset[str] = frozenset()
    """All the texts that it can match, or none if they are many."""


def _branches(tokens: list[Token]) -> list[list[_Part]]:
    """The alternatives of a whole pattern, each as its parts in order."""
    groups: list[list[list[_Part]]] = [[[]]]
    for kind, source in tokens:
        if kind == "open":
            groups.append([[]])
        elif kind == "or":
            groups[-1].append([])
        elif kind == "close":
            # Needs nest as groups do, and are read by recursion.
            part = _choice(groups.pop())
            groups[-1][-1].append(part if len(groups) < _MAX_DEPTH else _Part())
        elif kind == "repeat":
            groups[-1][-1].append(_repeat(groups[-1][-1].pop(), source))
        elif kind != "flags":
            groups[-1][-1].append(_atom(kind, source))
    return groups[0]


def _choice(branches: list[list[_Part]]) -> _Part:
    choices = [_sequence(branch) for branch in branches]
    spellings = frozenset().union(*(choice.spellings for choice in choices))
    if all(choice.spellings for choice in choices) and len(spellings) <= _MAX_SPELLINGS:
        return _spelled(spellings)
    return _Part(_either([choice.needs for choice in choices]))


def _sequence(parts: list[_Part]) -> _Part:
    """Join neighbours into longer texts while their spellings stay few."""
    needs: Needs = ()
    run, whole = _NOTHING, True
    for part in parts:
        if 0 < len(run) * len(part.spellings) <= _MAX_SPELLINGS:
            run = frozenset(head + tail for head in run for tail in part.spellings)
        else:
            needs += _spelled(run).needs + (() if part.spellings else part.needs)
            run, whole = part.spellings or _NOTHING, False
    return _spelled(run) if whole else _Part(needs + _spelled(run).needs)


def _repeat(part: _Part, operator: str) -> _Part:
    least = int(operator.strip("{}?").partition(",")[0]) if operator[0] == "{" else int(operator[0] == "+")
    is_number = part.spellings == _NUMBER
    if not least:
        is_spelled = is_number or (operator[0] == "?" and part.spellings)
        return _spelled(part.spellings | _NOTHING) if is_spelled else _Part()
    if is_number:
        return part
    return _Part(_sequence([part] * min(least, _MAX_COPIES)).needs if part.spellings else part.needs)


def _atom(kind: str, source: str) -> _Part:
    if kind == "anchor":
        return _spelled(_NOTHING)
    if re.fullmatch(_DIGIT_CLASS, source):
        return _spelled(_NUMBER)
    if kind == "any" or source.startswith("[^"):
        return _Part()
    members = _members(source) if kind == "set" else [source]
    characters = frozenset(map(_character, members))
    has_class_or_range = "" in characters or "-" in members[1:-1]
    return _Part() if has_class_or_range else _spelled(characters)


def _spelled(spellings: frozenset[str]) -> _Part:
    return _Part(_either([(text,) if text else () for text in sorted(spellings)]), spellings)


def _either(choices: list[Needs]) -> Needs:
    if len(choices) == 1:
        return choices[0]
    return (tuple(choices),) if all(choices) else ()


def _members(bracketed: str) -> list[str]:
    return re.findall(_MEMBER, bracketed[1:-1].removeprefix("^"), re.DOTALL)


def _character(source: str) -> str:
    """The one character that a letter or an escape stands for, or "" if it stands for a class of them."""
    if len(source) == 1:
        return source
    body = source[1:]
    if body[0] == "x":
        return chr(int(body[1:].strip("{}"), 16))
    if body.isdigit():
        return chr(int(body, 8))
    return body if len(body) == 1 and not body.isalpha() else _CONTROLS.get(body, "")
