"""What a declared name is: its annotation, else its first value, else what its surroundings expect."""

from dataclasses import replace

from tree_sitter import Node

from codexlens.engine.languages.scopes.forms import Form
from codexlens.engine.languages.scopes.model import text_of
from codexlens.engine.symbols.resolve.context import Context
from codexlens.engine.symbols.resolve.expressions import built_in
from codexlens.engine.symbols.resolve.generics import apply, instances, substitute, type_of
from codexlens.engine.symbols.resolve.identity import names_in
from codexlens.engine.symbols.resolve.invocation import (
    CallSite,
    as_function,
    callees_of,
    inferred,
    paired,
    result_of,
    signatures_of,
)
from codexlens.engine.symbols.resolve.lexical import self_at
from codexlens.engine.symbols.resolve.namespaces import module_in_file, module_named, package, values_of
from codexlens.engine.symbols.resolve.steps import follow_route, follow_steps
from codexlens.engine.symbols.resolve.values import (
    Declared,
    Function,
    Instance,
    TypeVariable,
    Unit,
    Values,
    union,
)


def value_of_binding(context: Context, declared: Declared) -> Values:
    """Return what a name is, in terms of the type parameters around its declaration."""
    unit, binding = declared.unit, declared.binding
    if binding.whole:
        return follow_steps(context, unit, context.value_of(Declared(unit, binding.whole)), binding.steps)
    if binding.kind == "type_parameter":
        return (TypeVariable(unit, binding),)
    if binding.kind == "wildcard" and binding.source is not None:
        if unit.rules.linkage == "global" and "static" not in binding.flags:
            return (package(unit, names_in(binding.source)),)
        return values_of(context, module_named(context, unit, binding.source))
    if "external" in binding.flags:
        return values_of(context, module_in_file(context, declared))
    if "receiver" in binding.flags and not binding.type:
        selves = self_at(context, unit, binding.node.start_byte)
        return tuple(
            replace(each, is_class="class" in binding.flags) for each in selves if isinstance(each, Instance)
        )
    if (body := binding.body) and body.kind == "function":
        function = Function(unit, body)
        return (
            result_of(context, function)
            if "getter" in binding.flags
            else ()
            if "setter" in binding.flags
            else (function,)
        )
    if body and body.kind != "alias":
        return (Instance(unit, body, is_class=True),)
    if body and body.kind == "alias":
        return context.evaluate(unit, binding.type) if binding.type else type_of(context, unit, body.bases)
    values = type_of(context, unit, [binding.type])
    if values and (wrapper := "variadic" in binding.flags and binding.name and unit.rules.variadic):
        return tuple(apply(context, each, [values]) for each in instances(built_in(context, unit, wrapper)))
    if values:
        return values
    if (
        binding.kind == "parameter"
        and not binding.type
        and (values := _expected_of_parameter(context, declared))
    ):
        return values
    if binding.value and (binding.type is None or "inferred" in binding.flags):
        return follow_steps(context, unit, context.evaluate(unit, binding.value), binding.steps)
    return ()


def expected_of(context: Context, unit: Unit, node: Node) -> Values:
    for form in unit.parsed.forms.around(node):
        if form.tag == "call" and (found := _expected_of_argument(context, CallSite(unit, form), node)):
            return found
        if form.tag == "expects" and node in form.all("value"):
            return _expected_by(context, unit, form)
        passes_through = form.tag == "expression" and not form.settings and "type" not in form.captures
        if passes_through and node in form.all("value"):
            return context.expected(unit, form.node)
    around = unit.parsed.declared.scope_at(node.start_byte).outwards()
    if function := next((each for each in around if node in each.results), None):
        if function.returns:
            returned = type_of(context, unit, [function.returns])
        else:
            wanted = context.expected(unit, function.node)
            returned = union(
                result_of(context, each) for value in wanted for each in as_function(context, value)
            )
        return follow_route(context, returned, unit.rules.awaited) if unit.rules.awaited else returned
    return ()


def _expected_by(context: Context, unit: Unit, form: Form) -> Values:
    values = type_of(context, unit, form.all("type"))
    values += union(context.evaluate(unit, node) for node in form.all("like"))
    values += union(context.expected(unit, node) for node in form.all("literal"))
    routes = [text_of(key).strip("\"'")] if (key := form.one("key")) else []
    routes += filter(None, [form.setting("steps")])
    return follow_route(context, values, "|".join(routes)) if routes else values


def _expected_of_argument(context: Context, site: CallSite, node: Node) -> Values:
    if not any(each == node or each == node.parent for each in site.arguments):
        return ()
    callees = callees_of(context, site)
    return union(
        substitute(
            type_of(context, function.unit, [parameter.type]), inferred(context, function, site, skip=node)
        )
        for callee in callees
        for function in signatures_of(context, callee)
        for parameter, argument in paired(function, site)
        if argument == node
    )


def _expected_of_parameter(context: Context, declared: Declared) -> Values:
    """Return the type of a lambda's parameter, from the function type that the lambda is given as."""
    unit, function = declared.unit, declared.binding.scope
    if declared.binding not in function.parameters:
        return ()
    position = function.parameters.index(declared.binding)
    return union(
        context.value_of(Declared(signature.unit, parameter, signature.substitution))
        for value in context.expected(unit, function.node)
        for signature in as_function(context, value)
        for parameter in signature.scope.parameters[position : position + 1]
    )
