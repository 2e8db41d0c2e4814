"""Fitting a linear ranker with a softmax loss over each query's candidates, by Newton's method."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

_RIDGE = 0.3
_MOST_STEPS = 30


class Question(NamedTuple):
    """Each candidate's signals, which candidates are right, and how much this query counts."""

    signals: dict[str, np.ndarray]
    right: np.ndarray
    weight: float
    fold: int


class Fit(NamedTuple):
    """The weights that are not 0, and for each fitted one how much the loss would grow without it."""

    weights: dict[str, float]
    worths: dict[str, float]


class Listwise:
    """One ranking problem, which can be fitted with any of its signals and without any fold."""

    def __init__(self, questions: list[Question]) -> None:
        questions = [question for question in questions if question.right.any()]
        self.names = list(questions[0].signals)
        self._columns = {name: np.concatenate([q.signals[name] for q in questions]) for name in self.names}
        sizes = np.array([len(question.right) for question in questions])
        self._starts = sizes.cumsum() - sizes
        self._owner = np.arange(len(questions)).repeat(sizes)
        self._target = np.concatenate([question.right / question.right.sum() for question in questions])
        self._weight = np.array([question.weight for question in questions])
        self._fold = np.array([question.fold for question in questions])
        self._last: dict[str, float] = {}

    def fit(self, signs: Mapping[str, int], fixed: Mapping[str, float], without_fold: int | None) -> Fit:
        """Fit the signals in `signs`. A weight that would take the other sign stays at 0."""
        free = [name for name in signs if name not in fixed]
        # With each column turned by its sign, the constraint is that no weight is negative.
        x = np.array([self._columns[name] * signs[name] for name in free]).T
        kept = {name: weight for name, weight in fixed.items() if name in signs}
        offset = sum((self._columns[name] * weight for name, weight in kept.items()), np.zeros(len(x)))
        counts = self._weight * (self._fold != without_fold)
        rows = counts[self._owner]

        def evaluate(weights: np.ndarray) -> tuple[float, np.ndarray]:
            scores = x @ weights + offset
            scores -= np.maximum.reduceat(scores, self._starts)[self._owner]
            sums = np.add.reduceat(odds := np.exp(scores), self._starts)
            loss = counts @ np.log(sums) - (rows * self._target) @ scores + _RIDGE * weights @ weights / 2
            return float(loss), odds / sums[self._owner]

        # The loss is convex, so starting from the last fit changes only how long this one takes.
        weights = np.array([self._last.get(name, 0.0) for name in free])
        loss, chances = evaluate(weights)
        for _ in range(_MOST_STEPS):
            gradient = ((chances - self._target) * rows) @ x + _RIDGE * weights
            means = np.add.reduceat(weighted := x * chances[:, None], self._starts)
            hessian = (weighted.T * rows) @ x - (means.T * counts) @ means + _RIDGE * np.eye(len(free))
            step = _feasible_step(weights, gradient, hessian)
            if step @ gradient < 0.01:
                break
            while True:
                new_loss, chances = evaluate(weights - step)
                if new_loss <= loss:
                    break
                step /= 2
            weights, loss = weights - step, new_loss
        self._last = dict(zip(free, weights.tolist(), strict=True))
        signed = {name: round(signs[name] * weight, 2) for name, weight in self._last.items()} | kept
        worths = weights**2 / (2 * np.linalg.inv(hessian).diagonal())
        return Fit(
            {name: signed[name] for name in signs if signed[name]},
            dict(zip(free, worths.tolist(), strict=True)),
        )


def _feasible_step(weights: np.ndarray, gradient: np.ndarray, hessian: np.ndarray) -> np.ndarray:
    """Newton's step among those that leave no weight negative, by coordinate descent."""
    step = np.zeros(len(weights))
    for _ in range(200):
        for place, row in enumerate(hessian):
            step[place] = min(step[place] + (gradient[place] - row @ step) / row[place], weights[place])
    return step
