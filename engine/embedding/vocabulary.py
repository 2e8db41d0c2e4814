"""Whether a model knows a word, judged in the same way for every kind of tokenizer."""

import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

from model2vec_rs import Tokenizer

from codexlens.engine.languages.words import is_unspaced

_LETTERS_PER_TOKEN = 2.5
"""What a model has to spell out in ones and twos is not a word."""

_NO_WORD = "\U0010fffd"
"""A private-use character. Any token that it yields, such as Metaspace's `▁`, is no part of a word."""


class Familiarity(IntEnum):
    """How well a model knows a word."""

    UNKNOWN = 0
    """It is spelt out in fragments, as keyboard noise is, or has characters that the model lacks."""
    PLAUSIBLE = 1
    """It is made of a few long parts, as a rare word or a slip is."""
    KNOWN = 2
    """It is in the model's vocabulary."""


def familiarity(tokenizer: Tokenizer, words: Sequence[str]) -> list[Familiarity]:
    """Return how well the tokenizer's model knows each word."""
    characters = list({character for word in words for character in word if is_unspaced(character)})
    counts = _count_tokens(tokenizer, [*words, *characters])
    # A tokenizer drops what it does not know, which would make half a word look like a whole one.
    lacking = {character for character in characters if not counts[character]}
    return [_judge(word, counts[word]) if lacking.isdisjoint(word) else Familiarity.UNKNOWN for word in words]


def _judge(word: str, tokens: int) -> Familiarity:
    if tokens == 0:
        return Familiarity.UNKNOWN
    if tokens == 1 or all(map(_is_ideograph, word)):
        return Familiarity.KNOWN
    # In a script without spaces, a token for each character is no sign of noise.
    letters = sum(_LETTERS_PER_TOKEN if is_unspaced(character) else 1 for character in word)
    return Familiarity.PLAUSIBLE if letters >= tokens * _LETTERS_PER_TOKEN else Familiarity.UNKNOWN


def _count_tokens(tokenizer: Tokenizer, texts: Sequence[str]) -> dict[str, int]:
    markers = set(tokenizer.tokenize(_NO_WORD)[0].tolist())
    tokens, bounds = tokenizer.tokenize(texts)
    counted = [token not in markers for token in tokens.tolist()]
    spans = pairwise(bounds.tolist())
    return {text: sum(counted[start:end]) for text, (start, end) in zip(texts, spans, strict=True)}


def _is_ideograph(character: str) -> bool:
    """An ideograph is a word by itself, so a model that knows each of a word's ideographs knows the word."""
    return not character.isascii() and "IDEOGRAPH" in unicodedata.name(character, "")
