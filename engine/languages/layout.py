"""Finds, from the lines around a definition, its doc comment and where its signature ends.

Reading the lines above a definition costs far less than capturing every comment in the file.
"""

from codexlens.engine.languages.record import Language


class Layout:
    """A file's lines, with the decorators and doc attributes that its query captured."""

    def __init__(self, data: bytes, language: Language) -> None:
        self._lines = [b"", *data.split(b"\n")]
        self._line_marks = tuple(mark.encode() for mark in language.line_marks)
        self._block_marks = tuple(mark.encode() for mark in language.block_marks or ())
        self._attached: dict[int, int] = {}
        self._documenting: set[int] = set()

    def attach(self, first: int, last: int, *, is_doc: bool) -> None:
        """Note lines that belong to whichever definition comes next."""
        self._attached[last] = first
        if is_doc:
            self._documenting.add(last)

    def preamble(self, first: int, floor: int) -> tuple[int, int, int]:
        """Return the start line, doc start and doc end of a definition whose own text begins at `first`.

        Only lines past `floor` are read, so a file's definitions together read each line once.
        """
        doc_start = doc_end = 0
        while (last := first - 1) > floor:
            if not self._lines[last]:
                # Only a doc attribute reaches across a blank line.
                last -= 1
                if last not in self._documenting:
                    break
            if above := self._attached.get(last):
                is_doc = last in self._documenting
            elif above := self._comment_start(last, floor):
                is_doc = not doc_end
            else:
                break
            first = above
            if is_doc:
                doc_start, doc_end = first, last
        return first, doc_start, doc_end

    def signature_end(self, name_line: int, body_line: int, body_column: int) -> int:
        """Return the last line with code on it before a body."""
        if body_line <= name_line:
            return name_line
        if self._lines[body_line][:body_column].strip():
            return body_line
        line = body_line - 1
        while line > name_line and (not self._lines[line].strip() or self._is_line_comment(line)):
            line -= 1
        return line

    def section_end(self, next_line: int | None) -> int:
        """Return the last line with text on it before `next_line`, or in the file."""
        line = (next_line or len(self._lines)) - 1
        while line > 1 and not self._lines[line].strip():
            line -= 1
        return line

    def code_end(self, first: int, last: int) -> int:
        """Return a definition's last line, less the blank lines and comments that its node took in."""
        while last > first and (not self._lines[last].strip() or self._is_line_comment(last)):
            last -= 1
        return last

    def _comment_start(self, last: int, floor: int) -> int:
        """Return the first line of the comment that ends on line `last` and has its lines to itself, or 0."""
        if self._block_marks and self._lines[last].rstrip().endswith(self._block_marks[1]):
            opening, closing = self._block_marks
            for line in range(last, floor, -1):
                text = self._lines[line].lstrip()
                if text.startswith(opening):
                    return line
                # The comment opened after code, so it is about that code.
                if (line == last and opening in text) or (line < last and text.endswith(closing)):
                    break
        line = last
        while line > floor and self._is_line_comment(line):
            line -= 1
        return line + 1 if line < last else 0

    def _is_line_comment(self, line: int) -> bool:
        text = self._lines[line].lstrip()
        # A shebang, and Rust's and Zig's `//!`, are about the file, and `# %%` starts a notebook's cell.
        return text.startswith(self._line_marks) and not text.startswith((b"#!", b"//!", b"# %%", b"// %%"))
