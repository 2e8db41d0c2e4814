"""Gets the second pass's model onto this machine: when a search asks for it, or along with an index."""

import os
import time
from contextlib import suppress
from pathlib import Path

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.models import RERANK_PROFILES
from codexlens.engine.embedding.transformer.models import (
    SOURCE_FILES,
    TransformerSource,
    configured_source,
    local_transformer,
)
from codexlens.engine.settings.config import Config

_UNASKED_PAUSE_SECONDS = 3600
"""After a failure the hub is left alone for this long, so that `reindex` stays quick offline."""


def fetch_transformer(config: Config) -> None:
    """Download and convert the configured model if it is missing or damaged, or raise CodexlensError."""
    from codexlens.engine.embedding.transformer.runtime import load_transformer

    source = configured_source(config)
    if source is None:
        raise CodexlensError("bad_model", "The rerank_model setting is 'none'.")
    if model := local_transformer(config):
        try:
            load_transformer(model)
            return
        except CodexlensError:
            if str(model.folder) == model.name:
                raise  # The user's own folder is never written to.
    _install(source)


def prefetch_transformer(config: Config, embedding_model: str | None) -> None:
    """Like `fetch_transformer`, but only for someone who set it or whose embedding model was downloaded."""
    source = configured_source(config)
    accepts_downloads = embedding_model is not None and not os.path.isabs(embedding_model)
    if source is None or not (config.rerank_model or accepts_downloads) or local_transformer(config):
        return
    failure = source.folder.with_name(f".{source.folder.name}.failed")
    with suppress(OSError):
        if time.time() - failure.stat().st_mtime < _UNASKED_PAUSE_SECONDS:
            return
    try:
        fetch_transformer(config)
    except CodexlensError as error:
        if error.code != "bad_model":
            with suppress(OSError):
                failure.touch()
        raise


def _install(source: TransformerSource) -> None:
    from codexlens.engine.embedding.install import install
    from codexlens.engine.embedding.transformer.conversion import convert
    from codexlens.engine.embedding.transformer.runtime import Transformer

    own_folder = Path(source.name) if os.path.isabs(source.name) else None
    if own_folder and not all(os.path.exists(own_folder / name) for name in SOURCE_FILES):
        raise CodexlensError(
            "bad_model",
            f"No such rerank model: {source.name}. Give a folder that holds {', '.join(SOURCE_FILES)}, "
            f"a Hugging Face id, or one of: {', '.join(RERANK_PROFILES)}, none.",
        )

    def write(downloads: Path, folder: Path) -> None:
        if own_folder is None:
            from codexlens.engine.embedding.hub import download

            download(source.name, [SOURCE_FILES], downloads)
        convert(own_folder or downloads, folder)

    install(source.name, source.folder, write=write, load=Transformer, kind="a sentence encoder")
