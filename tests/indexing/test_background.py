"""Indexing on a thread, and following changes as they happen."""

import gc
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from codexlens.engine.api.errors import Cancelled, CodexlensError
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.indexing import following
from codexlens.engine.indexing.outcomes import UNDER_WAY
from codexlens.engine.store.registry import remove_index
from codexlens.engine.workspace.index_job import IndexJob
from tests.cli.running import TIMEOUT
from tests.conftest import write_files
from tests.indexing.probes import (
    MANY,
    PLAIN,
    eventually,
    folder_of,
    found,
    search,
    workers,
)


def test_a_job_reports_progress_and_then_its_reports(make_repo, open_project):
    project, steps, outcomes = open_project(make_repo(MANY)), [], []
    job = IndexJob([project], PLAIN, steps.append, outcomes.append)
    assert job.wait(TIMEOUT) and not job.running
    done = [step.done for step in steps if step.phase == "indexing"]
    assert done == sorted(done) and (steps[-1].done, steps[-1].total) == (len(MANY), len(MANY))
    assert [report.files for report in outcomes[0]] == [len(MANY)]


def test_a_job_can_be_cancelled_and_leaves_no_worker(make_repo, open_project):
    project, outcomes, cancelled = open_project(make_repo(MANY)), [], threading.Event()
    job = IndexJob([project], PLAIN, lambda _: workers() and cancelled.wait(TIMEOUT), outcomes.append)
    eventually(workers)
    job.cancel()
    cancelled.set()
    assert job.wait(TIMEOUT) and isinstance(outcomes[0], Cancelled)
    assert not workers()


def test_a_follower_tells_of_an_edit_and_keeps_one_worker(plain):
    changed = threading.Event()
    plain.follow(changed.set)
    assert changed.wait(TIMEOUT)
    seen = set()
    for name in ("zebra", "okapi"):
        changed.clear()
        write_files(plain.root, {f"new/{name}/a.py": f"{name} = 1\n"})
        assert changed.wait(TIMEOUT)
        assert found(plain, name, "regex") == {f"new/{name}/a.py"}
        seen.update(workers())
    plain.close()
    assert len(seen) == 1 and not workers()


def test_a_big_change_does_not_hold_up_a_listeners_search(plain, monkeypatch):
    changed = threading.Event()
    plain.follow(changed.set)
    assert changed.wait(TIMEOUT)
    monkeypatch.setattr(following, "MAX_WRITER_WAIT_SECONDS", TIMEOUT)
    write_files(plain.root.parent, MANY)
    (plain.root.parent / "many").rename(plain.root / "many")
    answer = search(plain, "scrypt")
    assert answer.results and answer.freshness.stale_warning == UNDER_WAY
    eventually(lambda: not search(plain, "scrypt").freshness.stale_warning)
    assert found(plain, "common") == set(MANY)


def test_a_follower_does_not_bring_a_cleaned_index_back(plain):
    plain.follow()
    assert found(plain, "scrypt")
    remove_index(plain.config, plain.root)
    write_files(plain.root, {"new.py": "zebra = 1\n"})
    with pytest.raises(CodexlensError, match="No indexed repos"):
        search(plain, "zebra")
    plain.close()
    assert not folder_of(plain).exists()


def test_polling_takes_over_where_nothing_can_be_watched(plain, monkeypatch):
    monkeypatch.setenv("WATCHFILES_FORCE_POLLING", "1")
    changed = threading.Event()
    plain.follow(changed.set)
    assert changed.wait(TIMEOUT)
    changed.clear()
    write_files(plain.root, {"new.py": "zebra = 1\n"})
    assert changed.wait(TIMEOUT)
    write_files(plain.root, {"new.py": "okapi = 1\n"})
    assert found(plain, "okapi") == {"new.py"}


@pytest.mark.skipif(sys.platform != "linux", reason="counts inotify watches")
def test_ignored_folders_are_not_watched(plain):
    def watches():
        count = 0
        for file in Path("/proc/self/fdinfo").iterdir():
            with suppress(OSError):
                count += file.read_text().count("inotify wd:")
        return count

    write_files(plain.root, {".gitignore": "node_modules\n"})
    for number in range(5000):
        (plain.root / f"node_modules/{number}").mkdir(parents=True)
    changed, before = threading.Event(), watches()
    plain.follow(changed.set)
    assert changed.wait(TIMEOUT)
    assert 0 < watches() - before < 50


def test_old_generations_do_not_wait_for_the_garbage_collector(project):
    def generations():
        return sum(type(thing) is Snapshot for thing in gc.get_objects())

    project.follow()
    gc.disable()
    try:
        before = generations()
        for number in range(6):
            write_files(project.root, {"new.py": f"zebra = {number}\n"})
            assert "new.py" in found(project, "zebra", "hybrid")
        assert generations() - before < 3
    finally:
        gc.enable()
