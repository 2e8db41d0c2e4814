"""What to search for when a query's own quotes or filters leave nothing."""

from typing import NamedTuple

from codexlens.engine.search.query.parsing import Query
from codexlens.engine.search.query.request import Request, request_for


class Loosened(NamedTuple):
    """A request with fewer filters, and the warning that says so."""

    request: Request
    warning: str


def loosened(request: Request) -> Loosened | None:
    """None if the query has to stay strict, as one does that is only quoted text."""
    query = request.query
    if query.is_long and query.filters:
        looser = Query(request.raw.strip(), is_long=True)
        written = " ".join(request.raw[found.start : found.end] for found in query.filters)
        warning = f"Nothing matches {written}, so it was read as text and not as a filter."
    elif query.literals and query.text:
        looser = query._replace(text=" ".join((query.text, *query.literals)), literals=())
        written = " and ".join(f'"{literal}"' for literal in query.literals)
        warning = f"Nothing holds {written}, so these results are ranked without that filter."
    else:
        return None
    return Loosened(request_for(request.raw, looser, request.options, request.scope), warning)
