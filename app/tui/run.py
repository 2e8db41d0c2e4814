"""Starting the explorer from the command line."""

import gc
import os
import sys

from codexlens.app.terminal import borrowed_terminal, ending_with_terminal
from codexlens.app.text import printable
from codexlens.engine import Lens
from codexlens.engine.api.vocabulary import resolve_mode

ABORTED = 130


def run_explorer(
    lens: Lens, *, query: str = "", mode: str = "auto", pick: bool = False, allow_broad: bool = False
) -> int:
    """Run the explorer until it quits, print what was picked, and return the exit status."""
    mode = resolve_mode(mode)
    with borrowed_terminal(), ending_with_terminal():
        # Importing makes many objects and no garbage; sweeping them would delay the paint, and later keys.
        gc.disable()
        # Textual draws on a timer, which a key would otherwise wait 17 ms for, and its results again.
        os.environ.setdefault("TEXTUAL_FPS", "240")
        # A key that follows Esc within this many milliseconds is taken for a chord with Alt.
        os.environ.setdefault("ESCDELAY", "30")
        from codexlens.app.tui.app import ExplorerApp

        gc.freeze()
        gc.enable()
        app = ExplorerApp(lens, query=query, mode=mode, pick=pick, allow_broad=allow_broad)
        picks = app.run()
    if app.return_code:
        return app.return_code
    for location in picks or ():
        # A script needs the name's own bytes; a terminal must not be sent its control characters.
        sys.stdout.buffer.write(os.fsencode(printable(location) if sys.stdout.isatty() else location) + b"\n")
    return ABORTED if pick and not picks else 0
