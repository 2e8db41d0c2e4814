"""The lines of one file that use a subject."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codexlens.engine.api.uses import UseResolution
from codexlens.engine.languages.scopes.model import text_of
from codexlens.engine.languages.table import LANGUAGES
from codexlens.engine.store.rows import File
from codexlens.engine.symbols.imports import files_holding, importers_of, whole_word
from codexlens.engine.symbols.modules.targets import SourcePath
from codexlens.engine.symbols.resolve.resolver import Occurrence, Resolver
from codexlens.engine.symbols.resolve.values import Unit
from codexlens.engine.symbols.uses.judging import Judge, Sought

DEFAULT_EXPORT = "default"

_CODE_ROLES = ("implementation", "test")
_KIND_ORDER = ("definition", "call", "import", "mention")


class UseLine(NamedTuple):
    file: File
    line: int
    column: int
    kind: str
    resolution: UseResolution


class Visit(NamedTuple):
    """A file to read, and how it spells the subject."""

    file: File
    spelling: str
    may_import_default: bool
    """Then it need not spell the subject's name at all."""


class FileUses(NamedTuple):
    lines: list[UseLine]
    renamings: Sequence[tuple[File, str]] = ()
    """The files that may know the subject by a name that this one gives it, and that name."""
    undecided: int = 0
    """How many uses may as well be a namesake's."""


def uses_in_file(resolver: Resolver, visit: Visit, sought: Sought, *, with_text: bool) -> FileUses:
    """`with_text` adds the lines of comments, strings and docs."""
    file, spelling = visit.file, visit.spelling
    text = resolver.sources.text(SourcePath(file.path))
    if not (whole_word(spelling).search(text) or visit.may_import_default):
        return FileUses([])
    unit = resolver.unit(SourcePath(file.path)) if sought.can_be_named_in(file.language) else None
    search = _FileSearch(resolver, sought, file)
    lines = search.in_code(unit, spelling) if unit else {}
    renamings = list(search.renamings(unit, spelling)) if unit else []
    if spelling == sought.name and not sought.is_local and (with_text or unit is None):
        lines = search.by_spelling(text, unit) | lines
    kept = [use for _, use in sorted(lines.items()) if with_text or use.resolution != "text"]
    return FileUses(kept, renamings, search.judge.undecided)


def has_default_imports(file: File) -> bool:
    return LANGUAGES[file.language].modules.system == "node"


class _FileSearch:
    def __init__(self, resolver: Resolver, sought: Sought, file: File) -> None:
        self.judge = Judge(resolver, sought)
        self._resolver = resolver
        self._sought = sought
        self._file = file

    def in_code(self, unit: Unit, spelling: str) -> dict[int, UseLine]:
        """Of several uses on a line, the surest counts, and then the one that says most."""
        only_fields = self._sought.is_c_field and unit.rules.linkage == "headers"
        uses = [
            UseLine(self._file, found.line, found.column, self._kind_of(found), verdict)
            for found in self._resolver.occurrences_of(unit, spelling, only_fields=only_fields)
            if (verdict := self.judge.verdict(found))
        ]
        uses.sort(key=lambda use: (use.resolution != "exact", _KIND_ORDER.index(use.kind)))
        return {use.line: use for use in reversed(uses)}

    def renamings(self, unit: Unit, spelling: str) -> Iterator[tuple[File, str]]:
        """Where else to look when the file imports the subject under another name, which it may hand on."""
        if unit.rules.linkage == "headers":
            return
        file, snapshot = self._file, self._resolver.sources.snapshot
        words = (spelling, DEFAULT_EXPORT, "import") if has_default_imports(file) else (spelling,)
        for binding in unit.parsed.declared.imports(words):
            if binding.name == spelling:
                continue
            path = binding.member or (text_of(binding.value) if binding.value else binding.source)
            if re.split(r"[^\w$]+", path or "")[-1] not in (spelling, DEFAULT_EXPORT):
                continue
            if self.judge.verdict(Occurrence(unit, binding.node, binding.name, 0, 0, "import")) == "exact":
                holders = files_holding(snapshot, binding.name)
                yield from ((other, binding.name) for other, _ in importers_of(snapshot, file, holders))
                yield file, binding.name

    def by_spelling(self, text: str, unit: Unit | None) -> dict[int, UseLine]:
        """The lines of comments, strings and docs. In code that cannot be parsed, each is a guess."""
        file, name = self._file, self._sought.name
        pattern = whole_word(name)
        is_unparsed_code = unit is None and file.role in _CODE_ROLES and file.page_type == "file_page"
        is_unparsed_code &= self._sought.can_be_named_in(file.language)
        lines = {}
        for number, line in enumerate(text.split("\n"), 1):
            for match in pattern.finditer(line) if name in line else ():
                column = match.start() + 1
                in_code = self._name_at(unit, number, column) if unit else ""
                # A dotted name that the project lacks, such as `os.path.join`, is several names in the code.
                is_dotted = in_code and name != in_code and name.startswith(in_code)
                if in_code and not is_dotted:
                    continue
                if self._defines_it(number):
                    lines[number] = UseLine(file, number, column, "definition", "exact")
                elif is_unparsed_code or is_dotted:
                    kind = "call" if line.startswith("(", match.end()) else "mention"
                    lines[number] = UseLine(file, number, column, kind, "likely")
                else:
                    lines[number] = UseLine(file, number, column, "mention", "text")
                break
        return lines

    def _kind_of(self, found: Occurrence) -> str:
        """To assign to an indexed field or variable again is to use it."""
        binding = found.unit.parsed.declared.binding_at(found.node)
        is_assignment = (
            found.role == "definition" and binding is not None and binding.kind in ("field", "variable")
        )
        is_reassigned = is_assignment and bool(self._sought.row_ids) and not self._defines_it(found.line)
        return "mention" if found.role == "other" or is_reassigned else found.role

    def _defines_it(self, line: int) -> bool:
        return (self._file.path, line) in self._sought.places

    def _name_at(self, unit: Unit, line: int, column: int) -> str:
        plain = unit.parsed.plain_name_at(unit.parsed.offset_of(line, column))
        node = plain or self._resolver.name_at(unit, line, column)
        return text_of(node) if node else ""
