"""The assemble stage: from what any mode found to an answer, with its notes and warnings."""

import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from codexlens.engine.api.answers import Answer, PageHit, SecondPass, SymbolHit
from codexlens.engine.api.highlights import Highlight
from codexlens.engine.api.limits import MAX_SNIPPET_CHARS
from codexlens.engine.embedding.models import NO_CHOICE
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.names import NameSearch
from codexlens.engine.search.present.groups import first_of_each
from codexlens.engine.search.present.module_pages import folder_hits
from codexlens.engine.search.query.request import Request
from codexlens.engine.source.tree import explain_empty

if TYPE_CHECKING:
    from codexlens.engine.api.frames import Frame

NO_VECTORS = (
    "No embedder configured for this repo. Showing full-text results instead. "
    f"To add embeddings, run: codexlens reindex --embedding-model {NO_CHOICE}"
)


class Found(NamedTuple):
    """What one mode found."""

    mode: str
    hits: Sequence[PageHit | SymbolHit]
    highlights: tuple[Highlight, ...] = ()
    warnings: tuple[str, ...] = ()
    truncated: bool = False
    semantic: bool = False
    second_pass: SecondPass = "off"
    unlisted_files: int = 0
    """If only files are asked for, how many more match than `hits` has."""
    frames: tuple["Frame", ...] = ()


def assemble(snapshot: Snapshot, request: Request, found: Found) -> Answer:
    hits = first_of_each(found.hits, key=lambda hit: hit.path) if request.files_only else found.hits
    if request.page_type == "module_page":
        hits = folder_hits(snapshot, hits)
    exact_match, note = _exact_match(snapshot, request, found), None
    names_a_label = any(isinstance(hit, SymbolHit) and hit.symbol.name == request.identifier for hit in hits)
    if exact_match is False and not names_a_label:
        note = f"No symbol is named exactly '{request.identifier}'.{' These are near names.' if hits else ''}"
    if found.mode == "regex" and request.query.filters and not hits:
        key = request.query.filters[0].key
        note = f"{key}: was read as a filter. To search for that text, write {key}\\: instead."
    total = len(hits) + found.unlisted_files if request.files_only else None
    is_empty_index = snapshot.meta.complete and not snapshot.files
    return Answer(
        query=request.raw,
        mode=found.mode,
        results=tuple(hits[: request.limit]),
        freshness=snapshot.freshness,
        highlights=found.highlights,
        frames=found.frames,
        exact_match=exact_match,
        note=note,
        grep_hint=None if hits else _grep_hint(snapshot, request),
        warnings=(explain_empty(snapshot.root),) if is_empty_index else found.warnings,
        truncated=found.truncated if total is None else total > request.limit,
        total=total,
        files=len(snapshot.files),
        directories=snapshot.generation.directories,
        model=snapshot.meta.model,
        semantic=found.semantic,
        second_pass=found.second_pass,
    )


def _exact_match(snapshot: Snapshot, request: Request, found: Found) -> bool | None:
    """Whether a definition has just the name that was typed; None if the query is not a name."""
    if not request.identifier or found.mode in ("path", "regex"):
        return None
    if any(isinstance(hit, SymbolHit) and hit.exact for hit in found.hits):
        return True
    return found.mode != "symbol" and bool(NameSearch(snapshot, request).exact(request.identifier, 1))


def _grep_hint(snapshot: Snapshot, request: Request) -> str:
    text = request.query.literals[0] if request.query.literals else request.query.text
    text = text.partition("\n")[0][:MAX_SNIPPET_CHARS] if request.query.is_long else text
    how = ["--smart-case"] if request.mode == "regex" else ["--ignore-case", "--fixed-strings"]
    search = [*how, "--", text.replace("\0", "")] if text else ["--files", "--"]
    return shlex.join(["rg", *search, str(snapshot.root / request.scope)])
