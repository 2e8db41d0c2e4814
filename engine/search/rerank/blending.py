"""Blends the transformer's judgement of the best definitions into their scores and those of their files.

Cosines count in standard deviations among the definitions read, which is the same scale for every model.
"""

import numpy as np

from codexlens.engine.api.vocabulary import CALLABLE_KINDS, LABEL_KINDS
from codexlens.engine.embedding.models import Model
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.names import qualified_name
from codexlens.engine.search.lookup.tables import Reals, is_kind
from codexlens.engine.search.query.request import Request
from codexlens.engine.search.rank.scoring import Ranking, Scores, best_definitions
from codexlens.engine.search.rerank.similarity import similarities
from codexlens.engine.search.retrieve.candidates import Candidates
from codexlens.engine.store.registry import index_folder
from codexlens.engine.store.rows import SymbolRow

_DEFINITIONS = 40

_TEXT_CHARS = 1000
"""More than the model's window holds."""

_DOC_CHARS = 200
"""A long doc comment is cut here, or the model would never get to the code."""

_CALLABLE_BONUS = 0.5
"""A class opens with a summary of its methods, and the model prefers that to the method that does the job."""

_SORTS_WITHOUT_DEFINITIONS = frozenset(("doc", "config", "decision", "history"))
"""Where a query asks for such files, code is not lifted past them."""

_FILE_LIFT = 0.55
_LEAST_SPREAD = 0.01

_PASTED_WEIGHT = 0.5
"""The model reads only the start of a pasted text, all of which the first stage has weighed."""


def blended(
    snapshot: Snapshot, request: Request, candidates: Candidates, ranking: Ranking, model: Model
) -> Ranking:
    """The first stage and the model have an equal say among definitions. A file can only be lifted."""
    chunks = candidates.chunks
    wanted = is_kind(chunks.kind, request.symbol_kinds - LABEL_KINDS)
    best = best_definitions(snapshot, candidates, ranking.definitions, wanted, _DEFINITIONS)
    if not best:
        return ranking
    texts = [_definition_text(snapshot, found.row) for found in best]
    folder = index_folder(snapshot.config, snapshot.root)
    cosines = similarities(model, _compact(request.query.text), texts, folder, snapshot.check_cancel)
    likeness = (cosines - cosines.mean()) / max(float(cosines.std()), 1e-6)

    weight = _PASTED_WEIGHT if request.is_pasted else 1
    read = np.array([found.chunk for found in best])
    merit = likeness + _CALLABLE_BONUS * is_kind(chunks.kind[read], CALLABLE_KINDS)
    # No gain is below 0, so what was not read stays behind what was.
    chunk_gains = np.zeros(len(chunks))
    chunk_gains[read] = weight * (merit - merit.min()) * _spread(ranking.definitions.values[read])
    lift = np.zeros(len(chunks))
    if not request.asks_for & _SORTS_WITHOUT_DEFINITIONS:
        lift[read] = weight * np.maximum(likeness, 0)
    # Several good definitions lift a file more than one does, but not in proportion.
    file_gains = np.sqrt(np.add.reduceat(lift**2, chunks.first)) * _FILE_LIFT * _spread(ranking.files.values)
    return ranking._replace(
        definitions=_raised(ranking.definitions, chunk_gains),
        files=_raised(ranking.files, file_gains),
        openings=ranking.openings + lift * _spread(ranking.openings[read]),
    )


def _definition_text(snapshot: Snapshot, row: SymbolRow) -> str:
    file = snapshot.by_id[row.file]
    lines = snapshot.lines(file)
    name = qualified_name(file.path, row.container, row.name, row.kind)
    preamble = _compact(" ".join(lines[row.start_line - 1 : row.line - 1]))[:_DOC_CHARS]
    return _compact(" ".join((name, preamble, *lines[row.line - 1 : row.end_line])))


def _compact(text: str) -> str:
    """The start of a text, with its white space collapsed."""
    return " ".join(text.split(maxsplit=_TEXT_CHARS)[:_TEXT_CHARS])[:_TEXT_CHARS]


def _spread(scores: Reals) -> float:
    return max(float(scores.std()), _LEAST_SPREAD)


def _raised(scores: Scores, gains: Reals) -> Scores:
    """The scores with their gains, scaled so that the best is as high as before."""
    raised = scores.plus("second_pass", gains)
    scale = scores.values.max() / raised.values.max()
    return raised._replace(parts=raised.parts * scale, values=raised.values * scale)
