"""What an expression or a written type is."""

from tree_sitter import Node

from codexlens.engine.languages.scopes.forms import Form
from codexlens.engine.languages.scopes.model import text_of
from codexlens.engine.symbols.resolve.context import Context
from codexlens.engine.symbols.resolve.generics import (
    apply,
    instances,
    mentions_project,
    substitute,
    type_of,
    type_parameters,
)
from codexlens.engine.symbols.resolve.invocation import CallSite, callees_of, result_of
from codexlens.engine.symbols.resolve.lexical import self_at
from codexlens.engine.symbols.resolve.namespaces import exported, module_named, values_of
from codexlens.engine.symbols.resolve.steps import follow_route
from codexlens.engine.symbols.resolve.values import (
    Declared,
    Foreign,
    Function,
    Instance,
    Meaning,
    Meanings,
    TupleValue,
    Unit,
    Values,
    union,
)

_MAX_ITEMS = 16


def evaluate_node(context: Context, unit: Unit, node: Node) -> Values:
    parsed = unit.parsed
    if narrowed := _narrowed(context, unit, node):
        return narrowed
    form = parsed.forms.expression(node)
    if form and not (form.tag == "reference" and form.one("name") == node):
        return _evaluate_form(context, unit, form)
    if node.type in unit.rules.names:
        return _value_of_name(context, unit, context.meanings(unit, node))
    if scope := parsed.declared.scope_of(node):
        if scope.kind == "function":
            return (Function(unit, scope),)
        if scope.kind == "class":
            return (Instance(unit, scope, is_class="literal" not in scope.flags),)
    if root := parsed.embedded.get(node.id):
        return union(context.evaluate(unit, each) for each in root.named_children[:1])
    return ()


def built_in(context: Context, unit: Unit, name: str) -> Values:
    """Return the prelude's type or function of a name."""
    return values_of(context, _in_prelude(context, unit, name))


def _in_prelude(context: Context, unit: Unit, name: str) -> Meanings:
    prelude = context.sources.prelude(unit)
    return exported(context, prelude, prelude.parsed.declared.top, name, "any")


def _evaluate_form(context: Context, unit: Unit, form: Form) -> Values:
    match form.tag:
        case "reference":
            return union(context.evaluate(unit, name) for name in form.all("name"))
        case "call":
            site = CallSite(unit, form)
            return union(result_of(context, callee, site) for callee in callees_of(context, site))
        case "generic":
            return _generic(context, unit, form)
        case "builtin":
            return _built_in_type(context, unit, form)
        case "tuple":
            items = tuple(type_of(context, unit, [item]) for item in form.all("item")[:_MAX_ITEMS])
            return items[0] if "bare" in form.settings and len(items) == 1 else (TupleValue(items),)
        case "self":
            # `self` is a module where it starts a path.
            above = (
                unit.parsed.forms.of(form.node.parent) if form.node.parent and unit.rules.bare_modules else []
            )
            if path := next(
                (each for each in above if each.tag == "module" and each.node == form.node), None
            ):
                return _module(context, unit, path)
            return self_at(context, unit, form.node.start_byte)
        case "super":
            selves = self_at(context, unit, form.node.start_byte)
            return union(context.bases(each) for each in selves if isinstance(each, Instance))
        case "module":
            return _module(context, unit, form)
    values = type_of(context, unit, form.all("type")[:_MAX_ITEMS])
    values = values or union(context.evaluate(unit, node) for node in form.all("value")[:_MAX_ITEMS])
    key = form.one("key")
    route = text_of(key).strip("\"'") if key else form.setting("steps")
    return follow_route(context, values, route) if route else values


def _narrowed(context: Context, unit: Unit, node: Node) -> Values:
    if node.end_byte - node.start_byte > 80 or not (around := unit.parsed.declared.narrowings_of(node)):
        return ()
    innermost = max(each.start for each in around)
    values = type_of(context, unit, (each.type for each in around if each.start == innermost))
    return union(union(each.items) if isinstance(each, TupleValue) else (each,) for each in values)


