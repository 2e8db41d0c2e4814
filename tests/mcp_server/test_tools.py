"""What the five tools answer."""

import json
import os

from codexlens.engine.api.vocabulary import MODE_ALIASES, MODES
from tests.cli.running import ask, paths
from tests.mcp_server.serving import serving


async def test_the_tools_are_listed_briefly_with_typed_and_described_arguments(sample):
    async with serving(sample, mode="legacy") as server:
        listed = await server.client.list_tools()
        instructions = server.client.instructions
    arguments = {tool.name: tool.input_schema["properties"] for tool in listed.tools}
    assert arguments.keys() == {
        *(
            "codex_lens",
            "search_codebase",
            "get_symbol",
            "get_context",
            "get_answer",
            "get_map",
            "get_history",
            "find_references",
        ),
    }
    assert len(json.dumps(listed.model_dump(mode="json", by_alias=True, exclude_none=True))) < 8000
    assert all(name in instructions for name in arguments.keys() - {"codex_lens"})
    for field in (field for fields in arguments.values() for field in fields.values()):
        assert isinstance(field["type"], str) and field["description"] and "anyOf" not in field
    assert arguments["codex_lens"]["limit"]["default"] == 20
    assert arguments["search_codebase"]["limit"]["default"] == 5
    assert set(MODES) <= set(arguments["search_codebase"]["mode"]["enum"])


async def test_a_search_returns_the_envelope_of_the_command_line(project):
    def command_line(*argv):
        return ask("search", "-p", project.root, *argv)

    async with serving(project.root) as server:
        for mode in (*MODES, *MODE_ALIASES):
            found = await server.call("search_codebase", query="session", mode=mode)
            assert found["results"]
            assert found == command_line("session", "-m", mode, "-n", 5)
        for name, value in (("kind", "test"), ("symbol_kind", "class"), ("page_type", "decision")):
            found = await server.call("search_codebase", pattern="session user", limit=3, **{name: value})
            assert found == command_line("session user", "-n", 3, f"--{name.replace('_', '-')}", value)

        found = await server.call("codex_lens", action="search", query="sign in", mode="semantic")
        assert found == command_line("sign in", "-m", "pure-vector", "-n", 20)
        found = await server.call("codex_lens", action="search_files", query="password", languages=["ts"])
        assert found["files"] == ["web/client.ts"]
        found = await server.call("codex_lens", action="search", query="password", path="web")
        assert found == ask("search", "password", "-p", project.root / "web", "-n", 20)


async def test_from_a_search_to_source_and_context(project):
    async with serving(project.root) as server:
        (row, *_) = (await server.call("search_codebase", query="authenticate_user"))["results"]
        source = await server.call("get_symbol", symbol_id=row["symbol_id"])
        context = await server.call("get_context", targets=["src/shop/auth.py", row["symbol_id"], "zqxwvk"])
    assert (source["start_line"], source["end_line"]) == (15, 19)
    assert source["source"].splitlines()[-1] == "    return Session(user)"
    page, symbol, missing = context["results"]
    assert page["summary"] == "Signing users in and checking their passwords."
    assert row["symbol_id"] in [entry["symbol_id"] for entry in page["outline"]]
    assert symbol["signature"].startswith("def authenticate_user(user, password)")
    assert "shop.orders.checkout" in [use["enclosing"] for use in symbol["uses"]]
    assert missing["error"]["code"] == "not_found"


async def test_get_answer_cites_real_lines_within_its_budget(project):
    async with serving(project.root) as server:
        for budget in (300, 6000):
            answer = await server.call("get_answer", question="how is a password checked?", max_chars=budget)
            assert 0 < sum(len(citation["text"]) for citation in answer["citations"]) <= budget
            assert answer["citations"][0]["path"] == "src/shop/auth.py"
            cited = []
            for citation in answer["citations"]:
                lines = (project.root / citation["path"]).read_text().splitlines()
                assert citation["text"] == "\n".join(lines[citation["start_line"] - 1 : citation["end_line"]])
                cited += [
                    (citation["path"], n) for n in range(citation["start_line"], citation["end_line"] + 1)
                ]
            assert len(cited) == len(set(cited))


