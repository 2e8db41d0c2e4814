"""Definitions in Java, Kotlin, Scala, C# and Elixir."""

from tests.languages.outline import Outline


def test_java():
    outline = Outline(
        "A.java",
        """
        package shop;
        import java.util.List;

        /** A cart. */
        @Entity
        class Cart {
            static final int MAX_ITEMS = 9;
            private int total;
            Cart() {}
            @Override
            void add(Item item) {
                int local = 1;
            }
            void add(int id) {}
            interface Listener { void changed(); }
            enum State { OPEN }
            record Line(int count) {}
        }
        """,
    )
    assert outline.rows == [
        "class Cart 4-18",
        "constant Cart::MAX_ITEMS 7-7",
        "property Cart::total 8-8",
        "method Cart::Cart 9-9",
        "method Cart::add 10-13",
        "method Cart::add 14-14",
        "interface Cart::Listener 15-15",
        "method Cart::Listener::changed 15-15",
        "enum Cart::State 16-16",
        "constant Cart::State::OPEN 16-16",
        "class Cart::Line 17-17",
        "property Cart::Line::count 17-17",
    ]
    assert outline.docs == {"Cart": "A cart."}
    assert outline.imports == ["java.util.List"]
    assert outline.signature("add") == "void add(Item item)"


def test_kotlin():
    outline = Outline(
        "a.kt",
        """
        import shop.model.Item

        /** A cart. */
        class Cart(val owner: String) {
            fun add(item: Item) {
                val local = 1
            }
            companion object {
                const val MAX_ITEMS = 9
            }
        }
        interface Priced {
            fun price(): Int
        }
        enum class State { OPEN }
        fun List<Item>.total(): Int = 0
        fun main() {}
        """,
    )
    assert outline.rows == [
        "class Cart 3-11",
        "property Cart::owner 4-4",
        "method Cart::add 5-7",
        "constant Cart::MAX_ITEMS 9-9",
        "interface Priced 12-14",
        "method Priced::price 13-13",
        "enum State 15-15",
        "constant State::OPEN 15-15",
        "method List::total 16-16",
        "function main 17-17",
    ]
    assert outline.docs == {"Cart": "A cart."}
    assert outline.imports == ["shop.model.Item"]
    assert outline.signature("add") == "fun add(item: Item)"


def test_kotlin_that_its_grammar_misreads():
    outline = Outline(
        "a.kt",
        '''
        /** Marks a DSL. */
        @DslMarker
        annotation class Dsl

        class Routes {
            fun install() {
                val quoted = """""a""""
                get("/") { reply() }
            }
            fun remove() {}
        }
        ''',
    )
    assert outline.rows == [
        "class Dsl 1-3",
        "class Routes 5-11",
        "method Routes::install 6-9",
        "method Routes::remove 10-10",
    ]
    assert outline.docs == {"Dsl": "Marks a DSL."}


def test_scala():
    outline = Outline(
        "a.scala",
        """
        import shop.model.Item
        import shop.tax.{Rate, Zone => Z}
        import cats._

        /** A cart. */
        class Cart(owner: String) {
          val total = 0
          def add(item: Item): Cart = {
            val local = 1
            this
          }
        }
        trait Priced {
          type Unit
          def price: Int
        }
        object Cart
        """,
    )
    assert outline.rows == [
        "class Cart 5-12",
        "property Cart::total 7-7",
        "method Cart::add 8-11",
        "trait Priced 13-16",
        "type Priced::Unit 14-14",
        "method Priced::price 15-15",
        "class Cart 17-17",
    ]
    assert outline.docs == {"Cart": "A cart."}
    assert outline.imports == ["shop.model.Item", "shop.tax.Rate", "shop.tax.Zone", "cats"]
    assert outline.signature("add") == "def add(item: Item): Cart ="


def test_csharp():
    outline = Outline(
        "a.cs",
        """
        using System.Text;
        using Json = System.Text.Json;

        namespace Shop.Model;

        /// <summary>A cart.</summary>
        [Serializable]
        public class Cart
        {
            const int MaxItems = 9;
            public int Total { get; }
            public void Add(Item item)
            {
                var local = 1;
            }
        }
        interface IPriced { int Price(); }
        struct Line {}
        enum State { Open }
        """,
    )
    assert outline.rows == [
        "module Shop::Model 4-19",
        "class Shop::Model::Cart 6-16",
        "constant Shop::Model::Cart::MaxItems 10-10",
        "property Shop::Model::Cart::Total 11-11",
        "method Shop::Model::Cart::Add 12-15",
        "interface Shop::Model::IPriced 17-17",
        "method Shop::Model::IPriced::Price 17-17",
        "struct Shop::Model::Line 18-18",
        "enum Shop::Model::State 19-19",
        "constant Shop::Model::State::Open 19-19",
    ]
    assert outline.docs == {"Cart": "A cart."}
    assert outline.imports == ["System.Text", "System.Text.Json"]
    assert outline.signature("Add") == "public void Add(Item item)"


def test_elixir():
    outline = Outline(
        "a.ex",
        '''
        defmodule Shop.Cart do
          @moduledoc """
          A cart.
          """
          alias Shop.{Item, Tax}
          @max_items 9
          @type t :: list

          @doc "Adds an item."
          @spec add(t) :: t
          def add([]), do: []
          def add(cart) when is_list(cart) do
            cart
          end

          def add(cart, item), do: [item | cart]
          defmacro priced(body), do: body
          @callback price(t) :: integer
        end
        ''',
    )
    assert outline.rows == [
        "module Shop::Cart 1-19",
        "constant Shop::Cart::max_items 6-6",
        "type Shop::Cart::t 7-7",
        "function Shop::Cart::add 9-14",
        "function Shop::Cart::add 16-16",
        "macro Shop::Cart::priced 17-17",
        "function Shop::Cart::price 18-18",
    ]
    assert outline.docs == {"Cart": "A cart.", "add": "Adds an item."}
    assert outline.imports == ["Shop.Item", "Shop.Tax"]
    assert outline.signature("add") == "def add([]), do: []"
