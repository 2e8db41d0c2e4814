"""Puts a model into the model folder, whole or not at all."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from codexlens.engine.api.errors import CodexlensError


def install(
    name: str, target: Path, *, write: Callable[[Path, Path], None], load: Callable[[Path], object], kind: str
) -> None:
    """Make the folder `target`, unless `load` accepts it already.

    `write` gets an empty folder for downloads, and the path of the folder to make. `kind` says what a model
    that it fails on should have been.
    """
    if _loads(load, target):
        return
    scratch = target.with_name(f".{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f".{target.name}.lock")):
            if _loads(load, target):
                return  # Another process got here first.
            try:
                shutil.rmtree(scratch, ignore_errors=True)  # What a killed process left.
                scratch.mkdir()
                write(scratch, scratch / "model")
                shutil.rmtree(target, ignore_errors=True)
                (scratch / "model").rename(target)
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except CodexlensError:
        raise
    except OSError as error:
        raise CodexlensError("bad_model", f"Cannot store the model {name}: {error}.") from error
    except Exception as error:  # The tokenizer and tensor libraries raise nothing narrower.
        raise CodexlensError("bad_model", f"{name} is not {kind}: {error}") from error


def _loads(load: Callable[[Path], object], folder: Path) -> bool:
    try:
        load(folder)
    except CodexlensError:
        return False
    return True
