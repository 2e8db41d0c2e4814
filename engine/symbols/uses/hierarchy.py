"""How types and their methods relate: bases, subtypes and overrides, declared or by their shape."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from codexlens.engine.api.jumps import Resolution
from codexlens.engine.languages.scopes.model import Scope, text_of
from codexlens.engine.languages.table import family_of
from codexlens.engine.symbols.folders import parent
from codexlens.engine.symbols.imports import files_holding, whole_word
from codexlens.engine.symbols.modules.targets import SourcePath
from codexlens.engine.symbols.resolve.identity import identity_of, parameter_types
from codexlens.engine.symbols.resolve.resolver import Resolver
from codexlens.engine.symbols.resolve.values import Declared, Unit


class Kin(NamedTuple):
    """A related type or method. `via` names the type in between, if the relation is not direct."""

    declared: Declared
    resolution: Resolution = "exact"
    via: str | None = None


def is_type(declared: Declared) -> bool:
    body = declared.binding.body
    return declared.binding.kind == "type" or (body is not None and body.kind in ("class", "module"))


def supertypes(resolver: Resolver, type_: Declared) -> list[Kin]:
    """All that a type extends or implements, the nearest first."""
    direct = [*resolver.bases(type_), *_implemented_elsewhere(resolver, type_)]
    found = _with_their_bases(resolver, direct)
    if type_.unit.rules.structural_interfaces and type_.binding.kind != "interface":
        for name in _own_method_names(resolver, type_):
            found += filter(
                None, (_fit(resolver, type_, each, each) for each in _interfaces(resolver, type_, name))
            )
    return _distinct(found)


def subtypes(resolver: Resolver, type_: Declared) -> list[Kin]:
    """All that extends or implements a type, the nearest first."""
    found: list[Kin] = []
    seen = {identity_of(type_)}
    pending = deque([type_])
    while pending:
        base = pending.popleft()
        for declared in _direct_subtypes(resolver, base):
            if identity_of(declared) not in seen:
                seen.add(identity_of(declared))
                found.append(Kin(declared, via=None if base is type_ else base.binding.name))
                pending.append(declared)
    if type_.unit.rules.structural_interfaces and type_.binding.kind == "interface":
        rarest = min(
            _required(resolver, type_),
            key=lambda name: len(resolver.sources.namesakes(name, None)),
            default="",
        )
        owners = (
            owner for method in _methods_named(resolver, type_, rarest) for owner in resolver.owners(method)
        )
        found += filter(
            None, (_fit(resolver, each, type_, each) for each in owners if each.binding.kind != "interface")
        )
    return _distinct(found)


def overridden(resolver: Resolver, method: Declared) -> list[Kin]:
    """The methods of bases and interfaces through which a call can reach a method."""
    unit, binding = method.unit, method.binding
    if unit.rules.structural_interfaces:
        owners = [owner for owner in resolver.owners(method) if owner.binding.kind != "interface"]
        fits = (
            _fit(resolver, owner, each, each)
            for owner in owners
            for each in _interfaces(resolver, method, binding.name)
        )
        types = list(filter(None, fits))
    elif binding.scope.kind == "extension" or not (owners := resolver.owners(method)):
        types = _with_their_bases(resolver, resolver.types_at(unit, binding.scope.bases))
    else:
        types = _with_their_bases(resolver, [base for owner in owners for base in resolver.bases(owner)])
    members = (
        Kin(member, kin.resolution)
        for kin in types
        for member in resolver.members(kin.declared, binding.name)
    )
    return _distinct([kin for kin in members if _takes_the_same(kin.declared, method)])


def overrides(resolver: Resolver, method: Declared) -> list[Kin]:
    """The methods that a call of this one can end up in."""
    identity = identity_of(method)
    return _distinct(
        [
            Kin(namesake, base.resolution)
            for namesake in _methods_named(resolver, method, method.binding.name)
            for base in overridden(resolver, namesake)
            if identity_of(base.declared) == identity
        ]
    )


def _with_their_bases(resolver: Resolver, direct: list[Declared]) -> list[Kin]:
    found = _distinct([Kin(declared) for declared in direct])
    seen = {identity_of(kin.declared) for kin in found}
    for kin in found:  # The list grows as it is read.
        for base in resolver.bases(kin.declared):
            if identity_of(base) not in seen:
                seen.add(identity_of(base))
                found.append(Kin(base, via=kin.declared.binding.name))
    return [kin for kin in found if kin.declared.unit.in_project]


def _direct_subtypes(resolver: Resolver, base: Declared) -> Iterator[Declared]:
    identity = identity_of(base)
    for unit, scope in _scopes_with_bases(resolver, base):
        if identity in map(identity_of, resolver.types_at(unit, scope.bases)):
            if scope.target is not None:
                yield from resolver.types_at(unit, [scope.target])
            elif scope.binding is not None and scope.binding.name:
                yield Declared(unit, scope.binding)


def _implemented_elsewhere(resolver: Resolver, type_: Declared) -> Iterator[Declared]:
    """What blocks such as Rust's `impl` add to a type."""
    identity = identity_of(type_)
    for unit, scope in _scopes_with_bases(resolver, type_) if type_.unit.rules.extensions else ():
        names_it = scope.target is not None and type_.binding.name in text_of(scope.target)
        if (
            scope.target
            and names_it
            and identity in map(identity_of, resolver.types_at(unit, [scope.target]))
        ):
            yield from resolver.types_at(unit, scope.bases)


