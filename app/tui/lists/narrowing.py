"""Lists that typing narrows, where otherwise it would start a search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from codexlens.app.tui.preview.finding import TypedHighlight
from codexlens.app.tui.state import ListContent, ListRequest, ListRow


@dataclass(frozen=True, kw_only=True)
class NarrowableRequest(ListRequest):
    """Its `text` holds words and filters, and `subset` is chosen where a search's mode is."""

    SUBSETS: ClassVar[dict[str, str]] = {"all": ""}
    """Each subset's name, and the filters that it stands for."""

    subset: str = "all"

    @property
    def switcher(self) -> tuple[Sequence[str], str]:
        return list(self.SUBSETS), self.subset

    def narrow(self, content: ListContent) -> ListContent:
        terms = f"{self.SUBSETS[self.subset]} {self.text}".split()
        pages = content.pages
        if not terms or not pages.rows:
            return content
        rows = tuple(_passing(pages.rows, terms))
        words = (term for term in terms if not term.startswith(("-", "kind:", "file:")))
        return content._replace(
            pages=pages._replace(
                rows=rows, total=pages.total or len(pages.rows), empty_message="No row fits."
            ),
            highlights=(*content.highlights, *map(TypedHighlight, words)),
        )


def _passing(rows: Sequence[ListRow], terms: Sequence[str]) -> Iterator[ListRow]:
    """Below a row of a tree that passes, only the negated terms apply, so that it can still be opened."""
    negated = [term for term in terms if term.startswith("-")]
    passed: set[tuple[str, ...]] = set()
    for row in rows:
        is_below_match = row.tree is not None and row.tree.path[:-1] in passed
        if all(_passes(row, term) for term in (negated if is_below_match else terms)):
            if row.tree:
                passed.add(row.tree.path)
            yield row


def _passes(row: ListRow, term: str) -> bool:
    is_negated, wanted = term.startswith("-"), term.removeprefix("-")
    key, colon, value = wanted.partition(":")
    is_filter = bool(colon) and key in ("kind", "file")
    sought = value if is_filter else wanted
    if not sought:  # It is still being typed.
        return True
    if is_filter and key == "kind":
        return any(kind.startswith(sought) for kind in row.kinds) != is_negated
    text = row.location.path if is_filter else f"{row.location.path} {row.title} {row.detail}"
    return (sought in (text.lower() if sought == sought.lower() else text)) != is_negated
