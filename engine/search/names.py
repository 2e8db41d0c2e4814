"""Finding definitions by name: exact, qualified, by prefix, initials or parts, and through typos."""

import heapq
import math
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from codexlens.engine.api.vocabulary import CALLABLE_KINDS, SYMBOL_KINDS, TYPE_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import MAX_WORD_CHARS, name_key, split_identifier, stem, whole_term
from codexlens.engine.search.lookup.spelling import corrections, one_edit_away
from codexlens.engine.search.query.request import QUALIFIER, Request
from codexlens.engine.source.traits import SIDELINED
from codexlens.engine.store.names import Named, NameLookup
from codexlens.engine.store.rows import SYMBOL_BITS, Field, File

# How well a name fits what was typed. A definition's standing adds at most _STANDING to that.
_EXACT, _OTHER_CASE, _SAME_KEY, _PREFIX, _TYPO, _INITIALS, _PARTS = 0.9, 0.8, 0.7, 0.42, 0.4, 0.3, 0.15
_CAPITALS = 0.5
"""Initials typed with their capitals, as in `gAT`, are neither a name's start nor a slip."""

_STANDING = 0.1
_PREFIX_NAMES = 80
_MOST_SCANNED = 50_000
_SHORTLIST = 20
_POPULAR = 200
_KIND_STANDING = {
    **dict.fromkeys(SYMBOL_KINDS, 0.05),
    **dict.fromkeys(CALLABLE_KINDS, 0.15),
    **dict.fromkeys(TYPE_KINDS, 0.25),
    "module": 0.15,
    "heading": 0.0,
}


class NameMatch(NamedTuple):
    """A definition's id and score. `leg` is exact when its name holds the text as typed, else fuzzy."""

    id: int
    fit: float
    standing: float
    leg: str

    @property
    def score(self) -> float:
        return self.fit + self.standing

    @property
    def exact(self) -> bool:
        return self.fit >= _OTHER_CASE


