"""Fit the ranker's weights, and report cross-validated figures and what each signal earns.

    python -m benchmarks.fit LABELS CHECKOUTS [--history DIR] [--write] [--held-out DIR] [--eliminate]

The figures here rank pages and definitions apart. benchmarks.relevance measures whole answers.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.labelled import OWN_LABELS, Label, Repo, load_labels, load_repos, ndcg
from benchmarks.listwise import Fit, Listwise, Question
from codexlens.engine import Project, SearchOptions, load_config
from codexlens.engine.generations.index import Index
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.query.analysis import analyse
from codexlens.engine.search.query.legs import Leg
from codexlens.engine.search.query.request import parse_request
from codexlens.engine.search.rank.evidence import Evidence, gather_evidence
from codexlens.engine.search.rank.scoring import WEIGHTS_FILE, inherited, profile_of
from codexlens.engine.search.rank.signals import CHUNK_SIGNALS, FILE_SIGNALS, OF_FILE, Sign, Signal
from codexlens.engine.search.retrieve.candidates import retrieve

MODE_OF_PROFILE = {"hybrid": "hybrid", "text": "exact", "vector": "pure-vector"}
FOLDS = 5

# How much a query of each set counts. "whole" is the full checkout, with its tests and docs.
FILE_SETS = {
    "topics": 3, "subjects": 1, "commits": 1, "history": 0.4, "questions": 0.3, "paraphrases": 0.15,
    "described": 0.15, "topics, whole": 1, "commits, whole": 0.3, "history-other, whole": 0.3,
    "surroundings, whole": 1.5,
}  # fmt: skip
DEFINITION_SETS = {"paraphrases": 1, "described": 1, "questions": 1.5}
OPENING_SETS = {"paraphrases": 0.3, "described": 0.3, "questions": 1}

# No label is about these, so their weights follow from the interface's rules.
FIXED = {"uses_identifier": 4.0, "is_decision": -2.5, "asked_decision": 2.5, "asked_aside": 0.5}
# Every labelled definition is a function, but types answer too. A test of a name ranks below its other uses.
FIXED |= {"is_callable": 4.0, "is_type": 3.0, "is_test": -4.5}
OPENING_SIGNALS = ("text", "coverage", "name_fit", "vector", "vector_words", "vector_coverage")
SIGNS = {"files": {signal.name: signal.sign for signal in FILE_SIGNALS}}
SIGNS["definitions"] = SIGNS["openings"] = {signal.name: signal.sign for signal in CHUNK_SIGNALS} | {
    OF_FILE: Sign.RAISES
}

Signals = dict[str, np.ndarray]
Fitted = dict[str, Fit]
Dropped = frozenset[tuple[str, str]]
"""Signals, each with what it ranks."""


@dataclass
class Sample:
    """A labelled query's candidates. `right_chunks` is for the labels that name a function."""

    label: Label
    set: str
    fold: int
    files: Signals
    right_files: np.ndarray
    chunks: Signals
    right_chunks: np.ndarray
    chunk_file: np.ndarray
    chunk_definition: np.ndarray


def gather(repo: Repo, fold: int, folders: list[Path], work: Path) -> Iterator[tuple[str, Sample]]:
    """Each profile's sample for each label."""
    config = replace(load_config(), index_dir=work.resolve())
    labels = load_labels(repo, folders)
    for root, ending in ((repo.source, ""), (repo.top, ", whole")):
        Project(root, config).index()
        with Index(root, config).snapshot() as snapshot:
            for label in (label for label in labels if label.set + ending in FILE_SETS):
                request = parse_request(label.query, SearchOptions(), "")
                for profile, mode in MODE_OF_PROFILE.items():
                    analysis = analyse(snapshot, request, request.weights.in_mode(mode))
                    candidates = retrieve(snapshot, analysis)
                    if candidates.files and profile_of(analysis) == profile:
                        evidence = gather_evidence(snapshot, analysis, candidates)
                        yield profile, _sample(snapshot, evidence, label, label.set + ending, fold)


def _sample(snapshot: Snapshot, evidence: Evidence, label: Label, set_name: str, fold: int) -> Sample:
    chunks, wanted = evidence.candidates.chunks, {target.file: target.lines for target in label.targets}
    right_files = np.array([snapshot.root / file.path in wanted for file in chunks.files])
    kept = np.flatnonzero((chunks.definition >= 0) & label.by_function)
    right_chunks = np.zeros(len(chunks), bool)
    for chunk, row in chunks.definitions(snapshot, kept[right_files[chunks.file[kept]]].tolist()).items():
        right_chunks[chunk] = row.line in (wanted[snapshot.root / snapshot.by_id[row.file].path] or ())
    of_chunks = {name: values[kept] for name, values in _measured(CHUNK_SIGNALS, evidence).items()}
    of_files, file, definition = _measured(FILE_SIGNALS, evidence), chunks.file[kept], chunks.definition[kept]
    return Sample(
        label, set_name, fold, of_files, right_files, of_chunks, right_chunks[kept], file, definition
    )


def _measured(signals: tuple[Signal, ...], evidence: Evidence) -> Signals:
    """The priors, and the signals of the legs that ran."""
    legs = evidence.analysis.legs
    return {
        signal.name: signal.measure(evidence) * 1.0
        for signal in signals
        if not signal.legs or (legs.vector if Leg.VECTOR in signal.legs else legs.by_words)
    }


