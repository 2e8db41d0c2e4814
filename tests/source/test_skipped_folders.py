"""Installed packages, environments, caches and nested worktrees stay out unless someone wants them."""

import pytest

from codexlens.engine.source.fingerprints import skipped_folders
from tests.source.trees import Follower, commit, git, listed, write

TOOL_FILES = (
    *("web/node_modules/left-pad/index.js", "env/pyvenv.cfg", "env/lib/six.py"),
    *("conda/conda-meta/history", "target/CACHEDIR.TAG", "target/debug/a.rs"),
)


@pytest.mark.parametrize("in_git", [False, True])
def test_folders_that_tools_fill_are_skipped(root, in_git):
    write(root, "a.py", "venv/handwritten.py", *TOOL_FILES)
    if in_git:
        git(root, "init")
    follower = Follower(root)
    assert follower.files == {"a.py", "venv/handwritten.py"}
    skipped = skipped_folders(follower.known_files.fingerprints)
    assert set(skipped) == {"web/node_modules/", "env/", "conda/", "target/"}
    assert listed(root / "env") == {"pyvenv.cfg", "lib/six.py"}


def test_a_negated_rule_brings_one_back(root):
    write(root, *TOOL_FILES)
    follower = Follower(root)
    write(root, files={".codexlensignore": "!node_modules/\n!/env"})
    assert set(follower.update().changed) == {".codexlensignore", *TOOL_FILES[:3]}


@pytest.mark.parametrize("path", ["web/node_modules/left-pad/index.js", "env/lib/six.py"])
def test_a_folder_counts_once_git_tracks_a_file_in_it(root, path):
    commit(root)
    write(root, *TOOL_FILES)
    follower = Follower(root)
    git(root, "add", path)
    assert path in follower.update().changed
    assert follower.files == listed(root)


def test_a_folder_is_skipped_once_git_no_longer_tracks_it(root):
    write(root, *TOOL_FILES)
    commit(root)
    follower = Follower(root)
    assert follower.files == set(TOOL_FILES)
    git(root, "rm", "-r", "--cached", ".")
    assert set(follower.update().removed) == set(TOOL_FILES)


def test_a_marker_that_comes_and_goes_is_noticed(root):
    write(root, "out/deep/a.py")
    follower = Follower(root)
    write(root, "out/CACHEDIR.TAG")
    assert follower.update({"out/CACHEDIR.TAG"}).removed == ["out/deep/a.py"]
    (root / "out/CACHEDIR.TAG").unlink()
    assert list(follower.update({"out/CACHEDIR.TAG"}).changed) == ["out/deep/a.py"]


def test_a_nested_worktree_is_skipped_and_is_a_project_of_its_own(root):
    write(root, "a.py")
    commit(root)
    follower = Follower(root)
    git(root, "worktree", "add", ".trees/fix")
    git(root, "clone", ".", "copy")
    follower.update()
    assert follower.files == listed(root) == {"a.py", "copy/a.py"}
    assert list(skipped_folders(follower.known_files.fingerprints)) == [".trees/fix/"]
    assert listed(root / ".trees/fix") == {"a.py"}


def test_status_lists_the_skipped_folders(indexed):
    status = indexed({"a.py": "a = 1", "node_modules/b/index.js": "b = 2"}).status()
    (skip,) = status.skipped
    assert (status.files, skip.path) == (1, "node_modules/")
    assert skip.reason == "installed packages; '!node_modules/' in .codexlensignore indexes it"
