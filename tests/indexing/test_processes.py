"""Kills, interrupts, and several processes at once."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from codexlens.engine.api.indexing import IndexOptions
from codexlens.engine.indexing import catching_up
from codexlens.engine.workspace.index_job import IndexJob
from tests.cli.running import TIMEOUT, started
from tests.conftest import write_files
from tests.indexing.probes import (
    MANY,
    another_writer,
    eventually,
    found,
    has_ended,
    search,
    workers,
)
from tests.systems import posix_only

DIE_HALF_WAY = """
import os, pathlib, sys
from codexlens.engine.settings.config import load_config
from codexlens.engine import IndexOptions
from codexlens.engine.indexing import writing
from codexlens.engine.project.local import Project

writing._FIRST_STEP_SECONDS = 0
project = Project(pathlib.Path(sys.argv[1]), load_config())
project.index(IndexOptions(model="none"), lambda step: step.done > 200 and os.kill(os.getpid(), 9))
"""


@posix_only
def test_a_first_index_that_is_killed_resumes(make_repo, open_project):
    project = open_project(make_repo(MANY))
    assert subprocess.run([sys.executable, "-c", DIE_HALF_WAY, project.root]).returncode == -9
    assert project.indexed and not project.complete
    report = project.index()
    assert report.updated < len(MANY) - 200 and not report.notices
    assert found(project, "common") == set(MANY)


@posix_only
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_a_stopped_indexer_leaves_no_worker_and_a_usable_index(plain, stop):
    write_files(plain.root, MANY)
    with started("reindex", plain.root, start_new_session=True) as process:
        running = eventually(lambda: workers(process.pid))
        # A terminal sends Ctrl+C to the whole group.
        (os.killpg if stop == "SIGINT" else os.kill)(process.pid, signal.Signals[stop])
        _, err = process.communicate(timeout=TIMEOUT)
    assert (process.returncode, err) in ((130, b"codexlens: Interrupted.\n"), (-9, b""))
    eventually(lambda: all(map(has_ended, running)))
    assert found(plain, "common") == set(MANY)
    assert not plain.status().skipped and not plain.notices()


def test_of_two_indexers_one_writes_and_one_waits(make_repo, open_project):
    project = open_project(make_repo(MANY))
    with ExitStack() as stack:
        both = [stack.enter_context(started("init", project.root, "--no-embeddings", "--json")) for _ in "ab"]
        eventually(lambda: project.indexed)
        answer = search(project, "common")
        assert answer.freshness.stale_warning or len(answer.pages) == len(MANY)
        outputs = [process.communicate(timeout=TIMEOUT)[0] for process in both]
    reports = [json.loads(output)["projects"][0] for output in outputs]
    assert [report["files"] for report in reports] == [len(MANY)] * 2
    assert min(report["updated"] for report in reports) == 0


def test_a_reader_answers_while_another_process_writes(plain, monkeypatch):
    monkeypatch.setattr(catching_up, "MAX_WRITER_WAIT_SECONDS", 0.05)
    with another_writer(plain):
        assert found(plain, "scrypt")
        write_files(plain.root, {"new.py": "zebra = 1\n"})
        answer = search(plain, "scrypt")
        assert answer.results and answer.freshness.stale_warning
    assert found(plain, "zebra") == {"new.py"}


def test_a_search_waits_for_a_short_write(plain):
    write_files(plain.root, {"new.py": "zebra = 1\n"})
    writer = ExitStack()
    writer.enter_context(another_writer(plain))
    threading.Timer(0.1, writer.close).start()
    assert found(plain, "zebra") == {"new.py"}


def test_a_reindex_that_waited_keeps_a_choice_made_meanwhile(plain, open_project):
    waiting, go_on, outcomes = threading.Event(), threading.Event(), []

    def hold(progress):
        waiting.set()
        go_on.wait(TIMEOUT)

    with another_writer(plain):
        job = IndexJob([open_project(plain.root)], IndexOptions(), hold, outcomes.append)
        assert waiting.wait(TIMEOUT)
    plain.index(IndexOptions(languages=("go",)))
    go_on.set()
    assert job.wait(TIMEOUT) and outcomes[0][0].files == 1
