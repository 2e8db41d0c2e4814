"""What masking hides in real repositories, and its CPU time: python -m benchmarks.masking [--lines] FOLDER...

Public repositories hold hardly any live secret, so the count of masked lines bounds the false masks.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from codexlens.engine.source.reading import Skipped, read_unmasked
from codexlens.engine.source.roles import role_of
from codexlens.engine.source.secrets.masking import mask_secrets
from codexlens.engine.source.secrets.names import is_withheld


def measure(root: Path, show_lines: bool) -> str:
    """Return a line of figures for one folder."""
    masked_lines: Counter[str] = Counter()
    lines, seconds = 0, 0.0
    for file in sorted(root.rglob("*")):
        path = file.relative_to(root).as_posix()
        if ".git" in file.parts or is_withheld(path):
            continue
        try:
            text = read_unmasked(root, path)
        except Skipped:
            continue
        started = time.process_time()
        shown = mask_secrets(path, text)
        seconds += time.process_time() - started
        lines += text.count("\n")
        if shown != text:
            pairs = zip(text.split("\n"), shown.split("\n"), strict=True)
            for number, (line, masked) in enumerate(pairs, 1):
                if line != masked:
                    masked_lines[role_of(path)] += 1
                    if show_lines:
                        print(f"{path}:{number}: {line.strip()[:160]}")
    return (
        f"{root.name}: {masked_lines.total()} of {lines:,} lines masked {dict(masked_lines)}, {seconds:.2f} s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--lines", action="store_true", help="print each masked line as it is on disk")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        print(measure(folder, arguments.lines))
