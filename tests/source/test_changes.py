"""Following changes with `compare`: always right, and at a cost in proportion to them."""

import os
import random
import shutil
import subprocess
import sys
from contextlib import closing, suppress

import pytest

from codexlens.engine.source.tree import Changes, watch_folders
from codexlens.engine.source.watch import Watcher
from tests.source.trees import Follower, commit, git, gits_files, listed, settle, write
from tests.systems import posix_only


@pytest.fixture
def follower(root):
    write(root, "a.py", "src/b.py", "src/x.log", "src/deep/c.py", "lib/d.py", files={".gitignore": "*.log\n"})
    (root / "empty").mkdir()
    commit(root)
    settle()
    return Follower(root)


@pytest.fixture
def listings(follower, monkeypatch):
    """The folders that get listed from here on."""
    seen, scandir = [], os.scandir

    def spy(path):
        seen.append(os.path.relpath(path, follower.root))
        return scandir(path)

    monkeypatch.setattr(os, "scandir", spy)
    return seen


def test_an_unchanged_tree_takes_only_stats(follower):
    script = f"""
import sys
from pathlib import Path
from codexlens.engine.source.tree import KnownFiles, compare
sys.addaudithook(lambda event, _: event in ("os.scandir", "os.listdir") and print(event))
print(compare(Path({str(follower.root)!r}), {follower.known_files!r}))
print(sys.modules.keys() & {{"subprocess", "gitmatch", "cchardet", "hashlib"}})
"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert output.splitlines() == [repr(Changes({}, [], None)), "set()"]


def test_an_edit_lists_nothing(follower, root, listings):
    (root / "src/b.py").write_text("edited")
    assert list(follower.update().changed) == ["src/b.py"]
    assert listings == []


def test_a_save_by_rename_lists_its_folder_and_runs_no_git(follower, root, listings, monkeypatch):
    monkeypatch.delattr(subprocess, "run")
    write(root, files={"src/b.py~": "edited"})
    os.replace(root / "src/b.py~", root / "src/b.py")
    assert list(follower.update().changed) == ["src/b.py"]
    assert listings == ["src"]


def test_a_new_file_costs_its_folder(follower, root, listings):
    write(root, "empty/new/e.py", "empty/y.log")
    assert list(follower.update().changed) == ["empty/new/e.py"]
    assert listings == ["empty", os.path.join("empty", "new")]


def test_a_commit_lists_nothing(follower, root, listings):
    (root / "a.py").write_text("edited")
    git(root, "commit", "-am", "edit")
    assert list(follower.update().changed) == ["a.py"]
    assert listings == []


def test_hints_limit_the_check(follower, root):
    write(root, files={"a.py": "edited", "src/b.py": "edited"})
    assert list(follower.update({"a.py"}).changed) == ["a.py"]


def test_an_edit_that_keeps_size_and_time_is_seen(follower, root):
    write(root, files={"a.py": "one"})
    follower.update()
    before = (root / "a.py").stat()
    write(root, files={"a.py": "two"})
    os.utime(root / "a.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "a.py" in follower.update().changed


def test_stamps_and_fingerprints_fit_in_64_bits(follower):
    assert all(-(2**63) <= n < 2**63 for table in follower.known_files for n in table.values())


@posix_only
@pytest.mark.parametrize("hints", [None, {"src"}])
def test_a_folder_that_becomes_a_link_takes_its_files_along(follower, root, tmp_path, hints):
    (root / "src").rename(tmp_path / "moved")
    (root / "src").symlink_to(tmp_path / "moved")
    assert follower.update(hints).removed == ["src/b.py", "src/deep/c.py"]


def test_a_root_that_goes_and_comes_back(follower, root, tmp_path):
    files = follower.files
    root.rename(tmp_path / "away")
    assert set(follower.update().removed) == files
    (tmp_path / "away").rename(root)
    assert set(follower.update().changed) == files


def test_a_repository_made_around_the_root_is_noticed(root):
    write(root, "pkg/a.py", "pkg/x.log", files={".gitignore": "*.log\n"})
    follower = Follower(root / "pkg")
    git(root, "init")
    assert follower.update().removed == ["x.log"]


FOLDERS = ("", "a/", "a/b/", "c/", "c/d/", "out/")
NAMES = ("x.py", "y.py", "z.log", "out", "b")
PATTERNS = ("*.log", "!z.log", "out/", "/a", "b", "c/*", "!c/d", "*", "!*/", "!*.py", "**/d/x.py")
RULE_FILES = (".gitignore", ".gitignore", "a/.gitignore", "c/d/.gitignore", "a/.codexlensignore")


def disturb(root, home, chance, in_git):
    """Do one random thing that a person or a tool does to a project."""
    folder = chance.choice(FOLDERS[1:])
    path, other = (chance.choice(FOLDERS) + chance.choice(NAMES) for _ in range(2))
    rules = "\n".join(chance.sample(PATTERNS, chance.randrange(3)))
    actions = [
        *[lambda: write(root, files={path: f"{chance.random():.6f}"})] * 6,
        lambda: (root / path).unlink(),
        lambda: (root / path).replace(root / other),
        lambda: (root / folder).mkdir(parents=True),
        lambda: (root / folder).rename(root / chance.choice(FOLDERS[1:])),
        lambda: shutil.rmtree(root / folder),
        lambda: write(root, files={chance.choice(RULE_FILES): rules}),
        lambda: (root / chance.choice(RULE_FILES)).unlink(),
    ]
    if in_git:
        actions += [
            lambda: git(root, "add", "-f", path, check=False),
            lambda: git(root, "rm", "-r", "--cached", folder, check=False),
            lambda: git(root, "commit", "-am", "change", check=False),
            lambda: git(root, "checkout", "-f", chance.choice(["main", "other"]), check=False),
            lambda: write(root, files={".git/info/exclude": rules}),
            lambda: write(home, files={".config/git/ignore": rules}),
        ]
    else:
        actions.append(lambda: git(root / folder, "init"))
    with suppress(OSError):
        chance.choice(actions)()


@pytest.mark.parametrize("watched", [False, True])
@pytest.mark.parametrize("in_git", [False, True])
@pytest.mark.parametrize("seed", range(2))
def test_after_any_changes_the_snapshot_equals_a_first_scan(root, home, seed, in_git, watched):
    chance = random.Random(f"{seed} {in_git} {watched}")
    write(root, "x.py", "a/y.py")
    if in_git:
        commit(root)
        git(root, "branch", "other")
    follower = Follower(root)
    indexed = dict.fromkeys(follower.files, b"")
    with closing(Watcher(root, lambda: None)) as watcher:
        for _ in range(30):
            for _ in range(chance.randint(1, 4)):
                disturb(root, home, chance, in_git)
            if chance.random() < 0.3:
                settle()
            changes = follower.update(watcher.drain() if watched else None)
            if watched:
                watcher.watch(watch_folders(root, follower.known_files.fingerprints))
            indexed |= {path: (root / path).read_bytes() for path in changes.changed}

            assert follower.files == listed(root)
            assert all(indexed[path] == (root / path).read_bytes() for path in follower.files)
            if in_git and not any(root.rglob(".codexlensignore")):
                assert follower.files == gits_files(root)
