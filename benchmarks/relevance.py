"""NDCG@10 on labelled queries, through `codexlens search --batch`, beside semble.

LABELS holds repos.json and a folder for each set. CHECKOUTS holds each repository at its revision,
without .git. The sets in benchmarks/labels are always included.
"""

import argparse
import hashlib
import json
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks.fetching import PEER, fetch_peer
from benchmarks.issues import Issue, Outcome, Place, checked_out, load_issues
from benchmarks.labelled import OWN_LABELS, Label, Repo, load_labels, load_repos
from benchmarks.running import CODEXLENS, DEFAULT_WORK, MODEL, Command, Failed, in_one_process, isolate, run
from benchmarks.tables import NOTHING, print_table, verdict

RESULTS = 40
MODES = ("auto", "hybrid", "exact", "fuzzy", "vector", "pure-vector")
GOALS = {"topics": 0.93, "commits": 0.80, "paraphrases": 0.28}
DEEP_GOALS = {"paraphrases": 0.40, "questions": 0.75}
MOST_LOST_BY_DEEP = 0.01
ISSUE_GOALS = (0.72, 0.92, 0.68)
MOST_LOST_WITHOUT_EMBEDDINGS = {"topics": 0.02, "commits": 0.02}
MOST_LOST_ON_WHOLE_CHECKOUTS = {"topics": 0.04}
CHECKOUT_SETS = ("surroundings", "history-other")
"""These ask for tests, docs and config, which a source folder does not hold."""

_WITH_SECOND_PASS = {"CODEXLENS_RERANK_MODEL": "default"}
_WITH_WEIGHTS = """
import pathlib, sys
from codexlens.app.cli.main import console
from codexlens.engine.search.rank import scoring
scoring.WEIGHTS_FILE = pathlib.Path(sys.argv.pop(1))
console()
"""

Scores = dict[Label, float]


class Setup(NamedTuple):
    """Who searches, how, and in which folder of each repository."""

    side: str = "codexlens"
    mode: str = "auto"
    embeddings: bool = True
    whole_checkout: bool = False
    deep: bool = False


OURS, SEMBLE = Setup(), Setup("semble")


@dataclass
class Judge:
    """Scores every label, once for each setup."""

    labels: dict[Repo, list[Label]]
    work: Path
    peer: Path
    held_out: Path | None
    rebuild: bool
    issues: list[Issue]
    clones: Path | None
    peer_step: int
    deep: bool
    _scores: dict[Setup, Scores] = field(default_factory=dict)
    _indexed: set[tuple[Path, bool]] = field(default_factory=set)

    def scores(self, setup: Setup) -> Scores:
        if setup not in self._scores:
            score = self._ours if setup.side == "codexlens" else self._peers
            asked = [
                [label for label in labels if setup.whole_checkout or label.set not in CHECKOUT_SETS]
                for labels in self.labels.values()
            ]
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                values = pool.map(lambda labels: score(labels, setup), filter(None, asked))
                self._scores[setup] = dict(zip(chain(*asked), chain(*values), strict=True))
        return self._scores[setup]

    def means(
        self, setup: Setup, group_of: Callable[[Label], str] = lambda label: label.set
    ) -> dict[str, float]:
        groups = defaultdict(list)
        for label, score in self.scores(setup).items():
            groups[group_of(label)].append(score)
        return {group: fmean(scores) for group, scores in groups.items()}

    def search(self, repo: str) -> Command:
        """The command that searches a repository, with its held-out weights if there are any."""
        program: Command = [CODEXLENS]
        if self.held_out:
            weights = (self.held_out / f"{repo}.json").resolve(strict=True)
            program = [sys.executable, "-P", "-c", _WITH_WEIGHTS, weights]
        return [*program, "search", "--no-workspace", "-n", str(RESULTS)]

    def _ours(self, labels: list[Label], setup: Setup) -> list[float]:
        repo = labels[0].repo
        root = _root(repo, setup)
        model = MODEL if setup.embeddings else "none"
        settings = {"CODEXLENS_INDEX_DIR": str(self.work / "indexes" / f"labelled-{model}")}
        if (root, setup.embeddings) not in self._indexed:
            run(
                [CODEXLENS, "init", root, "--embedding-model", model, *["--force"] * self.rebuild],
                settings=settings,
            )
            self._indexed.add((root, setup.embeddings))
        search = [*self.search(repo.name), "--batch", "-m", setup.mode]
        if setup.deep:
            search.append("--deep")
            settings |= _WITH_SECOND_PASS
        queries = "".join(f"{label.query}\n" for label in labels)
        answers = run(search, folder=root, stdin=queries, settings=settings).output.splitlines()
        return [_score(label, root, json.loads(line)) for label, line in zip(labels, answers, strict=True)]

    def _peers(self, labels: list[Label], setup: Setup) -> list[float]:
        """The peer does not change, so its scores are kept for as long as the labels stay the same."""
        repo = labels[0].repo
        root = _root(repo, setup)
        key = hashlib.sha256(repr((PEER, MODEL, root, labels)).encode()).hexdigest()[:16]
        kept = self.work / "peer-scores" / f"{repo.name}-{key}.json"
        if not kept.exists():
            queries = [label.query for label in labels]
            answers = in_one_process("semble", root, queries, self.peer, limit=RESULTS)
            scores = [
                label.score((root / path, range(first, last + 1)) for path, first, last in answer.places)
                for label, answer in zip(labels, answers, strict=True)
            ]
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(scores))
        return list(json.loads(kept.read_bytes()))


