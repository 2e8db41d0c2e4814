"""Workspaces: the file, what a command covers, and searching several repos."""

import shlex
import shutil
import threading

import pytest

from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.project.local import Project
from codexlens.engine.workspace.lens import Lens
from codexlens.engine.workspace.members import FILE_NAME
from tests.cli.running import TIMEOUT, ask, paths, run, run_process

API = {
    "lib/tokens.py": 'def refresh_token():\n    """Renew a token."""\n',
    "app.py": "from lib.tokens import refresh_token\n",
}
WEB = {"app.py": "def refresh_tokens_later():\n    return 'token'\n", "view.py": "def render():\n    pass\n"}


@pytest.fixture
def folder(make_repo, tmp_path, monkeypatch):
    make_repo(API, name="work/api")
    make_repo(WEB, name="work/frontend", git=True)
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


@pytest.fixture
def work(folder):
    ask("workspace", "add", "api")
    ask("workspace", "add", "frontend", "--alias", "web")
    ask("init")
    return folder


def searched(*argv):
    return ask("search", "token", *argv)["index"]["root"]


def repos(*argv):
    return {row["repo"] for row in ask("search", *argv)["results"]}


def test_the_first_repo_is_the_primary_until_another_is_set(work):
    listed = ask("workspace", "list")["repos"]
    assert [(repo["alias"], repo["primary"], repo["state"]) for repo in listed] == [
        ("api", True, "indexed"),
        ("web", False, "indexed"),
    ]
    assert searched() == str(work / "api")
    ask("workspace", "set-primary", "web")
    assert searched() == str(work / "frontend")
    assert ask("workspace", "remove", "frontend")["primary"] == "api"
    assert "frontend" not in run("workspace", "list").out


def test_what_a_command_covers(work, monkeypatch):
    assert (
        searched("--repo", "web")
        == ask("search", "token repo:web")["index"]["root"]
        == str(work / "frontend")
    )
    assert run("search", "token", "--no-workspace", "--json").json["error"]["code"] == "no_index"
    assert (
        len(ask("reindex")["projects"])
        == len(ask("init", ".")["projects"])
        == len(ask("status")["projects"])
        == 2
    )
    monkeypatch.chdir(work / "frontend")
    assert searched() == str(work / "frontend")
    assert repos("token", "--all") == repos("token repo:all") == {"api", "web"}
    assert ask("search", "token -repo:web")["index"]["root"] == str(work / "api")
    assert len(ask("reindex")["projects"]) == 1


def test_a_member_is_found_from_its_subfolder_before_it_is_indexed(folder, monkeypatch):
    ask("workspace", "add", "api")
    monkeypatch.chdir(folder / "api/lib")
    assert ask("init")["projects"][0]["root"] == str(folder / "api")
    assert set(paths(ask("search", "refresh_token", "-p", "."))) == {"lib/tokens.py"}


def test_a_repo_that_is_not_a_member_is_searched_itself(work, make_repo, monkeypatch):
    monkeypatch.chdir(make_repo(API, name="work/other", git=True))
    ask("init")
    assert searched() == str(work / "other")


def test_all_keeps_exact_symbols_on_top_and_labels_everything(work):
    ask("workspace", "set-primary", "web")
    envelope = ask("search", "refresh_token", "--all")
    first = envelope["results"][0]
    assert (first["name"], first["repo"], first["root"]) == ("refresh_token", "api", str(work / "api"))
    assert envelope["exact_match"] is True
    assert "note" not in envelope
    assert {"path": "app.py", "repo": "api"} in envelope["candidates"]
    assert {"path": "app.py", "repo": "web"} in envelope["candidates"]
    assert run("search", "refresh_token", "--all").out.startswith("Repo ")
    assert "Repo" not in run("search", "refresh_token").out
    files = ask("search", "token", "--all", "-f")["files"]
    assert (
        {"api/app.py", "frontend/app.py"}
        <= set(files)
        == set(run("search", "token", "--all", "-f").out.split())
    )


def test_all_fuses_by_rank_and_keeps_both_groups_within_the_limit(work):
    rows = ask("search", "refresh_token", "--all", "-n", "4")["results"]
    assert [row["type"] for row in rows] == ["symbol", "symbol", "page", "page"]
    assert {(row["repo"], row["score"]) for row in rows[2:]} == {("api", 1.0), ("web", 1.0)}
    assert ask("search", "-m", "regex", "token", "--all", "-n", "3")["results"][2]["score"] == round(
        61 / 62, 4
    )


