"""Ignore rules hold wherever the project starts, however they are stored, and whatever state git is in."""

import os
import shutil
import sys
import unicodedata

import pytest

from tests.source.trees import Follower, commit, git, listed, settle, write
from tests.systems import posix_only


@pytest.mark.parametrize("in_git", [False, True])
def test_a_codexlensignore_above_the_root_applies(root, in_git):
    rules = {".codexlensignore": "*.sql\n/app/src/keys\nprivate/\n", "app/.codexlensignore": "!kept.sql\n"}
    write(root, "app/src/a.py", "app/src/a.sql", "app/src/kept.sql", "app/src/keys/k.txt", files=rules)
    write(root, "private/deep/a.py")
    if in_git:
        commit(root)
    assert listed(root / "app/src") == {"a.py", "kept.sql"}
    assert listed(root / "private") == listed(root / "private/deep") == set()


def test_a_codexlensignore_that_appears_above_the_root_is_noticed(root):
    write(root, "app/a.py", "app/a.sql")
    follower = Follower(root / "app")
    write(root, files={".codexlensignore": "*.sql"})
    assert follower.update().removed == ["a.sql"]
    write(root, files={".codexlensignore": "app"})
    assert follower.update().removed == ["a.py"]
    (root / ".codexlensignore").unlink()
    assert set(follower.update().changed) == {"a.py", "a.sql"}


def test_a_repository_opens_although_a_folder_around_it_ignores_it(root):
    write(root, "vendor/lib/a.py", "vendor/lib/a.sql", files={".codexlensignore": "vendor\n*.sql"})
    commit(root / "vendor/lib")
    assert listed(root / "vendor/lib") == {"a.py"}


@posix_only
@pytest.mark.parametrize("in_git", [False, True])
@pytest.mark.parametrize("name", [".codexlensignore", ".gitignore"])
def test_an_ignore_file_may_be_a_link(root, tmp_path, name, in_git):
    write(root, "a.py", "db/a.sql")
    write(tmp_path, files={"shared": "*.sql"})
    (root / name).symlink_to(tmp_path / "shared")
    if in_git:
        git(root, "init")
    follower = Follower(root)
    assert follower.files == {name, "a.py"}
    write(tmp_path, files={"shared": "*.py"})
    follower.update()
    assert follower.files == {name, "db/a.sql"}


@pytest.fixture(params=["missing", "fails", "fails silently", "refuses", "foreign owner"])
def break_git(request, root, tmp_path):
    """Makes git unusable in some way, and returns the function that repairs it."""
    fault, patch = request.param, pytest.MonkeyPatch()
    if fault.startswith("fails") and os.name != "posix":
        pytest.skip("needs a shell")
    if fault == "foreign owner" and (os.name != "posix" or os.geteuid() != 0):
        pytest.skip("only root can give a folder away")

    def break_it():
        if fault == "missing":
            patch.setenv("PATH", "")
            return patch.undo
        if fault == "refuses":
            shutil.copy(root / ".git/config", tmp_path / "config")
            git(root, "config", "core.repositoryformatversion", "99")
            return lambda: shutil.copy(tmp_path / "config", root / ".git/config")
        if fault == "foreign owner":
            os.chown(root, 12345, 12345)
            return lambda: os.chown(root, 0, 0)
        error = "echo 'xcrun: error: invalid active developer path' >&2" if fault == "fails" else ""
        script = f'#!/bin/sh\n[ -e "$0.repaired" ] && exec "{shutil.which("git")}" "$@"\n{error}\nexit 1\n'
        write(tmp_path, files={"bin/git": script})
        (tmp_path / "bin/git").chmod(0o755)
        patch.setenv("PATH", str(tmp_path / "bin"))
        return (tmp_path / "bin/git.repaired").touch

    yield break_it
    patch.undo()


def test_every_rule_holds_without_a_working_git_and_the_list_heals(root, home, break_git):
    write(root, "pkg/a.py", "pkg/tracked.log", "out/deep/a.py")
    git(root, "init")
    git(root, "add", "pkg")
    write(root, "pkg/x.log", "pkg/local.py", "pkg/global.py")
    write(root, files={".gitignore": "*.log\nout/", ".git/info/exclude": "/pkg/local.py"})
    write(home, files={"my rules": "global.py", "more": '[Core]\n\texcludesFile = "~/my rules" # mine\n'})
    git(root, "config", "--global", "include.path", "more")
    repair = break_git()
    settle()
    followers = [Follower(root), Follower(root / "pkg")]
    assert [follower.files for follower in followers] == [{".gitignore", "pkg/a.py"}, {"a.py"}]
    assert listed(root / "out/deep") == set()
    assert not followers[0].update().changed
    repair()
    assert list(followers[0].update().changed) == ["pkg/tracked.log"]
    assert list(followers[1].update(hints={"a.py"}).changed) == ["tracked.log"]


@pytest.mark.skipif(sys.platform == "darwin", reason="its file system knows only one spelling")
@pytest.mark.parametrize(
    ("rule_file", "in_git"),
    [(".codexlensignore", False), (".gitignore", False), (".gitignore", True), (".git/info/exclude", True)],
)
@pytest.mark.parametrize(("rule_form", "disk_form"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_composed_and_decomposed_spellings_are_the_same(root, rule_file, in_git, rule_form, disk_form):
    def on_disk(*paths):
        return {unicodedata.normalize(disk_form, path) for path in paths}

    if in_git:
        git(root, "init")
    write(root, *on_disk("privé/a.py", "résumé.md", "été.txt", "à.txt", "né.py"))
    write(root, files={rule_file: unicodedata.normalize(rule_form, "privé/\nr?sumé.md\n*.txt\n!été.txt")})
    assert listed(root) - {rule_file} == on_disk("été.txt", "né.py")
