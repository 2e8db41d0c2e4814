"""`codexlens symbol`, `related` and `page`: looking around from a name or a file."""

import re
from argparse import Namespace

from codexlens.app.cli.answers import print_answer
from codexlens.app.cli.opening import open_lens, where_to_look
from codexlens.app.cli.output import notice, print_json, say, warn_if_stale
from codexlens.app.envelope import (
    definition_json,
    index_json,
    listing_json,
    page_json,
    symbol_json,
)
from codexlens.engine import Lens, Project, find_definitions, find_path
from codexlens.engine.api.errors import CodexlensError, UsageError


def symbol(args: Namespace) -> None:
    with open_lens(args) as lens:
        projects, here = where_to_look(lens, args)
        found = find_path(args.query, projects, here)
        if found and (found[0].root / found[1]).is_file():
            _outline(*found, args)
            return
        project, definitions = find_definitions(args.query, projects, here)
        warn_if_stale(definitions)
        symbols = definitions[: args.limit]
        if not symbols and found:
            raise UsageError("usage", f"{args.query} is a folder. 'codexlens page' describes folders.")
        if not symbols and "/" in args.query and "::" not in args.query:
            raise CodexlensError("not_found", f"No such file: {args.query}")
        if args.json:
            rows = list(map(definition_json, symbols, project.sources(symbols)))
            print_json(listing_json(args.query, rows, definitions.freshness))
        elif symbols:
            from codexlens.app.cli.views import print_definitions

            print_definitions(project.root, symbols, project.document(symbols[0].path))
        else:
            say(f"No symbols matching '{args.query}'")
            notice("'codexlens search -m symbol' finds near names too.")


def related(args: Namespace) -> None:
    place = re.fullmatch(r"(.+?):0*([1-9][0-9]{0,9})(:[0-9]+)?:?", args.query, re.DOTALL)
    if not place:
        raise UsageError("usage", f"Expected PATH:LINE, such as src/app.py:12, not '{args.query}'.")
    with open_lens(args) as lens:
        project, path = _existing(place[1], lens, args)
        answer = project.related(path, int(place[2]), args.limit)
    print_answer(answer, "json" if args.json else args.format)


def page(args: Namespace) -> None:
    with open_lens(args) as lens:
        project, path = _existing(args.query, lens, args)
        described = project.page(path)
    warn_if_stale(described)
    if args.json:
        print_json(page_json(described) | {"index": index_json(described.freshness)})
    else:
        from codexlens.app.cli.views import print_page

        print_page(project.root, described)


def _outline(project: Project, path: str, args: Namespace) -> None:
    document = project.document(path)
    symbols = document.symbols
    warn_if_stale(document)
    if args.json:
        print_json(listing_json(args.query, [symbol_json(symbol) for symbol in symbols], document.freshness))
    elif symbols:
        from codexlens.app.cli.views import print_outline

        print_outline(symbols)
    else:
        say(f"No symbols in {args.query}")


def _existing(text: str, lens: Lens, args: Namespace) -> tuple[Project, str]:
    found = find_path(text, *where_to_look(lens, args))
    if found is None:
        raise CodexlensError("not_found", f"No such file or folder: {text}")
    return found
