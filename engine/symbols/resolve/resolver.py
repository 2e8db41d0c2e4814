"""The resolver's interface: the names in a file, what each refers to, and how types relate."""

import os
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tree_sitter import Node

from codexlens.engine.api.jumps import Resolution
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.scopes.model import TYPE_SPACE_KINDS, text_of
from codexlens.engine.store.rows import SymbolRow
from codexlens.engine.symbols.modules.targets import SourcePath
from codexlens.engine.symbols.resolve.generics import own_instance, type_of
from codexlens.engine.symbols.resolve.identity import identity_of, names_in
from codexlens.engine.symbols.resolve.inference import Inference
from codexlens.engine.symbols.resolve.members import own_members, owners_of
from codexlens.engine.symbols.resolve.sources import Sources
from codexlens.engine.symbols.resolve.values import (
    Declared,
    Foreign,
    Instance,
    Meaning,
    Namespace,
    Unit,
    Values,
)

_OTHER_SYSTEMS = r"(?i)unix|linux|posix" if os.name == "nt" else r"(?i)windows|win32|msc_ver|wasm|plan9"
_NEGATION = r"ifndef|!|not\("
_CONDITION_BYTES = 200

Role = Literal["definition", "import", "call", "other"]


class Occurrence(NamedTuple):
    """A name in a file's code. Comments and strings have none."""

    unit: Unit
    node: Node
    name: str
    line: int
    column: int
    role: Role


class Resolved(NamedTuple):
    """What an occurrence refers to. When that is `unknown`, its namesakes are all there is to go by."""

    resolution: Resolution
    declarations: tuple[Declared, ...] = ()
    """In the project if the resolution is `exact` or `likely`, and else in a library's source."""
    modules: tuple[SourcePath, ...] = ()
    """The files or folders that it names."""
    library: str = ""


class Resolver:
    """Serves one call on one snapshot. It reads libraries' source only if `libraries` is set."""

    def __init__(self, snapshot: Snapshot, *, libraries: bool = False) -> None:
        self.sources = Sources(snapshot, libraries=libraries)
        self._inference = Inference(self.sources)
        self._occurrences: dict[tuple[Unit, str, bool], list[Occurrence]] = {}

    def unit(self, source: SourcePath) -> Unit | None:
        """Return a file's full parse. With none, as in a language without rules, go by spelling."""
        return self.sources.unit(source)

    def name_at(self, unit: Unit, line: int, column: int) -> Node | None:
        offset = unit.parsed.offset_of(line, column)
        is_on_sigil = unit.parsed.data.startswith(b"$", offset)
        return unit.parsed.name_at(offset) or (unit.parsed.name_at(offset + 1) if is_on_sigil else None)

    def occurrence_at(self, unit: Unit, line: int, column: int) -> Occurrence | None:
        node = self.name_at(unit, line, column)
        return self._occurrence(unit, node) if node else None

    def occurrences_of(self, unit: Unit, name: str, *, only_fields: bool = False) -> list[Occurrence]:
        """Return the occurrences of one spelling in a file, in source order."""
        key = unit, name, only_fields
        if key not in self._occurrences:
            names = unit.parsed.names_spelled(name, only_fields)
            self._occurrences[key] = [self._occurrence(unit, node) for node in names]
        return self._occurrences[key]

    def occurrences_in(self, unit: Unit, around: Node) -> Iterator[Occurrence]:
        """Yield every occurrence inside a node, such as a binding's `declaration`."""
        names = unit.parsed.names(around.start_byte, around.end_byte)
        return (self._occurrence(unit, node) for node in names)

    def resolve(self, occurrence: Occurrence) -> Resolved:
        """Return what an occurrence refers to. `identity_of` tells which declarations are one symbol."""
        self.sources.snapshot.check_cancel()
        unit = occurrence.unit
        meanings = self._inference.meanings(unit, occurrence.node)
        if unit.parsed.timed_out:
            return Resolved("unknown")
        declared = [each for each in meanings if isinstance(each, Declared)]
        modules = [
            each.module.source for each in meanings if isinstance(each, Namespace) and each.module.source
        ]
        modules += (folder for each in meanings if (folder := self._package_folder(unit, each)))
        own = tuple(each for each in declared if each.unit.in_project)
        own_modules = tuple(each for each in modules if each.library is None)
        is_guess = unit.parsed.forms.use_of(occurrence.node).is_guess and occurrence.role != "definition"
        if _are_rivals(own):
            return Resolved("likely", tuple(sorted(own, key=_is_for_another_system)))
        if own or own_modules:
            return Resolved("likely" if is_guess else "exact", own, own_modules)
        own_package = names_in(unit.parsed.declared.package)
        is_own_package = any(
            isinstance(each, Foreign) and each.path and each.path == own_package[: len(each.path)]
            for each in meanings
        )
        if not meanings or is_guess or is_own_package:
            return Resolved("unknown")
        installed = tuple(each for each in declared if each.unit.source)
        sources = [*(each.unit.source for each in installed), *modules]
        names = [source.library.name for source in sources if source and source.library]
        names += [each.library for each in meanings if isinstance(each, Foreign)]
        return Resolved("external", installed, tuple(modules), names[0] if names else unit.language)

    def declaration_of(self, row: SymbolRow) -> Declared | None:
        """Return the declaration that an indexed definition stands for."""
        unit = self.unit(SourcePath(self.sources.snapshot.by_id[row.file].path))
        if unit is None:
            return None
        namesakes = (Declared(unit, binding) for binding in unit.parsed.declared.named(row.name))
        return next((declared for declared in namesakes if declared.line == row.line), None)

    def row_of(self, declared: Declared) -> SymbolRow | None:
        """Return the indexed definition that a declaration is, if the index lists it."""
        rows = self.sources.definitions_in(declared.path) if declared.unit.in_project else {}
        return rows.get((declared.binding.name, declared.line))

    def bases(self, type_: Declared) -> list[Declared]:
        """Return the types that a type directly extends, implements or embeds, where they have source."""
        instance = self._instance(type_)
        return _declarations(self._inference.bases(instance)) if instance else []

    def members(self, type_: Declared, name: str, space: str = "any") -> list[Declared]:
        """Return the members of one name that a type has without inheriting them."""
        instance = self._instance(type_)
        found = own_members(self._inference, instance, name, space) if instance else ()
        return [each for each in found if isinstance(each, Declared)]

    def owners(self, member: Declared) -> list[Declared]:
        """Return the type that a member belongs to, wherever the member is written."""
        scope = member.binding.scope
        if scope.kind == "class" and scope.binding and not member.binding.owner:
            return [Declared(member.unit, scope.binding)]
        return _declarations(owners_of(self._inference, member.unit, member.binding))

    def types_at(self, unit: Unit, nodes: list[Node]) -> list[Declared]:
        """Return the types that nodes name, such as the `bases` or the `target` of an `impl` block."""
        return _declarations(type_of(self._inference, unit, nodes))

    def _package_folder(self, unit: Unit, meaning: Meaning) -> SourcePath | None:
        """Return the project's folder for a part of a qualified name that nothing declares."""
        if not (isinstance(meaning, Foreign) and meaning.importer and unit.source and meaning.path[1:]):
            return None
        module = self.sources.modules.find(unit.source, ".".join(meaning.path))
        return module.source if module.is_folder and not module.members else None

    def _instance(self, type_: Declared) -> Instance | None:
        body = type_.binding.body
        return (
            own_instance(self._inference, type_.unit, body)
            if body and body.kind in ("class", "module")
            else None
        )

    def _occurrence(self, unit: Unit, node: Node) -> Occurrence:
        return Occurrence(
            unit, node, text_of(node), *unit.parsed.position_of(node.start_byte), _role(unit, node)
        )


