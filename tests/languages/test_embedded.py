"""Code inside other files, and scripts that only a shebang names."""

import pytest

from codexlens.engine import IndexOptions
from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.grammars import code_of
from tests.jumps.conftest import check_jumps  # noqa: F401
from tests.languages.outline import Outline

SCRIPT = 'import { tax } from "./tax"\n// Empties it.\nfunction clear(): void {\n}\n'


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("A.vue", '<template><p>é {{ a }}</p></template>\n<script setup lang="ts">\n', "</script>\n"),
        ("A.vue", '<!-- <script>let no</script> -->\n<script generic="T extends A<B>">\n', "</script>"),
        ("A.svelte", "<style>p { color: red }</style>\n<script>\n", "</script>\n{#if a}{b}{:else}c{/if}"),
        ("A.astro", "\n---\n", "---\n<h1>function no() {}</h1>\n"),
        ("a.html", '<script type="text/template">let no</script>\n<SCRIPT type=module>\n', "</SCRIPT>"),
    ],
)
def test_a_script_is_read_at_its_own_lines(path, before, after):
    source = before + SCRIPT + after
    outline = Outline(path, "\n" + source)
    assert outline.rows == ["function clear 4-6"]
    assert outline.imports == ["./tax"]
    assert len(code_of(path, source.encode()).data) == len(source.encode())


def test_a_page_imports_the_scripts_that_it_loads():
    page = '<script src="app.js"></script>\n<script src="//cdn.example/a.js"></script><script src="../b.js"/>'
    assert Outline("index.html", page).imports == ["./app.js", "../b.js"]


def test_jumps_lead_into_and_out_of_components(check_jumps):  # noqa: F811
    project = check_jumps(
        {
            "tax.ts": "export function «tax»tax() {}\n",
            "Row.svelte": "<script context='module'>\nexport const «rate»rate = 2\n</script>{‹rate›rate}\n",
            "Cart.vue": (
                '<template><b title="é" @click="‹pay›pay()">x</b></template>\n<script setup lang="ts">\n'
                'import { tax } from "./tax"\nimport { rate } from "./Row.svelte"\n'
                "function «pay»pay() { ‹tax›tax(‹rate›rate) }\n</script>\n"
            ),
            "main.ts": 'import Cart from "./Cart.vue"\n',
        }
    )
    assert [(use.path, use.line) for use in project.refs("pay").references if use.kind == "call"] == [
        ("Cart.vue", 1)
    ]
    assert project.definition("main.ts:1:21").results[0].path == "Cart.vue"


@pytest.mark.parametrize(
    ("path", "line", "language"),
    [
        ("bin/a", "#!/usr/bin/env python3.12", "python"),
        ("bin/a", "#!/usr/bin/env -S uv run --script", "python"),
        ("bin/a.cgi", "#! /usr/bin/ruby -w", "ruby"),
        ("a", "#!/bin/sh", "bash"),
        ("a", "#!/usr/bin/env -S npx tsx", "typescript"),
        ("a.js", "#!/bin/sh", "javascript"),
        ("a", "#!/usr/bin/awk -f\nsh", "text"),
    ],
)
def test_a_shebang_names_the_language(path, line, language):
    assert language_of(path, line) == language


def test_a_script_is_code_in_its_language(check_jumps, indexed):  # noqa: F811
    script = "#!/usr/bin/env python3\nfrom ages import age\ndef prune():\n    ‹age›age()\n"
    project = check_jumps({"bin/prune": script, "ages.py": "def «age»age(): ...\n"})
    assert [(each.path, each.language) for each in project.definitions("prune").items] == [
        ("bin/prune", "python")
    ]
    only_python = indexed({"run": script}, IndexOptions(model="none", languages=("python",)), name="other")
    assert only_python.document("run").language == "python"
