"""Ranks commits by their messages."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.api.history import CommitHit
from codexlens.engine.history.commit_index import catch_up, hash_lines, terms_of
from codexlens.engine.history.diffs import without_diff
from codexlens.engine.history.records import (
    AGAINST_FIRST_PARENT,
    LOG,
    WITH_FILES,
    raw_changes,
    read_log,
    visible_changes,
)
from codexlens.engine.history.repo import GitRepo
from codexlens.engine.languages.words import STOP_WORDS, search_words
from codexlens.engine.store.commits import CommitMatch, CommitStore, commit_store

_COMMITS_AT_ONCE = 500
_MAX_COMPLETIONS = 5
_MIN_TYPO_CHARS = 4
_HASH_PREFIX = r"[0-9a-f]{7,64}"


class CommitQuery(NamedTuple):
    """What to rank commits by, and what they have to pass."""

    text: str
    limit: int
    allows_message: Callable[[str], bool] | None = None
    allows_path: Callable[[str], bool] | None = None
    """A commit passes if any of its files does."""


class FoundCommits(NamedTuple):
    """The best commits, and the terms that they were searched by."""

    hits: list[CommitHit]
    truncated: bool
    terms: list[str]


def find_commits(repo: GitRepo, index_folder: Path, query: CommitQuery) -> FoundCommits:
    """Bring the index of messages up to date, and search it."""
    with commit_store(index_folder) as store:
        catch_up(repo, store)
        terms = _terms(store, query.text)
        by_hash = store.newest(query.text) if re.fullmatch(_HASH_PREFIX, query.text) else []
        matches = by_hash or (store.matching(terms) if query.text else store.newest())
        if allows := query.allows_message:
            matches = [match for match in matches if allows(store.message(match))]
    hits = list(islice(_hits(repo, matches, query), query.limit + 1))
    return FoundCommits(hits[: query.limit], len(hits) > query.limit, terms)


def _terms(store: CommitStore, text: str) -> list[str]:
    words = search_words(text)
    words = [word for word in words if word.lower() not in STOP_WORDS] or words
    terms = dict.fromkeys(term for word in words for term in terms_of(word).split())
    return list(dict.fromkeys(known for term in terms for known in _known_terms(store, term)))


def _known_terms(store: CommitStore, term: str) -> Sequence[str]:
    """Return the term if a message has it. Otherwise take it to be half typed, or else mistyped."""
    completions = store.terms_starting_with(term)
    if term in completions:
        return [term]
    if completions or len(term) < _MIN_TYPO_CHARS or not term.isalpha():
        return completions[:_MAX_COMPLETIONS]
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    nearest = process.extractOne(
        term, store.terms_starting_with(term[0]), scorer=OSA.distance, score_cutoff=1
    )
    return [nearest[0]] if nearest else []


def _hits(repo: GitRepo, matches: Sequence[CommitMatch], query: CommitQuery) -> Iterator[CommitHit]:
    """Ask git for each commit's files, so that the index holds no name that a later rule could hide."""
    options = (*WITH_FILES, *AGAINST_FIRST_PARENT, repo.find_renames, "--no-walk=unsorted", "--stdin")
    allows = query.allows_path
    batch_size = _COMMITS_AT_ONCE if allows else min(query.limit + 1, _COMMITS_AT_ONCE)
    for start in range(0, len(matches), batch_size):
        scores = {match.hash: match.score for match in matches[start : start + batch_size]}
        records = list(repo.stream(read_log, *LOG, *options, stdin=hash_lines(scores)))
        changes = {record.commit: raw_changes(record.lines) for record in records}
        # One question to git about all the paths is quicker than one for each commit.
        repo.visible({change.path for commit_changes in changes.values() for change in commit_changes})
        for commit, commit_changes in changes.items():
            files = tuple(map(without_diff, visible_changes(repo, commit_changes)))
            paths = [file.path for file in files if allows is None or allows(file.path)]
            if paths or allows is None:
                yield CommitHit(
                    root=repo.root,
                    path=paths[0] if paths else "",
                    line=1,
                    start_line=1,
                    end_line=1,
                    score=scores[commit.hash] / matches[0].score,
                    sources=("commits",),
                    title=commit.subject,
                    page_type="commit",
                    snippet=f"{commit.short_hash} {commit.date:%Y-%m-%d} {commit.author}",
                    commit=commit,
                    files=files,
                )
