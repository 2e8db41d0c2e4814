"""The editor, picking, copying, marks and quickfix lists."""

import shlex
from pathlib import Path

import pytest

from codexlens.app.tui.editor import editor_command
from codexlens.app.tui.history import state_folder
from codexlens.app.tui.messages import Alert
from codexlens.engine.api.errors import CodexlensError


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
        *((name, "--line 7 FILE", False) for name in ("xed", "idea", "pycharm.sh", "goland64.exe")),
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
    quickfix = state_folder(shop) / "quickfix.txt"
    async with explore(shop, query="^RATE", mode="regex") as user:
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
