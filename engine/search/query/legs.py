"""The three ways of finding files that a ranked search fuses, and the weights that a mode gives them."""

from enum import IntEnum
from typing import NamedTuple


class Leg(IntEnum):
    """A way of finding files: by the words as typed, by near spellings, or by meaning."""

    EXACT = 0
    FUZZY = 1
    VECTOR = 2


WORD_LEGS = (Leg.EXACT, Leg.FUZZY)
VECTOR_LEG = (Leg.VECTOR,)
PRIOR: tuple[Leg, ...] = ()
"""The legs of a signal that holds whichever legs run."""

LEGS_OF_MODE = {
    "hybrid": tuple(Leg),
    "exact": (Leg.EXACT,),
    "fuzzy": (Leg.FUZZY,),
    "vector": (Leg.EXACT, Leg.VECTOR),
    "pure-vector": (Leg.VECTOR,),
}


class LegWeights(NamedTuple):
    """How much each leg counts. A leg whose weight is 0 does not run."""

    exact: float
    fuzzy: float
    vector: float

    @property
    def by_words(self) -> bool:
        return bool(self.exact or self.fuzzy)

    def in_mode(self, mode: str) -> "LegWeights":
        """The weights of the mode's own legs. If those are all 0, they count alike."""
        runs = [leg in LEGS_OF_MODE[mode] for leg in Leg]
        kept = [self[leg] * runs[leg] for leg in Leg]
        return LegWeights(*(kept if any(kept) else runs))
