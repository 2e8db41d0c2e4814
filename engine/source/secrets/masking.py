"""Hides the secrets in a file's text, and leaves every other character where it was."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import re2

from codexlens.engine.source.secrets.assignments import ASSIGNMENT_RULES
from codexlens.engine.source.secrets.names import FileKind, kind_of
from codexlens.engine.source.secrets.rules import Rule, RuleMatch, Span
from codexlens.engine.source.secrets.shapes import SHAPE_RULES

MASK = "*"


def mask_secrets(path: str, text: str) -> str:
    """Return `text` with `*` for each character of a secret. `path` is relative, with `/` between folders.

    Pass a whole file, since a secret may be known by the lines around it.
    """
    pieces: list[str] = []
    done = 0
    for start, end in sorted(_secrets(text, kind_of(path))):
        if end > done:
            start = max(start, done)
            pieces += text[done:start], "\n".join(map(_hidden, text[start:end].split("\n")))
            done = end
    return "".join([*pieces, text[done:]]) if pieces else text


def _hidden(line: str) -> str:
    content = line.lstrip()
    return line[: len(line) - len(content)] + MASK * len(content)


def _secrets(text: str, kind: FileKind) -> Iterator[Span]:
    data = text.encode("ascii", "replace")  # One byte for each character, so that offsets agree.
    for rule in _matching_rules(kind, data):
        pattern = _compiled(rule.pattern)
        hidden_until = 0
        for match in pattern.finditer(data):
            if match.end() < hidden_until:
                continue
            groups = {name.decode(): Span(*match.span(number)) for name, number in pattern.groupindex.items()}
            for span in rule.secrets(RuleMatch(text, kind, Span(*match.span()), groups)):
                hidden_until = span.end
                yield span


def _rules(kind: FileKind) -> tuple[Rule, ...]:
    return *SHAPE_RULES, *ASSIGNMENT_RULES[kind]


def _matching_rules(kind: FileKind, data: bytes) -> Sequence[Rule]:
    """One pass finds them all. The set's last pattern fails only if RE2 gives up, and then all are tried."""
    rules, numbers = _rules(kind), _rule_set(kind).Match(data)
    return rules if numbers is None else [rules[number] for number in sorted(numbers) if number < len(rules)]


@cache
def _rule_set(kind: FileKind) -> Any:
    patterns = re2.Set.SearchSet(_options())
    for rule in _rules(kind):
        patterns.Add(rule.pattern.encode())
    patterns.Add(rb"\z")
    patterns.Compile()
    return patterns


@cache
def _compiled(pattern: str) -> Any:
    """RE2 takes linear time, whatever a file holds."""
    return re2.compile(pattern.encode(), _options())


def _options() -> Any:
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    options.max_mem = 32 * 2**20
    options.log_errors = False
    return options
