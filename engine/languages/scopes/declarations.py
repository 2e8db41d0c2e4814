"""What one file declares. Each question reads only the sections of the file that can answer it."""

import threading
from collections.abc import Callable, Iterable

from tree_sitter import Node

from codexlens.engine.languages.scopes.building import ScopeBuilder
from codexlens.engine.languages.scopes.forms import Form
from codexlens.engine.languages.scopes.inheritance import InheritanceIndex
from codexlens.engine.languages.scopes.model import Binding, Narrowing, Scope, text_of
from codexlens.engine.languages.scopes.sections import Section, Sections

_MAX_SINGLE_SECTIONS = 200
"""After this many the rest is read at once, since a section's query may pass all of its siblings."""


class Declarations:
    """No answer depends on what was asked before, and threads may ask side by side."""

    def __init__(
        self, sections: Sections, forms_in: Callable[[Section], Iterable[Form]], builder: ScopeBuilder
    ) -> None:
        self.top = builder.top
        self._sections = sections
        self._forms_in = forms_in
        self._built = builder
        self._inheritance = InheritanceIndex(builder)
        self._lock = threading.RLock()
        self._read_sections: set[Section] = set()
        self._read_offsets: set[int] = set()
        self._read_names: set[tuple[Scope | None, str]] = set()
        self._read(sections.first())
        self.package = builder.package
        """The qualified name that the file puts its top-level names under."""

    def read_at(self, offset: int) -> None:
        """Read the section around an offset, with the code that is embedded in it."""
        if offset not in self._read_offsets:
            self._read(self._sections.at(offset))
            self._read_offsets.add(offset)

    def read_between(self, start: int, end: int) -> None:
        """Read the sections from one offset up to another."""
        first, last = list(self._sections.at(start)), list(self._sections.at(end - 1))
        self._read([*first, *last, Section(first[-1].start, last[-1].end)])

    def scope_at(self, offset: int) -> Scope:
        """Return the innermost scope around an offset."""
        with self._lock:
            self.read_at(offset)
            return self._built.scope_at(offset)

    def scope_of(self, node: Node) -> Scope | None:
        """Return the scope that a node opens."""
        self.read_at(node.start_byte)
        return self._built.scopes.get(node.id)

    def binding_at(self, name: Node) -> Binding | None:
        """Return the binding that a name declares."""
        self.read_at(name.start_byte)
        return self._built.bindings.get(name.start_byte)

    def is_in_import(self, offset: int) -> bool:
        """Tell whether an offset lies in the declaration of an import."""
        with self._lock:
            self.read_at(offset)
            return self._built.is_in_import(offset)

    def narrowings_of(self, node: Node) -> list[Narrowing]:
        """Return what tests have shown about an expression at its place."""
        self.read_at(node.start_byte)
        narrowings = self._built.narrowings
        shown = narrowings.get(text_of(node), ()) if narrowings else ()
        return [each for each in shown if each.start <= node.start_byte < each.end]

    def bound_in(self, scope: Scope, name: str) -> list[Binding]:
        """Return a scope's bindings of one name, in source order."""
        if self._has_sections(scope):
            self._read_name(name, scope)
        return scope.names.get(name, [])

    def all_bound_in(self, scope: Scope) -> dict[str, list[Binding]]:
        """Return a scope's bindings by name."""
        if self._has_sections(scope):
            self.read_between(scope.start, scope.end)
        return scope.names

    def named(self, name: str) -> list[Binding]:
        """Return every binding of a name, in source order."""
        self._read_name(name, None)
        return self._built.named.get(name, [])

    def imports(self, words: Iterable[str]) -> list[Binding]:
        """Return the imports in source order. One that has none of the words may be left out."""
        with self._lock:
            for word in words:
                self._read_name(word, None)
            imports = [each for each in self._built.bindings.values() if each.kind == "import"]
        return sorted(imports, key=lambda each: each.node.start_byte)

    def scopes_with_bases(self, name: str) -> list[Scope]:
        """Return in source order those whose bases or extended type spell a name, or an alias of it."""
        spellings, index = [name], self._inheritance
        with self._lock:
            for spelling in spellings:  # The list grows as it is read.
                self._read_name(spelling, None)
                index.catch_up()
                spellings += index.aliases[spelling].difference(spellings)
            scopes = {scope for spelling in spellings for scope in index.scopes[spelling]}
        return sorted(scopes, key=lambda each: each.start)

    def _has_sections(self, scope: Scope) -> bool:
        return scope is self.top or self._sections.is_container(scope.node)

    def _read_name(self, name: str, scope: Scope | None) -> None:
        """Read the sections that may bind a name in one scope, or in any."""
        if (scope, name) not in self._read_names:
            within = Section(scope.start, scope.end) if scope else self._sections.whole
            self._read(self._sections.holding(name, within, in_functions=scope is None))
            self._read_names.add((scope, name))

    def _read(self, sections: Iterable[Section]) -> None:
        whole, done = self._sections.whole, self._read_sections
        with self._lock:
            for wanted in sections:
                if whole in done:
                    return
                section = wanted if len(done) < _MAX_SINGLE_SECTIONS else whole
                if wanted not in done:
                    self._built.add(self._forms_in(section))
                    done.add(section)
