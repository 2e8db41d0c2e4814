"""Places, odd sources, limits and libraries."""

import json
import threading

import pytest

from codexlens.engine import Cancelled, CodexlensError, IndexOptions, Location, Project, UsageError
from codexlens.engine.languages.scopes import parsing
from tests.cli.running import run

SOURCE = 'def total():\n    """Adds up."""\n    return "é𝄞", total()  # See total.\n'
SITE = ".venv/lib/python3.11/site-packages"


@pytest.fixture
def project(indexed):
    return indexed({"a.py": SOURCE, "notes.md": "Call total.\n"}, IndexOptions(model="none"))


def test_columns_count_characters(project):
    jump = project.definition(Location(project.root, "a.py", 3, 18))
    (target,) = jump.results
    assert (jump.name, jump.resolution) == ("total", "exact")
    assert (target.line, target.column, target.signature, target.doc) == (1, 5, "def total()", "Adds up.")
    assert target.symbol_id == "a.py::total"


@pytest.mark.parametrize(
    ("place", "resolution"),
    [("a.py:2", "exact"), ("a.py:3:33", "likely"), ("notes.md:1:6", "likely"), ("a.py:3:2", "unknown")],
)
def test_places_that_are_not_on_code(project, place, resolution):
    assert project.definition(place).resolution == resolution


@pytest.mark.parametrize("place", ["a.py", "a.py:0:1", "a.py:9:1", "a.py:1:0", "a.py:1:99", ""])
def test_a_bad_place_is_refused(project, place):
    with pytest.raises(UsageError):
        project.definition(place)


def test_a_jump_can_be_cancelled(project):
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        project.definition("a.py:3:18", cancel)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_keeps_in_step_with_its_places(project, monkeypatch, tmp_path, encoding):
    (tmp_path / "places").write_bytes("a.py:3:18\r\nmissing.py:1:1\n\na.py:3:2\n".encode(encoding))
    with (tmp_path / "places").open() as places:
        monkeypatch.setattr("sys.stdin", places)
        ran = run("definition", "--batch", "-p", str(project.root))
    answers = [json.loads(line) for line in ran.out.splitlines()]
    outcomes = [each.get("resolution") or each["error"]["code"] for each in answers]
    assert outcomes == ["exact", "not_found", "bad_place", "unknown"]


def test_cycles_and_long_chains_end(check_jumps):
    chain = "Builder()" + ".add()" * 90
    check_jumps(
        {
            "a.py": f"""
from b import loop
class A(B): ...
class B(A): ...
x = y; y = x
class Endless:
    def __iter__(self): return self
for item in Endless(): item.‹unknown›gone
A().‹unknown›gone, x.‹unknown›gone, ‹unknown›loop
class Builder:
    def add(self) -> "Builder": ...
    def «build»build(self): ...
{chain}.‹build›build()
nested = {"(" * 3000}Builder(){")" * 3000}
nested.‹build›build()
""",
            "b.py": "from a import loop\n",
        }
    )


def test_a_parse_that_takes_too_long_leaves_a_guess(check_jumps, monkeypatch):
    monkeypatch.setattr(parsing, "_PARSE_SECONDS", -1)
    check_jumps({"a.py": "def «slow»slowly_parsed(): ...\n‹likely slow›slowly_parsed()\n"})


def test_jumps_go_into_a_library_and_on_from_there(indexed, tmp_path):
    project = indexed(
        {
            ".gitignore": ".venv\n",
            ".venv/pyvenv.cfg": "version = 3.11.7\n",
            f"{SITE}/wire/__init__.py": "from .core import send\n",
            f"{SITE}/wire/core.py": "def pack(): ...\ndef send():\n    return pack()\n",
            "a.py": "import wire\nwire.send()\n",
        },
        IndexOptions(model="none"),
    )
    jump = project.definition("a.py:2:6")
    (target,) = jump.results
    assert (jump.resolution, jump.library, target.external) == ("external", "wire", True)
    assert (target.root, target.path, target.line) == (project.root / SITE, "wire/core.py", 2)

    inside = Location(target.root, target.path, 3, 12)
    fresh = Project(project.root, project.config)
    assert [(each.name, each.line) for each in fresh.definition(inside).results] == [("pack", 1)]
    fresh.close()

    assert project.definition("a.py:2:6", libraries=False).results == ()
    (tmp_path / "other.py").write_text("x = 1\n")
    for place, libraries in ((inside, False), (f"{tmp_path}/other.py:1:1", True)):
        with pytest.raises(CodexlensError):
            project.definition(place, libraries=libraries)
