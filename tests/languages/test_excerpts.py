"""Signatures, doc comments and summaries as text."""

import pytest

from codexlens.engine.languages.excerpts import MAX_DOC_CHARS, doc_text, file_summary, first_sentence


@pytest.mark.parametrize(
    "comment",
    [
        "/**\n * Opens it.\n * Or fails.\n */",
        "/// Opens it.\n/// Or fails.",
        "    # Opens it.\n    # Or fails.",
        "-- | Opens it.\n-- Or fails.",
        "{-| Opens it.\nOr fails. -}",
        "--[[\nOpens it.\nOr fails.\n]]",
        'r"""Opens it.\n    Or fails.\n    """',
        '@doc ~S"""\nOpens it.\nOr fails.\n"""',
        "/// <summary>\n/// Opens it.\n/// Or fails.\n/// </summary>",
    ],
)
def test_comment_marks_are_stripped(comment):
    lines = comment.split("\n")
    assert doc_text(lines, 1, len(lines)) == "Opens it.\nOr fails."


def test_a_docstring_keeps_its_own_marks():
    assert doc_text(['"""Steps:', "* one", "# two", '"""'], 1, 4) == "Steps:\n* one\n# two"


def test_no_doc_is_empty_and_a_huge_one_is_cut():
    assert doc_text(["# text"], 0, 0) == ""
    assert len(doc_text(["# " + "word " * 9000] * 99, 1, 99)) == MAX_DOC_CHARS


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Reads a.txt, e.g. a log.\nThen stops.", "Reads a.txt, e.g. a log."),
        ("Spans\ntwo lines\n\nMore.", "Spans two lines"),
        ("Adds one\n@param n a number.", "Adds one"),
        ("读取配置。然后退出。", "读取配置。"),
        ("", ""),
    ],
)
def test_first_sentence(text, sentence):
    assert first_sentence(text) == sentence


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", '#!/usr/bin/env python\n# -*- coding: utf-8 -*-\n"""The summary."""\n'),
        ("c", "// SPDX-License-Identifier: MIT\n/* Copyright 2020 A */\n\n/*\n * The summary.\n */\nint a;"),
        ("go", "//go:build linux\n\n// The summary.\npackage a"),
        ("rust", "#![no_std]\n//! The summary.\n"),
        ("haskell", "{-# LANGUAGE CPP #-}\n-- | The summary.\nmodule A where"),
        ("elixir", 'defmodule A do\n  @moduledoc """\n  The summary.\n  """'),
        ("markdown", "---\ntitle: A\n---\n# A\n[![ci](b.svg)](c)\n\nThe\nsummary.\n\nMore."),
        ("markdown", '<p><img src="a"></p>\n\nHome • Docs\n\n| a | b |\n\nThe [summary](https://a.example).'),
        ("python", '"""\nTitle\n~~~~~\n\nThe summary.\n"""'),
        ("rst", "=====\nTitle\n=====\n\n.. note\n\nThe summary.\n"),
    ],
)
def test_file_summary(language, source):
    assert file_summary(language, source.split("\n")) == "The summary."


@pytest.mark.parametrize(("language", "source"), [("python", "x = 1\n# Late."), ("json", "{}"), ("text", "")])
def test_a_file_may_have_no_summary(language, source):
    assert file_summary(language, source.split("\n")) == ""
