"""Which editor to start, and how to tell it the line. No shell is involved."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from codexlens.engine import find_program
from codexlens.engine.api.errors import CodexlensError

FALLBACKS = ("nvim", "vim", "hx", "micro", "nano", "vi", "code", "notepad")
JETBRAINS = ("idea", "pycharm", "goland", "clion", "webstorm", "phpstorm", "rubymine", "rider", "rustrover")


class EditorConvention(NamedTuple):
    arguments: tuple[str, ...]
    in_terminal: bool


PLUS_LINE = EditorConvention(("+{line}", "{file}"), True)
"""What vi, vim, nvim, nano, emacs and micro take, and so the best guess for an unknown editor."""
LINE_OPTION = EditorConvention(("--line", "{line}", "{file}"), False)
CONVENTIONS = {
    **dict.fromkeys(("hx", "helix"), EditorConvention(("{file}:{line}",), True)),
    **dict.fromkeys(
        ("code", "code-insiders", "codium", "cursor"), EditorConvention(("-g", "{file}:{line}"), False)
    ),
    **dict.fromkeys(("subl", "zed"), EditorConvention(("{file}:{line}",), False)),
    **dict.fromkeys(("studio", *JETBRAINS), LINE_OPTION),
    # Xcode's launcher and Linux Mint's editor share a name.
    "xed": LINE_OPTION if sys.platform == "darwin" else EditorConvention(("{file}", "+{line}"), False),
    "notepad": EditorConvention(("{file}",), False),
}


class EditorCommand(NamedTuple):
    """An editor's command line. One that runs `in_terminal` needs the explorer to step aside."""

    argv: tuple[str, ...]
    in_terminal: bool


def editor_command(configured: str | None, file: Path, line: int) -> EditorCommand:
    """The command that opens `file`, whose path is absolute so that it is never taken for an option."""
    program, *options = _split(_choose(configured))
    found = find_program(os.path.expanduser(program))
    if found is None:
        raise CodexlensError(
            "no_editor", f"Editor not found: {program}. Choose one with 'codexlens config set editor NAME'."
        )
    convention = CONVENTIONS.get(Path(program).stem.lower().removesuffix("64"), PLUS_LINE)
    arguments = (argument.format(file=file.absolute(), line=line) for argument in convention.arguments)
    return EditorCommand((found, *options, *arguments), convention.in_terminal)


def run_in_terminal(command: EditorCommand) -> str | None:
    """Run the editor to its end, and say what went wrong. Raising would leave Textual suspended."""
    # Ctrl+C in the editor reaches this process too. A handler, unlike SIG_IGN, is not inherited.
    previous = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        status = subprocess.call(command.argv)
    except OSError as error:
        return f"Cannot start {command.argv[0]}: {error.strerror}."
    finally:
        signal.signal(signal.SIGINT, previous)
    return f"{Path(command.argv[0]).name} ended with status {status}." if status else None


def launch(command: EditorCommand) -> subprocess.Popen[bytes]:
    """Start an editor that has a window of its own, and that outlives the explorer."""
    quiet = subprocess.DEVNULL
    return subprocess.Popen(command.argv, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


def _choose(configured: str | None) -> str:
    for choice in (configured, os.environ.get("VISUAL"), os.environ.get("EDITOR")):
        if choice and choice.strip():
            return choice
    for name in FALLBACKS:
        if find_program(name):
            return name
    raise CodexlensError("no_editor", "No editor found. Set $EDITOR, or 'codexlens config set editor NAME'.")


def _split(editor: str) -> list[str]:
    if find_program(editor):  # A path with spaces, not quoted.
        return [editor]
    try:
        return shlex.split(editor.replace("\\", "/") if os.name == "nt" else editor)
    except ValueError as error:
        raise CodexlensError("no_editor", f"Cannot read the editor setting {editor}: {error}.") from error
