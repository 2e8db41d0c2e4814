"""Each call reads one state of the index on a connection of its own, and answers in plain data."""

import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from codexlens.engine import Cancelled, Lens, SearchOptions
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.indexing.session import WriteSession
from codexlens.engine.store.database import WriterLock
from codexlens.engine.store.registry import index_folder
from tests.conftest import let_stamps_settle


@pytest.fixture
def held_refs(project, monkeypatch):
    """Starts a `refs` that stops at its first check for cancelling, until the test lets it go on."""
    inside, go_on, cancel = threading.Event(), threading.Event(), threading.Event()
    check_cancel = Snapshot.check_cancel

    def pause(snapshot):
        if snapshot.cancel is cancel:
            inside.set()
            go_on.wait()
        check_cancel(snapshot)

    monkeypatch.setattr(Snapshot, "check_cancel", pause)
    with ThreadPoolExecutor(1) as thread:
        call = thread.submit(project.refs, "authenticate_user", cancel=cancel)
        assert inside.wait(60)
        yield call, go_on, cancel
        go_on.set()


def test_a_slow_read_holds_up_neither_other_reads_nor_updates(project, held_refs):
    call, go_on, _ = held_refs
    (project.root / "later.py").write_text("def added_later():\n    return authenticate_user\n")
    assert [symbol.path for symbol in project.definitions("added_later")] == ["later.py"]
    assert not call.done()
    go_on.set()
    paths = {use.path for use in call.result().references}
    assert paths and "later.py" not in paths


def test_a_slow_read_can_be_cancelled(held_refs):
    call, go_on, cancel = held_refs
    cancel.set()
    go_on.set()
    with pytest.raises(Cancelled):
        call.result()


def test_every_result_is_data_that_says_how_fresh_it_is(project):
    symbols = project.definitions("authenticate_user")
    path = symbols[0].path
    results = [
        *(project.search("auth", SearchOptions(mode)) for mode in ("hybrid", "symbol", "path", "regex")),
        project.related(path, symbols[0].line),
        symbols,
        project.sources(symbols),
        project.refs("authenticate_user"),
        project.document(path),
        project.page(path),
        project.overview(),
        project.status(),
    ]
    for result in results:
        assert pickle.loads(pickle.dumps(result)) == result
        assert result.freshness.root == project.root


def test_a_stale_warning_stays_with_its_result(project, monkeypatch):
    with monkeypatch.context() as behind:
        behind.setattr("codexlens.engine.indexing.catching_up.MAX_CATCH_UP_FILES", 0)
        with Lens.open(str(project.root)) as lens:
            (project.root / "later.py").write_text("def added_later(): pass\n")
            stale = lens.project.definitions("authenticate_user")
            let_stamps_settle()
            lens.project.index()
            fresh = lens.project.definitions("authenticate_user")
    assert stale.freshness.stale_warning and not fresh.freshness.stale_warning


def test_answers_wait_only_once_for_a_writer_that_keeps_its_lock(project, monkeypatch):
    waits, wait = [], WriteSession.wait

    def counted_wait(session):
        waits.append(threading.current_thread())
        wait(session)

    monkeypatch.setattr("codexlens.engine.indexing.following.MAX_WRITER_WAIT_SECONDS", 1)
    monkeypatch.setattr(WriteSession, "wait", counted_wait)
    writer = WriterLock(index_folder(project.config, project.root))
    assert writer.acquire()
    (project.root / "later.py").write_text("def added_later(): pass\n")
    project.follow()
    while threading.current_thread() not in waits:
        assert project.lines("README.md").freshness.stale_warning
    waits.clear()
    assert project.lines("README.md").freshness.stale_warning
    assert threading.current_thread() not in waits
    writer.release()
    assert list(project.lines("later.py")) == ["def added_later(): pass"]
