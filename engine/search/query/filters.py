"""A query's filters and options, as tests that a file has to pass."""

from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import field
from typing import NamedTuple

from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.api.vocabulary import ROLES, SYMBOL_KINDS, one_of
from codexlens.engine.languages.detection import resolve_language
from codexlens.engine.search.query.globs import file_matcher
from codexlens.engine.search.query.parsing import Query
from codexlens.engine.store.rows import File, kind_mask


class FileTest(NamedTuple):
    """One filter. Tests with the same `key` let the same files through, so their outcome can be kept."""

    key: Hashable
    passes: Callable[[File], bool] = field(compare=False)


class Choice(NamedTuple):
    """The values of one filter. A result has one of `wanted`, if there are any, and none of `unwanted`."""

    wanted: tuple[str, ...]
    unwanted: tuple[str, ...]

    def among(self, valid: Collection[str]) -> "Choice":
        return Choice(
            tuple(value for value in self.wanted if value in valid),
            tuple(value for value in self.unwanted if value in valid),
        )


def chosen_kinds(query: Query, options: SearchOptions) -> Choice:
    """The roles and the symbol kinds, which share the key `kind`."""
    written = _choice(query, "kind")
    wanted = [one_of("kind", kind, (*ROLES, *SYMBOL_KINDS)) for kind in written.wanted]
    wanted += [one_of("kind", options.kind, ROLES)] if options.kind else []
    wanted += [one_of("symbol kind", options.symbol_kind, SYMBOL_KINDS)] if options.symbol_kind else []
    unwanted = [one_of("kind", kind, (*ROLES, *SYMBOL_KINDS)) for kind in written.unwanted]
    return Choice(tuple(wanted), tuple(unwanted))


def file_tests(
    query: Query, languages: Collection[str], kinds: Choice, scope: str, page_type: str | None
) -> Iterator[FileTest]:
    if scope:
        yield FileTest(("scope", scope), lambda file: file.path == scope or file.path.startswith(scope + "/"))
    if page_type and page_type != "module_page":
        yield FileTest(("page type", page_type), lambda file: file.page_type == page_type)
    yield from _tests_of("language", _choice(query, "lang", also_wanted=languages))
    yield from _tests_of("path", _choice(query, "file"))
    yield from _tests_of("role", kinds.among(ROLES))
    if wanted := kinds.among(SYMBOL_KINDS).wanted:
        mask = kind_mask({*wanted}.difference(kinds.unwanted))
        yield FileTest(("symbol kinds", mask), lambda file: bool(file.kinds & mask))


def _choice(query: Query, key: str, also_wanted: Collection[str] = ()) -> Choice:
    filters = [found for found in query.filters if found.key == key]
    return Choice(
        wanted=(*also_wanted, *(found.value for found in filters if not found.negated)),
        unwanted=tuple(found.value for found in filters if found.negated),
    )


def _tests_of(attribute: str, choice: Choice) -> Iterator[FileTest]:
    if choice.wanted:
        yield FileTest((attribute, "is", choice.wanted), _has_any(attribute, choice.wanted))
    if choice.unwanted:
        has_unwanted = _has_any(attribute, choice.unwanted)
        yield FileTest((attribute, "is not", choice.unwanted), lambda file: not has_unwanted(file))


def _has_any(attribute: str, values: Collection[str]) -> Callable[[File], bool]:
    if attribute == "path":
        matchers = [file_matcher(value) for value in values]
        return lambda file: any(matches(file.path) for matches in matchers)
    accepted = set(map(resolve_language, values) if attribute == "language" else values)
    return lambda file: getattr(file, attribute) in accepted
