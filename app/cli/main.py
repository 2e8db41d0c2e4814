"""The `codexlens` command: parses the arguments, runs one command, and turns failures into messages."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from codexlens.app.cli.output import notice, print_json, use_lenient_streams
from codexlens.app.cli.parser import parse_arguments, wants_json
from codexlens.app.failures import explained
from codexlens.engine.api.errors import CodexlensError, UsageError

BLAS_THREADS = "OPENBLAS_NUM_THREADS"


def main(argv: Sequence[str]) -> int:
    """Run one command line and return its exit status."""
    args = Namespace(json=wants_json(argv))
    try:
        use_lenient_streams()
        args = parse_arguments(argv)
        _check_current_folder(args)
        module, function = args.run.split(":")
        status: int | None = getattr(import_module(f"codexlens.app.cli.commands.{module}"), function)(args)
        sys.stdout.flush()
    except SystemExit as stop:  # argparse has printed the help or the version.
        return int(stop.code or 0)
    except BrokenPipeError:  # The reader has seen enough, as `head` does.
        return 0
    except KeyboardInterrupt:
        _fail(CodexlensError("interrupted", "Interrupted."), args)
        return 130
    except Exception as error:
        return _fail(explained(error), args)
    return status or 0


def console() -> NoReturn:
    """The installed program: `main`, with what only suits a process of its own."""
    # OpenBLAS starts a thread per core as numpy loads, which costs more than our small products gain.
    # putenv leaves os.environ as the user set it.
    if BLAS_THREADS not in os.environ:
        os.putenv(BLAS_THREADS, "1")
    gc.set_threshold(50_000)  # Start-up makes many objects and no garbage.
    if sys.argv[1:2] == ["search"] and "--batch" not in sys.argv:
        gc.disable()  # One search is over before its garbage matters.
    status = main(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    # All is written and closed by now, and tearing the interpreter down takes as long as a look-up.
    os._exit(status)


def _check_current_folder(args: Namespace) -> None:
    try:
        os.getcwd()
    except FileNotFoundError:
        named = getattr(args, "folder", None) or args.path
        if not (named and named.is_absolute()):
            raise CodexlensError("not_found", "The current folder no longer exists.") from None
        os.chdir(named.anchor)


def _fail(error: CodexlensError, args: Namespace) -> int:
    with suppress(OSError):
        if args.json:
            from codexlens.app.envelope import failure_json

            query = getattr(args, "query", None)
            print_json(failure_json(error, query, getattr(args, "mode", None)))
        for line in (f"codexlens: {error}", *getattr(error, "__notes__", ())):
            notice(line)
    return 2 if isinstance(error, UsageError) else 1
