"""The two long names of a definition: one for people to read, and one to look it up by."""

import re

from codexlens.engine.api.vocabulary import LABEL_KINDS
from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.table import LANGUAGES

QUALIFIER = re.compile(r"::|->| › |[.#:/\\]")
"""What parts the names of a qualified name, in any language."""


def names_in(qualified: str) -> list[str]:
    """Split a qualified name. Rust's `crate` says nothing of where a definition is."""
    return [name for name in QUALIFIER.split(qualified) if name not in ("", "crate")]


def qualified_name(path: str, container: str, name: str, kind: str) -> str:
    """A dotted name such as `flask.app.Flask.run`, from the module's path below its source root."""
    inner = [*container.split("::"), name] if container else [name]
    if kind in ("heading", "test_case"):
        return " › ".join(inner)
    if kind in LABEL_KINDS:
        return ".".join(inner)
    rules = LANGUAGES[language_of(path)].modules
    *folders, file_name = path.split("/")
    start = max(
        (place + 1 for place, folder in enumerate(folders) if folder in rules.source_roots), default=0
    )
    module = "" if rules.packages else file_name.partition(".")[0]
    # A namespace already says what the folders do, and a file is often named after its class.
    if "." in inner[0] or "\\" in inner[0]:
        return ".".join(inner)
    if not module or module in rules.folder_files or (module == inner[0] and module[0].isupper()):
        return ".".join([*folders[start:], *inner])
    return ".".join([*folders[start:], module, *inner])


def symbol_id(path: str, container: str, name: str, overload: int) -> str:
    """`path::Container::name`. The second definition of the same name ends in `#2`, and so on."""
    plain = "::".join(filter(None, (path, container, name)))
    return f"{plain}#{overload + 1}" if overload else plain


def id_readings(text: str) -> list[tuple[str, str]]:
    """Each way to split a symbol id into a path and the rest, since a path too may hold `::`."""
    return [(text[: mark.start()], text[mark.start() + 2 :]) for mark in re.finditer("(?=::)", text)]
