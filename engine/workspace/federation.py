"""One answer from several repositories, fused by rank because their scores do not compare."""

import shlex
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace

from codexlens.engine.api.answers import Answer, PageHit, SearchOptions, SymbolHit
from codexlens.engine.api.errors import CodexlensError, UsageError
from codexlens.engine.api.repository import Repository
from codexlens.engine.api.results import Freshness
from codexlens.engine.indexing.workers.pool import POOL
from codexlens.engine.search.present.groups import RRF_K, symbol_room
from codexlens.engine.workspace.members import Workspace
from codexlens.engine.workspace.pasted import merge_pasted

_MOST_AT_ONCE = 8
_HEAD_START_SECONDS = 0.03
"""A member that answers this quickly only computes, and threads that compute side by side slow each other."""


def search_repos(
    workspace: Workspace,
    projects: Mapping[str, Repository],
    query: str,
    options: SearchOptions,
    cancel: threading.Event | None,
) -> Answer:
    """Ask each project and fuse the answers. One that fails is named in a warning."""
    started = time.perf_counter()
    answers: dict[str, Answer] = {}
    failures: dict[str, CodexlensError] = {}
    for alias, pending in _ask_together(projects, query, options, cancel).items():
        try:
            answers[alias] = pending.result()
        except UsageError:
            raise
        except CodexlensError as error:
            failures[alias] = error
        except OSError as error:
            failures[alias] = CodexlensError("io_error", str(error))
    if not answers:
        raise next(iter(failures.values()))

    if any(answer.results and not answer.loosened for answer in answers.values()):
        # A member falls back to looser results only if no other has what was asked for.
        answers = {alias: _without_fallback(answer) for alias, answer in answers.items()}
    every = list(answers.values())
    frames, leading, others = merge_pasted(answers)
    # `auto` turns to paths only where one matched, and then the other repos' guesses are noise.
    ranked = {alias: answer for alias, answer in others.items() if answer.mode == "path"} or others
    lead = max(ranked.values(), key=lambda answer: (answer.semantic, bool(answer.results)))
    results = (*leading, *_fuse(ranked, max(options.limit - len(leading), 1)))[: options.limit]
    cut = len(results) < sum(len(answer.results) for answer in every)
    total = None if lead.total is None else sum(answer.total or 0 for answer in ranked.values())
    cut_list = lead.mode in ("regex", "commits") and (cut or any(answer.truncated for answer in every))
    identifier = [answer.exact_match for answer in every if answer.exact_match is not None]
    return Answer(
        query=query,
        mode=lead.mode,
        results=results,
        freshness=_worst_freshness(workspace, answers),
        highlights=lead.highlights,
        frames=frames,
        exact_match=any(identifier) if identifier else None,
        note=lead.note if all(answer.note for answer in every) else None,
        grep_hint=_grep_hint(every),
        warnings=(
            *workspace.left_out.values(),
            *(f"{alias} was not searched: {error}" for alias, error in failures.items()),
            *(f"{alias}: {warning}" for alias, answer in answers.items() for warning in answer.warnings),
        ),
        truncated=cut_list if total is None else total > len(results),
        total=total,
        loosened=lead.loosened,
        files=sum(answer.files for answer in every),
        directories=sum(answer.directories for answer in every),
        model=lead.model,
        semantic=lead.semantic,
        second_pass=lead.second_pass,
        timings={"total": (time.perf_counter() - started) * 1000},
    )


def _ask_together(
    projects: Mapping[str, Repository], query: str, options: SearchOptions, cancel: threading.Event | None
) -> dict[str, Future[Answer]]:
    """Members wait for the disk, git and the workers side by side, and one worker serves all their edits."""
    threads = ThreadPoolExecutor(_MOST_AT_ONCE, "codexlens-member")
    try:
        with POOL.kept_warm():
            asked = {}
            for alias, repo in projects.items():
                asked[alias] = threads.submit(repo.search, query, options, cancel)
                wait([asked[alias]], _HEAD_START_SECONDS)
            wait(asked.values())
            return asked
    finally:
        threads.shutdown(wait=False, cancel_futures=True)  # After Ctrl+C, no further member is asked.


def _without_fallback(answer: Answer) -> Answer:
    if not answer.loosened:
        return answer
    _, *warnings = answer.warnings
    return replace(answer, results=(), warnings=tuple(warnings), loosened=False, total=answer.total and 0)


def _fuse(answers: Mapping[str, Answer], limit: int) -> tuple[PageHit | SymbolHit, ...]:
    """Fuse pages with pages and symbols with symbols, so that neither group crowds the other out."""
    pages = _by_rank({alias: answer.pages for alias, answer in answers.items()})
    symbols = _by_rank({alias: answer.symbols for alias, answer in answers.items()})
    symbols.sort(key=lambda hit: not _is_exact(hit))
    symbols_first = any(map(_is_exact, symbols)) or all(
        isinstance(answer.results[0], SymbolHit) for answer in answers.values() if answer.results
    )
    room = symbol_room(limit, len(pages), symbols_first=symbols_first)
    symbols = symbols[:room]
    pages = pages[: limit - len(symbols)]
    return (*symbols, *pages) if symbols_first else (*pages, *symbols)


def _by_rank(rankings: Mapping[str, Sequence[PageHit | SymbolHit]]) -> list[PageHit | SymbolHit]:
    """RRF, scaled so that a first place scores 1. A hit's own score decides between equal ranks."""
    ranked = [(rank, alias, hit) for alias, hits in rankings.items() for rank, hit in enumerate(hits, 1)]
    ranked.sort(key=lambda entry: (entry[0], -entry[2].score))
    return [replace(hit, repo=alias, score=(RRF_K + 1) / (RRF_K + rank)) for rank, alias, hit in ranked]


def _is_exact(hit: PageHit | SymbolHit) -> bool:
    return isinstance(hit, SymbolHit) and hit.exact


def _grep_hint(answers: Sequence[Answer]) -> str | None:
    """A repo's hint ends with its root, so the first can take the other roots after it."""
    if not all(answer.grep_hint for answer in answers):
        return None
    return f"{answers[0].grep_hint} {shlex.join(str(a.freshness.root) for a in answers[1:])}".rstrip()


def _worst_freshness(workspace: Workspace, answers: Mapping[str, Answer]) -> Freshness:
    states = {alias: answer.freshness for alias, answer in answers.items()}
    warnings = [f"{alias}: {state.stale_warning}" for alias, state in states.items() if state.stale_warning]
    age_days = max(state.age_days for state in states.values())
    return Freshness(workspace.folder, age_days, " ".join(warnings) or None)
