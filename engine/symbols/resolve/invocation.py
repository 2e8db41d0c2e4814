"""Calls: which overload runs, what its type parameters become, and what it returns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tree_sitter import Node

from codexlens.engine.languages.scopes.forms import Form
from codexlens.engine.languages.scopes.model import Binding, text_of
from codexlens.engine.symbols.resolve.context import Context
from codexlens.engine.symbols.resolve.generics import (
    ancestry,
    apply,
    as_ancestor,
    instances,
    mentions_project,
    own_instance,
    substitute,
    type_of,
    unify,
    variables_in,
)
from codexlens.engine.symbols.resolve.namespaces import values_of
from codexlens.engine.symbols.resolve.values import (
    Declared,
    Foreign,
    Function,
    Instance,
    Substitution,
    TypeVariable,
    Unit,
    Value,
    Values,
    union,
)

_MAX_RESULTS = 8


class CallSite(NamedTuple):
    unit: Unit
    form: Form

    @property
    def arguments(self) -> list[Node]:
        return self.form.all("argument")


def callees_of(context: Context, site: CallSite) -> Values:
    """Return what a call calls, with its explicit type arguments, and less the overloads that do not fit."""
    callee = site.form.one("callee")
    values = context.evaluate(site.unit, callee) if callee else ()
    if explicit := [type_of(context, site.unit, [node]) for node in site.form.all("type_argument")]:
        values = tuple(apply(context, value, explicit) for value in values)
    functions = [value for value in values if isinstance(value, Function)]
    return tuple(best_overloads(context, functions, site)) if len(functions) > 1 else values


def result_of(context: Context, callee: Value, site: CallSite | None = None) -> Values:
    """Return what calling a value gives."""
    if isinstance(callee, Foreign):
        return _foreign_result(context, callee, site)
    if isinstance(callee, Instance) and callee.is_class:
        made = replace(own_instance(context, callee.unit, callee.scope), is_self=False)
        known = dict(callee.substitution)
        for constructor in signatures_of(context, callee)[:1] if site and made.substitution else ():
            known = {**inferred(context, constructor, site), **known}
        return (
            substitute((made,), known)
            if made.substitution
            else (replace(callee, is_class=False, is_self=False),)
        )
    return union(_function_result(context, each, site) for each in signatures_of(context, callee))


def signatures_of(context: Context, callee: Value) -> list[Function]:
    """Return the functions that run when a value is called."""
    found: Values = ()
    match callee:
        case Function():
            return [callee]
        case TypeVariable(unit, binding) if binding.body:
            bounds = type_of(context, unit, binding.body.bases)
            return [
                each
                for bound in bounds
                if not isinstance(bound, TypeVariable)
                for each in signatures_of(context, bound)
            ]
        case Instance(unit, scope, is_class=True):
            if scope.parameters:
                return [Function(unit, scope, callee.substitution)]
            name = unit.rules.constructor or (scope.binding.name if scope.binding else "")
            found = values_of(
                context,
                context.members(callee, name, "constructor" if not unit.rules.constructor else "value"),
            )
        case Instance(unit):
            found = (
                values_of(context, context.members(callee, unit.rules.call, "any")) if unit.rules.call else ()
            )
            found = (
                found
                if any(isinstance(each, Function) for each in found)
                else tuple(ancestry(context, callee))
            )
    return [each for each in found if isinstance(each, Function)]


def as_function(context: Context, value: Value) -> list[Function]:
    """Return the signature that a lambda takes on where a value of some type is expected."""
    if functions := signatures_of(context, value):
        return functions
    # In Java it is that of the interface's one abstract method.
    for each in ancestry(context, value) if isinstance(value, Instance) else ():
        if isinstance(each, Instance):
            for bindings in each.unit.parsed.declared.all_bound_in(each.scope).values():
                if bindings[0].body and "abstract" in bindings[0].flags:
                    return [Function(each.unit, bindings[0].body, each.substitution)]
    return []


def paired(function: Function, site: CallSite) -> Iterator[tuple[Binding, Node]]:
    """Yield each of a call's arguments with the parameter that takes it."""
    parameters = function.scope.parameters
    for position, argument in enumerate(site.arguments):
        if (named := site.unit.parsed.forms.tagged(argument, "named")) and (key := named.one("key")):
            takers = [each for each in parameters if each.name == text_of(key)]
            argument = named.one("value") or argument
        else:
            takers = parameters[position : position + 1] or [
                each for each in parameters if "variadic" in each.flags
            ]
        if takers:
            yield takers[0], argument


