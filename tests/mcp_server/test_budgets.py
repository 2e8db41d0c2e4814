"""Every answer fits its budget, and a cut one leads on to the rest."""

import json
import re

from hypothesis import given, strategies as st

from codexlens.app.mcp.passages import Extent, passage
from tests.conftest import run_git
from tests.mcp_server.serving import serving

BODY = "".join(f"    total += {number} * weight_of_parcel\n" for number in range(1500))
LONG_LINE = f"    label = '{'fragile ' * 60}'\n"
FILES = {
    "big.py": f"def weigh_parcels():\n{BODY}"
    + "".join(f"def step_{number}(): pass\n" for number in range(500)),
    "label.py": f'def print_label():\n    """Print a fragile label."""\n{LONG_LINE}',
}


def within(budget, text, data):
    return max(len(text), len(json.dumps(data, ensure_ascii=False))) <= budget


async def test_cut_answers_fit_and_lead_on(make_repo):
    root = make_repo({"README.md": "Parcels\n"}, git=True)
    for path, content in FILES.items():
        (root / path).write_text(content)
    run_git(root, "switch", "--create", "parcels")
    run_git(root, "add", ".")
    run_git(root, "commit", "--message", "Weigh parcels")
    async with serving(root) as server:
        await server.call("codex_lens", action="init")

        pieces, target = [], "weigh_parcels"
        while target:
            text, data = await server.both("get_symbol", symbol_id=target)
            assert within(24_000, text, data) and data.get("truncated", False) == ("[Cut" in text)
            pieces.append(data["source"])
            target = data.get("truncated") and re.search(r"rest: (\S+)\]", text)[1]
        assert len(pieces) > 1 and "\n".join(pieces) + "\n" == f"def weigh_parcels():\n{BODY}"

        lines, offset = [], 0
        while offset is not None:
            arguments = {"query": "def step", "mode": "regex", "limit": 1000, "offset": offset}
            text, data = await server.both("search_codebase", **arguments)
            assert within(24_000, text, data)
            lines += [row["line"] for row in data["results"]]
            offset = int(re.search(r"offset=(\d+)", text)[1]) if data.get("truncated") else None
        assert lines == list(range(1502, 2002))

        for tool, arguments in (
            ("get_context", {"targets": ["big.py"] * 20}),
            ("get_history", {"target": "big.py", "patch": True}),
            ("get_history", {"base": "main", "patch": True}),
        ):
            text, data = await server.both(tool, **arguments)
            assert within(24_000, text, data) and "[Cut" in text and "big.py" in text
            assert data.get("truncated") or all(row["truncated"] for row in data["results"])

        text, data = await server.both("get_answer", question="weight of a parcel", max_chars=300)
        assert data["citations"][0]["truncated"] and data["citations"][0]["rest"][0] in text
        assert LONG_LINE.rstrip() in await server.text("get_answer", question="print a fragile label")


def characters(lines, extent):
    """Each character's place in some lines. Column 0 stands for the start of a line, so empty ones count."""
    return [
        (number, column)
        for number in range(extent.first, extent.last + 1)
        for column in range(len(lines[number - 1]) + 1)
        if (number > extent.first or extent.start_column <= 1 or column >= extent.start_column)
        and (number < extent.last or not extent.end_column or column <= extent.end_column)
    ]


@given(
    st.lists(st.text("ab", max_size=90), min_size=1, max_size=6),
    st.integers(1, 99),
    st.integers(0, 6),
    st.integers(0, 90),
)
def test_a_passage_and_what_it_leaves_out_make_the_whole(lines, room, line, column):
    wanted = Extent(1, len(lines))
    part = passage(lines, wanted, room, line, column)
    places = [place for extent in (part.shown, *part.left_out) for place in characters(lines, extent)]
    assert sorted(places) == characters(lines, wanted) and len(part.text) <= room
    shown = (lines[number - 1][column - 1] for number, column in characters(lines, part.shown) if column)
    assert "".join(part.lines) == "".join(shown)