def test_all_keeps_notes_and_hints_only_where_all_agree(work):
    assert "grep_hint" not in ask("search", "-m", "exact", "render", "--all")
    nothing = ask("search", "zqxwvk", "--all")
    assert nothing["note"]
    assert shlex.split(nothing["grep_hint"])[-2:] == [str(work / "api"), str(work / "frontend")]
    assert paths(ask("search", "lib/tokens.py", "--all")) == ["lib/tokens.py"]


def test_all_reports_the_worst_freshness(work, monkeypatch):
    monkeypatch.setattr("codexlens.engine.indexing.catching_up.MAX_CATCH_UP_FILES", 0)
    (work / "frontend/new.py").write_text("pass\n")
    index = ask("search", "token", "--all")["index"]
    assert index["index_behind"] is True
    assert index["stale_warning"].startswith("web: ")


@pytest.mark.parametrize("spoil", [shutil.rmtree, lambda root: ask("clean", root)])
def test_a_repo_that_fails_is_named_and_the_others_answer(work, spoil):
    spoil(work / "frontend")
    ran = run("search", "token", "--all", "--json")
    assert {row["repo"] for row in ran.json["results"]} == {"api"}
    assert ran.json["warnings"][0].startswith("web ")
    assert run("search", "token", "--repo", "web").status == 1


def test_init_goes_on_after_a_repo_that_fails(folder):
    (folder / "empty").mkdir()
    for name in ("empty", "api"):
        ask("workspace", "add", name)
    ran = run("init", "--json")
    assert (ran.status, [project["root"] for project in ran.json["projects"]]) == (1, [str(folder / "api")])
    assert "empty" in ran.json["error"]["message"]


@pytest.mark.parametrize(
    "argv", [["search", "x", "--repo", "wbe"], ["search", "x repo:wbe"], ["workspace", "remove", "wbe"]]
)
def test_a_wrong_alias(work, argv):
    ran = run(*argv, "--json")
    assert (ran.status, ran.json["error"]["message"]) == (2, "Unknown repo alias: wbe")
    assert "api, web" in ran.err


def test_all_without_a_workspace_covers_the_project(project):
    assert ask("search", "Order", "--all", "-p", project.root)["results"]


def test_browsing_reaches_the_members(work):
    assert ask("symbol", "render")["index"]["root"] == str(work / "frontend")
    assert ask("page", "frontend/app.py")["index"]["root"] == str(work / "frontend")
    assert paths(ask("refs", "render", "--repo", "web")) == ["view.py"]


def test_a_lens_follows_the_members_that_it_has_searched(work):
    changes = threading.Semaphore(0)
    with Lens.open() as lens:
        lens.follow(changes.release)
        hit = lens.search("render", SearchOptions(repo="web")).results[0]
        assert lens.project_at(hit.root) is lens.members["web"]
        assert all(changes.acquire(timeout=30) for _ in lens.members)  # Each reports once as it starts.
        (work / "frontend/new.py").write_text("pass\n")
        assert changes.acquire(timeout=30)


def test_edits_keep_comments(folder):
    (folder / FILE_NAME).write_text('# Ours.\n[repos]\napi = "api"  # The back end.\n')
    ask("workspace", "add", "frontend", "--alias", "web.app")
    ask("workspace", "set-primary", "web.app")
    text = (folder / FILE_NAME).read_text()
    assert "# Ours.\n" in text
    assert 'api = "api"  # The back end.\n' in text
    assert ask("workspace", "list")["primary"] == "web.app"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows(folder, encoding):
    (folder / "api").rename(folder / "café")
    text = "# Les dépôts de l'équipe\r\n[repos]\r\napi = '.\\café'\r\n"
    (folder / FILE_NAME).write_bytes(text.encode(encoding))
    listed = ask("workspace", "add", "frontend")["repos"]
    assert [repo["path"] for repo in listed] == [str(folder / "café"), str(folder / "frontend")]


