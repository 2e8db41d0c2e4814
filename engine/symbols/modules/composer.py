"""PHP's libraries, which Composer installs in vendor/."""

from collections.abc import Iterator

from codexlens.engine.symbols.folders import join
from codexlens.engine.symbols.modules.manifests import parse_json, string, strings, table
from codexlens.engine.symbols.modules.plain import PlainModules
from codexlens.engine.symbols.modules.targets import Module
from codexlens.engine.symbols.modules.trees import FileTree, real_folder


class ComposerModules(PlainModules):
    """Each installed package says in which of its folders a namespace starts."""

    def own(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        if module.endswith(".php"):  # `require` takes a path, unlike `use`.
            return self._by_path(tree, importer, module.removesuffix(".php"))
        return super().own(tree, importer, module)

    def installed(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        name = module.removeprefix("\\")
        near = "composer.json" if tree.library else importer
        for folder, listing in self.project.manifests_above(
            near, "vendor/composer/installed.json", parse_json
        ).items():
            packages = listing.get("packages")
            for package in map(table, packages if isinstance(packages, list) else ()):
                root = self.project.root / folder / "vendor" / string(package.get("name"))
                for namespace, starts in table(package, "autoload", "psr-4").items():
                    if (
                        name.startswith(namespace)
                        and real_folder(root) == root
                        and root.is_relative_to(self.project.root)
                    ):
                        library = self.project.open_library(string(package.get("name")), root)
                        for start in strings(starts):
                            yield from library.at(
                                join(start, *name[len(namespace) :].split("\\")), self.rules
                            )
