"""The editor, picking, copying, marks and quickfix lists."""

import errno
import os
import shlex
import sys
from pathlib import Path

import pytest

from codexlens.app.tui.editor import editor_command
from codexlens.app.tui.line_tracking import moved_line
from codexlens.app.tui.messages import Alert
from codexlens.engine.api.errors import CodexlensError
from tests.tui.shop import TAX


async def test_typing_and_enter_at_once_opens_a_hit_for_the_whole_query(shop, explore, editor):
    calls = editor()
    async with explore(shop, query="Cart") as user:
        await user.press("ctrl+u", *"summarise", "enter")
        assert calls() == [["+1", str(shop / "shop/report.py")]]
        assert (user.here, user.explorer.bar.value) == ("shop/report.py:1", "summarise")


async def test_e_edits_at_the_cursor(shop, explore, editor):
    calls = editor()
    async with explore(shop) as user:
        await user.read("shop/cart.py:12")
        await user.press("down", "down", "e")
        assert calls() == [["+14", str(shop / "shop/cart.py")]]
        assert user.here == "shop/cart.py:14"


async def test_an_editor_with_its_own_window_is_not_waited_for(shop, explore, editor):
    calls = editor("code")
    async with explore(shop, query="add_tax") as user:
        await user.press("enter")
        await user.until(calls)
        assert calls() == [["-g", f"{shop / 'shop/tax.py'}:6"]]


@pytest.mark.parametrize("name", ["-c", "$(x).py", "a b;c.py", "{line}.py"])
async def test_a_name_is_passed_as_a_name(make_repo, explore, editor, name):
    calls, root = editor(), make_repo({name: "needle\n"})
    async with explore(root, query="needle") as user:
        await user.press("enter")
        assert calls() == [["+1", str(root / name)]]


async def test_editor_trouble_is_a_message(shop, explore, editor, monkeypatch):
    async with explore(shop, query="add_tax") as user:
        monkeypatch.setenv("EDITOR", "/missing")
        await user.press("enter")
        editor(body="sys.exit(3)")
        await user.press("enter")
        assert "Editor not found: /missing" in user.messages
        assert "vim ended with status 3" in user.messages
        assert user.app.return_code is None


@pytest.mark.parametrize(
    ("name", "arguments", "in_terminal"),
    [
        *((name, "+7 FILE", True) for name in ("vi", "vim", "nvim", "nano", "emacs", "micro", "unheard-of")),
        ("hx", "FILE:7", True),
        *((name, "-g FILE:7", False) for name in ("code", "cursor")),
        *((name, "FILE:7", False) for name in ("subl", "zed")),
        *((name, "--line 7 FILE", False) for name in ("idea", "pycharm.sh", "goland64.exe")),
        ("xed", "--line 7 FILE" if sys.platform == "darwin" else "FILE +7", False),
    ],
)
def test_each_editor_is_told_the_line_its_own_way(editor, tmp_path, name, arguments, in_terminal):
    editor(name)
    file = tmp_path / "a.py"
    command = editor_command(None, file, 7)
    assert list(command.argv[1:]) == [word.replace("FILE", str(file)) for word in arguments.split()]
    assert command.in_terminal == in_terminal


def test_the_config_comes_before_visual_then_editor_then_the_path(editor, tmp_path, monkeypatch):
    def chosen(configured=None):
        program, *options = editor_command(configured, tmp_path, 1).argv[:-2]
        return [Path(program).name, *options]

    for name in ("nano", "my editor", "micro", "emacs"):
        editor(name)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert chosen() == ["emacs"]
    monkeypatch.setenv("VISUAL", "nano -w")
    assert chosen() == ["nano", "-w"]
    assert chosen("my editor") == ["my editor"]
    assert chosen(shlex.join(["my editor", "-x"])) == ["my editor", "-x"]
    monkeypatch.delenv("VISUAL")
    monkeypatch.delenv("EDITOR")
    assert chosen() == ["micro"]
    with pytest.raises(CodexlensError, match="Cannot read the editor setting"):
        chosen("vim '")


async def test_pick_gives_the_location_from_the_current_folder(shop, explore, monkeypatch):
    monkeypatch.chdir(shop / "web")
    async with explore(shop, pick=True) as user:
        await user.press(*"add_tax", "enter")
    assert user.app.return_value == [f"{Path('../shop/tax.py')}:6"]