async def test_bad_arguments_are_tool_errors_that_help(project):
    async with serving(project.root) as server:
        assert "pure-vector" in await server.refusal("search_codebase", query="x", mode="magic")
        assert "implementation" in await server.refusal("search_codebase", query="x", kind="tests")
        assert "Unknown repo alias: web" in await server.refusal("search_codebase", query="x", repo="web")
        assert "limit" in await server.refusal("search_codebase", query="x", limit=0)
        assert "query" in await server.refusal("search_codebase")
        assert "foo(" in await server.refusal("search_codebase", query="foo(", mode="regex")
        assert "No such folder" in await server.refusal("codex_lens", query="x", path="a\0b")
        assert "search_files" in await server.refusal("codex_lens", action="delete")
        assert "search_codebase" in await server.refusal("get_symbol", symbol_id="README.md::nothing")
        assert "Nothing matches" in await server.refusal("get_context", targets=["a\0b"])
        unknown = await server.refusal("search_codebase", query="x", folder="web")
        assert "Unknown argument: folder" in unknown and "path, language" in unknown
        assert "get_symbol" in await server.refusal("read_file")
        assert (await server.call("search_codebase", query="Order", kind=None))["results"]


async def test_path_and_language_narrow_searches_and_never_the_index(project):
    async with serving(project.root) as server:
        report = await server.call("codex_lens", action="init", languages=["json"])
        for narrowing in ({"path": "web"}, {"language": "ts"}):
            assert set(paths(await server.call("search_codebase", query="password", **narrowing))) == {
                "web/client.ts"
            }
            answer = await server.call("get_answer", question="send a password", **narrowing)
            assert {citation["path"] for citation in answer["citations"]} == {"web/client.ts"}
    assert report["projects"][0]["files"] == project.status().files > 1
    assert project.definitions("authenticate_user")


async def test_text_is_paths_and_numbered_lines_and_the_best_hit_has_its_source(project):
    source = (project.root / "src/shop/auth.py").read_text().splitlines()
    numbered = "\n".join(f"{number}: {source[number - 1]}".rstrip() for number in range(15, 20))
    whole = f"src/shop/auth.py::authenticate_user\n{numbered}"
    async with serving(project.root) as server:
        found = await server.text("search_codebase", query="authenticate_user")
        assert found.startswith(whole) and found.count("src/shop/auth.py::authenticate_user") == 1
        for target in ("authenticate_user", "src/shop/auth.py:17"):
            assert await server.text("get_symbol", symbol_id=target) == whole
        assert (
            await server.text("get_symbol", symbol_id="src/shop/auth.py:15-19")
            == f"src/shop/auth.py\n{numbered}"
        )
        assert "lines 1 to" in await server.refusal("get_symbol", symbol_id="src/shop/auth.py:900-901")

        lines, data = await server.both("search_codebase", query="session", mode="regex", limit=100)
        as_ripgrep = "\n".join(f"{row['path']}:{row['line']}:{row['snippet']}" for row in data["results"])
        assert len(data["results"]) > 3 and len(lines) < len(as_ripgrep)
        assert all(f"{row['line']}:{row['snippet']}" in lines.split("\n") for row in data["results"])
        assert (await server.text("get_map")).startswith("src/shop/")


async def test_a_name_that_is_not_utf8_can_be_passed_back(make_repo):
    async with serving(make_repo({os.fsdecode(b"caf\xe9.py"): "def brew():\n    pass\n"})) as server:
        await server.call("codex_lens", action="init")
        found = await server.call("search_codebase", query="brew")
        assert paths(found)[0] == r"caf\xe9.py"
        assert (
            "def brew"
            in (await server.call("get_symbol", symbol_id=found["results"][0]["symbol_id"]))["source"]
        )
        assert "Nothing matches" in await server.refusal("get_symbol", symbol_id=r"caf\xe9.py::stir")
