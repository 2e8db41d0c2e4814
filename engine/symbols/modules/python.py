"""Python's imports: the project's packages, its virtualenv, and Python's own library."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from codexlens.engine.languages.record import ModuleRules
from codexlens.engine.symbols.folders import ancestors, join
from codexlens.engine.symbols.modules.plain import PlainModules
from codexlens.engine.symbols.modules.targets import Module
from codexlens.engine.symbols.modules.trees import FileTree, LibraryTree, ProjectTree, real_folder

_STANDARD_FOLDERS = ("lib/python3*", "Lib")


class PythonModules(PlainModules):
    """Whatever an environment's links and settings say, only folders of Python's own layout are opened."""

    def __init__(self, project: ProjectTree, rules: ModuleRules) -> None:
        super().__init__(project, rules)
        self._environment_in = cache(self._find_environment_in)
        self._search_path = cache(_search_path_of)

    def installed(self, tree: FileTree, importer: str, module: str) -> Iterator[Module]:
        names = module.split(".")
        folders = [""] if tree.library else ancestors(importer)
        for root in self._search_path(next(filter(None, map(self._environment_in, folders)), None)):
            library = self.project.open_library(names[0], root)
            yield from library.below(names[0], names[1:], self.rules)

    def _can_start(self, start: str, importer: str, names: Sequence[str]) -> bool:
        is_source_root = self.rules.is_source_root(start)
        if self.project.is_file(join(start, "__init__.py")) and names[0] != self.project.root.name:
            return False
        if names[0] in sys.stdlib_module_names:
            return is_source_root and "/" not in start
        return self._is_in_sight(start, importer) or self.project.is_file(
            join(start, names[0], "__init__.py")
        )

    def _find_environment_in(self, folder: str) -> Path | None:
        try:
            children = [entry.path for entry in os.scandir(self.project.root / folder) if entry.is_dir()]
        except OSError:
            return None
        return next((Path(child) for child in children if os.path.exists(f"{child}/pyvenv.cfg")), None)


def _search_path_of(nearest: Path | None) -> list[Path]:
    """Return the standard library and the packages of a project's environment, or else of the active one."""
    active = (Path(os.environ[name]) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if os.environ.get(name))
    environment = real_folder(nearest) if nearest else next(active, None)
    packages = _packages_of(environment) if environment else []
    standard = _standard_library_of(environment, packages) if environment else None
    return [standard or Path(os.__file__).resolve().parent, *packages]


def _packages_of(environment: Path) -> list[Path]:
    found = (
        real_folder(path) for at in _STANDARD_FOLDERS for path in environment.glob(f"{at}/site-packages")
    )
    return [folder for folder in found if folder and folder.name == "site-packages"]


def _standard_library_of(environment: Path, packages: list[Path]) -> Path | None:
    """A virtualenv names its Python's folder as `home`. A conda environment holds its own."""
    home = re.search(r"(?m)^home *= *(.+)", LibraryTree(environment, None).text("pyvenv.cfg"))
    prefixes = (Path(home[1].strip()), Path(home[1].strip()).parent) if home else (environment,)
    layouts = [*(f"lib/{folder.parent.name}" for folder in packages), "Lib"]
    found = (real_folder(prefix / layout) for prefix in prefixes for layout in layouts)
    return next((folder for folder in found if folder and _is_standard_library(folder)), None)


def _is_standard_library(folder: Path) -> bool:
    return bool(re.fullmatch(r"python3[\w.]*|Lib", folder.name)) and os.path.isfile(folder / "os.py")
