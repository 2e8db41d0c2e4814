"""Reads manifests as people write them. A value of the wrong type counts as missing."""

import json
import re
from typing import Any

Table = dict[str, Any]

_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'


def parse_json(text: str) -> Table:
    """Read JSON that may have comments and trailing commas, as a tsconfig.json may."""
    try:
        return table(json.loads(text))
    except ValueError:
        for extra in (r"//.*|/\*[\s\S]*?(?:\*/|\Z)", r",(?=\s*[}\]])"):
            text = re.sub(f"{_STRING}|{extra}", r"\1", text)
        return table(json.loads(text))


def parse_toml(text: str) -> Table:
    import tomllib

    return tomllib.loads(text)


def table(value: object, *keys: str) -> Table:
    """Return the table that lies under these keys."""
    for key in keys:
        value = table(value).get(key)
    return value if isinstance(value, dict) else {}


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def strings(value: object) -> list[str]:
    """Return every string in a value, through its lists and tables."""
    if isinstance(value, str):
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [found for part in parts for found in strings(part)]
