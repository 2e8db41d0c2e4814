"""Programs come from PATH's absolute folders, and never from the current one."""

import os
import sys

import pytest

from codexlens.engine.source.programs import find_program
from tests.source.trees import write
from tests.systems import posix_only


def make_programs(root, *paths):
    write(root, *paths)
    for path in paths:
        (root / path).chmod(0o755)


@pytest.fixture(autouse=True)
def search_path(root, monkeypatch):
    monkeypatch.chdir(root)
    monkeypatch.setenv("PATH", os.pathsep.join([".", "", "tools", str(root / "bin")]))


@posix_only
def test_relative_folders_of_the_path_are_passed_over(root):
    make_programs(root, "vim", "tools/vim", "nano", "bin/vim")
    write(root, "bin/nano")
    assert find_program("vim") == str(root / "bin/vim")
    assert find_program("nano") is None
    assert find_program(str(root / "nano")) == str(root / "nano")


def test_on_windows_a_program_has_one_of_the_listed_endings(root, monkeypatch):
    make_programs(root, "code.exe", "bin/code", "bin/code.cmd")
    monkeypatch.setenv("PATHEXT", ".EXE;.CMD;")
    monkeypatch.setattr(sys, "platform", "win32")
    assert find_program("code") == find_program("code.cmd") == str(root / "bin/code.cmd")
