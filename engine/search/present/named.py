"""The definitions that a ranked query names: as a whole, or by a code-shaped word in a sentence."""

from collections.abc import Mapping

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.names import NameMatch, NameSearch
from codexlens.engine.search.query.analysis import Analysis


def named_definitions(
    snapshot: Snapshot, analysis: Analysis, file_scores: Mapping[int, float], limit: int
) -> list[NameMatch]:
    """`file_scores` has the candidates' scores by file id, which tell apart definitions of the same name."""
    request, legs, literals = analysis.request, analysis.legs, analysis.literals
    if not legs.by_words or request.query.literals or not (request.identifier or request.code_names):
        return []
    search = NameSearch(snapshot, request, file_scores)
    if request.identifier:
        matches = search.find(request.identifier, limit, typos=bool(legs.fuzzy), parts=False)
    else:
        distinct = {match.row: match for name in request.code_names for match in search.exact(name, limit)}
        matches = sorted(distinct.values(), key=lambda match: -match.score)[:limit]
    if literals and (request.query.excluded or not legs.fuzzy):
        return [match for match in matches if literals.hold_in(snapshot.by_id[match.row.file])]
    return matches
