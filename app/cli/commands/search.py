"""`codexlens search`: one query, or a stream of them."""

import re
from argparse import Namespace
from dataclasses import replace

from codexlens.app.cli.answers import print_answer
from codexlens.app.cli.opening import open_lens
from codexlens.app.cli.output import print_json
from codexlens.app.cli.stdin import input_lines, text_input
from codexlens.app.envelope import answer_json, failure_json
from codexlens.app.failures import explained
from codexlens.engine import Lens
from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.limits import MAX_QUERY_CHARS
from codexlens.engine.api.vocabulary import resolve_mode

_NOT_TEXT = r"[\x00-\x08\ufffd]"


def run(args: Namespace) -> None:
    args.query = " ".join(args.words)
    if args.batch and args.words:
        raise UsageError("usage", "--batch reads its queries from stdin, so it takes no QUERY.")
    if not args.batch and not args.words:
        raise UsageError("usage", "Give a QUERY to search for, or --batch to read queries from stdin.")
    if args.words == ["-"]:
        args.query = _whole_input()
    options = SearchOptions(
        mode=resolve_mode(args.mode),
        limit=args.limit,
        languages=tuple(args.languages or ()),
        kind=args.kind,
        symbol_kind=args.symbol_kind,
        page_type=args.page_type,
        repo=args.repo,
        files_only=args.files_only,
        deep=args.deep,
    )
    if args.weights:
        options = replace(options, weights=args.weights)
    with open_lens(args) as lens:
        if args.batch:
            _answer_lines(lens, options, args.full)
        else:
            style = "json" if args.json else args.format
            print_answer(lens.search(args.query, options), style, full=args.full, files_only=args.files_only)


def _answer_lines(lens: Lens, options: SearchOptions, full: bool) -> None:
    """Answer every line with exactly one, so that a caller never loses its place."""
    lens.follow()
    refusal = None
    for query in input_lines():
        try:
            if re.search(_NOT_TEXT, query):
                refusal = UsageError("not_text", "--batch reads text, in UTF-8 or in UTF-16 with a BOM.")
                raise refusal
            envelope = answer_json(lens.search(query, options), full=full, files_only=options.files_only)
        except Exception as error:
            envelope = failure_json(explained(error), query, options.mode)
        print_json(envelope, one_line=True)
    if refusal:
        raise SystemExit(2)


def _whole_input() -> str:
    """Read only far enough to tell that a query is too long, so that an endless stream is refused too."""
    text = text_input().read(3 * MAX_QUERY_CHARS).lstrip("\ufeff").replace("\r\n", "\n")
    if "\0" in text:
        raise UsageError("not_text", "A query has to be text, in UTF-8 or in UTF-16 with a BOM.")
    return text.removesuffix("\n")
