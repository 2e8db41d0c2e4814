"""A name's likely definitions, for when scopes, imports and types lead nowhere."""

import re

from codexlens.engine.api.vocabulary import CALLABLE_KINDS, LABEL_KINDS
from codexlens.engine.languages.scopes.model import text_of
from codexlens.engine.languages.table import LANGUAGES
from codexlens.engine.store.rows import SymbolRow
from codexlens.engine.symbols.definitions import rank_definitions
from codexlens.engine.symbols.modules.targets import SourcePath
from codexlens.engine.symbols.resolve.resolver import Occurrence
from codexlens.engine.symbols.resolve.sources import Sources


def guess(sources: Sources, source: SourcePath, name: str, occurrence: Occurrence | None) -> list[SymbolRow]:
    """Return the project's definitions that are spelled exactly so, the likeliest first."""
    if source.library:
        return []
    language = sources.snapshot.language_of(source.path)
    rows = sources.namesakes(
        name, language if LANGUAGES[language].grammar and not LANGUAGES[language].is_prose else None
    )
    rows = rank_definitions(
        sources.snapshot, [row for row in rows if row.kind not in LABEL_KINDS], source.path
    )
    if occurrence is None:
        return rows
    use = occurrence.unit.parsed.forms.use_of(occurrence.node)
    is_member = bool(use.object or use.literal)
    snapshot = sources.snapshot
    if is_member and snapshot.file(source.path).role != "test":
        # Code outside the tests does not use the tests' own classes.
        rows = [row for row in rows if snapshot.by_id[row.file].role != "test"]
    receiver = _words(text_of(use.object)[-200:].rpartition(".")[2]) if use.object else set()

    def rank(row: SymbolRow) -> tuple[bool, ...]:
        return (
            bool(row.container) != is_member,
            use.call is not None and row.kind not in CALLABLE_KINDS and is_member,
            use.space == "field" and row.kind in CALLABLE_KINDS,
            not receiver & _words(row.container),
        )

    return sorted(rows, key=rank)


def _words(text: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text)}
