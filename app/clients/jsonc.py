"""Adding one value to JSON with comments, and leaving every other byte as it was."""

import json
import re
from collections.abc import Sequence

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

# JavaScript's grammar reads JSON with comments and trailing commas. Whatever else it accepts is refused.
_JSON_NODES = frozenset({"object", "pair", "array", "string", "comment"})
_SCALAR = rb"-?\d[\d.eE+-]*|true|false|null"
_OPENING, _CLOSING = b"(", b"\n)"


class NotJson(ValueError):
    """The text is not a JSON object of the expected shape. The message says where."""


def with_default(data: bytes, keys: Sequence[str], value: object) -> bytes:
    """Return `data` with `value` under the nested `keys`. A value that is there already stays."""
    if not re.sub(rb"(?s)\A\xef\xbb\xbf|//[^\n]*|/\*.*?\*/|\s+", b"", data):  # Empty, but for comments.
        data += b"{}\n" if not data.strip() or data.endswith(b"\n") else b"\n{}\n"
    node = _top_object(data)
    for depth, key in enumerate(keys):
        if node.type != "object":
            raise NotJson(f"line {_line(node)}: {keys[depth - 1]} is not an object")
        if (member := _member(node, key)) is None:
            for inner in reversed(keys[depth + 1 :]):
                value = {inner: value}
            return _with_member(data, node, key, value)
        node = member
    return data


def _top_object(data: bytes) -> Node:
    try:
        data.decode()
    except UnicodeDecodeError:
        raise NotJson("it is not UTF-8") from None
    # Without brackets around it, the grammar would take an object for a block.
    tree = Parser(Language(tree_sitter_javascript.language())).parse(_OPENING + data + _CLOSING)
    nodes = [tree.root_node]
    while len(nodes) == 1 and nodes[0].start_byte == 0:
        nodes = _content(nodes[0])
    unchecked = nodes[::-1]
    while unchecked:
        node = unchecked.pop()
        if not _is_json(node):
            raise NotJson(f"line {_line(node)} is not valid JSON")
        if node.type != "string":
            unchecked += (child for child in reversed(node.children) if child.is_named or child.is_missing)
    if tree.root_node.has_error or [node.type for node in nodes] != ["object"]:
        raise NotJson("it is not one whole JSON object")
    return nodes[0]


def _is_json(node: Node) -> bool:
    text = node.text or b""
    if node.type == "string":
        return re.fullmatch(rb'"(?:[^"\\\n]|\\["\\/bfnrtu])*+"', text) is not None
    return not node.is_missing and (node.type in _JSON_NODES or re.fullmatch(_SCALAR, text) is not None)


def _member(node: Node, key: str) -> Node | None:
    """The value of a key. Where a key is repeated, the last one counts."""
    pairs = (_content(pair) for pair in reversed(_content(node)))
    return next((value for name, value in pairs if json.loads(name.text or b"", strict=False) == key), None)


def _with_member(data: bytes, node: Node, key: str, value: object) -> bytes:
    """Add a member at the end of an object, indented as the text is and with its line ends."""
    line_end = b"\r\n" if b"\r\n" in data else b"\n"
    indented_key = re.search(rb'\n([ \t]+)"', data)
    step = indented_key[1] if indented_key else b"  "
    start, end = _span(node)
    line = data[data.rfind(b"\n", 0, start) + 1 : start]
    indent = line[: len(line) - len(line.lstrip())]
    lines = json.dumps({key: value}, indent=step.decode()).encode().split(b"\n")[1:-1]
    member = b"".join(line_end + indent + each for each in lines)

    head, closing = data[: end - 1].rstrip(), data[end - 1 :]
    space = data[len(head) : end - 1]
    *_, last, _ = (child for child in node.children if child.type != "comment")
    if last.type == "pair":
        _, after_value = _span(_content(last)[-1])
        head = head[:after_value] + b"," + head[after_value:]
    return head + member + (space if b"\n" in space else line_end + indent) + closing


def _content(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _span(node: Node) -> tuple[int, int]:
    return node.start_byte - len(_OPENING), node.end_byte - len(_OPENING)


def _line(node: Node) -> int:
    return node.start_point.row + 1
