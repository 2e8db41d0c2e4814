"""Names that come from other files: imports, re-exports, packages and headers."""

from collections.abc import Iterable
from dataclasses import replace
from posixpath import normpath

from codexlens.engine.languages.scopes.model import Binding, Scope
from codexlens.engine.store.rows import File, SymbolRow
from codexlens.engine.symbols.folders import join, parent
from codexlens.engine.symbols.modules.targets import Module, SourcePath
from codexlens.engine.symbols.resolve.context import Context
from codexlens.engine.symbols.resolve.identity import names_in, qualifier_around
from codexlens.engine.symbols.resolve.spaces import fits, select
from codexlens.engine.symbols.resolve.values import (
    Declared,
    Foreign,
    Meaning,
    Meanings,
    Namespace,
    Unit,
    Values,
    is_known,
    union,
)


def module_named(context: Context, unit: Unit, spelling: str) -> Meanings:
    """Return the module that an import in a file names."""
    if unit.source is None:
        return ()
    if unit.rules.linkage == "global":
        *qualifier, name = names_in(spelling) or ("",)
        return in_package(context, unit, tuple(qualifier), name, "any")
    module = context.sources.modules.find(unit.source, spelling)
    if module.source is None:
        return (Foreign(module.outside, names_in(spelling)),) if module.outside else ()
    found: Meanings = (Namespace(unit, spelling, replace(module, members=())),)
    if module.members:
        # Asking the module for its submodule would lead back here.
        found = (Namespace(unit, "", replace(module, members=())),)
    for name in module.members:
        found = members_of(context, values_of(context, found), name, "any")
    return found


def module_in_file(context: Context, declared: Declared) -> Meanings:
    """Return the file that holds the body of a module: the one that it names, or the usual one."""
    unit, binding = declared.unit, declared.binding
    if binding.source and unit.source:
        source = replace(unit.source, path=normpath(join(parent(unit.source.path), binding.source)))
        return (Namespace(unit, "", Module(source)),)
    names = ("self", *qualifier_around(unit, binding), binding.name)
    return module_named(context, unit, unit.rules.separator.join(names))


def follow_import(context: Context, declared: Declared) -> Meanings:
    unit, binding = declared.unit, declared.binding
    if binding.source is None:
        form = unit.parsed.forms.expression(binding.value) if binding.value else None
        name = form.one("name") if form and form.tag == "reference" else binding.value
        if name and name.type in unit.rules.names:
            return context.meanings(unit, name)
        values = context.evaluate(unit, binding.value) if binding.value else ()
        return tuple(each for each in values if isinstance(each, Namespace | Foreign)) or (declared,)
    if unit.rules.linkage == "global" and binding.member:
        return in_package(context, unit, names_in(binding.source), binding.member, "any")
    module = module_named(context, unit, binding.source)
    if binding.member is None:
        return module
    found = members_of(context, values_of(context, module), binding.member, "any")
    return found or (module if "or_module" in binding.flags else ())


def followed(context: Context, unit: Unit, bindings: Iterable[Binding], space: str) -> Meanings:
    """Return what the bindings of one name mean in a space, once imports are followed."""
    fitting = [Declared(unit, binding) for binding in bindings if fits(binding, space)]
    direct = tuple(each for each in fitting if each.binding.kind != "import")
    if len(direct) == len(fitting) or (direct and space == "type"):
        return bodies_first(select(direct, space))
    groups = (context.imported(each) if each.binding.kind == "import" else (each,) for each in fitting)
    return select(union(groups), space)


def values_of(context: Context, meanings: Iterable[Meaning]) -> Values:
    return union(context.value_of(each) if isinstance(each, Declared) else (each,) for each in meanings)


def members_of(context: Context, values: Values, name: str, space: str) -> Meanings:
    return union(context.members(value, name, space) for value in values)


def through_wildcards(
    context: Context, unit: Unit, wildcards: Iterable[Binding], name: str, space: str
) -> Meanings:
    """Look a name up in what wildcards import. A library that is not at hand may hold any name."""
    possible: Meanings = ()
    for wildcard in wildcards:
        found = members_of(context, context.value_of(Declared(unit, wildcard)), name, space)
        if is_known(found):
            return found
        possible = possible or found
    return possible


def module_member(context: Context, namespace: Namespace, name: str, space: str) -> Meanings:
    module, importer = namespace.module, namespace.importer
    if module.source is None:
        return ()
    unit = None if module.is_folder else context.sources.unit(module.source)
    is_bound = unit is not None and bool(unit.top_level(name))
    if not is_bound and (inner := _submodule(context, namespace, name)):
        return inner
    found: Meanings = ()
    if module.is_folder:
        found = in_folder(context, importer, module.source, name, space)
    elif unit:
        found = exported(context, unit, unit.parsed.declared.top, name, space)
    # A package's `from . import x` binds the name, and yet means the submodule.
    found = found or (_submodule(context, namespace, name) if is_bound else ())
    return found or ((Foreign(module.outside, (name,)),) if module.outside else ())


