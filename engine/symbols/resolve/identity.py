"""What makes two declarations one symbol: a prototype and its body, or a type's overloaded signatures."""

import re
from typing import NamedTuple

from codexlens.engine.languages.scopes.model import Binding, Scope, text_of
from codexlens.engine.symbols.folders import parent
from codexlens.engine.symbols.modules.targets import SourcePath
from codexlens.engine.symbols.resolve.values import Declared, Unit

_TYPE_ARGUMENTS = re.compile(r"[<\[(].*", re.DOTALL)


class Identity(NamedTuple):
    """Equal for all the declarations of one symbol, in any file and in any resolver."""

    home: SourcePath | None
    """The file or package in which the name is unique, or None if it is so in the whole project."""
    qualified: tuple[str, ...]
    space: str
    detail: str = ""
    """What tells overloads, and one method of several traits, apart."""


def names_in(spelling: str) -> tuple[str, ...]:
    """Return the names of `a.b.C<T>` or `a::b::C`."""
    return tuple(re.findall(r"[\w$]+", _TYPE_ARGUMENTS.sub("", spelling)))


def qualifier_of(unit: Unit, scope: Scope) -> tuple[str, ...]:
    """Return the qualified name of a scope. One without a name goes by its offset."""
    names: list[str] = []
    for each in scope.outwards()[-2::-1]:
        if each.kind == "extension" and each.target:
            names += names_in(text_of(each.target))[-1:]
        elif each.binding and each.binding.name and not each.is_local:
            names += (*_owner_of(each.binding), *names_in(each.binding.name))
        elif "transparent" not in each.flags:
            names.append(str(each.start))
    return (*names_in(unit.parsed.declared.package), *names)


def qualifier_around(unit: Unit, binding: Binding) -> tuple[str, ...]:
    """Return the qualified name of what a binding is a member of."""
    if binding.kind == "module" and not binding.owner:
        return (*qualifier_of(unit, binding.scope), *names_in(binding.name)[:-1])
    if "also_bound" in binding.flags:
        return qualifier_of(unit, binding.scope)
    if binding.owner and "instance" in binding.flags:
        around = (each for each in binding.scope.outwards() if each.kind in ("class", "extension", "module"))
        return qualifier_of(unit, next(around, binding.scope))
    scope = binding.scope.parent if binding.scope.is_local and binding.owner else binding.scope
    return (*qualifier_of(unit, scope or binding.scope), *_owner_of(binding))


def identity_of(declared: Declared) -> Identity:
    unit, binding = declared.unit, declared.binding
    qualifier = qualifier_around(unit, binding)
    is_local = any(name.isdigit() for name in qualifier)
    home = unit.source
    if home and not is_local and "private" not in binding.flags:
        if unit.rules.linkage == "folder":
            home = SourcePath(parent(home.path), home.library)
        elif unit.rules.linkage == "global" or (
            unit.rules.linkage == "headers" and _is_shared(unit, binding)
        ):
            home = None
    detail = ""
    if binding.scope.is_local and not binding.owner and not unit.rules.hoists:
        detail = str(binding.node.start_byte)
    elif unit.rules.overloads and binding.body and binding.body.kind == "function":
        detail = parameter_types(binding.body)
    elif binding.scope.kind == "extension":
        detail = " ".join(map(text_of, binding.scope.bases))
    return Identity(home, (*qualifier, binding.name), binding.space, detail)


def parameter_types(function: Scope) -> str:
    """Return a function's parameter types as they are written, less qualifiers and type arguments."""
    types = (text_of(each.type) if each.type else "" for each in function.parameters)
    return ",".join("".join(names_in(each)[-1:]) + "[]" * each.endswith("]") for each in types)


def _is_shared(unit: Unit, binding: Binding) -> bool:
    """Tell whether a header ties a name to other files. Two programs may each have their own `usage`."""
    if binding.kind not in ("function", "variable"):
        return False
    is_only_declared = all("declaration" in each.flags for each in unit.bound_in(binding.scope, binding.name))
    return is_only_declared or unit.is_in_headers(binding.name)


def _owner_of(binding: Binding) -> tuple[str, ...]:
    return names_in(text_of(binding.owner)) if binding.owner else ()
