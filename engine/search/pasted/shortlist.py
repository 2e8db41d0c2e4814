"""Choosing, from the index alone, the few files that may hold a message."""

import numpy as np

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import FileTable, Ints, Reals, top_places
from codexlens.engine.search.pasted.message import Message, terms_in
from codexlens.engine.search.query.request import Request
from codexlens.engine.search.regex.grams import best_overlaps
from codexlens.engine.source.traits import Trait
from codexlens.engine.store.rows import File

_MOST_TERMS = 64
_MOST_COMPARED_FILES = 1000
_FILES_COMPARED_PER_CHOSEN = 2


def files_that_may_hold(snapshot: Snapshot, request: Request, message: Message, count: int) -> list[File]:
    """Where files are long and many, hundreds hold all of its words. Their signatures tell them apart."""
    table = snapshot.cached(FileTable)
    slots = _with_most_terms(snapshot, request, message, _FILES_COMPARED_PER_CHOSEN * count)
    if len(slots) > count:
        overlaps = best_overlaps(_signatures(snapshot, table.ids[slots].tolist()), message.wording)
        slots = slots[np.argsort(-overlaps, kind="stable")[:count]]
    # A changelog repeats the words of many a query, and emits nothing.
    return [file for slot in slots.tolist() if not (file := table.files[slot]).traits & Trait.HISTORY]


def _with_most_terms(snapshot: Snapshot, request: Request, message: Message, count: int) -> Ints:
    """The slots of the files that hold the most terms, and the rarest, and of all that tie with those."""
    table = snapshot.cached(FileTable)
    terms = list(dict.fromkeys(terms_in(message.wording)))[:_MOST_TERMS]
    names = [term for term in terms_in(message.quoted_names)[:_MOST_TERMS] if term not in terms]
    counts, scores = np.zeros(len(table), np.uint8), np.zeros(len(table), np.float32)
    for term in (*terms, *names):
        holders = table.holders(snapshot, term)
        counts += holders
        scores += holders * np.float32(table.posting(snapshot, term).idf + 0.5)
    scores *= counts >= len(terms) * message.least_share
    if request.filtered:
        scores *= np.isin(table.ids, list(request.allowed(snapshot)))
    best = top_places(scores * snapshot.cached(_priors), _MOST_COMPARED_FILES)
    slots: Ints = best[scores[best] >= scores[best[:count]].min(initial=np.inf)]
    return slots


def _priors(snapshot: Snapshot) -> Reals:
    """The project's own code goes first, and then the shortest files."""
    table = snapshot.cached(FileTable)
    return (1 + 0.2 * table.is_main) / (1 + table.relative_length) ** 0.05


def _signatures(snapshot: Snapshot, files: list[int]) -> list[bytes]:
    """Loading those of all files would take longer than a search, so each is kept as it is needed."""
    known = snapshot.cached(_known_signatures)
    known.update(snapshot.reader.signatures(file for file in files if file not in known))
    return [known[file] for file in files]


def _known_signatures(_: Snapshot) -> dict[int, bytes]:
    return {}