def _root(repo: Repo, setup: Setup) -> Path:
    return repo.top if setup.whole_checkout else repo.source


def _results(answer: dict[str, Any], asked: str, root: Path) -> list[dict[str, Any]]:
    if "error" in answer:
        raise Failed(f"{asked!r} failed in {root}: {answer['error']}")
    if answer.get("_meta", {}).get("second_pass") == "no_model":
        raise Failed("The second pass has no model.")
    return list(answer["results"])


def _score(label: Label, root: Path, answer: dict[str, Any]) -> float:
    rows = [
        row for row in _results(answer, label.query, root) if row["type"] == "symbol" or not label.by_function
    ]
    return label.score((root / row["path"], range(row["line"], row["line"] + 1)) for row in rows)


def by_set(judge: Judge) -> None:
    ours, peers = judge.means(OURS), judge.means(SEMBLE)
    sets = [label.set for label in judge.scores(OURS)]
    rows = [
        [name, str(sets.count(name)), *_figures(score, peers[name])]
        + ([f"{GOALS[name]:.2f}", verdict(score >= GOALS[name])] if name in GOALS else [NOTHING] * 2)
        for name, score in ours.items()
    ]
    print_table("By set", ("Set", "Queries", "codexlens", "semble", "Goal", "Result"), rows)


def by_category(judge: Judge) -> None:
    ours, peers = (
        judge.means(side, lambda label: f"{label.set}: {label.category}") for side in (OURS, SEMBLE)
    )
    rows = [[group, *_figures(ours[group], peers[group])] for group in sorted(ours)]
    print_table("By category", ("Category", "codexlens", "semble"), rows)


def by_language(judge: Judge) -> None:
    ours, peers = (
        judge.means(side, lambda label: f"{label.repo.language} {label.set}") for side in (OURS, SEMBLE)
    )
    sets = list(judge.means(OURS))

    def cell(group: str) -> str:
        return " / ".join(_figures(ours[group], peers[group])) if group in ours else NOTHING

    languages = sorted({repo.language for repo in judge.labels})
    rows = [[language, *(cell(f"{language} {name}") for name in sets)] for language in languages]
    print_table("By language", ("Language", *sets), rows, "Each cell is codexlens / semble.")


def by_mode(judge: Judge) -> None:
    rows = ([mode, *_figures(*judge.means(Setup(mode=mode)).values())] for mode in MODES)
    print_table("By mode", ("Mode", *judge.means(OURS)), rows)


def with_second_pass(judge: Judge) -> None:
    before, after = judge.means(OURS), judge.means(Setup(deep=True))
    goals = {name: DEEP_GOALS.get(name, score - MOST_LOST_BY_DEEP) for name, score in before.items()}
    rows = [
        [name, *_figures(before[name], after[name], goal), verdict(after[name] >= goal)]
        for name, goal in goals.items()
    ]
    print_table("With the second pass", ("Set", "Without", "With --deep", "Goal", "Result"), rows)


def without_embeddings(judge: Judge) -> None:
    rows = _losses(judge, Setup(embeddings=False), MOST_LOST_WITHOUT_EMBEDDINGS)
    print_table("Without embeddings", ("Set", "With", "Without", "Lost", "Goal", "Result"), rows)


def on_whole_checkouts(judge: Judge) -> None:
    peers = judge.means(Setup("semble", whole_checkout=True))
    rows = _losses(judge, Setup(whole_checkout=True), MOST_LOST_ON_WHOLE_CHECKOUTS)
    header = ("Set", "Source folder", "Whole checkout", "Lost", "Goal", "Result", "semble, whole checkout")
    note = "semble runs with its defaults, which leave docs and config out of its index."
    print_table("On whole checkouts", header, ([*row, *_figures(peers[row[0]])] for row in rows), note)


