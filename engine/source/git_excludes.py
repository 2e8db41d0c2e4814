"""Finds git's exclude files by reading its config files, so that their rules hold when git cannot run."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.source.git import common_folder, git_folder

_MAX_CONFIG_BYTES = 2**20
_MAX_CONFIG_FILES = 100
_CONFIG_LINE = r"""(?x) \s* (?: \[ (?P<section>[\w.-]+) .*? \] )? \s*
    (?: (?P<name>[\w-]+) \s* = \s* (?P<value> (?: "[^"]*" | [^"\#;] )* ) )?"""


class ExcludeFiles(NamedTuple):
    """The absolute paths of the files that hold a work tree's rules, whether or not they exist yet."""

    excludes: list[str]
    """The files of patterns. The first one that matches a path decides."""
    configs: list[str]
    """The config files that can name a file of patterns."""


def exclude_files(top: Path) -> ExcludeFiles:
    """Return the files for the work tree `top`. Every `includeIf` counts, so that no rule is missed."""
    own = git_folder(top) or top
    common = common_folder(own)
    home = os.path.expanduser("~")
    user_folder = os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.join(home, ".config"), "git")
    configs = [
        os.environ.get("GIT_CONFIG_SYSTEM") or "/etc/gitconfig",
        os.path.join(user_folder, "config"),
        os.environ.get("GIT_CONFIG_GLOBAL") or os.path.join(home, ".gitconfig"),
        str(common / "config"),
        str(own / "config.worktree"),
    ]
    named: list[str] = []
    for config in configs:  # The list grows by the files that each one includes.
        for name, value in _settings(config):
            if name == "core.excludesfile":
                named.insert(0, os.path.expanduser(value))
            elif name in ("include.path", "includeif.path") and len(configs) < _MAX_CONFIG_FILES:
                configs.append(os.path.join(os.path.dirname(config), os.path.expanduser(value)))
    excludes = [str(common / "info/exclude"), *(named or [os.path.join(user_folder, "ignore")])]
    return ExcludeFiles(_absolute(top, excludes), _absolute(top, configs))


def _absolute(top: Path, files: list[str]) -> list[str]:
    real_files = (file for file in files if file not in ("", os.devnull) and "\0" not in file)
    return list(dict.fromkeys(os.path.abspath(top / file) for file in real_files))


def _settings(config: str) -> Iterator[tuple[str, str]]:
    """Yield the names and values in a config file. Names are in lower case, and have no subsection."""
    if not os.path.isfile(config):
        return
    try:
        with open(config, "rb") as file:
            text = file.read(_MAX_CONFIG_BYTES).decode("utf-8-sig", "surrogateescape")
    except OSError:
        return
    section = ""
    for line in filter(None, map(re.compile(_CONFIG_LINE).match, text.splitlines())):
        section = line["section"] or section
        if line["name"]:
            value = line["value"].strip().replace('"', "").replace("\\\\", "\\")
            yield f"{section}.{line['name']}".lower(), value
