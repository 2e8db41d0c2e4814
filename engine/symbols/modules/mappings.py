"""The patterns with which tsconfig.json and package.json map a module's name to files."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codexlens.engine.symbols.folders import join, parent
from codexlens.engine.symbols.modules.manifests import Table, parse_json, string, strings, table
from codexlens.engine.symbols.modules.trees import FileTree, normal

_ENTRY_FIELDS = ("source", "types", "typings", "module", "main")


class NameMapping(NamedTuple):
    """A `*` in the pattern stands for any text, which then replaces the `*` in each target."""

    pattern: str
    targets: tuple[str, ...]


class CompilerOptions(NamedTuple):
    """What a tsconfig.json says of modules, with what it extends. Paths start from the tree's root."""

    base_url: str | None = None
    paths: tuple[NameMapping, ...] = ()
    paths_folder: str = ""
    out_dir: str | None = None
    root_dir: str | None = None

    @property
    def mappings(self) -> list[NameMapping]:
        base = self.paths_folder if self.base_url is None else self.base_url
        found = [
            NameMapping(each.pattern, tuple(join(base, to) for to in each.targets)) for each in self.paths
        ]
        return found if self.base_url is None else [*found, NameMapping("*", (join(base, "*"),))]


def targets_of(mappings: Iterable[NameMapping], name: str) -> Iterator[str]:
    """Yield where a name leads: by an exact pattern, then by those with the longest start."""
    for pattern, targets in sorted(mappings, key=lambda each: ("*" in each.pattern, -each.pattern.find("*"))):
        start, star, end = pattern.partition("*")
        if name == pattern or (star and name.startswith(start) and name[len(start) :].endswith(end)):
            yield from (target.replace("*", name[len(start) : len(name) - len(end)]) for target in targets)


def mappings_in(entries: Table) -> list[NameMapping]:
    """Read `paths`, `imports` or `exports`. Every condition of an entry counts, in its order."""
    return [NameMapping(pattern, tuple(strings(value))) for pattern, value in entries.items()]


def exports_of(package: Table) -> list[NameMapping]:
    """Return a package's entry points, as `.` and `./name`, and then the paths of all its files."""
    exports = package.get("exports")
    has_subpaths = any(key.startswith(".") for key in table(exports))
    entries = (*strings([package.get(field) for field in _ENTRY_FIELDS]), "index", "src", "lib")
    declared = mappings_in(table(exports) if has_subpaths else {".": exports})
    return [*declared, NameMapping(".", entries), NameMapping("./*", ("*", "src/*", "lib/*"))]


def compiler_options(tree: FileTree, path: str, packages: dict[str, str]) -> CompilerOptions:
    """Read a tsconfig.json. It may extend a file in one of `packages`, which has their folders by name."""
    options = CompilerOptions()
    for config in reversed(_lineage(tree, path, packages)):
        own, folder = table(tree.manifest(config, parse_json), "compilerOptions"), parent(config)
        base_url, out_dir, root_dir = (
            normal(join(folder, string(own[key]))) if key in own else inherited
            for key, inherited in (
                ("baseUrl", options.base_url),
                ("outDir", options.out_dir),
                ("rootDir", options.root_dir),
            )
        )
        options = options._replace(base_url=base_url, out_dir=out_dir, root_dir=root_dir)
        if "paths" in own:
            options = options._replace(paths=tuple(mappings_in(table(own, "paths"))), paths_folder=folder)
    return options


def config_at(tree: FileTree, path: str) -> str:
    """Return the config file that a path names, which may leave out `.json` or all of the file's name."""
    guesses = map(normal, (path, f"{path}.json", join(path, "tsconfig.json")))
    return next((guess for guess in guesses if tree.manifest(guess, parse_json)), normal(path))


def split_package(module: str) -> tuple[str, str]:
    """Split `@scope/name/part` into `@scope/name` and `./part`."""
    names = module.split("/")
    length = 2 if module.startswith("@") else 1
    return "/".join(names[:length]), "/".join([".", *names[length:]])


def _lineage(tree: FileTree, path: str, packages: dict[str, str]) -> list[str]:
    """Return a config and all that it extends, each once, the strongest first."""
    found, waiting = [], [path]
    while waiting:
        if (config := waiting.pop()) not in found:
            found.append(config)
            for base in strings(tree.manifest(config, parse_json).get("extends")):
                name, part = split_package(base)
                target = join(packages[name], part) if name in packages else join(parent(config), base)
                waiting.append(config_at(tree, target))
    return found
