"""The retrieve stage: running the legs, and gathering what the ranker needs to know about the best files."""

from collections.abc import Iterator
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import FileTable, Ints, Mask, Reals, top_places
from codexlens.engine.search.query.analysis import Analysis
from codexlens.engine.search.query.legs import Leg
from codexlens.engine.search.regex.lines import Literals
from codexlens.engine.search.retrieve.chunks import Chunks, load_chunks
from codexlens.engine.search.retrieve.file_list import is_settled_by_chunks, may_match
from codexlens.engine.search.retrieve.fusion import Fusion, fuse
from codexlens.engine.search.retrieve.matches import WordMatches, match_words
from codexlens.engine.store.rows import File

_SCORED_FILES = 40
_SCORED_FILES_FOR_AN_ISSUE = 60
_LEG_DEPTH = 200
_LEG_NAMES = [leg.name.lower() for leg in Leg]


class Candidates(NamedTuple):
    """The files worth scoring, in fused order. Later stages know a file by its place in this order."""

    files: list[File]
    slots: Ints
    fields: Ints
    """For each file and each term, a bit for every field that holds the term."""
    chunks: Chunks
    matches: WordMatches
    fusion: Fusion
    unscored: frozenset[int]
    """If only files are asked for, the ids of the other files that match."""

    def sources(self, place: int) -> tuple[str, ...]:
        """The legs that found a file. Quoted text is an exact match."""
        return tuple(compress(_LEG_NAMES, self.fusion.found_by[:, self.slots[place]].tolist())) or ("exact",)


def retrieve(snapshot: Snapshot, analysis: Analysis) -> Candidates:
    table, literals = snapshot.cached(FileTable), analysis.literals
    allowed = _allowed(snapshot, analysis)
    count = max(_SCORED_FILES_FOR_AN_ISSUE if analysis.issue else _SCORED_FILES, analysis.request.limit)
    lists_files = analysis.request.files_only
    if lists_files:
        allowed = may_match(analysis, allowed)
        count = len(table) if is_settled_by_chunks(analysis) else count
    depth = len(table) if literals or lists_files else max(_LEG_DEPTH, count)
    fusion = fuse(snapshot, analysis, allowed, depth)
    wanted = len(table) if lists_files else count
    if literals:
        best = np.fromiter(islice(_holding(snapshot, literals, fusion.fused, allowed), wanted), np.intp)
    else:
        best = top_places(fusion.fused, wanted)
    slots = best[:count]
    files, fields = (
        [table.files[slot] for slot in slots.tolist()],
        analysis.terms.fields_in(slots, len(table)),
    )
    chunks = load_chunks(snapshot, files)
    matches = match_words(chunks, analysis.terms, fields)
    unscored = frozenset(table.ids[best[count:]].tolist())
    return Candidates(files, slots, fields, chunks, matches, fusion, unscored)


def _allowed(snapshot: Snapshot, analysis: Analysis) -> Mask:
    table, request = snapshot.cached(FileTable), analysis.request
    allowed = np.full(len(table), not request.filtered)
    if request.filtered:
        allowed[table.slot_of[list(request.allowed(snapshot))]] = True
    if analysis.literals:
        return analysis.literals.narrow(allowed)
    return np.zeros_like(allowed) if analysis.matches_by_chance else allowed


def _holding(snapshot: Snapshot, literals: Literals, fused: Reals, allowed: Mask) -> Iterator[int]:
    """The files that really hold the quoted text, best first. No leg needs to have found them."""
    table = snapshot.cached(FileTable)
    floor = allowed * (1e-9 + 1e-9 * table.is_main) if literals.required else 0
    for slot in top_places(fused + floor, len(allowed)).tolist():
        snapshot.check_cancel()
        if literals.hold_in(table.files[slot]):
            yield slot
