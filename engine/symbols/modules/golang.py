"""Go's imports: go.mod and go.work, vendor folders, the module cache and GOROOT."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from codexlens.engine.source.programs import find_program
from codexlens.engine.symbols.folders import ancestors, join, parent
from codexlens.engine.symbols.modules.manifests import Table
from codexlens.engine.symbols.modules.system import PackageSystem
from codexlens.engine.symbols.modules.targets import Module
from codexlens.engine.symbols.modules.trees import FileTree, normal, real_folder

_USUAL_ROOTS = ("/usr/local/go", "/usr/lib/go", "C:/Program Files/Go")


class GoModules(PackageSystem):
    """A package is found below the longest module path that its import starts with."""

    def own(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        if module.startswith("."):
            yield from tree.at(join(parent(importer), module), self.rules)
            return
        if tree is self.project:
            folders = self._folders | self._local_modules(self._manifests(importer))
            for name, rest in _splits(module):
                if name in folders:
                    yield from tree.at(join(folders[name], rest), self.rules)
            if not folders and "." in module.partition("/")[0]:
                yield from tree.at(
                    join(*module.split("/")[3:]), self.rules
                )  # Past host, owner and repository.
        for folder in ancestors(importer):
            yield from tree.at(join(folder, "vendor", module), self.rules)

    def installed(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        if self._standard and "." not in module.partition("/")[0]:
            yield from self.project.open_library("std", self._standard).at(module, self.rules)
        # The project's own requirements decide every library's version.
        manifests = self._manifests("go.mod" if tree.library else importer)
        if tree.library:
            manifests += [*self._all_manifests, ("", tree.manifest("go.mod", _parse))]
        for name, rest in _splits(module):
            for root in self._roots(name, manifests):
                yield from self.project.open_library(name, root).at(rest, self.rules)

    def library_name(self, module: str) -> str:
        return "" if module.startswith(".") else module

    def aliases(self, path: str) -> Iterable[str]:
        return [name for name, folder in self._folders.items() if folder == parent(path)]

    def _manifests(self, path: str) -> list[tuple[str, Table]]:
        """The manifests that apply to a file, each with its folder. A workspace overrides a module."""
        found = (self.project.manifests_above(path, name, _parse).items() for name in ("go.work", "go.mod"))
        return [manifest for of_name in found for manifest in of_name]

    def _local_modules(self, manifests: list[tuple[str, Table]]) -> dict[str, str]:
        """The folder of each module that is defined in the project or replaced by a part of it."""
        folders: dict[str, str] = {}
        for folder, manifest in reversed(manifests):
            replaced = manifest.get("replace", {}).items()
            folders |= {name: normal(join(folder, to[0])) for name, to in replaced if to[0].startswith(".")}
            folders |= dict.fromkeys(manifest.get("module", ()), folder)
        return folders

    def _roots(self, name: str, manifests: list[tuple[str, Table]]) -> Iterator[Path]:
        """Yield the folders that hold a required module: one that is vendored, then one in the cache."""
        replaced = [each["replace"][name] for _, each in manifests if name in each.get("replace", ())]
        for folder, manifest in manifests:
            if versions := manifest.get("require", {}).get(name):
                vendor = self.project.root / folder / "vendor"
                source = "@".join(replaced[0] if replaced else (name, versions[-1]))
                escaped = re.sub("[A-Z]", lambda capital: f"!{capital[0].lower()}", source)
                for store, path in ((vendor, name), (_module_cache(), escaped)):
                    if (root := real_folder(store / path)) and root.is_relative_to(store):
                        yield root

    @cached_property
    def _all_manifests(self) -> list[tuple[str, Table]]:
        paths = self.project.named("go.work", "go.mod")
        return [(parent(path), self.project.manifest(path, _parse)) for path in paths]

    @cached_property
    def _folders(self) -> dict[str, str]:
        return self._local_modules(self._all_manifests)

    @cached_property
    def _standard(self) -> Path | None:
        program = find_program("go")
        roots = (os.environ.get("GOROOT"), program and Path(program).resolve().parent.parent, *_USUAL_ROOTS)
        return next(filter(None, (real_folder(Path(root, "src")) for root in roots if root)), None)


def _module_cache() -> Path:
    workspace = os.environ.get("GOPATH", "").partition(os.pathsep)[0] or Path.home() / "go"
    return Path(os.environ.get("GOMODCACHE") or Path(workspace, "pkg", "mod")).resolve()


def _splits(module: str) -> Iterator[tuple[str, str]]:
    """Yield each way to split an import into a module's path and a folder in it, the longest path first."""
    for name in filter(None, ancestors(f"{module}/")):
        yield name, module[len(name) + 1 :]


def _parse(text: str) -> Table:
    """Read a go.mod or go.work: for each directive, its lines' last words by their first."""
    directives: Table = {}
    text = re.sub(r'//.*|["`]', "", text)
    for verb, block, single in re.findall(r"(?m)^[ \t]*(\w+)[ \t]*(?:\(([^)]*)\)?|(.*))", text):
        for line in (block or single).splitlines():
            if words := line.split():
                replacement = line.partition("=>")[2].split()
                if replacement or verb != "replace":
                    directives.setdefault(verb, {})[words[0]] = replacement or words[1:]
    return directives
