"""Every named signal that ranks a file or a chunk. Their weights are in weights.json.

Most lie between 0 and 1. Those that start with `vector` are there only when that leg ran.
"""

import numpy as np

from codexlens.engine.api.vocabulary import CALLABLE_KINDS, TYPE_KINDS
from codexlens.engine.search.present.groups import RRF_K
from codexlens.engine.search.rank.candidates import Candidates
from codexlens.engine.search.rank.path_words import PathFit
from codexlens.engine.search.rank.terms import FUZZY
from codexlens.engine.search.retrieve.tables import Ints, Reals, is_kind
from codexlens.engine.source.traits import Trait
from codexlens.engine.store.rows import Field

Signals = dict[str, Reals]

_DEVIATIONS = 5
"""Closeness comes in standard deviations, and a very close chunk lies about this many above the mean."""

_SMOOTHING_TERMS = 500
_PHRASE_GAP, _NEAR_GAP = 2, 8


def all_signals(found: Candidates) -> tuple[Signals, Signals]:
    """The signals of each candidate file, and those of each of their chunks."""
    # Among the candidates, many ideas are in every file. How many chunks hold one tells more.
    telling = _rarity(found.passages.held) * found.terms.emphasis
    telling /= max(telling.sum(), 1e-9)
    chunks = _chunk_signals(found, (telling + found.terms.importance) / 2)
    files = _text_signals(found, chunks, telling) | _pair_signals(found) | _path_signals(found, telling)
    return files | _vector_signals(found, chunks) | _sort_signals(found), chunks


def _chunk_signals(found: Candidates, importance: Reals) -> Signals:
    passages = found.passages
    name_parts = np.maximum(
        passages.name_terms - (passages.name_terms > 2), 1
    )  # Less the term for the whole.
    name, name_used = passages.name @ importance, np.minimum(passages.name.sum(axis=1) / name_parts, 1)
    signals = {
        "text": _of_best(passages.bm25 @ importance),
        "coverage": passages.held @ importance,
        "name": name,
        "name_used": name_used,
        "name_fit": name * name_used,
        "doc": passages.doc @ importance,
        "is_callable": is_kind(passages.kind, CALLABLE_KINDS) * 1.0,
        "is_type": is_kind(passages.kind, TYPE_KINDS) * 1.0,
        "size": np.log1p(passages.length) / 5,
    }
    if found.closeness is not None:
        signals |= {
            "vector": found.closeness.of_chunks(found.slots, passages.first, passages.file) / _DEVIATIONS,
            "vector_words": _of_best(passages.bm25_alike @ importance),
            "vector_coverage": passages.held_alike @ importance,
            "vector_name": passages.name_alike @ importance,
        }
    return signals


def _text_signals(found: Candidates, chunks: Signals, telling: Reals) -> Signals:
    first, counts, terms = found.passages.first, found.passages.file_counts, found.terms
    totals = counts.sum(axis=0)
    lengths = np.add.reduceat(found.passages.length, first)
    expected = _SMOOTHING_TERMS * (totals + 1) / lengths.sum()
    likelihood = np.log((counts + expected) / (lengths[:, None] + _SMOOTHING_TERMS)) @ telling
    names = found.fields[:, terms.names]
    defines = names >> Field.SYMBOL_NAMES & 1
    return {
        "fusion": found.fusion.fused[found.slots] * (RRF_K + 1),
        "fuzzy": _of_best(found.fusion.scores[FUZZY, found.slots]),
        "likelihood": np.maximum(likelihood - likelihood.max(), -5) / 5 + 1,
        "matching_chunks": np.sqrt(_of_best(np.add.reduceat(chunks["text"] ** 3, first))),
        # The likelihood overrates a file for being the only one with some word; this takes that back.
        "lone_words": counts / (totals + 2) @ terms.emphasis / 2,
        "symbol_name": np.maximum.reduceat(chunks["name_fit"], first),
        "doc_comment": np.maximum.reduceat(chunks["doc"], first),
        "defines": (defines / np.sqrt(np.maximum(defines.sum(axis=0), 1))).max(axis=1, initial=0),
        "uses_identifier": (names > 0).any(axis=1) * float(bool(found.request.identifier)),
    }


