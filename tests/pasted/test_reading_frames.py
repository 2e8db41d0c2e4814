"""Reading the places in traces, diagnostics and links."""

import json

import pytest

from codexlens.engine.search.pasted.cleaning import plain_text
from codexlens.engine.search.pasted.functions import names_of
from codexlens.engine.search.pasted.reading import read_frames

# Each text, and then its places from the inside out, as path:line and the function's own name.
TRACES = {
    "python": (
        """Traceback (most recent call last):
  File "/srv/My App/main.py", line 9, in <module>
    run()
  File "/srv/My App/cart.py", line 4, in total
    return a / b
           ~~^~~
ZeroDivisionError: division by zero""",
        ["/srv/My App/cart.py:4 total", "/srv/My App/main.py:9"],
    ),
    "python with a cause": (
        """Traceback (most recent call last):
  File "a.py", line 2, in load
KeyError: 1

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  File "b.py", line 3, in main
  File "a.py", line 4, in load
ValueError: no

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "c.py", line 5, in report
OSError: no""",
        ["c.py:5 report", "a.py:2 load", "a.py:4 load", "b.py:3 main"],
    ),
    "pytest": (
        "tests/test_a.py:7: in test_total\n    total()\nshop/cart.py:4: in total\n    1 / 0\nE   Boom",
        ["shop/cart.py:4 total", "tests/test_a.py:7 test_total"],
    ),
    "go": (
        """goroutine 1 [running]:
example.com/shop/cart.(*Cart).Total(0x0, {0x4b, 0x2})
\t/build/cart/cart.go:12 +0x1d
main.main.func1()
\t/build/main.go:8 +0x25
created by net/http.(*Server).Serve in goroutine 1
\t/usr/local/go/src/net/http/server.go:3285 +0x4b4""",
        [
            "/build/cart/cart.go:12 Total",
            "/build/main.go:8 main",
            "/usr/local/go/src/net/http/server.go:3285 Serve",
        ],
    ),
    "rust": (
        """thread 'main' (23739) panicked at src/m.rs:3:62:
stack backtrace:
   5: <alloc::vec::Vec<T,A> as core::ops::index::Index<I>>::index
             at /rustc/5980/library/alloc/src/vec/mod.rs:3804:9
   6: no::place
   7: m::S::go::{{closure}}
             at ./src/m.rs:3:62""",
        ["src/m.rs:3", "/rustc/5980/library/alloc/src/vec/mod.rs:3804 index", "./src/m.rs:3 go"],
    ),
    "jvm": (
        """java.lang.RuntimeException: w
\tat a.b.M.main(M.java:9)
Caused by: java.lang.IllegalStateException: Index 1
\tat java.base/java.util.List.get(List.java:680)
\tat a.b.M$I.lambda$load$0(M.java:4)
\tat a.b.CartKt$total$1.invokeSuspend(Cart.kt:5)
\tat a.b.Tax$.$anonfun$rate$1(Tax.scala:6)
\t... 1 more""",
        ["List.java:680 get", "M.java:4 load", "Cart.kt:5 total", "Tax.scala:6 rate", "M.java:9 main"],
    ),
    "node": (
        """Error: x
    at async Cart.total [as sum] (/app/(shop)/[id]/page.ts:4:7)
    at Array.map (<anonymous>)
    at file:///app/my%20main.mjs:2:1
    at run (node:internal/main:28:49) {
  [cause]: TypeError: y
      at new Tax (C:\\Program Files\\shop\\tax.js:1:30)""",
        [
            "C:\\Program Files\\shop\\tax.js:1 Tax",
            "/app/(shop)/[id]/page.ts:4 total",
            "file:///app/my main.mjs:2",
            "node:internal/main:28 run",
        ],
    ),
    "firefox": (
        "total@http://localhost:5173/src/cart.ts?t=17:4:7\n@http://localhost:5173/src/main.ts:2:1",
        ["http://localhost:5173/src/cart.ts:4 total", "http://localhost:5173/src/main.ts:2"],
    ),
    "ruby": (
        "lib/cart.rb:4:in 'Cart#empty?': no (IOError)\n\tfrom lib/shop.rb:8:in `block (2 levels) in run'",
        ["lib/cart.rb:4 empty?", "lib/shop.rb:8 run"],
    ),
    "ruby 2": (
        "Traceback (most recent call last):\n\t2: from a.rb:9:in `<main>'\n\t1: from a.rb:5:in `run'\n"
        "b.rb:2:in `total': no (RuntimeError)",
        ["b.rb:2 total", "a.rb:5 run", "a.rb:9"],
    ),
    "php": (
        """PHP Fatal error:  Uncaught Exception: no in /www/src/Cart.php:12
Stack trace:
#0 /www/src/Shop.php(7): Shop\\Cart->total()
#1 /www/index.php(3): Shop\\Shop::run(Array)
#2 {main}""",
        ["/www/src/Cart.php:12", "/www/src/Shop.php:7 run", "/www/index.php:3"],
    ),
    "c#": (
        """System.Exception: no
   at Shop.Cart.<TotalAsync>d__3.MoveNext() in C:\\My Work\\Cart.cs:line 42
   at Shop.Program.Main(String[] args) in /src/Program.cs:line 7""",
        ["C:\\My Work\\Cart.cs:42 TotalAsync", "/src/Program.cs:7 Main"],
    ),
    "gdb": (
        "#0  inner (p=0x5555555592a0) at a.c:3\n#1  0x5555551c4 in shop::Cart<int>::total (c=1) at b.cc:4",
        ["a.c:3 inner", "b.cc:4 total"],
    ),
    "sanitizer": (
        "    #0 0x55d in shop::total(int, char const*) /b/cart.cc:3:37\n    #1 0x7f in main /b/a.c:4\n"
        "    #2 0x7f in _start (/b/a+0x10c0)",
        ["/b/cart.cc:3 total", "/b/a.c:4 main"],
    ),
    "gcc": (
        "a.c:4:5: warning: odd\nb.c:3:37: error: no\nb.h:3:20: note: here",
        ["b.c:3", "a.c:4", "b.h:3"],
    ),
    "lua": (
        "stack traceback:\n\t[C]: in function 'error'\n\t...are/lua/shop/cart.lua:4: in function 'M.total'",
        ["...are/lua/shop/cart.lua:4 total"],
    ),
    "elixir": (
        "    (shop 0.1.0) lib/cart.ex:4: anonymous fn/1 in Shop.Cart.total!/2",
        ["lib/cart.ex:4 total!"],
    ),
    "zig": ("/b/src/cart.zig:4:5: 0x10 in total__anon_12 (shop)", ["/b/src/cart.zig:4 total"]),
}

