"""Uses are the same whether worker processes find them or this one does, and no worker is left running."""

import pytest

from codexlens.engine import Cancelled, UseOptions
from codexlens.engine.symbols.uses import reading
from tests.conftest import write_files
from tests.indexing.probes import PLAIN, workers
from tests.source.teams import before_workers_start, cancel_with_stuck_workers, record_replies

USER = '''\
from store import Shelf, load


def use_{number}(shelf: Shelf, other):
    """Calls load."""
    shelf.count()
    other.count()
    return load()
'''
FILES = {
    "store.py": "class Shelf:\n    def count(self): ...\n\n\ndef load(): ...\n",
    "bin.py": "class Bin:\n    def count(self): ...\n",
    **{f"users/u{number}.py": USER.format(number=number) for number in range(7)},
    "users/u3_renames.py": "from store import load as fetch\n\nfetch()\n",
    "users/u4_takes_over.py": "from users.u3_renames import fetch\n\nfetch()\n",
    "users/u5_beside_bin.py": "from bin import Bin\n\n\ndef sort(thing):\n    thing.count()\n",
    "notes.md": "Call load first.\n",
}


@pytest.fixture
def project(browse):
    return browse(FILES)


@pytest.fixture
def use_workers(monkeypatch):
    """Has workers take over after the first file. Returns a list that fills with their replies."""

    def start():
        settings = {
            "_TRIAL_FILES": 1,
            "_FEWEST_FILES_FOR_WORKERS": 1,
            "_SECONDS_WORTH_WORKERS": 0,
            "_BATCH_FILES": 3,
            "MOST_WORKERS": 2,
        }
        for name, value in settings.items():
            monkeypatch.setattr(reading, name, value)
        return record_replies(monkeypatch)

    yield start
    assert not workers(module=reading._WORKER_MODULE)


def test_workers_find_the_same_uses_in_the_same_order(project, use_workers):
    def answers():
        return [project.refs("load"), project.refs("Shelf.count"), project.callers("store.py::load")]

    alone = answers()
    by_name, by_type, _ = alone
    assert "users/u4_takes_over.py" in {each.path for each in by_name.references}
    assert "have no known type" in " ".join(by_type.notes)
    replies = use_workers()
    assert answers() == alone
    assert replies and all(replies)


def test_a_tree_is_read_in_one_process(project, use_workers):
    replies = use_workers()
    assert project.callers("load", 2).results
    project.callers("load", options=UseOptions(role="test"))
    assert not replies


def test_a_file_that_changes_meanwhile_is_read_as_it_is_now(project, use_workers, monkeypatch):
    use_workers()
    edit = {"users/u6.py": "\n\nfrom store import load\n\ndef again():\n    load()\n"}
    before_workers_start(monkeypatch, lambda: write_files(project.root, edit))
    found = [each for each in project.refs("load").references if each.path == "users/u6.py"]
    assert [(each.line, each.enclosing and each.enclosing.name) for each in found] == [
        (3, None),
        (6, "again"),
    ]


def test_workers_leave_it_to_the_caller_if_the_index_has_moved_on(
    project, open_project, use_workers, monkeypatch
):
    def add_a_file():
        write_files(project.root, {"other.py": "unrelated = 1\n"})
        open_project(project.root).index(PLAIN)

    alone = project.refs("load")
    replies = use_workers()
    before_workers_start(monkeypatch, add_a_file)
    assert project.refs("load") == alone
    assert replies and not any(replies)


def test_no_use_is_lost_if_the_workers_die(project, use_workers, monkeypatch):
    alone = project.refs("load")
    replies = use_workers()
    monkeypatch.setattr(reading, "_WORKER_MODULE", "codexlens.no_such_module")
    assert project.refs("load") == alone
    assert replies and not any(replies)


def test_cancelling_does_not_wait_for_the_workers(project, use_workers, tmp_path, monkeypatch):
    use_workers()
    cancel = cancel_with_stuck_workers(monkeypatch, reading, tmp_path)
    with pytest.raises(Cancelled):
        project.refs("load", cancel=cancel)


def test_a_listener_that_fails_leaves_no_worker(project, use_workers):
    def listen(found):
        if found[0].path == "users/u2.py":
            raise LookupError

    replies = use_workers()
    with pytest.raises(LookupError) as failure:  # Its traceback keeps the search alive.
        project.refs("load", on_found=listen)
    assert failure.traceback and replies and not workers(module=reading._WORKER_MODULE)
