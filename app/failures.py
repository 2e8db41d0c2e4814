"""Turning any exception into a failure with a code and a message, so that nobody meets a traceback."""

import sys

from codexlens.engine.api.errors import CodexlensError


def explained(error: Exception) -> CodexlensError:
    if isinstance(error, CodexlensError):
        return error
    if isinstance(error, OSError):
        where = f": {error.filename}" if error.filename else ""
        return CodexlensError("io_error", f"{error.strerror or error}{where}")
    if sys.flags.dev_mode:
        raise error
    failure = CodexlensError("internal", f"Unexpected {type(error).__name__}: {error}")
    failure.add_note("This is a bug in codexlens. PYTHONDEVMODE=1 shows where it happened.")
    return failure
