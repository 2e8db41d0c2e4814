"""Tells a literal secret from a reference, a placeholder or an ordinary value."""

import re

from codexlens.engine.source.secrets.names import FileKind

_REFERENCE = re.compile(
    r"""
    \$\{ | \$\( | \{\{ | \{% | ^<< | <%= | \#\{ | %\(\w+\) | %\{ | \\\(       # Interpolation.
    | ^(?: \$+(?:env:)?(?:[A-Z_][A-Z\d_]*|[A-Za-z_][A-Za-z_.]*\d?|\d|[@*])(?:$|[\s/:$\\\[-])
         | %[\w.:()]+%$ | %[sdvq]$ | @[\w.]+@$ | __\w+__$ | \{[\w.\[\]'"!:()]*\}?$ | <.*>$ | \[.*\]$ | `
         | ![A-Za-z]+(?:\s|$) | [*&][a-z_-]+$ | [@?](?:string|attr|\+?id)/  # YAML tags, Android resources.
         | sha\d+-[\w+/]{27,}=*$  # A checksum in a lock file.
         | ENC[\[(] | (?:arn|npm|workspace|vault|secretref|env|file|classpath): | [a-z][a-z\d+]*://
         | (?:~|\.\.?)/ | /[a-z._-]+/[\w./-]*$ | [A-Z]:\\ | [\w./-]+\.(?:pem|key|json|txt|ya?ml|p12|jks|crt)$
         | [A-Z]+\d?(?:_[A-Z]+\d?)+$                                    # The name of a variable.
         | (?:var|local|data|module|env|secrets|process|os|self|this|config|settings|form)\.[\w.]+$
         | (?:[a-z_][\w.]*\.\w+|[a-z_]\w*|ENV)[(\[](?:["'$].*|[A-Za-z_., ]*[)\]]?,?)$  # A call.
    )""",
    re.VERBOSE,
)
_PLACEHOLDER = re.compile(
    r"""
    (?: true|false|yes|no|on|off|null|nil|none|undefined|empty|required|optional|default|auto|inherit
      | read|write|string|str|text|integer|boolean|enabled|disabled|include|omit|same-origin
      | (?:my|the|some|a)?[_ -]?(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:api[_ -]?)?key)
      | todo|tbd|x+|[\W_]*|\d{1,3}|[~^<>=v ]*\d+\.[\dx*]+(?:\.[\dx*]+(?:-[\w.]+)?)?(?:[ ,|(].*)?
    )$
    | (?:your|insert|enter|replace|put)[_ -]\D*\d?\D*$ | change[_ -]?(?:me|this|it)$
    | .*(?:[_ -]here$|x{6}|\.\.\.|\*{3})
    | (?:placeholder|redacted|example|dummy)$
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SENTENCE = re.compile(
    r"(?=.* )(?:.*\b(?:password|token|secret|key)s?\b|(?:\S+ ){2,}\S+[.?:]$)", re.IGNORECASE
)
_RANDOM_RUN = re.compile(r"[A-Za-z\d+/]{16,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}")
_KEY_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")

_PASSWORD = re.compile(
    r"(?:password|(?<!^no)passwd|passphrase|passcode|masterauth"
    r"|(?:db|sql|smtp|mail|ftp|ssh|admin|user|root|bind|require|store|key)(?:pass|pwd?))$"
)
_PASSWORD_WORDS = frozenset({"pass", "pwd", "pw", "psk"})
_SECRET_WORDS = ("secret", "secretkeybase", "authident", "clientkeydata")
_QUALIFIED = re.compile(
    r"(?:api|access|auth|secret|private|signing|encryption|master|licen[cs]e|account|shared|app|bot|refresh"
    r"|bearer|admin|jwt|hmac|deploy|subscription)(?:key|token)$"
)
_VAGUE_WORDS = frozenset({"auth", "authorization", "credential", "credentials", "creds", "salt", "pat"})
_NOT_SECRET_KEY = re.compile(r"public|pub_?key|existing|cache|site_?key|page_?token", re.I)
_SHORTEST_PASSWORD, _SHORTEST_TOKEN = 6, 8
_LONGEST_REFERENCE = 500

KEY_SUFFIXES = (
    "prod",
    "production",
    "live",
    "staging",
    "dev",
    "test",
    "value",
    "b64",
    "base64",
    "hash",
    "old",
)
"""Words that may follow the telling word of a key, as in `DB_PASSWORD_PROD`."""


def is_literal(value: str) -> bool:
    """Tell whether `value` is itself a value, and neither points to one nor stands in for one."""
    return len(value) > _LONGEST_REFERENCE or not (_PLACEHOLDER.match(value) or _REFERENCE.search(value))


def looks_random(value: str) -> bool:
    """Tell whether `value` holds a long run of letters and digits, as generated keys do."""
    return any(len(re.findall(r"\d+", run)) > 1 and not run.isdigit() for run in _RANDOM_RUN.findall(value))


def looks_generated(value: str) -> bool:
    """Tell whether `value` is a secret on the evidence of its looks, where a name only hints at one."""
    is_mixed = all(
        re.search(characters, value) for characters in ("[a-z]", "[A-Z]", r"\d", r"^[^\s.:/]{8,}$")
    )
    return (is_mixed or looks_random(value)) and is_literal(value)


def is_secret(key: str, value: str, kind: FileKind) -> bool:
    """Tell whether `value` is a secret, given the name that it has and the kind of file that it is in."""
    words = [word.lower() for word in _KEY_WORDS.findall(key)]
    while words and words[-1] in KEY_SUFFIXES:
        words.pop()
    if not words or not is_literal(value) or _SENTENCE.match(value):
        return False
    last, joined = words[-1], "".join(words)
    name_suffices = kind not in (FileKind.CODE, FileKind.TEXT)
    if last in _PASSWORD_WORDS or _PASSWORD.search(joined):
        return name_suffices or _looks_made_up(value, _SHORTEST_PASSWORD)
    if _NOT_SECRET_KEY.search(key):
        return False
    if joined.endswith(_SECRET_WORDS) or _QUALIFIED.search(joined) or key.endswith("_TOKEN"):
        return name_suffices or _looks_made_up(value, _SHORTEST_TOKEN)
    if joined.endswith("token") or last in _VAGUE_WORDS:
        is_long_word = last == "token" and re.fullmatch("[a-z]{12,}", value) is not None
        return looks_random(value) or (
            name_suffices and (is_long_word or _looks_made_up(value, _SHORTEST_TOKEN))
        )
    is_named_key = last == "key" and (
        name_suffices or (len(words) > 1 and (key.isupper() or kind is FileKind.TEXT))
    )
    return is_named_key and looks_random(value)


def _looks_made_up(value: str, shortest: int) -> bool:
    """Names, labels and messages seldom mix letters with digits or symbols in one word."""
    if len(value) < shortest or " " in value or not re.search("[A-Za-z]", value):
        return False
    changes_case_often = len(re.findall("[a-z][A-Z]", value)) > max(4, len(value) / 6)
    return changes_case_often or re.search(r"\d|\w[!@#$%^&*]", value) is not None
