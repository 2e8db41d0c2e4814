"""Small models with the tokenizers and number types of the real ones, and a few meanings planted in them."""

import json
import string

import numpy as np
from model2vec import StaticModel
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

SYNONYMS = (
    ("delete", "erase", "删除", "удалить", "삭제"),
    ("file", "document", "文件", "файл", "파일"),
    ("send", "transmit", "发送"),
    ("mail", "letter", "邮件"),
    ("draw", "paint", "绘制"),
    ("circle", "ring", "圆形"),
)
WORDS = [word for words in SYNONYMS for word in words]
ENDINGS = ["able", "ing"]
CHARACTERS = sorted({*string.ascii_lowercase, *"".join(WORDS)})
DIMENSIONS = 256
LAYERS, HEADS, WIDTH = 2, 2, 32


def wordpiece_model():
    """Like `code`: F16, and BERT's tokenizer, which parts ideographs and drops a word it cannot spell."""
    english = [word for word in WORDS if word.isascii()]
    letters = string.ascii_lowercase
    tokens = ["[UNK]", *english, *letters, "文", *(f"##{piece}" for piece in [*ENDINGS, *letters])]
    tokenizer = Tokenizer(models.WordPiece({token: n for n, token in enumerate(tokens)}, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return StaticModel(_table(tokens).astype("float16"), tokenizer, normalize=True)


def unigram_model():
    """Like `multilingual`: F32, and Metaspace, whose marker stands alone before a Chinese word."""
    marked = [word if _is_chinese(word) else f"▁{word}" for word in WORDS]
    tokens = ["[UNK]", "▁", *marked, *ENDINGS, *CHARACTERS]
    tokenizer = Tokenizer(models.Unigram([(token, -5.0) for token in tokens], unk_id=0))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    return StaticModel(_table(tokens).astype("float32"), tokenizer, normalize=True)


def _is_chinese(word):
    return "一" <= word[0] <= "鿿"


def _table(tokens):
    """Synonyms lie close together, and fragments weigh little, as they do in a real model."""
    random = np.random.default_rng(0)
    directions = random.normal(size=(len(SYNONYMS), DIMENSIONS))
    meanings = {word: meaning for words, meaning in zip(SYNONYMS, directions, strict=True) for word in words}
    noise = random.normal(scale=0.2, size=(len(tokens), DIMENSIONS))
    return np.array(
        [meanings.get(token.lstrip("▁"), 0) + row for token, row in zip(tokens, noise, strict=True)]
    )


def save_transformer(folder, words, architecture="roberta", first_token=True):
    """Save a small BERT with random weights, laid out as sentence-transformers does."""
    matrices = {
        "embeddings.word_embeddings": (len(words), WIDTH),
        "embeddings.token_type_embeddings": (2, WIDTH),
        "embeddings.position_embeddings": (130, WIDTH),
        "embeddings.LayerNorm": (WIDTH,),
    }
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        for part in ("self.query", "self.key", "self.value", "output.dense"):
            matrices[f"{layer}.attention.{part}"] = (WIDTH, WIDTH)
        matrices[f"{layer}.intermediate.dense"] = (2 * WIDTH, WIDTH)
        matrices[f"{layer}.output.dense"] = (WIDTH, 2 * WIDTH)
        matrices[f"{layer}.attention.output.LayerNorm"] = matrices[f"{layer}.output.LayerNorm"] = (WIDTH,)
    random = np.random.default_rng(0)
    tensors = {}
    for name, shape in matrices.items():
        tensors[f"{name}.weight"] = random.normal(name.endswith("Norm"), 0.2, shape).astype("float32")
        tensors[f"{name}.bias"] = random.normal(0, 0.1, shape[0]).astype("float32")
    (folder / "1_Pooling").mkdir(parents=True)
    save_file(tensors, folder / "model.safetensors")
    config = {"model_type": architecture, "hidden_act": "gelu", "layer_norm_eps": 1e-12, "pad_token_id": 1}
    config |= {"num_hidden_layers": LAYERS, "num_attention_heads": HEADS}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "1_Pooling/config.json").write_text(json.dumps({"pooling_mode_cls_token": first_token}))
    tokenizer = Tokenizer(models.WordPiece({word: n for n, word in enumerate(words)}, unk_token=words[0]))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder
