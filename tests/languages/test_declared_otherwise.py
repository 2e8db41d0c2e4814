"""Definitions that a macro, a wrapper or a framework makes, test cases among them."""

import pytest

from codexlens.engine import IndexOptions
from tests.languages.outline import Outline


@pytest.mark.parametrize(
    ("path", "source", "rows"),
    [
        ("a.js", "module.exports.lend = safe(async () => {\n})", ["function lend 1-2"]),
        ("a.js", "exports.pool = new Pool()\nexports.same = same", ["constant pool 1-1"]),
        ("a.js", "module.exports = {\n  lend: safe(() => 1),\n}", ["function lend 2-2"]),
        (
            "a.ts",
            "export const { a, b: c, d = 1 } = e",
            ["constant a 1-1", "constant c 1-1", "constant d 1-1"],
        ),
        ("a.ts", "export const [get, set] = signal()", ["constant get 1-1", "constant set 1-1"]),
        (
            "a.c",
            "void (*hook(int n))(int) {\n}\nchar *(*find(void))(int);",
            ["function hook 1-2", "function find 3-3"],
        ),
        ("a.ixx", "export module a.b;\nexport class C {};", ["module a::b 1-1", "class C 2-2"]),
        ("a.swift", 'macro stamp() = #externalMacro(module: "A", type: "B")', ["macro stamp 1-1"]),
        ("a.rb", "class A\n  scope :late, -> { 1 }\nend", ["class A 1-3", "method A::late 2-2"]),
        (
            "a.h",
            "UCLASS()\nclass MY_API A\n{\n\tGENERATED_BODY()\n"
            "public:\n\tUFUNCTION(Pure) int F();\n\tNO_COPY(A);\n};",
            ["class A 2-8", "method A::F 6-6"],
        ),
    ],
)
def test_definitions(path, source, rows):
    assert Outline(path, source).rows == rows


def test_modules_are_imported():
    assert Outline("a.cppm", "module;\n#include <x>\nexport import b.c;\n").imports == ["x", "b.c"]


@pytest.mark.parametrize(
    ("path", "source", "name"),
    [
        ("a.cc", "TEST_F(Ring, Wraps) {\n  int n;\n}", "Ring::Wraps"),
        ("a.cc", 'TEST_CASE("it wraps", "[ring]") {\n  int n;\n}', "it wraps"),
        ("a.cc", "BOOST_AUTO_TEST_CASE(wraps) {\n  int n;\n}", "wraps"),
        ("a.ts", "it.each([1])('wraps \"%i\"', () => {\n  const n = 1\n})", 'wraps "%i"'),
        ("a.js", "test.describe(`ring`, function () {\n  const n = 1\n})", "ring"),
        ("a.rb", "RSpec.describe Ring do\n  n = 1\nend", "Ring"),
        ("a.rb", "it 'wraps' do\n  n = 1\nend", "wraps"),
        ("a.kt", 'test("wraps") {\n  val n = 1\n}', "wraps"),
        ("a.scala", 'test("wraps") {\n  val n = 1\n}', "wraps"),
        ("a.swift", 'it("wraps") {\n  let n = 1\n}', "wraps"),
        ("a.lua", 'it("wraps", function()\n  local n = 1\nend)', "wraps"),
        ("a.php", "<?php it('wraps', function () {\n  $n = 1;\n});", "wraps"),
        ("a.go", 'var _ = It("wraps", func() {\n  n := 1\n})', "wraps"),
        ("a.ps1", "It 'wraps' {\n  $n = 1\n}", "wraps"),
    ],
)
def test_a_test_case_goes_by_its_own_name(path, source, name):
    assert Outline(path, source).rows == [f"test_case {name} 1-3"]


def test_labels_come_after_code_and_name_its_callers(indexed):
    files = {
        "src/retry.js": "export function retry() {}\nexport function mayRetry() {\n}\n",
        "retry.test.js": (
            "import { retry } from './src/retry'\n"
            "describe('retry', () => {\n  it('gives up', () => {\n    retry()\n  })\n})\n"
        ),
        **{f"config/{n}.yaml": "retry: 1\nbackoff: 2\n" for n in range(5)},
    }
    project = indexed(files, IndexOptions(model="none"))
    assert [hit.symbol.name for hit in project.search("retry").symbols[:2]] == ["retry", "mayRetry"]
    assert project.definitions("retry").items[0].kind == "function"
    assert {each.kind for each in project.definitions("backoff").items} == {"key"}
    (call,) = (use for use in project.refs("retry").references if use.kind == "call")
    assert call.enclosing.name == "gives up"
