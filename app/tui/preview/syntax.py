"""Pygments' tokens as roles of the palette, so that code follows the theme."""

from collections.abc import Sequence
from functools import cache, lru_cache
from posixpath import basename

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Token, _TokenType

from codexlens.app.tui.preview.content import StyledSpan
from codexlens.engine import LANGUAGES

MAX_COLOURED_CHARS = 500
"""A longer line is minified code or data, on which some lexers take seconds."""
ROLES = {
    Token.Comment: "comment",
    Token.Comment.Preproc: "keyword",
    Token.Comment.PreprocFile: "string",
    Token.Keyword: "keyword",
    Token.Keyword.Constant: "constant",
    Token.Keyword.Type: "type",
    Token.Operator.Word: "keyword",
    Token.Name.Attribute: "function",
    Token.Name.Builtin: "type",
    Token.Name.Builtin.Pseudo: "builtin",
    Token.Name.Class: "type",
    Token.Name.Constant: "constant",
    Token.Name.Decorator: "constant",
    Token.Name.Exception: "type",
    Token.Name.Function: "function",
    Token.Name.Tag: "function",
    Token.Number: "constant",
    Token.String: "string",
    Token.String.Escape: "constant",
    Token.String.Interpol: "constant",
    Token.Generic.Heading: "heading",
    Token.Generic.Subheading: "heading",
    Token.Generic.Strong: "strong",
    Token.Generic.Inserted: "success",
    Token.Generic.Deleted: "error",
}


def highlight(lines: Sequence[str], language: str, path: str, *, at_top: bool) -> list[list[StyledSpan]]:
    """The spans of each of some consecutive lines."""
    spans: list[list[StyledSpan]] = [[] for _ in lines]
    alias = "tsx" if basename(path).endswith(".tsx") else LANGUAGES[language].lexer
    code = "".join(line + "\n" if len(line) <= MAX_COLOURED_CHARS else "\n" for line in lines)
    x = y = 0
    for _, token, text in _lexer(alias, at_top).get_tokens_unprocessed(code):
        role = _role(token)
        for number, part in enumerate(text.split("\n")):
            if number:
                x, y = 0, y + 1
            if role and part and y < len(spans):
                spans[y].append(StyledSpan(x, x + len(part), role))
            x += len(part)
    return spans


@lru_cache(maxsize=64)
def _lexer(alias: str, at_top: bool) -> Lexer:
    # PHP's lexer has to be told that `<?php` went before.
    return get_lexer_by_name(alias, startinline=not at_top)


@cache
def _role(token: _TokenType) -> str | None:
    return ROLES.get(token) or (_role(token.parent) if token.parent else None)
