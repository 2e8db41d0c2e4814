"""Scores jumps against compilers, beside Universal Ctags: `python -m benchmarks.jumps LABELS CHECKOUTS`."""

import argparse
import json
import subprocess
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from benchmarks.tables import NOTHING, print_table
from codexlens.engine import IndexOptions, Project, load_config
from codexlens.engine.api.limits import MAX_RESULTS

GOALS = {"member": 0.88, "global": 0.98, "local": 0.99, "external": 0.92}
OVERALL_GOALS = {"all": 0.94, "sure": 0.82, "sure and right": 0.99}
LINE_TOLERANCE = 1

Label = dict[str, Any]


class Offer(NamedTuple):
    """A tool's first result in the repository. It has no path if there is none."""

    path: str | None = None
    line: int = 0
    resolution: str = "likely"


class Outcome(NamedTuple):
    label: Label
    offer: Offer

    @property
    def is_right(self) -> bool:
        if self.label["class"] == "external":
            return self.offer.path is None
        return any(
            target["path"] == self.offer.path and abs(target["line"] - self.offer.line) <= LINE_TOLERANCE
            for target in self.label["targets"]
        )

    @property
    def is_sure(self) -> bool:
        return self.offer.resolution in ("exact", "external")


def place_of(label: Label) -> str:
    return f"{label['path']}:{label['line']}:{label['column']}"


def ours(root: Path, labels: list[Label]) -> list[Outcome]:
    project = Project(root, load_config())
    project.index(IndexOptions(model="none"))
    project.follow()
    outcomes = []
    for label in labels:
        jump = project.definition(place_of(label))
        first = next((target for target in jump.results if not target.external), None)
        offer = Offer(first.path, first.line) if first else Offer()
        outcomes.append(Outcome(label, offer._replace(resolution=jump.resolution)))
    project.close()
    return outcomes


def ctags(root: Path, labels: list[Label]) -> list[Outcome]:
    """Offer the tags of the name, those in the same file first, as Vim does."""
    command = ["ctags", "-R", "--output-format=json", "--fields=+n", "-f", "-", "."]
    printed = subprocess.run(command, cwd=root, capture_output=True, check=True).stdout
    tags = defaultdict(list)
    for tag in map(json.loads, printed.decode(errors="replace").splitlines()):
        if tag["_type"] == "tag":
            tags[tag["name"]].append(Offer(tag["path"].removeprefix("./"), tag["line"]))
    return [
        Outcome(label, min(tags[label["name"]], key=lambda tag: tag.path != label["path"], default=Offer()))
        for label in labels
    ]


class UseScore(NamedTuple):
    precision: float
    recall: float


USE_GOALS = UseScore(0.92, 0.95)


def score_uses(root: Path, labels: Label, *, misses: bool) -> list[UseScore]:
    """Judge each function's uses by line, in the files that the compiler read."""
    project = Project(root, load_config())
    project.index(IndexOptions(model="none"))
    scores = []
    for label in labels["uses"]:
        rows = project.refs(place_of(label), limit=MAX_RESULTS).references
        found = {
            (use.path, use.line): use
            for use in rows
            if use.kind != "definition"
            and use.resolution != "text"
            and any(Path(use.path).is_relative_to(folder) for folder in labels["scope"])
        }
        wanted = {(use["path"], use["line"]) for use in label["references"]}
        right = len(wanted & found.keys())
        scores.append(UseScore(right / len(found) if found else 1, right / len(wanted) if wanted else 1))
        for path, line in sorted(wanted ^ found.keys())[:4] if misses else ():
            what = f"extra, {found[path, line].resolution}" if (path, line) in found else "missed"
            text = project.document(path).lines[line - 1].strip()[:100]
            counts = f"{right} right of {len(found)} found and {len(wanted)} labelled"
            print(f"{place_of(label)} {label['name']}, {counts}: {what} {path}:{line} {text}")
    project.close()
    return scores


def print_uses(scores: dict[str, list[UseScore]]) -> None:
    groups = {**scores, "All": [score for each in scores.values() for score in each], "Goal": [USE_GOALS]}
    rows = (
        [name, *(f"{mean(column):.3f}" for column in zip(*each, strict=True))]
        for name, each in groups.items()
    )
    print_table("Uses", ["Repository", "precision", "recall"], rows)


def share(flags: Iterable[bool]) -> str:
    flags = list(flags)
    return f"{mean(flags):.3f}" if flags else NOTHING


def row(title: str, outcomes: list[Outcome]) -> list[str]:
    return [
        title,
        *(share(each.is_right for each in outcomes if each.label["class"] == kind) for kind in GOALS),
        share(each.is_right for each in outcomes),
        share(each.is_sure for each in outcomes),
        share(each.is_right for each in outcomes if each.is_sure),
    ]


def print_misses(root: Path, outcomes: list[Outcome]) -> None:
    for label, offer in (each for each in outcomes if not each.is_right):
        line = (root / label["path"]).read_text(errors="replace").split("\n")[label["line"] - 1]
        wanted = "".join(f"{target['path']}:{target['line']}" for target in label["targets"][:1])
        print(f"{place_of(label)} {label['name']}: {offer.resolution} {offer.path}:{offer.line}", end=" ")
        print(f"for {wanted or 'external'}\n    {line.strip()[:120]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, help="a folder with NAME.json for each repository")
    parser.add_argument("checkouts", type=Path, help="a folder with a checkout named NAME for each")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="these repositories alone")
    parser.add_argument("--misses", action="store_true", help="list the wrong jumps, and leave ctags out")
    parser.add_argument("--uses", action="store_true", help="score the uses of functions instead")
    args = parser.parse_args()
    files = [file for file in sorted(args.labels.glob("*.json")) if not args.only or file.stem in args.only]
    if args.uses:
        labels = {file.stem: json.loads(file.read_text()) for file in files}
        print_uses(
            {
                name: score_uses(args.checkouts / name, each, misses=args.misses)
                for name, each in labels.items()
            }
        )
        return
    tools: dict[str, Callable[[Path, list[Label]], list[Outcome]]] = {"codexlens": ours}
    if not args.misses:
        tools["Universal Ctags"] = ctags
    for title, tool in tools.items():
        outcomes = {
            file.stem: tool(args.checkouts / file.stem, json.loads(file.read_text())["jumps"])
            for file in files
        }
        for name in outcomes if args.misses else ():
            print_misses(args.checkouts / name, outcomes[name])
        rows = [row(name, each) for name, each in outcomes.items()]
        rows.append(row("All", [outcome for each in outcomes.values() for outcome in each]))
        rows.append(["Goal", *(f"{goal:.3f}" for goal in (GOALS | OVERALL_GOALS).values())])
        print_table(title, ["Repository", *GOALS, *OVERALL_GOALS], rows)


if __name__ == "__main__":
    main()
