"""What a branch has changed: its files, their definitions, and the diff of any one of them."""

from dataclasses import replace

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.history import BranchChanges, ChangedFile, Diff, FileChange, SymbolChange
from codexlens.engine.api.results import Freshness
from codexlens.engine.history.diffs import Comparison, Excerpt, compare_files, diff_excerpts, excerpt
from codexlens.engine.history.outlines import SymbolPair, differing_symbols
from codexlens.engine.history.records import change_between
from codexlens.engine.history.repo import GitRepo
from codexlens.engine.history.texts import FileText
from codexlens.engine.history.versions import differing_files, earlier_version, version_on_disk


def branch_changes(repo: GitRepo, base: str | None, scope: str, limit: int) -> BranchChanges:
    """List the changes at or below the path `scope`, with the diffs and definitions of the first `limit`."""
    base = base or repo.default_branch()
    merge_base = repo.merge_base(base)
    changes = [
        c for c in differing_files(repo, merge_base) if not scope or f"{c.path}/".startswith(f"{scope}/")
    ]
    files = tuple(
        ChangedFile(
            comparison.change,
            tuple(SymbolChange(pair.symbol, pair.status) for pair in _differing_symbols(comparison)),
        )
        for comparison in compare_files(repo, changes[:limit])
    )
    return BranchChanges((), base, merge_base, files, len(changes), freshness=Freshness(repo.root))


def diff_of(repo: GitRepo, path: str, symbol_id: str | None, base: str | None) -> Diff:
    """Compare a file on the disk, or one definition in it, with the merge base."""
    repo.require_visible(path)
    merge_base = repo.merge_base(base or repo.default_branch())
    old, new = earlier_version(repo, merge_base, path), version_on_disk(repo, path)
    if not (old or new):
        raise CodexlensError("not_found", f"No such file: {path}")
    (comparison,) = compare_files(repo, [change_between(old, new)])
    is_unchanged = comparison.change.status == "modified" and not comparison.change.hunks
    change = _symbol_diff(repo, comparison, symbol_id) if symbol_id else comparison.change
    return Diff((), merge_base, None if is_unchanged else change, freshness=Freshness(repo.root))


def _differing_symbols(comparison: Comparison) -> list[SymbolPair]:
    change = comparison.change
    return differing_symbols(change.path, comparison.old.lines, comparison.new.lines) if change.hunks else []


def _symbol_diff(repo: GitRepo, comparison: Comparison, symbol_id: str) -> FileChange | None:
    def lines_of(symbol: Symbol | None, text: FileText) -> Excerpt:
        return excerpt(text, symbol.start_line, symbol.end_line) if symbol else Excerpt(())

    for pair in _differing_symbols(comparison):
        if pair.symbol.symbol_id == symbol_id:
            (hunks,) = diff_excerpts(
                repo, [(lines_of(pair.old, comparison.old), lines_of(pair.new, comparison.new))]
            )
            return replace(comparison.change, hunks=hunks)
    return None
