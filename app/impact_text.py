"""A changed symbol's callers and tests as lines of text. The command line and the MCP server share them."""

from collections.abc import Callable, Iterator

from codexlens.app.text import counted
from codexlens.engine.api.history import Impact
from codexlens.engine.api.uses import Relative

_NAMED = 5


def impact_lines(impact: Impact | None, shown_path: Callable[[str], str]) -> Iterator[str]:
    """Yield a line of callers and a line of tests, where there are any. A guess is marked with `?`."""

    def named(relative: Relative) -> str:
        call, mark = relative.calls[0], "" if relative.resolution == "exact" else "?"
        return f"{relative.name}{mark} ({shown_path(call.path)}:{call.line})"

    if impact is None:
        return
    for noun, found, total in (
        ("caller", impact.callers, impact.total_callers),
        ("test", impact.tests, impact.total_tests),
    ):
        if total:
            or_more = "" if impact.complete or noun == "caller" else " or more"
            names = [*map(named, found[:_NAMED]), *(["…"] if total > _NAMED else [])]
            yield f"{counted(total, noun)}{or_more}: {', '.join(names)}"
    if not (impact.total_tests or impact.complete):
        yield "no test found before the search was cut short"
