"""Regexes and literals find ripgrep's lines, and narrowing by signatures loses none of them."""

import json
import random
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import assume, given, settings, strategies as st

from codexlens.engine.api.errors import UsageError
from codexlens.engine.search.regex.grams import GRAM_BYTES, matching_rows, signatures
from codexlens.engine.search.regex.pattern import LineMatch, Pattern

ASCII_TEXT = """\
def load_user(name):

    return Users.get(name)  # TODO: cache
\tfoo(a, b) foo foobar FOO
x = [1, 22, 333]\x0bend
a.b*c {1} ]
trailing\x20
last line without an end"""
UNICODE_TEXT = f"""\
café au lait, CAFÉ, cafés
éfoo fooé
привет мир, ПРИВЕТСТВИЕ
٣٤ digits\u00a0spaced\u3000out
\u212aelvin ſtop Straße ΟΔΟΣ οδος
读取配置文件 😀
{ASCII_TEXT}
"""
PATTERNS = r"""
    foo FOO Foo ^foo foo$ ^$ ^ $ x* . ^\s+return \s$ \S+$ name\):\s+return [^a]$ [^\x00-\x7f] (?s)def.*return
    \bfoo\b \bcaf\b \bcafé\b \bпривет\b \b(мир|lait)\b \b\w{3}\b \b[a-z]+\b foo\Bb \b\.get caf\w caf\W ^\w+$
    \d\d \D$ [\d,]{2} [^\W\d]{6} [\s\S]out digits\sspaced \]\send kelvin stop straße οδος ΟΔΟΣ привет 配置
    (?i)FOO (?-i)foo [A-Z]oo [f]oo \x46OO \p{Lu}{3} [[:upper:]]{4} \p{Cyrillic}+ load_(user|group) foo(bar)?
    (?P<n>get)\( a\.b\*c \{1\} []] TODO|cache| 2{2},\x203{1,} end$ ^.{8}$
    \b[а-я]+\b (?i)\bПривет\b \b(?:мир)\b, \bfoo\b|\bмир\b é\b т\b\sм \Bив\B \Bfoo foo\B \b
    \d+,\s\d{2},.[0-9]+ \d{2}\sdig (\d+,\x20){2} (?U)f.*o x*$
    \b\d+\b \b配置 \b😀 ^\b. file:\w+ kind:\s*Service (\b\w+\b\W+){3}
""".split()  # noqa: SIM905


def ripgrep(text: str, *arguments: str) -> list[LineMatch]:
    command = ["rg", "--no-config", "--smart-case", "--json", *arguments, "-"]
    done = subprocess.run(command, input=text.encode(), capture_output=True)
    assert done.returncode < 2, done.stderr
    found = []
    for record in map(json.loads, done.stdout.splitlines()):
        if record["type"] == "match":
            data = record["data"]
            line = data["lines"]["text"].removesuffix("\n")
            # An empty match at the very end of the text is reported without its place.
            before = line.encode()[: data["submatches"][0]["start"]].decode() if data["submatches"] else line
            found.append(LineMatch(data["line_number"], len(before) + 1, line))
    return found


def candidate_rows(pattern: Pattern, text: str) -> list[int]:
    table = np.frombuffer(signatures(text.encode()), np.uint8).reshape(-1, GRAM_BYTES)
    return matching_rows(table, pattern.needs).tolist()


needs_ripgrep = pytest.mark.skipif(not shutil.which("rg"), reason="ripgrep is not installed")


@needs_ripgrep
@pytest.mark.parametrize("source", PATTERNS)
def test_a_regex_finds_ripgreps_lines(source: str) -> None:
    pattern = Pattern(source)
    for text in (ASCII_TEXT, UNICODE_TEXT):
        expected = ripgrep(text, "-e", source)
        assert list(pattern.lines(text)) == expected
        assert all(candidate_rows(pattern, line.text + "\n") for line in expected)


@needs_ripgrep
@pytest.mark.parametrize("literal", ["foo(a, b)", "a.b*c {1}", "café", "CAFÉ", "[1, ", r"\E", " "])
def test_a_literal_finds_ripgreps_lines(literal: str) -> None:
    found = Pattern(literal, literal=True).lines(UNICODE_TEXT)
    assert list(found) == ripgrep(UNICODE_TEXT, "-F", "-e", literal)


@needs_ripgrep
@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from([r"\b", r"\B", r"\w", r"\W", r"\w+", "я", "[a-я]", "é?", "a", " ", "|", "."]),
        min_size=1,
        max_size=5,
    ),
    st.lists(st.text("aяЯé٣_ .—", min_size=1, max_size=6), min_size=1, max_size=30),
)
def test_word_boundaries_are_ripgreps_in_any_script(pieces: list[str], lines: list[str]) -> None:
    # An empty match may lie inside a character for ripgrep, so each alternative ends in a real one.
    source, text = "".join(pieces).replace("|", ".|") + ".", "\n".join(lines) + "\n"
    assert list(Pattern(source).lines(text)) == ripgrep(text, "-e", source)


def test_an_empty_text_has_no_lines() -> None:
    assert list(Pattern("^").lines("")) == []
    assert list(Pattern("^").lines("\n")) == [LineMatch(1, 1, "")]
    assert signatures(b"") == b""


