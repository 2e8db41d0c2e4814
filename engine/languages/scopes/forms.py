"""What a node is as an expression, a type or a pattern. Each node is matched when it is first asked about."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from codexlens.engine.languages.scopes.rules import ScopeRules

Match = tuple[int, dict[str, list[Node]]]

_EXPRESSIONS = ("expression", "call", "generic", "builtin", "tuple", "self", "super", "module")
_MERGED = frozenset({*_EXPRESSIONS, "pattern", "named"})
_NO_ITEMS = ("lifetime", "attribute_item")
_LISTS = {"arguments": "argument", "items": "item", "bases": "base", "type_arguments": "type_argument"}


@dataclass(slots=True)
class Form:
    """The captures and the settings of all the patterns that give one node the same tag."""

    tag: str
    node: Node
    captures: dict[str, list[Node]] = field(default_factory=dict)
    settings: dict[str, str | None] = field(default_factory=dict)

    def add(self, captures: Mapping[str, list[Node]], settings: Mapping[str, str | None]) -> "Form":
        """Take in one more match. A capture such as `@arguments` stands for each of its node's children."""
        for name, nodes in captures.items():
            if name in _LISTS:
                name, nodes = _LISTS[name], [child for node in nodes for child in children_of(node)]
            if name in self.captures:
                self.captures[name] += nodes
            else:
                self.captures[name] = [*nodes]
        if settings:
            self.settings = {**settings, **self.settings}
        return self

    def one(self, capture: str) -> Node | None:
        nodes = self.captures.get(capture)
        return nodes[0] if nodes else None

    def all(self, capture: str) -> list[Node]:
        nodes = self.captures.get(capture, [])
        return sorted(set(nodes), key=lambda node: node.start_byte) if len(nodes) > 1 else nodes

    def setting(self, name: str) -> str:
        return self.settings.get(name) or ""


class NameUse(NamedTuple):
    """How one name is used."""

    space: str
    object: Node | None = None
    """The name is a member of this."""
    literal: Node | None = None
    """The name is a key of this, and so a member of the type that it is expected to have."""
    source: Node | None = None
    """The name is a part of this module's name, or is imported from it."""
    call: Form | None = None
    is_guess: bool = False
    """The grammar could not tell what the name is part of."""
    may_be_value: bool = False
    """A key that is no member of its literal's type is an expression."""


class Forms:
    """The forms of the nodes of one file."""

    def __init__(self, query: Query, rules: ScopeRules) -> None:
        self._query = query
        self._rules = rules
        self._forms: dict[int, list[Form]] = {}
        self._uses: dict[int, NameUse] = {}

    def of(self, node: Node) -> list[Form]:
        """Return the forms whose patterns start at a node, in the order of the query."""
        if node.id not in self._forms:
            cursor = QueryCursor(self._query)
            cursor.set_max_start_depth(0)
            self._forms[node.id] = list(self._merge(cursor.matches(node)))
        return self._forms[node.id]

    def tagged(self, node: Node, *tags: str) -> Form | None:
        return next((form for form in self.of(node) if form.tag in tags and form.node == node), None)

    def expression(self, node: Node) -> Form | None:
        return self.tagged(node, *_EXPRESSIONS) or self.tagged(node, "reference")

    def around(self, node: Node) -> Iterator[Form]:
        """Yield the forms of the nodes above one, the nearest first."""
        above = node.parent
        for _ in range(self._rules.reach):
            if above is None:
                return
            yield from self.of(above)
            above = above.parent

    def use_of(self, name: Node) -> NameUse:
        """Return how a name is used."""
        if name.id not in self._uses:
            self._uses[name.id] = self._find_use(name)
        return self._uses[name.id]

    def _find_use(self, name: Node) -> NameUse:
        """Where patterns disagree, the one that starts higher up wins."""
        found = NameUse(self._rules.names.get(name.type, "value"))
        spelled = {name}
        own = [form for form in self.of(name) if form.tag == "reference"]
        for form in (*own, *self.around(name)):
            if form.tag == "reference" and form.one("name") == name:
                found = NameUse(
                    form.setting("space") or found.space,
                    form.one("object") or found.object,
                    form.one("literal") or found.literal,
                    form.one("source") or found.source,
                    found.call,
                    "guess" in form.settings,
                    "or_value" in form.settings,
                )
                if not self.tagged(form.node, "call") and form.node.end_byte == name.end_byte:
                    spelled.add(form.node)
            elif form.tag == "generic" and form.one("type") in spelled and not form.setting("steps"):
                spelled.add(form.node)
            elif form.tag == "call" and form.one("callee") in spelled:
                found = found._replace(call=form)
        if found.call is None and name.parent and (call := self.tagged(name.parent, "call")):
            found = found._replace(call=call if call.one("callee") == name else None)
        return found._replace(is_guess=True) if name.parent and name.parent.is_error else found

    def _merge(self, matches: Iterable[Match]) -> Iterator[Form]:
        merged: dict[tuple[str, int], Form] = {}
        for pattern, captures in sorted(matches, key=lambda match: match[0]):
            settings = self._query.pattern_settings(pattern)
            for tag in captures.keys() & {*_MERGED, "reference", "expects"}:
                node = captures[tag][0]
                if tag in _MERGED and (tag, node.id) in merged:
                    merged[tag, node.id].add(captures, settings)
                else:
                    merged[tag, node.id] = Form(tag, node).add(captures, settings)
                    yield merged[tag, node.id]


def children_of(node: Node) -> list[Node]:
    """Return a node's named children, less its comments."""
    return [child for child in node.named_children if not child.is_extra and child.type not in _NO_ITEMS]
