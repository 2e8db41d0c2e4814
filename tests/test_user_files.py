"""Changing the user's files loses nothing, whoever else is writing and whatever goes wrong."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from codexlens.engine import CodexlensError, update_file
from codexlens.engine.workspace.edits import add_repo, remove_repo
from codexlens.engine.workspace.members import FILE_NAME, find_workspace, outside_repos_path, read_workspace
from tests.systems import posix_only


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "files").mkdir()
    return (tmp_path / "files").resolve()


def test_writers_take_turns_and_leave_only_the_file(folder):
    def append(number):
        update_file(folder / "list", lambda content: content + b"%d\n" % number)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(append, range(12)))
    assert sorted(map(int, (folder / "list").read_text().split())) == list(range(12))
    assert os.listdir(folder) == ["list"]


@posix_only
def test_a_link_stays_a_link_and_permissions_stay(folder):
    (folder / "real").write_text("old")
    (folder / "real").chmod(0o640)
    (folder / "link").symlink_to("real")
    update_file(folder / "link", bytes.upper)
    assert (folder / "link").is_symlink()
    assert (folder / "real").read_text() == "OLD"
    assert (folder / "real").stat().st_mode & 0o777 == 0o640


def test_a_full_disk_loses_nothing(folder, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder / "list").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CodexlensError, match="No space left"):
        update_file(folder / "list", bytes.upper)
    assert (folder / "list").read_text() == "old"
    assert os.listdir(folder) == ["list"]


@pytest.mark.parametrize("inside", [True, False])
def test_repos_added_at_once_are_all_kept(folder, inside):
    roots = [(folder if inside else folder.parent) / f"r{number}" for number in range(12)]
    for root in roots:
        root.mkdir()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda root: add_repo(folder, root), roots))
    assert set(read_workspace(folder).usable.values()) == set(roots)


def test_an_edit_starts_from_the_file_as_it_is_now(folder):
    for name in "ab":
        (folder / name).mkdir()
    add_repo(folder, folder / "a")
    earlier = read_workspace(folder)
    add_repo(folder, folder / "b")
    remove_repo(earlier, "a")
    assert list(read_workspace(folder).repos) == ["b"]
    with pytest.raises(CodexlensError, match="Unknown repo alias: a"):
        remove_repo(earlier, "a")


@pytest.mark.parametrize("damaged", [b'{"/a": ["/b"', b"[]", b'{"/a": 1}', b"\xff\xfe\xff"])
def test_damaged_records_are_reported_and_never_overwritten(folder, damaged):
    (folder.parent / "other").mkdir()
    outside_repos_path().parent.mkdir(parents=True, exist_ok=True)
    outside_repos_path().write_bytes(damaged)
    with pytest.raises(CodexlensError, match=r"workspaces\.json is damaged"):
        add_repo(folder, folder.parent / "other")
    assert outside_repos_path().read_bytes() == damaged
    assert find_workspace(folder) is None


@posix_only
def test_a_workspace_file_that_is_a_link_is_not_written_through(folder):
    (folder / FILE_NAME).symlink_to(folder.parent / "elsewhere")
    with pytest.raises(CodexlensError, match="link"):
        add_repo(folder, folder)
    assert not (folder.parent / "elsewhere").exists()
