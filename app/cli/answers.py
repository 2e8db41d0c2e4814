"""Printing a search's answer in the format that was asked for."""

from codexlens.app.cli.output import from_here, notice, print_json, print_places
from codexlens.app.envelope import answer_json
from codexlens.engine.api.answers import Answer, PageHit, SymbolHit
from codexlens.engine.api.vocabulary import COMMITS_MODE


def print_answer(answer: Answer, style: str, *, full: bool = False, files_only: bool = False) -> None:
    """`style` is table, json or vimgrep."""
    for warning in (*answer.warnings, answer.freshness.stale_warning):
        if warning:
            notice(warning)
    for note in answer.place_notes if style != "json" else ():
        notice(note)
    if style == "json":
        print_json(answer_json(answer, full=full, files_only=files_only))
    elif files_only:
        print_places(
            dict.fromkeys((from_here(hit.root, path), "") for hit in answer.results for path in hit.paths)
        )
    elif answer.mode == COMMITS_MODE:
        from codexlens.app.cli.history_views import print_commit_hits

        print_commit_hits(answer, vimgrep=style == "vimgrep")
    elif style == "vimgrep":
        # A definition can be both a symbol and its page's best line.
        lines = {(hit.root, hit.path, hit.line): hit for hit in answer.results}
        print_places(map(_vimgrep, lines.values()))
    else:
        from codexlens.app.cli.answer_tables import print_answer_tables

        print_answer_tables(answer, full)
    if answer.truncated:
        notice(f"{_left_out(answer)} Raise --limit to see more.")


def _left_out(answer: Answer) -> str:
    if answer.total is not None:
        return f"Showing {len(answer.results):,} of {answer.total:,} matching files."
    return f"More {'commits' if answer.mode == COMMITS_MODE else 'lines'} match."


def _vimgrep(hit: PageHit | SymbolHit) -> tuple[str, str]:
    column, text = (hit.column, hit.snippet) if isinstance(hit, PageHit) else (1, hit.symbol.signature)
    return from_here(hit.root, hit.path), f":{hit.line}:{column}:{text}"
