"""Help, wrong usage and failures."""

import shlex
import shutil
import subprocess

import pytest

from codexlens import __version__
from codexlens.app.cli.catalogue import COMMANDS
from codexlens.app.cli.parser import parse_arguments
from tests.cli.running import ask, run

EVERY = [([command.name], command) for command in COMMANDS] + [
    ([command.name, action.name], action) for command in COMMANDS for action in command.actions
]


def test_version():
    assert run("--version") == (0, f"codexlens {__version__}\n", "")


def test_help_lists_every_command():
    assert all(command.name in run("--help").out for command in COMMANDS)


@pytest.mark.parametrize(("words", "command"), EVERY, ids=[" ".join(words) for words, _ in EVERY])
def test_each_command_has_examples_that_parse_and_takes_json_and_path(words, command):
    ran = run(*words, "--help")
    assert ran.status == 0
    assert "--json" in ran.out
    assert "--path" in ran.out
    assert f"examples:\n  codexlens {' '.join(words)}" in ran.out
    for example in command.examples:
        assert parse_arguments(shlex.split(example.split(" > ")[0])).run


@pytest.mark.parametrize(
    ("argv", "named"),
    [
        (["serch", "x"], "search"),
        (["search", "x", "-m", "magic"], "pure-vector"),
        (["search", "x", "--kind", "tests"], "implementation"),
        (["search", "x", "--symbol-kind", "func"], "function"),
        (["search", "x", "--page-type", "file"], "file_page"),
        (["search", "x", "--format", "csv"], "vimgrep"),
        (["search", "x", "--lang", "cobol"], "python"),
        (["search", "x", "-n", "0"], "from 1 to"),
        (["search", "x", "--weights", "1,2"], "0.4,0.3,0.3"),
        (["search", "x", "--weights", "0,0,0"], "not all 0"),
        (["search", "x", "--weights", "nan,1,1"], "three numbers"),
        (["search", "x", "--all", "--repo", "a"], "not allowed"),
        (["search", "-m", "regex", "foo("], ")"),
        (["search", "--force"], "put --"),
        (["search"], "QUERY"),
        (["search", "x", "--batch"], "stdin"),
        (["search", "x" * 70_000], "longer than"),
        (["related", "README.md"], "PATH:LINE"),
        (["init", "--mode", "slow"], "fast"),
        (["init", "-l", "cobol"], "python"),
        (["config", "set", "colour", "red"], "index_dir"),
        (["workspace", "drop"], "set-primary"),
    ],
)
def test_wrong_usage_says_what_is_valid_as_text_and_as_json(shop, argv, named):
    ran = run(*argv)
    assert (ran.status, ran.out) == (2, "")
    assert named in ran.err
    ran = run(*argv, "--json")
    assert (ran.status, ran.json["results"]) == (2, [])
    assert ran.json["error"]["code"]
    assert named in ran.json["error"]["message"]


def test_shared_flags_may_come_before_the_command(project):
    assert run("--json", "-p", project.root, "search", "Order").json["results"]
    assert "index_dir" in run("config", "--json", "show").json


@pytest.mark.parametrize("argv", [["search", "x"], ["symbol", "x"], ["refs", "x"], ["page", "."]])
def test_no_index(here, argv):
    message = "No indexed repos to search. Run 'codexlens init' first."
    assert run(*argv) == (1, "", f"codexlens: {message}\n")
    envelope = run(*argv, "--json").json
    assert (envelope["query"], envelope["results"]) == (argv[1], [])
    assert envelope["error"] == {"code": "no_index", "message": message}


@pytest.mark.parametrize("argv", [["search", "x", "-p"], ["init"], ["tui"], ["status"], ["mcp", "--root"]])
def test_a_missing_folder(here, argv):
    ran = run(*argv, "nowhere", "--json")
    assert (ran.status, ran.json["error"]["code"]) == (1, "not_found")
    assert "nowhere" in ran.err


def test_a_deleted_current_folder(project, tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    assert run("search", "Order") == (1, "", "codexlens: The current folder no longer exists.\n")
    assert "orders.py" in run("search", "Order", "-p", project.root).out


def test_a_bug_gives_a_message_and_no_traceback(shop, monkeypatch):
    monkeypatch.setattr("codexlens.engine.workspace.lens.Lens.search", lambda *_: 1 / 0)
    ran = run("search", "x", "--json")
    assert (ran.status, ran.json["error"]["code"]) == (1, "internal")
    assert "ZeroDivisionError" in ran.err


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completions_are_valid_in_their_shell(shell):
    script = ask("completions", shell)["script"]
    assert all(word in script for word in ("set-primary", "files-only", "pure-vector"))
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    subprocess.run([shell, "-n"], input=script, text=True, check=True)
