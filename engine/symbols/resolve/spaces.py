"""Spaces keep apart things that share a name, such as a type and a value, or a field and a method."""

from collections.abc import Iterable

from codexlens.engine.languages.scopes.model import TYPE_SPACE_KINDS, Binding
from codexlens.engine.symbols.resolve.values import Declared, Meaning, Meanings, Namespace, union

_NOT_VALUES = frozenset({"module", "interface", "trait", "type", "type_parameter"})


def fits(binding: Binding, space: str) -> bool:
    """Tell whether a name that is looked up in a space can mean a binding."""
    if binding.kind == "import":
        return binding.space == space or (binding.space == "value" and space not in ("label", "field"))
    if space == "member":
        return binding.space in ("value", "field")
    if space == "method" and "accessor" in binding.flags:
        return True
    if space == "type":
        return binding.space == "value" and (binding.kind in TYPE_SPACE_KINDS or binding.kind == "variant")
    return binding.space == space or (space == "any" and binding.space not in ("export", "label", "field"))


def select(meanings: Iterable[Meaning], space: str) -> Meanings:
    """Keep the meanings that fit a space. Where a value is wanted, a mere type is the last resort."""
    fitting = union(
        [(each for each in meanings if not isinstance(each, Declared) or fits(each.binding, space))]
    )
    if space == "value" and len(fitting) > 1:
        return tuple(each for each in fitting if not _is_no_value(each)) or fitting
    return fitting


def _is_no_value(meaning: Meaning) -> bool:
    return isinstance(meaning, Namespace) or (
        isinstance(meaning, Declared) and meaning.binding.kind in _NOT_VALUES
    )
