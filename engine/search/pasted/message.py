"""The messages in a text, and how much of one a line of source accounts for."""

import re
from dataclasses import dataclass
from functools import cached_property

from codexlens.engine.languages.words import index_terms, search_words
from codexlens.engine.search.pasted.templates import Fit

_MOST_CHARS = 1000
_NEARBY_CHARS = 20
_MOST_MESSAGES = 4
_FEW_LINES = 4
_VALUE_WEIGHT = 0.25
_TYPED_WORDS_PER_VALUE = 3
_PAIRS_IN_A_LINE = 3
_FEWEST_WORDS = 2
_FEWEST_TYPED_WORDS = 3
_FEWEST_VERBATIM_WORDS = 4
"""Fewer count only as a whole string, since they stand in comments and docs by chance."""

_LEVEL = r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERR(?:OR)?|SEVERE|CRITICAL|FATAL)\b"
_REPORTS_FAULT = (
    r"(?i:error|exception|warn(?:ing)?|panic|fatal|failed|failure)(?:[\]):]| \[)|\b(?:ERROR|WARN|FATAL)"
)
_QUESTION = r"(?i)(?:how|where|what|why|which|who) .*|(?:when|does|do|is|are|can) .*\?"
_SIGN_OF_OUTPUT = r"""[A-Z][a-z]* .*|.*(?:[:=,]\s|[\d"`\]]|\B'|[.!]$).*"""
_END_OF_PREFIX = rf"""(?:(?:[:\]|>=)-]|\d|{_LEVEL})\W*|["'`])$"""
_LOG_PREFIX = rf"^(?:\W*(?:\[[^]]*\]|(?:{_LEVEL}|[\w.]*(?i:error|exception):|\S*\d\S*)(?!\w)))+"
_VALUE = r"""(?<!\w)(["'`])[^"'`\s]*\1|\S*(?:\w[./\\_:@]\w|\d)\S*"""


@dataclass(frozen=True)
class Message:
    """A text that a program may have printed, on one line."""

    text: str

    @cached_property
    def is_typed(self) -> bool:
        """It reads as a person's own search words, which may well resemble a message by chance."""
        return bool(re.fullmatch(_QUESTION, self.text)) or not re.fullmatch(_SIGN_OF_OUTPUT, self.text)

    @cached_property
    def words(self) -> list[re.Match[str]]:
        return list(re.finditer(r"\w+", self.text))

    @property
    def fewest_words(self) -> int:
        """How many of its words a source has to spell out."""
        return _FEWEST_TYPED_WORDS if self.is_typed else _FEWEST_WORDS

    @cached_property
    def is_plain_sentence(self) -> bool:
        """It has no number, quote or colon, as most queries have none."""
        return self.is_typed or bool(self.least_share and not re.search(r"[\d`]", self.text))

    @cached_property
    def least_share(self) -> float:
        """The share of its wording that a source has to spell out. After a colon, any part may be a value."""
        if self.is_typed:
            return 1 - 1 / (_TYPED_WORDS_PER_VALUE + 1)
        return 0 if re.search(r"""[:"\[]|\B[(']""", self.wording) else 0.5

    @property
    def fewest_pairs(self) -> int:
        """How many of its pairs of words one line has to hold. Values and line ends break up the others."""
        spelled = len(self.wording.split()) * self.least_share
        return max(self.fewest_words - 1, min(int(spelled / 2), _PAIRS_IN_A_LINE))

    @cached_property
    def body_starts(self) -> list[int]:
        """The words at which the message proper may start, after a log's prefix or an exception's class."""
        gaps = (self.text[max(word.start() - _NEARBY_CHARS, 0) : word.start()] for word in self.words)
        starts = [
            at for at, gap in enumerate(gaps) if at == 0 or re.search(rf"(?:[:\]|]|{_LEVEL}) \W*$", gap)
        ]
        return [at for at in starts if len(self.words) - at >= _FEWEST_VERBATIM_WORDS]

    @cached_property
    def wording(self) -> str:
        """The text without what is probably a value or a log's prefix."""
        return re.sub(_VALUE, " ", re.sub(_LOG_PREFIX, "", self.text))

    @property
    def quoted_names(self) -> str:
        """What stands in backticks is as often a part of the wording as it is a value."""
        return " ".join(re.findall(r"`(\S+)`", self.text))

    def may_be_in(self, source: str) -> bool:
        """A quick test that spares most lines a close look."""
        words, share = self._worded, self.least_share
        return not share or sum(word in source for word in words) >= len(words) * share

    @cached_property
    def _worded(self) -> list[str]:
        return re.findall(r"\w+", self.wording)

    def worth(self, fit: Fit) -> float:
        """How many words the source spells out, or 0 if the message's other words are too many for values."""
        start, end = fit.spans[0][0], fit.spans[-1][1]
        before, after = self.text[:start], self.text[end:]
        has_prefix = not before or re.search(_END_OF_PREFIX, before[-_NEARBY_CHARS:])
        ends_there = not re.match(r' ?[a-z]+\b(?!=)| "', after)
        if not (has_prefix or fit.opens_with_value) or not (ends_there or fit.ends_with_value):
            return 0
        spelled = sum(self._weight(*span) for span in fit.spans)
        # What follows a colon is usually another error's message, and may be of any length.
        tail = re.split(r"""[:("\[]""", self.text[end - 1 :])[0]
        others = self._weight(start if has_prefix else 0, end - 1 + len(tail)) - spelled
        most_others = spelled // _TYPED_WORDS_PER_VALUE if self.is_typed else spelled
        is_enough = spelled >= self.fewest_words and others <= most_others
        return spelled if is_enough else 0

    def share(self, worth: float) -> float:
        return min(worth / sum(self._weights), 1)

    def _weight(self, start: int, end: int) -> float:
        words = zip(self.words, self._weights, strict=True)
        return sum(weight for word, weight in words if start < word.end() <= end)

    @cached_property
    def _weights(self) -> list[float]:
        """A number, a path or a quoted name is probably a value. A test that repeats it gains little."""
        values = [found.span() for found in re.finditer(_VALUE, self.text)]
        return [
            _VALUE_WEIGHT if any(start <= word.start() < end for start, end in values) else 1
            for word in self.words
        ]


def messages_in(text: str) -> list[Message]:
    """All of a short text. Of a long one, the lines that report a fault, the last ones first."""
    lines = [line for written in text.split("\n") if re.search(r"\w", line := " ".join(written.split()))]
    chosen = [
        line
        for above, line in zip(["", *lines], lines, strict=False)
        if len(lines) <= _FEW_LINES or re.search(_REPORTS_FAULT, line) or "panicked at" in above
    ]
    whole = [" ".join(lines)] if sum(map(len, lines)) <= _MOST_CHARS else []
    messages = (
        Message(line[:_MOST_CHARS]) for line in dict.fromkeys([*whole, *reversed(chosen), *lines[:1]])
    )
    return [message for message in messages if len(message.words) >= message.fewest_words][:_MOST_MESSAGES]


def terms_in(text: str) -> list[str]:
    """The text as the index would hold it, once a number is parted from its unit, as in `5000ms`."""
    words = search_words(re.sub(r"(?<!\w)(\d+)(?=[a-z]+\b)", r"\1 ", text))
    return index_terms(words)
