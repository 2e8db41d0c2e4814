"""Finding definitions by name: exact, qualified, by prefix, initials or parts, and through typos."""

import math
from collections.abc import Container, Iterator, Mapping
from itertools import accumulate, starmap
from typing import NamedTuple

from codexlens.engine.api.vocabulary import LABEL_KINDS, SYMBOL_KINDS, TRAILING_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.names import names_in
from codexlens.engine.languages.words import MAX_WORD_CHARS, name_key, split_identifier, stem, whole_term
from codexlens.engine.search.definitions import match_definitions, prior, under_qualifiers
from codexlens.engine.search.lookup.spelling import corrections, one_edit_away
from codexlens.engine.search.query.request import Request
from codexlens.engine.store.names import NameLookup
from codexlens.engine.store.rows import Field, SymbolRow

# How well a name fits what was typed. A definition's prior adds at most _PRIOR to that.
_EXACT, _OTHER_CASE, _SAME_KEY, _PREFIX, _TYPO, _INITIALS, _PARTS = 0.9, 0.8, 0.7, 0.42, 0.4, 0.3, 0.15
_CAPITALS = 0.5
"""Initials typed with their capitals, as in `gAT`, are neither a name's start nor a slip."""

_PRIOR = 0.09
_POPULARITY = 0.01
_FIELD_SHARE = 0.55
"""Many types have a field of the same name. Past the leading ones, a field keeps this share of its fit."""

_LABEL_SHARE = 0.3
"""It puts a key, a selector or a test's title behind any code whose name holds the word."""
_MINOR_KINDS = TRAILING_KINDS | {"property"}
_LEADING_FIELDS = 2
_PREFIX_NAMES = 80
_MOST_SCANNED = 50_000
_SHORTLIST = 20
_POPULAR = 200


class NameMatch(NamedTuple):
    """A definition and its score. `leg` is exact when its name holds the text as typed, else fuzzy."""

    row: SymbolRow
    fit: float
    prior: float
    leg: str
    exact: bool
    """Its name is the one that was typed, apart from letter case."""

    @property
    def score(self) -> float:
        return self.fit + self.prior


