"""Sizes, wide characters, and text that a terminal or a markup parser would act on."""

import os

import pytest
from rich.cells import cell_len
from rich.text import Text

from codexlens.app.tui.widgets.fitting import cut_middle, cut_parts
from tests.systems import linux_only

DEEP = "services/billing/adapters/providers/legacy/internal/gateway/settlement.py"
HOSTILE = ["\x1b[2J", "a[b", "[/x]", "[@click=app.quit]x", "\u202e"]


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 36), (160, 40), (260, 60)])
async def test_all_five_columns_and_the_preview_are_there(make_repo, explore, size):
    root = make_repo({DEEP: "class Ledger:\n    def settle_batch(self):\n        return 'paid'\n"})
    async with explore(root, query="settle_batch", size=size) as user:
        header = next(number for number, line in enumerate(user.lines) if "Qualified Name" in line)
        assert all(name in user.lines[header] for name in ("Name", "Kind", "File", "Line"))
        assert all(
            text in user.lines[header + 1] for text in (" settle_batch ", "method", "settlement.py", " 2")
        )
        assert "return 'paid'" in user.screen


async def test_a_thin_pane_still_tells_files_of_one_name_apart(make_repo, explore):
    code = "def a_function_with_a_very_long_name():\n    return 'needle'\n"
    root = make_repo({f"home/components/{maker}/light.py": code for maker in ("xiaomi_miio", "tplink")})
    async with explore(root, query="return needle", size=(110, 20)) as user:
        pages = "\n".join(line[:44] for line in user.lines[:12])
        assert "xiaomi_miio/light.py" in pages and "tplink/light.py" in pages


async def test_the_preview_hides_in_a_low_terminal_until_it_is_wanted(shop, explore):
    async with explore(shop, query="add_tax", size=(80, 16)) as user:
        assert "1 + RATE" not in user.screen
        await user.press("tab")
        await user.until(lambda: "1 + RATE" in user.screen)


async def test_f6_zooms_the_side_with_the_focus(shop, explore):
    async with explore(shop, query="add_tax") as user:
        await user.press("f6")
        assert not user.preview.display
        await user.press("tab")
        await user.until(lambda: "1 + RATE" in user.screen and "Symbols" not in user.screen)
        await user.press("z")
        await user.until(lambda: "1 + RATE" in user.screen and "Symbols" in user.screen)


async def test_a_tiny_terminal_does_no_harm(shop, explore):
    async with explore(shop, query="add_tax", size=(12, 6)) as user:
        await user.press("down", "tab", "shift+tab", "tab", "ctrl+o", "escape")
        await user.pilot.resize_terminal(120, 36)
        await user.until(lambda: "Qualified Name" in user.screen)


async def test_cjk_text_lines_up(shop, explore):
    async with explore(shop, query="读取配置") as user:
        header, row = (line for line in user.lines if "Qualified Name" in line or " function  " in line)
        assert cell_len(header.partition("Kind")[0]) == cell_len(row.partition("function")[0])
        assert {cell_len(line) for line in user.lines} == {120}


@pytest.mark.parametrize("text", ["源码/目录/很长的名字.py", DEEP])
def test_shortening_keeps_both_ends_and_never_overflows(text):
    for width in range(cell_len(text)):
        short = cut_middle(Text(text), width).plain
        head, tail = short.split("…")
        assert text.startswith(head) and text.endswith(tail) and cell_len(short) <= max(1, width)


@pytest.mark.parametrize(
    ("width", "short"),
    [
        (34, "services/…/gateway/settlement.py"),
        (25, "…/gateway/settlement.py"),
        (16, "…/settlement.py"),
        (10, "set…ent.py"),
    ],
)
def test_a_path_loses_whole_folders_from_its_middle(width, short):
    assert cut_parts(Text(DEEP), width, "/", keep_first=True).plain == short


@pytest.mark.parametrize("text", HOSTILE)
async def test_hostile_text_is_shown_as_text(make_repo, explore, text):
    shown = text.replace("\x1b", "␛").replace("\u202e", "�")
    root = make_repo({f"{text}.md": f"# needle {text}\n\nneedle {text} here\n"})
    async with explore(root, query="needle") as user:
        assert f"{shown}.md" in user.screen and f"needle {shown} here" in user.screen
        for keys in (["ctrl+y"], ["ctrl+o"], ["escape", "f2"], ["ctrl+u"], ["ctrl+r"]):
            await user.press(*keys)
            assert shown in user.screen and "\x1b" not in user.screen
    async with explore(root, query=f"zzqq{text}", mode="symbol") as user:
        assert f"No symbols matching 'zzqq{shown}'" in user.screen


@linux_only
async def test_a_name_that_is_not_utf8_is_shown_and_opened(make_repo, explore, editor):
    name, calls = os.fsdecode(b"caf\xe9.py"), editor()
    root = make_repo({name: "def needle():\n    pass\n"})
    async with explore(root, query="needle") as user:
        await user.press("ctrl+y", "f4", "enter")
        assert "caf�.py" in user.screen
        assert calls() == [["+1", str(root / name)]]