def inferred(
    context: Context, function: Function, site: CallSite | None, skip: Node | None = None
) -> Substitution:
    """Return a function's type arguments at a call. With `skip`, that argument and lambdas tell nothing."""
    found: dict[Binding | None, Values] = {}
    for parameter, argument in paired(function, site) if site else ():
        assert site
        is_lambda = site.unit.parsed.declared.scope_of(argument) is not None
        if parameter.type is None or argument == skip or (skip and is_lambda):
            continue
        wanted = type_of(context, function.unit, [parameter.type])
        signatures = [each for value in wanted for each in as_function(context, value)]
        if not signatures and not variables_in(wanted):
            continue
        given = context.evaluate(site.unit, argument)
        found = {**unify(context, wanted, given), **found}
        for signature in signatures[:1]:
            if variables_in(returned := _function_result(context, signature, None)):
                results = union(result_of(context, each) for each in given)
                found = {**unify(context, returned, results), **found}
    given_already = {
        key: each for key, each in function.substitution.items() if each and not _stands_for(key, each)
    }
    return {**found, **given_already}


def best_overloads(context: Context, functions: Sequence[Function], site: CallSite) -> list[Function]:
    """Return the overloads that fit a call's arguments best."""
    fitting = [each for each in functions if takes(each, len(site.arguments))] or list(functions)
    if len(fitting) > 1:
        scores = [_fit(context, each, site) for each in fitting]
        fitting = [each for each, score in zip(fitting, scores, strict=True) if score == max(scores)]
    # Signatures say more than the one body that serves them all.
    signatures = [each for each in fitting if "declaration" in each.scope.flags]
    return fitting if site.unit.rules.overloads else signatures[:1] or fitting


def takes(function: Function, count: int) -> bool:
    parameters = function.scope.parameters
    required = sum(not each.flags & {"optional", "variadic"} for each in parameters)
    return required <= count and (
        count <= len(parameters) or any("variadic" in each.flags for each in parameters)
    )


def _fit(context: Context, function: Function, site: CallSite) -> int:
    score = 0
    for parameter, argument in paired(function, site):
        wanted = type_of(context, function.unit, [parameter.type])
        given = instances(context.evaluate(site.unit, argument))
        score += max((_closeness(context, each, value) for each in wanted for value in given), default=0)
    return score


def _closeness(context: Context, wanted: Value, given: Value) -> int:
    """Return 3 for the same type, 2 for a base, 0 when it cannot be told, and less for a mismatch."""
    if isinstance(wanted, Instance) and isinstance(given, Instance):
        if wanted.scope is given.scope:
            return 3
        if wanted.scope.binding and wanted.scope.binding.name == wanted.unit.rules.root_type:
            return 1
        return 2 if as_ancestor(context, given, wanted.scope) else -3
    if isinstance(wanted, Foreign) and isinstance(given, Foreign):
        return 3 if wanted.path[-1:] == given.path[-1:] else -1 if given.path else 0
    if isinstance(wanted, Foreign) and isinstance(given, Instance):
        bases = (each.path[-1:] for each in ancestry(context, given) if isinstance(each, Foreign))
        return 2 if wanted.path[-1:] in bases else -1
    if isinstance(wanted, Instance) and isinstance(given, Foreign):
        is_root = (
            wanted.scope.binding is not None and wanted.scope.binding.name == wanted.unit.rules.root_type
        )
        return 1 if is_root else -3 if wanted.unit.in_project else -1 if given.path else 0
    return 0


def _stands_for(parameter: Binding | None, values: Values) -> bool:
    return all(isinstance(each, TypeVariable) and each.binding is parameter for each in values)


def _function_result(context: Context, function: Function, site: CallSite | None) -> Values:
    unit, scope = function.unit, function.scope
    if scope.returns:
        result = type_of(context, unit, [scope.returns])
    else:
        result = union(context.evaluate(unit, node) for node in scope.results[:_MAX_RESULTS])
    is_generic = site and (variables_in(result) or scope.type_parameters)
    return substitute(result, inferred(context, function, site) if is_generic else function.substitution)


def _foreign_result(context: Context, callee: Foreign, site: CallSite | None) -> Values:
    """A library hands back its own types, unless it was given the project's."""
    if site and "constructs" in site.form.settings:
        return (callee,)
    given = callee.arguments
    if site and not site.unit.rules.opaque_calls:
        given += union(context.evaluate(site.unit, argument) for argument in site.arguments)
    if mentions_project(given) and not callee.is_capitalised:
        return ()
    return (Foreign(callee.library),)


def declared_function(declared: Declared) -> Function | None:
    body = declared.binding.body
    return Function(declared.unit, body, declared.substitution) if body and body.kind == "function" else None