def _submodule(context: Context, namespace: Namespace, name: str) -> Meanings:
    importer, outer = namespace.importer, namespace.spelling
    if not (importer.rules.separator and outer and importer.source):
        return ()
    spelling = outer.removesuffix(importer.rules.separator) + importer.rules.separator + name
    inner = context.sources.modules.find(importer.source, spelling)
    is_other_file = inner.source and not inner.members and inner.source != namespace.module.source
    return (Namespace(importer, spelling, inner),) if is_other_file else ()


def exported(context: Context, unit: Unit, scope: Scope, name: str, space: str) -> Meanings:
    """Return what a file or a module block offers under a name."""
    bindings = unit.bound_in(scope, name)
    exports = (Declared(unit, each) for each in bindings if each.space == "export")
    return (
        select(union(map(context.imported, exports)), space)
        or followed(context, unit, bindings, space)
        or through_wildcards(context, unit, scope.wildcards, name, space)
    )


def in_folder(context: Context, near: Unit, folder: SourcePath, name: str, space: str) -> Meanings:
    """Return the top-level declarations of a name in a package's files."""
    return select(
        (
            Declared(unit, binding)
            for unit in context.sources.declaring_in(folder, name, near)
            for binding in unit.top_level(name)
            if binding.kind != "import"
        ),
        space,
    )


def in_package(context: Context, near: Unit, qualifier: tuple[str, ...], name: str, space: str) -> Meanings:
    """Return what a qualified name means. One that is not declared is a package or a library's."""
    path = (*qualifier, name)
    return by_qualified_name(context, near, qualifier, name, space) or (package(near, path),)


def package(near: Unit, path: tuple[str, ...]) -> Foreign:
    return Foreign(".".join(path[:2]), path, importer=near)


def by_qualified_name(
    context: Context, near: Unit, qualifier: tuple[str, ...], name: str, space: str
) -> Meanings:
    """Return the project's declarations of a name under a qualifier, in any file."""

    def may_fit(_file: File, row: SymbolRow) -> bool:
        container = names_in(row.container)
        return container == qualifier[len(qualifier) - len(container) :]

    units = dict.fromkeys([near, *context.sources.declaring(name, near, may_fit)])
    found = select(
        (
            Declared(unit, binding)
            for unit in units
            for binding in unit.parsed.declared.named(name)
            if binding.kind != "import"
            and (unit is near or "private" not in binding.flags)
            and qualifier_around(unit, binding) == qualifier
        ),
        space,
    )
    return bodies_first(found)


def through_headers(context: Context, near: Unit, name: str, space: str) -> Meanings:
    """Return a name's declarations in a file and its headers, and the bodies that go with them."""
    if near.source is None or not near.in_project:
        return followed(context, near, near.top_level(name), space)
    sources, path = context.sources, near.source.path

    def declarations(units: Iterable[Unit]) -> list[Declared]:
        return [
            Declared(unit, binding)
            for unit in units
            for binding in unit.top_level(name)
            if fits(binding, space)
        ]

    found = declarations([near])
    if all("declaration" in each.binding.flags for each in found):
        found += declarations(
            sources.declaring(name, near, lambda file, _: sources.includes(path, file.path))
        )
    if found and all("declaration" in each.binding.flags for each in found):
        others = sources.declaring(
            name, near, lambda file, _: file.path != path and not sources.includes(path, file.path)
        )
        bodies = [
            each for each in declarations(others) if not each.binding.flags & {"declaration", "private"}
        ]
        # Of several programs' bodies, the one that includes the header is meant.
        found += [each for each in bodies if len(bodies) > 1 and each.unit.is_in_headers(name)][:1] or bodies
    if not found and space == "tag" and name not in near.rules.builtins:
        # A header may keep a struct opaque, and leave its body to a file that includes the header.
        found = declarations(sources.declaring(name, near, lambda _, row: row.kind != "function"))
        found = [each for each in found if len(found) == 1 or sources.includes(each.path, path)]
    return bodies_first(select(found, space))


def bodies_first(meanings: Meanings) -> Meanings:
    """Put a definition before its prototypes and its overloaded signatures."""
    return tuple(
        sorted(meanings, key=lambda each: isinstance(each, Declared) and "declaration" in each.binding.flags)
    )
