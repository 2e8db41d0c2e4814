"""Module pages as results: folders, ranked by the files in them that match."""

from collections.abc import Sequence

from codexlens.engine.api.answers import Hit, PageHit
from codexlens.engine.generations.snapshot import Snapshot


def folder_hits(snapshot: Snapshot, hits: Sequence[Hit]) -> list[PageHit]:
    """A folder scores as its best file does, and its snippet names the files."""
    by_folder: dict[str, list[Hit]] = {}
    for hit in hits:
        by_folder.setdefault(hit.path.rpartition("/")[0] or ".", []).append(hit)
    return [
        PageHit(
            root=snapshot.root,
            path=folder,
            line=1,
            score=inside[0].score,
            sources=inside[0].sources,
            shares=inside[0].shares,
            title=f"{(snapshot.root / folder).name}/",
            page_type="module_page",
            start_line=1,
            end_line=1,
            snippet=", ".join(dict.fromkeys(hit.path.rpartition("/")[2] for hit in inside[:8])),
        )
        for folder, inside in by_folder.items()
    ]
