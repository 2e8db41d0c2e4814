"""Reads names and lines off captured nodes."""

import re

from tree_sitter import Node

Captures = dict[str, list[Node]]

# Generated code can nest without end, and each definition repeats the names around it.
_MAX_NAME_BYTES = 300
_MAX_CONTAINER_CHARS = 500

# Type arguments, and the `() const` of a conversion operator.
_TYPE_ARGUMENTS = re.compile(r"(?<!operator)(?:<[^<>]*>|\[[^\[\]]+\]|\(\).*)")
_QUALIFIER = re.compile(r"""\s*["'`]?([\w$-]*)["'`]?\s*(?:::|[.:\\])""")


def text_of(nodes: list[Node], data: bytes) -> str:
    """Return the text from the first of the nodes to the last, cut to the length of a name."""
    start = nodes[0].start_byte
    return data[start : min(nodes[-1].end_byte, start + _MAX_NAME_BYTES)].decode(errors="ignore")


def lines_of(node: Node) -> tuple[int, int]:
    """Return a node's first and last line. A closing line break does not start another."""
    first = node.start_point[0] + 1
    row, column = node.end_point
    return first, row + 1 if column else max(row, first)


def name_of(captures: Captures, data: bytes) -> tuple[str, str]:
    """Return the qualifier that a definition is written with, and its name."""
    if "name" in captures:
        qualifier, name = "", _unquoted(text_of(captures["name"], data))
    else:
        qualifier, name = _split_path(text_of(captures["path"], data))
    if "scope" in captures:
        qualifier = join_names(*_split_path(text_of(captures["scope"], data)))
    return qualifier, name


def name_offset(captures: Captures) -> int | None:
    """Return where a match's name starts, if it has one."""
    names = captures.get("name") or captures.get("path")
    return names[0].start_byte if names else None


def module_of(captures: Captures, data: bytes) -> str:
    """Return the `@source` of an import, with its `@member` if it has one."""
    source = text_of(captures["source"], data).strip("\"'`<>")
    if "relative" in captures and not source.startswith("."):
        source = f"./{source}"
    if "member" not in captures:
        return source
    separator = text_of(captures["separator"], data) if "separator" in captures else "."
    return source.removesuffix(separator) + separator + text_of(captures["member"], data)


def join_names(outer: str, inner: str) -> str:
    """Return the container made of two, either of which may be empty."""
    return f"{outer}::{inner}"[-_MAX_CONTAINER_CHARS:] if outer and inner else outer or inner


def _split_path(path: str) -> tuple[str, str]:
    """Split `a::B<T>::c` or `a.B.c` into `a::B` and `c`."""
    stripped = 1
    while stripped:
        path, stripped = _TYPE_ARGUMENTS.subn("", path)
    qualifier = ""
    while part := _QUALIFIER.match(path):
        qualifier, path = join_names(qualifier, part[1]), path[part.end() :]
    return qualifier, " ".join(path.split()) if path.startswith("operator") else _unquoted(path)


def _unquoted(name: str) -> str:
    """Return a name on one line, without the quotes around it or the colon of a symbol or a keyword."""
    if name.isidentifier():
        return name
    name = " ".join(name.split()).strip(": ")
    return name[1:].removesuffix(name[0]).strip() if name.startswith(('"', "'", "`")) else name
