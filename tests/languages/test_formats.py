"""Dart, Objective-C, and the languages of builds, data, styles and config."""

import json

import pytest

from codexlens.engine import IndexOptions
from tests.languages.outline import Outline


def test_dart():
    source = """
        import 'package:shop/tax.dart';
        /// A cart.
        class Cart {
          final int size;
          Cart.empty() : size = 0;
          @override
          int total() {
            var local = 1;
          }
        }
        void main() {
        }
        """
    outline = Outline("a.dart", source)
    assert outline.rows == [
        "class Cart 2-10",
        "property Cart::size 4-4",
        "method Cart::empty 5-5",
        "method Cart::total 6-9",
        "function main 11-12",
    ]
    assert outline.imports == ["package:shop/tax.dart"]


def test_objective_c():
    source = """
        #import "Tax.h"
        typedef NS_ENUM(NSInteger, Size) { SizeBig };
        @interface Cart : NSObject
        @property (copy) NSString *owner;
        - (void)add:(id)item count:(int)n NS_SWIFT_NAME(add(_:n:));
        @end
        """
    assert Outline("a.h", source).rows == [
        "enum Size 2-2",
        "constant Size::SizeBig 2-2",
        "class Cart 3-6",
        "property Cart::owner 4-4",
        "method Cart::add 5-5",
    ]
    assert Outline("a.m", "% MATLAB\nfunction y = f(x)\nend\n").rows == []


def test_sql_in_several_dialects():
    source = """
        CREATE TABLE [dbo].[Orders] (
          [Id] INT NOT NULL
        )
        GO
        CREATE OR ALTER PROCEDURE Settle @Id INT AS
          UPDATE Orders SET x = 1;
        create function total() returns int as $body$
        CREATE TABLE inner_table (a int);
        $body$ language plpgsql;
        CREATE VIEW `late` AS SELECT 1;
        """
    assert Outline("a.sql", source).rows == [
        "struct dbo::Orders 1-3",
        "property dbo::Orders::Id 2-2",
        "function Settle 5-6",
        "function total 7-9",
        "struct late 10-10",
    ]


@pytest.mark.parametrize(
    ("path", "source", "rows"),
    [
        (
            "a.tf",
            'resource "aws_vpc" "main" {\n}\nvariable "zone" {}\nlocals {\n  tag = 1\n}\n',
            ["struct aws_vpc::main 1-2", "variable zone 3-3", "constant tag 5-5"],
        ),
        (
            "a.css",
            ":root { --gap: 0 }\n.card:hover {\n}\n.card > #top {}\n",
            ["variable --gap 1-1", "selector card 2-3", "selector top 4-4"],
        ),
        (
            "a.psm1",
            "function Get-Cart {\n}\nclass Cart {\n  [void] Add() {}\n}\n",
            ["function Get-Cart 1-2", "class Cart 3-5", "method Cart::Add 4-4"],
        ),
        ("Makefile", "CC = cc\n.PHONY: all\nall: a\n\techo\n", ["constant CC 1-1", "function all 3-4"]),
        (
            "a.rst",
            "===\nTop\n===\n\nOne\n===\n\n::\n\n  No\n  ==\n\nTwo\n===\n",
            ["heading Top 1-14", "heading Top::One 5-11", "heading Top::Two 13-14"],
        ),
        (
            "a.yml",
            "db:\n  port: 1\nsteps:\n  - run: a\n",
            ["key db 1-2", "key db::port 2-2", "key steps 3-4"],
        ),
        ("a.toml", '[tool.my-lint]\n"max" = 1\n\n', ["key tool::my-lint 1-2", "key tool::my-lint::max 2-2"]),
        ("a.jsonc", '{\n"a": {"b": [{"c": 1}]},\n}', ["key a 2-2", "key a::b 2-2"]),
    ],
)
def test_outlines(path, source, rows):
    assert Outline(path, source).rows == rows


def test_lock_files_and_data_have_no_keys():
    assert Outline("package-lock.json", '{"a": 1}').rows == Outline("pnpm-lock.yaml", "a: 1").rows == []
    table = {f"k{n}": n for n in range(600)}
    assert Outline("a.json", json.dumps(table)).rows == []
    assert Outline("a.json", json.dumps({"table": table})).rows == ["key table 1-1"]


@pytest.mark.parametrize(
    ("importer", "source", "imported"),
    [
        ("shop/bin/a.dart", "import 'package:shop/tax.dart';", "shop/lib/tax.dart"),
        ("main.tf", 'module "a" {\n  source = "./net"\n}', "net/main.tf"),
        ("a.scss", '@use "./base" as b;', "base.scss"),
        ("Makefile", "include rules.mk", "rules.mk"),
        ("a.ps1", '. "$PSScriptRoot/b.ps1"', "b.ps1"),
    ],
)
def test_imports_lead_to_files(indexed, importer, source, imported):
    project = indexed({importer: source + "\n", imported: "\n"}, IndexOptions(model="none"))
    assert [link.path for link in project.page(imported).importers] == [importer]
