"""Every language's queries fit every grammar that they are used with."""

import pytest

from codexlens.engine.languages.scopes.parsing import parse_fully
from codexlens.engine.languages.scopes.rules import rules_in
from codexlens.engine.languages.table import LANGUAGES

ENDINGS = [
    ending
    for name, language in LANGUAGES.items()
    if language.grammar and (name == "javascript" or rules_in(language.grammar.package))
    for ending in language.files
    if ending.startswith(".") and ending != ".ipynb"  # An empty file is no notebook.
]


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_queries_compile_and_the_prelude_parses(ending):
    parsed = parse_fully(f"a{ending}", "")
    assert parsed is not None
    declared = parsed.prelude.declared
    assert bool(declared.all_bound_in(declared.top)) == bool(parsed.rules.prelude())
