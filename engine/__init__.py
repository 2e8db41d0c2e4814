"""The public Python API. Each name is imported on first use, which keeps start-up short."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from codexlens.engine.api.answers import Answer, Freshness, PageHit, SearchOptions, Symbol, SymbolHit
    from codexlens.engine.api.errors import Cancelled, CodexlensError, UsageError
    from codexlens.engine.api.indexing import IndexOptions, IndexReport, Progress
    from codexlens.engine.api.status import Status
    from codexlens.engine.api.views import Document, Link, Overview, Page, Reference, References
    from codexlens.engine.project.repository import Project
    from codexlens.engine.settings.config import Config, load_config
    from codexlens.engine.settings.user_files import update_file
    from codexlens.engine.workspace.index_job import IndexJob
    from codexlens.engine.workspace.lens import Lens
    from codexlens.engine.workspace.live_search import Delivery, LiveSearch

__all__ = [
    "Answer", "Cancelled", "CodexlensError", "Config", "Delivery", "Document", "Freshness", "IndexJob",
    "IndexOptions", "IndexReport", "Lens", "Link", "LiveSearch", "Overview", "Page", "PageHit", "Progress",
    "Project", "Reference", "References", "SearchOptions", "Status", "Symbol", "SymbolHit", "UsageError",
    "load_config", "update_file",
]  # fmt: skip

_MODULES = (
    "api.errors", "api.answers", "settings.user_files", "settings.config",
    "project.repository", "workspace.lens", "api.indexing",
    "workspace.index_job", "api.views", "workspace.live_search", "api.status",
)  # fmt: skip


def __getattr__(name: str) -> Any:
    if name in __all__:
        for module in _MODULES:
            if (found := getattr(import_module(f"{__name__}.{module}"), name, None)) is not None:
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
