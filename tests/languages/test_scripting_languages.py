"""Definitions in Python, JavaScript, TypeScript, Ruby, PHP, Lua and Bash."""

from tests.languages.outline import Outline


def test_python():
    outline = Outline(
        "a.py",
        '''
        import os.path as osp
        from . import sibling
        from ..store import Row, load

        RETRIES = 3
        cache = {}
        cache = None

        # 日本語
        @register(
            "job",
        )
        class Job:
            """A job."""

            priority: int = 0

            async def run(
                self,
                force: bool,
            ) -> None:
                # Not a docstring.
                local = 1

                def step():
                    "One step."
        ''',
    )
    assert outline.rows == [
        "constant RETRIES 5-5",
        "variable cache 6-6",
        "class Job 9-26",
        "property Job::priority 16-16",
        "method Job::run 18-26",
        "function Job::run::step 25-26",
    ]
    assert outline.docs == {"Job": "A job.", "step": "One step."}
    assert outline.imports == ["os.path", ".sibling", "..store.Row", "..store.load"]
    assert outline.signature("run") == "async def run(self, force: bool) -> None"


def test_javascript():
    outline = Outline(
        "a.js",
        """
        import { get } from "./http";
        const fs = require("fs");

        /** Loads a page. */
        export const load = async (url) => {
          const local = 1;
        };
        export const LIMIT = 3;
        class Page {
          size = 0;
          onClick = () => {};
          render() {}
        }
        Page.prototype.close = function close() {};
        module.exports.save = function () {};
        const handlers = { open() {}, shut: () => {} };
        test("loads", () => { const local = 1; });
        """,
    )
    assert outline.rows == [
        "function load 4-7",
        "constant LIMIT 8-8",
        "class Page 9-13",
        "property Page::size 10-10",
        "method Page::onClick 11-11",
        "method Page::render 12-12",
        "method Page::close 14-14",
        "function save 15-15",
        "constant handlers 16-16",
        "method handlers::open 16-16",
        "method handlers::shut 16-16",
        "test_case loads 17-17",
    ]
    assert outline.docs == {"load": "Loads a page."}
    assert outline.imports == ["./http", "fs"]
    assert outline.signature("load") == "export const load = async (url) =>"


def test_typescript():
    outline = Outline(
        "a.ts",
        """
        import type { User } from "./user";
        export * from "./roles";

        /** A service. */
        @Injectable()
        export class Users {
          /** Finds one. */
          @Cached()
          find(id: string): User {
            const local = 1;
          }
        }
        interface Store {
          name: string;
          save(user: User): void;
        }
        type Id = string;
        enum Role { Admin }
        namespace Auth {
          export function check(id: Id): void;
        }
        """,
    )
    assert outline.rows == [
        "class Users 4-12",
        "method Users::find 7-11",
        "interface Store 13-16",
        "property Store::name 14-14",
        "method Store::save 15-15",
        "type Id 17-17",
        "enum Role 18-18",
        "constant Role::Admin 18-18",
        "module Auth 19-21",
        "function Auth::check 20-20",
    ]
    assert outline.docs == {"Users": "A service.", "find": "Finds one."}
    assert outline.imports == ["./user", "./roles"]
    assert outline.signature("find") == "find(id: string): User"


def test_tsx():
    outline = Outline(
        "a.tsx",
        """
        export const Badge = ({ name }: Props) => <b title={name}>{name}</b>;
        export function Card() { return <Badge name="a" />; }
        """,
    )
    assert outline.rows == ["function Badge 1-1", "function Card 2-2"]


def test_ruby():
    outline = Outline(
        "a.rb",
        """
        require "json"
        require_relative "item"

        module Shop
          # A cart.
          class Cart < Base
            MAX_ITEMS = 9
            attr_reader :owner, :total

            def self.load(id)
              local = 1
            end

            def empty?; end
          end
        end
        def main; end
        """,
    )
    assert outline.rows == [
        "module Shop 4-16",
        "class Shop::Cart 5-15",
        "constant Shop::Cart::MAX_ITEMS 7-7",
        "property Shop::Cart::owner 8-8",
        "property Shop::Cart::total 8-8",
        "method Shop::Cart::load 10-12",
        "method Shop::Cart::empty? 14-14",
        "function main 17-17",
    ]
    assert outline.docs == {"Cart": "A cart."}
    assert outline.imports == ["json", "./item"]
    assert outline.signature("load") == "def self.load(id)"


def test_php():
    outline = Outline(
        "a.php",
        r"""
        <?php
        namespace Shop;
        use Shop\Model\{Item, Tax};
        require_once 'boot.php';

        /** A cart. */
        class Cart {
            const MAX_ITEMS = 9;
            private $total;
            public function add(Item $item): void {
                $local = 1;
            }
        }
        interface Priced { function price(); }
        trait Logs {}
        function main() {}
        """,
    )
    assert outline.rows == [
        "module Shop 2-2",
        "class Cart 6-13",
        "constant Cart::MAX_ITEMS 8-8",
        "property Cart::total 9-9",
        "method Cart::add 10-12",
        "interface Priced 14-14",
        "method Priced::price 14-14",
        "trait Logs 15-15",
        "function main 16-16",
    ]
    assert outline.docs == {"Cart": "A cart."}
    assert outline.imports == ["Shop\\Model\\Item", "Shop\\Model\\Tax", "boot.php"]
    assert outline.signature("add") == "public function add(Item $item): void"


def test_lua():
    outline = Outline(
        "a.lua",
        """
        local path = require("plenary.path")
        local api = vim.api
        local M = {}

        --- Opens a file.
        function M.open(name)
          local handle = 1
        end
        function M:close() end
        --[[ Saves it. ]]
        M.save = function() end
        local function helper() end
        local hooks = { before = function() end }
        """,
    )
    assert outline.rows == [
        "constant M 3-3",
        "method M::open 5-8",
        "method M::close 9-9",
        "method M::save 10-11",
        "function helper 12-12",
        "variable hooks 13-13",
        "method hooks::before 13-13",
    ]
    assert outline.docs == {"open": "Opens a file.", "save": "Saves it."}
    assert outline.imports == ["plenary.path"]
    assert outline.signature("open") == "function M.open(name)"


def test_bash():
    outline = Outline(
        "a.sh",
        """
        #!/bin/sh
        export TARGET=prod
        . ./common.sh

        # Deploys it.
        deploy() {
          local step=1
        }
        DEBUG=1 deploy
        """,
    )
    assert outline.rows == ["constant TARGET 2-2", "function deploy 5-8"]
    assert outline.docs == {"deploy": "Deploys it."}
    assert outline.imports == ["./common.sh"]
    assert outline.signature("deploy") == "deploy()"
