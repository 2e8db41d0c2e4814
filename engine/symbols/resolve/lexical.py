"""Looking a bare name up: in the scopes around it, then in its package, then among the built-in names."""

from codexlens.engine.languages.scopes.model import Binding, Scope
from codexlens.engine.symbols.folders import parent
from codexlens.engine.symbols.modules.targets import SourcePath
from codexlens.engine.symbols.resolve.context import Context
from codexlens.engine.symbols.resolve.generics import own_instance, type_of
from codexlens.engine.symbols.resolve.identity import qualifier_of
from codexlens.engine.symbols.resolve.namespaces import (
    by_qualified_name,
    followed,
    in_folder,
    members_of,
    module_named,
    through_headers,
    through_wildcards,
)
from codexlens.engine.symbols.resolve.spaces import fits
from codexlens.engine.symbols.resolve.values import Declared, Foreign, Meanings, Unit, Values, is_known

_ORDERED_KINDS = ("variable", "parameter")


def look_up(context: Context, unit: Unit, name: str, offset: int, space: str) -> Meanings:
    """Return what a name means at an offset in a file."""
    possible: Meanings = ()
    in_function = False
    for scope in unit.parsed.declared.scope_at(offset).outwards():
        is_inside = offset >= scope.inside_from
        if scope.kind == "file" and unit.rules.linkage == "headers":
            found = through_headers(context, unit, name, space)
        else:
            visible = _visible(unit, scope, name, offset, space, in_function=in_function)
            found = followed(context, unit, visible, space)
            imports = [Declared(unit, each) for each in visible if each.kind == "import"]
            if not found and not all(map(context.imported, imports)):
                return ()  # An import that leads nowhere still hides the names further out.
        if found:
            return found
        found = _unlisted(context, unit, scope, name, offset, space) if is_inside else ()
        if is_known(found):
            return found
        possible = possible or found
        in_function = in_function or (scope.kind == "function" and is_inside)
        if scope.kind == "module" and "closed" in scope.flags and space != "macro":
            break
    return _built_in(context, unit, name, space) or _library(context, unit, name, space, possible)


def self_at(context: Context, unit: Unit, offset: int) -> Values:
    """Return the type of `self` or `this` at an offset."""
    in_method = False
    for scope in unit.parsed.declared.scope_at(offset).outwards():
        is_class = scope.kind in ("class", "extension") or "has_self" in scope.flags
        if is_class and (in_method or "literal" not in scope.flags):
            return _self_of(context, unit, scope)
        in_method = in_method or (scope.kind == "function" and "lambda" not in scope.flags)
    return ()


def _self_of(context: Context, unit: Unit, scope: Scope) -> Values:
    return type_of(context, unit, [scope.target]) if scope.target else (own_instance(context, unit, scope),)


def _visible(
    unit: Unit, scope: Scope, name: str, offset: int, space: str, *, in_function: bool
) -> list[Binding]:
    """Return the bindings of one scope that a name at an offset can see, the likeliest first."""
    bindings = [each for each in unit.bound_in(scope, name) if fits(each, space)]
    if not bindings or any(each.kind == "outer" for each in bindings):
        return []
    is_class = scope.kind in ("class", "extension")
    sees_class_body = unit.rules.class_body_is_scope and not in_function
    if offset < scope.inside_from or (is_class and not sees_class_body):
        return [each for each in bindings if each.kind == "type_parameter"]
    if is_class:
        return [
            each for each in bindings if each.declaration.end_byte <= offset or each.kind == "type_parameter"
        ]
    bindings = [
        each
        for each in bindings
        if not (each.kind == "import" and each.declaration.start_byte <= offset < each.declaration.end_byte)
        and (each.visible_until is None or offset < each.visible_until)
    ]
    if not scope.is_local:
        return bindings
    earlier = [each for each in reversed(bindings) if each.visible_from <= offset]
    if unit.rules.hoists:
        return earlier + [each for each in bindings if each.visible_from > offset]
    variables = [each for each in earlier if each.kind in _ORDERED_KINDS]
    if variables and unit.rules.redeclares:
        return variables[-1:]
    return variables[:1] or [each for each in bindings if each.kind not in _ORDERED_KINDS]


def _unlisted(context: Context, unit: Unit, scope: Scope, name: str, offset: int, space: str) -> Meanings:
    """Look among what a scope sees without binding it: inherited members, its package and wildcards."""
    found: Meanings = ()
    if scope.kind in ("class", "extension") or "has_self" in scope.flags:
        if unit.rules.implicit_self:
            found = members_of(context, _self_of(context, unit, scope), name, space)
    elif scope.kind == "file" and unit.rules.linkage == "folder" and unit.source:
        found = in_folder(
            context, unit, SourcePath(parent(unit.source.path), unit.source.library), name, space
        )
    elif scope.kind in ("file", "module") and unit.rules.linkage == "global" and unit.source:
        found = _in_namespaces_around(context, unit, qualifier_of(unit, scope), name, space)
    if is_known(found):
        return found
    wildcards = [
        each
        for each in scope.wildcards
        if each.space != "export" and not each.declaration.start_byte <= offset < each.declaration.end_byte
    ]
    return through_wildcards(context, unit, wildcards, name, space) or found


def _in_namespaces_around(
    context: Context, unit: Unit, qualifier: tuple[str, ...], name: str, space: str
) -> Meanings:
    shortest = 0 if unit.rules.nested_namespaces else len(qualifier)
    for length in range(len(qualifier), shortest - 1, -1):
        if found := by_qualified_name(context, unit, qualifier[:length], name, space):
            return found
    return ()


def _built_in(context: Context, unit: Unit, name: str, space: str) -> Meanings:
    return (Foreign(unit.language, (name,)),) if name in unit.rules.builtins else ()


def _library(context: Context, unit: Unit, name: str, space: str, possible: Meanings) -> Meanings:
    """Judge a name that nothing in sight declares."""
    if unit.source is None:
        return followed(context, unit, unit.parsed.declared.named(name), space)
    may_be_module = unit.rules.bare_modules and space in ("type", "any") and name.islower()
    if may_be_module and (module := module_named(context, unit, name)):
        return module
    is_declared_somewhere = unit.in_project and any(
        unit.rules.hidden_receivers or not row.container
        for row in context.sources.namesakes(name, unit.language)
    )
    may_be_made_at_run_time = space == "variable" or (unit.rules.dynamic and not name[:1].isupper())
    if is_declared_somewhere or may_be_made_at_run_time:
        return ()
    if possible and not name[:1].isupper():
        return possible
    if possible or unit.rules.linkage in ("global", "headers") or not unit.in_project:
        library = next((each.library for each in possible if isinstance(each, Foreign)), "")
        return (Foreign(library, (name,), importer=unit if unit.rules.linkage == "global" else None),)
    return ()
