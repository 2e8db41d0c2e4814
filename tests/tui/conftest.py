"""An explorer on a small indexed repository, and an editor that records how it was called."""

import json
import os
import subprocess
import sys
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from codexlens.app.tui.app import ExplorerApp
from codexlens.engine.settings.config import load_config
from codexlens.engine.workspace.lens import Lens
from tests.tui.driving import User
from tests.tui.shop import FILES, TAX, TEST


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "TEXTUAL_THEME", "VISUAL", "EDITOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")


@pytest.fixture
def shop(make_repo, monkeypatch):
    root = make_repo(FILES, git=True, name="shop")
    monkeypatch.chdir(root)
    return root


def git(root, *arguments):
    who = {"NAME": "Ada", "EMAIL": "ada@example.org", "DATE": "2024-05-06T07:08:09+00:00"}
    fixed = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in who.items()}
    subprocess.run(["git", *arguments], cwd=root, env=os.environ | fixed, check=True, capture_output=True)


@pytest.fixture
def branch(make_repo, monkeypatch):
    """The shop on a branch that rounds the tax, with one more line that is not committed."""
    root = make_repo({**FILES, "tests/test_tax.py": TEST}, name="shop")
    git(root, "init", "-b", "main")
    git(root, "add", ".")
    git(root, "commit", "-m", "Open the shop")
    git(root, "switch", "-c", "rounding")
    rounded = TAX.replace("amount * (1 + RATE)", "round(amount * (1 + RATE), 2)")
    (root / "shop/tax.py").write_text(rounded)
    git(root, "commit", "-am", "Round tax to cents\n\nTills cannot take less.")
    (root / "shop/tax.py").write_text(rounded.replace("0.2", "0.25"))
    monkeypatch.chdir(root)
    return root


@pytest.fixture
def explore():
    """Opens the explorer on a folder. `config` overrides keys of the config."""

    @asynccontextmanager
    async def run(root, *, indexed=True, size=(120, 36), config=None, settle=True, toasts=False, **options):
        with Lens.open(root, config=replace(load_config(), **(config or {}))) as lens:
            for project in lens.to_index if indexed else ():
                project.index()
            async with ExplorerApp(lens, **options).run_test(size=size, notifications=toasts) as pilot:
                user = User(pilot)
                if settle:
                    await user.settle()
                yield user
                assert "Unexpected error" not in user.messages

    return run


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """Installs an editor of a given name as $EDITOR. What it returns lists the arguments of each call."""

    if os.name != "posix":
        pytest.skip("the editor is a script with a shebang")

    def install(name="vim", body=""):
        program, log = tmp_path / "bin" / name, tmp_path / f"{name}.log"
        program.parent.mkdir(exist_ok=True)
        log.touch()
        record = f"with open({str(log)!r}, 'a') as log: print(json.dumps(sys.argv[1:]), file=log)"
        program.write_text(f"#!{sys.executable}\nimport json, os, sys\n{body}\n{record}\n")
        program.chmod(0o755)
        monkeypatch.setenv("EDITOR", str(program))
        return lambda: [json.loads(line) for line in log.read_text().splitlines()]

    return install
