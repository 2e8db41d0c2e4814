"""Finding the line that emits a message."""

from codexlens.engine import SearchOptions

# Each file's source, the line that emits the message, and the message.
EMITTERS = {
    "xhr.js": (
        "let text = limit\n  ? 'timeout of ' + limit + 'ms exceeded'\n  : 'timeout';",
        2,
        "timeout of 5000ms exceeded",
    ),
    "router.ts": (
        'fail({\n  message: `No procedure found on path "${path}"`,\n});',
        2,
        'No procedure found on path "post.byId"',
    ),
    "app.py": (
        'raise KeyError(\n    f"The view for {name!r} did not"\n    " return a valid response."\n)',
        2,
        "KeyError: The view for 'index' did not return a valid response.",
    ),
    "pool.go": (
        'package a\n\nvar e = fmt.Errorf("dial %s failed after %d tries: %w", h, n, err)',
        3,
        "2026/01/02 10:11:12 dial db.local failed after 3 tries: connection was refused by the other end",
    ),
    "rt.rs": (
        'const E: &str = "there is no reactor running, \\\n    must be called from a runtime";',
        1,
        "there is no reactor running, must be called from a runtime",
    ),
    "Json.java": (
        'class A { void f() {\n throw new E("Expected a name but was " + peek()\n + " at column " + n); } }',
        2,
        "java.lang.IllegalStateException: Expected a name but was NULL at column 7",
    ),
    "rack.rb": (
        'raise "can\'t parse #{size} bytes of form data"',
        1,
        "[ERROR] can't parse 12 bytes of form data",
    ),
    "Net.swift": ('print("Upload of \\(file.name) was cancelled")', 1, "Upload of a.png was cancelled"),
    "Uri.php": (
        '<?php\nthrow new E("Scheme $scheme is not allowed");',
        2,
        '{"msg":"Scheme ftp is not allowed","n":1}',
    ),
    "db.cc": (
        'void f() { log << "Slot " << n << " is already busy" << endl; }',
        1,
        "Slot 12 is already busy",
    ),
    "cfg.lua": ('error("picker " .. name .. " has no finder")', 1, "E5108: picker files has no finder"),
}

QUOTING = {
    "tests/test_all.py": "\n".join(f"assert error == {message!r}" for _, _, message in EMITTERS.values()),
    "docs/errors.md": "\n\n".join(message for _, _, message in EMITTERS.values()),
}

FILES = {path: source for path, (source, _, _) in EMITTERS.items()} | QUOTING


def origins(project, text, **options):
    answer = project.search(text, SearchOptions(**options))
    return [(hit.path, hit.line) for hit in answer.results if hit.sources == ("message",)]


def test_the_emitting_line_comes_before_the_tests_and_docs_that_quote_it(indexed):
    project = indexed(FILES)
    firsts = {path: origins(project, message)[:1] for path, (_, _, message) in EMITTERS.items()}
    assert firsts == {path: [(path, line)] for path, (_, line, _) in EMITTERS.items()}


def test_the_message_of_a_trace_is_found_where_its_frames_are_not(indexed):
    frames = "".join(f"    at step{n} (/srv/node_modules/other/index.js:{n}:1)\n" for n in range(1, 6))
    assert origins(indexed(FILES), f"AxiosError: timeout of 30ms exceeded\n{frames}")[0] == ("xhr.js", 2)


def test_text_that_stands_only_in_a_doc_is_found_over_its_line_ends(indexed):
    project = indexed(
        {"a.md": "# A\n\nKeep the spare\nkey under the mat.\n", "key.py": "spare_key = mat = 1"}
    )
    assert origins(project, "keep the spare key under the mat") == [("a.md", 3)]


def test_a_sentence_that_only_resembles_a_message_is_ranked_as_usual(indexed):
    project = indexed(FILES)
    for sentence in ("where is no procedure found", "timeout of a request", 'valid response "reactor"'):
        assert origins(project, sentence) == []
    assert origins(project, "timeout of 5000ms exceeded", languages=("go",)) == []


def test_a_message_is_found_among_many_files_that_hold_all_of_its_words(indexed):
    scattered = "int remote;\nint phy;\nint in;\nint detected;\nint fault;\n"
    files = {f"driver{number}.c": scattered for number in range(200)}
    files["long.c"] = scattered * 9 + 'void f(void) { warn("Remote fault detected in PHY"); }\n'
    project = indexed(files)
    for message in ("Remote fault detected in PHY", "[  12.5] Remote fault detected in PHY"):
        assert origins(project, message) == [("long.c", 46)]


def test_a_long_message_is_followed_over_all_of_its_lines(indexed):
    clauses = [f"the {name} setting of this {name} store was never given a value" for name in "abcdefghijkl"]
    source = "raise Fault(\n" + "".join(f'    "{clause} "\n' for clause in clauses) + ")\n"
    found = indexed({"a.py": source}).search("error: " + " ".join(clauses)).results[0]
    assert (found.line, found.sources) == (2, ("message",))
    assert found.score > 0.95
