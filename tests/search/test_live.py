"""Searching as someone types."""

import threading
from queue import Queue

import pytest

from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.api.errors import Cancelled, UsageError
from codexlens.engine.workspace.live_search import LiveSearch

OPTIONS = SearchOptions()
TIMEOUT = 60


class Session:
    """A live search whose query "slow" runs until it is let go, and whose answers are their queries."""

    def __init__(self):
        self.started, self.delivered = Queue(), Queue()
        self.let_go = threading.Event()
        self.interrupted = None
        self.live = LiveSearch(self.search, self.delivered.put)

    def search(self, query, options, cancel):
        self.started.put(query)
        if query.startswith("slow"):
            self.let_go.wait(TIMEOUT)
            self.interrupted = cancel.is_set()
            if query == "slow but obedient":
                raise Cancelled
        return str(1 / 0) if query == "bug" else query

    def begin(self, query):
        self.live.submit(query, OPTIONS)
        assert self.started.get(timeout=TIMEOUT) == query

    def next(self):
        return self.delivered.get(timeout=TIMEOUT)


@pytest.fixture
def session():
    session = Session()
    yield session
    session.live.close()


@pytest.mark.parametrize("first", ["slow", "slow but obedient"])
def test_keys_during_a_search_interrupt_it_and_become_one_more(session, first):
    session.begin(first)
    numbers = [session.live.submit(query, OPTIONS) for query in ("a", "ab", "abc")]
    session.let_go.set()
    delivery = session.next()
    assert (delivery.number, delivery.answer, session.interrupted) == (numbers[-1], "abc", True)
    assert list(session.started.queue) == ["abc"]


def test_clearing_supersedes_too(session):
    session.begin("slow")
    session.live.clear()
    session.let_go.set()
    session.begin("later")
    assert session.next().answer == "later"


def test_a_key_after_a_pause_is_not_debounced_and_the_next_ones_are(session):
    live = LiveSearch(session.search, session.delivered.put, debounce=10 * TIMEOUT)
    live.submit("a", OPTIONS)
    assert session.next().answer == "a"
    live.submit("ab", OPTIONS)
    live.close()
    assert list(session.started.queue) == ["a"]


def test_a_bug_in_one_search_does_not_end_the_session(session):
    session.begin("bug")
    assert session.next().error.code == "internal"
    session.begin("next")
    assert session.next().answer == "next"


def test_a_real_project(project):
    delivered = Queue()
    live = LiveSearch(project.search, delivered.put)
    live.submit("foo(", SearchOptions(mode="regex"))
    assert isinstance(delivered.get(timeout=TIMEOUT).error, UsageError)
    live.submit("getAuthToken", OPTIONS)
    assert delivered.get(timeout=TIMEOUT).answer.results[0].path == "web/client.ts"
    live.close()
