"""Gets the model that a name stands for onto this machine, or the best stand-in for the default."""

import os
import time
from contextlib import suppress
from pathlib import Path

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.models import (
    DEFAULT,
    FALLBACK,
    PROFILES,
    REFUSAL_NOTE,
    Model,
    fingerprint,
    local_model,
    resolve,
)
from codexlens.engine.settings.config import Config

_REFUSAL_SECONDS = 24 * 3600
"""How long a refusal of the default model is believed. Then the hub is asked again."""


def fetch_model(name: str | None, config: Config) -> tuple[Model | None, str | None]:
    """Return the model, downloading it if it is missing or damaged, and a notice of any fallback.

    A model that the user named is never swapped: failing to get it raises CodexlensError.
    """
    name = name or config.embedding_model
    if name is not None:
        return _fetch(name, config), None
    try:
        return _fetch_default(config)
    except CodexlensError as error:
        if model := local_model(FALLBACK, config):
            return model, f"{error} Using '{FALLBACK}' instead."
        return None, f"{error} Indexing without embeddings; 'codexlens reindex' tries again."


def _fetch_default(config: Config) -> tuple[Model, str | None]:
    note = config.model_dir / REFUSAL_NOTE
    if os.path.exists(note) and not local_model(DEFAULT, config):
        if time.time() - note.stat().st_mtime < _REFUSAL_SECONDS:
            return _fetch(FALLBACK, config), None
        _renew(note)  # A hub that has gone silent must not hold up every run.
    try:
        return _fetch(DEFAULT, config), None
    except CodexlensError as error:
        if error.code != "model_refused":
            raise
    model = _fetch(FALLBACK, config)
    _renew(note)
    return model, f"The model hub refused '{DEFAULT}' ({PROFILES[DEFAULT]}). Using '{FALLBACK}' instead."


def _renew(note: Path) -> None:
    with suppress(OSError):  # The model folder may be read-only.
        note.touch()


def _fetch(name: str, config: Config) -> Model:
    from codexlens.engine.embedding import conversion

    name, folder = resolve(name, config)
    if os.path.isabs(name):
        if not os.path.isdir(name):
            raise CodexlensError(
                "bad_model",
                f"No such model: {name}. Give a folder, a Hugging Face id or one of: {', '.join(PROFILES)}.",
            )
        conversion.from_folder(Path(name), folder)
    else:
        conversion.from_hub(PROFILES.get(name, name), folder, distil=name == FALLBACK)
    return Model(name, folder, fingerprint(folder))