def test_accented_paths_in_an_ascii_locale(folder):
    (folder / "api").rename(folder / "café")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ran = run_process("workspace", "add", "café", "--alias", "api", "--json", **locale)
    assert ran.json["repos"][0]["state"] == "not indexed"
    assert ask("workspace", "list")["repos"][0]["path"] == str(folder / "café")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('[repos]\napi = "api"\nweb = frontend\n', 3),
        ('[repos]\napi = "api"\nweb = "frontend', 3),
        ('[repos]\napi = "api"\napi = "frontend"\n', 3),
        ('[repos]\napi = "api"\n# web = 2\nweb = 3\n', 4),
        ('[repos]\nall = "api"\n', 2),
        ('[repos]\nweb.app = "frontend"\n', 2),
        ('[repos]\nweb = "work\\frontend"\n', 2),
        ('\nprimary = "web"\n[repos]\napi = "api"\n', 2),
        ('\neditor = "touch ran"\n[repos]\napi = "api"\n', 2),
        ('\n[[repos]]\npath = "api"\n', 2),
    ],
)
def test_a_broken_file_names_its_line_and_is_never_overwritten(folder, text, line):
    (folder / FILE_NAME).write_text(text)
    for argv in (["search", "x"], ["workspace", "add", "frontend"], ["workspace", "remove", "api"]):
        ran = run(*argv)
        assert ran.status == 1
        assert FILE_NAME in ran.err
        assert f"line {line}" in ran.err
    assert (folder / FILE_NAME).read_text() == text


def test_adding_refuses_what_would_be_ambiguous(folder):
    ask("workspace", "add", "api")
    assert len(ask("workspace", "add", "api")["repos"]) == 1
    assert run("workspace", "add", "frontend", "--alias", "api").status == 1
    assert run("workspace", "add", "api", "--alias", "again").status == 1
    assert run("workspace", "add", "nowhere").status == 1
    assert run("workspace", "add", "frontend", "--alias", "all").status == 2


def test_a_repo_outside_the_folder_finds_its_workspace(work, make_repo, monkeypatch):
    outside = make_repo(API, name="elsewhere")
    ask("workspace", "add", outside)
    monkeypatch.chdir(outside / "lib")
    ask("init")
    assert repos("token", "--all") == {"api", "web", "elsewhere"}


def test_a_cloned_file_cannot_reach_outside_until_the_user_adds_the_repo(folder, make_repo, private_home):
    sibling = make_repo(API, name="sibling")
    (private_home / "diary.txt").write_text("token\n")
    (folder / "link").symlink_to(sibling)
    (folder / FILE_NAME).write_text('[repos]\nhome = "~"\nup = "../sibling"\nlink = "link"\napi = "api"\n')
    ran = run("init", "--yes", "--json")
    assert [project["root"] for project in ran.json["projects"]] == [str(folder / "api")]
    assert ran.err.count("is left out") == 3
    assert run("search", "token", "--repo", "up").status == 1
    ask("workspace", "add", sibling)
    ask("init")
    assert searched("--repo", "up") == str(sibling)


def test_members_are_asked_together(work, monkeypatch):
    with Lens.open(work) as lens:
        all_asked, search = threading.Barrier(len(lens.members)), Project.search

        def search_once_all_are_asked(*arguments):
            all_asked.wait(TIMEOUT)
            return search(*arguments)

        monkeypatch.setattr(Project, "search", search_once_all_are_asked)
        answer = lens.search("e", SearchOptions(mode="regex", repo="all", limit=1000))
        assert {hit.repo for hit in answer.results} == set(lens.members)


def test_a_member_drops_quoted_text_only_if_no_member_has_it(work):
    strict = ask("search", "--all", 'token "Renew"')
    assert ({row["repo"] for row in strict["results"]}, strict.get("warnings")) == ({"api"}, None)
    assert repos("--all", 'token "nowhere"') == {"api", "web"}


def test_a_pasted_text_may_name_a_repo_that_is_no_member(work):
    assert paths(ask("search", "the token is not renewed\nwhen it ends repo:acme/shop"))[0] == "lib/tokens.py"


def test_a_list_of_files_is_counted_across_the_members(work):
    envelope = ask("search", "--all", "-f", "-n", "1", "token")
    assert (len(envelope["files"]), envelope["total"], envelope["truncated"]) == (1, 3, True)
