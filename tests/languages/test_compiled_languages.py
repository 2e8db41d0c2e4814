"""Definitions in Go, Rust, Zig, Swift and Haskell."""

from tests.languages.outline import Outline


def test_go():
    outline = Outline(
        "a.go",
        """
        package cache

        import (
            "fmt"
            lru "example.com/lru"
        )

        // Cache holds values.
        type Cache[K any] struct{ size int }
        type Store interface {
            Load() error
        }
        type ID = int

        const Small, Large = 1, 2

        var shared = 0

        // Get finds a value.
        func (c *Cache[K]) Get(key K) bool {
            var local bool
            return local
        }
        func New() {}
        """,
    )
    assert outline.rows == [
        "struct Cache 8-9",
        "property Cache::size 9-9",
        "interface Store 10-12",
        "method Store::Load 11-11",
        "type ID 13-13",
        "constant Small 15-15",
        "constant Large 15-15",
        "variable shared 17-17",
        "method Cache::Get 19-23",
        "function New 24-24",
    ]
    assert outline.docs == {"Cache": "Cache holds values.", "Get": "Get finds a value."}
    assert outline.imports == ["fmt", "example.com/lru"]
    assert outline.signature("Get") == "func (c *Cache[K]) Get(key K) bool"


def test_rust():
    outline = Outline(
        "a.rs",
        """
        use crate::io::{self, Read, buf::Reader as R};
        mod tests;

        /// A queue.
        #[derive(Debug)]
        pub struct Queue<T>(T);
        impl<T> Drain for &Queue<T> {
            type Item = T;
            fn drain(&self) -> usize {
                let local = 1;
            }
        }
        trait Drain {
            fn drain(&self) -> usize;
        }
        enum Mode { Fast }
        const LIMIT: u8 = 1;
        macro_rules! make {
            () => { fn template() {} };
        }
        """,
    )
    assert outline.rows == [
        "struct Queue 4-6",
        "type Queue::Item 8-8",
        "method Queue::drain 9-11",
        "trait Drain 13-15",
        "method Drain::drain 14-14",
        "enum Mode 16-16",
        "constant Mode::Fast 16-16",
        "constant LIMIT 17-17",
        "macro make 18-20",
    ]
    assert outline.docs == {"Queue": "A queue."}
    assert outline.imports == ["crate::io", "crate::io::Read", "crate::io::buf::Reader", "tests"]
    assert outline.signature("drain") == "fn drain(&self) -> usize"


def test_rust_items_inside_macro_blocks():
    outline = Outline(
        "a.rs",
        """
        cfg_net! {
            cfg_unix! {
                /// Connects.
                pub fn connect() {}
            }
        }
        impl Socket {
            cfg_net! {
                fn bind(&self) {}
            }
        }
        """,
    )
    assert outline.rows == ["function connect 3-4", "method Socket::bind 9-9"]
    assert outline.docs == {"connect": "Connects."}


def test_zig():
    outline = Outline(
        "a.zig",
        """
        const std = @import("std");
        const mem = std.mem;

        /// A list.
        pub const List = struct {
            len: usize,
            pub fn clear(list: *List) void {
                const local = 0;
            }
        };
        const Error = error{Full};
        var count: u8 = 0;
        test "clears" {}
        """,
    )
    assert outline.rows == [
        "struct List 4-10",
        "property List::len 6-6",
        "method List::clear 7-9",
        "enum Error 11-11",
        "constant Error::Full 11-11",
        "variable count 12-12",
        "test_case clears 13-13",
    ]
    assert outline.docs == {"List": "A list."}
    assert outline.imports == ["std"]
    assert outline.signature("clear") == "pub fn clear(list: *List) void"


def test_swift():
    outline = Outline(
        "a.swift",
        """
        import Foundation

        /// A session.
        class Session {
            var timeout = 30
            init() {}
            static func == (a: Session, b: Session) -> Bool { true }
        }
        extension Session {
            func cancel(all: Bool) {
                let local = 1
            }
        }
        protocol Retrying {
            func retry()
        }
        enum Verb { case get }
        struct Reply {}
        typealias Code = Int
        """,
    )
    assert outline.rows == [
        "class Session 3-8",
        "property Session::timeout 5-5",
        "method Session::init 6-6",
        "method Session::== 7-7",
        "method Session::cancel 10-12",
        "interface Retrying 14-16",
        "method Retrying::retry 15-15",
        "enum Verb 17-17",
        "constant Verb::get 17-17",
        "struct Reply 18-18",
        "type Code 19-19",
    ]
    assert outline.docs == {"Session": "A session."}
    assert outline.imports == ["Foundation"]
    assert outline.signature("cancel") == "func cancel(all: Bool)"


def test_haskell():
    outline = Outline(
        "A.hs",
        """
        module Data.Shape where
        import qualified Data.Map as M

        data Shape = Dot | Box { side :: Int }

        -- | The area.
        area :: Shape -> Int
        area Dot = 0
        area (Box n) = square
          where square = n * n
        {-# INLINE area #-}

        class Sized a where
          size :: a -> Int
        instance Sized Shape where
          size = area
        #ifdef OLD
        old = 1
        #else
        new = 2
        #endif
        """,
    )
    assert outline.rows == [
        "module Data::Shape 1-1",
        "type Shape 4-4",
        "constant Shape::Dot 4-4",
        "constant Shape::Box 4-4",
        "property Shape::side 4-4",
        "function area 6-10",
        "trait Sized 13-14",
        "method Sized::size 14-14",
        "method Shape::size 16-16",
        "function old 18-18",
        "function new 20-20",
    ]
    assert outline.docs == {"area": "The area."}
    assert outline.imports == ["Data.Map"]
    assert outline.signature("area") == "area :: Shape -> Int"
