"""Rules for secrets that are known by their shape, in any file: private keys, tokens and URLs."""

import re
from base64 import b64encode
from collections.abc import Iterator

from codexlens.engine.source.secrets.names import FileKind
from codexlens.engine.source.secrets.rules import Rule, RuleMatch, Span
from codexlens.engine.source.secrets.values import is_literal, looks_random

_LONGEST_KEY = 20_000
_LONGEST_GAP = 200  # Between two lines of a key there may be quotes, indentation, code or PEM headers.
_FULL_LINE = 20

_KEY_HEADER = r"BEGIN [A-Z0-9 ]{0,30}(?:PRIVATE KEY(?: BLOCK)?|OpenVPN Static key V1) ?-|Private-Lines: \d+"
_KEY_FOOTER = re.compile(r"-+ ?(?:END|BEGIN) |Private-MAC")
_KEY_PIECE = re.compile(r"\\+[nrt]|(?P<body>(?:[A-Za-z0-9+/=]|\\/|\\u00[23][BDbd])+)")
_BASE64_AFTER = re.compile(r"(?m)[\w+/=]*(?:\n[ \t]*[\w+/=]{40,})*(?:\n[ \t]*[\w+/=]+$)?", re.ASCII)
_BASE64_BEFORE = re.compile(r"[\w+/]*(?:[ \t]*\n[\w+/]{40,})*", re.ASCII)  # It reads the text backwards.

# How PKCS #8, PKCS #1, SEC 1 and OpenSSH keys start, for those that are stored without a header.
_KEY_STARTS = (
    *("IBADANBgkqhkiG9w0BAQEFAASC", "MII...IBAAK[BC]", "AgEAMBMGByqGSM49", "MC4CAQAwBQYDK2V", "MHcCAQEEI"),
    "b3BlbnNzaC1rZXktdjE",
)

_TOKENS = (
    r"gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|gl(?:pat|dt|rt|ptt|cbt)-[\w.-]{20,}",
    r"(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{30,}|ya29\.[\w.-]{30,}|GOCSPX-[\w-]{20,}|1//0[\w-]{40,}",
    r"xox[abeoprs]-\d[\w-]{10,}|xapp-\d-[\w-]{20,}",
    r"[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9+/]{24,}|sq0(?:atp|csp)-[\w-]{22,}",
    r"sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20,}|sk-[A-Za-z0-9]{32,}|(?:hf|gsk|r8|npm)_[A-Za-z0-9]{30,}",
    r"pypi-Ag[\w-]{40,}|rubygems_[a-f0-9]{48}|dckr_pat_[\w-]{20,}|do[opr]_v1_[a-f0-9]{64}|dapi[a-f0-9]{32}",
    r"SG\.[\w-]{16,}\.[\w-]{30,}|key-[a-f0-9]{32}\b|SK[a-f0-9]{32}\b|xkeysib-[\w-]{64,}",
    r"shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32}|(?:lin_api|sbp|ntn|nfp|glsa|sntry[su])_[A-Za-z0-9]{32}\w*",
    r"hv[sb]\.[\w-]{24,}|dp\.(?:pt|st)\.[\w.-]{40,}|PMAK-[a-f0-9-]{40,}|ATATT3[\w=-]{40,}|tskey-[\w-]{24,}",
    r"AGE-SECRET-KEY-1[0-9A-Z]{58}|\d{8,10}:AA[\w-]{33}",
    r"eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}",
)
_SECRET_URLS = (
    r"hooks\.slack\.com/(?:services|workflows)/|discord(?:app)?\.com/api/webhooks/|\.webhook\.office\.com/"
)


