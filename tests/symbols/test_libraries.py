"""Imports lead into installed libraries, and to nothing else outside the project."""

import json
import os

import pytest

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.results import Result
from codexlens.engine.symbols.modules.finder import ModuleFinder
from codexlens.engine.symbols.modules.targets import SourcePath

pytestmark = pytest.mark.skipif(os.name == "nt", reason="These layouts use links")

SITE = ".venv/lib/python3.12/site-packages"
PNPM = "node_modules/.pnpm/kit@1.0.0/node_modules"
CRATES = "cargo/registry/src/index"
COMPOSER = {"packages": [{"name": "psr/log", "autoload": {"psr-4": {"Psr\\Log\\": "src"}}}]}
PROJECT = {
    ".gitignore": ".venv/\nnode_modules/\nvendor/\n",
    **dict.fromkeys(("a.py", "a.ts", "a.js", "a.go", "a.php", "src/lib.rs"), "\n"),
    "go.mod": "module a.io/a\nrequire (\nb.io/Big v1.2.0\nc.io/c v0.1.0\nup.io/up v1/../../../private\n)",
    "Cargo.toml": '[package]\nname = "a"\n[dependencies]\njson = { package = "fast-json", version = "1" }',
    "Cargo.lock": '[[package]]\nname = "fast-json"\nversion = "1.0.2"\n',
    f"{SITE}/web/__init__.py": "from .app import App\n",
    f"{SITE}/web/app.py": "class App:\n    def run(self): ...\n",
    f"{SITE}/web/notes.txt": "private\n",
    f"{PNPM}/kit/package.json": '{"exports": {".": {"import": "./out/kit.js", "types": "./out/kit.d.ts"}}}',
    **dict.fromkeys((f"{PNPM}/kit/out/kit.js", f"{PNPM}/kit/out/kit.d.ts", f"{PNPM}/dep/index.js"), "\n"),
    f"{PNPM}/dep/package.json": '{"name": "dep"}',
    "node_modules/@types/old/package.json": '{"types": "index.d.ts"}',
    "node_modules/@types/old/index.d.ts": "\n",
    "vendor/c.io/c/c.go": "\n",
    "vendor/composer/installed.json": json.dumps(COMPOSER),
    "vendor/psr/log/src/Logger.php": "\n",
}
MACHINE = (
    "python/lib/python3.12/os.py",
    "goroot/src/net/http/server.go",
    "gocache/b.io/!big@v1.2.0/sub/b.go",
    f"{CRATES}/fast-json-1.0.2/src/de.rs",
    f"{CRATES}/fast-json-1.0.9/src/de.rs",
    "rustup/toolchains/stable/lib/rustlib/src/rust/library/std/src/io/mod.rs",
    *("private/index.js", "private/os.py", "private/a.go"),
)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    top = tmp_path / "machine"
    for path in MACHINE:
        (top / path).parent.mkdir(parents=True, exist_ok=True)
        (top / path).write_text("\n")
    (top / "private/package.json").write_text('{"main": "index.js"}')
    homes = {"GOROOT": "goroot", "GOMODCACHE": "gocache", "CARGO_HOME": "cargo", "RUSTUP_HOME": "rustup"}
    for variable, folder in homes.items():
        monkeypatch.setenv(variable, str(top / folder))
    return top


@pytest.fixture
def project(browse, machine):
    project = browse({**PROJECT, ".venv/pyvenv.cfg": f"home = {machine}/python/bin\n"})
    (project.root / "node_modules/kit").symlink_to(project.root / PNPM / "kit")
    return project


def follow(project, importer, *modules, libraries=True):
    """Follow each module from where the one before it led."""
    found = []

    def read(snapshot):
        source = SourcePath(importer)
        for module in modules:
            found.append(ModuleFinder(snapshot, libraries=libraries).find(source, module))
            source = found[-1].source
            if found[-1].is_folder:
                (source,) = ModuleFinder(snapshot).files_in(source, "go")
        return Result(freshness=snapshot.freshness)

    project._read(read)
    return found[-1]


def test_an_import_leads_to_the_installed_source(project, machine):
    here = project.root
    expected = {
        ("a.py", "web.App"): here / SITE / "web/__init__.py",
        ("a.py", "web", ".app.App"): here / SITE / "web/app.py",
        ("a.py", "web", "os.getcwd"): machine / "python/lib/python3.12/os.py",
        ("a.ts", "kit"): here / PNPM / "kit/out/kit.d.ts",
        ("a.js", "kit"): here / PNPM / "kit/out/kit.js",
        ("a.js", "kit", "dep"): here / PNPM / "dep/index.js",
        ("a.ts", "old"): here / "node_modules/@types/old/index.d.ts",
        ("a.go", "net/http"): machine / "goroot/src/net/http",
        ("a.go", "b.io/Big/sub"): machine / "gocache/b.io/!big@v1.2.0/sub",
        ("a.go", "b.io/Big/sub", "c.io/c"): here / "vendor/c.io/c",
        ("src/lib.rs", "json::de::read"): machine / CRATES / "fast-json-1.0.2/src/de.rs",
        ("src/lib.rs", "std::io::Read"): machine / MACHINE[5],
        ("a.php", "Psr\\Log\\Logger"): here / "vendor/psr/log/src/Logger.php",
    }
    sources = {steps: follow(project, *steps).source for steps in expected}
    assert {steps: each and each.library.root / each.path for steps, each in sources.items()} == expected


def test_a_library_is_only_named_unless_its_source_is_asked_for_and_there(project):
    for found in (follow(project, "a.py", "web.App", libraries=False), follow(project, "a.ts", "web/part")):
        assert (found.source, found.outside) == (None, "web")


def test_only_the_source_of_a_found_library_can_be_read(project, machine):
    root = project.root / SITE
    (root / "web/link.py").symlink_to(machine / "private/os.py")
    with pytest.raises(CodexlensError):
        project.document("web/app.py", root)
    follow(project, "a.py", "web")
    (project.root / "a.py").write_text("changed = True\n")
    assert [symbol.name for symbol in project.document("web/app.py", root).symbols] == ["App", "run"]
    for path in ("web/notes.txt", "web/link.py", "../../../../a.py", str(machine / "private/os.py")):
        with pytest.raises(CodexlensError):
            project.document(path, root)
    assert not project.definitions("App")


def test_a_project_cannot_point_at_other_folders(project, machine):
    private = machine / "private"
    (project.root / "node_modules/evil").symlink_to(private)
    (project.root / ".venv/lib/python3.13").mkdir()
    (project.root / ".venv/lib/python3.13/site-packages").symlink_to(private)
    (project.root / ".venv/Lib").symlink_to(private)
    (project.root / ".venv/pyvenv.cfg").write_text(f"home = {project.root}/.venv\n")
    (machine / "gocache/up.io/up@v1").mkdir(parents=True)
    for steps in (
        ("a.js", "evil"),
        ("a.js", "kit/../../../../evil"),
        ("a.go", "up.io/up"),
        ("a.py", "absent"),
    ):
        assert follow(project, *steps).source is None
    with pytest.raises(CodexlensError):
        project.document("os.py", private)
