"""A value's members: its type's own, those added from outside, and those of its bases."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from codexlens.engine.languages.scopes.model import FUNCTION_KINDS, Binding
from codexlens.engine.symbols.folders import parent
from codexlens.engine.symbols.modules.targets import SourcePath
from codexlens.engine.symbols.resolve.context import Context
from codexlens.engine.symbols.resolve.generics import (
    ancestry,
    as_themselves,
    mentions_project,
    substitute,
    type_of,
    unify,
)
from codexlens.engine.symbols.resolve.identity import names_in, parameter_types, qualifier_of
from codexlens.engine.symbols.resolve.lexical import self_at
from codexlens.engine.symbols.resolve.namespaces import (
    bodies_first,
    by_qualified_name,
    exported,
    members_of,
    module_member,
)
from codexlens.engine.symbols.resolve.spaces import fits, select
from codexlens.engine.symbols.resolve.steps import follow_route
from codexlens.engine.symbols.resolve.values import (
    Declared,
    Foreign,
    Function,
    Instance,
    Meanings,
    Namespace,
    TypeVariable,
    Unit,
    Value,
    Values,
    is_known,
    union,
)


def find_members(context: Context, value: Value, name: str, space: str) -> Meanings:
    match value:
        case Namespace():
            return module_member(context, value, name, space)
        case Instance():
            return _of_instance(context, value, name, space)
        case TypeVariable(unit, binding):
            bounds = type_of(context, unit, binding.body.bases if binding.body else [])
            found = members_of(context, bounds, name, space)
            return _received_by(value, tuple(each for each in found if isinstance(each, Declared)) or found)
        case Foreign(importer=Unit() as importer, arguments=()):
            found = by_qualified_name(context, importer, value.path, name, space)
            path = (*value.path, name)
            return found or (replace(value, library=value.library or ".".join(path[:2]), path=path),)
        case Foreign():
            return (Foreign(value.library, (*value.path, name) if value.path else (), value.arguments),)
        case Function(unit, scope):
            parameters = (each for each in unit.bound_in(scope, name) if each.kind == "parameter")
            if space == "parameter":
                return tuple(Declared(unit, each) for each in parameters)
            return (Foreign(unit.language),)
    return (Foreign(""),)


def find_bases(context: Context, instance: Instance) -> Values:
    """Return a type's direct bases in terms of its own type parameters."""
    unit, scope = instance.unit, instance.scope
    bases = type_of(context, unit, scope.bases)
    if scope.binding and scope.binding.kind == "variant" and scope.parent:
        return (Instance(unit, scope.parent, as_themselves(unit, scope.parent.type_parameters)),)
    for extension in unit.extensions(scope.binding.name) if scope.binding else ():
        spelled = extension.target.text if extension.target else None
        if spelled and scope.binding and scope.binding.name.encode() in spelled:
            for target in type_of(context, unit, [extension.target]):
                if isinstance(target, Instance) and target.scope is scope:
                    own = Instance(unit, scope, as_themselves(unit, scope.type_parameters))
                    bases += substitute(
                        type_of(context, unit, extension.bases), unify(context, (target,), (own,))
                    )
    return bases


def own_members(context: Context, instance: Instance, name: str, space: str) -> Meanings:
    """Return the members that a type has without inheriting them."""
    unit, scope = instance.unit, instance.scope
    if scope.kind in ("module", "file"):
        found = exported(context, unit, scope, name, space)
    else:
        bindings = (each for each in unit.bound_in(scope, name) if each.kind != "type_parameter")
        found = select((Declared(unit, each, instance.substitution) for each in bindings), space)
    if not found or unit.rules.overloads or unit.rules.hoists:
        found += select(_added_members(context, instance, name, space), space)
    if not found and unit.rules.linkage == "global" and unit.rules.extensions and scope.binding:
        found = by_qualified_name(context, unit, qualifier_of(unit, scope), name, space)
    return bodies_first(found)


def _of_instance(context: Context, instance: Instance, name: str, space: str) -> Meanings:
    unit, rules = instance.unit, instance.unit.rules
    if space == "parameter":
        return _constructor_parameter(context, instance, name)
    found = own_members(context, instance, name, space)
    library = None
    if not _is_settled(found):
        for base in ancestry(context, instance)[1:]:
            inherited = (
                own_members(context, base, name, space)
                if isinstance(base, Instance)
                else context.members(base, name, space)
            )
            if not is_known(inherited):
                is_outside = isinstance(base, Instance) and not base.unit.source
                library = library or (Foreign(unit.language) if is_outside else next(iter(inherited), None))
            elif _is_settled(found := _with_inherited(found, inherited)):
                break
    if not found and rules.dereference and name not in rules.dereference and not instance.is_class:
        targets = follow_route(context, (instance,), rules.dereference)
        behind = members_of(context, targets, name, space)
        if is_known(behind):
            return behind
        if (
            not targets
            and instance.unit.source is None
            and any(unit.bound_in(instance.scope, each) for each in names_in(rules.dereference))
        ):
            return ()  # The pointer's target is not known.
    found = found or _of_every_object(context, instance, name, space)
    if found:
        return _received_by(instance, found)
    if not unit.in_project:
        source = unit.source
        outside = source.library.name if source and source.library else unit.language
        return (Foreign(outside, (), union(instance.substitution.values())),)
    # What a library's base gives back may well be the project's own.
    return (replace(library, path=(), arguments=(instance,)),) if isinstance(library, Foreign) else ()


