"""The ranked modes: from scored files and chunks to the pages and symbols of an answer."""

from functools import cached_property
from itertools import compress

from codexlens.engine.api.answers import PageHit, SymbolHit
from codexlens.engine.api.highlights import Highlight
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.names import NameMatch, NameSearch
from codexlens.engine.search.present.groups import symbol_room
from codexlens.engine.search.present.highlighting import WordHighlight
from codexlens.engine.search.present.hits import name_hits, page_hit
from codexlens.engine.search.query.request import Request
from codexlens.engine.search.rank.answering import Answering
from codexlens.engine.search.rank.candidates import Candidates
from codexlens.engine.search.rank.focus import Focus, everything, on_name
from codexlens.engine.search.rank.landing import landings
from codexlens.engine.search.rank.scores import Ranking
from codexlens.engine.search.rank.terms import EXACT, FUZZY, VECTOR, Weights
from codexlens.engine.store.rows import SYMBOL_BITS

_ALWAYS_SHOWN = 5
_CLOSE = 3.0
"""In standard deviations. Past the first pages, one with none of the query's words has to be this close."""


class RankedSearch:
    """One search through the legs that have a weight."""

    def __init__(self, snapshot: Snapshot, request: Request, weights: Weights) -> None:
        self._snapshot = snapshot
        self._request = request
        self._by_words = bool(weights[EXACT] or weights[FUZZY])
        self._half = symbol_room(request.limit, request.limit, symbols_first=True)
        self._found = Candidates(snapshot, request, weights)
        snapshot.check_cancel()
        self._ranking = Ranking(snapshot, self._found) if self._found.files else None
        snapshot.check_cancel()

    @cached_property
    def highlights(self) -> tuple[Highlight, ...]:
        terms, literals = self._found.terms, self._found.literals
        highlights: list[Highlight] = (
            [each.pattern.highlight for each in literals.required] if literals else []
        )
        if self._request.query.text:
            spelt = frozenset(compress(terms.terms, terms.is_spelt.tolist()))
            highlights.append(WordHighlight(spelt, tuple(idea.word for idea in terms.ideas)))
        return tuple(highlights)

    def hits(self) -> list[PageHit | SymbolHit]:
        """Both groups, in the order and the shares that the query's shape calls for."""
        request, limit = self._request, self._request.limit
        pages = 0 if request.symbols_only else len(self._order)
        if request.page_type:
            return [*self.pages(pages if request.page_type == "module_page" else limit)]
        room = symbol_room(limit, pages, symbols_first=True)
        matches = self._named(room) if len(self._leading) == self._half < room else self._leading
        found_by = {file.id: legs for file, legs in zip(self._found.files, self._found.sources, strict=True)}
        symbols = name_hits(self._snapshot, matches, found_by)
        symbols_first = bool(request.identifier or symbols)
        if not request.identifier:
            room = max(symbol_room(limit, pages, symbols_first=False), len(symbols))
        if len(symbols) < room and (request.symbols_only or not request.files_only):
            named = {hit.symbol.symbol_id for hit in symbols}
            more = self._answering(room, symbols[-1].score if symbols else 1.0)
            symbols = [*symbols, *(hit for hit in more if hit.symbol.symbol_id not in named)][:room]
        shown = self.pages(min(pages, limit if request.files_only else limit - len(symbols)))
        return [*symbols, *shown] if symbols_first else [*shown, *symbols]

    def pages(self, limit: int) -> list[PageHit]:
        found, ranking = self._found, self._ranking
        if ranking is None or not limit:
            return []
        places = self._order[:limit]
        rows = self._snapshot.reader.symbols_by_id(match.id for match in self._definitions)
        by_id = {row.id: row for row in rows}
        defined = {match.id >> SYMBOL_BITS: by_id[match.id] for match in reversed(self._definitions)}
        return [
            page_hit(
                self._snapshot,
                found.files[place],
                landing.line,
                score=float(ranking.file_scores[place]),
                sources=found.sources[place],
                shares=ranking.file_shares(place),
                highlights=self.highlights,
                span=landing.span,
                within=landing.within,
                match=landing.match,
            )
            for place, landing in zip(places, landings(found, ranking, places, defined), strict=True)
        ]

    @cached_property
    def _order(self) -> list[int]:
        """The pages to show."""
        found = self._found
        order = [place for place in self._ranking.order if self._focus.files[place]] if self._ranking else []
        has_words = found.fields[:, found.terms.is_spelt].sum(axis=1) > 0
        if found.closeness is None or found.literals or not has_words.any():
            return order
        earned = (has_words | (found.closeness.of_files[found.slots] >= _CLOSE)).tolist()
        return [place for rank, place in enumerate(order) if rank < _ALWAYS_SHOWN or earned[place]]

    @cached_property
    def _focus(self) -> Focus:
        """A name is not padded with what has only a part of it, or only its meaning."""
        identifier, weights = self._request.identifier, self._found.weights
        if identifier and self._by_words and (weights[FUZZY] or weights[VECTOR]):
            return on_name(self._found, identifier, defined=bool(self._definitions))
        return everything(self._found)

    @cached_property
    def _leading(self) -> list[NameMatch]:
        """The named definitions that are shown however many pages there are."""
        return self._named(self._half)

    @cached_property
    def _definitions(self) -> list[NameMatch]:
        """The best definitions of an identifier."""
        return [match for match in self._leading if match.exact and self._request.identifier]

    def _named(self, limit: int) -> list[NameMatch]:
        """The definitions that the query names: as a whole, or by a code-shaped word in a sentence."""
        request, found = self._request, self._found
        if not self._by_words or request.query.literals or not (request.identifier or request.code_names):
            return []
        ids = [file.id for file in found.files]
        scores = self._ranking.file_scores.tolist() if self._ranking else []
        search = NameSearch(self._snapshot, request, dict(zip(ids, scores, strict=True)))
        if request.identifier:
            matches = search.find(request.identifier, limit, typos=bool(found.weights[FUZZY]), parts=False)
        else:
            distinct = {match.id: match for name in request.code_names for match in search.exact(name, limit)}
            matches = sorted(distinct.values(), key=lambda match: -match.score)[:limit]
        if found.literals is not None and (request.query.excluded or not found.weights[FUZZY]):
            matches = [
                m for m in matches if found.literals.hold_in(self._snapshot.by_id[m.id >> SYMBOL_BITS])
            ]
        return matches

    def _answering(self, limit: int, ceiling: float) -> list[SymbolHit]:
        if self._ranking is None or not self._request.query.text:
            return []
        answering = Answering(self._snapshot, self._found, self._ranking, self._focus.chunks, self.highlights)
        return answering.hits(limit, ceiling, short_ones=self._by_words and not self._definitions)
