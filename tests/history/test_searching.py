"""The `commits` mode and the `changed:` filter."""

import threading

import pytest

from codexlens.engine import Cancelled, CodexlensError, SearchOptions
from codexlens.engine.history import commit_index
from tests.cli.running import ask, run
from tests.conftest import run_git, write_files
from tests.history.repos import NO_MODEL, edit, save


@pytest.fixture
def shop(root, open_project):
    project = open_project(root)
    project.index(NO_MODEL)
    return project


@pytest.fixture
def indexed_subjects(monkeypatch):
    """The subjects of the commits that get indexed from here on."""
    seen, row = [], commit_index._row
    monkeypatch.setattr(commit_index, "_row", lambda commit: seen.append(commit.subject) or row(commit))
    return seen


def found(project, query, **options):
    return [hit.commit.subject for hit in project.search(query, SearchOptions("commits", **options)).results]


def paths(project, query, mode="auto"):
    return sorted({hit.path for hit in project.search(query, SearchOptions(mode)).results})


def databases(folder):
    return list(folder.rglob("commits.db*"))


def test_messages_are_ranked_and_come_with_their_files(shop, root):
    save(
        root, "Tidy up\n\nNothing to do with rounding, or with much else.", {".env": "A=1\n", "a.txt": "a\n"}
    )
    best, other = shop.search("rounding", SearchOptions("commits")).results
    assert (best.commit.subject, best.score, best.location.revision) == ("Round the tax", 1, best.commit.hash)
    assert [[file.path for file in hit.files] for hit in (best, other)] == [["src/pay.py"], ["a.txt"]]
    for query in ("why were the auditors upset", "audi", "audtiors", best.commit.short_hash, '"Half cents"'):
        assert found(shop, query) == ["Round the tax"]
    assert found(shop, "qqqzzz") == found(shop, 'NEAR( * " ^') == []
    cut = shop.search("rounding", SearchOptions("commits", limit=1))
    assert (len(cut.results), cut.truncated) == (1, True)


def test_filters_apply_to_a_commits_files_and_quotes_to_its_message(shop, root):
    save(root, "Explain the tax", {"README.md": "# Tax\n"})
    assert found(shop, "tax lang:python") == found(shop, "tax", path="src") == ["Round the tax"]
    assert found(shop, "tax -file:pay.py") == found(shop, 'tax -"cents"') == ["Explain the tax"]
    assert found(shop, "file:README") == ["Explain the tax", "Start"]


def test_only_new_commits_are_indexed_and_lost_ones_go(shop, root, indexed_subjects):
    assert not databases(shop.config.index_dir)
    assert len(found(shop, "")) == len(indexed_subjects) == 3
    run_git(root, "switch", "--create", "feature")
    save(root, "Add coupons")
    assert found(shop, "coupons") == ["Add coupons"]
    run_git(root, "commit", "--amend", "--allow-empty", "--message=Offer coupons")
    assert found(shop, "coupons") == ["Offer coupons"]
    run_git(root, "switch", "main")
    run_git(root, "branch", "--delete", "--force", "feature")
    run_git(root, "reflog", "expire", "--expire=now", "--all")
    run_git(root, "gc", "--prune=now")
    assert found(shop, "coupons") == []
    assert indexed_subjects[3:] == ["Add coupons", "Offer coupons"]


def test_a_cancelled_first_search_goes_on_from_where_it_was(shop, indexed_subjects, monkeypatch):
    cancel, add = threading.Event(), commit_index.CommitStore.add
    monkeypatch.setattr(commit_index, "_COMMITS_PER_TRANSACTION", 1)
    monkeypatch.setattr(commit_index.CommitStore, "add", lambda store, rows: (add(store, rows), cancel.set()))
    with pytest.raises(Cancelled):
        shop.search("tax", SearchOptions("commits"), cancel)
    assert found(shop, "tax") == ["Round the tax"]
    assert indexed_subjects == ["Start", "Round the tax", "Rename pay to billing"]


def test_deepening_a_shallow_clone_adds_the_older_commits(root, tmp_path, open_project):
    run_git(tmp_path, "clone", "--depth=1", root.as_uri(), "clone")
    clone = open_project(tmp_path / "clone")
    clone.index(NO_MODEL)
    answer = clone.search("tax", SearchOptions("commits"))
    assert (answer.results, "shallow" in answer.warnings[0]) == ((), True)
    run_git(clone.root, "fetch", "--unshallow")
    assert found(clone, "tax") == ["Round the tax"]


def test_a_project_below_the_top_has_only_its_own_commits(root, open_project):
    save(root, "Tax the docs", {"README.md": "# Tax\n"})
    save(root, "Tax both", {"README.md": "# Taxes\n", "src/a.py": "a = 1\n"})
    project = open_project(root / "src")
    project.index(NO_MODEL)
    hits = project.search("tax", SearchOptions("commits")).results
    assert {hit.title: [f.path for f in hit.files] for hit in hits} == {
        "Tax both": ["a.py"],
        "Round the tax": ["pay.py"],
    }


@pytest.mark.parametrize("start", [0, 5000])
def test_a_damaged_database_is_rebuilt(shop, start):
    found(shop, "tax")
    (database,) = databases(shop.config.index_dir)
    data = database.read_bytes()
    database.write_bytes(data[:start] + b"\xff" * (len(data) - start))
    assert found(shop, "tax") == ["Round the tax"]


def test_the_command_line_shows_moves_and_cleans_it(shop, root, tmp_path, monkeypatch, indexed_subjects):
    monkeypatch.chdir(root)
    (row,) = ask("search", "-m", "commits", "auditors")["results"]
    assert (row["type"], row["subject"], row["files"][0]["path"]) == ("commit", "Round the tax", "src/pay.py")
    assert f"{row['commit'][:10]} " in run("search", "-m", "commits", "auditors").out
    assert run("search", "-m", "commits", "-f", "start").out.split() == ["README.md", "src/pay.py"]
    shop.close()
    monkeypatch.delenv("CODEXLENS_INDEX_DIR")
    assert run("config", "set", "index_dir", shop.config.index_dir).status == 0
    assert run("config", "migrate", tmp_path / "moved").status == 0
    assert ask("search", "-m", "commits", "auditors")["results"] == [row]
    assert (len(indexed_subjects), databases(shop.config.index_dir)) == (3, [])
    ask("clean")
    assert not list((tmp_path / "moved").iterdir())


def test_changed_keeps_the_files_that_changes_lists(shop, root):
    run_git(root, "switch", "--create", "feature")
    assert paths(shop, "changed:") == []
    save(root, "Vat", {"src/vat.py": "def tax_id():\n    pass\n"})
    write_files(root, {"tax.md": "# Tax\n"})
    assert paths(shop, "changed:") == paths(shop, "tax changed:") == ["src/vat.py", "tax.md"]
    assert paths(shop, "changed:HEAD tax") == paths(shop, "(?i)tax changed:HEAD", "regex") == ["tax.md"]
    assert paths(shop, "tax -changed:") == ["src/billing.py"]
    edit(root, "src/billing.py", "EUR", "USD")
    assert paths(shop, "tax changed:HEAD", "symbol") == ["src/billing.py", "tax.md"]
    save(root, "All")
    assert paths(shop, "changed:HEAD") == []
    with pytest.raises(CodexlensError, match="nope"):
        shop.search("tax changed:nope")