def _are_rivals(found: tuple[Declared, ...]) -> bool:
    """Tell whether only one of several is meant, as of overloads, or of a union's members."""
    bodies = [each for each in found if not each.binding.flags & {"declaration", "assigned"}]
    if len(bodies) < 2:
        return False
    rules, kinds = bodies[0].unit.rules, {each.binding.kind for each in bodies}
    may_be_reopened = (
        rules.hoists or len(kinds) > 1 or (rules.linkage == "global" and kinds <= TYPE_SPACE_KINDS)
    )
    return not may_be_reopened or len({identity_of(each).qualified for each in bodies}) > 1


def _is_for_another_system(declared: Declared) -> bool:
    """Tell whether a file's name, or the condition just above a declaration, names another system."""
    start = declared.binding.declaration.start_byte
    above = declared.unit.parsed.data[max(start - _CONDITION_BYTES, 0) : start].decode(errors="ignore")
    conditions = [line for line in above.split("\n") if line.lstrip().startswith("#")][-1:]
    clues = [declared.path, *(each for each in conditions if not re.search(_NEGATION, each))]
    return any(re.search(_OTHER_SYSTEMS, clue) for clue in clues)


def _role(unit: Unit, node: Node) -> Role:
    declared, use = unit.parsed.declared, unit.parsed.forms.use_of(node)
    binding = declared.binding_at(node)
    if use.source or (binding and binding.kind == "import") or declared.is_in_import(node.start_byte):
        return "import"
    if binding and binding.kind != "outer" and "shorthand" not in binding.flags:
        return "definition"
    return "call" if use.call or use.space == "macro" else "other"


def _declarations(values: Values) -> list[Declared]:
    return [
        Declared(each.unit, each.scope.binding)
        for each in values
        if isinstance(each, Instance) and each.scope.binding and each.unit.source
    ]
