"""Going through the files that hold a name, nearest first, for the lines that use a subject."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from codexlens.engine.api.uses import UseResolution
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.scopes.model import text_of
from codexlens.engine.languages.table import LANGUAGES
from codexlens.engine.source.traits import SIDELINED
from codexlens.engine.store.rows import File
from codexlens.engine.symbols.folders import distance_from, parent
from codexlens.engine.symbols.imports import files_holding, importers_of, whole_word
from codexlens.engine.symbols.modules.targets import SourcePath
from codexlens.engine.symbols.resolve.resolver import Occurrence, Resolver
from codexlens.engine.symbols.resolve.values import Unit
from codexlens.engine.symbols.uses.judging import Judge
from codexlens.engine.symbols.uses.reach import folders_in_reach
from codexlens.engine.symbols.uses.subjects import Subject

MAX_FILES = 10_000

_ALWAYS_READ_FILES = 100
"""Beyond this many of the nearest, code is read only where imports can lead to the subject."""

_MAX_IMPORTERS = 500

_RESOLVER_BYTES = 4 * 2**20
"""A resolver keeps every tree that it has read, so a new one takes over after this much text."""

_ROLE_ORDER = ("implementation", "test", "config", "doc")
_KIND_ORDER = ("definition", "call", "import", "mention")
_DEFAULT_EXPORT = "default"


class UseLine(NamedTuple):
    file: File
    line: int
    column: int
    kind: str
    resolution: UseResolution


class UseFinder:
    """Finds one subject's uses in the files that `wanted` lets through."""

    def __init__(self, resolver: Resolver, subject: Subject, wanted: Callable[[File], bool]) -> None:
        self._snapshot = resolver.sources.snapshot
        self._resolver = resolver
        self._subject = subject
        self._wanted = wanted
        self._judge = Judge(resolver, subject)
        self._most_bytes = resolver.sources.read_bytes + _RESOLVER_BYTES
        self._files_left_out = 0
        self._files_out_of_reach = 0
        self._default_importers: set[int] = set()
        self._queued: set[tuple[File, str]] = set()

    @property
    def is_complete(self) -> bool:
        """No use was left undecided, and no file unread that may hold one. A member needs no import."""
        may_miss_members = self._files_out_of_reach and any(row.container for row in self._subject.rows)
        return not (self._subject.note or self._judge.undecided or self._files_left_out or may_miss_members)

    @property
    def notes(self) -> list[str]:
        """What the files that were gone through leave open."""
        name, undecided, unread = self._subject.name, self._judge.undecided, self._files_left_out
        notes = [
            self._subject.note,
            undecided
            and f"{undecided} more uses of '{name}' have no known type. The bare name lists them too.",
            unread
            and f"The {unread} farthest files that hold '{name}' were not read. Narrow it to a folder.",
            self._files_out_of_reach
            and f"{self._files_out_of_reach} far files that hold '{name}' do not import this one, and were "
            "not read. The bare name lists them too.",
        ]
        return [note for note in notes if isinstance(note, str)]

    def by_file(self, *, with_text: bool) -> Iterator[list[UseLine]]:
        """Each file's lines. A file comes again for each further name under which it knows the subject."""
        files = [file for file in self._ranked_files() if with_text or self._judge.can_name_it(file.language)]
        self._queued = {(file, self._subject.name) for file in files}
        yield from self._in_files(files[:_ALWAYS_READ_FILES], with_text=with_text)
        yield from self._in_files(self._within_reach(files[_ALWAYS_READ_FILES:]), with_text=with_text)

    def _within_reach(self, files: list[File]) -> list[File]:
        """Following an importer costs about as much as reading a file, so few files are just read."""
        most_importers = min(len(files) // 2, _MAX_IMPORTERS)
        folders = folders_in_reach(self._resolver.sources, self._subject, most_importers) if files else None
        if folders is None:
            return files
        kept = [
            file
            for file in files
            if parent(file.path) in folders or not self._judge.can_name_it(file.language)
        ]
        self._files_out_of_reach = len(files) - len(kept)
        return kept

    def _in_files(self, files: list[File], *, with_text: bool) -> Iterator[list[UseLine]]:
        pending = deque((file, self._subject.name) for file in files)
        while pending:
            self._snapshot.check_cancel()
            file, spelling = pending.popleft()
            text = self._text(file)
            if not (whole_word(spelling).search(text) or file.id in self._default_importers):
                continue
            can_name_it = self._judge.can_name_it(file.language)
            unit = self._resolver.unit(SourcePath(file.path)) if can_name_it else None
            lines: dict[int, UseLine] = {}
            if unit is not None:
                lines = self._in_code(file, unit, spelling)
                for further in self._renamings(file, unit, spelling):
                    if further not in self._queued:
                        self._queued.add(further)
                        pending.appendleft(further)
            if spelling == self._subject.name and not self._subject.is_local and (with_text or unit is None):
                lines = self._by_spelling(file, text, unit) | lines
            if self._wanted(file):
                yield [use for _, use in sorted(lines.items()) if with_text or use.resolution != "text"]

    def _text(self, file: File) -> str:
        if self._resolver.sources.read_bytes > self._most_bytes:
            self._resolver, self._most_bytes = Resolver(self._snapshot), _RESOLVER_BYTES
        return self._resolver.sources.text(SourcePath(file.path))

    def _in_code(self, file: File, unit: Unit, spelling: str) -> dict[int, UseLine]:
        """Of several uses on a line, the surest counts, and then the one that says most."""
        defined = {row.line for row in self._subject.rows if row.file == file.id}

        def kind_of(found: Occurrence) -> str:
            """To assign to an indexed field or variable again is to use it."""
            binding = unit.parsed.declared.binding_at(found.node)
            is_value = binding is not None and binding.kind in ("field", "variable")
            is_reassigned = (
                found.role == "definition" and is_value and self._subject.rows and found.line not in defined
            )
            return "mention" if found.role == "other" or is_reassigned else found.role

        only_fields = self._subject.is_c_field and unit.rules.linkage == "headers"
        uses = [
            UseLine(file, found.line, found.column, kind_of(found), verdict)
            for found in self._resolver.occurrences_of(unit, spelling, only_fields=only_fields)
            if (verdict := self._judge.verdict(self._resolver, found))
        ]
        uses.sort(key=lambda use: (use.resolution != "exact", _KIND_ORDER.index(use.kind)))
        return {use.line: use for use in reversed(uses)}

    def _renamings(self, file: File, unit: Unit, spelling: str) -> Iterator[tuple[File, str]]:
        """Where else to look when a file imports the subject under another name, which it may hand on."""
        if unit.rules.linkage == "headers":
            return
        words = (spelling, _DEFAULT_EXPORT, "import") if _has_default_imports(file) else (spelling,)
        for binding in unit.parsed.declared.imports(words):
            if binding.name == spelling:
                continue
            path = binding.member or (text_of(binding.value) if binding.value else binding.source)
            if re.split(r"[^\w$]+", path or "")[-1] not in (spelling, _DEFAULT_EXPORT):
                continue
            occurrence = Occurrence(unit, binding.node, binding.name, 0, 0, "import")
            if self._judge.verdict(self._resolver, occurrence) == "exact":
                holders = files_holding(self._snapshot, binding.name)
                yield from ((other, binding.name) for other, _ in importers_of(self._snapshot, file, holders))
                yield file, binding.name

    def _by_spelling(self, file: File, text: str, unit: Unit | None) -> dict[int, UseLine]:
        """The lines of comments, strings and docs. In code that cannot be parsed, each is a guess."""
        name = self._subject.name
        pattern = whole_word(name)
        is_unparsed_code = unit is None and file.role in _ROLE_ORDER[:2] and file.page_type == "file_page"
        is_unparsed_code &= self._judge.can_name_it(file.language)
        defined = {row.line for row in self._subject.rows if row.file == file.id}
        lines = {}
        for number, line in enumerate(text.split("\n"), 1):
            for match in pattern.finditer(line) if name in line else ():
                column = match.start() + 1
                in_code = self._name_at(unit, number, column) if unit else ""
                # A dotted name that the project lacks, such as `os.path.join`, is several names in the code.
                is_dotted = in_code and name != in_code and name.startswith(in_code)
                if in_code and not is_dotted:
                    continue
                if number in defined:
                    lines[number] = UseLine(file, number, column, "definition", "exact")
                elif is_unparsed_code or is_dotted:
                    kind = "call" if line.startswith("(", match.end()) else "mention"
                    lines[number] = UseLine(file, number, column, kind, "likely")
                else:
                    lines[number] = UseLine(file, number, column, "mention", "text")
                break
        return lines

    def _name_at(self, unit: Unit, line: int, column: int) -> str:
        plain = unit.parsed.plain_name_at(unit.parsed.offset_of(line, column))
        node = plain or self._resolver.name_at(unit, line, column)
        return text_of(node) if node else ""

    def _ranked_files(self) -> list[File]:
        snapshot, subject = self._snapshot, self._subject
        home = snapshot.files.get(subject.home)
        if subject.is_local and home is not None:
            return [home]
        defining = {row.file for row in subject.rows}
        ids = _files_that_may_hold(snapshot, subject.name)
        for file in map(
            snapshot.by_id.__getitem__, () if subject.any_definition and len(defining) > 1 else defining
        ):
            # A default export is imported under any name at all.
            if _has_default_imports(file) and _DEFAULT_EXPORT in snapshot.text(file):
                self._default_importers.update(other.id for other, _ in importers_of(snapshot, file))
        ids |= self._default_importers
        distance = distance_from(subject.home)

        def rank(file: File) -> tuple[object, ...]:
            return (
                file is not home,
                not self._judge.can_name_it(file.language),
                _ROLE_ORDER.index(file.role),
                bool(file.traits & SIDELINED),
                distance(file.path),
                file.path,
            )

        files = sorted(filter(self._wanted, map(snapshot.by_id.__getitem__, ids)), key=rank)
        self._files_left_out = max(len(files) - MAX_FILES, 0)
        return files[:MAX_FILES]


def _files_that_may_hold(snapshot: Snapshot, name: str) -> set[int]:
    """The index knows words, so an operator may be in any file."""
    if not name or "\n" in name:
        return set()
    has_word = any(char.isalnum() for char in name)
    return files_holding(snapshot, name) if has_word else {file.id for file in snapshot.files.values()}


def _has_default_imports(file: File) -> bool:
    return LANGUAGES[file.language].modules.system == "node"