def _scopes_with_bases(resolver: Resolver, type_: Declared) -> Iterator[tuple[Unit, Scope]]:
    """The classes and extensions that have bases, in the files that hold a type's name."""
    snapshot, name = resolver.sources.snapshot, type_.binding.name
    spelled = whole_word(name)
    files = (snapshot.by_id[file_id] for file_id in files_holding(snapshot, name))
    for path in sorted(
        file.path for file in files if family_of(file.language) == family_of(type_.unit.language)
    ):
        snapshot.check_cancel()
        source = SourcePath(path)
        if spelled.search(resolver.sources.text(source)) and (unit := resolver.unit(source)):
            yield from ((unit, scope) for scope in unit.parsed.declared.scopes_with_bases(name))


def _methods_named(resolver: Resolver, beside: Declared, name: str) -> Iterator[Declared]:
    for row in resolver.sources.namesakes(name, beside.unit.language):
        resolver.sources.snapshot.check_cancel()
        if row.container and (declared := resolver.declaration_of(row)):
            yield declared


def _interfaces(resolver: Resolver, beside: Declared, method_name: str) -> Iterator[Declared]:
    """The interfaces that declare a method of some name."""
    for row in resolver.sources.namesakes(method_name, beside.unit.language):
        for owner in resolver.sources.namesakes(row.container, beside.unit.language) if row.container else ():
            if (owner.kind, owner.file) == ("interface", row.file) and (
                declared := resolver.declaration_of(owner)
            ):
                yield declared


def _own_method_names(resolver: Resolver, type_: Declared) -> set[str]:
    snapshot, name = resolver.sources.snapshot, type_.binding.name
    folder = parent(type_.path)
    files = (file for file in files_holding(snapshot, name) if parent(snapshot.by_id[file].path) == folder)
    rows = (row for file in files for row in snapshot.reader.symbols_of(file))
    return {row.name for row in rows if (row.container, row.kind) == (name, "method")}


def _required(resolver: Resolver, interface: Declared) -> dict[str, Declared]:
    """An interface's methods, with those of the interfaces that it embeds."""
    return {
        name: Declared(kin.declared.unit, bindings[0])
        for kin in _with_their_bases(resolver, [interface])
        if (body := kin.declared.binding.body)
        for name, bindings in kin.declared.unit.parsed.declared.all_bound_in(body).items()
        if bindings[0].kind == "method"
    }


def _fit(resolver: Resolver, type_: Declared, interface: Declared, answer: Declared) -> Kin | None:
    """`answer`, if a type has all of an interface's methods. It is a guess unless their parameters agree."""
    providers = [kin.declared for kin in _with_their_bases(resolver, [type_])]
    is_sure = True
    for name, required in _required(resolver, interface).items():
        own = next((member for provider in providers for member in resolver.members(provider, name)), None)
        if own is None or len(_parameters(own)) != len(_parameters(required)):
            return None
        is_sure &= _parameters(own) == _parameters(required)
    return Kin(answer, "exact" if is_sure else "likely")


def _takes_the_same(base: Declared, method: Declared) -> bool:
    """Among overloads, the parameters tell which is overridden. A type parameter stands for any type."""
    if not method.unit.rules.overloads:
        return True
    theirs, own = _parameters(base), _parameters(method)
    variables = {
        variable.name for scope in base.binding.scope.outwards() for variable in scope.type_parameters
    }
    variables.update(
        variable.name for variable in (base.binding.body.type_parameters if base.binding.body else ())
    )
    return len(theirs) == len(own) and all(
        one == other or one in variables for one, other in zip(theirs, own, strict=True)
    )


def _parameters(method: Declared) -> list[str]:
    body = method.binding.body
    return parameter_types(body).split(",") if body and body.parameters else []


def _distinct(found: list[Kin]) -> list[Kin]:
    first: dict[object, Kin] = {}
    return [kin for kin in found if first.setdefault(identity_of(kin.declared), kin) is kin]
