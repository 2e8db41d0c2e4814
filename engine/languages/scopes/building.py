"""Builds a file's scopes and bindings from the matches of its declarations query."""

import re
from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import attrgetter

from tree_sitter import Node

from codexlens.engine.languages.scopes.forms import Form, Forms
from codexlens.engine.languages.scopes.model import (
    CLASS_KINDS,
    FUNCTION_KINDS,
    Binding,
    Narrowing,
    Scope,
    Step,
    text_of,
)
from codexlens.engine.languages.scopes.rules import ScopeRules

_SCOPE_OF_KIND = {
    **dict.fromkeys(CLASS_KINDS, "class"),
    **dict.fromkeys(FUNCTION_KINDS, "function"),
    "module": "module",
    "type": "alias",
}
_START = attrgetter("start")
_START_BYTE = attrgetter("start_byte")
_DECLARATION_START = attrgetter("declaration.start_byte")
_MAX_PATTERN_DEPTH = 16
_QUOTES = "\"'`<>"


class ScopeBuilder:
    """The scopes and bindings of those sections of a file that were added so far."""

    def __init__(self, root: Node, size: int, forms: Forms, rules: ScopeRules) -> None:
        self._forms = forms
        self._rules = rules
        self.top = Scope("file", root, 0, size + 1, None)
        self.package = ""
        self.scopes: dict[int, Scope] = {}
        """The scope that each node opens, by the node's id."""
        self.bindings: dict[int, Binding] = {}
        """The binding of each declared name, by the name's offset."""
        self.named: dict[str, list[Binding]] = defaultdict(list)
        """Every binding of each name, in source order."""
        self.narrowings: dict[str, list[Narrowing]] = defaultdict(list)
        self._imports: list[Node] = []

    def add(self, found: Iterable[Form]) -> None:
        """Take in a section's forms, with those of the nodes around it that were not added before."""
        ordered = sorted(found, key=lambda form: (form.node.start_byte, -form.node.end_byte))
        self._open_scopes(ordered)
        for form in ordered:
            family, _, kind = form.tag.partition(".")
            if form.tag in ("define.import", "define.wildcard") and form.setting("space") != "export":
                insort(self._imports, form.node, key=_START_BYTE)
            if family == "define":
                self._define(form, kind)
            elif family != "scope":
                self._note(form)

    def scope_at(self, offset: int) -> Scope:
        """Return the innermost scope around an offset."""
        scope = self.top
        while place := bisect_right(scope.children, offset, key=_START):
            if offset >= scope.children[place - 1].end:
                break
            scope = scope.children[place - 1]
        return scope

    def is_in_import(self, offset: int) -> bool:
        """Tell whether an offset lies in the declaration of an import."""
        place = bisect_right(self._imports, offset, key=_START_BYTE)
        return place > 0 and offset < self._imports[place - 1].end_byte

    def _open_scopes(self, ordered: list[Form]) -> None:
        for form in ordered:
            family, _, kind = form.tag.partition(".")
            opened = kind if family == "scope" else _SCOPE_OF_KIND.get(kind)
            node = form.node
            if opened in (None, "shared") or node.id in self.scopes:
                continue
            assert opened is not None
            around = self.scope_at(node.start_byte)
            end = around.end if "rest" in form.settings else node.end_byte
            scope = Scope(opened, node, node.start_byte, end, around, frozenset(form.settings))
            scope.inside_from = body.start_byte if (body := form.one("body")) else 0
            scope.target, scope.returns = form.one("type"), form.one("returns")
            scope.bases, scope.results = form.all("base"), list(form.all("result"))
            insort(around.children, scope, key=_START)
            self.scopes[node.id] = scope

    def _note(self, form: Form) -> None:
        node = form.node
        if form.tag == "bound" and (name := form.one("name")):
            for scope in self.scope_at(node.start_byte).outwards():
                for parameter in scope.type_parameters:
                    if parameter.body and parameter.name == text_of(name):
                        parameter.body.bases += form.all("base")
        elif form.tag == "package":
            self.package = ".".join(filter(None, [self.package, text_of(node)]))
        elif form.tag == "return":
            around = self.scope_at(node.start_byte).outwards()
            if function := next((s for s in around if s.kind == "function" and s.node != node), None):
                function.results.append(node)
        elif form.tag == "narrow" and (name := form.one("name")):
            start, end = node.start_byte, node.end_byte
            if "rest" in form.settings and node.parent:
                start, end = end, node.parent.end_byte
            self.narrowings[text_of(name)] += (Narrowing(start, end, type_) for type_ in form.all("type"))

    def _define(self, form: Form, kind: str) -> None:
        if kind == "nothing":
            return
        body = self.scopes.get(form.node.id) if kind in _SCOPE_OF_KIND else None
        names = form.all("name") or [form.node]
        for position, name in enumerate(names):
            scope = self._home(form, name, body)
            binding = self._binding(form, kind, name, scope)
            if "positional" in form.settings and len(names) > 1:
                binding.steps = (Step(str(position)),)
            if body:
                binding.body, body.binding = body, body.binding or binding
            if kind == "parameter" and "receiver" not in form.settings:
                scope.parameters.append(binding)
            elif kind == "type_parameter":
                scope.type_parameters.append(binding)
                binding.body = Scope("alias", name, 0, 0, scope, bases=list(form.all("base")))
            if kind == "wildcard":
                scope.wildcards.append(binding)
            elif binding.name:
                self._enter(binding)
            elif "name" in form.captures:
                for part, steps in self._parts(name, ()):
                    self._enter(replace(binding, name=text_of(part), node=part, whole=binding, steps=steps))

    def _home(self, form: Form, name: Node, body: Scope | None) -> Scope:
        """Return the scope that a declaration binds its name in."""
        scope = body.parent or self.top if body else self.scope_at(name.start_byte)
        if scope.node == name and scope.parent:
            scope = scope.parent
        if (
            scope.kind == "template"
            and scope.parent
            and form.tag not in ("define.type_parameter", "define.parameter")
        ):
            if body:
                body.type_parameters += scope.type_parameters
            return scope.parent
        if "captures" in form.settings:
            # An assignment in a block goes to the variable that the block already sees.
            for around in scope.outwards():
                if text_of(name) in around.names:
                    return around
                if "lambda" not in around.flags:
                    break
        if kinds := form.setting("hoist").split():
            return next((each for each in scope.outwards() if each.kind in kinds), self.top)
        return scope

    def _binding(self, form: Form, kind: str, name: Node, scope: Scope) -> Binding:
        is_pattern = kind not in _SCOPE_OF_KIND and name.type not in self._rules.names
        is_pattern = is_pattern and self._forms.tagged(name, "pattern") is not None
        spelling = text_of(name).strip(_QUOTES) if "name" in form.captures and not is_pattern else ""
        if part := form.setting("spelling") and re.search(form.setting("spelling"), spelling):
            spelling = part[1]
        if kind == "function" and scope.kind in ("class", "extension"):
            kind = "method"
        type_, value, until = form.one("type"), form.one("value"), form.one("until")
        source, member = form.one("source"), form.one("member")
        return Binding(
            form.setting("name") or spelling,
            form.setting("kind") or ("field" if kind == "variable" and scope.kind == "class" else kind),
            form.setting("space") or "value",
            name,
            form.node,
            scope,
            frozenset(form.settings),
            max(node.end_byte for node in (name, type_, value) if node),
            until.end_byte if until else None,
            type=type_,
            value=value,
            owner=form.one("owner"),
            source=text_of(source).strip(_QUOTES) if source else None,
            member=text_of(member).strip(_QUOTES) if member else form.setting("member") or None,
            steps=(Step(form.setting("steps")),) if form.setting("steps") else (),
        )

    def _enter(self, binding: Binding) -> None:
        first = self.bindings.setdefault(binding.node.start_byte, binding)
        if first is not binding and (first.name, first.space, first.scope) == (
            binding.name,
            binding.space,
            binding.scope,
        ):
            return  # A more general pattern has matched it again.
        if binding.kind == "module" and (last := re.split(r"[.:\\]", binding.name)[-1]) != binding.name:
            insort(self.named[last], binding, key=_DECLARATION_START)
        is_stray_parameter = binding.kind == "parameter" and binding.scope.kind in ("file", "module")
        if (binding.owner is None or "also_bound" in binding.flags) and not is_stray_parameter:
            insort(binding.scope.names.setdefault(binding.name, []), binding, key=_DECLARATION_START)
        insort(self.named[binding.name], binding, key=_DECLARATION_START)

    def _parts(
        self, node: Node, steps: tuple[Step, ...], depth: int = 0
    ) -> Iterator[tuple[Node, tuple[Step, ...]]]:
        """Yield the names that a pattern binds, each with the steps from the whole to it."""
        form = self._forms.tagged(node, "pattern")
        if form is None or depth > _MAX_PATTERN_DEPTH:
            if node.type in self._rules.names:
                yield node, steps
            return
        if constructor := form.one("type"):
            steps = (*steps, Step(constructor=constructor))
        if route := text_of(key) if (key := form.one("key")) else form.setting("steps"):
            steps = (*steps, Step(route))
        items = [item for item in form.all("item") if item != constructor]
        is_sequence = "positional" in form.settings and not ("bare" in form.settings and len(items) == 1)
        for position, item in enumerate(items):
            if item == node:
                yield item, steps
            else:
                yield from self._parts(
                    item, (*steps, Step(str(position))) if is_sequence else steps, depth + 1
                )
