"""`get_answer`."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from codexlens.app.envelope import Json, answer_json
from codexlens.app.mcp.arguments import Arguments, Repo, Scope, described, listed
from codexlens.app.mcp.call import Call, unescaped
from codexlens.app.mcp.hits import Hit, answer_notes, heading_of, passage_of, symbol_id_of
from codexlens.app.mcp.passages import Passage
from codexlens.app.mcp.replies import Reply
from codexlens.engine import Answer, Lens, SearchOptions, SymbolHit

_CANDIDATES = 16
_PASSAGE_CHARS = 1600
_SHORTEST_PASSAGE_CHARS = 200
_BEST_SHARE = 0.7
"""Of the budget, so that the best function is whole unless it would leave room for nothing else."""


class AnswerArguments(Arguments):
    """For "how does X work?": the most relevant passages from several files, for you to answer from."""

    question: Annotated[str, described("In plain words")]
    max_chars: Annotated[int, Field(ge=200, le=50_000, description="Most characters of source")] = 6000
    path: Scope = ""
    language: Annotated[str, described("Such as python")] = ""
    repo: Repo = ""


class _Citation(NamedTuple):
    hit: Hit
    passage: Passage


def get_answer(arguments: AnswerArguments, call: Call) -> Reply:
    lens, repo, path = call.roots.scope(arguments.repo, unescaped(arguments.path))
    languages = listed(arguments.language)
    options = SearchOptions(limit=_CANDIDATES, languages=languages, repo=repo, path=path, deep="auto")
    answer = call.search(lens, arguments.question, options)
    citations = list(_citations(answer, lens, arguments.max_chars))

    lines = answer_notes(answer)
    for hit, passage in citations:
        lines += [heading_of(hit, call), *passage.numbered(call.address(hit.root, hit.path)), ""]
    envelope = answer_json(answer)
    data: Json = {
        "question": arguments.question,
        "citations": [_citation_json(citation, call) for citation in citations],
    }
    data |= {key: envelope[key] for key in ("index", "warnings", "grep_hint") if key in envelope}
    return Reply(lines, data, answer.freshness.stale_warning)


def _citations(answer: Answer, lens: Lens, budget: int) -> Iterator[_Citation]:
    """The best passages that fit in `budget` characters, none of which repeats another's lines."""
    taken: set[tuple[Path, str, int]] = set()
    for hit in _alternating(answer):
        if budget < _SHORTEST_PASSAGE_CHARS:
            return
        room = _PASSAGE_CHARS if taken else max(_PASSAGE_CHARS, int(budget * _BEST_SHARE))
        if passage := passage_of(hit, lens, min(room, budget)):
            places = {
                (hit.root, hit.path, line) for line in range(passage.shown.first, passage.shown.last + 1)
            }
            if taken.isdisjoint(places):
                taken |= places
                budget -= len(passage.text)
                yield _Citation(hit, passage)


def _alternating(answer: Answer) -> Iterator[Hit]:
    """Take from the two groups in turn, as the budget would otherwise end within the first."""
    groups = (answer.pages, answer.symbols)
    symbols_first = bool(answer.results) and isinstance(answer.results[0], SymbolHit)
    for pair in zip_longest(*(groups[::-1] if symbols_first else groups)):
        yield from filter(None, pair)


def _citation_json(citation: _Citation, call: Call) -> Json:
    hit, passage = citation
    row: Json = {
        "path": hit.path,
        "start_line": passage.shown.first,
        "end_line": passage.shown.last,
        "symbol_id": symbol_id_of(hit),
        "text": passage.text,
    }
    if passage.left_out:
        row |= {"truncated": True, "rest": passage.rest(call.address(hit.root, hit.path))}
    return row | ({"repo": hit.repo, "root": str(hit.root)} if hit.repo else {})
