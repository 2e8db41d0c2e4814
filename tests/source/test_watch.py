"""The watcher misses nothing, watches only what counts, and polls when it must."""

import shutil
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from codexlens.engine.source import events, watch
from codexlens.engine.source.tree import WatchList, watch_folders
from codexlens.engine.source.watch import Watcher
from tests.source.trees import Follower, commit, git, settle, write
from tests.systems import linux_only

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="there, every drain checks everything")


@pytest.fixture
def news():
    return threading.Event()


@pytest.fixture(params=["each folder", "recursive"])
def watcher(root, news, request, monkeypatch):
    monkeypatch.setattr(watch, "_WATCHES_RECURSIVELY", request.param == "recursive")
    watcher = Watcher(root, news.set)
    watcher.watch(WatchList([root]))
    assert watcher.drain() is None
    assert news.wait(5)
    news.clear()
    yield watcher
    watcher.close()


def test_a_drain_has_every_write_that_came_before_it(watcher, root):
    assert watcher.drain() == set()
    for number in range(200):
        write(root, f"{number}.py")
        assert f"{number}.py" in watcher.drain()


def test_writes_are_announced_and_drains_are_not(watcher, root, news):
    watcher.drain()
    assert not news.wait(0.2)
    write(root, "a.py")
    assert news.wait(5)


def test_files_made_before_their_folder_is_watched_are_not_lost(watcher, root):
    follower = Follower(root)
    (root / "new").mkdir()
    follower.update(watcher.drain())
    write(root, "new/deep/a.py")
    watcher.watch(watch_folders(root, follower.known_files.fingerprints))
    assert list(follower.update(watcher.drain()).changed) == ["new/deep/a.py"]


def test_a_folder_that_is_made_again_is_watched_again(watcher, root):
    write(root, "out/a.py")
    watcher.watch(WatchList([root, root / "out", root / "already-gone"]))
    shutil.rmtree(root / "out")
    (root / "out").mkdir()
    assert "out" in watcher.drain()
    write(root, "out/b.py")
    assert "out/b.py" in watcher.drain()


def test_ignored_folders_are_not_watched_and_gits_files_are(watcher, root):
    write(
        root, "src/a.py", *(f"node_modules/{n}/a.js" for n in range(20)), files={".gitignore": "node_modules"}
    )
    commit(root)
    settle()
    follower = Follower(root)
    watch_list = watch_folders(root, follower.known_files.fingerprints)
    assert set(watch_list.folders) == {root, root / "src"}
    watcher.watch(watch_list)
    follower.update(watcher.drain())
    write(root, "node_modules/2/b.js")
    assert watcher.drain() == set()
    git(root, "add", "-f", "node_modules/1/a.js")
    assert "node_modules/1/a.js" in follower.update(watcher.drain()).changed


def test_a_burst_has_everything_checked(watcher, root):
    write(root, *(f"{number}.py" for number in range(1100)))
    assert watcher.drain() is None


@linux_only
def test_a_name_that_is_not_utf8_does_not_end_the_watch(watcher, root):
    write(root, "\udcff.py")
    hints = watcher.drain()
    assert hints is None or "\udcff.py" in hints
    write(root, "a.py")
    assert "a.py" in watcher.drain()


def test_polling_takes_over_at_the_systems_limit(root, news, monkeypatch):
    def at_the_limit(*_, **__):
        raise OSError("OS file watch limit reached.")

    monkeypatch.setattr(events, "RustNotify", at_the_limit)
    monkeypatch.setattr(watch, "_POLL_SECONDS", 0.01)
    watcher = Watcher(root, news.set)
    watcher.watch(WatchList([root]))
    for _ in range(3):
        news.clear()
        assert news.wait(5)
        assert watcher.drain() is None
    watcher.close()


def test_a_process_that_never_closes_its_watcher_exits_cleanly(root):
    script = "from pathlib import Path; from codexlens.engine.source.watch import WatchList, Watcher\n"
    script += "Watcher(Path.cwd(), lambda: None).watch(WatchList([Path.cwd()]))"
    done = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, timeout=30)
    assert (done.returncode, done.stderr, list(root.iterdir())) == (0, b"", [])


def test_a_recursive_watch_is_started_once_whatever_the_folders(root, monkeypatch):
    started, start = [], events.RustNotify

    def spy(paths, **options):
        started.append((paths[0], len(paths), options["recursive"]))
        return start(paths, **options)

    monkeypatch.setattr(events, "RustNotify", spy)
    monkeypatch.setattr(watch, "_WATCHES_RECURSIVELY", True)
    write(root, *(f"{number}/a.py" for number in range(40)))
    with closing(Watcher(root, lambda: None)) as watcher:
        watcher.watch(WatchList([root]))
        watcher.watch(WatchList([root, *root.iterdir()]))
        watcher.drain()
        write(root, "39/b.py")
        assert "39/b.py" in watcher.drain()
    assert started == [(str(root), 2, True)]


def test_a_rule_file_outside_the_root_is_followed(watcher, root, news, tmp_path):
    write(root, "a.py", "b.sql")
    write(tmp_path, "rules")
    (root / ".codexlensignore").symlink_to(tmp_path / "rules")
    follower = Follower(root)
    watcher.watch(watch_folders(root, follower.known_files.fingerprints))
    follower.update(watcher.drain())
    write(tmp_path, files={"rules": "*.sql"})
    assert follower.update(watcher.drain()).removed == ["b.sql"]
    news.clear()
    write(tmp_path, files={".codexlensignore": "*.py"})
    assert news.wait(5)
    assert follower.update(watcher.drain()).removed == ["a.py"]


def test_a_watched_project_heals_without_an_event_once_git_works(watcher, root, monkeypatch):
    write(root, "tracked.log")
    commit(root)
    write(root, files={".gitignore": "*.log"})
    settle()
    with monkeypatch.context() as without_git:
        without_git.setenv("PATH", "")
        follower = Follower(root)
        watcher.watch(watch_folders(root, follower.known_files.fingerprints))
        follower.update(watcher.drain())
    assert follower.files == {".gitignore"}
    monkeypatch.setattr(watch, "_GIT_RETRY_SECONDS", 0)
    hints = watcher.drain()
    assert (hints, list(follower.update(hints).changed)) == ({".git"}, ["tracked.log"])
