"""The pattern for quoted text."""

from codexlens.engine.languages.accents import composed, decomposed, letters
from codexlens.engine.search.regex.syntax import escape


def literal_source(text: str) -> str:
    """Return the pattern that matches a text, with each of its letters composed or decomposed."""
    if text.isascii():
        return escape(text)
    choices = (sorted({letter, composed(letter), decomposed(letter)}) for letter in letters(text))
    return "".join(
        f"(?:{'|'.join(map(escape, spellings))})" if len(spellings) > 1 else escape(spellings[0])
        for spellings in choices
    )
