"""Short readable text cut from a file's lines: snippets, signatures, doc comments and summaries."""

import re
from collections.abc import Iterator, Sequence

from codexlens.engine.api.answers import between_columns
from codexlens.engine.api.limits import MAX_SNIPPET_CHARS
from codexlens.engine.languages.record import Language
from codexlens.engine.languages.structure import Definition
from codexlens.engine.languages.table import LANGUAGES

MAX_SIGNATURE_CHARS = 200
MAX_DOC_CHARS = 1000
MAX_SENTENCE_CHARS = 200

_MAX_LINES = 60
_LEAD_CHARS = 40
_PROLOGUES = ("#!", "{-#", "<?php", "defmodule ", "// SPDX-", "# SPDX-", "# kernel: ", "# %%")

# Patterns are left to `re` to compile and cache, so that importing this module costs nothing.
_DOCSTRING = r"""(?:@\w*doc\s+(?:~[sS])?|[rRuU])?("{3}|'{3})"""
_OPENING_MARK = (
    _DOCSTRING + r'|@\w*doc\s+(?:"|false)|/\*+!?|//[/!]*|#+:?|--+(?: [|^]|\[\[)?|\{- ?\|?|[;%]+|\*+(?!/)'
)
_CLOSING_MARK = r"""(?:"{3}|'{3}|\*/|-\}|(?:^|\s|--)\]\])$"""
_UNDERLINED = r"^.*\n[=~*^-]{3,}$"
_XML_DOC_TAG = r"</?(?:summary|remarks|para|p)>"
_BOILERPLATE = (
    r"(?i)copyright|\blicen[sc]e|\(c\)|coding[:=]|-\*-|^\w+: ?\S+$|^(?:eslint|@ts-|go:build|pylint|ruff:)"
)


def snippet(line: str, column: int) -> str:
    """A line without its indentation. A long one is cut around the column."""
    if len(line) <= MAX_SNIPPET_CHARS or column <= MAX_SNIPPET_CHARS - 2 * _LEAD_CHARS:
        return line[:MAX_SNIPPET_CHARS].strip()
    start = column - 1 - _LEAD_CHARS
    return line[start : start + MAX_SNIPPET_CHARS].strip()


def signature(lines: Sequence[str], found: Definition) -> str:
    """Return a definition's head as one line."""
    last = min(found.signature_end, found.line + _MAX_LINES)
    head = between_columns(
        lines[found.line - 1 : last],
        found.start_column if found.line == found.start_line else 0,
        found.end_column if last == found.end_line else 0,
    )
    text = " ".join(" ".join(part[: 2 * MAX_SIGNATURE_CHARS] for part in head).split())
    text = text.replace("( ", "(").replace(", )", ")").replace(" )", ")")
    return _cut(text.rstrip(" {:;\\"), MAX_SIGNATURE_CHARS)


def doc_text(lines: Sequence[str], doc_start: int, doc_end: int) -> str:
    """Return a doc comment or docstring without its comment marks, or nothing when `doc_start` is 0."""
    if not doc_start:
        return ""
    return _cut(_uncomment(lines[doc_start - 1 : min(doc_end, doc_start + _MAX_LINES)]), MAX_DOC_CHARS)


def first_sentence(text: str) -> str:
    """Return the first sentence of the first paragraph, as one line."""
    paragraph = " ".join(re.split(r"\n\s*[\n@]", text.strip()[:MAX_DOC_CHARS], maxsplit=1)[0].split())
    end = re.search(r"(?<!e\.g)(?<!i\.e)[.!?](?= |$)|。", paragraph)
    return _cut(paragraph[: end.end()] if end else paragraph, MAX_SENTENCE_CHARS)


def file_summary(language: str, lines: Sequence[str]) -> str:
    """Return what a file says of itself: its docstring, its leading comment or its first paragraph."""
    head = [line[:MAX_DOC_CHARS].strip() for line in lines[: 2 * _MAX_LINES]]
    if LANGUAGES[language].is_prose:
        return _cut(_first_paragraph(head), MAX_DOC_CHARS)
    comments = map(_uncomment, _leading_comments(head, LANGUAGES[language]))
    summary = next((text for text in comments if text and not re.search(_BOILERPLATE, text)), "")
    return _cut(re.sub(f"(?m){_UNDERLINED}", "", summary).strip() or summary, MAX_DOC_CHARS)


def _leading_comments(lines: Sequence[str], language: Language) -> Iterator[Sequence[str]]:
    """Yield each comment or docstring that comes before the file's code."""
    start = 0
    while start < len(lines):
        line, end = lines[start], start + 1
        if not line or line.startswith(_PROLOGUES):
            start = end
            continue
        if marks := _block_opened_by(line, language):
            rest = [line.removeprefix(marks[0]), *lines[end:]]
            end += next((offset for offset, text in enumerate(rest) if marks[1] in text), len(rest))
        elif line.startswith(language.line_marks):
            while end < len(lines) and lines[end].startswith(language.line_marks):
                end += 1
        else:
            return
        yield lines[start:end]
        start = end


def _block_opened_by(line: str, language: Language) -> tuple[str, str] | None:
    """Return the opening and closing marks of the docstring or block comment that starts this line."""
    if docstring := re.match(_DOCSTRING, line):
        return docstring[0], docstring[1]
    marks = language.block_marks
    return marks if marks and line.startswith(marks[0]) else None


def _first_paragraph(lines: Sequence[str]) -> str:
    """Return the first prose that is not front matter, a heading, a badge or code."""
    text = re.sub(r"(?s)\A---\n.*?\n---\n|```.*?(?:```|\Z)", "\n", "\n".join(lines))
    text = re.sub(rf"(?m)^#.*|{_UNDERLINED}|!\[[^\]\n]*\](?:\([^)\n]*\)|\[[^\]\n]*\])|<[^<>]*>", "", text)
    text = re.sub(r"\[([^\[\]]*)\](?:\([^)\n]*\)|\[[^\]\n]*\])|\*\*", r"\1", text)
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n *\n", text))
    prose = [
        paragraph for paragraph in paragraphs if re.match(r"[_`]*[^\W_]", paragraph) and "|" not in paragraph
    ]
    # Rows of links and slogans come before the first real sentence.
    return next(
        (paragraph for paragraph in prose if re.search(r"[.。](?: |$)", paragraph)), "".join(prose[:1])
    )


def _uncomment(lines: Sequence[str]) -> str:
    texts = [line[:MAX_DOC_CHARS].strip() for line in lines]
    # Inside a docstring, a leading `#` or `*` is part of the text.
    is_string = bool(texts) and re.match(r"""@|[rRuU]?["']""", texts[0]) is not None
    for index, text in enumerate(texts):
        if (index == 0 or not is_string) and (mark := re.match(_OPENING_MARK, text)):
            text = text[mark.end() :]
        texts[index] = re.sub(_CLOSING_MARK, "", text).strip()
    text = re.sub(_XML_DOC_TAG, "", "\n".join(texts)).strip("\n *=-/")
    return text.strip("\"'") if is_string and not lines[-1].rstrip().endswith(('"""', "'''")) else text


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"
