"""Running the legs, and gathering what the ranker needs to know about the best files."""

from collections.abc import Iterator
from functools import cached_property
from itertools import compress, islice

import numpy as np

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.words import search_words
from codexlens.engine.search.query.request import QUALIFIER, Request
from codexlens.engine.search.rank.legs import Fusion
from codexlens.engine.search.rank.passages import Passages
from codexlens.engine.search.rank.semantics import Closeness, Space
from codexlens.engine.search.rank.terms import EXACT, FUZZY, LEGS, VECTOR, QueryTerms, Weights
from codexlens.engine.search.regex.lines import Literals
from codexlens.engine.search.retrieve.tables import FileTable, Mask, best_slots
from codexlens.engine.store.rows import SymbolRow

_RERANKED_FILES = 60
_LEG_DEPTH = 200


class Candidates:
    """The files worth reranking, in fused order."""

    def __init__(self, snapshot: Snapshot, request: Request, weights: Weights) -> None:
        self._snapshot = snapshot
        self.request = request
        self.weights = weights
        self.table = table = snapshot.cached(FileTable)
        query = request.query
        space = snapshot.cached(Space) if weights[VECTOR] else None
        text = " ".join((query.text, *query.literals))
        self.terms = QueryTerms(snapshot, text, weights, space, inside=request.mode == "fuzzy")
        snapshot.check_cancel()

        self.closeness: Closeness | None = None
        if (
            space is not None
            and len(space.vectors)
            and self.terms.makes_sense(only_to_the_model=not weights[EXACT] + weights[FUZZY])
        ):
            self.closeness = Closeness(space, self.terms.vector(space))
            snapshot.check_cancel()
        self.literals = self._literals()
        allowed = np.full(len(table), not request.filtered)
        if request.filtered:
            allowed[table.slot_of[list(request.allowed(snapshot))]] = True
        if self.literals is not None:
            allowed = self.literals.narrow(allowed)
        elif self.terms.matches_by_chance:
            allowed[:] = False
        count = max(_RERANKED_FILES, request.limit)
        depth = len(table) if self.literals else max(_LEG_DEPTH, count)
        self.fusion = Fusion(
            table, self.terms, self.closeness, weights, allowed, depth=depth, prefer_main=not request.asks_for
        )
        chosen = (
            islice(self._verified(allowed), count) if self.literals else best_slots(self.fusion.fused, count)
        )
        self.slots = np.fromiter(chosen, np.intp)
        self.files = [table.files[slot] for slot in self.slots.tolist()]
        self.fields = self.fusion.fields(self.slots)

    @cached_property
    def passages(self) -> Passages:
        return Passages(self._snapshot, self.files, self.terms, self.fields)

    @cached_property
    def sources(self) -> list[tuple[str, ...]]:
        """For each file, the legs that found it. Quoted text is an exact match."""
        found_by = self.fusion.found_by[:, self.slots].T.tolist()
        return [tuple(compress(LEGS, found)) or (LEGS[EXACT],) for found in found_by]

    def definitions(self, chunks: list[int]) -> dict[int, SymbolRow]:
        """The definition of each chunk that has one, in the chunks' order."""
        files, places = self.passages.file[chunks].tolist(), self.passages.definition[chunks].tolist()
        wanted = {
            chunk: (self.files[file].id, place)
            for chunk, file, place in zip(chunks, files, places, strict=True)
            if place >= 0
        }
        rows = self._snapshot.reader.symbols_at(wanted.values())
        return {chunk: rows[place] for chunk, place in wanted.items()}

    def imports_at(self, place: int, line: int) -> bool:
        imports = self._snapshot.reader.imports(self.files[place].id)
        return any(found.line <= line <= found.end_line for found in imports)

    def _literals(self) -> Literals | None:
        request, query = self.request, self.request.query
        required = list(query.literals)
        if query.text and not search_words(query.text.replace("_", " ")):
            required.append(query.text)  # Punctuation alone, such as `=>`, can only be meant as it stands.
        elif request.identifier and not self.weights[FUZZY] and not self.weights[VECTOR]:
            required.append(QUALIFIER.split(request.identifier)[-1].lower())
        elif (
            request.identifier
            and self.weights[FUZZY]
            and not self.terms.is_spelt.any()
            and not self.closeness
        ):
            required.append(query.text.lower())  # It may run across the parts of a name, as `thtok` does.
        return (
            Literals(self._snapshot, required, list(query.excluded)) if required or query.excluded else None
        )

    def _verified(self, allowed: Mask) -> Iterator[int]:
        """The files that really hold the quoted text. No leg needs to have found them."""
        assert self.literals is not None
        floor = allowed * (1e-9 + 1e-9 * self.table.is_main) if self.literals.required else 0
        for slot in best_slots(self.fusion.fused + floor, len(allowed)).tolist():
            self._snapshot.check_cancel()
            if self.literals.hold_in(self.table.files[slot]):
                yield slot
