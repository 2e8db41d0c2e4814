"""Imports lead to the project's own files in every language, and those files know their importers."""

import json

import pytest

MANIFESTS = {
    "go.mod": "module example.com/shop\n",
    "packages/ui/package.json": '{"name": "@shop/ui"}',
    "core/Cargo.toml": '[package]\nname = "shop-core"\n',
}

# The importer, its text, and the file that it imports.
RESOLVED = [
    ("src/shop/a.py", "from shop.cart import total", "src/shop/cart.py"),
    ("src/shop/a.py", "from . import cart", "src/shop/cart.py"),
    ("src/shop/web/a.py", "from .. import VERSION", "src/shop/__init__.py"),
    ("tests/test_a.py", "import shop", "src/shop/__init__.py"),
    ("scripts/a.py", "import helper", "scripts/helper.py"),
    ("a.py", "import 源码.配置", "源码/配置.py"),
    ("a.py", "from repo.cart import total", "cart.py"),
    ("web/a.js", "const b = require('../lib/b')", "lib/b.js"),
    ("web/a.ts", "import {b} from './b.js'", "web/b.ts"),
    ("web/a.ts", "import b from './b.json'", "web/b.json"),
    ("web/deep/a.ts", "import {b} from '..'", "web/index.ts"),
    ("web/src/x/a.tsx", "import {b} from '@/parts/date-picker'", "web/src/parts/date-picker.tsx"),
    ("web/a.ts", "import {b} from '@shop/ui'", "packages/ui/src/index.ts"),
    ("core/src/lib.rs", "mod cart;", "core/src/cart/mod.rs"),
    ("core/src/cart.rs", "mod line;", "core/src/cart/line.rs"),
    ("core/src/a/b.rs", "use super::c::{One, Two};", "core/src/a/c.rs"),
    ("core/src/lib.rs", "use crate::cart::Cart::Empty;", "core/src/cart.rs"),
    ("cli/src/main.rs", "use shop_core::Cart;", "core/src/lib.rs"),
    ("src/a.c", '#include "b.h"', "src/b.h"),
    ("src/a.cc", "#include <shop/b.h>", "include/shop/b.h"),
    ("app/A.java", "import static com.shop.Cart.total;", "src/main/java/com/shop/Cart.java"),
    ("app/A.kt", "import com.shop.Cart", "core/Cart.kt"),
    ("app/A.scala", "import com.shop.{Cart, Till}", "src/com/shop/Cart.scala"),
    ("web/a.php", "<?php\nuse Shop\\Model\\Cart;", "src/Model/Cart.php"),
    ("web/a.php", "<?php\nrequire 'b.php';", "web/b.php"),
    ("lib/shop/a.rb", "require_relative 'cart'", "lib/shop/cart.rb"),
    ("test/a.rb", "require 'shop/cart'", "lib/shop/cart.rb"),
    ("lib/a.ex", "alias Shop.LineItem", "lib/shop/line_item.ex"),
    ("plugin/a.lua", 'local cart = require "shop.cart"', "lua/shop/cart/init.lua"),
    ("app/Main.hs", "import Shop.Cart (total)", "src/Shop/Cart.hs"),
    ("bin/a.sh", 'source "$HERE/util.sh"', "bin/util.sh"),
    ("src/a.zig", 'const b = @import("parts/b.zig");', "src/parts/b.zig"),
]
TEXTS = {"core/Cart.kt": "package com.shop\n", "src/Model/Cart.php": "<?php\nnamespace Shop\\Model;\n"}


@pytest.mark.parametrize(("importer", "text", "target"), RESOLVED)
def test_an_import_and_its_file_link_to_each_other(browse, importer, text, target):
    project = browse({**MANIFESTS, importer: text + "\n", target: TEXTS.get(target, "\n")})
    assert project.page(importer).imports[0].path == target
    assert [link.path for link in project.page(target).importers] == [importer]


def tsconfig(**options):
    return json.dumps({"compilerOptions": options})


def ui_package(**fields):
    return {"ui/package.json": json.dumps({"name": "@shop/ui", **fields})}


SHARED_CONFIG = {
    "base/package.json": '{"name": "base"}',
    "base/ts.json": '{ // Shared.\n "compilerOptions": {"paths": {"@x/*": ["../libs/*/src"], /* More. */},}}',
    "web/tsconfig.json": '{"extends": ["./tsconfig.json", "base/ts"]}',
}
RENAMED_CRATE = {
    "Cargo.toml": '[workspace.dependencies]\nmoney = { package = "shop-money", path = "crates/m" }',
    "cli/Cargo.toml": '[package]\nname = "cli"\n[dependencies]\nmoney.workspace = true',
    "crates/m/Cargo.toml": '[package]\nname = "shop-money"\n[lib]\npath = "top.rs"',
}
STATEMENTS = {"ts": "import {x} from '%s'", "rs": "use %s;", "go": 'package a\nimport "%s"'}

