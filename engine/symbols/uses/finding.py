"""Going through the files that hold a name, nearest first, for the lines that use a subject."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.source.traits import SIDELINED
from codexlens.engine.store.rows import File
from codexlens.engine.symbols.folders import distance_from, parent
from codexlens.engine.symbols.imports import files_holding, importers_of
from codexlens.engine.symbols.resolve.resolver import Resolver
from codexlens.engine.symbols.uses.file_uses import DEFAULT_EXPORT, UseLine, Visit, has_default_imports
from codexlens.engine.symbols.uses.judging import sought_as
from codexlens.engine.symbols.uses.reach import folders_in_reach
from codexlens.engine.symbols.uses.reading import UseReader
from codexlens.engine.symbols.uses.subjects import Subject

MAX_FILES = 10_000

_ALWAYS_READ_FILES = 100
"""Beyond this many of the nearest, code is read only where imports can lead to the subject."""

_MAX_IMPORTERS = 500

_ROLE_ORDER = ("implementation", "test", "config", "doc")


class UseFinder:
    """Finds one subject's uses in the files that `wanted` lets through."""

    def __init__(self, resolver: Resolver, subject: Subject, wanted: Callable[[File], bool]) -> None:
        self._snapshot = resolver.sources.snapshot
        self._resolver = resolver
        self._subject = subject
        self._sought = sought_as(self._snapshot, subject)
        self._wanted = wanted
        self._undecided = 0
        self._files_left_out = 0
        self._files_out_of_reach = 0
        self._default_importers: set[int] = set()
        self._queued: set[tuple[File, str]] = set()

    @property
    def is_complete(self) -> bool:
        """No use was left undecided, and no file unread that may hold one. A member needs no import."""
        may_miss_members = self._files_out_of_reach and any(row.container for row in self._subject.rows)
        return not (self._subject.note or self._undecided or self._files_left_out or may_miss_members)

    @property
    def notes(self) -> list[str]:
        """What the files that were gone through leave open."""
        name, undecided, unread = self._subject.name, self._undecided, self._files_left_out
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

    def by_file(self, *, with_text: bool, with_workers: bool) -> Generator[list[UseLine]]:
        """Each file's lines. A file comes again for each further name under which it knows the subject."""
        files = [
            file for file in self._ranked_files() if with_text or self._sought.can_be_named_in(file.language)
        ]
        self._queued = {(file, self._subject.name) for file in files}
        reader = UseReader(self._resolver, self._sought, with_text=with_text, with_workers=with_workers)
        with closing(reader):
            yield from self._in_files(reader, files[:_ALWAYS_READ_FILES])
            yield from self._in_files(reader, self._within_reach(files[_ALWAYS_READ_FILES:]))

    def _within_reach(self, files: list[File]) -> list[File]:
        """Following an importer costs about as much as reading a file, so few files are just read."""
        most_importers = min(len(files) // 2, _MAX_IMPORTERS)
        folders = folders_in_reach(self._resolver.sources, self._subject, most_importers) if files else None
        if folders is None:
            return files
        kept = [
            file
            for file in files
            if parent(file.path) in folders or not self._sought.can_be_named_in(file.language)
        ]
        self._files_out_of_reach = len(files) - len(kept)
        return kept

    def _in_files(self, reader: UseReader, files: list[File]) -> Iterator[list[UseLine]]:
        """Where a file renames the subject, the files that know it by that name come next."""
        pending = [reader.read([self._visit(file, self._subject.name) for file in files])]
        while pending:
            if (found := next(pending[-1], None)) is None:
                pending.pop()
                continue
            self._undecided += found.undecided
            if renamings := [each for each in dict.fromkeys(found.renamings) if each not in self._queued]:
                self._queued.update(renamings)
                pending.append(reader.read([self._visit(file, name) for file, name in reversed(renamings)]))
            if found.lines and self._wanted(found.lines[0].file):
                yield found.lines

    def _visit(self, file: File, spelling: str) -> Visit:
        return Visit(file, spelling, may_import_default=file.id in self._default_importers)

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
            if has_default_imports(file) and DEFAULT_EXPORT in snapshot.text(file):
                self._default_importers.update(other.id for other, _ in importers_of(snapshot, file))
        ids |= self._default_importers
        distance = distance_from(subject.home)

        def rank(file: File) -> tuple[object, ...]:
            return (
                file is not home,
                not self._sought.can_be_named_in(file.language),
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
