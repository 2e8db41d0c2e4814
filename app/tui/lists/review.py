"""A branch's changes: its files, their changed definitions, and what calls and tests each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event

from codexlens.app.text import counted
from codexlens.app.tui.lists.relatives import callers_and_tests
from codexlens.app.tui.lists.tree import TreeNode, TreeRequest
from codexlens.app.tui.outline import member_name
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import DiffTarget, ListContent, ListRow, ListSection
from codexlens.engine import Repository
from codexlens.engine.api.history import ChangedFile, SymbolChange
from codexlens.engine.api.results import Location
from codexlens.engine.api.vocabulary import LABEL_KINDS


@dataclass(frozen=True, kw_only=True)
class ReviewRequest(TreeRequest):
    OPEN_LEVELS = 1

    root: Path
    base: str | None = None
    """None stands for the default branch."""

    @property
    def label(self) -> str:
        return "changes"

    def find_roots(self, projects: ProjectLookup, cancel: Event) -> tuple[ListContent, Sequence[TreeNode]]:
        project = projects.project(Location(self.root, ""))
        changes = project.changes(self.base, cancel, callers=False)
        files, base = sorted(changes.files, key=lambda file: not file.symbols), changes.base
        counted_files = counted(changes.total_files, "file")
        shown = (
            counted_files
            if len(files) == changes.total_files
            else f"The first {len(files)} of {counted_files}"
        )
        content = ListContent(
            ListSection(f"Changes since {base}", empty_message=f"Nothing differs from {base}."),
            summary=f"{shown}, {counted(sum(len(file.symbols) for file in files), 'changed symbol')}",
            warnings=changes.warnings,
        )
        return content, [_file_node(project, file, changes.merge_base) for file in files]


def _file_node(project: Repository, file: ChangedFile, base: str) -> TreeNode:
    change = file.change
    row = ListRow(
        Location(project.root, change.path),
        change.path,
        f"+{change.added} -{change.removed}",
        tag=change.status,
        shows=DiffTarget(change.path, base),
        opens_in_preview=True,
    )
    return TreeNode(change.path, row, lambda _: [_symbol_node(project, each, base) for each in file.symbols])


def _symbol_node(project: Repository, change: SymbolChange, base: str) -> TreeNode:
    symbol = change.symbol
    row = ListRow(
        Location(project.root, symbol.path, symbol.line),
        member_name(symbol),
        tag=change.status,
        shows=DiffTarget(symbol.symbol_id, base),
        symbol=symbol,
        opens_in_preview=True,
    )
    has_callers = change.status != "deleted" and symbol.kind not in LABEL_KINDS
    find = partial(callers_and_tests, project, symbol.symbol_id, symbol.name)
    return TreeNode(symbol.symbol_id, row, find if has_callers else None)
