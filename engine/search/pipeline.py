"""The ranked modes, stage by stage. The last stage, `assemble`, is shared with the other modes."""

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import FileTable
from codexlens.engine.search.lookup.vectors import VectorIndex
from codexlens.engine.search.present.assembly import Found
from codexlens.engine.search.present.hits import name_list
from codexlens.engine.search.present.locating import locate
from codexlens.engine.search.present.named import named_definitions
from codexlens.engine.search.query.analysis import analyse
from codexlens.engine.search.query.legs import LegWeights
from codexlens.engine.search.query.request import Request
from codexlens.engine.search.rank.scoring import score
from codexlens.engine.search.rerank.stage import rerank
from codexlens.engine.search.retrieve.candidates import retrieve


def load_tables(snapshot: Snapshot, *, with_vectors: bool) -> None:
    snapshot.cached(VectorIndex if with_vectors else FileTable)


def ranked_search(snapshot: Snapshot, request: Request, mode: str, legs: LegWeights) -> Found:
    analysis = analyse(snapshot, request, legs)
    snapshot.check_cancel()
    candidates = retrieve(snapshot, analysis)
    snapshot.check_cancel()
    if not candidates.files:  # Initials and some typos name a definition without being in any file.
        named = (
            []
            if request.page_type
            else named_definitions(snapshot, analysis, {}, request.fetched(request.limit))
        )
        hits, unlisted_files = name_list(snapshot, named, request)
        return Found(
            mode, hits, analysis.highlights, semantic=bool(legs.vector), unlisted_files=unlisted_files
        )
    ranking = score(snapshot, analysis, candidates)
    snapshot.check_cancel()
    reranked = rerank(snapshot, request, candidates, ranking)
    hits, unlisted_files = locate(snapshot, analysis, candidates, reranked.ranking)
    return Found(
        mode,
        hits,
        analysis.highlights,
        reranked.warnings,
        semantic=bool(legs.vector),
        second_pass=reranked.second_pass,
        unlisted_files=unlisted_files,
    )
