"""A construct that a grammar does not know costs only itself."""

import pytest

from tests.languages.outline import Outline

UNKNOWN = "novel(a: B) <| [c] if => d"


def test_a_when_guard_costs_nothing():
    source = """
        class Tolls {
            fun fee(car: Car): Int = when (car) {
                is Van if car.axles > 2 -> 9
                else -> 3
            }

            fun cap() = 9
        }

        class Gate {
            fun lift() {}
        }
        """
    assert Outline("a.kt", source).rows == [
        "class Tolls 1-8",
        "method Tolls::fee 2-5",
        "method Tolls::cap 7-7",
        "class Gate 10-12",
        "method Gate::lift 11-11",
    ]


@pytest.mark.parametrize(
    ("source", "rows"),
    [
        (
            "context(log: Log)\nfun note() {\n}\n\nclass Book {\n    fun add() {}\n}\n",
            ["function note 2-3", "class Book 5-7", "method Book::add 6-6"],
        ),
        (
            "class A { val x = 1 }\n\nobject B { const val Y = 2 }\n\nfun c() {}\n",
            ["class A 1-1", "property A::x 1-1", "class B 3-3", "constant B::Y 3-3", "function c 5-5"],
        ),
    ],
)
def test_other_kotlin_that_the_grammar_fails_on(source, rows):
    assert Outline("a.kt", source).rows == rows


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("a.kt", "class A {\n    fun a() {}\n    ?\n    fun b() {}\n}\nclass B {\n    fun c() {}\n}\n"),
        (
            "a.cs",
            "namespace N;\nclass A\n{\n    void F() {}\n    ?\n#pragma x\n    void G() {}\n}\nclass B {}\n",
        ),
        (
            "a.cc",
            "namespace n {\nclass A {\npublic:\n  void f() {}\n  ?\n  void g() {}\n};\nvoid h() {}\n}\n",
        ),
        (
            "a.ts",
            "class A {\n  f() {}\n  ?\n  g() {}\n}\nconst t = `\nfunction no() {}\n`\nfunction h() {}\n",
        ),
        ("a.kt", "class A(\n    val a: Int,\n    ?\n    val b: Int,\n) : B {\n    fun c() {}\n}\n"),
        ("a.py", "class A:\n    x = 1\n    ?\n    def g(self): ...\ndef h(): ...\n"),
    ],
)
def test_an_unknown_line_changes_no_other_definition(path, source):
    line = source[: source.index("?")].count("\n") + 1
    rows = [row for row in Outline(path, source.replace("?", UNKNOWN)).rows if f" {line}-{line}" not in row]
    assert rows == Outline(path, source.replace("?", "")).rows