def on_issues(judge: Judge) -> None:
    if judge.clones is None:
        print("\nThe issues need --clones.")
        return
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    for number, (issue, root) in enumerate(checked_out(judge.issues, judge.clones, judge.work)):
        run([CODEXLENS, "init", root])
        ours = _issue_outcome(issue, root, judge.search(issue.repo))
        outcomes["codexlens"].append(ours)
        if judge.deep:
            outcomes["codexlens --deep"].append(
                _issue_outcome(issue, root, [*judge.search(issue.repo), "--deep"])
            )
        if number % judge.peer_step == 0:
            [answer] = in_one_process("semble", root, [issue.query], judge.peer, limit=RESULTS)
            places = [Place(path, range(first, last + 1)) for path, first, last in answer.places]
            outcomes["semble"].append(issue.outcome([place.path for place in places], places))
            outcomes["codexlens, on semble's issues"].append(ours)
    rows = [
        [side, str(len(own)), *_figures(*map(fmean, zip(*own, strict=True)))]
        for side, own in outcomes.items()
    ]
    header = ("", "Issues", "File first", "File in 5", "Every changed function in 10")
    print_table("Pasted issues", header, [*rows, ["Goal", NOTHING, *_figures(*ISSUE_GOALS)]])


def _issue_outcome(issue: Issue, root: Path, search: Command) -> Outcome:
    settings = _WITH_SECOND_PASS if "--deep" in search else {}
    asked = run([*search, "--json", "-"], folder=root, stdin=issue.query, settings=settings)
    rows = _results(json.loads(asked.output), issue.id, root)
    symbols = [
        Place(row["path"], range(row["line"], row["line"] + 1)) for row in rows if row["type"] == "symbol"
    ]
    return issue.outcome([row["path"] for row in rows], symbols)


def _losses(judge: Judge, harder: Setup, goals: dict[str, float]) -> list[list[str]]:
    before, after = judge.means(OURS), judge.means(harder)
    rows = [
        [name, *_figures(before[name], after[name], lost := before[name] - after[name])]
        + ([f"at most {goals[name]}", verdict(lost <= goals[name])] if name in goals else [NOTHING] * 2)
        for name in before
    ]
    return rows + [
        [name, NOTHING, *_figures(after[name]), *[NOTHING] * 3] for name in after if name not in before
    ]


def _figures(*scores: float) -> Sequence[str]:
    return [f"{score:.3f}" for score in scores]


SECTIONS = {
    "sets": by_set,
    "categories": by_category,
    "languages": by_language,
    "modes": by_mode,
    "no-embeddings": without_embeddings,
    "checkouts": on_whole_checkouts,
    "issues": on_issues,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument(
        "--peer", type=Path, metavar="PYTHON", help="has semble; else it is installed in WORK"
    )
    parser.add_argument("--held-out", type=Path, metavar="DIR", help="<repo>.json: weights fitted without it")
    parser.add_argument("--work", type=Path, default=DEFAULT_WORK, help="keeps indexes and the peer's scores")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    parser.add_argument("--rebuild", action="store_true", help="index from scratch")
    parser.add_argument("--deep", action="store_true", help="also measure the second pass, which is slow")
    parser.add_argument(
        "--clones", type=Path, help="a git repository for each one in issues.json, by its name"
    )
    parser.add_argument("--peer-step", type=int, default=1, metavar="N", help="ask semble every Nth issue")
    args = parser.parse_args()
    repos = load_repos(args.labels, args.checkouts)
    if not repos:
        parser.error(f"{args.checkouts} holds none of the labelled repositories")
    labels = {repo: load_labels(repo, [args.labels, OWN_LABELS]) for repo in repos}
    work, issues = args.work.resolve(), load_issues(args.labels) if args.clones else []
    judge = Judge(
        labels,
        work,
        args.peer or fetch_peer(work),
        args.held_out,
        args.rebuild,
        issues,
        args.clones,
        args.peer_step,
        args.deep,
    )
    isolate(work)
    weights = "weights fitted on the others" if args.held_out else "the shipped weights, not cross-validated"
    print(f"# Relevance\n\nNDCG@10 on {len(repos)} repositories, with the {MODEL} model and {weights}.")
    for section in args.only:
        SECTIONS[section](judge)
    if args.deep and "sets" in args.only:
        with_second_pass(judge)


if __name__ == "__main__":
    main()
