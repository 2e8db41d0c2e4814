"""The styles of rows and code, by role, derived from whichever theme is on."""

from collections.abc import Mapping

from rich.style import Style
from textual.color import Color

Palette = Mapping[str, Style]

HUES = {
    "primary": "text-primary",
    "warning": "text-warning",
    "error": "text-error",
    "success": "text-success",
    "keyword": "text-secondary",
    "function": "text-primary",
    "type": "text-warning",
    "string": "text-success",
    "constant": "text-accent",
    "builtin": "text-error",
}
"""The theme variable that colours each role."""


def make_palette(variables: Mapping[str, str]) -> Palette:
    """Build the palette from a theme's CSS variables."""
    hues = {role: Style(color=Color.parse(variables[name]).rich_color) for role, name in HUES.items()}
    shades = _shades(variables)
    return {
        **hues,
        **shades,
        "plain": Style(),
        "strong": Style(bold=True),
        "heading": hues["primary"] + Style(bold=True),
        "comment": shades["muted"] + Style(italic=True),
        "match": hues["constant"] + Style(bold=True),
    }


def _shades(variables: Mapping[str, str]) -> Palette:
    background, foreground, primary, accent = (
        Color.parse(variables[name]) for name in ("background", "foreground", "text-primary", "text-accent")
    )
    if background.ansi is not None:
        # The terminal's own colours are unknown, so they cannot be blended.
        return {
            "muted": Style(dim=True),
            "faint": Style(dim=True),
            "selected": Style(bold=True),
            "line": Style(bold=True),
            "added": Style(),
            "removed": Style(dim=True),
            "found": Style(underline=True),
            "cursor": Style(reverse=True),
        }
    return {
        "muted": Style(color=background.blend(foreground, 0.68).rich_color),
        "faint": Style(color=background.blend(foreground, 0.48).rich_color),
        "selected": Style(bgcolor=background.blend(primary, 0.17).rich_color),
        "line": Style(bgcolor=background.blend(primary, 0.11).rich_color),
        "added": Style(bgcolor=background.blend(Color.parse(variables["text-success"]), 0.16).rich_color),
        "removed": Style(bgcolor=background.blend(Color.parse(variables["text-error"]), 0.16).rich_color),
        "found": Style(color=foreground.rich_color, bgcolor=background.blend(accent, 0.27).rich_color),
        "cursor": Style(color=background.rich_color, bgcolor=primary.rich_color, bold=True),
    }