def _pair_signals(found: Candidates) -> Signals:
    passages, emphasis = found.passages, found.terms.emphasis
    chunk, gap, one, other = passages.pairs()
    files, ideas = len(found.files), len(emphasis)
    cells = (passages.file[chunk] * ideas + np.minimum(one, other)) * ideas + np.maximum(one, other)
    weights = np.outer(emphasis, emphasis).ravel()

    def counted(chosen: Ints) -> Ints:
        return np.bincount(cells[chosen], minlength=files * ideas**2).reshape(files, ideas**2)

    phrases = counted(((gap <= _PHRASE_GAP) & (other == one + 1)).nonzero()[0])
    near = counted((gap <= _NEAR_GAP).nonzero()[0])
    saturated = phrases / (phrases + 1 + found.table.relative_length[found.slots, None] / 2)
    return {
        "phrases": _of_best(saturated @ (weights * _rarity(np.minimum(phrases, 1) * 1.0))),
        "words_near": near / (near.sum(axis=0) + 1) @ weights / 4,
    }


def _path_signals(found: Candidates, telling: Reals) -> Signals:
    fit = PathFit([file.path for file in found.files], found.terms)
    return {
        "file_name": fit.name @ telling,
        "file_name_leads": fit.name[:, :2].sum(axis=1) / 2,
        "file_name_whole": fit.whole_name,
        "file_name_unasked": fit.unasked / 2,
        "folders": np.maximum(fit.folders - fit.name, 0) @ found.terms.importance,
        "parent_folder": fit.parent,
    }


def _vector_signals(found: Candidates, chunks: Signals) -> Signals:
    if found.closeness is None:
        return {}
    first = found.passages.first
    return {
        "vector": found.closeness.of_files[found.slots] / _DEVIATIONS,
        "vector_chunks": np.sqrt(_of_best(np.add.reduceat(np.maximum(chunks["vector"], 0) ** 3, first))),
        "vector_words": np.maximum.reduceat(chunks["vector_words"], first),
    }


def _sort_signals(found: Candidates) -> Signals:
    """What sort of file it is, whatever it says. A sort that the query asks for has a weight of its own."""
    asks = found.request.asks_for
    traits, depth, test, doc, config, decision = np.array(
        [
            (
                f.traits,
                f.path.count("/"),
                f.role == "test",
                f.role == "doc",
                f.role == "config",
                f.page_type == "decision",
            )
            for f in found.files
        ],
        np.intp,
    ).T
    sorts = {
        "test": test,
        "doc": doc * (1 - decision),
        "config": config,
        "decision": decision,
        "aside": traits & int(Trait.ASIDE) > 0,
        "history": traits & int(Trait.HISTORY) > 0,
    }
    return {
        **{f"is_{sort}": holds * float(sort not in asks) for sort, holds in sorts.items()},
        **{f"asked_{sort}": holds * float(sort in asks) for sort, holds in sorts.items()},
        "is_generated": (traits & int(Trait.GENERATED) > 0) * 1.0,
        "is_declarations": (traits & int(Trait.DECLARATIONS) > 0) * 1.0,
        "depth": np.log1p(depth) / 2,
        "size": np.log1p(np.minimum(found.table.relative_length[found.slots], 20)) / 3,
    }


def _rarity(held: Reals) -> Reals:
    """BM25's weight for each column, by how many rows hold it."""
    holders = held.sum(axis=0)
    rarity: Reals = np.log1p((len(held) - holders + 0.5) / (holders + 0.5))
    return rarity


def _of_best(values: Reals) -> Reals:
    return values / max(float(values.max()), 1e-9)
