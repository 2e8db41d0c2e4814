"""What a name can mean, and what an expression can be."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from codexlens.engine.languages.scopes.model import Binding, Scope
from codexlens.engine.languages.scopes.parsing import ParsedFile
from codexlens.engine.languages.scopes.rules import ScopeRules
from codexlens.engine.symbols.modules.targets import Module, SourcePath

T = TypeVar("T")

_MAX_ALTERNATIVES = 24


@dataclass(frozen=True, eq=False, slots=True)
class Unit:
    """A parsed file of the project or of a library. A language's prelude has no source."""

    source: SourcePath | None
    language: str
    parsed: ParsedFile
    is_in_headers: Callable[[str], bool] = lambda _name: False
    """Tells whether a file that this one includes declares a name too."""

    @property
    def rules(self) -> ScopeRules:
        return self.parsed.rules

    @property
    def in_project(self) -> bool:
        return self.source is not None and self.source.library is None

    def bound_in(self, scope: Scope, name: str) -> list[Binding]:
        return self.parsed.declared.bound_in(scope, name)

    def top_level(self, name: str) -> list[Binding]:
        return self.bound_in(self.parsed.declared.top, name)

    def extensions(self, name: str) -> list[Scope]:
        """Return the blocks that add bases to a type, and have a name in that type or in those bases."""
        scopes = self.parsed.declared.scopes_with_bases(name) if self.rules.extensions else []
        return [each for each in scopes if each.kind == "extension"]


Substitution = Mapping[Binding | None, "Values"]
"""The value of each type parameter. Under None is the receiver, which stands in for `Self`."""


@dataclass(frozen=True, slots=True)
class Declared:
    """A declaration, with the type arguments of the receiver through which it was reached."""

    unit: Unit
    binding: Binding
    substitution: Substitution = field(default_factory=dict, compare=False)

    @property
    def path(self) -> str:
        """It is empty in a prelude."""
        return self.unit.source.path if self.unit.source else ""

    @property
    def line(self) -> int:
        line, _ = self.unit.parsed.position_of(self.binding.node.start_byte)
        return line


@dataclass(frozen=True, slots=True)
class Foreign:
    """Something whose source is not at hand. `path` is its qualified name, if it has one."""

    library: str
    path: tuple[str, ...] = ()
    arguments: "Values" = ()
    importer: Unit | None = field(default=None, compare=False)
    """Where a path was written that may yet turn out to be one of the project's packages."""

    @property
    def is_capitalised(self) -> bool:
        """Its name is written as those of types and modules are."""
        return bool(self.path) and self.path[-1][:1].isupper()


@dataclass(frozen=True, slots=True)
class Namespace:
    """A file or a package, as an import in `importer` spells it."""

    importer: Unit = field(compare=False)
    spelling: str = field(compare=False)
    module: Module


@dataclass(frozen=True, slots=True)
class Instance:
    """An object of the type that opens `scope`, or that type itself if `is_class` is set."""

    unit: Unit
    scope: Scope
    substitution: Substitution = field(default_factory=dict, hash=False)
    is_class: bool = False
    is_self: bool = False
    """It may be of a subtype, namely that of the receiver."""


@dataclass(frozen=True, slots=True)
class Function:
    """A function, a lambda or a function type."""

    unit: Unit
    scope: Scope
    substitution: Substitution = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class TupleValue:
    items: tuple["Values", ...]


@dataclass(frozen=True, slots=True)
class TypeVariable:
    unit: Unit
    binding: Binding


Value = Instance | Function | TupleValue | TypeVariable | Namespace | Foreign
Values = tuple[Value, ...]
"""The alternatives that an expression may be. There are none when its type is not known."""

Meaning = Declared | Namespace | Foreign
Meanings = tuple[Meaning, ...]


def union(groups: Iterable[Iterable[T]]) -> tuple[T, ...]:
    """Return the distinct alternatives of several groups, in order and up to a bound."""
    return tuple(dict.fromkeys(each for group in groups for each in group))[:_MAX_ALTERNATIVES]


def is_known(found: Iterable[Value | Meaning]) -> bool:
    """Tell whether any alternative is more than a library's name."""
    return any(not isinstance(each, Foreign) for each in found)