class NameSearch:
    """Searches the definitions that a request's filters allow."""

    def __init__(
        self, snapshot: Snapshot, request: Request, file_scores: Mapping[int, float] | None = None
    ) -> None:
        """`file_scores`, between 0 and 1, tell apart definitions of the same name."""
        self._snapshot = snapshot
        self._typed = request.query.text
        self._file_scores = file_scores or {}
        files = request.allowed(snapshot) if request.filtered else None
        kinds = request.symbol_kinds if len(request.symbol_kinds) < len(SYMBOL_KINDS) else None
        self._files = files
        self._lookup = NameLookup(snapshot.reader, files, kinds)

    def exact(self, text: str, limit: int) -> list[NameMatch]:
        """The definitions with just that name."""
        *_, name = _split(text)
        rows = match_definitions(self._snapshot, text, self._lookup)
        fits = {row: _EXACT for row in rows if row.name in (name, text) and row.kind not in LABEL_KINDS}
        return self._best(fits, name, limit, ())

    def find(self, text: str, limit: int, *, typos: bool = True, parts: bool = True) -> list[NameMatch]:
        """The definitions that `text` may mean, best first. Those that it stands for lead."""
        text = text.encode(errors="replace").decode()
        *qualifiers, name = _split(text)
        names_an_overload = self._typed.rpartition("#")[0] == text  # An identifier leaves out an id's `#2`.
        meant = match_definitions(self._snapshot, self._typed if names_an_overload else text, self._lookup)
        fits = {row: _EXACT for row in meant if row.kind not in LABEL_KINDS}
        for rows, fit in self._candidates(name, typos, parts, fits, limit):
            self._snapshot.check_cancel()
            for row in under_qualifiers(self._snapshot, rows, qualifiers):
                fits.setdefault(row, _closeness(row, name, fit))
        return self._best(fits, name, limit, set(meant))

    def _candidates(
        self, name: str, typos: bool, parts: bool, found: Mapping[SymbolRow, float], limit: int
    ) -> Iterator[tuple[list[SymbolRow], float]]:
        """Ever looser matches, for as long as `found` has room for them."""

        def has_room() -> bool:
            return sum(row.kind not in _MINOR_KINDS for row in found) < limit

        lookup, key = self._lookup, name_key(name)
        yield lookup.named([name, name.title(), name.lower()]), _SAME_KEY
        has_exact = any(row.kind not in LABEL_KINDS for row in found)
        if (has_exact and not has_room()) or not key:
            return
        if typos and name[0].islower() and name[1:].isupper():
            yield lookup.with_initials(key), _CAPITALS
        yield lookup.starting_with(name, max(_PREFIX_NAMES, limit)), _PREFIX
        if typos and not has_exact and has_room() and len(key) <= MAX_WORD_CHARS:
            yield lookup.named(one_edit_away(key)), _TYPO
        if typos and has_room():
            yield lookup.with_initials(key), _INITIALS
        if parts and has_room():
            pieces = split_identifier(name)
            yield self._holding(pieces), _PARTS
            if typos and not found and (corrected := list(map(self._corrected, pieces))) != pieces:
                yield self._holding(corrected), _PARTS

    def _holding(self, pieces: list[str]) -> list[SymbolRow]:
        """The definitions whose names have these parts. The last one may be half typed."""
        if not pieces:
            return []
        reader = self._snapshot.reader
        *whole, last = pieces
        if terms := [stem(piece) for piece in whole if len(piece) > 1]:
            files = reader.files_with(terms, Field.SYMBOL_PARTS)
            files = files & reader.files_with([stem(last)], Field.SYMBOL_PARTS) or files
        else:
            terms = [stem(last), *(reader.completions(last, 3) if len(last) > 2 else ())]
            files = set().union(*(reader.files_with([term], Field.SYMBOL_PARTS) for term in terms))
        if self._files is not None:
            files.intersection_update(self._files)
        by_id = self._snapshot.by_id
        ordered = sorted((by_id[file] for file in files), key=lambda f: (f.role == "test", f.traits, f.path))
        scanned = accumulate(file.symbols for file in ordered)
        chosen = [
            file.id
            for file, total in zip(ordered, scanned, strict=True)
            if total - file.symbols < _MOST_SCANNED
        ]
        return self._lookup.within(chosen, pieces)

    def _corrected(self, piece: str) -> str:
        known = self._snapshot.reader.count_rows(stem(piece), 1)
        return piece if known else next(iter(corrections(self._snapshot, piece, 1)), piece)

    def _best(
        self, fits: Mapping[SymbolRow, float], name: str, limit: int, meant: Container[SymbolRow]
    ) -> list[NameMatch]:
        """Files' scores do not reorder what is `meant`, whose order is that of a look-up by name."""
        key, by_id = name_key(name), self._snapshot.by_id

        def match(row: SymbolRow, fit: float) -> NameMatch:
            is_scored = self._file_scores and row not in meant
            place = self._file_scores.get(row.file, 0) if is_scored else None
            leg = "exact" if key in name_key(row.name) else "fuzzy"
            return NameMatch(row, fit, _PRIOR * prior(by_id[row.file], row, place), leg, fit >= _OTHER_CASE)

        def order(found: NameMatch) -> tuple[float, str, int]:
            return -found.score, by_id[found.row.file].path, found.row.id

        matches = sorted(starmap(match, fits.items()), key=order)
        shortlist = sorted(_with_fields_lowered(matches), key=order)[: max(limit, _SHORTLIST)]
        # Counting a name's uses costs a query, so only the shortlist gets it.
        uses = {name: self._popularity(name) for name in {each.row.name for each in shortlist[:_SHORTLIST]}}
        final = (
            each._replace(
                prior=each.prior + _POPULARITY * (1 if each.row in meant else uses.get(each.row.name, 0))
            )
            for each in shortlist
        )
        return sorted(final, key=order)[:limit]

    def _popularity(self, name: str) -> float:
        """How many files mention a name, from 0 to 1."""
        term = whole_term(name) if name.isidentifier() else ""
        return math.log(1 + self._snapshot.reader.count_rows(term, _POPULAR), 1 + _POPULAR) if term else 0


def _split(text: str) -> list[str]:
    """Qualifiers, then the name. Words apart are the parts of one name."""
    if " " in text:
        return ["_".join(text.split())]
    return names_in(text) or [text]


def _with_fields_lowered(matches: list[NameMatch]) -> Iterator[NameMatch]:
    fields = 0
    for match in matches:
        is_field = match.row.kind == "property"
        fields += is_field
        if match.row.kind not in _MINOR_KINDS or (is_field and match.exact and fields <= _LEADING_FIELDS):
            yield match
        else:
            yield match._replace(fit=match.fit * (_FIELD_SHARE if is_field else _LABEL_SHARE))


def _exactness(row: SymbolRow, typed: str) -> float:
    if row.kind in LABEL_KINDS:
        return _PREFIX
    return _OTHER_CASE if row.name.lower() == typed.lower() else _SAME_KEY


def _closeness(row: SymbolRow, typed: str, fit: float) -> float:
    """A match's fit, raised for keeping the case that was typed and for leaving little unsaid."""
    if fit == _SAME_KEY:
        return _exactness(row, typed)
    name = row.name
    if fit == _TYPO:
        from rapidfuzz.distance import OSA

        return fit + (0.15 if OSA.distance(name, typed) == 1 else 0)
    as_typed = name.startswith(typed) if fit == _PREFIX else name[0] == typed[0]
    return fit + 0.08 * as_typed + 0.1 * min(len(typed) / len(name), 1)