class NameSearch:
    """Searches the definitions that a request's filters allow."""

    def __init__(
        self, snapshot: Snapshot, request: Request, file_scores: Mapping[int, float] | None = None
    ) -> None:
        """`file_scores`, between 0 and 1, tell apart definitions of the same name."""
        self._snapshot = snapshot
        self._request = request
        self._file_scores = file_scores
        files = request.allowed(snapshot) if request.filtered else None
        kinds = request.symbol_kinds if len(request.symbol_kinds) < len(SYMBOL_KINDS) else None
        self._files = files
        self._lookup = NameLookup(snapshot.reader, files, kinds)

    def exact(self, text: str, limit: int) -> list[NameMatch]:
        """The definitions with just that name."""
        *qualifiers, name = _split(text)
        rows = self._qualified(self._lookup.named([name]), qualifiers)
        return self._best(
            {row: _EXACT for row in rows if row[1] == name and row[2] != "heading"}, name, limit
        )

    def find(self, text: str, limit: int, *, typos: bool = True, parts: bool = True) -> list[NameMatch]:
        """The definitions that `text` may mean, best first."""
        text = text.encode(errors="replace").decode()
        *qualifiers, name = _split(text)
        fits: dict[Named, float] = {}
        if qualifiers:  # Some names hold dots themselves, as Elixir's modules do.
            fits = {row: _exactness(row, text) for row in self._lookup.named([text])}
        for rows, fit in self._candidates(name, typos, parts, fits, limit):
            self._snapshot.check_cancel()
            for row in self._qualified(rows, qualifiers):
                fits.setdefault(row, _closeness(row, name, fit))
        return self._best(fits, name, limit)

    def _candidates(
        self, name: str, typos: bool, parts: bool, found: Mapping[Named, float], limit: int
    ) -> Iterator[tuple[list[Named], float]]:
        """Ever looser matches, for as long as `found` has room for them."""
        lookup, key = self._lookup, name_key(name)
        yield lookup.named([name, name.title(), name.lower()]), _SAME_KEY
        has_exact = any(row[2] != "heading" for row in found)
        if (len(found) >= limit and has_exact) or not key:
            return
        if typos and name[0].islower() and name[1:].isupper():
            yield lookup.with_initials(key), _CAPITALS
        yield lookup.starting_with(name, max(_PREFIX_NAMES, limit)), _PREFIX
        if typos and not has_exact and len(found) < limit and len(key) <= MAX_WORD_CHARS:
            yield lookup.named(one_edit_away(key)), _TYPO
        if typos and len(found) < limit:
            yield lookup.with_initials(key), _INITIALS
        if parts and len(found) < limit:
            pieces = split_identifier(name)
            yield self._holding(pieces), _PARTS
            if typos and not found and (corrected := list(map(self._corrected, pieces))) != pieces:
                yield self._holding(corrected), _PARTS

    def _holding(self, pieces: list[str]) -> list[Named]:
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

    def _qualified(self, rows: list[Named], qualifiers: list[str]) -> list[Named]:
        if not qualifiers:
            return rows

        def lies_under(row: Named) -> bool:
            place = iter(QUALIFIER.split(f"{self._file(row).path}/{row[3]}".lower()))
            return all(qualifier.lower() in place for qualifier in qualifiers)

        return list(filter(lies_under, rows))

    def _best(self, fits: Mapping[Named, float], name: str, limit: int) -> list[NameMatch]:
        def order(entry: tuple[float, Named]) -> tuple[float, str, int]:
            return -entry[0], self._file(entry[1]).path, entry[1][0]

        # Counting a name's uses costs a query, so only the shortlist gets it.
        rough = [(fit + _STANDING * self._standing(row), row) for row, fit in fits.items()]
        shortlist = heapq.nsmallest(max(limit, _SHORTLIST), rough, key=order)
        uses = {name: self._popularity(name) for name in {row[1] for _, row in shortlist[:_SHORTLIST]}}
        final = sorted(
            ((score + _STANDING * 0.1 * uses.get(row[1], 0), row) for score, row in shortlist), key=order
        )
        key = name_key(name)
        return [
            NameMatch(row[0], fits[row], score - fits[row], "exact" if key in name_key(row[1]) else "fuzzy")
            for score, row in final[:limit]
        ]

    def _popularity(self, name: str) -> float:
        """How many files mention a name, from 0 to 1."""
        term = whole_term(name) if name.isidentifier() else ""
        return math.log(1 + self._snapshot.reader.count_rows(term, _POPULAR), 1 + _POPULAR) if term else 0

    def _standing(self, row: Named) -> float:
        """How likely a definition is to be wanted, whatever its name: between 0 and 0.9."""
        _, _, kind, _, lines = row
        file = self._file(row)
        wanted_role = "test" if "test" in self._request.asks_for else "implementation"
        main = file.role == wanted_role and not file.traits & SIDELINED
        place = (
            1 / (1 + file.path.count("/")) if self._file_scores is None else self._file_scores.get(file.id, 0)
        )
        return 0.35 * main + _KIND_STANDING[kind] + 0.15 * min(math.log(lines) / 5, 1) + 0.15 * place

    def _file(self, row: Named) -> File:
        return self._snapshot.by_id[row[0] >> SYMBOL_BITS]


def _split(text: str) -> list[str]:
    """Qualifiers, then the name. Words apart are the parts of one name."""
    if " " in text:
        return ["_".join(text.split())]
    return [part for part in QUALIFIER.split(text) if part] or [text]


def _exactness(row: Named, typed: str) -> float:
    if row[2] == "heading":
        return _PREFIX
    return _EXACT if row[1] == typed else _OTHER_CASE if row[1].lower() == typed.lower() else _SAME_KEY


def _closeness(row: Named, typed: str, fit: float) -> float:
    """A match's fit, raised for keeping the case that was typed and for leaving little unsaid."""
    if fit == _SAME_KEY:
        return _exactness(row, typed)
    name = row[1]
    if fit == _TYPO:
        from rapidfuzz.distance import OSA

        return fit + (0.15 if OSA.distance(name, typed) == 1 else 0)
    as_typed = name.startswith(typed) if fit == _PREFIX else name[0] == typed[0]
    return fit + 0.08 * as_typed + 0.1 * min(len(typed) / len(name), 1)