ONE_PLACE = {
    "b: a.c:4: main: Assertion `c<2' failed.": "a.c:4 main",
    "==1==    at 0x109: total (cart.c:4)": "cart.c:4 total",
    "frame #0: 0x01 shop`Cart.total(self=1) at Cart.swift:4:9": "Cart.swift:4 total",
    "Shop/Cart.swift:4: Fatal error: no": "Shop/Cart.swift:4",
    "  error, called at src/Cart.hs:4:9 in main:Cart": "src/Cart.hs:4",
    "src/Cart.hs:(4,1)-(6,9): Non-exhaustive patterns": "src/Cart.hs:4",
    "src/cart.ts(4,7): error TS2322: no": "src/cart.ts:4",
    "C:\\w\\cart.cpp(4): error C2065: no": "C:\\w\\cart.cpp:4",
    "[ERROR] /w/Cart.java:[4,7] cannot find symbol": "/w/Cart.java:4",
    "e: file:///w/Cart.kt:4:7 Unresolved reference": "file:///w/Cart.kt:4",
    "./bin/deploy: line 4: foo: command not found": "./bin/deploy:4",
    "Warning: no in /www/Cart.php on line 4": "/www/Cart.php:4",
    "make: *** [Makefile:4: all] Error 1": "Makefile:4",
    " --> src/cart.rs:4:7": "src/cart.rs:4",
    "see `src/cart.py#L4-L6`.": "src/cart.py:4",
    "(src/cart.py:4-6)": "src/cart.py:4",
    "on line 4 of cart.py": "cart.py:4",
    "https://github.com/o/shop/blob/fix/x/cart.py?plain=1#L4C2-L6C9": "fix/x/cart.py:4",
    "https://gitlab.com/g/sub/shop/-/blob/main/src/cart.py#L4-6": "main/src/cart.py:4",
    "https://bitbucket.org/o/shop/src/main/src/cart.py#lines-4:6": "main/src/cart.py:4",
    "It is in https://github.com/o/shop/blob/main/cart.py.": "main/cart.py:None",
    "/home/some one/shop/cart.py": "/home/some one/shop/cart.py:None",
}

ON_THE_WAY = {
    "as it is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "coloured": lambda text: "\n".join(f"\x1b[1;31m{line}\x1b[0m" for line in text.split("\n")),
    "logged": lambda text: "\n".join(f"web-1  | 2026-01-02T10:11:12.5Z {line}" for line in text.split("\n")),
    "in JSON": lambda text: json.dumps({"level": "error", "stack": f"Error\n {text}"}),
    "joined": lambda text: " ".join(text.split()),
}


def frames_of(text):
    return read_frames(plain_text(text)).frames


def from_inside(text):
    frames = sorted(frames_of(text), key=lambda frame: frame.depth)
    return [" ".join([f"{frame.path}:{frame.line}", *names_of(frame.function)[-1:]]) for frame in frames]


@pytest.mark.parametrize("way", ON_THE_WAY)
@pytest.mark.parametrize("language", TRACES)
def test_a_trace_is_read_however_it_arrives(language, way):
    text, places = TRACES[language]
    assert from_inside(ON_THE_WAY[way](text)) == places


@pytest.mark.parametrize("text", ONE_PLACE)
def test_one_place_is_read(text):
    assert from_inside(text) == [ONE_PLACE[text]]


@pytest.mark.parametrize("way", ON_THE_WAY)
def test_python_s_quoted_source_is_read(way):
    frames = frames_of(ON_THE_WAY[way](TRACES["python"][0]))
    assert [frame.source for frame in frames] == ["run()", "return a / b"]


@pytest.mark.parametrize(
    "text",
    [
        "a.c:3:7: error: no\n    3 |   x = y;\n      |       ^",
        "error: no\n --> a.rs:3:7\n  |\n3 |     x = y;\n  |     ^",
        "/app/a.js:3\n  x = y;\n      ^\n\nReferenceError: y",
        "    def f():\n>       x = y;\nE       NameError\n\na.py:3: NameError",
    ],
)
def test_a_diagnostic_s_quoted_source_is_read(text):
    assert [frame.source for frame in frames_of(text)] == ["x = y;"]


@pytest.mark.parametrize(
    "text",
    [
        "at 10:11:12 on 127.0.0.1:8080",
        "see https://example.com:8080/docs and http://example.com/a.html",
        "connect to db.example.com:5432 failed",
        "call client.get(3) or grid.at(1, 2)",
        "and/or a 3:2 ratio",
    ],
)
def test_other_text_names_no_place(text):
    assert from_inside(text) == []
