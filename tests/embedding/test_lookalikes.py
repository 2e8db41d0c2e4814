"""What the ranking assumes of a model holds for each kind of real model."""

import pytest

from codexlens.engine.embedding.encoder import Encoder
from codexlens.engine.embedding.vocabulary import Familiarity
from tests.embedding.lookalikes import unigram_model, wordpiece_model
from tests.indexing.probes import search

FILES = {
    "disk.py": "def delete_file(path):\n    return path.delete()\n",
    "post.py": "def send_mail(to):\n    return to.send()\n",
    "shapes.py": "def draw_circle(pen):\n    return pen.draw()\n",
}

both_models = pytest.mark.parametrize("model", [wordpiece_model, unigram_model], indirect=True)


@pytest.fixture
def model(request, tmp_path, monkeypatch):
    request.param().save_pretrained(tmp_path / "model")
    monkeypatch.setenv("CODEXLENS_EMBEDDING_MODEL", str(tmp_path / "model"))
    return tmp_path / "model"


def paths(project, query, mode):
    return [page.path for page in search(project, query, mode).pages]


@both_models
def test_every_tokenizer_judges_words_alike(model):
    expected = {
        "erase": Familiarity.KNOWN,
        "paintable": Familiarity.PLAUSIBLE,
        "qzxvkj": Familiarity.UNKNOWN,
        "文龘": Familiarity.UNKNOWN,
        "ሰላም": Familiarity.UNKNOWN,
        "": Familiarity.UNKNOWN,
    }
    assert dict(zip(expected, Encoder(model).familiarity(list(expected)), strict=True)) == expected


@both_models
@pytest.mark.parametrize("mode", ["auto", "vector"])
def test_synonyms_are_found_and_noise_is_not(model, indexed, mode):
    project = indexed(FILES)
    assert paths(project, "erase document", mode)[0] == "disk.py"
    assert paths(project, "paint ring", mode)[0] == "shapes.py"
    assert paths(project, "qzxvkj wjqkx", mode) == []


@pytest.mark.parametrize("model", [unigram_model], indirect=True)
@pytest.mark.parametrize("mode", ["auto", "vector"])
def test_a_multilingual_model_answers_other_languages(model, indexed, mode):
    project = indexed(FILES)
    asked = {"删除文件": "disk.py", "发送邮件": "post.py", "удалить файл": "disk.py", "파일 삭제": "disk.py"}
    assert {query: paths(project, query, mode)[:1] for query in asked} == {q: [p] for q, p in asked.items()}


@pytest.mark.parametrize("model", [wordpiece_model], indirect=True)
def test_an_english_model_does_not_guess_at_chinese(model, indexed):
    assert paths(indexed(FILES), "删除文件", "auto") == []
