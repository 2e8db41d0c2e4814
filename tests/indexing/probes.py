"""Ways to look at an index, and to get in its way."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import psutil
import pytest

from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.api.indexing import IndexOptions
from codexlens.engine.store.database import DATABASE, WriterLock
from codexlens.engine.store.registry import index_folder
from tests.cli.running import PROGRAM, TIMEOUT, Ran

PLAIN = IndexOptions(model="none")
MANY = {f"many/file{n}.py": f"def function_{n}():\n    return 'common'\n" for n in range(400)}
"""More files than are written in one commit."""


def search(project, query, mode="exact"):
    return project.search(query, SearchOptions(mode=mode, limit=1000))


def found(project, query, mode="exact"):
    """The files in an answer, which must not be stale."""
    answer = search(project, query, mode)
    assert answer.freshness.stale_warning is None
    return {hit.path for hit in answer.results}


def skipped(project):
    return {skip.path: skip.reason for skip in project.status().skipped}


def folder_of(project):
    return index_folder(project.config, project.root)


def database_of(project):
    return folder_of(project) / DATABASE


def index_bytes(project):
    """Another process reads the files, since closing one here would drop this process's locks on it."""
    return subprocess.run(["cat", *folder_of(project).iterdir()], capture_output=True, check=True).stdout


def workers(parent=None, module="codexlens.engine.indexing.workers.serving"):
    """The workers that a process has running: by default, those that index."""
    found = []
    for child in psutil.Process(parent).children():
        try:
            found += [child] * (module in child.cmdline())
        except psutil.Error:
            continue
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def eventually(condition):
    deadline = time.monotonic() + TIMEOUT
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return value


@contextmanager
def another_writer(project):
    lock = WriterLock(folder_of(project))
    assert lock.acquire(TIMEOUT)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def full_disk(room=0):
    """No file can be written past `room` bytes."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def unprivileged():
    """The start of a command line that file permissions bind, even when root runs it."""
    if os.geteuid() != 0:
        return [PROGRAM]
    drop = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    if not shutil.which(drop[0]) or subprocess.run([*drop, "true"]).returncode:
        pytest.skip("root ignores file permissions")
    return [*drop, PROGRAM]


def run_unprivileged(*argv):
    done = subprocess.run([*unprivileged(), *argv], capture_output=True, text=True, timeout=TIMEOUT)
    return Ran(done.returncode, done.stdout, done.stderr)
