"""JavaScript's and TypeScript's imports: tsconfig.json, package.json and node_modules."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path

from codexlens.engine.languages.record import ModuleRules
from codexlens.engine.symbols.folders import ancestors, is_within, join, parent, stem_of
from codexlens.engine.symbols.modules.manifests import parse_json, string, strings, table
from codexlens.engine.symbols.modules.mappings import (
    CompilerOptions,
    NameMapping,
    compiler_options,
    config_at,
    exports_of,
    mappings_in,
    split_package,
    targets_of,
)
from codexlens.engine.symbols.modules.system import PackageSystem
from codexlens.engine.symbols.modules.targets import Module
from codexlens.engine.symbols.modules.trees import FileTree, ProjectTree, normal, real_folder

_MANIFEST = "package.json"
_CONFIGS = ("tsconfig.json", "jsconfig.json", "tsconfig.base.json")
_DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")
_BUILT_ENDING = r"(?:\.d\.[cm]?ts|\.[cm]?jsx?)$"
_OUTPUT_FOLDERS = r"^(?:(?:dist|build|out|lib|esm?|cjs|umd|types|typings)(?:[-.]\w+)?/)+"


class NodeModules(PackageSystem):
    """Any package.json in the project with a name is taken for a member of its workspace."""

    def __init__(self, project: ProjectTree, rules: ModuleRules) -> None:
        super().__init__(project, rules)
        self._options = cache(self._options_in)

    def own(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        if module.partition("/")[0] in (".", ".."):
            path = normal(join(parent(importer), module))
            yield from self._file(tree, path, declarations=importer.endswith(_DECLARATIONS))
            yield from self._exported(tree, path, ".")
            return
        if module.startswith("#"):
            for folder, package in tree.manifests_above(importer, _MANIFEST, parse_json).items():
                for target in targets_of(mappings_in(table(package, "imports")), module):
                    yield from self._built(tree, folder, target)
        if tree is self.project:
            yield from self._in_project(importer, module)

    def installed(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        """TypeScript is led to declarations, which have the types, and JavaScript to code."""
        name, part = split_package(module.removeprefix("node:"))
        types = f"@types/{name.removeprefix('@').replace('/', '__')}"
        found: list[Module] = []
        for package, subpath in ((name, part), (types, part), ("@types/node", join(".", name, part[2:]))):
            if root := _package_root(tree.root / importer, package):
                found += self._exported(self.project.open_library(package, root), "", subpath)
        wants_types = importer.endswith((".ts", ".tsx", ".mts", ".cts"))
        return iter(sorted(found, key=lambda each: _is_declaration(each) != wants_types))

    def library_name(self, module: str) -> str:
        name, _ = split_package(module.removeprefix("node:"))
        return "" if name in (".", "..", "~") or name.startswith(("#", "@/")) else name

    def aliases(self, path: str) -> Iterator[str]:
        for config, mapping in self._config_mappings:
            yield from self._spellings(config, mapping, path)
        for folder, package in self.project.manifests_above(path, _MANIFEST, parse_json).items():
            name = string(package.get("name"))
            exports = (each._replace(pattern=name + each.pattern[1:]) for each in exports_of(package) if name)
            for mapping in (*exports, *mappings_in(table(package, "imports"))):
                yield from self._spellings(join(folder, _MANIFEST), mapping, path)

    def _spellings(self, manifest: str, mapping: NameMapping, path: str) -> Iterator[str]:
        """Yield a word or name that an import of `path` holds if it goes through a mapping."""
        if "*" not in mapping.pattern:
            if self.project.module(path) == next(self.own(self.project, manifest, mapping.pattern), None):
                yield mapping.pattern
            return
        yield stem_of(path)
        for start, _, end in (normal(target).partition("*") for target in mapping.targets):
            if "/" in end and path.startswith(start):  # As in packages/*/src.
                yield path.removeprefix(start).partition("/")[0]

    def _in_project(self, importer: str, module: str) -> Iterator[Module]:
        project = self.project
        for options in (each for folder in ancestors(importer) for each in self._options(folder)):
            for target in targets_of(options.mappings, module):
                yield from self._built(project, "", target)
                yield from self._exported(project, normal(target), ".")
        name, part = split_package(module)
        if name in self._packages:
            yield from self._exported(project, self._packages[name], part)
        if "/" in module:  # A bundler's alias, such as @/ or ~/, usually stands for a source folder.
            path = re.sub("^[@~#]/", "", module)
            for folder in ancestors(importer):
                yield from self._file(project, join(folder, "src", path))
                yield from self._file(project, join(folder, path))

    def _exported(self, tree: FileTree, folder: str, part: str) -> Iterator[Module]:
        if package := tree.manifest(join(folder, _MANIFEST), parse_json):
            for target in targets_of(exports_of(package), part):
                yield from self._built(tree, folder, target)

    def _built(self, tree: FileTree, folder: str, target: str) -> Iterator[Module]:
        """Yield the project's source for what a build would write at a target, and then the file there."""
        path = normal(join(folder, target))
        if tree is self.project:
            for options in self._options(folder):
                if options.out_dir and is_within(path, options.out_dir):
                    source = join(folder, "src") if options.root_dir is None else options.root_dir
                    yield from self._file(tree, join(source, path[len(options.out_dir) + 1 :]))
            if folder or not tree.is_file(path):
                inner, is_output = re.subn(_OUTPUT_FOLDERS, "", normal(target))
                for source in ("src", "source", "lib", "") if is_output else ():
                    yield from self._file(tree, join(folder, source, inner))
        elif tree.is_file(path):
            yield tree.module(path)
        yield from self._file(tree, path)
        if tree.library:
            yield from self._file(tree, path, declarations=True)

    def _file(self, tree: FileTree, path: str, *, declarations: bool = False) -> Iterator[Module]:
        """TypeScript imports a.ts as a.js, so the ending of a built file does not count."""
        endings = (*_DECLARATIONS, *self.rules.endings) if declarations else self.rules.endings
        return tree.at(re.sub(_BUILT_ENDING, "", path), self.rules._replace(endings=endings))

    def _options_in(self, folder: str) -> list[CompilerOptions]:
        """Return the options of a folder's configs, and of the ones that those refer to."""
        project = self.project
        configs = [join(folder, name) for name in _CONFIGS if project.is_file(join(folder, name))]
        references = strings([project.manifest(config, parse_json).get("references") for config in configs])
        referred = (config_at(project, join(folder, reference)) for reference in references)
        beside = (config for config in referred if parent(config) == folder)
        return [compiler_options(project, config, self._packages) for config in (*configs, *beside)]

    @cached_property
    def _config_mappings(self) -> list[tuple[str, NameMapping]]:
        """Each distinct mapping of the project's configs, with a config that has it."""
        configs = {
            mapping: config
            for config in self.project.named(*_CONFIGS)
            for options in self._options(parent(config))
            for mapping in options.mappings
        }
        return [(config, mapping) for mapping, config in configs.items()]

    @cached_property
    def _packages(self) -> dict[str, str]:
        """The folder of each package in the project, by name."""
        return {
            name: parent(path)
            for path in reversed(self.project.named(_MANIFEST))
            if (name := string(self.project.manifest(path, parse_json).get("name")))
        }


def _package_root(importer: Path, package: str) -> Path | None:
    """Return the nearest installed copy of a package. A link counts only if it leads into a node_modules."""
    for folder in importer.parents:
        if root := real_folder(folder / "node_modules" / package):
            store = root.parent.parent if root.parent.name.startswith("@") else root.parent
            return root if store.name == "node_modules" else None
    return None


def _is_declaration(module: Module) -> bool:
    return module.source is not None and module.source.path.endswith(_DECLARATIONS)
