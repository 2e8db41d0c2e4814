"""Indexing a subfolder of a project alone, for a caller that may not read the rest."""

from dataclasses import replace

from codexlens.engine.settings.config import Config


def subfolder_config(config: Config) -> Config:
    """Keeps such indexes apart, or the upward search would take the subfolder for a project's root."""
    return replace(config, index_dir=config.index_dir / "subfolders")
