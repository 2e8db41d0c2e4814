"""Installs a static model in model2vec's own layout, whichever layout it comes in."""

from pathlib import Path
from typing import TYPE_CHECKING

from codexlens.engine.embedding.encoder import Encoder
from codexlens.engine.embedding.install import install

if TYPE_CHECKING:
    from model2vec import StaticModel

_KIND = "a model2vec model"
_DIMENSIONS = 256
_SIF_SMOOTHING = 1e-4
# The files of model2vec's own layout, and of those that sentence-transformers saves.
_LAYOUTS = (
    ("config.json", "tokenizer.json", "model.safetensors"),
    ("config_sentence_transformers.json", "tokenizer.json", "model.safetensors"),
    (
        "config_sentence_transformers.json",
        "0_StaticEmbedding/tokenizer.json",
        "0_StaticEmbedding/model.safetensors",
    ),
)


def from_hub(hub_id: str, target: Path, *, distil: bool) -> None:
    """Download a static model into `target`, or with `distil` make one from a BERT model."""

    def write(downloads: Path, folder: Path) -> None:
        from codexlens.engine.embedding.hub import download

        download(hub_id, _LAYOUTS, downloads)
        (_distil(downloads) if distil else _load(downloads)).save_pretrained(folder)

    install(hub_id, target, write=write, load=Encoder, kind=_KIND)


def from_folder(source: Path, target: Path) -> None:
    """Check the user's own model folder, or convert it into `target` if that is elsewhere."""

    def write(_downloads: Path, folder: Path) -> None:
        _load(source).save_pretrained(folder)

    if source == target:
        Encoder(source)
    else:
        install(str(source), target, write=write, load=Encoder, kind=_KIND)


def _load(folder: Path) -> "StaticModel":
    """Load any layout that model2vec reads, with a table that the encoder can map without a copy."""
    from model2vec import StaticModel

    model = StaticModel.from_pretrained(folder)
    if model.embedding_dtype != "int8":
        model.embedding = model.embedding.astype("float32", copy=False)
    return model


def _distil(folder: Path) -> "StaticModel":
    """Make a static model from a BERT model's word table, which ranks as well as a pass per token."""
    import numpy as np
    from model2vec import StaticModel
    from safetensors import safe_open
    from tokenizers import Tokenizer

    with safe_open(folder / "model.safetensors", framework="numpy") as tensors:
        table = tensors.get_tensor("embeddings.word_embeddings.weight").astype(np.float64)
    table -= table.mean(axis=0)
    _, axes = np.linalg.eigh(table.T @ table)
    axes = axes[:, ::-1][:, :_DIMENSIONS]
    axes = axes * np.sign(axes[0])  # An axis may point either way; this makes every build agree.

    # The vocabulary is roughly in order of frequency, so by Zipf's law a token's id gives its share of text.
    share = 1 / np.arange(2, len(table) + 2)
    weights = _SIF_SMOOTHING / (_SIF_SMOOTHING + share / share.sum())

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return StaticModel((table @ axes * weights[:, None]).astype(np.float32), tokenizer, normalize=True)
