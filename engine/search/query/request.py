"""A query and its options, checked, with the filters turned into tests."""

import math
import re
from collections.abc import Callable
from functools import cached_property

from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.limits import MAX_RESULTS
from codexlens.engine.api.vocabulary import PAGE_TYPES, ROLES, SYMBOL_KINDS, one_of, resolve_mode
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.table import resolve_language
from codexlens.engine.search.query.parsing import file_matcher, parse_query
from codexlens.engine.store.rows import File, kind_mask

_NAME = r"(?:operator[-+*=<>!%&|^~\[\]]+|[$@~]?[^\W\d][\w$]*[?!]?)"
QUALIFIER = re.compile(r"::|->|[.#\\:/]")
_IDENTIFIER = re.compile(rf"((?:[\w./-]+::)?{_NAME}(?:(?:::|->|[.#\\:]){_NAME})*)(?:\(\)?|::|\.|#\d+)?")
_CODE_SHAPED = re.compile(r"\w_|_\w|[a-z0-9][A-Z]|[A-Z]{2}[a-z]{2}|\w(\.|::|#|->)\w|\w\(")
_WORDS_THAT_ASK = {
    "test": r"tests?|tested|testing|specs?|unittests?|fixtures?",
    "doc": r"docs?|documentation|documented|readme|guide|tutorial|manual|instructions|faq",
    "config": r"configs?|configur(?:ation|ed)|settings|ci|workflows?|dependenc(?:y|ies)|lint\w*|ya?ml|toml",
    "decision": r"why|rationale|decisions?|decided|adrs?|trade-?offs?",
    "aside": r"examples?|samples?|demos?|bench\w*|scripts?|fuzz\w*|legacy|vendor\w*",
    "history": r"change ?log|changes|release notes|history|licen[cs]e|authors|contributors",
}


class Request:
    """What to search for, and where."""

    def __init__(self, raw: str, options: SearchOptions, scope: str) -> None:
        self.raw = raw
        self.scope = scope
        self.mode = resolve_mode(options.mode)
        self.limit = _checked_limit(options.limit)
        self.weights = _checked_weights(options.weights)
        self.files_only = options.files_only
        self.query = parse_query(raw, regex=self.mode == "regex")
        self.page_type = options.page_type and one_of("page type", options.page_type, PAGE_TYPES)

        written = tuple((found.key, found.value, found.negated) for found in self.query.filters)
        self._filters: tuple[object, ...] = (
            scope,
            written,
            tuple(options.languages),
            options.kind,
            options.symbol_kind,
            options.page_type,
        )
        self._tests: list[Callable[[File], bool]] = []
        if scope:
            self._tests.append(lambda file: file.path == scope or file.path.startswith(scope + "/"))
        if self.page_type and self.page_type != "module_page":
            self._tests.append(lambda file: file.page_type == self.page_type)
        self._add_filter("language", [*options.languages, *self._values("lang")], self._values("lang", True))
        self._add_filter("path", self._values("file"), self._values("file", True))

        wanted, unwanted = (
            [one_of("kind", kind, (*ROLES, *SYMBOL_KINDS)) for kind in self._values("kind", negated)]
            for negated in (False, True)
        )
        wanted += [one_of("kind", options.kind, ROLES)] if options.kind else []
        wanted += [one_of("symbol kind", options.symbol_kind, SYMBOL_KINDS)] if options.symbol_kind else []
        self._add_filter("role", [k for k in wanted if k in ROLES], [k for k in unwanted if k in ROLES])
        asked_kinds = [kind for kind in wanted if kind in SYMBOL_KINDS]
        self.symbol_kinds = frozenset(asked_kinds or SYMBOL_KINDS).difference(unwanted)
        self.symbols_only = bool(asked_kinds)
        if asked_kinds:
            mask = kind_mask(self.symbol_kinds)
            self._tests.append(lambda file: bool(file.kinds & mask))

    @property
    def filtered(self) -> bool:
        return bool(self._tests)

    def narrow(self, key: object, test: Callable[[File], bool]) -> None:
        """Add a filter. The same `key` has to mean the same test."""
        self._filters += (key,)
        self._tests.append(test)

    def allows(self, file: File) -> bool:
        return all(test(file) for test in self._tests)

    def allowed(self, snapshot: Snapshot) -> dict[int, File]:
        """The files that pass the filters, by id. While someone types, the filters seldom change."""
        last = snapshot.cached(_last_allowed)
        if (allowed := last.get(self._filters)) is None:
            allowed = {file.id: file for file in snapshot.files.values() if self.allows(file)}
            last.clear()
            last[self._filters] = allowed
        return allowed

    @cached_property
    def identifier(self) -> str | None:
        """The query, if it is one name such as `url_for` or `Flask.run`."""
        match = _IDENTIFIER.fullmatch(self.query.text)
        return match[1] if match and not self.query.literals else None

    @cached_property
    def code_names(self) -> list[str]:
        """The words of a sentence that are shaped like code."""
        return [match[1] for match in _IDENTIFIER.finditer(self.query.text) if _CODE_SHAPED.search(match[0])]

    @cached_property
    def asks_for(self) -> frozenset[str]:
        """The sorts of file that would rank low if the query did not mention them."""
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", self.query.text).lower()
        return frozenset(
            sort for sort, asks in _WORDS_THAT_ASK.items() if re.search(rf"\b(?:{asks})\b", words)
        )

    def _values(self, key: str, negated: bool = False) -> list[str]:
        return [found.value for found in self.query.filters if found.key == key and found.negated == negated]

    def _add_filter(self, field: str, wanted: list[str], unwanted: list[str]) -> None:
        """A file passes if it has any wanted value, and no unwanted one."""
        if wanted:
            self._tests.append(_has_any(field, wanted))
        if unwanted:
            has_unwanted = _has_any(field, unwanted)
            self._tests.append(lambda file: not has_unwanted(file))


def _checked_limit(limit: int) -> int:
    if not 1 <= limit <= MAX_RESULTS:
        raise UsageError("bad_value", f"The limit must be between 1 and {MAX_RESULTS}.")
    return limit


def _checked_weights(weights: tuple[float, float, float]) -> tuple[float, float, float]:
    if len(weights) != 3 or min(weights) < 0 or not 0 < sum(weights) < math.inf:
        raise UsageError("bad_value", "Weights are three numbers, none below 0 and at least one above.")
    return weights


def _last_allowed(_: Snapshot) -> dict[object, dict[int, File]]:
    return {}


def _has_any(field: str, values: list[str]) -> Callable[[File], bool]:
    if field == "path":
        matchers = [file_matcher(value) for value in values]
        return lambda file: any(matches(file.path) for matches in matchers)
    accepted = set(map(resolve_language, values) if field == "language" else values)
    return lambda file: getattr(file, field) in accepted