def test_text_anchors_hold_on_each_line() -> None:
    assert [found.line for found in Pattern(r"\Ab\z").lines("a\nb\nc\n")] == [2]


def test_a_dash_after_a_shorthand_is_no_range() -> None:
    assert Pattern(r"[\s-_]").spans("A-Z") == [(1, 2)]


def test_nested_repeats_do_not_backtrack() -> None:
    assert list(Pattern("(a+)+$").lines("a" * 10_000 + "b")) == []


@pytest.mark.parametrize(
    ("source", "fault"), [("foo(", r"missing \): foo\($"), ("(?=a)", "operator"), (r"(a)\1", "escape")]
)
def test_a_bad_regex_names_its_fault(source: str, fault: str, capfd: pytest.CaptureFixture[str]) -> None:
    with pytest.raises(UsageError, match=fault):
        Pattern(source)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("source", ["(abc|" * 300 + "x" + ")" * 300, r"\w{900}|x", "\udcff|x"])
def test_an_extreme_regex_still_matches(source: str) -> None:
    pattern = Pattern(source)
    assert candidate_rows(pattern, "é x")
    assert list(pattern.lines("é x")) == [LineMatch(1, 3, "é x")]


def test_the_marker_counts_characters() -> None:
    assert Pattern(r"\bfoo\b").spans("日本 foo foo éfoo") == [(3, 6), (7, 10)]
    assert Pattern(r"\b[а-я]*\b").spans("да, xда нет") == [(0, 2), (8, 11)]
    assert Pattern("é*").spans("aéé日é") == [(1, 3), (4, 5)]


@pytest.mark.parametrize(
    "source", ["needle_here", "NEEDLE_HERE", r"needle\w+here", "(needle|thread)_here", "ne[ea]dle_?here"]
)
def test_signatures_narrow_to_the_block_with_the_match(source: str) -> None:
    filler = "".join(f"value_{number} = {number}\n" for number in range(3000))
    assert len(candidate_rows(Pattern(source), filler + "NEEDLE_HERE\n" + filler)) == 1


@pytest.mark.parametrize(
    "source", [r"\d+\.\d+\.\d+\.\d+", r"([0-9]{1,3}\.){3}\d", r"\d{4}-\d\d-\d", "(=>){3,}"]
)
def test_signatures_narrow_by_numbers_and_repeats(source: str) -> None:
    filler = "".join(f"value_{number} = {number}\n" for number in range(3000))
    assert len(candidate_rows(Pattern(source), f"{filler}192.168.7.1 2031-12-24 =>=>=>\n{filler}")) == 1


def test_no_place_in_a_very_long_line_is_lost() -> None:
    pattern = Pattern("needle")
    for offset in range(2**19 - 8, 2**19 + 2):
        assert candidate_rows(pattern, "." * offset + "needle")


def test_no_line_is_lost_between_blocks() -> None:
    words = [f"{random.Random(seed).getrandbits(96):x}" for seed in range(1500)]
    table = np.frombuffer(signatures("\n".join(words).encode()), np.uint8).reshape(-1, GRAM_BYTES)
    assert len(table) > 1
    assert all(len(matching_rows(table, (word,))) for word in words)


# Each piece of a pattern, with texts that it may match.
PIECES = {
    "abc": ["abc", "ABC"],
    "k": ["K", "\u212a"],
    "ss": ["ſs"],
    "ß": ["ẞ"],
    "σ": ["ς", "Σ"],
    "İ": ["İ"],
    "(abc|xyz)": ["abc", "xyz"],
    "(?:abcd|)": ["", "abcd"],
    "(abc.*|x)": ["abc-", "x"],
    "|": [""],
    "?": [""],
    "*": [""],
    "+": ["", "c"],
    "{2}": ["c"],
    "{0,2}": [""],
    "{,2}": ["{,2}"],
    "{01}": ["{01}"],
    "[ab]": ["a", "b"],
    "[]a]": ["]"],
    "[a-c]": ["b"],
    "[^a]": ["z"],
    "[[:digit:]]": ["7"],
    "[a-]": ["-"],
    r"\Qa.b\E": ["a.b"],
    r"\Q\E": [""],
    r"\x41": ["A"],
    r"\101": ["A"],
    r"\x{e9}": ["É"],
    r"\t": ["\t"],
    r"\pL": ["é"],
    r"\w": ["w"],
    r"\d": ["7", "٣"],
    r"\d+": ["0", "127", "1٣"],
    r"[0-9]*": ["", "42"],
    r"(\d+\.){2}": ["1.22."],
    "10": ["10"],
    "{5,}": ["cccc", "7777"],
    r"\n?": [""],
    r"\b": [""],
    ".": ["."],
    "(?i)": [""],
    "(": [""],
    ")": [""],
    "^": [""],
}


@settings(max_examples=400)
@given(st.lists(st.sampled_from(list(PIECES)), min_size=1, max_size=6), st.randoms(use_true_random=True))
def test_narrowing_never_loses_a_match(pieces: list[str], chance: random.Random) -> None:
    try:
        pattern = Pattern("".join(pieces))
    except UsageError:
        assume(False)
    for _ in range(10):
        line = "".join(
            chance.choice(PIECES[piece])[: chance.choice([None] * 6 + [0, -1])] for piece in pieces
        )
        if list(pattern.lines(line)):
            assert candidate_rows(pattern, line), line
