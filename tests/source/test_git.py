"""Git facts, and that a repository cannot make us run its programs."""

import os
import subprocess
import time

import pytest

from codexlens.engine.source.git import head, last_changes, other_worktrees, top_level
from tests.source.trees import commit, git, listed, write
from tests.systems import posix_only


@pytest.fixture
def repo(root):
    write(root, "x.log", files={"a.py": "a", "pkg/b.py": "b", ".gitignore": "*.log\n"})
    commit(root)
    return root


@pytest.fixture
def tripwire(tmp_path):
    """A program that leaves a file named `ran` beside itself."""
    program = tmp_path / "tripwire"
    program.write_text(f"#!/bin/sh\n: > '{tmp_path}/ran'\n")
    program.chmod(0o755)
    return program


def test_top_level(repo, tmp_path):
    write(tmp_path, files={"broken/.git": "gitdir: nowhere\0"})
    assert top_level(repo / "pkg") == repo
    assert top_level(tmp_path / "broken") is None


def test_worktrees_know_each_other(repo, tmp_path):
    git(repo, "worktree", "add", str(tmp_path / "twin"))
    assert other_worktrees(repo) == [tmp_path / "twin"]
    assert other_worktrees(tmp_path / "twin/pkg") == [repo / "pkg"]


def test_head_follows_the_commit(repo, tmp_path):
    first = head(repo)
    git(repo, "switch", "-c", "other")
    assert head(repo) == first
    commit(repo)
    second = head(repo)
    git(repo, "pack-refs", "--all")
    packed = head(repo)
    git(repo, "switch", "main")
    assert len({0, first, second}) == 3
    assert head(repo) != packed
    assert head(tmp_path) == 0


def test_last_changes_are_recent_and_relative_to_the_root(root, monkeypatch):
    now = int(time.time())
    for days, paths in ((200, ["old.py"]), (20, ["a.py", "pkg/b é.py"]), (10, ["a.py"]), (5, [])):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{now - days * 86400} +0000")
        write(root, files=dict.fromkeys(paths, str(days)))
        commit(root)
    assert last_changes(root) == {"a.py": now - 10 * 86400, "pkg/b é.py": now - 20 * 86400}
    assert last_changes(root / "pkg") == {"b é.py": now - 20 * 86400}


def test_a_repository_without_commits_has_no_changes(root):
    git(root, "init")
    assert last_changes(root) == {}


@posix_only
def test_nothing_in_a_repositorys_config_is_run(repo, tripwire):
    signature = "\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----\n\n"
    write(repo, files={".git/signed": git(repo, "cat-file", "commit", "HEAD").replace("\n\n", signature, 1)})
    git(repo, "update-ref", "HEAD", git(repo, "hash-object", "-wt", "commit", ".git/signed").strip())
    write(repo, files={".gitattributes": "* diff=x filter=x\n", "a.py": "b"})
    git(repo, "config", "log.showSignature", "true")
    for key in (
        "core.fsmonitor",
        "core.pager",
        "gpg.program",
        "diff.external",
        "diff.x.textconv",
        "filter.x.clean",
    ):
        git(repo, "config", key, str(tripwire))
    assert "a.py" in listed(repo)
    assert "a.py" in last_changes(repo)
    assert not tripwire.with_name("ran").exists()


@posix_only
def test_a_partial_clone_fetches_nothing(repo, tmp_path, tripwire):
    write(repo, "c.py")
    commit(repo)
    git(repo, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--filter=tree:0", repo.as_uri(), "clone")
    git(tmp_path / "clone", "config", "remote.origin.uploadpack", str(tripwire))
    git(tmp_path / "clone", "config", "protocol.file.allow", "always")
    last_changes(tmp_path / "clone")
    assert "c.py" in listed(tmp_path / "clone")
    assert not tripwire.with_name("ran").exists()


@posix_only
def test_a_git_in_the_current_folder_is_not_run(repo, tripwire, monkeypatch):
    (repo / "git").symlink_to(tripwire)
    monkeypatch.chdir(repo)
    monkeypatch.setenv("PATH", f".::{os.environ['PATH']}")
    assert "a.py" in last_changes(repo)
    assert not tripwire.with_name("ran").exists()


def test_git_is_not_pointed_elsewhere(repo, tmp_path, monkeypatch):
    subprocess.run(["git", "init", "-q", tmp_path / "other"], check=True)
    git(repo, "add", "-f", "x.log")
    git(repo, "config", "core.worktree", str(tmp_path / "other"))
    write(repo, "y.log")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "other/.git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(tmp_path / "other/.git/index"))
    assert listed(repo) == {".gitignore", "a.py", "pkg/b.py", "x.log"}
