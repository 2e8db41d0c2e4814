"""Fields, attributes and enum members are definitions of their type."""

import pytest

from tests.languages.outline import Outline

PYTHON = """
class A:
    declared: int
    def __init__(self, other):
        self.x = self.y = 0
        self.z: int = 0
        self.declared = self.later = other.foreign = 1
    def reset(self):
        self.x, self.w = 1, 2
        def callback():
            self.done = True
    @property
    def later(self): ...
def loose(self):
    self.nothing = 1
"""

MEMBERS = {
    "a.py": (PYTHON, "A::declared A::x A::y A::z A::w A::done"),
    "a.c": (
        "typedef struct { int x, *y; char z[2][3]; void *(*f)(int p); unsigned b : 1; } A;\n"
        "struct B { union { int u; }; struct { int deep; } inner; };\nenum E { P };\n"
        "void g(void) { struct { int local; } v; }",
        "A::x A::y A::z A::f A::b B::u B::inner B::inner::deep E::P",
    ),
    "a.cc": ("class A { int x; int &r; void m(); int *p(); };\nenum class E { P };", "A::x A::r E::P"),
    "a.cs": ("record A(int X);\nclass B { int y; }\nenum E { P }", "A::X B::y E::P"),
    "a.ex": ("defmodule A do\n  defstruct [:x, y: 1]\nend", "A::x A::y"),
    "a.go": (
        "package a\ntype A struct {\n\tID, y int\n\t_ int\n}\nfunc f() { _ = []struct{ local int }{} }",
        "A::ID A::y",
    ),
    "a.hs": ("data A = A { x :: Int } | P", "A::A A::x A::P"),
    "a.java": ("record A(int x) {}\nenum E { P; int y; }", "A::x E::P E::y"),
    "a.js": (
        "class A {\n  x = 1\n  constructor() { this.y = 1; this.m = this.m.bind(this) }\n  m() {}\n}\n"
        "function B() { this.z = 1 }\nB.prototype.n = function () { this.w = 1 }\n"
        "function c() { this.no = 1 }",
        "A::x A::y B::z B::w",
    ),
    "a.kt": ("class A(val x: Int, no: Int)\nenum class E { P }", "A::x E::P"),
    "a.lua": ("function A:new()\n  self.x = 1\nend", "A::x"),
    "a.php": ("<?php class A { public $x; function __construct(private $y, $no) {} }", "A::x A::y"),
    "a.rb": (
        "class A\n  @@n = 0\n  def initialize\n    @x = 1\n    @x = 2\n    @y ||= 3\n  end\nend\n"
        "B = Struct.new(:z)",
        "A::@@n A::@x A::@y B::z",
    ),
    "a.rs": ("struct A { x: u8 }\nenum E { P { y: u8 } }", "A::x E::P E::P::y"),
    "a.scala": ("case class A(x: Int)\nclass B(val y: Int, no: Int)", "A::x B::y"),
    "a.swift": ("struct A { var x: Int }\nenum E { case p }", "A::x E::p"),
    "a.ts": (
        "class A { constructor(private x: number, readonly y?: string, no: number) {} }\n"
        "type B = { z: 1 } & { w: 2 }\nenum E { P }\nfunction f(options: { no: 1 }) {}",
        "A::x A::y B::z B::w E::P",
    ),
    "a.zig": ("const A = struct { x: u8 };\nconst E = enum { p };\nconst F = error{Q};", "A::x E::p F::Q"),
}


@pytest.mark.parametrize("path", MEMBERS)
def test_members_go_under_their_type(path):
    source, expected = MEMBERS[path]
    rows = [row.split() for row in Outline(path, source).rows]
    assert [name for kind, name, _ in rows if kind in ("property", "constant")] == expected.split()
