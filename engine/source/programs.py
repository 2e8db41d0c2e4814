"""Finds programs without ever looking in the current folder, which may be an untrusted repository."""

import os
import sys


def find_program(name: str) -> str | None:
    """Return the path of the program `name`, or None if there is none.

    A bare name is looked for in the absolute folders of PATH. Unlike `shutil.which`, this passes over
    entries such as "." and does not try the current folder first on Windows. A name with a folder in it
    is taken as the program's path.
    """
    folders = [""] if os.path.dirname(name) else filter(os.path.isabs, os.get_exec_path())
    for folder in folders:
        for file_name in _file_names(name):
            program = os.path.join(folder, file_name)
            if os.path.isfile(program) and os.access(program, os.X_OK):
                return os.path.abspath(program)
    return None


def _file_names(name: str) -> list[str]:
    """Return the names that the program's file may have: on Windows, it has one of PATHEXT's endings."""
    if sys.platform != "win32":
        return [name]
    endings = tuple(filter(None, os.environ.get("PATHEXT", ".COM;.EXE;.BAT;.CMD").lower().split(";")))
    return [name] if name.lower().endswith(endings) else [name + ending for ending in endings]
