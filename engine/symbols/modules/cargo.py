"""Rust's paths: a crate's modules, Cargo's workspaces and dependencies, its registry cache and rust-src."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.languages.record import ModuleRules
from codexlens.engine.symbols.folders import ancestors, join, name_of, parent, stem_of
from codexlens.engine.symbols.modules.manifests import Table, parse_toml, string, table
from codexlens.engine.symbols.modules.system import PackageSystem
from codexlens.engine.symbols.modules.targets import Module
from codexlens.engine.symbols.modules.trees import FileTree, ProjectTree, normal, real_folder

_MANIFEST = "Cargo.toml"
_SECTIONS = ("dependencies", "dev-dependencies", "build-dependencies")
_STANDARD = ("std", "core", "alloc", "proc_macro", "test")
_RELATIVE = ("crate", "self", "super")


class _Dependency(NamedTuple):
    package: str
    version: str = ""
    folder: str | None = None


class CargoModules(PackageSystem):
    """`self` and `super` start from the importer's file, whatever inline module they stand in."""

    def __init__(self, project: ProjectTree, rules: ModuleRules) -> None:
        super().__init__(project, rules)
        self._dependencies = cache(_dependencies)

    def own(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        first, *rest = names = module.removeprefix("::").split("::")
        folder = parent(importer)
        own = folder if stem_of(importer) in self.rules.folder_files else importer.removesuffix(".rs")
        if names == ["super"]:  # Nearly always a test module, which imports the file that it is in.
            return
        if first == "crate":
            yield from self._in_crate(tree, self._crate_root(tree, importer), rest)
        elif first in _RELATIVE:
            for _ in range(names.count("super")):
                own = parent(own)
            yield from tree.below(own, [name for name in names if name not in _RELATIVE], self.rules)
        else:
            for base in (own, folder) if not rest or name_of(folder) == "tests" else (own,):
                yield from tree.below(join(base, first), rest, self.rules)
            dependency = self._dependencies(tree, parent(importer)).get(first, _Dependency(first))
            packages = self._packages if tree is self.project else {}
            for package in (
                dependency.folder,
                packages.get(_crate_name(dependency.package)),
                packages.get(first),
            ):
                if package is not None:
                    yield from self._in_crate(tree, _library_file(tree, package), rest)

    def installed(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        first, *rest = module.removeprefix("::").split("::")
        dependencies = self._dependencies(tree, parent(importer))
        # A crate may name its library otherwise than its package, as md-5 does md5.
        alike = (each for name, each in dependencies.items() if name.replace("_", "") == first)
        if first in _STANDARD:
            name, roots = first, _standard_roots(first)
        elif dependency := dependencies.get(first) or next(alike, None):
            name, roots = dependency.package, self._roots(dependency, "" if tree.library else importer)
        else:
            return
        for root in roots:
            library = self.project.open_library(name, root)
            yield from self._in_crate(library, _library_file(library, ""), rest)

    def library_name(self, module: str) -> str:
        first = module.removeprefix("::").partition("::")[0]
        return "" if first in _RELATIVE else first

    def aliases(self, path: str) -> Iterator[str]:
        for name, file in self._library_files:
            if parent(file) == parent(path):  # Beside a crate's top file, no import names the folder.
                yield name if file == path else stem_of(path)

    def _in_crate(self, tree: FileTree, root_file: str, names: Sequence[str]) -> Iterator[Module]:
        if names:
            yield from tree.below(join(parent(root_file), names[0]), names[1:], self.rules)
        if tree.is_file(root_file):
            yield tree.module(root_file, names)

    def _crate_root(self, tree: FileTree, importer: str) -> str:
        if stem_of(importer) in self.rules.root_files:
            return importer
        usual = (join(top, f"{name}.rs") for top in ancestors(importer) for name in self.rules.root_files)
        declared = (_library_file(tree, top) for top in tree.manifests_above(importer, _MANIFEST, parse_toml))
        holding = (file for file in declared if importer.startswith(parent(file)))
        return next(filter(tree.is_file, (*usual, *holding)), importer)

    def _roots(self, dependency: _Dependency, importer: str) -> list[Path]:
        """Return the folders of a dependency's locked version, or else of any, the likeliest first."""
        locks = self.project.manifests_above(importer or _MANIFEST, "Cargo.lock", _parse_lock)
        versions = next(iter(locks.values()), {}).get(dependency.package, ["[0-9]*"])
        compatible = re.search(r"(?:0\.)*\d+", dependency.version)
        start = f"{dependency.package}-{compatible[0] if compatible else ''}."
        package = re.sub(r"[^\w-]", "_", dependency.package)
        home = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo").resolve()
        patterns = [f"{package}-{version}" for version in versions]
        found = [path for each in patterns for path in home.glob(f"registry/src/*/{each}")]
        for vendor in (self.project.root / folder / "vendor" for folder in locks):
            found += [path for each in (*patterns, package) for path in vendor.glob(each)]
        found.sort(key=lambda path: (path.name.startswith(start), _numbers(path.name)), reverse=True)
        return [path for path in found if real_folder(path) == path]

    @cached_property
    def _packages(self) -> dict[str, str]:
        """The folder of each package in the project, by its own name and by its library's."""
        return {
            _crate_name(name): parent(path)
            for path in reversed(self.project.named(_MANIFEST))
            for section in ("package", "lib")
            if (name := string(table(self.project.manifest(path, parse_toml), section).get("name")))
        }

    @cached_property
    def _library_files(self) -> set[tuple[str, str]]:
        """Each name by which some package knows one of the project's, with that one's top file."""
        folders = set(self._packages.items())
        for path in self.project.named(_MANIFEST):
            for name, dependency in self._dependencies(self.project, parent(path)).items():
                folder = dependency.folder or self._packages.get(_crate_name(dependency.package))
                folders |= set() if folder is None else {(name, folder)}
        return {(name, _library_file(self.project, folder)) for name, folder in folders}


def _dependencies(tree: FileTree, inner: str) -> dict[str, _Dependency]:
    """Return the dependencies of the package around a folder, by the names that its code uses."""
    manifests = tree.manifests_above(join(inner, _MANIFEST), _MANIFEST, parse_toml)
    folder, manifest = next(iter(manifests.items()), ("", {}))
    top = next((at for at, each in manifests.items() if "workspace" in each), folder)
    found = {}
    for part in (manifest, *table(manifest, "target").values()):
        for name, value in (item for section in _SECTIONS for item in table(part, section).items()):
            is_inherited = table(value).get("workspace")
            entry = table(manifests[top], "workspace", "dependencies").get(name) if is_inherited else value
            relative = string(table(entry).get("path"))
            found[_crate_name(name)] = _Dependency(
                string(table(entry).get("package")) or name,
                string(table(entry).get("version", entry)),
                normal(join(top if is_inherited else folder, relative)) if relative else None,
            )
    return found


def _library_file(tree: FileTree, package: str) -> str:
    declared = string(table(tree.manifest(join(package, _MANIFEST), parse_toml), "lib").get("path"))
    return normal(join(package, declared or "src/lib.rs"))


def _standard_roots(crate: str) -> list[Path]:
    home = Path(os.environ.get("RUSTUP_HOME") or Path.home() / ".rustup")
    toolchains = sorted(home.glob("toolchains/*"), reverse=True)  # This puts `stable` first.
    sources = [
        top / "lib/rustlib/src/rust/library" for top in (*toolchains, Path("/usr"), Path("/usr/local"))
    ]
    if chosen := os.environ.get("RUST_SRC_PATH"):
        sources.insert(0, Path(chosen))
    return list(filter(None, (real_folder(source / crate) for source in sources)))


def _parse_lock(text: str) -> Table:
    """Read each package's versions from a Cargo.lock."""
    versions: Table = {}
    for name, version in re.findall(r'(?m)^name = "(.+)"\nversion = "([\w.+-]+)"', text):
        versions.setdefault(name, []).append(version)
    return versions


def _crate_name(package: str) -> str:
    return package.replace("-", "_")


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]