class Fitter:
    """Fits one profile's three sets of weights, leaving out a fold or some signals on request."""

    def __init__(self, samples: list[Sample]) -> None:
        self._samples = samples
        self._functions = [sample for sample in samples if sample.right_chunks.any()]
        self._files = Listwise([Question(s.files, s.right_files, FILE_SETS[s.set], s.fold) for s in samples])
        self._openings = Listwise([_within_file(sample) for sample in self._functions])

    def fit(self, without_fold: int | None = None, without: Dropped = frozenset()) -> Fitted:
        def fitted(what: str, problem: Listwise) -> Fit:
            signs = {name: SIGNS[what][name] for name in problem.names if (what, name) not in without}
            return problem.fit(signs, FIXED, without_fold)

        files = fitted("files", self._files)
        definitions = Listwise(
            [
                Question(_definition_signals(s, files), s.right_chunks, DEFINITION_SETS[s.set], s.fold)
                for s in self._functions
            ]
        )
        return {
            "files": files,
            "definitions": fitted("definitions", definitions),
            "openings": fitted("openings", self._openings),
        }

    def cross_validated(self, without: Dropped = frozenset()) -> dict[str, float]:
        """NDCG@10 for each set, every repository being ranked by weights that were fitted without it."""
        fits = [self.fit(fold, without) for fold in range(FOLDS)]
        scores = defaultdict(list)
        for sample in self._samples:
            scores[sample.set].append(_score(sample, fits[sample.fold]))
        return {name: float(np.mean(scores[name])) for name in FILE_SETS if name in scores}

    def eliminate(self, what: str) -> Iterator[tuple[str, dict[str, float]]]:
        """Backward elimination: drop the signal that is worth least, and refit, until one is left."""
        dropped: Dropped = frozenset()
        while len(worths := self.fit(None, dropped)[what].worths) > 1:
            name = min(worths, key=worths.__getitem__)
            dropped |= {(what, name)}
            yield name, self.cross_validated(dropped)


def _total(signals: Signals, fit: Fit) -> np.ndarray:
    return np.array(list(fit.weights.values())) @ np.array([signals[name] for name in fit.weights])


def _definition_signals(sample: Sample, file_fit: Fit) -> Signals:
    return sample.chunks | {OF_FILE: inherited(_total(sample.files, file_fit))[sample.chunk_file]}


def _within_file(sample: Sample) -> Question:
    own = sample.right_files[sample.chunk_file]
    signals = {name: values[own] for name, values in sample.chunks.items() if name in OPENING_SIGNALS}
    return Question(signals, sample.right_chunks[own], OPENING_SETS[sample.set], sample.fold)


def _score(sample: Sample, fits: Fitted) -> float:
    if not sample.label.by_function:
        order = np.argsort(-_total(sample.files, fits["files"]))
        return ndcg(sample.right_files[order[:10]].tolist(), len(sample.label.targets))
    order = np.argsort(-_total(_definition_signals(sample, fits["files"]), fits["definitions"]))[:50]
    gains = {(sample.chunk_file[c], sample.chunk_definition[c]): sample.right_chunks[c] for c in order}
    first = np.cumsum(list(gains.values())) == 1
    return ndcg((first & list(gains.values())).tolist(), 1) if gains else 0.0


def _row(name: str, values: dict[str, float], against: dict[str, float] | None = None) -> str:
    cells = [f"{value - against[key]:+.3f}" if against else f"{value:.3f}" for key, value in values.items()]
    return f"| {name} | {' | '.join(cells)} |"


def save_weights(path: Path, profiles: dict[str, dict[str, dict[str, float]]]) -> None:
    """Replace some profiles in a file of weights. A new file takes the others from the ranker's own."""
    kept = json.loads((path if path.exists() else WEIGHTS_FILE).read_bytes())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(kept | profiles, indent=1) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("labels", type=Path)
    parser.add_argument("checkouts", type=Path)
    parser.add_argument("--history", type=Path, help="the output of benchmarks.history")
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir(), "codexlens-fit"))
    parser.add_argument("--write", action="store_true", help="replace the ranker's weights")
    parser.add_argument("--held-out", type=Path, help="write, for each repository, weights fitted without it")
    parser.add_argument("--eliminate", action="store_true", help="drop signals one by one, the weakest first")
    args = parser.parse_args()

    repos = load_repos(args.labels, args.checkouts)
    folders = [args.labels, OWN_LABELS, *filter(None, [args.history])]
    samples: dict[str, list[Sample]] = {profile: [] for profile in MODE_OF_PROFILE}
    for number, repo in enumerate(repos):
        for profile, sample in gather(repo, number % FOLDS, folders, args.work):
            samples[profile].append(sample)
    fitters = {profile: Fitter(samples[profile]) for profile in MODE_OF_PROFILE}

    def save(path: Path, fold: int | None) -> None:
        weights = {
            profile: {what: fit.weights for what, fit in fitter.fit(fold).items()}
            for profile, fitter in fitters.items()
        }
        save_weights(path, weights)

    figures = {profile: fitter.cross_validated() for profile, fitter in fitters.items()}
    print(f"| | {' | '.join(figures['hybrid'])} |\n{'|---' * (len(figures['hybrid']) + 1)}|")
    print(*(_row(profile, values) for profile, values in figures.items()), sep="\n", flush=True)
    if args.write:
        save(WEIGHTS_FILE, None)
    if args.held_out:
        for number, repo in enumerate(repos):
            save(args.held_out / f"{repo.name}.json", number % FOLDS)
    for what in ("files", "definitions") if args.eliminate else ():
        for name, values in fitters["hybrid"].eliminate(what):
            print(_row(f"{what}, also without `{name}`", values, figures["hybrid"]), flush=True)


if __name__ == "__main__":
    main()
