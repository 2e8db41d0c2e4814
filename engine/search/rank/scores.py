"""Weighing the signals: a score for each candidate file, for each definition, and for where to land."""

import json
import time
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.rank.candidates import Candidates
from codexlens.engine.search.rank.signals import Signals, all_signals
from codexlens.engine.search.rank.terms import EXACT, FUZZY, VECTOR, Weights
from codexlens.engine.search.retrieve.tables import Reals

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_RECENT_BONUS = 0.03
_DAY = 86400
_WHATEVER_THE_LEGS = ("fusion", "is", "asked", "depth", "size", "of")


@cache
def fitted_weights() -> dict[str, dict[str, dict[str, float]]]:
    """By profile, then by what is ranked (files, definitions or landing), then by signal."""
    weights: dict[str, dict[str, dict[str, float]]] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights


def profile_of(found: Candidates) -> str:
    """Which set of weights suits the legs that ran."""
    if found.closeness is None:
        return "text"
    return "hybrid" if found.weights[EXACT] or found.weights[FUZZY] else "vector"


def inherited(file_signals: Signals, file_totals: Reals) -> Signals:
    """What a definition takes over from its file, by file."""
    return {"of_file": (file_totals - file_totals.max()) / 5, "of_file_size": file_signals["size"]}


class Scores:
    """A weighted sum of signals, scaled so that the best leaves room for recency and none is below 0."""

    def __init__(self, signals: Signals, weights: dict[str, float]) -> None:
        self._names = list(weights)
        self._signals = np.array([signals[name] for name in weights])
        self._weights = np.array(list(weights.values()))
        self.totals: Reals = self._weights @ self._signals
        self._base = 1 - min(float(self.totals.min()), 0)
        self._scale = (1 - _RECENT_BONUS) / (self._base + float(self.totals.max()))
        self.values: Reals = (self.totals + self._base) * self._scale

    def shares(self, place: int, scale: float = 1) -> dict[str, float]:
        """What each signal added to a score. With `base`, which all results get, they sum to it."""
        scale *= self._scale
        parts = zip(self._names, (self._signals[:, place] * self._weights * scale).tolist(), strict=True)
        return {"base": self._base * scale, **{name: part for name, part in parts if part}}


class Ranking:
    """`order` lists the candidates' places, best first."""

    def __init__(self, snapshot: Snapshot, found: Candidates) -> None:
        self._found = found
        self._file_signals, self.chunk_signals = all_signals(found)
        self._files = self._scores("files", self._file_signals)
        now, changes = time.time(), snapshot.last_changes
        days = np.array([(now - changes.get(file.path, 0)) / _DAY for file in found.files])
        self._recency = _RECENT_BONUS / 2 * ((days <= 30) * 1.0 + (days <= 90))
        self.file_scores: Reals = self._files.values + self._recency
        self.order: list[int] = np.lexsort((found.slots, -self.file_scores.round(9))).tolist()

    @cached_property
    def definitions(self) -> Scores:
        """For each chunk, how well its definition answers the query."""
        of_files = inherited(self._file_signals, self._files.totals)
        chunk_file = self._found.passages.file
        return self._scores(
            "definitions", self.chunk_signals | {k: v[chunk_file] for k, v in of_files.items()}
        )

    @cached_property
    def landing(self) -> Reals:
        """For each chunk, how good a place it is to open its file at."""
        return self._scores("landing", self.chunk_signals).totals

    def file_shares(self, place: int) -> dict[str, float]:
        recency = float(self._recency[place])
        return self._files.shares(place) | ({"recency": recency} if recency else {})

    def _scores(self, what: str, signals: Signals) -> Scores:
        return Scores(signals, _tilted(fitted_weights()[profile_of(self._found)][what], self._found.weights))


def _tilted(fitted: dict[str, float], legs: Weights) -> dict[str, float]:
    """The weights were fitted for the default legs. Other leg weights scale the signals of those legs."""
    usual = [default if weight else 0 for default, weight in zip(SearchOptions.weights, legs, strict=True)]

    def tilt(*chosen: int) -> float:
        expected = sum(usual[leg] for leg in chosen) / sum(usual)
        return sum(legs[leg] for leg in chosen) / sum(legs) / expected if expected else 1

    tilts = {"fuzzy": tilt(FUZZY), "vector": tilt(VECTOR)}
    tilts |= dict.fromkeys(_WHATEVER_THE_LEGS, 1)
    words = tilt(EXACT, FUZZY)
    return {name: weight * tilts.get(name.partition("_")[0], words) for name, weight in fitted.items()}
