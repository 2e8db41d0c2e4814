"""Small models with the tokenizers and number types of the real ones, and a few meanings planted in them."""

import string

import numpy as np
from model2vec import StaticModel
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
