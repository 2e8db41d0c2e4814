"""Type parameters: giving them arguments, and putting those in their place."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tree_sitter import Node

from codexlens.engine.languages.scopes.model import Binding, Scope
from codexlens.engine.symbols.resolve.context import Context
from codexlens.engine.symbols.resolve.values import (
    Foreign,
    Function,
    Instance,
    Substitution,
    TupleValue,
    TypeVariable,
    Unit,
    Value,
    Values,
    union,
)

MAX_TYPE_DEPTH = 6
"""Type arguments that nest deeper than this are forgotten."""

_MAX_ANCESTORS = 64


def type_of(context: Context, unit: Unit, nodes: Iterable[Node | None]) -> Values:
    """Return the objects that annotations describe."""
    return instances(union(context.evaluate(unit, node) for node in nodes if node))


def instances(values: Values) -> Values:
    return tuple(
        replace(value, is_class=False) if isinstance(value, Instance) and value.is_class else value
        for value in values
    )


def type_parameters(context: Context, unit: Unit, scope: Scope) -> Sequence[Binding]:
    """Return a type's parameters. Where it declares none, they are those that it hands to its bases."""
    if scope.type_parameters or not unit.rules.free_type_variables:
        return scope.type_parameters
    return list(dict.fromkeys(variables_in(type_of(context, unit, scope.bases))))


def own_instance(context: Context, unit: Unit, scope: Scope) -> Instance:
    """Return a type as its own methods see it, with each type parameter standing for itself."""
    return Instance(unit, scope, as_themselves(unit, type_parameters(context, unit, scope)), is_self=True)


def as_themselves(unit: Unit, parameters: Iterable[Binding]) -> Substitution:
    """Return the substitution in which each type parameter stands for itself."""
    return {each: (TypeVariable(unit, each),) for each in parameters}


def apply(context: Context, value: Value, arguments: Sequence[Values]) -> Value:
    """Return a generic type or function with its type arguments given."""
    if isinstance(value, Foreign):
        return replace(value, arguments=union(arguments))
    if not isinstance(value, Instance | Function):
        return value
    given: Substitution = dict(
        zip(type_parameters(context, value.unit, value.scope), arguments, strict=False)
    )
    return replace(value, substitution={**value.substitution, **given})


def substitute(values: Values, substitution: Substitution) -> Values:
    return _Substituter(substitution).all(values, 0) if substitution else values


class _Substituter:
    """Makes one substitution. Nested types share their parts, so each is gone through once for a depth."""

    def __init__(self, substitution: Substitution) -> None:
        self._substitution = substitution
        self._done: dict[tuple[int, int], Values] = {}

    def all(self, values: Values, depth: int) -> Values:
        if depth > MAX_TYPE_DEPTH:
            return ()
        key = id(values), depth
        if key not in self._done:
            self._done[key] = union(self._one(value, depth + 1) for value in values)
        return self._done[key]

    def _one(self, value: Value, depth: int) -> Values:
        substitution = self._substitution
        match value:
            case TypeVariable():
                # An argument that is not known leaves the parameter, whose bounds still say something.
                return substitution.get(value.binding) or (value,)
            case Instance(is_self=True) if None in substitution:
                return substitution[None]
            case Instance() | Function():
                inner = {key: self.all(each, depth) for key, each in value.substitution.items()}
                sees_outer_parameters = isinstance(value, Function) or value.scope.binding is None
                given = {**substitution, **inner} if sees_outer_parameters else inner
                return (replace(value, substitution=given),)
            case TupleValue():
                return (TupleValue(tuple(self.all(item, depth) for item in value.items)),)
            case Foreign(arguments=arguments) if arguments:
                return (replace(value, arguments=self.all(arguments, depth)),)
        return (value,)


def parts_of(value: Value) -> Values:
    """Return the types that a type is made from."""
    match value:
        case Instance():
            return union(each for key, each in value.substitution.items() if key)
        case TupleValue():
            return union(value.items)
        case Foreign():
            return value.arguments
    return ()


def variables_in(values: Values, depth: int = 0) -> list[Binding]:
    found = []
    for value in values if depth <= MAX_TYPE_DEPTH else ():
        found += (
            [value.binding] if isinstance(value, TypeVariable) else variables_in(parts_of(value), depth + 1)
        )
    return found


def mentions_project(values: Values, depth: int = 0) -> bool:
    """Tell whether a library that is given these values could hand back one of the project's."""
    return depth <= MAX_TYPE_DEPTH and any(
        (isinstance(value, Instance | Function | TypeVariable) and value.unit.in_project)
        or mentions_project(parts_of(value), depth + 1)
        for value in values
    )


def ancestry(context: Context, instance: Instance) -> list[Value]:
    """Return a type and all of its bases, each before its own bases."""
    found: dict[object, Value] = {}
    pending: list[Value] = [instance]
    for _ in range(_MAX_ANCESTORS):
        if not pending:
            break
        value = pending.pop()
        key = value.scope if isinstance(value, Instance) else value
        if key is instance.scope and found:
            continue
        # A base that is reached twice moves behind the last type that extends it.
        found.pop(key, None)
        found[key] = value
        if isinstance(value, Instance):
            bases = [*reversed(context.bases(value))]
            pending = bases + pending if value.unit.rules.shallowest_base_wins else pending + bases
    return list(found.values())


def as_ancestor(context: Context, value: Value, scope: Scope) -> Instance | None:
    """Return a value as an object of one of its bases, with that base's type arguments."""
    if not isinstance(value, Instance):
        return None
    if value.scope is scope:
        return value
    return next(
        (each for each in ancestry(context, value) if isinstance(each, Instance) and each.scope is scope),
        None,
    )


def unify(context: Context, wanted: Values, given: Values, depth: int = 0) -> Substitution:
    """Return the type arguments that make the wanted type match the given one."""
    found: dict[Binding | None, Values] = {}
    for pattern in wanted if given and depth <= MAX_TYPE_DEPTH else ():
        if isinstance(pattern, TypeVariable):
            found.setdefault(pattern.binding, given)
        for value in given:
            for inner_wanted, inner_given in _paired_parts(context, pattern, value):
                found |= unify(context, inner_wanted, inner_given, depth + 1)
    return found


def _paired_parts(context: Context, pattern: Value, value: Value) -> Iterable[tuple[Values, Values]]:
    if (
        isinstance(pattern, Instance)
        and pattern.substitution
        and (match := as_ancestor(context, value, pattern.scope))
    ):
        return [(each, match.substitution.get(key, ())) for key, each in pattern.substitution.items() if key]
    if isinstance(pattern, TupleValue) and isinstance(value, TupleValue):
        return zip(pattern.items, value.items, strict=False)
    if isinstance(pattern, Foreign) and isinstance(value, Foreign) and pattern.path[-1:] == value.path[-1:]:
        return [(pattern.arguments, value.arguments)]
    return []