async def test_a_location_and_a_snippet_are_copied(shop, explore):
    async with explore(shop, query="add_tax") as user:
        await user.press("ctrl+y")
        assert user.app.clipboard == f"{Path('shop/tax.py')}:6"
        await user.press("f3")
        assert user.app.clipboard.splitlines() == (shop / "shop/tax.py").read_text().splitlines()[5:]


async def test_a_toast_keeps_a_long_command_on_one_line(shop, explore):
    command = f"vim -q /{'folder/' * 10}quickfix.txt"
    async with explore(shop, toasts=True) as user:
        user.explorer.receive(Alert(f"Open the list with: {command}"))
        await user.until(lambda: "Open the list" in user.screen)
        assert command in user.screen


async def test_marks_outlast_the_query_and_are_exported_outside_the_repo(shop, explore):
    async with explore(shop, query="^RATE", mode="regex") as user:
        quickfix = user.explorer.handoff.quickfix_file
        await user.press("ctrl+s")
        await user.search("def (add|total)\\(")
        await user.press("ctrl+s", "ctrl+s", "ctrl+s", "f4")
        assert "2 marked" in user.screen and "●" in "".join(user.lines[:-2])
        assert quickfix.read_text().splitlines() == [
            f"{shop / 'shop/tax.py'}:3:1:RATE = 0.2",
            f"{shop / 'shop/cart.py'}:12:5:def add(self, price):",
        ]
        assert str(quickfix) in user.messages and not quickfix.is_relative_to(shop)
        await user.press("f8", "f4")
        assert [line.split(":")[-4] for line in quickfix.read_text().splitlines()] == ["12", "16"]


def test_the_editor_is_never_taken_from_the_current_folder(editor, tmp_path, monkeypatch):
    editor("vim")
    monkeypatch.chdir(tmp_path / "bin")
    monkeypatch.setenv("PATH", os.pathsep.join([".", ""]))
    with pytest.raises(CodexlensError, match="Editor not found"):
        editor_command("vim", tmp_path, 1)


async def test_no_export_harms_an_earlier_list(shop, explore, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with explore(shop, query="^RATE", mode="regex") as user:
        await user.press("f4")
        first = user.explorer.handoff.quickfix_file
        await user.search("def ")
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full_disk)
            await user.press("f4")
        assert "No space left" in user.messages
    async with explore(shop, query="class ", mode="regex") as user:
        await user.press("f4")
        assert "class Cart" in user.explorer.handoff.quickfix_file.read_text()
    assert first.read_text() == f"{shop / 'shop/tax.py'}:3:1:RATE = 0.2\n"


async def test_a_mark_follows_an_edit_and_a_rename_but_not_to_an_old_copy(shop, explore):
    (shop / "copy.py").write_text(TAX)
    async with explore(shop, query="shop/tax.py:8") as user:
        marks = user.explorer.results.marks

        def marked():
            return [(row.location.path, row.location.line) for row in marks.rows]

        await user.press("ctrl+s")
        (shop / "shop/tax.py").write_text("import math\n\n" + TAX)
        await user.until(lambda: marked() == [("shop/tax.py", 10)])
        (shop / "shop/tax.py").rename(shop / "shop/levy.py")
        await user.until(lambda: marked() == [("shop/levy.py", 10)])
        await user.press("f4")
        assert user.explorer.handoff.quickfix_file.read_text().startswith(f"{shop / 'shop/levy.py'}:10:")
        (shop / "shop/levy.py").unlink()
        await user.until(lambda: marked() == [])


@pytest.mark.parametrize(
    ("new", "line"),
    [
        (["top", "one", "total = price + tax", "three", "four"], 3),
        (["one", "added", "total = price + taxes", "three", "four"], 3),
        (["one", "three", "four", "total = price + tax"], 4),
        (["if x:", "  one", "  total = price + tax", "  three"], 3),
        (["one", "three", "four"], 2),
    ],
    ids=["pushed down", "reworded", "moved", "indented", "deleted"],
)
def test_a_line_is_found_again(new, line):
    assert moved_line(["one", "total = price + tax", "three", "four"], new, 2) == line