# The manifests, the importer, the module that it names, and the file that this means.
MAPPED = [
    ({"tsconfig.json": tsconfig(paths={"@books": ["libs/b/index.ts"]})}, "a.ts", "@books", "libs/b/index.ts"),
    ({"tsconfig.json": tsconfig(paths={"~": ["app/all.ts"]})}, "a.ts", "~", "app/all.ts"),
    ({"jsconfig.json": tsconfig(baseUrl="app")}, "a.ts", "config", "app/config.js"),
    (SHARED_CONFIG, "web/a.ts", "@x/cart", "libs/cart/src/index.ts"),
    (ui_package(main="dist/entry.js"), "a.ts", "@shop/ui", "ui/src/entry.ts"),
    (ui_package(exports={"./btn": {"types": "./dist/esm/b.d.ts"}}), "a.ts", "@shop/ui/btn", "ui/src/b.tsx"),
    (ui_package(exports={"./*": "./dist/parts/*.mjs"}), "a.ts", "@shop/ui/b", "ui/src/parts/b.ts"),
    (ui_package(imports={"#db": "./store/sql.js"}), "ui/a.ts", "#db", "ui/store/sql.js"),
    (
        ui_package(types="gen/b.d.ts") | {"ui/tsconfig.json": tsconfig(outDir="gen", rootDir="code")},
        "a.ts",
        "@shop/ui",
        "ui/code/b.ts",
    ),
    (RENAMED_CRATE, "cli/src/main.rs", "money::Coin", "crates/m/top.rs"),
    (RENAMED_CRATE, "cli/src/main.rs", "money::rate::Rate", "crates/m/rate.rs"),
    (
        {"go.mod": "module a.io/a\nreplace (\n\tb.io/b v1.0.0 => ./fork // Ours.\n)"},
        "a.go",
        "b.io/b",
        "fork/x.go",
    ),
    ({"go.work": "use ./m\nreplace b.io/b => ./fork"}, "m/a.go", "b.io/b/c", "fork/c/x.go"),
]


@pytest.mark.parametrize(("manifests", "importer", "module", "target"), MAPPED)
def test_an_import_follows_its_manifests(browse, manifests, importer, module, target):
    ending = importer.rpartition(".")[2]
    project = browse({**manifests, importer: STATEMENTS[ending] % module + "\n", target: "\n"})
    assert project.page(importer).imports[0].path == (target.rpartition("/")[0] if ending == "go" else target)
    assert [link.path for link in project.page(target).importers] == [importer]


def test_malformed_manifests_count_for_nothing(browse):
    broken = {
        "tsconfig.json": '{"extends": 1, "compilerOptions": {"paths": [1], "baseUrl": null}}',
        "package.json": "[" * 5000,
        "b/package.json": '{"name": "b", "exports": 5}',
        "Cargo.toml": "dependencies = [",
    }
    project = browse({**broken, "a.ts": "import 'b'\n", "b/index.ts": "\n", "a.rs": "use b::c;\n"})
    assert [project.page(path).imports[0].path for path in ("a.ts", "a.rs")] == ["b/index.ts", None]


@pytest.mark.parametrize(
    ("importer", "text", "member"),
    [
        ("main.go", 'package main\nimport "example.com/shop/cart"', "cart/total.go"),
        ("App/A.cs", "using Shop.Core;\nclass A { Cart cart; }", "src/Shop.Core/Cart.cs"),
        ("Tests/A.swift", "import Shop\nlet cart = Cart()", "Sources/Shop/Cart.swift"),
        ("app/A.java", "import com.shop.*;\nclass A { Cart cart; }", "src/com/shop/Cart.java"),
    ],
)
def test_a_package_is_a_folder(browse, importer, text, member):
    project = browse({**MANIFESTS, importer: text + "\n", member: "\n"})
    assert [link.path for link in project.page(importer).imports] == [member.rpartition("/")[0]]
    assert [link.path for link in project.page(member).importers] == [importer]


@pytest.mark.parametrize(
    ("importer", "text", "namesake"),
    [
        ("shop/a.py", "import json", "shop/json.py"),
        ("a.py", "from json import loads", "tools/deep/json.py"),
        ("a.py", "import yaml", "tools/deep/yaml.py"),
        ("a.js", "import path from 'path'", "src/path.js"),
        ("a.js", "import b from '../b'", "b.js"),
        ("a.go", 'package a\nimport "encoding/json"', "encoding/json/a.go"),
        ("a.c", "#include <time.h>", "include/shop/time.h"),
        ("lib/shop/a.rb", "require 'logger'", "lib/shop/logger.rb"),
        ("A.java", "import java.util.List;", "src/main/java/util/List.java"),
        ("a.php", "<?php\nuse Psr\\Http\\Cart;", "src/Model/Cart.php"),
        ("core/src/lib.rs", "use std::io;", "core/src/io.rs"),
    ],
)
def test_an_outside_import_is_not_taken_for_a_namesake(browse, importer, text, namesake):
    files = {"shop/__init__.py": "\n", importer: text + "\n", namesake: TEXTS.get(namesake, "\n")}
    project = browse(MANIFESTS | files)
    assert [link.path for link in project.page(importer).imports] == [None]
    assert project.page(namesake).importers == ()


def test_files_of_one_name_keep_their_own_importers(browse):
    files = {f"{package}/const.py": "X = 1\n" for package in "ab"}
    files |= {f"{package}/use.py": "\nfrom .const import X\n" for package in "ab"}
    project = browse({**files, "main.py": "from a.const import X\n"})
    importers = project.page("a/const.py").importers
    assert [(link.path, link.line) for link in importers] == [("a/use.py", 2), ("main.py", 1)]
