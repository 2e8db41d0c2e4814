"""What a file declares: its scopes and the names bound in them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

CLASS_KINDS = frozenset({"class", "struct", "interface", "trait", "enum", "variant"})
FUNCTION_KINDS = frozenset({"function", "method", "constructor", "macro"})
TYPE_SPACE_KINDS = CLASS_KINDS | {"type", "type_parameter", "module"}


class Step(NamedTuple):
    """One move from a value to another, as in a pattern that takes the value apart."""

    route: str = ""
    """Members, calls and positions, such as `items() 0`. A `|` separates routes to try in turn."""
    constructor: Node | None = None
    """The class or the variant that a pattern matches the value against."""


@dataclass(eq=False, slots=True)
class Binding:
    """One declaration of a name."""

    name: str
    kind: str
    space: str
    node: Node
    """The name itself."""
    declaration: Node
    scope: "Scope"
    flags: frozenset[str] = frozenset()
    visible_from: int = 0
    visible_until: int | None = None
    body: "Scope | None" = None
    """The scope that a function, a type or a module opens."""
    type: Node | None = None
    value: Node | None = None
    owner: Node | None = None
    """The type or the object that this is a member of, when it is declared outside of it."""
    source: str | None = None
    """The module that an import names."""
    member: str | None = None
    """What an import takes from its module."""
    whole: "Binding | None" = None
    """The nameless binding of the whole pattern that this is a part of."""
    steps: tuple[Step, ...] = ()
    """They lead from the value, or from the whole, to this name's value."""


@dataclass(eq=False, slots=True)
class Scope:
    """A stretch of a file in which names are bound.

    Its kind is `file`, `module`, `class`, `extension`, `function`, `alias` or `block`.
    """

    kind: str
    node: Node
    start: int
    end: int
    parent: "Scope | None"
    flags: frozenset[str] = frozenset()
    inside_from: int = 0
    """Before this offset, only the scope's type parameters are seen."""
    binding: Binding | None = None
    target: Node | None = None
    """The type that an extension adds to."""
    returns: Node | None = None
    bases: list[Node] = field(default_factory=list)
    results: list[Node] = field(default_factory=list)
    """The expressions that a function returns."""
    names: dict[str, list[Binding]] = field(default_factory=dict)
    """Those that were read so far. `Declarations.bound_in` has them all."""
    parameters: list[Binding] = field(default_factory=list)
    type_parameters: list[Binding] = field(default_factory=list)
    wildcards: list[Binding] = field(default_factory=list)
    """The imports that bring in every name of a module."""
    children: list["Scope"] = field(default_factory=list)

    def outwards(self) -> list["Scope"]:
        """Return this scope and those around it, the innermost first."""
        scopes = [self]
        while parent := scopes[-1].parent:
            scopes.append(parent)
        return scopes

    @property
    def is_local(self) -> bool:
        return self.kind in ("function", "block")


class Narrowing(NamedTuple):
    """Between two offsets, a test has shown that an expression has a type."""

    start: int
    end: int
    type: Node


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")