def _value_of_name(context: Context, unit: Unit, meanings: Meanings) -> Values:
    declared = [each for each in meanings if isinstance(each, Declared)]
    variables = [each for each in declared if each.binding.body is None]
    if len(variables) > 1 and variables[0].binding.scope.is_local and not variables[0].binding.owner:
        # These come nearest first. If that says nothing, an annotation or a project's type is taken to hold.
        telling = (each for each in declared if each.binding.type or mentions_project(context.value_of(each)))
        return context.value_of(declared[0]) or next(filter(None, map(context.value_of, telling)), ())
    if unit.rules.dynamic:
        meanings = tuple(each for each in meanings if not isinstance(each, Foreign) or each.is_capitalised)
    if annotated := [each for each in variables if each.binding.type]:
        meanings = tuple(annotated)
    return values_of(context, (outline_of(context, unit, each) for each in meanings))


def outline_of(context: Context, unit: Unit, meaning: Meaning) -> Meaning:
    """Return the prelude's outline of a library's name, if it has one. That says more about generics."""
    name = ""
    if isinstance(meaning, Foreign) and meaning.path and not meaning.arguments:
        name = meaning.path[-1]
    elif (
        isinstance(meaning, Declared) and not meaning.unit.in_project and meaning.binding.scope.kind == "file"
    ):
        name = meaning.binding.name
    outlines = _in_prelude(context, unit, name) if name else ()
    return outlines[0] if outlines else meaning


def _generic(context: Context, unit: Unit, form: Form) -> Values:
    """Return a type with its arguments. Where the same syntax indexes a value, the steps are taken."""
    generic = form.one("type")
    if generic is None:
        return ()
    values = context.evaluate(unit, generic)
    alias = _alias_at(context, unit, generic)
    steps = form.setting("steps")
    is_type = any(isinstance(each, Instance) and each.is_class for each in values)
    is_foreign_type = any(isinstance(each, Foreign) and each.is_capitalised for each in values)
    if steps and not (alias or is_type or is_foreign_type):
        arguments = form.all("argument")
        is_position = len(arguments) == 1 and text_of(arguments[0]).isdigit()
        if is_position and any(isinstance(each, TupleValue) for each in values):
            steps = text_of(arguments[0])
        return follow_route(context, values, steps)
    given = [type_of(context, unit, [node]) for node in form.all("argument")]
    if alias and (body := alias.binding.body):
        if "tuple" in body.flags:
            return (TupleValue(tuple(given)),)
        parameters = type_parameters(context, alias.unit, body)
        # The prelude's `Union` has more parameters than most uses of it give.
        given += [(Foreign(unit.language),)] * len(parameters) if alias.unit.source is None else []
        return substitute(values, dict(zip(parameters, given, strict=False)))
    return tuple(apply(context, value, given) for value in values)


def _alias_at(context: Context, unit: Unit, node: Node) -> Declared | None:
    form = unit.parsed.forms.tagged(node, "reference")
    name = form.one("name") if form else node
    for meaning in context.meanings(unit, name) if name and name.type in unit.rules.names else ():
        found = outline_of(context, unit, meaning)
        if isinstance(found, Declared) and found.binding.body and found.binding.kind == "type":
            return found if found.binding.body.kind == "alias" else None
    return None


def _built_in_type(context: Context, unit: Unit, form: Form) -> Values:
    name = form.setting("name") or text_of(form.node)
    given = [type_of(context, unit, [node]) for node in form.all("argument")]
    given = given or [type_of(context, unit, form.all("item")[:2])]
    values = instances(built_in(context, unit, name)) or (Foreign(unit.language, (name,)),)
    return tuple(apply(context, value, given) for value in values)


def _module(context: Context, unit: Unit, form: Form) -> Values:
    """Return the module that `require("x")` or a path's `super` names."""
    spelling = text_of(form.one("source") or form.node).strip("\"'`")
    if "outwards" in form.settings:
        levels = int(form.setting("outwards") or spelling.count("super"))
        around = unit.parsed.declared.scope_at(form.node.start_byte).outwards()
        modules = [scope for scope in around if scope.kind in ("module", "file")]
        if levels < len(modules):
            return (Instance(unit, modules[levels], is_class=True),)
        spelling = unit.rules.separator.join(["self", *["super"] * (levels - len(modules) + 1)])
    return values_of(context, module_named(context, unit, spelling))
