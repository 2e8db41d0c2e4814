"""A file's declarations are read a section at a time, and no answer depends on what was read before."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from codexlens.engine.languages.scopes import parsing

SOURCES = {
    "a.c": """\
#ifndef GUARD
#define GUARD(x) (x + limit)
extern int limit;
int (*hook)(int limit) ATTRIBUTE;
struct outer { struct inner { int limit; } part; enum { LOW, HIGH } level; };
#else
int limit = 3;
#endif
extern "C" int one(int count) { return count; }
int run(struct outer *it) {
#define INSIDE 1
    int limit = INSIDE;
    return limit;
}
""",
    "a.cc": """\
namespace lib {
using namespace other;
template <class T> struct Box { T get(); };
int count(int size);
}
int lib::count(int size) { return size; }
""",
    "a.py": """\
from base import *
import os
for os in ():
    step = 1
@decorated
class Box[T](Base):
    size: "Size" = 0
    @property
    def area(self, size):
        self.step = size
        return size
    class Inner:
        size = 1
def size(step=2):
    return [step for step in os]
""",
    "a.go": """\
package a
import . "strings"
const (
	low = iota
	high
)
type Box struct{ low int }
func (b Box) Size(high int) int { low := high; return low }
""",
    "A.java": """\
package a.b;
import java.util.*;
class A<T> extends B implements C {
    int size;
    int size(int size) { class Local { int size; } return size; }
    static class Inner { T size; }
    enum Level { LOW }
}
""",
    "a.rs": """\
use other::{a, b::*};
#[path = "x.rs"]
mod far;
mod near {
    use super::*;
    pub fn size() { struct Local; impl Sized for Local {} }
}
impl<T> Sized for Box<T> where T: Clone {
    fn size(&self, a: T) { check!(|b| b); }
}
""",
    "a.ts": """\
export * from "./b";
export default class Box<T> extends Base {
  constructor(private size: number, other: T) {}
  grow() { var size = 1; this.extra = size; }
}
function setUp() { exports.late = 1; }
export const size = (other) => other;
export = size;
""",
}


@pytest.fixture
def parse(monkeypatch):
    """Parse afresh, so that nothing has been read."""

    def parse(path, text):
        monkeypatch.setattr(parsing, "_CACHE", parsing._Cache())
        return parsing.parse_fully(path, text)

    return parse


def places(bindings):
    return [(each.kind, each.node.start_byte, each.scope.start) for each in bindings]


def outline(scope):
    bases = [base.byte_range for base in scope.bases]
    return scope.kind, scope.start, bases, places([*scope.type_parameters, *scope.wildcards])


@pytest.mark.parametrize("path", SOURCES)
def test_each_first_question_is_answered_as_the_whole_file_answers_it(parse, path):
    text = SOURCES[path]
    whole = parse(path, text)
    for node in list(whole.names(0, len(text))):
        name, offset = node.text.decode(), node.start_byte
        assert places(parse(path, text).declared.named(name)) == places(whole.declared.named(name))
        fresh = parse(path, text).declared
        assert fresh.package == whole.declared.package
        assert places(fresh.top.wildcards) == places(whole.declared.top.wildcards)
        for each in (name, "default"):
            expected = whole.declared.bound_in(whole.declared.top, each)
            assert places(fresh.bound_in(fresh.top, each)) == places(expected)
        scopes = whole.declared.scope_at(offset).outwards()
        for depth, scope in enumerate(scopes):
            fresh = parse(path, text).declared
            own = fresh.scope_at(scope.start).outwards()[depth - len(scopes)]
            assert outline(own) == outline(scope)
            assert places(fresh.bound_in(own, name)) == places(whole.declared.bound_in(scope, name))


def test_a_function_that_only_uses_a_name_is_left_unread(parse):
    declared = parse("a.py", "def first(x: wanted):\n    wanted()\ndef wanted(): ...\nother = 1\n").declared
    assert len(declared.bound_in(declared.top, "wanted")) == 1
    assert list(declared.top.names) == ["wanted"]


def test_after_many_sections_the_rest_is_read_at_once(parse):
    text = "first = 1\n" + "".join(f"v{n} = common\n" for n in range(300)) + "common = 1\n"
    declared = parse("a.py", text).declared
    assert len(declared.bound_in(declared.top, "common")) == 1
    assert [len(bindings) for bindings in declared.top.names.values()] == [1] * 302


def test_threads_that_ask_at_once_get_each_binding_once(parse):
    declared = parse("a.py", "".join(f"def f{n % 50}(x): return x\n" for n in range(500))).declared
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda n: len(declared.bound_in(declared.top, f"f{n // 4}")), range(200))
    assert set(found) == {10}


def test_a_file_that_runs_out_of_time_after_its_parse_leaves_a_guess(check_jumps, monkeypatch):
    parse = parsing.ParsedFile.__init__

    def parse_in_the_last_moment(file, *arguments):
        parse(file, *arguments)
        file._budget.seconds_left = 0

    monkeypatch.setattr(parsing.ParsedFile, "__init__", parse_in_the_last_moment)
    check_jumps({"a.py": "def «slow»slowly_read(): ...\n‹likely slow›slowly_read()\n"})
