"""A regex search gives the same answer in worker processes as in this one, and leaves none running."""

import pytest

from codexlens.engine import Cancelled, SearchOptions
from codexlens.engine.search.regex import mode
from tests.conftest import write_files
from tests.indexing.probes import PLAIN, workers
from tests.source.teams import before_workers_start, cancel_with_stuck_workers, record_replies
from tests.source.trees import settle

SECRET = "ghp_" + "k3Jd8sLq0Zx7Vb2Nm5Tc9Rw4Ye6Ua1Hf8GpQ"
FILLER = "".join(f"value_{number} = {number}\n" for number in range(3000))
FILES = {
    **{f"pkg/m{number:02}.py": f"zebra = {number}\nother = 1\nprint(zebra)\n" for number in range(30)},
    "pkg/tall.py": f"{FILLER}zebra = '10.0.0.1'\n{FILLER}é = zebra\n",
    "pkg/secret.py": f'zebra_token = "{SECRET}"\n',
    "pkg/wide.py": "größe = zebra\r\n".encode("utf-16"),
    "tests/test_first.py": "assert zebra\n",
}


@pytest.fixture
def project(make_repo, open_project):
    project = open_project(make_repo(FILES))
    settle()
    project.index(PLAIN)
    return project


@pytest.fixture
def use_workers(monkeypatch):
    """Has workers take over after the first file. Returns a list that fills with what they reply."""

    def start():
        settings = {"_TRIAL_SECONDS": 0, "_TRIALS_WORTH_WORKERS": 0, "_BATCH_BLOCKS": 2, "MOST_WORKERS": 2}
        for name, value in settings.items():
            monkeypatch.setattr(mode, name, value)
        return record_replies(monkeypatch)

    yield start
    assert not workers(module=mode._WORKER_MODULE)


def search(project, query, limit=1000, cancel=None, **options):
    answer = project.search(query, SearchOptions(mode="regex", limit=limit, **options), cancel=cancel)
    return answer.results, answer.truncated, answer.total


def test_workers_find_the_same_lines_in_the_same_order(project, use_workers):
    def answers():
        return [
            search(project, r"\bzebra"),
            search(project, "zebra", limit=7),
            search(project, "zebra", limit=7, files_only=True),
            search(project, r"ghp_k3|= \d+$ path:m1"),
        ]

    alone = answers()
    replies = use_workers()
    assert answers() == alone
    # A search that reaches its limit ends its workers, whose last tasks then have no reply.
    scanned = [found for reply in replies if reply for found in reply if found]
    lines = [text for found in scanned for _, _, text in found]
    assert {"größe = zebra", "é = zebra"} <= set(lines)
    assert any("zebra_token" in line for line in lines) and not any(SECRET in line for line in lines)


def test_a_file_that_changes_meanwhile_is_read_as_it_is_now(project, use_workers, monkeypatch):
    use_workers()
    edit = {"pkg/m20.py": f'\n\n\nzebra_key = "{SECRET}"\n'}
    before_workers_start(monkeypatch, lambda: write_files(project.root, edit))
    hits, _, _ = search(project, "zebra")
    [hit] = [hit for hit in hits if hit.path == "pkg/m20.py"]
    assert hit.line == 4 and SECRET not in hit.snippet


def test_no_line_is_lost_if_the_workers_die(project, use_workers, monkeypatch):
    alone = search(project, "zebra")
    replies = use_workers()
    monkeypatch.setattr(mode, "_WORKER_MODULE", "codexlens.no_such_module")
    assert search(project, "zebra") == alone
    assert replies and not any(replies)


def test_cancelling_does_not_wait_for_the_workers(project, use_workers, tmp_path, monkeypatch):
    use_workers()
    cancel = cancel_with_stuck_workers(monkeypatch, mode, tmp_path)
    with pytest.raises(Cancelled):
        search(project, "zebra", cancel=cancel)
