"""Whether one occurrence of a name is a use of a subject, and how sure that is."""

from codexlens.engine.api.uses import UseResolution
from codexlens.engine.languages.scopes.model import text_of
from codexlens.engine.languages.table import family_of
from codexlens.engine.symbols.resolve.guesses import guess
from codexlens.engine.symbols.resolve.identity import identity_of
from codexlens.engine.symbols.resolve.resolver import Occurrence, Resolver
from codexlens.engine.symbols.resolve.values import Declared
from codexlens.engine.symbols.uses.subjects import Subject, is_local


class Judge:
    """Judges occurrences for one subject, and counts those that may as well be a namesake's."""

    def __init__(self, resolver: Resolver, subject: Subject) -> None:
        files = resolver.sources.snapshot.by_id
        self.undecided = 0
        self._subject = subject
        self._places = {(files[row.file].path, row.line) for row in subject.rows}
        self._row_ids = {row.id for row in subject.rows}
        self._families = {family_of(files[row.file].language) for row in subject.rows}
        self._families.update(family_of(declared.unit.language) for declared in subject.declarations)
        self._guessed: dict[tuple[object, ...], bool] = {}

    def can_name_it(self, language: str) -> bool:
        return not self._families or family_of(language) in self._families

    def verdict(self, resolver: Resolver, occurrence: Occurrence) -> UseResolution | None:
        """None means that it belongs to another symbol."""
        subject, resolved = self._subject, resolver.resolve(occurrence)
        if subject.library is not None:
            is_that_librarys = resolved.resolution == "external" and resolved.library == subject.library
            return "likely" if is_that_librarys else None
        if not subject.rows and not subject.declarations:
            return "likely"
        if any(map(self._is_subject, resolved.declarations)):
            return "exact" if resolved.resolution == "exact" else "likely"
        if resolved.resolution != "unknown" or subject.is_local or occurrence.name != subject.name:
            return None
        if subject.any_definition or self._is_best_guess(resolver, occurrence):
            return "likely"
        self.undecided += 1
        return None

    def _is_subject(self, declared: Declared) -> bool:
        subject = self._subject
        if subject.any_definition:
            return declared.binding.name == subject.name and (
                not is_local(declared) or (declared.path, declared.line) in self._places
            )
        return identity_of(declared) in subject.identities or (
            declared.binding.name == subject.name
            and not subject.declarations
            and (declared.path, declared.line) in self._places
        )

    def _is_best_guess(self, resolver: Resolver, occurrence: Occurrence) -> bool:
        """Tell whether a jump from there would offer the subject first."""
        source, use = occurrence.unit.source, occurrence.unit.parsed.forms.use_of(occurrence.node)
        assert source is not None
        situation = source, occurrence.role, use.object and text_of(use.object)
        if situation not in self._guessed:
            best = next(iter(guess(resolver.sources, source, occurrence.name, occurrence)), None)
            if best is None:
                self._guessed[situation] = True
            else:
                declared = None if best.id in self._row_ids else resolver.declaration_of(best)
                is_subject = best.id in self._row_ids or (declared is not None and self._is_subject(declared))
                self._guessed[situation] = is_subject and bool(best.container or not use.object)
        return self._guessed[situation]
