"""The score stage: weighing the signals of each candidate file and of each of their chunks."""

import json
import time
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import Mask, Reals, top_places
from codexlens.engine.search.query.analysis import Analysis
from codexlens.engine.search.query.legs import Leg, LegWeights
from codexlens.engine.search.rank.evidence import ChunkFit, gather_evidence
from codexlens.engine.search.rank.issue_signals import ISSUE_CHUNK_SIGNALS, ISSUE_FILE_SIGNALS
from codexlens.engine.search.rank.signals import CHUNK_SIGNALS, FILE_SIGNALS, OF_FILE, Signal
from codexlens.engine.search.retrieve.candidates import Candidates
from codexlens.engine.store.rows import SymbolRow

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

OF_FILES = {signal.name: signal for signal in (*FILE_SIGNALS, *ISSUE_FILE_SIGNALS)}
OF_CHUNKS = {signal.name: signal for signal in (*CHUNK_SIGNALS, *ISSUE_CHUNK_SIGNALS)}
INHERITED_SCALE = 5
SHARPNESS = 1.5
"""Above 1, a file's best definitions count for more than its many fair ones."""

_RECENT_BONUS = 0.03
_DAY_SECONDS = 86400


class Scores(NamedTuple):
    """A score from 0 to 1 for each file or chunk. The rows of `parts` have `names`, and sum to `values`."""

    names: tuple[str, ...]
    parts: Reals
    values: Reals

    def plus(self, name: str, amounts: Reals) -> "Scores":
        """These scores with one more part."""
        return Scores((*self.names, name), np.vstack((self.parts, amounts)), self.values + amounts)

    def shares(self, place: int, scale: float = 1) -> dict[str, float]:
        """What each part added to one score. All results get the same `base`."""
        parts = (self.parts[:, place] * scale).tolist()
        return {name: part for name, part in zip(self.names, parts, strict=True) if part}


class Ranking(NamedTuple):
    """The scores of the candidates. All but `files` are by chunk."""

    files: Scores
    definitions: Scores
    """How well the chunk's definition answers the query."""
    openings: Reals
    """How good a place the chunk is to open its file at."""
    fit: ChunkFit


class ScoredDefinition(NamedTuple):
    """A definition, and the chunk that gives it its score."""

    chunk: int
    row: SymbolRow


def score(snapshot: Snapshot, analysis: Analysis, candidates: Candidates) -> Ranking:
    """There has to be at least one candidate."""
    evidence = gather_evidence(snapshot, analysis, candidates)
    fitted = fitted_weights()[profile_of(analysis)]
    file_weights = _scaled_by_legs(fitted["files"], OF_FILES, analysis.legs)
    definition_weights = _scaled_by_legs(fitted["definitions"], OF_CHUNKS, analysis.legs)
    opening_weights = _scaled_by_legs(fitted["openings"], OF_CHUNKS, analysis.legs)

    file_parts = _weighted({name: OF_FILES[name].measure(evidence) for name in file_weights}, file_weights)
    own = (definition_weights.keys() | opening_weights.keys()) - {OF_FILE}
    of_chunks = {name: OF_CHUNKS[name].measure(evidence) for name in own}
    of_chunks[OF_FILE] = inherited(file_parts.sum(axis=0))[candidates.chunks.file]
    openings, names = _weighted(of_chunks, opening_weights).sum(axis=0), tuple(file_weights)
    if analysis.issue:  # A file is as likely to be the one as all of its definitions are together.
        together = np.logaddexp.reduceat(openings * SHARPNESS, candidates.chunks.first) / SHARPNESS
        file_parts, names = np.vstack((file_parts, together - together.min())), (*names, "definitions")
    return Ranking(
        files=_normalised(names, file_parts).plus("recency", _recency(snapshot, candidates)),
        definitions=_normalised(tuple(definition_weights), _weighted(of_chunks, definition_weights)),
        openings=openings,
        fit=evidence.fit,
    )


def best_definitions(
    snapshot: Snapshot, candidates: Candidates, scores: Scores, wanted: Mask, limit: int
) -> list[ScoredDefinition]:
    """The definitions of the best `wanted` chunks, best first. A long one counts by its best chunk."""
    chunks = candidates.chunks
    best: dict[tuple[int, int], int] = {}
    for chunk in top_places(scores.values * wanted, 3 * limit).tolist():
        best.setdefault((chunks.file[chunk], chunks.definition[chunk]), chunk)
    rows = chunks.definitions(snapshot, list(best.values())[:limit])
    return [ScoredDefinition(chunk, row) for chunk, row in rows.items()]


@cache
def fitted_weights() -> dict[str, dict[str, dict[str, float]]]:
    """By profile, then by what is ranked (files, definitions or openings), then by signal."""
    weights: dict[str, dict[str, dict[str, float]]] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def profile_of(analysis: Analysis) -> str:
    """Which set of weights suits the query and the legs that run."""
    if analysis.issue:
        return "issue"
    if analysis.similarity is None:
        return "text"
    return "hybrid" if analysis.legs.by_words else "vector"


def inherited(file_totals: Reals) -> Reals:
    """What the definitions of each file take over from its weighted sum."""
    values: Reals = (file_totals - file_totals.max()) / INHERITED_SCALE
    return values


def _weighted(measured: Mapping[str, Reals | Mask], weights: Mapping[str, float]) -> Reals:
    parts: Reals = np.array([measured[name] for name in weights]) * np.array(list(weights.values()))[:, None]
    return parts


def _normalised(names: tuple[str, ...], parts: Reals) -> Scores:
    """Shifted so that no score is below 0, and scaled so that the best leaves room for recency."""
    totals = parts.sum(axis=0)
    base = 1 - min(float(totals.min()), 0)
    scale = (1 - _RECENT_BONUS) / (base + float(totals.max()))
    return Scores(
        ("base", *names), np.vstack((np.full(len(totals), base), parts)) * scale, (totals + base) * scale
    )


def _recency(snapshot: Snapshot, candidates: Candidates) -> Reals:
    now, changes = time.time(), snapshot.last_changes
    days = np.array([(now - changes.get(file.path, 0)) / _DAY_SECONDS for file in candidates.files])
    bonus: Reals = _RECENT_BONUS / 2 * ((days <= 30) * 1.0 + (days <= 90))
    return bonus


def _scaled_by_legs(
    fitted: dict[str, float], signals: Mapping[str, Signal], legs: LegWeights
) -> dict[str, float]:
    """The weights were fitted for the default legs. Other leg weights scale the signals of those legs."""
    usual = [default if weight else 0 for default, weight in zip(SearchOptions.weights, legs, strict=True)]

    def factor(chosen: tuple[Leg, ...]) -> float:
        expected = sum(usual[leg] for leg in chosen) / sum(usual)
        return sum(legs[leg] for leg in chosen) / sum(legs) / expected if expected else 1

    factors = {chosen: factor(chosen) for chosen in {signal.legs for signal in signals.values()}}
    return {
        name: weight * (factors[signals[name].legs] if name in signals else 1)
        for name, weight in fitted.items()
    }
