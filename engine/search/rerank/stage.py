"""The rerank stage: whether the second pass applies to a search, and running it if it was asked for."""

from typing import NamedTuple

from codexlens.engine.api.answers import SecondPass
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.transformer.models import has_transformer, local_transformer
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.query.request import Request
from codexlens.engine.search.rank.scoring import Ranking
from codexlens.engine.search.retrieve.candidates import Candidates

_SENTENCE_WORDS = 3


class Reranked(NamedTuple):
    """The ranking to go on with, and what became of the second pass."""

    ranking: Ranking
    second_pass: SecondPass
    warnings: tuple[str, ...] = ()


def rerank(snapshot: Snapshot, request: Request, candidates: Candidates, ranking: Ranking) -> Reranked:
    """A model that cannot be had leaves the ranking as it is."""
    insisted = request.deep is True
    is_prose = bool(request.query.text) and not request.identifier
    if not is_prose or not (insisted or _is_sentence(request.query.text)):
        return Reranked(ranking, "off")
    failure = snapshot.cached(_fetch_failure) if insisted else None
    if not request.deep:
        return Reranked(ranking, "available" if has_transformer(snapshot.config) else "off")
    model = local_transformer(snapshot.config)
    if model is None or failure:
        return Reranked(ranking, "no_model", (_skipped(failure),) if failure else ())

    from codexlens.engine.search.rerank.blending import blended

    try:
        return Reranked(blended(snapshot, request, candidates, ranking, model), "ran")
    except CodexlensError as error:
        if error.code != "bad_model":
            raise
        return Reranked(ranking, "no_model", (_skipped(error.message),))


def _is_sentence(text: str) -> bool:
    """The default model reads only English, so words in other alphabets do not count."""
    words = text.split()
    in_ascii = sum(word.isascii() for word in words)
    return in_ascii >= _SENTENCE_WORDS and 2 * in_ascii > len(words)


def _fetch_failure(snapshot: Snapshot) -> str | None:
    """Get the model, or say why not. Cached, so that a batch of searches asks the hub once."""
    from codexlens.engine.embedding.transformer.fetching import fetch_transformer

    try:
        fetch_transformer(snapshot.config)
    except CodexlensError as error:
        return error.message
    return None


def _skipped(cause: str) -> str:
    return f"The second pass was skipped. {cause}"
