"""The record that says how one language looks names up. It is read from the language's rules.toml."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

_DATA = Path(__file__).parent


class SectionRules(NamedTuple):
    """Where a file can be cut into sections. docs/jumps.md describes them."""

    containers: Collection[str]
    """The node types whose children are sections, as the root's are. All before a `body` is one section."""
    functions: Collection[str]
    """The node types whose `parameters` and `body` bind no name that is seen outside of them."""
    hoisted: str = ""
    """A regex for the text by which they do so after all."""
    read_first: str = ""
    """A regex that ends in each section that matters whatever name is asked for."""


@dataclass(frozen=True, eq=False)
class ScopeRules:
    """What the queries cannot say about a language. docs/jumps.md describes steps and spaces."""

    folder: str
    names: Mapping[str, str]
    """The node types that are names, each with the space that it is looked up in."""
    linkage: Literal["file", "folder", "global", "headers"] = "file"
    """How far a top-level name is seen without an import. A global one is found by its qualified name."""
    separator: str = ""
    """What joins a module's name to that of a module inside it, if modules nest."""
    hoists: bool = False
    """A local is seen throughout its scope, and to bind it again there makes no new variable."""
    implicit_self: bool = False
    """A bare name inside a method may be a member of the class."""
    extensions: bool = False
    """Other files can add members to a type."""
    traits: bool = False
    """A trait that is in scope can lend its methods to any type."""
    structural_interfaces: bool = False
    """A type implements an interface by having its methods, without saying so."""
    extension_functions: bool = False
    """A function anywhere in the project can be called as a method of a library's type or of a base."""
    hidden_receivers: bool = False
    """A bare name may be a member of an object that is not in sight, as in a block or a mixin."""
    dynamic: bool = False
    """Nothing is typed, so whatever a library hands back may be one of the project's objects."""
    shallowest_base_wins: bool = False
    """Of inherited members, the one that is the fewest bases away is meant."""
    overloads: bool = False
    """Functions of one name are distinct, and a call's arguments choose between them."""
    redeclares: bool = False
    """To declare a local again in the same scope assigns to the first one."""
    class_body_is_scope: bool = False
    """The statements of a class's body see the names that it has bound so far."""
    nested_namespaces: bool = False
    """A namespace sees the names of those around it."""
    bare_modules: bool = False
    """A path may start with the name of a module that was never imported."""
    free_type_variables: bool = False
    """A class's type parameters are the variables that it hands to its bases."""
    opaque_calls: bool = False
    """A library's function gives back a library's type, whatever its arguments are."""
    root_type: str = ""
    """The prelude's type whose members every object has."""
    variadic: str = ""
    """The prelude's type that holds a variadic parameter's values."""
    constructor: str = ""
    """The name of a constructor, unless it is that of its class."""
    call: str = ""
    """The member that runs when an object is called."""
    dereference: str = ""
    """The steps from a smart pointer to the value whose members it offers."""
    element: str = ""
    """The steps from a sequence to any one of its items. They may not hold `*`, which stands for them."""
    awaited: str = ""
    """The steps from the type that an `async` function declares to the type that it returns."""
    builtins: frozenset[str] = frozenset()
    """The names that need no import. rules.toml gives them as one string."""
    missing_semicolon: str = ""
    """A regex that ends on a space where the grammar needs a `;` that the language lets people leave out."""
    reach: int = 3
    """How many levels above a name an expression's pattern may start."""
    sections: SectionRules | None = None
    """Without them, all of a file's declarations are read at once."""

    def query(self, name: str) -> str:
        """Return the text of the `declarations` or the `expressions` query."""
        return (_DATA / self.folder / f"{name}.scm").read_text(encoding="utf-8")

    def prelude(self) -> bytes:
        """Return the outline of the language's own generic types, which is written in that language."""
        file = _DATA / self.folder / "prelude.txt"
        return file.read_bytes() if file.exists() else b""


@cache
def rules_in(folder: str) -> ScopeRules | None:
    """Return the rules in the folder named after a grammar, or None if that grammar has none."""
    file = _DATA / folder / "rules.toml"
    if not file.exists():
        return None
    fields = tomllib.loads(file.read_text(encoding="utf-8"))
    builtins = frozenset(fields.pop("builtins", "").split())
    sections = SectionRules(**fields.pop("sections")) if "sections" in fields else None
    return ScopeRules(folder, builtins=builtins, sections=sections, **fields)
