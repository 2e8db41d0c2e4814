"""The parts of a search that ask git: the `changed:` filter and the `commits` mode."""

from collections.abc import Callable

from codexlens.engine.api.answers import Answer
from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.vocabulary import COMMITS_MODE
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.history.commit_search import CommitQuery, FoundCommits, find_commits
from codexlens.engine.history.repo import GitRepo
from codexlens.engine.history.versions import differing_files
from codexlens.engine.languages.detection import language_of
from codexlens.engine.search.query.filters import FileTest
from codexlens.engine.search.query.highlighting import WordHighlight
from codexlens.engine.search.query.parsing import Query
from codexlens.engine.search.query.request import Request
from codexlens.engine.source.roles import page_type_of, role_of
from codexlens.engine.store.database import Unusable
from codexlens.engine.store.registry import index_folder
from codexlens.engine.store.rows import File


def narrowed_to_changes(snapshot: Snapshot, request: Request) -> Request:
    """Turn the query's `changed:` filters into tests."""
    repo = GitRepo(snapshot.root, snapshot.cancel)

    def changed_paths(base: str) -> frozenset[str]:
        # Any edit starts a new generation, so within one the list depends only on the merge base.
        merge_base = repo.merge_base(base or repo.default_branch())
        return snapshot.generation.caches.get(
            ("changed", merge_base),
            lambda: frozenset(change.path for change in differing_files(repo, merge_base)),
        )

    filters = [found for found in request.query.filters if found.key == "changed"]
    wanted = [changed_paths(found.value) for found in filters if not found.negated]
    unwanted = [changed_paths(found.value) for found in filters if found.negated]

    def passes(file: File) -> bool:
        is_wanted = not wanted or any(file.path in paths for paths in wanted)
        return is_wanted and not any(file.path in paths for paths in unwanted)

    return request.narrowed(FileTest(("changed", tuple(wanted), tuple(unwanted)), passes))


def search_commits(snapshot: Snapshot, request: Request) -> Answer:
    """Answer with commits. Quoted text filters their messages, and the other filters their files."""
    if request.symbols_only:
        raise UsageError(
            "bad_value", "A commit has no symbol kind. Filter commits by file:, lang: or a role."
        )
    repo = GitRepo(snapshot.root, snapshot.cancel)
    query = CommitQuery(
        request.query.text,
        request.limit,
        _message_test(request.query),
        (lambda path: request.allows(_described(path))) if request.filtered else None,
    )
    found = _find_after_repair(repo, snapshot, query)
    return Answer(
        query=request.raw,
        mode=COMMITS_MODE,
        results=tuple(found.hits),
        freshness=snapshot.freshness,
        highlights=(WordHighlight(frozenset(found.terms), request.query.literals),),
        warnings=repo.warnings,
        truncated=found.truncated,
        files=len(snapshot.files),
        directories=snapshot.generation.directories,
    )


def _find_after_repair(repo: GitRepo, snapshot: Snapshot, query: CommitQuery) -> FoundCommits:
    folder = index_folder(snapshot.config, snapshot.root)
    try:
        return find_commits(repo, folder, query)
    except Unusable:  # The store has removed its damaged file. The project's own index is not to blame.
        return find_commits(repo, folder, query)


def _message_test(query: Query) -> Callable[[str], bool] | None:
    def holds(message: str, text: str) -> bool:
        return text in (message.lower() if text == text.lower() else message)

    def passes(message: str) -> bool:
        has_all = all(holds(message, text) for text in query.literals)
        return has_all and not any(holds(message, text) for text in query.excluded)

    return passes if query.literals or query.excluded else None


def _described(path: str) -> File:
    """Return what filters need to know of a file that may no longer exist."""
    return File(0, path, 0, language=language_of(path), role=role_of(path), page_type=page_type_of(path))
