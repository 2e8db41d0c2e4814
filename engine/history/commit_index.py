"""Keeps the index of commit messages equal to the history of HEAD."""

import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from codexlens.engine.api.history import Commit
from codexlens.engine.history.records import LOG, read_log
from codexlens.engine.history.repo import GitRepo
from codexlens.engine.history.streams import GitError
from codexlens.engine.languages.words import parts_of, stem, whole_term, words_in
from codexlens.engine.store.commits import CommitRow, CommitStore

_COMMITS_PER_TRANSACTION = 2000
"""A cancelled update keeps what it has written, and the next one goes on from there."""


def catch_up(repo: GitRepo, store: CommitStore) -> None:
    """Add the commits that HEAD has gained, and remove those that a rebase or a switch has taken away."""
    shallow_state = zlib.crc32(repo.shallow_file.read_bytes()) if repo.shallow_file.exists() else 0
    state, old_state = f"{repo.head} {shallow_state}", store.state
    if state == old_state:
        return
    old_head, _, old_shallow_state = old_state.partition(" ")
    gained, lost = _difference(repo, store, old_head if old_shallow_state == str(shallow_state) else None)
    store.set_state("")
    store.remove(lost)
    if gained:
        records = repo.stream(read_log, *LOG, "--no-walk=unsorted", "--stdin", stdin=hash_lines(gained))
        while batch := [_row(record.commit) for record in islice(records, _COMMITS_PER_TRANSACTION)]:
            store.add(batch)
    store.set_state(state)


def hash_lines(hashes: Iterable[str]) -> bytes:
    return os.fsencode("".join(f"{commit_hash}\n" for commit_hash in hashes))


def message_of(commit: Commit) -> str:
    return f"{commit.subject}\n{commit.body}"


@lru_cache(maxsize=2**16)
def terms_of(word: str) -> str:
    """Return a word's terms with spaces between them: the word as a whole, and its parts."""
    return " ".join(dict.fromkeys([whole_term(word), *map(stem, parts_of(word))]))


def _difference(repo: GitRepo, store: CommitStore, old_head: str | None) -> tuple[list[str], list[str]]:
    """Return the commits to add, oldest first, and those to remove."""
    if old_head:
        with suppress(GitError):  # The old head may have been pruned.
            return _commits(repo, repo.head, f"^{old_head}"), _commits(repo, old_head, f"^{repo.head}")
    wanted, stored = _commits(repo, repo.head), store.hashes()
    return [commit for commit in wanted if commit not in stored], list(stored.difference(wanted))


def _commits(repo: GitRepo, *revisions: str) -> list[str]:
    """List commits, oldest first. A project below the top has only those that touch its folder."""
    own = ("--",) if repo.root == repo.top else ("--full-history", "--no-merges", "--", repo.git_path(""))
    return repo.text("rev-list", "--reverse", *revisions, *own).split()


def _row(commit: Commit) -> CommitRow:
    subject, body, author = (
        " ".join(map(terms_of, words_in(text))) for text in (commit.subject, commit.body, commit.author)
    )
    return CommitRow(commit.hash, int(commit.date.timestamp()), message_of(commit), subject, body, author)
