"""Converts a BERT or RoBERTa sentence encoder from safetensors to CTranslate2's int8 format."""

import json
import shutil
from pathlib import Path

import numpy as np
import safetensors
from ctranslate2.specs import common_spec, transformer_spec
from numpy.typing import NDArray

from codexlens.engine.embedding.transformer.models import POOLING, TOKENIZER

Tensors = dict[str, NDArray[np.float32]]

_ARCHITECTURES = ("bert", "roberta", "xlm-roberta")
_FLOAT_TYPES = {"F16": "<f2", "F32": "<f4"}


def convert(source: Path, target: Path) -> None:
    """Write the sentence-transformers model in `source` into the new folder `target`."""
    config = json.loads((source / "config.json").read_bytes())
    architecture = config.get("model_type")
    if architecture not in _ARCHITECTURES or config["hidden_act"] != "gelu":
        raise ValueError(f"its type is {architecture}, and only {', '.join(_ARCHITECTURES)} are supported")
    encoder = transformer_spec.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=common_spec.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=common_spec.EmbeddingsMerge.ADD,
    )
    tensors = _read_tensors(source / "model.safetensors")
    # RoBERTa numbers its positions from one past the padding token.
    _fill_embeddings(encoder, tensors, 0 if architecture == "bert" else config["pad_token_id"] + 1)
    for number, layer in enumerate(encoder.layer):
        _fill_layer(layer, tensors, f"encoder.layer.{number}")

    model = transformer_spec.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The model is given token ids, so its own vocabulary only has to be of the right size.
    model.register_vocabulary([str(token) for token in range(model.get_vocabulary_size())])
    model.config.unk_token = "0"
    model.validate()
    model.optimize(quantization="int8")
    (target / POOLING).parent.mkdir(parents=True)
    model.save(str(target))
    for name in (TOKENIZER, POOLING):
        shutil.copyfile(source / name, target / name)


def _read_tensors(file: Path) -> Tensors:
    tensors = {}
    for name, tensor in safetensors.deserialize(file.read_bytes()):  # type: ignore[no-untyped-call]
        if tensor["dtype"] == "BF16":  # numpy lacks this type, which is the upper half of a float32.
            values = (np.frombuffer(tensor["data"], "<u2").astype(np.uint32) << 16).view(np.float32)
        elif tensor["dtype"] in _FLOAT_TYPES:
            values = np.frombuffer(tensor["data"], _FLOAT_TYPES[tensor["dtype"]]).astype(np.float32)
        else:
            continue
        tensors[name] = values.reshape(tensor["shape"])
    return tensors


def _fill_embeddings(
    encoder: transformer_spec.TransformerEncoderSpec, tensors: Tensors, first_position: int
) -> None:
    words, token_types = encoder.embeddings
    words.weight = tensors["embeddings.word_embeddings.weight"]
    token_types.weight = tensors["embeddings.token_type_embeddings.weight"]
    encoder.position_encodings.encodings = tensors["embeddings.position_embeddings.weight"][first_position:]
    encoder.scale_embeddings = False
    _fill_norm(encoder.layernorm_embedding, tensors, "embeddings.LayerNorm")


def _fill_layer(layer: transformer_spec.TransformerEncoderLayerSpec, tensors: Tensors, name: str) -> None:
    projections, output = layer.self_attention.linear
    _fill_linear(
        projections, tensors, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
    )
    _fill_linear(output, tensors, f"{name}.attention.output.dense")
    _fill_norm(layer.self_attention.layer_norm, tensors, f"{name}.attention.output.LayerNorm")
    _fill_linear(layer.ffn.linear_0, tensors, f"{name}.intermediate.dense")
    _fill_linear(layer.ffn.linear_1, tensors, f"{name}.output.dense")
    _fill_norm(layer.ffn.layer_norm, tensors, f"{name}.output.LayerNorm")


def _fill_linear(linear: common_spec.LinearSpec, tensors: Tensors, *names: str) -> None:
    """Several layers with one input are fused into one."""
    linear.weight = np.concatenate([tensors[f"{name}.weight"] for name in names])
    linear.bias = np.concatenate([tensors[f"{name}.bias"] for name in names])


def _fill_norm(norm: common_spec.LayerNormSpec, tensors: Tensors, name: str) -> None:
    norm.gamma, norm.beta = tensors[f"{name}.weight"], tensors[f"{name}.bias"]
