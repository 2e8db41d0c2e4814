"""Steps from one value to another: what a loop, an index, an `await` or a pattern takes out of it."""

from collections.abc import Iterable

from codexlens.engine.languages.scopes.model import Step
from codexlens.engine.symbols.resolve.context import Context
from codexlens.engine.symbols.resolve.generics import as_ancestor, instances, mentions_project, substitute
from codexlens.engine.symbols.resolve.invocation import result_of
from codexlens.engine.symbols.resolve.namespaces import values_of
from codexlens.engine.symbols.resolve.values import (
    Declared,
    Foreign,
    Instance,
    TupleValue,
    Unit,
    Value,
    Values,
    is_known,
    union,
)


def follow_steps(context: Context, unit: Unit, values: Values, steps: Iterable[Step]) -> Values:
    for step in steps:
        if step.constructor:
            values = _matched(context, values, instances(context.evaluate(unit, step.constructor)))
        else:
            values = follow_route(context, values, step.route)
    return values


def follow_route(context: Context, values: Values, route: str) -> Values:
    """Take each value along the first of the routes that leads somewhere."""
    return union(_first_route(context, value, route.split("|")) for value in values)


def _first_route(context: Context, value: Value, routes: list[str]) -> Values:
    outside: Values = ()
    for route in routes:
        found: Values = (value,)
        for word in route.split():
            found = union(_take(context, each, word) for each in found)
        if is_known(found) or any(isinstance(each, Foreign) and each.path for each in found):
            return found
        outside = outside or found
    return outside


def _take(context: Context, value: Value, word: str) -> Values:
    if isinstance(value, Foreign):
        return () if mentions_project(value.arguments) else (Foreign(value.library),)
    if word.isdigit():
        return _item(context, value, int(word))
    if isinstance(value, TupleValue):
        return union(value.items) if word == "*" else ()
    if word == "*":
        return (
            follow_route(context, (value,), value.unit.rules.element) if isinstance(value, Instance) else ()
        )
    name = word.removesuffix("()")
    if name:
        members = context.members(value, name, "any") or context.members(value, name, "field")
        found = values_of(context, (each for each in members if not isinstance(each, Foreign)))
    else:
        found = (value,)
    return union(result_of(context, each) for each in found) if word != name else found


def _item(context: Context, value: Value, position: int) -> Values:
    if isinstance(value, TupleValue):
        return union(value.items[position : position + 1])
    if not isinstance(value, Instance):
        return (value,) if position == 0 else ()
    if fields := value.scope.parameters[position : position + 1]:
        return substitute(context.value_of(Declared(value.unit, fields[0])), value.substitution)
    if value.unit.rules.element:
        return follow_route(context, (value,), value.unit.rules.element)
    return (value,) if position == 0 else ()


def _matched(context: Context, values: Values, constructors: Values) -> Values:
    """Return what a pattern's class or variant is, with the type arguments of the value that it matches."""
    for constructor in constructors:
        if isinstance(constructor, Instance) and (binding := constructor.scope.binding):
            whole = binding.scope if binding.kind == "variant" else constructor.scope
            matches = filter(None, (as_ancestor(context, value, whole) for value in values))
            if found := tuple(
                Instance(constructor.unit, constructor.scope, each.substitution) for each in matches
            ):
                return found
            if constructor.unit.source is None:
                return tuple(each for each in values if isinstance(each, Foreign))
    return constructors
