"""Half-typed and mistyped names: how soon, and how often, the definition is the first result.

LABELS/repos.json names the repositories in CHECKOUTS. Each is indexed whole, and names are drawn from the
functions, methods and types outside its tests.
"""

import argparse
import random
import string
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.labelled import Repo, load_repos
from benchmarks.running import DEFAULT_WORK, isolate
from benchmarks.tables import print_table, verdict
from codexlens.engine import Project, SearchOptions, SymbolHit, load_config
from codexlens.engine.api.limits import MAX_RESULTS
from codexlens.engine.api.vocabulary import CALLABLE_KINDS, TYPE_KINDS
from codexlens.engine.source.roles import role_of

MODES = ("auto", "symbol")
TYPO_GOAL = 0.95
SHORTEST_NAME = 4
"""A typo leaves too little of a shorter name to know it by."""
MISSES_SHOWN = 25


class Trial(NamedTuple):
    repo: str
    mode: str
    name: str
    keystrokes: int | None
    """None if not even the whole name came first."""
    typo: str
    first_for_typo: str


def trials_in(repo: Repo, count: int) -> Iterator[Trial]:
    with closing(Project(repo.top, load_config())) as project:
        project.index()
        project.follow()
        # A filter alone lists every definition that it lets through.
        defined = project.search("file:*", SearchOptions(mode="symbol", limit=MAX_RESULTS)).symbols
        taken = {hit.symbol.name.lower() for hit in defined}
        names = sorted({hit.symbol.name for hit in defined if _worth_typing(hit)})
        for name in random.Random(0).sample(names, min(count, len(names))):
            typo = next(typo for typo in _typos(name) if typo.lower() not in taken)
            for mode in MODES:
                lengths = range(1, len(name) + 1)
                keystrokes = next((n for n in lengths if _first(project, name[:n], mode) == name), None)
                yield Trial(repo.name, mode, name, keystrokes, typo, _first(project, typo, mode))


def _worth_typing(hit: SymbolHit) -> bool:
    name = hit.symbol.name
    return (
        hit.symbol.kind in CALLABLE_KINDS | TYPE_KINDS
        and role_of(hit.path) != "test"
        and name.isidentifier()
        and len(name) >= SHORTEST_NAME
    )


def _typos(name: str) -> Iterator[str]:
    """The name with one letter inserted, deleted, substituted or swapped, at random and without end."""
    chance = random.Random(name)
    while True:
        at, letter = chance.randrange(len(name)), chance.choice(string.ascii_lowercase)
        before, here, after = name[:at], name[at], name[at + 1 :]
        yield before + chance.choice(
            [letter + here + after, after, letter + after, after[:1] + here + after[1:]]
        )


def _first(project: Project, typed: str, mode: str) -> str:
    """The first result's name, or its path if it is a file."""
    for hit in project.search(typed, SearchOptions(mode=mode)).results:
        return hit.symbol.name if isinstance(hit, SymbolHit) else hit.path
    return "nothing"


def _summary(mode: str, trials: Sequence[Trial]) -> list[str]:
    keystrokes = [trial.keystrokes or len(trial.name) for trial in trials]
    forgiven = fmean(trial.first_for_typo == trial.name for trial in trials)
    return [
        mode,
        str(len(trials)),
        f"{fmean(keystrokes):.1f}",
        f"{median(keystrokes):g}",
        f"{fmean(keys / len(trial.name) for keys, trial in zip(keystrokes, trials, strict=True)):.0%}",
        str(sum(trial.keystrokes is None for trial in trials)),
        f"{forgiven:.1%}",
        f"{TYPO_GOAL:.0%}",
        verdict(forgiven >= TYPO_GOAL),
    ]


def _print_misses(trials: Sequence[Trial]) -> None:
    misses = [[t.repo, t.mode, t.name, t.name, "another"] for t in trials if t.keystrokes is None]
    misses += [
        [t.repo, t.mode, t.name, t.typo, t.first_for_typo] for t in trials if t.first_for_typo != t.name
    ]
    shown = sorted(random.Random(0).sample(misses, min(MISSES_SHOWN, len(misses))))
    print_table("Some misses", ("Repository", "Mode", "Wanted", "Typed", "First"), shown)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--work", type=Path, default=DEFAULT_WORK, help="keeps the indexes")
    parser.add_argument("--names", type=int, default=25, help="how many to draw from each repository")
    parser.add_argument("--verbose", action="store_true", help="show some misses")
    args = parser.parse_args()
    repos = load_repos(args.labels, args.checkouts)
    if not repos:
        parser.error(f"{args.checkouts} holds none of the labelled repositories")
    isolate(args.work.resolve())
    trials = [trial for repo in repos for trial in trials_in(repo, args.names)]
    header = ("Mode", "Names", "Mean keys", "Median", "Share of the name", "Never first", "First with a typo")
    rows = [_summary(mode, [trial for trial in trials if trial.mode == mode]) for mode in MODES]
    note = f"Names have at least {SHORTEST_NAME} characters. One that is never first counts as typed in full."
    print_table("Keystrokes until a name is first", (*header, "Goal", "Result"), rows, note)
    if args.verbose:
        _print_misses(trials)


if __name__ == "__main__":
    main()
