"""Extracts the code from a file that holds other text too.

All else turns into spaces, byte for byte, so the code keeps its lines and columns.
"""

import re
from collections.abc import Iterable, Iterator

_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))

_ELEMENT = (
    rb"(?is)<!--.*?(?:-->|\Z)|<(?P<tag>script|style)(?![\w-])"
    rb"""(?P<attributes>(?:[^<>"']++|"[^"]*+"|'[^']*+')*+)"""
    rb"(?:(?<=/)>|>(?P<content>.*?)(?:</(?P=tag)\s*>|\Z))"
)
_OTHER_TYPE = rb"""(?i)\stype\s*=\s*+["']?+(?!module|["']|[\w/-]*(?:script|babel|jsx|tsx?)\b)"""
_LOCAL_SOURCE = rb"""(?i)\ssrc=["'](?!//)/?(?P<path>[\w./@-]+)["'?]"""
_FRONT_MATTER = rb"(?s)\s*---[ \t]*(\n.*?\n)---"

# A template's expression is read when it is a component's tag, a name, or a call with plain arguments.
_SIMPLE = rb"(?!(?:else|true|false|null)\b)[A-Za-z_$][\w$]*+(?:\.[\w$]++)*+(?:\([\w$., ]*+\))?"
_TEMPLATE_EXPRESSION = (
    rb"<([A-Z][\w.]*+)(?=[\s/>])"
    rb"|\{(?:#if |#each |#await |@html |@render )? *+!?(%b)(?= *+\}| as )"
    rb'|\s(?:[:@]|v-(?!slot))[\w:.-]*+="!?(%b)(?=")' % (_SIMPLE, _SIMPLE)
)

_MAGIC_CELL = rb"(?m)^%%(?!time|capture|prun)\w.*+(?:\n(?!# %%).*+)*+"
_MAGIC_LINE = rb"(?m)^([ \t]*+)(?:%%?[A-Za-z]|![^=\n]|\?).*+"


def blank(text: bytes) -> bytes:
    """Return as many spaces, with the same line breaks."""
    return text.translate(_SPACES)


def page_scripts(data: bytes) -> bytes:
    """Return the scripts of an HTML page. One that is loaded from a file reads as an import."""
    return _only(data, _scripts(data))


def component_scripts(data: bytes) -> bytes:
    """Return a Vue, Svelte or Astro component's scripts and front matter, and what its template uses."""
    front_matter = re.match(_FRONT_MATTER, data)
    pieces = [(front_matter.start(1), front_matter[1])] if front_matter else []
    start = front_matter.end() if front_matter else 0
    markup = blank(data[:start]) + data[start:]
    template = re.sub(_ELEMENT, lambda element: blank(element[0]), markup)
    for found in re.finditer(_TEMPLATE_EXPRESSION, template):
        group = found.lastindex or 0
        pieces.append((found.start(group), found[group] + b";"))
    return _only(data, [*pieces, *_scripts(markup)])


def without_magics(data: bytes) -> bytes:
    """Return a notebook's cells less IPython's commands. A number stands in, since a block needs a body."""
    data = re.sub(_MAGIC_CELL, lambda cell: blank(cell[0]), data)
    return re.sub(_MAGIC_LINE, lambda line: (line[1] + b"0").ljust(len(line[0])), data)


def _scripts(data: bytes) -> Iterator[tuple[int, bytes]]:
    for element in re.finditer(_ELEMENT, data):
        if (element["tag"] or b"").lower() != b"script" or re.search(_OTHER_TYPE, element["attributes"]):
            continue
        if source := re.search(_LOCAL_SOURCE, element["attributes"]):
            opening = b'import"' if source["path"].startswith((b"./", b"../")) else b'import"./'
            start = element.start("attributes") + source.start("path") - len(opening)
            yield start, opening + source["path"] + b'";'
        elif element["content"]:
            yield element.start("content") - 1, b";" + element["content"]


def _only(data: bytes, pieces: Iterable[tuple[int, bytes]]) -> bytes:
    """Return blank text with each piece at its offset."""
    code = bytearray(blank(data))
    for start, piece in pieces:
        code[start : start + len(piece)] = piece
    # A piece's closing semicolon must not take the place of a line break.
    for line_break in re.finditer(b"\n", data):
        code[line_break.start()] = ord("\n")
    return bytes(code[: len(data)])
