"""`codexlens tui`: the explorer, or its answer as JSON where it cannot be drawn."""

import os
from argparse import Namespace

from codexlens.app.cli.main import BLAS_THREADS
from codexlens.app.cli.opening import open_lens
from codexlens.app.terminal import has_terminal
from codexlens.engine import Lens
from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.api.vocabulary import resolve_mode


def run(args: Namespace) -> int:
    args.json = args.json or not has_terminal()
    mode = resolve_mode(args.mode)
    with open_lens(args) as lens:
        if args.json:
            _answer_headless(lens, args.query, SearchOptions(mode=mode), args.yes)
            return 0

        from codexlens.app.tui.run import run_explorer

        if BLAS_THREADS not in os.environ:
            os.unsetenv(BLAS_THREADS)  # Ours, from `console`. The editor and its shells would inherit it.

        return run_explorer(lens, query=args.query or "", mode=mode, pick=args.pick, allow_broad=args.yes)


def _answer_headless(lens: Lens, query: str | None, options: SearchOptions, allow_broad: bool) -> None:
    from codexlens.app.cli.answers import print_answer
    from codexlens.app.cli.commands.status import print_status_json
    from codexlens.app.cli.indexing import index_project
    from codexlens.engine.api.indexing import IndexOptions

    for project in lens.to_index if query is None else lens.covered(query, options):
        if not project.complete:
            index_project(project, IndexOptions(allow_broad=allow_broad))
    if query is None:
        print_status_json(lens)
    else:
        print_answer(lens.search(query, options), "json")
