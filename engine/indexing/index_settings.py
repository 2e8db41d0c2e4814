"""The choices that decide how a file is indexed. When they change, every file is indexed again."""

from typing import NamedTuple

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.models import NO_MODEL, Model, local_model
from codexlens.engine.generations.index import Index
from codexlens.engine.store.reader import Meta
from codexlens.engine.store.registry import read_choices


class IndexSettings(NamedTuple):
    """A model, if any, and the languages to index. No languages means all."""

    model: Model | None
    languages: tuple[str, ...]

    @property
    def key(self) -> str:
        return " ".join((self.model.fingerprint if self.model else NO_MODEL, *self.languages))

    @property
    def model_name(self) -> str | None:
        return self.model.name if self.model else None

    def match(self, meta: Meta) -> bool:
        """Whether an index was made with these settings."""
        return (meta.settings, meta.model) == (self.key, self.model_name)

    def without_broken_model(self) -> "IndexSettings":
        if self.model is None:
            return self
        from codexlens.engine.embedding.encoder import Encoder

        try:
            Encoder(self.model.folder)
        except CodexlensError:
            return self._replace(model=None)
        return self


def current_settings(index: Index, meta: Meta) -> IndexSettings:
    """What catching up goes by: the user's choice, else what made the index. It downloads nothing."""
    choices = read_choices(index.folder)
    name = choices.model or ((meta.model or NO_MODEL) if meta.settings else index.config.embedding_model)
    return IndexSettings(None if name == NO_MODEL else local_model(name, index.config), choices.languages)
