"""Which embedding model a name stands for, and where it is on this machine."""

import os
import re
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from codexlens.engine.api.errors import CodexlensError

if TYPE_CHECKING:  # Index workers use Model, and have no need of the config.
    from codexlens.engine.settings.config import Config

NO_MODEL = "none"
"""The name that asks for no embeddings."""

NO_CHOICE = "default"
"""The name that takes back an earlier choice."""

DEFAULT = "code"
FALLBACK = "minilm"
PROFILES = {
    "code": "minishlab/potion-code-16M-v2",
    "fast": "minishlab/potion-base-8M",
    "balanced": "minishlab/potion-retrieval-32M",
    "multilingual": "minishlab/potion-multilingual-128M",
    "minilm": "sentence-transformers/all-MiniLM-L6-v2",
}

_HUB_ID = r"\w[\w.-]*/\w[\w.-]*"
_REFUSAL_NOTE = "default-refused"
_SAMPLE_BYTES = 4096


class Model(NamedTuple):
    """A model that is ready to load. Vectors made under one fingerprint are no use under another."""

    name: str
    folder: Path
    fingerprint: str


def local_model(name: str | None, config: "Config") -> Model | None:
    """Return the model if it is on this machine. No name means the configured one, else the default."""
    name = name or config.embedding_model
    if name is None:
        refused = os.path.exists(config.model_dir / _REFUSAL_NOTE)
        return local_model(DEFAULT, config) or (local_model(FALLBACK, config) if refused else None)
    name, folder = _resolve(name, config)
    try:
        return Model(name, folder, _fingerprint(folder))
    except OSError:
        return None


def fetch_model(name: str | None, config: "Config") -> tuple[Model | None, str | None]:
    """Return the model, downloading it if it is missing or damaged, and a notice of any fallback.

    A model that the user named is never swapped: failing to get it raises CodexlensError.
    """
    name = name or config.embedding_model
    if name is not None:
        return _fetch(name, config), None
    try:
        if model := local_model(None, config):
            return _fetch(model.name, config), None
        return _fetch_default(config)
    except CodexlensError as error:
        if model := local_model(FALLBACK, config):
            return model, f"{error} Using '{FALLBACK}' instead."
        return None, f"{error} Indexing without embeddings; 'codexlens reindex' tries again."


def _fetch_default(config: "Config") -> tuple[Model, str | None]:
    try:
        return _fetch(DEFAULT, config), None
    except CodexlensError as error:
        if error.code != "model_refused":
            raise
    model = _fetch(FALLBACK, config)
    (config.model_dir / _REFUSAL_NOTE).touch()  # So that later projects do not ask the hub again.
    return model, f"The model hub refused '{DEFAULT}' ({PROFILES[DEFAULT]}). Using '{FALLBACK}' instead."


def _fetch(name: str, config: "Config") -> Model:
    from codexlens.engine.embedding import install

    name, folder = _resolve(name, config)
    if os.path.isabs(name):
        if not os.path.isdir(name):
            raise CodexlensError(
                "bad_model",
                f"No such model: {name}. Give a folder, a Hugging Face id or one of: {', '.join(PROFILES)}.",
            )
        install.from_folder(Path(name), folder)
    else:
        install.from_hub(PROFILES.get(name, name), folder, distil=name == FALLBACK)
    return Model(name, folder, _fingerprint(folder))


def _resolve(name: str, config: "Config") -> tuple[str, Path]:
    """Return a name that means the same from any folder, and where the model's files belong."""
    profile = next((p for p, hub_id in PROFILES.items() if name.lower() in (p, hub_id.lower())), None)
    if profile:
        return profile, config.model_dir / profile
    if re.fullmatch(_HUB_ID, name) and not os.path.isdir(name):
        return name, config.model_dir / name.replace("/", "--")
    given = Path(os.path.abspath(os.path.expanduser(name)))
    if os.path.exists(given / "config.json") and os.path.exists(given / "model.safetensors"):
        return str(given), given
    # The layouts of sentence-transformers are used through a converted copy, made anew when they change.
    tables = (given / "model.safetensors", given / "0_StaticEmbedding/model.safetensors")
    version = f"{given} {[os.path.getmtime(table) for table in tables if os.path.exists(table)]}"
    return str(given), config.model_dir / f"converted-{zlib.crc32(os.fsencode(version)):08x}"


def _fingerprint(folder: Path) -> str:
    """Sample the files' content, so that a copy of a model is the same model and a retrained one is not."""
    checksum = 0
    for name in ("model.safetensors", "tokenizer.json"):
        with (folder / name).open("rb", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            for eighth in range(9):
                file.seek(max(0, size - _SAMPLE_BYTES) * eighth // 8)
                checksum = zlib.crc32(b"%d" % size + file.read(_SAMPLE_BYTES), checksum)
    return f"{checksum:08x}"
