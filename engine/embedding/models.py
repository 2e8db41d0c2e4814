"""Which embedding model a name stands for, and where it is on this machine."""

import os
import re
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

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
RERANK_PROFILES = {"granite": "ibm-granite/granite-embedding-30m-english", "minilm": PROFILES["minilm"]}
"""The transformers of the second pass."""

_HUB_ID = r"\w[\w.-]*/\w[\w.-]*"
REFUSAL_NOTE = "default-refused"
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
        refused = os.path.exists(config.model_dir / REFUSAL_NOTE)
        return local_model(DEFAULT, config) or (local_model(FALLBACK, config) if refused else None)
    name, folder = resolve(name, config)
    try:
        return Model(name, folder, fingerprint(folder))
    except OSError:
        return None


def resolve(name: str, config: "Config") -> tuple[str, Path]:
    """Return a name that means the same from any folder, and where the model's files belong."""
    profile = next((p for p, hub_id in PROFILES.items() if name.lower() in (p, hub_id.lower())), None)
    if profile:
        return profile, config.model_dir / profile
    if is_hub_id(name):
        return name, config.model_dir / name.replace("/", "--")
    given = Path(os.path.abspath(os.path.expanduser(name)))
    if os.path.exists(given / "config.json") and os.path.exists(given / "model.safetensors"):
        return str(given), given
    # The layouts of sentence-transformers are used through a converted copy, made anew when they change.
    tables = (given / "model.safetensors", given / "0_StaticEmbedding/model.safetensors")
    version = f"{given} {[os.path.getmtime(table) for table in tables if os.path.exists(table)]}"
    return str(given), config.model_dir / f"converted-{zlib.crc32(os.fsencode(version)):08x}"


def is_hub_id(name: str) -> bool:
    """Whether a name such as `org/model` means a model on the hub, and not a folder."""
    return bool(re.fullmatch(_HUB_ID, name)) and not os.path.isdir(name)


def fingerprint(folder: Path, weights: str = "model.safetensors") -> str:
    """Sample the files' content, so that a copy of a model is the same model and a retrained one is not."""
    checksum = 0
    for name in (weights, "tokenizer.json"):
        with (folder / name).open("rb", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            for eighth in range(9):
                file.seek(max(0, size - _SAMPLE_BYTES) * eighth // 8)
                checksum = zlib.crc32(b"%d" % size + file.read(_SAMPLE_BYTES), checksum)
    return f"{checksum:08x}"
