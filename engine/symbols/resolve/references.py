"""What one name in a file refers to."""

from tree_sitter import Node

from codexlens.engine.languages.scopes.forms import NameUse
from codexlens.engine.languages.scopes.model import Binding, text_of
from codexlens.engine.symbols.resolve.context import Context
from codexlens.engine.symbols.resolve.invocation import CallSite, best_overloads, declared_function
from codexlens.engine.symbols.resolve.lexical import look_up
from codexlens.engine.symbols.resolve.members import foreign_members
from codexlens.engine.symbols.resolve.namespaces import members_of, module_named
from codexlens.engine.symbols.resolve.traits import lent_by_extensions, lent_by_traits
from codexlens.engine.symbols.resolve.values import Declared, Foreign, Meanings, Unit, Values, is_known, union


def meanings_of(context: Context, unit: Unit, name: Node) -> Meanings:
    use = unit.parsed.forms.use_of(name)
    binding = unit.parsed.declared.binding_at(name)
    if binding and binding.kind == "import" and binding.value != name and not use.object:
        return context.imported(Declared(unit, binding))
    if binding and _declares(unit, binding, use):
        return (Declared(unit, binding),)
    found = _referred_to(context, unit, name, use)
    if use.call and unit.rules.overloads and len(found) > 1:
        functions = {
            function: each
            for each in found
            if isinstance(each, Declared) and (function := declared_function(each))
        }
        best = best_overloads(context, list(functions), CallSite(unit, use.call))
        found = tuple(functions[each] for each in best) or found
    if (
        binding
        and binding.kind != "import"
        and not is_known(found)
        and not (found and "shorthand" in binding.flags)
    ):
        return (Declared(unit, binding),)
    return found


def _declares(unit: Unit, binding: Binding, use: NameUse) -> bool:
    """Tell whether a binding's name is nothing else. An assignment or a key may refer to an older symbol."""
    if binding.kind in ("import", "outer") or use.literal or binding.flags & {"shorthand", "assigned"}:
        return False
    return not (unit.rules.redeclares and binding.kind == "variable" and binding.scope.is_local)


def _referred_to(context: Context, unit: Unit, name: Node, use: NameUse) -> Meanings:
    spelling = text_of(name)
    if use.source:
        if use.source.start_byte <= name.start_byte < use.source.end_byte:
            return module_named(
                context, unit, unit.parsed.data[use.source.start_byte : name.end_byte].decode()
            )
        modules = module_named(context, unit, text_of(use.source).strip("\"'`"))
        return members_of(
            context, tuple(each for each in modules if not isinstance(each, Declared)), spelling, "any"
        )
    if use.object:
        receivers = context.evaluate(unit, use.object)
        found = _member(context, unit, receivers, spelling, use.space)
        lent = None
        if receivers and not is_known(found):
            if use.call and unit.rules.traits:
                lent = lent_by_traits(context, unit, name.start_byte, receivers, spelling)
            elif unit.rules.extension_functions:
                lent = lent_by_extensions(context, unit, receivers, spelling)
        return found if lent is None else lent
    if use.literal:
        found = _member(context, unit, context.expected(unit, use.literal), spelling, use.space)
        if unit.parsed.declared.binding_at(name) or not use.may_be_value:
            return found
        # A key names a field of a struct, but in a map it is an expression.
        if any(isinstance(each, Declared) and each.unit.source for each in found):
            return found
        return (
            look_up(context, unit, spelling, name.start_byte, "value")
            if not _is_struct(unit, found)
            else found
        )
    binding = unit.parsed.declared.binding_at(name)
    is_own_binding = binding and binding.kind != "import" and "shorthand" not in binding.flags
    return look_up(
        context,
        unit,
        spelling,
        binding.visible_from if binding and is_own_binding else name.start_byte,
        use.space,
    )


def _is_struct(unit: Unit, found: Meanings) -> bool:
    return any(isinstance(each, Foreign) and each.path and each.library != unit.language for each in found)


def _member(context: Context, unit: Unit, receivers: Values, name: str, space: str) -> Meanings:
    return union(
        foreign_members(context, each, name, space)
        if isinstance(each, Foreign)
        else context.members(each, name, space)
        for each in receivers
    )
