"""Undoing what terminals, loggers and JSON do to a text on its way to the clipboard."""

import re

_COLOUR = (
    r"(?:\x1b|\\u001[bB]|\\x1[bB]|\\033|\\e|\^\[|␛|#033)\[[0-9;]*[A-Za-z]|\x1b]8;[^\x07\x1b]*(?:\x07|\x1b\\)"
)
# A Windows path such as C:\new has a \n too, so it takes an indented line or a quote to tell.
_SIGN_OF_JSON = r'\\n(?:\\t|[ \t#])|\\"'
_ESCAPES = {"n": "\n", "r": "", "t": "\t", '"': '"', "\\": "\\", "/": "/"}


def plain_text(pasted: str) -> str:
    """The text without colours, with plain line ends, and with the lines of a JSON string set free."""
    lines = re.split(r"\r\n?|\n", re.sub(_COLOUR, "", pasted).replace("\xa0", " "))
    return "\n".join(_unescaped(line) if _is_escaped(line) else line for line in lines)


def _is_escaped(line: str) -> bool:
    is_quoted_source = line.startswith("    ")
    return "\\n" in line and not is_quoted_source and re.search(_SIGN_OF_JSON, line) is not None


def _unescaped(line: str) -> str:
    """A line is seldom whole JSON, so the escapes are undone where they stand."""
    return re.sub(
        r'\\(?:([nrt"\\/])|u(00[2-7][0-9a-fA-F]))',
        lambda escape: _ESCAPES[escape[1]] if escape[1] else chr(int(escape[2], 16)),
        line,
    )