def _in_base64(word: bytes) -> Iterator[str]:
    """Yield base64's three spellings of `word`, without the characters shared with its neighbours."""
    for offset in range(3):
        yield b64encode(bytes(offset) + word).decode()[offset * 2 : (offset + len(word)) * 4 // 3]


def _key_body(hit: RuleMatch) -> list[Span]:
    """A header alone is a mention. A key has lines of base64 next, perhaps among the quotes of a string."""
    text, start = hit.text, hit.whole.end
    footer = _KEY_FOOTER.search(text, start, start + _LONGEST_KEY)
    lines: list[Span] = []
    last_line: list[Span] = []
    for piece in _KEY_PIECE.finditer(text, start, footer.start() if footer else start + _LONGEST_KEY):
        if piece.start() - (lines[-1].end if lines else start) > _LONGEST_GAP:
            return lines
        body = piece["body"] or ""
        if len(body) >= _FULL_LINE and (lines or body.startswith("MI") or looks_random(body)):
            lines.append(Span(*piece.span()))
            last_line = []
        elif body.strip("+/=") and not text.startswith(("(", "."), piece.end()):
            last_line.append(Span(*piece.span()))
    return lines + last_line if lines and footer else lines


def _whole_base64(hit: RuleMatch) -> Iterator[Span]:
    """Yield the block of base64 that the match lies in, which may be wrapped over many lines."""
    text, middle = hit.text, hit.whole.start
    after = _BASE64_AFTER.match(text, middle)
    before = _BASE64_BEFORE.match(text[max(0, middle - _LONGEST_KEY) : middle][::-1])
    assert before and after  # The patterns match the empty string.
    if before.end() + len(after[0]) > 2 * _FULL_LINE:
        yield Span(middle - before.end(), after.end())


def _value(hit: RuleMatch) -> Iterator[Span]:
    if is_literal(hit.group("value")):
        yield hit.groups["value"]


def _token(hit: RuleMatch) -> Iterator[Span]:
    """A real token is random, so one of a few repeated characters is a placeholder."""
    if not re.search(r"([xX0])\1{15}", hit.group("value")):
        yield hit.groups["value"]


def _random_value(hit: RuleMatch) -> Iterator[Span]:
    if looks_random(hit.group("value")):
        yield from _value(hit)


def _authorization(hit: RuleMatch) -> Iterator[Span]:
    if re.search(r"\d|=$|[a-z][A-Z]{2}", hit.group("value")):
        yield from _value(hit)


def _url_password(hit: RuleMatch) -> Iterator[Span]:
    """Documentation and tests of URLs are full of stand-ins such as `user:bar`. Config is not."""
    value = hit.group("value")
    is_stand_in = hit.kind in (FileKind.CODE, FileKind.TEXT) and len(value) < 5
    if not is_stand_in and not re.match(
        r"\d+/|\d{2,5}\?\w+=|\d{2,5}[?#]$", value
    ):  # That is a port, and a path with an `@` in it.
        yield from _value(hit)


def _web_key_part(hit: RuleMatch) -> Iterator[Span]:
    start = hit.whole.start
    if "kty" in hit.text[max(0, start - _LONGEST_KEY) : start + _LONGEST_KEY]:
        yield hit.groups["value"]


SHAPE_RULES = (
    Rule(_KEY_HEADER, _key_body),
    Rule("|".join([*_in_base64(b"PRIVATE KEY"), *_in_base64(b'"private_key"'), *_KEY_STARTS]), _whole_base64),
    Rule(r"""["'](?:[dpqk]|dp|dq|qi)\\?["']: ?\\?["'](?P<value>[\w-]{22,})""", _web_key_part),
    Rule(rf"(?:\b|\\[nt]|%3[ADad]|_)(?P<value>{'|'.join(_TOKENS)})", _token),
    Rule(rf"(?:{_SECRET_URLS})(?P<value>[\w/@-]{{20,}})", _value),
    Rule(
        r""":(?:\\?/){2}[^\s/:"'<>]*:(?P<value>[^\s"'<>@\\]+(?:@[^\s"'<>@\\,;:?]{1,12})*)@[\w\[$%{]""",
        _url_password,
    ),
    Rule(r"""jdbc:oracle:\w+:\w+/(?P<value>[^\s"'@]+)@""", _value),
    Rule(r""":(?P<value>[^\s"':]+)@tcp\(""", _value),
    Rule(r"://(?P<value>\w{20,}):?@", _random_value),
    Rule(
        r"(?i:[?&;](?:sig|signature|x-amz-signature|key|\w*(?:token|secret|api_?key))=)(?P<value>[\w%+/=.~-]{16,})",
        _random_value,
    ),
    Rule(r"\b(?:[Bb]earer|Basic|Token|Bot) (?P<value>[\w+/.~-]{12,}=*)", _authorization),
)
