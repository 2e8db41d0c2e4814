"""The query bar: filters highlighted and completed, with the project above and the modes below."""

from collections.abc import Callable, Iterable, Sequence

from rich.highlighter import Highlighter
from rich.text import Text
from textual.content import Content
from textual.style import Style
from textual.suggester import Suggester

from codexlens.app.text import counted, printable
from codexlens.app.tui.widgets.fitting import cut_end, cut_parts, plain
from codexlens.app.tui.widgets.line_input import LineInput
from codexlens.app.tui.widgets.lines import Themed
from codexlens.engine import FILTER_KEYS, parse_query
from codexlens.engine.api.vocabulary import ROLES, SYMBOL_KINDS

MAX_LABEL_WIDTH = 28
MAX_TYPED_CHARS = 500
"""Longer text, and text of several lines, is kept aside whole and shown as a token."""
PLACEHOLDER = 'Search names, paths or ideas    lang:  file:  kind:  "literal"'


class FilterCompleter(Suggester):
    """Completes the filter at the end of a query. `values` gives the known ones of `file` and `repo`."""

    def __init__(self, values: Callable[[str], Iterable[str]]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._values = values

    def choices(self, query: str) -> list[str]:
        """The values that the filter being typed could have."""
        key, colon, typed = _last_word(query).partition(":")
        if not colon:
            return []
        if key == "lang":
            from codexlens.engine import LANGUAGES

            values: Iterable[str] = sorted(LANGUAGES)
        else:
            values = (*SYMBOL_KINDS, *ROLES) if key == "kind" else self._values(key)
        found = [value for value in values if value.startswith(typed) and " " not in value]
        return [] if typed in found else found

    def completed(self, query: str) -> str | None:
        word = _last_word(query)
        if choices := self.choices(query):
            return query + choices[0].removeprefix(word.partition(":")[2])
        keys = [f"{key}:" for key in FILTER_KEYS if len(word) > 1 and key.startswith(word)]
        return query + keys[0].removeprefix(word) if keys else None

    async def get_suggestion(self, value: str) -> str | None:
        completed = self.completed(value)
        return completed and printable(completed)


class FilterHighlighter(Highlighter):
    def __init__(self, bar: Themed) -> None:
        self._bar = bar

    def highlight(self, text: Text) -> None:
        palette, query = self._bar.palette, text.plain
        text.highlight_regex(r"\[pasted \d+ lines?: .*\]", palette["constant"])
        text.highlight_regex(r'(?<!\S)-?"[^"]+"', palette["string"])
        for each in parse_query(query).filters:
            text.stylize(palette["error" if each.negated else "keyword"], each.start, each.end)
            text.stylize(palette["strong"], query.index(":", each.start) + 1, each.end)


class QueryBar(LineInput, Themed):
    def __init__(self, filter_values: Callable[[str], Iterable[str]]) -> None:
        self._pasted = self._token = ""
        super().__init__(PLACEHOLDER)
        self.suggester = self.completer = FilterCompleter(filter_values)
        self.highlighter = FilterHighlighter(self)
        self._title: tuple[str, list[str]] = ("", [])
        self._modes: tuple[Sequence[str], str, str | None] = ((), "", None)

    @property
    def text(self) -> str:
        """The query, with pasted text in place of its token."""
        return self.value.replace(self._token, self._pasted, 1) if self._token else self.value

    def set_text(self, text: str) -> None:
        lines = text.splitlines()
        is_pasted = len(lines) > 1 or len(text) > MAX_TYPED_CHARS
        self._pasted = self._token = ""
        if is_pasted:
            start = cut_end(plain(text.strip().partition("\n")[0][:100]), 40).plain
            self._pasted, self._token = text, f"[pasted {counted(len(lines), 'line')}: {start}]"
        super().set_text(self._token or text)

    def validate_value(self, value: str) -> str:
        """Editing a token removes all of it."""
        if self._token and self._token not in value and self._token in self.value:
            before, _, after = self.value.partition(self._token)
            self._pasted = self._token = ""
            value = (before if value.startswith(before) else "") + (after if value.endswith(after) else "")
        return super().validate_value(value)

    def complete(self) -> bool:
        """Accept the completion, if there is one."""
        if completed := self.completer.completed(self.value):
            super().set_text(completed)
        return completed is not None

    def show_title(self, project: str, trail: list[str]) -> None:
        """Name the project, and after it the states that jumps have passed through."""
        if self._title != (project, trail):
            self._title = (project, trail)
            self._draw_title()

    def _draw_title(self) -> None:
        project, trail = self._title
        title = Content.assemble(
            ("codexlens", "bold $text-primary"),
            (" › ", "$foreground 50%"),
            (printable(project), "$foreground"),
        )
        if trail:
            labels = [cut_end(plain(label), MAX_LABEL_WIDTH).plain for label in trail]
            steps = cut_parts(plain(" → ".join(labels)), self.size.width - title.cell_length - 5, " → ").plain
            behind, arrow, here = steps.rpartition(" → ")
            title = Content.assemble(
                title, "   ", (behind + arrow, "$foreground 60%"), (here, "$text-accent")
            )
        self.border_title = title

    def show_modes(self, modes: Sequence[str], chosen: str, ran: str | None) -> None:
        """Show the switcher: the mode that is chosen, and the one that ran in its place."""
        if self._modes != (modes, chosen, ran):
            self._modes = (modes, chosen, ran)
            self._draw_modes()

    def on_resize(self) -> None:
        self._draw_title()
        self._draw_modes()

    def _draw_modes(self) -> None:
        modes, chosen, ran = self._modes
        is_narrow = self.size.width < 95
        labels = []
        for mode in modes if len(modes) > 1 else ():
            if is_narrow and mode == ran != chosen:  # The chosen mode's label names it.
                continue
            if mode == chosen:
                text = f" {mode} → {ran} " if ran and ran != mode else f" {mode} "
                label = Content.styled(text, "bold reverse $text-primary")
            else:
                label = Content.styled(mode, "$foreground 55%")
            labels.append(label.stylize(Style.from_meta({"mode": mode})))
        self.border_subtitle = Content(" " if is_narrow else "  ").join(labels)


def _last_word(query: str) -> str:
    return query.rpartition(" ")[2].removeprefix("-")