def _of_every_object(context: Context, instance: Instance, name: str, space: str) -> Meanings:
    prelude = context.sources.prelude(instance.unit)
    for root in prelude.top_level(prelude.rules.root_type):
        if root.body and instance.scope.kind == "class":
            return select((Declared(prelude, each) for each in prelude.bound_in(root.body, name)), space)
    return ()


def _is_settled(found: Meanings) -> bool:
    """Tell whether the bases can be left unread. They may hold other overloads, or a field's declaration."""
    return any(
        not isinstance(each, Declared)
        or not (
            _is_bare_assignment(each.binding)
            or (each.unit.rules.overloads and each.binding.kind in FUNCTION_KINDS)
        )
        for each in found
    )


def _is_bare_assignment(binding: Binding) -> bool:
    return binding.type is None and "assigned" in binding.flags


def _with_inherited(found: Meanings, inherited: Meanings) -> Meanings:
    own = [each.binding for each in found if isinstance(each, Declared)]
    if not own:
        return inherited
    if all(map(_is_bare_assignment, own)):
        return inherited if _is_settled(inherited) else found + inherited
    overridden = {parameter_types(each.body) for each in own if each.body}
    return found + tuple(
        each
        for each in inherited
        if isinstance(each, Declared)
        and each.binding.body
        and parameter_types(each.binding.body) not in overridden
    )


def _received_by(receiver: Value, found: Meanings) -> Meanings:
    own = replace(receiver, is_class=False) if isinstance(receiver, Instance) else receiver
    return tuple(
        replace(each, substitution={**each.substitution, None: (own,)})
        if isinstance(each, Declared)
        else each
        for each in found
    )


def _constructor_parameter(context: Context, instance: Instance, name: str) -> Meanings:
    """Return what a keyword means in a call of a class: a constructor's parameter, or else a field."""
    constructors = context.members(instance, instance.unit.rules.constructor, "value")
    functions = union(context.value_of(each) for each in constructors if isinstance(each, Declared))
    return members_of(context, functions, name, "parameter") or context.members(instance, name, "value")


def _added_members(context: Context, instance: Instance, name: str, space: str) -> Iterator[Declared]:
    """Yield the members that are declared outside their type, as by `self.x = 1` or in an `impl` block."""
    added = [
        Declared(unit, binding, {**instance.substitution, **unify(context, (owner,), (instance,))})
        for unit in _files_adding_to(context, instance, name)
        for binding in unit.parsed.declared.named(name)
        if fits(binding, space)
        for owner in owners_of(context, unit, binding)
        if isinstance(owner, Instance) and owner.scope is instance.scope
    ]
    # A type's own method hides one of the same name that it has from a trait.
    yield from [each for each in added if not each.binding.scope.bases or each.binding.owner] or added


def owners_of(context: Context, unit: Unit, binding: Binding) -> Values:
    """Return the type that a member is added to from outside."""
    if binding.owner and "instance" in binding.flags:
        return self_at(context, unit, binding.owner.start_byte)
    is_extension_member = binding.scope.kind == "extension" and binding.kind != "type_parameter"
    return type_of(context, unit, [binding.owner or (binding.scope.target if is_extension_member else None)])


def _files_adding_to(context: Context, instance: Instance, name: str) -> Iterable[Unit]:
    unit, type_ = instance.unit, instance.scope.binding
    if not (type_ and unit.source and unit.rules.extensions):
        return [unit]
    if unit.rules.linkage == "folder":
        folder = SourcePath(parent(unit.source.path), unit.source.library)
        return dict.fromkeys([unit, *context.sources.declaring_in(folder, name, unit, type_.name)])
    if any(
        each.scope.kind == "extension" and not each.scope.bases
        for each in unit.parsed.declared.named(name)
        if _extends(context, unit, each, instance)
    ):
        return [unit]
    others = context.sources.declaring(
        name, unit, lambda _, row: names_in(row.container)[-1:] == (type_.name,)
    )
    return dict.fromkeys([unit, *others])


def _extends(context: Context, unit: Unit, binding: Binding, instance: Instance) -> bool:
    return any(
        isinstance(each, Instance) and each.scope is instance.scope
        for each in owners_of(context, unit, binding)
    )


def foreign_members(context: Context, value: Foreign, name: str, space: str) -> Meanings:
    """Return a member of something without source, unless it may be one of the project's after all."""
    if mentions_project(value.arguments) and any(
        isinstance(each, Declared) and each.unit.in_project
        for each in members_of(context, value.arguments, name, space)
    ):
        return ()
    return context.members(value, name, space)
