"""Which transformer the `rerank_model` setting stands for, and where it is on this machine."""

import os
import zlib
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.embedding.models import (
    NO_CHOICE,
    NO_MODEL,
    RERANK_PROFILES,
    Model,
    fingerprint,
    is_hub_id,
)
from codexlens.engine.settings.config import Config

DEFAULT_RERANK_MODEL = "granite"

WEIGHTS = "model.bin"
TOKENIZER = "tokenizer.json"
POOLING = "1_Pooling/config.json"
SOURCE_FILES = ("config.json", POOLING, TOKENIZER, "model.safetensors")
"""What conversion reads of a sentence-transformers model."""


class TransformerSource(NamedTuple):
    """`name` is a hub id or an absolute folder. `folder` is where the converted model belongs."""

    name: str
    folder: Path


def configured_source(config: Config) -> TransformerSource | None:
    """Return where the second pass's model comes from, or None if the setting turns it off."""
    name = config.rerank_model or NO_CHOICE
    if name.lower() == NO_MODEL:
        return None
    name = RERANK_PROFILES.get(DEFAULT_RERANK_MODEL if name == NO_CHOICE else name.lower(), name)
    if is_hub_id(name):
        return TransformerSource(name, config.model_dir / f"rerank-{name.replace('/', '--')}")
    given = Path(os.path.abspath(os.path.expanduser(name)))
    if os.path.exists(given / WEIGHTS):
        return TransformerSource(str(given), given)
    # Any other folder is used through a converted copy, made anew when it changes.
    times = [os.path.getmtime(given / file) for file in SOURCE_FILES if os.path.exists(given / file)]
    version = zlib.crc32(os.fsencode(f"{given} {times}"))
    return TransformerSource(str(given), config.model_dir / f"rerank-converted-{version:08x}")


def has_transformer(config: Config) -> bool:
    """Tell whether `local_transformer` would find a model, without reading any of it."""
    source = configured_source(config)
    return source is not None and os.path.exists(source.folder / WEIGHTS)


def local_transformer(config: Config) -> Model | None:
    """Return the second pass's model if it is on this machine, and converted."""
    source = configured_source(config)
    if source is None:
        return None
    try:
        return Model(source.name, source.folder, fingerprint(source.folder, WEIGHTS))
    except OSError:
        return None
