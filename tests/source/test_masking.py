"""Secrets are masked, and everything else stays where it was."""

import pytest
from hypothesis import given, strategies as st

from codexlens.engine.source.secrets.masking import mask_secrets
from tests.source.credentials import CREDENTIALS, ORDINARY, TOKENS, masked, plain


@pytest.mark.parametrize("path", CREDENTIALS)
def test_exactly_the_secrets_are_masked(path):
    assert mask_secrets(path, plain(CREDENTIALS[path])) == masked(CREDENTIALS[path])


@pytest.mark.parametrize("path", ORDINARY)
def test_code_references_and_ordinary_values_stay(path):
    assert mask_secrets(path, ORDINARY[path]) == ORDINARY[path]


@pytest.mark.parametrize("token", TOKENS, ids=lambda token: token[1:8])
@pytest.mark.parametrize("path", ["a.rs", "notes.md", "a.yml"])
def test_tokens_are_known_by_their_shape(path, token):
    text = f"é 日本 send({token}) later\n"
    assert mask_secrets(path, plain(text)) == masked(text)


def test_the_text_of_a_withheld_file_is_masked_too():
    assert mask_secrets(".pgpass", "db:5432:ann:word\n") == "****************\n"
    assert mask_secrets(".env", "STRIPE=word\n") == "STRIPE=****\n"


PIECES = sorted({piece for text in CREDENTIALS.values() for piece in plain(text).split(" ")})


@given(st.sampled_from(sorted(CREDENTIALS)), st.lists(st.sampled_from(PIECES) | st.text(" \n\r\"'\\:=é")))
def test_lines_and_columns_never_move(path, pieces):
    text = "".join(pieces)
    for before, after in zip(text, mask_secrets(path, text), strict=True):
        assert after == before or (after == "*" and before != "\n")
