"""Fit the weights for pasted text on issues, and report figures that are cross-validated by repository.

    python -m benchmarks.fit_issues LABELS CLONES [--write] [--held-out DIR]

One model ranks all the chunks of the candidate files, each with its file's signals beside its own.
"""

import argparse
import tempfile
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from benchmarks.fit import Signals, save_weights
from benchmarks.issues import Issue, Outcome, Place, checked_out, load_issues
from benchmarks.listwise import Listwise, Question
from codexlens.engine import Project, SearchOptions, load_config
from codexlens.engine.generations.index import Index
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.query.analysis import analyse
from codexlens.engine.search.query.request import parse_request
from codexlens.engine.search.rank.evidence import gather_evidence
from codexlens.engine.search.rank.scoring import INHERITED_SCALE, OF_CHUNKS, OF_FILES, SHARPNESS, WEIGHTS_FILE
from codexlens.engine.search.rank.signals import OF_FILE
from codexlens.engine.search.retrieve.candidates import retrieve

FILE_NAMES = (
    *("title", "defines_title", "likelihood", "file_name_whole", "file_name_unasked", "vector_chunks"),
    "is_index_file",
)
CHUNK_NAMES = (
    *("coverage", "rare_words", "shared_phrases", "title_names", "name_used", "container_used", "named"),
    *("in_trace", "is_callable", "size", "siblings", "of_file_size"),
)
# The issues are asked of source alone. A code sample is most like a test, a doc or a list of declarations,
# so these rank lower than they do for a short query.
FIXED = {
    "is_test": -5.0, "is_doc": -4.0, "is_config": -1.0, "is_decision": -4.0, "is_aside": -3.0,
    "is_history": -5.0, "is_generated": -4.0, "is_declarations": -3.0,
}  # fmt: skip

Weights = dict[str, dict[str, float]]


@dataclass(frozen=True)
class IssueSample:
    """The definitions in an issue's candidate files, a chunk at a time."""

    issue: Issue
    signals: Signals
    places: list[Place]


def sample_of(snapshot: Snapshot, issue: Issue) -> IssueSample:
    request = parse_request(issue.query, SearchOptions(), "")
    analysis = analyse(snapshot, request, request.weights)
    evidence = gather_evidence(snapshot, analysis, retrieve(snapshot, analysis))
    chunks = evidence.candidates.chunks
    rows = chunks.definitions(snapshot, list(range(len(chunks))))
    signals = {name: OF_CHUNKS[name].measure(evidence) for name in CHUNK_NAMES}
    signals |= {name: OF_FILES[name].measure(evidence)[chunks.file] for name in FILE_NAMES}
    places = [Place(snapshot.by_id[row.file].path, range(row.line, row.line + 1)) for row in rows.values()]
    return IssueSample(issue, {name: values[list(rows)] * 1.0 for name, values in signals.items()}, places)


def fit_by_repo(samples: list[IssueSample]) -> dict[str | None, dict[str, float]]:
    """The weights that are fitted without each repository, and under None those fitted on all."""
    repos = sorted({sample.issue.repo for sample in samples})
    problem = Listwise(
        [Question(sample.signals, _right(sample), 1, repos.index(sample.issue.repo)) for sample in samples]
    )
    signs = {name: (OF_FILES if name in FILE_NAMES else OF_CHUNKS)[name].sign for name in problem.names}
    without = {repo: problem.fit(signs, {}, fold).weights for fold, repo in enumerate(repos)}
    return {**without, None: problem.fit(signs, {}, None).weights}


def _right(sample: IssueSample) -> np.ndarray:
    return np.array([any(map(place.overlaps, sample.issue.changed)) for place in sample.places])


def outcome_of(sample: IssueSample, weights: dict[str, float]) -> Outcome:
    totals = np.array(list(weights.values())) @ np.array([sample.signals[name] for name in weights])
    paths, file = np.unique([place.path for place in sample.places], return_inverse=True)
    by_file = np.bincount(file, np.exp(SHARPNESS * (totals - totals.max())))
    best = dict.fromkeys(sample.places[chunk] for chunk in np.argsort(-totals)[:100])
    return sample.issue.outcome(paths[np.argsort(-by_file)].tolist(), list(best))


def profile(weights: dict[str, float]) -> Weights:
    """The one model in the ranker's form, where a definition takes over all of its file's sum."""
    own = {name: weight for name, weight in weights.items() if name in CHUNK_NAMES}
    of_files = {name: weight for name, weight in weights.items() if name in FILE_NAMES}
    return {"files": of_files | FIXED, "definitions": own | {OF_FILE: INHERITED_SCALE}, "openings": own}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("labels", type=Path)
    parser.add_argument("clones", type=Path, help="a git repository for each one in issues.json, by its name")
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir(), "codexlens-fit"))
    parser.add_argument("--write", action="store_true", help="replace the ranker's weights")
    parser.add_argument("--held-out", type=Path, help="write, for each repository, weights fitted without it")
    args = parser.parse_args()

    config, samples = replace(load_config(), index_dir=args.work.resolve() / "indexes"), []
    for issue, root in checked_out(load_issues(args.labels), args.clones, args.work.resolve()):
        with closing(Project(root, config)) as project:
            project.index()
        with closing(Index(root, config)) as index, index.snapshot() as snapshot:
            samples.append(sample_of(snapshot, issue))
    fitted = fit_by_repo(samples)
    means = np.mean([outcome_of(sample, fitted[sample.issue.repo]) for sample in samples], axis=0)
    print(*(f"{name}: {mean:.3f}" for name, mean in zip(Outcome._fields, means, strict=True)), sep="\n")
    for repo, weights in fitted.items():
        if repo is None and args.write:
            save_weights(WEIGHTS_FILE, {"issue": profile(weights)})
        elif repo is not None and args.held_out:
            save_weights(args.held_out / f"{repo}.json", {"issue": profile(weights)})


if __name__ == "__main__":
    main()
