"""A path as people type it. Every query is tested here, so this loads nothing that finding a path needs."""

import re
from typing import NamedTuple

from codexlens.engine.languages.detection import language_of

_BARE_NAME = (
    r"(?:Make|Docker|Container|Gem|Rake|Just|Jenkins|Proc|Vagrant|Pod|Pip)file"
    r"|README|LICEN[CS]E|CHANGELOG|CONTRIBUTING|CODEOWNERS|\.\w[\w.-]*(?:ignore|rc|config|attributes|example)"
)
_PLAIN_ENDINGS = (".txt", ".lock", ".csv", ".mod", ".sum")


class TypedPath(NamedTuple):
    path: str
    line: int | None = None
    column: int | None = None


def split_line(text: str) -> TypedPath:
    """Take `./` and a compiler's `:line:column` off a path."""
    path = re.sub(r"^(?:\.\./)+|^\.(?=/)", "", text.strip().replace("\\", "/"))
    if suffix := re.search(r":(?:([0-9]{1,9})(?::([0-9]{0,9}))?(?::[0-9]*)?)?\Z", path):
        return TypedPath(path[: suffix.start()], int(suffix[1] or 0) or None, int(suffix[2] or 0) or None)
    return TypedPath(path)


def looks_like_path(text: str) -> bool:
    """Tell `src/app`, `app.py` and `Makefile` from `Flask.run` and from prose."""
    path = split_line(text).path
    is_file = "." in path and (language_of(path) != "text" or path.endswith(_PLAIN_ENDINGS))
    if " " in path:
        return "/" in path and is_file
    if "/" in path:
        return "://" not in path and any(char.isalnum() for char in path)
    return is_file or re.fullmatch(_BARE_NAME, path) is not None
