"""Finding the project's files that a path from anywhere may stand for."""

import os
import posixpath
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.pasted.installs import SITE_PACKAGES, Install, InstallLayout
from codexlens.engine.store.rows import File

_PYTHON_ROOTS = ("", "src", "lib", "python")
_PYTHON_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")


class Ending(NamedTuple):
    """A file, and how many of its path's last parts it shares with a written path."""

    file: File
    shared: int

    @property
    def is_whole(self) -> bool:
        return self.shared > self.file.path.count("/")


def slashed(written: str) -> str:
    """A path or a URL as a path with forward slashes. One from the top of a disk starts with a slash."""
    path = re.sub(r"^[a-z-]+://[^/]*", "", written.replace("\\", "/"))
    path = posixpath.normpath(re.sub(r"^/?[A-Za-z]:(?=/)|^~(?=/)", "", path))
    return re.sub(r"^(?:\.\./)+|^\.\.\.[^/]*/", "", path)  # Lua cuts the start of a long path to "...".


def path_inside(root: Path, written: str) -> str | None:
    """The path from the root of a file on this machine, if it lies below it."""
    path = os.path.expanduser(re.sub(r"^file://(?:/(?=[A-Za-z]:))?", "", written).replace("\0", ""))
    if not os.path.isabs(path) or path.startswith(("\\\\", "//")):
        return None
    real = Path(os.path.realpath(path))
    return real.relative_to(root).as_posix() if real.is_relative_to(root) and os.path.isfile(real) else None


def longest_endings(snapshot: Snapshot, path: str) -> list[Ending]:
    """The files that share most of the path, the likeliest first. Letter case only settles ties."""
    *folders, ending = path.lower().split("/")
    files, shared = snapshot.cached(_files_by_name).get(ending, []), 1
    for folder in reversed(folders):
        ending = f"{folder}/{ending}"
        if not (longer := [file for file in files if f"/{file.path.lower()}".endswith(f"/{ending}")]):
            break
        files, shared = longer, shared + 1
    return sorted(
        (Ending(file, shared) for file in files),
        key=lambda ending: (
            not ending.is_whole,
            not path.endswith(ending.file.path),
            not ending.file.is_main,
            ending.file.path.count("/"),
        ),
    )


def package_folder(snapshot: Snapshot, install: Install) -> str | None:
    """If an installed file is a copy of this very project's, the folder from which its path starts here."""
    if install.layout is SITE_PACKAGES:
        endings = longest_endings(snapshot, install.path)
        paths = (
            ending.file.path for ending in endings if f"/{ending.file.path}".endswith(f"/{install.path}")
        )
        folders = (path.removesuffix(install.path) for path in paths)
        return next((folder for folder in folders if _is_python_root(snapshot, folder)), None)
    if not install.layout.manifest:
        return None
    packages = snapshot.generation.caches.get(install.layout, lambda: _packages(snapshot, install.layout))
    if not packages and install.package.rpartition("/")[2].lower() == snapshot.root.name.lower():
        return ""
    return packages.get(install.package)


def declares_package(snapshot: Snapshot, file: File, package: str) -> bool:
    """Folders need not follow packages in Kotlin, Scala and C#, and Scala may name one in several steps."""
    declared = re.findall(r"(?m)^[ \t]*(?:package|namespace) +(?!object )([\w.`]+)", snapshot.text(file))
    names = [name.replace("`", "") for name in declared]
    if not names:
        return not package or f"/{file.path}".rpartition("/")[0].endswith("/" + package.replace(".", "/"))
    return package in names or package == ".".join(names)


def _is_python_root(snapshot: Snapshot, folder: str) -> bool:
    if f"{folder}__init__.py" in snapshot.files:
        return False
    has_manifest = any(folder + name in snapshot.files for name in _PYTHON_MANIFESTS)
    return has_manifest or posixpath.basename(folder.removesuffix("/")) in _PYTHON_ROOTS


def _packages(snapshot: Snapshot, layout: InstallLayout) -> dict[str, str]:
    """The folder of each package that the project declares, with its last slash."""
    return {
        name[1]: path[: path.rfind("/") + 1]
        for path, file in snapshot.files.items()
        if path.endswith(layout.manifest) and (name := re.search(layout.declaration, snapshot.text(file)))
    }


def _files_by_name(snapshot: Snapshot) -> dict[str, list[File]]:
    by_name = defaultdict(list)
    for path, file in snapshot.files.items():
        by_name[path.rpartition("/")[2].lower()].append(file)
    return by_name
