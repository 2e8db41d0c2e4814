"""The front door. Front ends use these names and the plain types in `api`, and nothing else of the engine.

Each name is imported on first use, which keeps start-up short. docs/python-api.md lists the stable ones.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from codexlens.engine.api.answers import (
        Answer as Answer,
        PageHit as PageHit,
        SearchOptions as SearchOptions,
        Symbol as Symbol,
        SymbolHit as SymbolHit,
    )
    from codexlens.engine.api.errors import (
        Cancelled as Cancelled,
        CodexlensError as CodexlensError,
        UsageError as UsageError,
    )
    from codexlens.engine.api.frames import Frame as Frame
    from codexlens.engine.api.history import (
        Blame as Blame,
        BlameLine as BlameLine,
        BranchChanges as BranchChanges,
        ChangedFile as ChangedFile,
        Commit as Commit,
        CommitDetails as CommitDetails,
        CommitHit as CommitHit,
        Diff as Diff,
        DiffLine as DiffLine,
        FileChange as FileChange,
        Hunk as Hunk,
        Impact as Impact,
        Log as Log,
        LogEntry as LogEntry,
        SymbolChange as SymbolChange,
    )
    from codexlens.engine.api.indexing import (
        IndexOptions as IndexOptions,
        IndexReport as IndexReport,
        Progress as Progress,
    )
    from codexlens.engine.api.jumps import Jump as Jump, JumpTarget as JumpTarget
    from codexlens.engine.api.repository import Repository as Repository
    from codexlens.engine.api.results import (
        Freshness as Freshness,
        Location as Location,
        ResultList as ResultList,
    )
    from codexlens.engine.api.status import Status as Status
    from codexlens.engine.api.uses import (
        Reference as Reference,
        References as References,
        Relatives as Relatives,
        UseOptions as UseOptions,
    )
    from codexlens.engine.api.views import (
        Document as Document,
        Link as Link,
        Overview as Overview,
        Page as Page,
    )
    from codexlens.engine.embedding.models import PROFILES as PROFILES, RERANK_PROFILES as RERANK_PROFILES
    from codexlens.engine.languages.detection import language_of as language_of
    from codexlens.engine.languages.excerpts import first_sentence as first_sentence
    from codexlens.engine.languages.table import LANGUAGES as LANGUAGES
    from codexlens.engine.project.housekeeping import (
        migrate_indexes as migrate_indexes,
        remove_indexes as remove_indexes,
    )
    from codexlens.engine.project.local import Project as Project
    from codexlens.engine.search.query.parsing import FILTER_KEYS as FILTER_KEYS, parse_query as parse_query
    from codexlens.engine.settings.config import (
        SETTINGS as SETTINGS,
        Config as Config,
        config_path as config_path,
        load_config as load_config,
        set_value as set_value,
    )
    from codexlens.engine.settings.user_files import update_file as update_file
    from codexlens.engine.source.programs import find_program as find_program
    from codexlens.engine.source.reading import stored_line as stored_line
    from codexlens.engine.store.registry import indexed_roots as indexed_roots
    from codexlens.engine.workspace.edits import (
        add_repo as add_repo,
        remove_repo as remove_repo,
        set_primary as set_primary,
    )
    from codexlens.engine.workspace.history_targets import find_history_target as find_history_target
    from codexlens.engine.workspace.index_job import IndexJob as IndexJob
    from codexlens.engine.workspace.lens import Lens as Lens
    from codexlens.engine.workspace.live_search import Delivery as Delivery, LiveSearch as LiveSearch
    from codexlens.engine.workspace.members import (
        FILE_NAME as FILE_NAME,
        Workspace as Workspace,
        find_workspace as find_workspace,
        read_workspace as read_workspace,
    )
    from codexlens.engine.workspace.roots import Roots as Roots
    from codexlens.engine.workspace.targets import (
        find_definitions as find_definitions,
        find_path as find_path,
        find_target as find_target,
        holder as holder,
    )

_NAMES_BY_MODULE = {
    "api.answers": ("Answer", "PageHit", "SearchOptions", "Symbol", "SymbolHit"),
    "api.errors": ("Cancelled", "CodexlensError", "UsageError"),
    "api.frames": ("Frame",),
    "api.history": (
        "Blame",
        "BlameLine",
        "BranchChanges",
        "ChangedFile",
        "Commit",
        "CommitDetails",
        "CommitHit",
        "Diff",
        "DiffLine",
        "FileChange",
        "Hunk",
        "Impact",
        "Log",
        "LogEntry",
        "SymbolChange",
    ),
    "api.indexing": ("IndexOptions", "IndexReport", "Progress"),
    "api.repository": ("Repository",),
    "api.jumps": ("Jump", "JumpTarget"),
    "api.results": ("Freshness", "Location", "ResultList"),
    "api.status": ("Status",),
    "api.views": ("Document", "Link", "Overview", "Page"),
    "api.uses": ("Reference", "References", "Relatives", "UseOptions"),
    "embedding.models": ("PROFILES", "RERANK_PROFILES"),
    "languages.excerpts": ("first_sentence",),
    "languages.detection": ("language_of",),
    "languages.table": ("LANGUAGES",),
    "project.housekeeping": ("migrate_indexes", "remove_indexes"),
    "project.local": ("Project",),
    "search.query.parsing": ("FILTER_KEYS", "parse_query"),
    "settings.config": ("SETTINGS", "Config", "config_path", "load_config", "set_value"),
    "settings.user_files": ("update_file",),
    "source.programs": ("find_program",),
    "source.reading": ("stored_line",),
    "store.registry": ("indexed_roots",),
    "workspace.edits": ("add_repo", "remove_repo", "set_primary"),
    "workspace.history_targets": ("find_history_target",),
    "workspace.index_job": ("IndexJob",),
    "workspace.lens": ("Lens",),
    "workspace.live_search": ("Delivery", "LiveSearch"),
    "workspace.members": ("FILE_NAME", "Workspace", "find_workspace", "read_workspace"),
    "workspace.roots": ("Roots",),
    "workspace.targets": ("find_definitions", "find_path", "find_target", "holder"),
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}


def _load(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)


if not TYPE_CHECKING:  # A type checker would take this to mean that any name exists.
    __getattr__ = _load
    __all__ = [*_MODULE_OF]
