"""Methods that a type has from code that it never names: blanket traits, and extension functions."""

from codexlens.engine.languages.scopes.model import Scope, text_of
from codexlens.engine.symbols.resolve.context import Context
from codexlens.engine.symbols.resolve.generics import ancestry, type_of, unify
from codexlens.engine.symbols.resolve.identity import names_in
from codexlens.engine.symbols.resolve.lexical import look_up
from codexlens.engine.symbols.resolve.members import owners_of
from codexlens.engine.symbols.resolve.values import (
    Declared,
    Foreign,
    Instance,
    Meanings,
    TypeVariable,
    Unit,
    Value,
    Values,
    union,
)


def lent_by_traits(
    context: Context, unit: Unit, offset: int, receivers: Values, name: str
) -> Meanings | None:
    """Return the method that a trait lends, nothing if a library's may hide it, or None if no trait does."""
    containers = {names_in(row.container)[-1:] for row in context.sources.namesakes(name, unit.language)}
    for container in sorted(filter(None, containers)):
        if container[0].encode() not in unit.parsed.data and not unit.parsed.declared.top.wildcards:
            continue
        for trait in look_up(context, unit, container[0], offset, "type"):
            if not isinstance(trait, Declared) or trait.binding.kind != "trait" or not trait.binding.body:
                continue
            methods = tuple(
                Declared(trait.unit, each, {None: receivers})
                for each in trait.unit.bound_in(trait.binding.body, name)
            )
            is_own = any(
                isinstance(each, Instance | TypeVariable) and each.unit.in_project for each in receivers
            )
            targets = _implementers(context, trait.unit, trait.binding.body) if methods else ()
            if methods and (is_own or {*map(_name_of, targets)} & {*map(_name_of, receivers)} - {""}):
                return methods
            is_blanket = any(isinstance(each, TypeVariable) for each in targets)
            if is_blanket and any(isinstance(each, Foreign) for each in receivers):
                return ()
    return None


def lent_by_extensions(context: Context, near: Unit, receivers: Values, name: str) -> Meanings | None:
    """Return the extension functions that fit a receiver, nothing if unsure, or None if none can."""
    types = union(ancestry(context, each) if isinstance(each, Instance) else (each,) for each in receivers)
    names = {*map(_name_of, types)} - {""}
    extensions = [
        (Declared(unit, binding, unify(context, owners, receivers)), owners)
        for unit in context.sources.declaring(name, near, lambda _file, _row: True)
        for binding in unit.parsed.declared.named(name)
        if (owners := owners_of(context, unit, binding))
    ]
    fitting = tuple(each for each, owners in extensions if names & {*map(_name_of, owners)})
    may_fit = any(
        not isinstance(owner, Instance) or not owner.unit.in_project
        for _, owners in extensions
        for owner in owners
    )
    return fitting or (() if may_fit or (extensions and not names) else None)


def _implementers(context: Context, unit: Unit, trait: Scope) -> Values:
    name = trait.binding.name if trait.binding else ""
    extensions = unit.extensions(name)
    naming = (each for each in extensions if any(name in names_in(text_of(base)) for base in each.bases))
    return type_of(context, unit, (each.target for each in naming))


def _name_of(value: Value) -> str:
    if isinstance(value, Instance) and value.scope.binding:
        return value.scope.binding.name
    return value.path[-1] if isinstance(value, Foreign) and value.path else ""
