"""What a `file:` filter accepts: a part of the path, or a glob."""

import re
from collections.abc import Callable

from codexlens.engine.languages.accents import composed


def file_matcher(value: str) -> Callable[[str], bool]:
    """Return a test for paths. It ignores case unless `value` has a capital.

    A glob may start at any folder, unless it begins with `/` or `./`, and takes in all that lies below a
    folder that it matches. It knows `*`, `**`, `?`, `[a-z]` and one `{a,b}`.
    """
    start = "^" if value.startswith("./") else ""
    value = composed(value[1:] if start else value)
    # Brackets are common in real names, such as [slug].tsx, so the plain reading always stands too.
    readings = [start + re.escape(value)]
    if re.search(r"[*?\[{]", value):
        readings += [_translate(glob) for glob in _expand_braces(value)]
    search = re.compile(
        "|".join(readings), re.DOTALL | (re.IGNORECASE if value == value.lower() else 0)
    ).search
    return lambda path: search("/" + composed(path)) is not None


def _expand_braces(glob: str) -> list[str]:
    if braces := re.search(r"\{([^{}]*,[^{}]*)\}", glob):
        return [glob[: braces.start()] + choice + glob[braces.end() :] for choice in braces[1].split(",")]
    return [glob]


def _translate(glob: str) -> str:
    floating = glob if glob.startswith("/") else f"/**/{glob}"
    stretches = [
        _join([_fixed(piece) for piece in stretch.split("*")], "[^/]*") + "(?![^/])"
        for stretch in re.split(r"/\*\*(?=/)", floating.rstrip("/"))
    ]
    return "^" + _join(stretches, ".*")


def _join(pieces: list[str], gap: str) -> str:
    """Put gaps between pieces. Inner pieces keep their first fit, so many stars cannot make it slow."""
    if len(pieces) == 1:
        return pieces[0]
    first, *inner, last = pieces
    return first + "".join(f"(?>{gap}?{piece})" for piece in inner) + gap + last


def _fixed(piece: str) -> str:
    """Translate a piece of a glob that has no star."""

    def translate(token: re.Match[str]) -> str:
        if not token["members"]:
            return "[^/]" if token[0] == "?" else re.escape(token[0])
        members = re.findall(r"(.)(?:-(.))?", token["members"], re.DOTALL)
        ranges = "".join(f"{re.escape(low)}-{re.escape(max(low, high))}" for low, high in members)
        return f"[^/{ranges}]" if token["negated"] else f"[{ranges}]"

    return re.sub(r"\[(?P<negated>[!^])?(?P<members>[^\]]+)\]|.", translate, piece, flags=re.DOTALL)
