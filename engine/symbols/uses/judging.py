"""Whether one occurrence of a name is a use of a subject, and how sure that is."""

from typing import NamedTuple

from codexlens.engine.api.uses import UseResolution
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.scopes.model import text_of
from codexlens.engine.languages.table import family_of
from codexlens.engine.symbols.resolve.guesses import guess
from codexlens.engine.symbols.resolve.identity import Identity, identity_of
from codexlens.engine.symbols.resolve.resolver import Occurrence, Resolver
from codexlens.engine.symbols.resolve.values import Declared
from codexlens.engine.symbols.uses.subjects import Subject, is_local


class Sought(NamedTuple):
    """All that judging needs of a subject. It holds no tree, so it can go to another process."""

    name: str
    identities: frozenset[Identity]
    """Those of its parsed declarations."""
    row_ids: frozenset[int]
    places: frozenset[tuple[str, int]]
    """The path and line of each indexed definition."""
    families: frozenset[str]
    any_definition: bool
    library: str | None
    is_local: bool
    is_c_field: bool

    def can_be_named_in(self, language: str) -> bool:
        return not self.families or family_of(language) in self.families


def sought_as(snapshot: Snapshot, subject: Subject) -> Sought:
    files = snapshot.by_id
    languages = {files[row.file].language for row in subject.rows}
    languages.update(declared.unit.language for declared in subject.declarations)
    return Sought(
        name=subject.name,
        identities=frozenset(map(identity_of, subject.declarations)),
        row_ids=frozenset(row.id for row in subject.rows),
        places=frozenset((files[row.file].path, row.line) for row in subject.rows),
        families=frozenset(map(family_of, languages)),
        any_definition=subject.any_definition,
        library=subject.library,
        is_local=subject.is_local,
        is_c_field=subject.is_c_field,
    )


class Judge:
    """Judges one file's occurrences, and counts those that may as well be a namesake's."""

    def __init__(self, resolver: Resolver, sought: Sought) -> None:
        self.undecided = 0
        self._resolver = resolver
        self._sought = sought
        self._guessed: dict[tuple[str, str | None], bool] = {}

    def verdict(self, occurrence: Occurrence) -> UseResolution | None:
        """None means that it belongs to another symbol."""
        sought, resolved = self._sought, self._resolver.resolve(occurrence)
        if sought.library is not None:
            is_that_librarys = resolved.resolution == "external" and resolved.library == sought.library
            return "likely" if is_that_librarys else None
        if not sought.row_ids and not sought.identities:
            return "likely"
        if any(map(self._is_subject, resolved.declarations)):
            return "exact" if resolved.resolution == "exact" else "likely"
        if resolved.resolution != "unknown" or sought.is_local or occurrence.name != sought.name:
            return None
        if sought.any_definition or self._is_best_guess(occurrence):
            return "likely"
        self.undecided += 1
        return None

    def _is_subject(self, declared: Declared) -> bool:
        sought = self._sought
        if sought.any_definition:
            return declared.binding.name == sought.name and (
                not is_local(declared) or (declared.path, declared.line) in sought.places
            )
        return identity_of(declared) in sought.identities or (
            declared.binding.name == sought.name
            and not sought.identities
            and (declared.path, declared.line) in sought.places
        )

    def _is_best_guess(self, occurrence: Occurrence) -> bool:
        """Tell whether a jump from there would offer the subject first."""
        resolver, row_ids = self._resolver, self._sought.row_ids
        source, use = occurrence.unit.source, occurrence.unit.parsed.forms.use_of(occurrence.node)
        assert source is not None
        situation = occurrence.role, text_of(use.object) if use.object else None
        if situation not in self._guessed:
            best = next(iter(guess(resolver.sources, source, occurrence.name, occurrence)), None)
            if best is None:
                self._guessed[situation] = True
            else:
                declared = None if best.id in row_ids else resolver.declaration_of(best)
                is_subject = best.id in row_ids or (declared is not None and self._is_subject(declared))
                self._guessed[situation] = is_subject and bool(best.container or not use.object)
        return self._guessed[situation]
