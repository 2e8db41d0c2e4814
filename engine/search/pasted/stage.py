"""Putting what a text points at before the results of searching for its words."""

import re
from collections.abc import Callable, Sequence

from codexlens.engine.api.answers import PageHit, SymbolHit
from codexlens.engine.api.frames import MESSAGE_SOURCE
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.pasted.cleaning import plain_text
from codexlens.engine.search.present.assembly import Found
from codexlens.engine.search.query.request import Request, request_for

Search = Callable[[Request], Found]

_MAY_NAME_PLACE = r"[:(\[]L?\d|#L\d|[Ll]ine \d|[/\\][^\s/\\]*\.\w|\A[/~]|\bat \S+\("
_MODES_WITHOUT_WORDS = ("path", "vector", "pure-vector")
_HAS_WORDS = r"[^\W\d]{3}"


def led_by_pasted(snapshot: Snapshot, request: Request, search: Search) -> Found:
    """`search` is the mode that would have run on its own. A query pays only for what it may hold."""
    if request.symbols_only or not request.query.text:
        return search(request)
    text = plain_text(_without_filters(request))
    if not re.search(_MAY_NAME_PLACE, text):
        return _led_by_messages(snapshot, request, text, search)
    from codexlens.engine.search.pasted.locations import locate_frames
    from codexlens.engine.search.pasted.reading import read_frames

    written, rest = read_frames(text)
    frames, located = locate_frames(snapshot, request, written)
    if not located or request.is_pasted or request.mode == "path":
        found = _led_by_messages(snapshot, request, rest if located else text, search)
    elif re.search(_HAS_WORDS, rest):
        found = _led_by_messages(snapshot, _for_text(request, rest), rest, search)
    else:
        found = Found("path", [])
    return _led_by(located, found, request)._replace(frames=frames)


def _without_filters(request: Request) -> str:
    """The query as it was typed, since a message's own quotes are not a filter's."""
    text = request.raw
    for found in reversed(request.query.filters):
        text = text[: found.start] + text[found.end :]
    return text.strip()


def _for_text(request: Request, text: str) -> Request:
    query = request.query._replace(text=" ".join(text.split()), literals=())
    return request_for(request.raw, query, request.options, request.scope)._replace(tests=request.tests)


def _led_by_messages(snapshot: Snapshot, request: Request, text: str, search: Search) -> Found:
    if request.mode in _MODES_WITHOUT_WORDS or request.identifier or request.query.excluded:
        return search(request)
    if request.query.literals:  # The quotes are a part of the text if it proves to be a message.
        hits = _message_hits(snapshot, request, text)
        return _led_by(hits, search(_for_text(request, text) if hits else request), request)
    found = search(request)  # It goes first, so that the model's tokenizer loads while numpy is imported.
    return _led_by(_message_hits(snapshot, request, text), found, request)


def _message_hits(snapshot: Snapshot, request: Request, text: str) -> list[PageHit]:
    from codexlens.engine.search.pasted.origins import message_hits

    return message_hits(snapshot, request, text)


def _led_by(leading: Sequence[PageHit], found: Found, request: Request) -> Found:
    """A result is left out if it shows a leading line again, or only the definition around one."""
    paths = {hit.path for hit in leading}
    lines = {(hit.path, hit.line) for hit in leading}
    definitions = {hit.symbol_id for hit in leading if hit.symbol_id}

    def is_shown(hit: PageHit | SymbolHit) -> bool:
        if request.files_only or found.mode == "path":
            return hit.path in paths
        if isinstance(hit, SymbolHit):
            return False
        is_ranked = MESSAGE_SOURCE not in hit.sources
        return (hit.path, hit.line) in lines or (is_ranked and hit.symbol_id in definitions)

    return found._replace(hits=[*leading, *(hit for hit in found.hits if not is_shown(hit))])
