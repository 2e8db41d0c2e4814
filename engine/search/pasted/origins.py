"""Finding the lines that emit a text's messages, or that hold them word for word."""

from collections.abc import Iterator
from typing import NamedTuple

from codexlens.engine.api.answers import PageHit
from codexlens.engine.api.frames import MESSAGE_SOURCE
from codexlens.engine.api.limits import MAX_LINE_CHARS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.table import LANGUAGES
from codexlens.engine.search.pasted.message import Message, messages_in
from codexlens.engine.search.pasted.phrases import Line, lines_sharing_phrases
from codexlens.engine.search.pasted.templates import Fit, template_fits, verbatim_offset
from codexlens.engine.search.present.groups import first_of_each
from codexlens.engine.search.present.hits import line_hit
from codexlens.engine.search.query.request import Request
from codexlens.engine.source.traits import Trait
from codexlens.engine.store.rows import File

_MOST_ORIGINS = 5
_NEAR_BEST = 0.6
"""A line is listed if it spells out this share of what the best one does."""

# How likely a line is to be what emits a message that it holds.
_OWN_CODE, _OTHER_CODE, _COMMENT, _PROSE, _GENERATED = 1.0, 0.5, 0.45, 0.4, 0.3
_TELLING_WORDS = 3
"""Own code that spells out so many words beats a test that repeats the message with all of its values."""


class _Origin(NamedTuple):
    file: File
    line: int
    column: int
    worth: float
    score: float
    is_exact: bool
    """Even the punctuation agrees, and what follows in the message has a placeholder."""


def message_hits(snapshot: Snapshot, request: Request, text: str) -> list[PageHit]:
    """The likeliest first. A sentence that no file spells out has none."""
    origins = [
        origin for message in messages_in(text) for origin in _best_origins(snapshot, request, message)
    ]
    distinct = first_of_each(origins, key=lambda origin: (origin.file.id, origin.line))
    return [
        line_hit(snapshot, origin.file, origin.line, origin.column, origin.score, MESSAGE_SOURCE)
        for origin in distinct[:_MOST_ORIGINS]
    ]


def _best_origins(snapshot: Snapshot, request: Request, message: Message) -> list[_Origin]:
    origins = []
    for line in lines_sharing_phrases(snapshot, request, message):
        snapshot.check_cancel()
        origins += sorted(_origins_around(snapshot, line, message), key=lambda origin: -origin.worth)[:1]
    origins.sort(key=lambda origin: (-origin.score, not origin.is_exact, origin.file.path, origin.line))
    return [origin for origin in origins if origin.worth >= _NEAR_BEST * origins[0].worth]


def _origins_around(snapshot: Snapshot, line: Line, message: Message) -> Iterator[_Origin]:
    """Only what takes in the given line counts."""
    lines, first = snapshot.lines(line.file), line.passage.start
    source = "\n".join(text[:MAX_LINE_CHARS] for text in lines[first - 1 : line.passage.stop - 1])
    if message.text.islower() and len(source.lower()) == len(source):
        source = source.lower()
    if not message.may_be_in(source):
        return
    fits = list(_verbatim_fits(source, message))
    may_be_template = _prior(line.file, lines[min(line.number, len(lines)) - 1]) not in (_COMMENT, _PROSE)
    if may_be_template:
        fits += template_fits(source, message.text)
    for fit in fits:
        number = first + source.count("\n", 0, fit.offset)
        if number <= line.number and (worth := message.worth(fit)):
            column = fit.offset - source.rfind("\n", 0, fit.offset)
            share, prior = message.share(worth), _prior(line.file, lines[number - 1])
            score = (1 + share) / 2 if prior == _OWN_CODE and worth >= _TELLING_WORDS else share * prior
            has_whole_end = fit.ends_with_value or fit.spans[-1][1] == len(message.text)
            is_exact = has_whole_end and all(message.text[start:end] in source for start, end in fit.spans)
            yield _Origin(line.file, number, column, worth, round(score, 4), is_exact)


def _verbatim_fits(source: str, message: Message) -> Iterator[Fit]:
    for start in message.body_starts:
        words = message.words[start:]
        if (offset := verbatim_offset(source, [word[0] for word in words])) is not None:
            yield Fit([(words[0].start(), len(message.text))], offset, opens_with_value=True)
            return


def _prior(file: File, text: str) -> float:
    language = LANGUAGES[file.language]
    if file.traits & Trait.GENERATED:
        return _GENERATED
    if language.is_prose:
        return _PROSE
    if text.lstrip().startswith((*language.line_marks, "/*", "* ")):
        return _COMMENT
    return _OWN_CODE if file.is_main else _OTHER_CODE
