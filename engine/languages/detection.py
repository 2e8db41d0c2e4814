"""Tells which language a file is in, and which one a name stands for."""

import re

from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.vocabulary import one_of
from codexlens.engine.languages.table import LANGUAGES

FIRST_LINE_CHARS = 200

_BY_FILE = {file: name for name, language in LANGUAGES.items() for file in language.files}
_BY_INTERPRETER = {program: name for name, language in LANGUAGES.items() for program in language.interpreters}


def ending_of(path: str) -> str:
    """Return the file's last ending in lower case, with its dot."""
    _, dot, ending = path.rpartition("/")[2].rpartition(".")
    return dot and dot + ending.lower()


def is_notebook(path: str) -> bool:
    return ending_of(path) == ".ipynb"


def language_of(path: str, text: str = "") -> str:
    """Return the name of the file's language, or `text`.

    Pass the text or its first line where it is at hand, since that names a script's or a notebook's language.
    """
    if is_notebook(path) and text:
        kernel = re.match(r"\S+ kernel: (\S+)", text)
        return kernel_language(kernel[1]) if kernel else "json"
    named = _BY_FILE.get(path.rpartition("/")[2].lower()) or _BY_FILE.get(ending_of(path))
    if named or not text.startswith("#!"):
        return named or "text"
    words = text[2:FIRST_LINE_CHARS].partition("\n")[0].split()
    programs = (word.rpartition("/")[2].rstrip("0123456789.") for word in words)
    return next(filter(None, map(_BY_INTERPRETER.get, programs)), "text")


def kernel_language(kernel: str) -> str:
    """Return the language that a notebook's metadata names, such as `python3` or `c++17`."""
    try:
        return resolve_language(kernel.rstrip("0123456789"))
    except UsageError:
        return "text"


def resolve_language(name: str) -> str:
    """Return the language that a name, an alias or a file ending stands for."""
    wanted = name.lower().removeprefix(".")
    for known, language in LANGUAGES.items():
        if wanted in language.aliases:
            return known
    return _BY_FILE.get(f".{wanted}") or _BY_FILE.get(wanted) or one_of("language", name, sorted(LANGUAGES))
